"""Putting a pack's questions to a player, on as few screens as they will fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.campaign.game import AnyGame
from rules.common.forces.models import ForceSide
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Option, Pick, Question, Ticks, YesNo
from rules.engine.sheets import Block
from rules.engine.text import typed_number
from rules.season.ledger import current
from rules.season.ledger.kinds import LAST_ANSWERS
from rules.season.ledger.records import LastAnswers
from rules.season.ledger.totals import Ledger
from rules.season.packs.asking import Answers, next_to_its_anchor, option_for_size
from rules.season.packs.identity import present_names, respelled_answers
from rules.season.packs.models import Pack, PackAward, PackQuestion, Value
from rules.season.packs.preview import labelled
from rules.season.play import attacks
from rules.season.play.places import Where, as_first_offered, on_offer

_FEW = ("0", "1", "2", "3")
_MORE = "More"


@dataclass
class Interview:
    """A choice or a place comes as the roster last gave it, unless it changes what is paid."""

    game: AnyGame
    ask: Ask
    pack: Pack
    title: str
    awards: Sequence[PackAward]
    """The awards that the answers could pay."""
    answers: dict[str, Value] = field(default_factory=dict)
    intro: Sequence[Block] = ()

    def put(self, questions: Sequence[PackQuestion], *extras: Question[Any]) -> None:
        """Add their answers to `answers`. `extras` are typed questions that share the screen."""
        pending, typed = [*questions], [extra for extra in extras if extra.needed]
        one_by_one = any(self._is_sent(question) for question in questions)
        while pending or typed:
            waiting = {question.id for question in pending}
            ready = {q.id: self._question(q) for q in pending if not waiting & self._follows(q)}
            alone = [
                name
                for name, q in ready.items()
                if (isinstance(q, Where) and q.is_long) or (one_by_one and not isinstance(q, YesNo))
            ]
            if alone:
                self._screen({alone[0]: ready[alone[0]]}, [])
            else:
                self._screen(ready, typed)
                typed = []
            for question in filter(self._is_sent, pending):
                self._finish_number(question)
            pending = [question for question in pending if question.id not in self.answers]
        self.ask.form(self.title, *(extra for extra in extras if not extra.needed))
        kept = (q.id for q in questions if self._is_remembered(q))
        if last := {name: self.answers[name] for name in kept if self.answers[name]}:
            self._last_answers.update(last)

    def _is_remembered(self, question: PackQuestion) -> bool:
        """An order's answers are secret, and an organiser can open a player's forms."""
        if any(award.order or question.id in award.answers for award in self.awards):
            return False
        return question.type in ("choice", "place") and not question.next_to

    # A report's number that is sent to a place is asked with buttons, and the place only after it.

    def _is_sent(self, question: PackQuestion) -> bool:
        return any(a.after_battle and a.at and a.amount == question.id for a in self.awards)

    def _numbers_sent_to(self, question: PackQuestion) -> set[str]:
        """The numbers that go to this place, if nothing else depends on it."""
        uses = [award for award in self.awards if question.id in award.reads]
        numbers = {award.amount if isinstance(award.amount, str) else "" for award in uses}
        is_anchor = any(other.next_to == question.id for other in self.pack.questions)
        if question.type != "place" or question.shared or is_anchor or "" in numbers:
            return set()
        return numbers if all(award.after_battle for award in uses) else set()

    def _follows(self, question: PackQuestion) -> set[str]:
        return {question.next_to, *self._numbers_sent_to(question)}

    def _finish_number(self, question: PackQuestion) -> None:
        answer = self.answers.get(question.id)
        if answer == _MORE:
            most = question.max or limits.FIGURE
            typed = Number(f"pack/more/{question.id}", question.name, high=most)
            answer = self.ask.one(self.title, typed)
        if answer is not None:
            self.answers[question.id] = int(answer)

    def _screen(self, asked: Mapping[str, Question[Any]], extras: Sequence[Question[Any]]) -> None:
        """Menus stay on the message, where one tap accepts them all. Typing needs a modal."""
        typed = bool(extras) or any(isinstance(question, Number) for question in asked.values())
        ticks = [name for name, question in asked.items() if isinstance(question, YesNo)]
        offered = [Option(id, asked[id].label) for id in ticks]
        boxes = Ticks("pack/ticks", "Tick what applies", offered, when=typed or len(ticks) > 1)
        singles = {name: q for name, q in asked.items() if not (boxes.when and name in ticks)}
        form = [*singles.values(), boxes, *extras]
        inline = not typed and sum(question.needed for question in form) > 1
        self.ask.form(self.title, *form, intro=self.intro, inline=inline)
        self.answers |= {tick.id: tick in self.ask[boxes] for tick in offered}
        self.answers |= {name: self.ask[question] for name, question in singles.items()}

    @property
    def _last_answers(self) -> dict[str, Value]:
        last: LastAnswers = self.game.document(LAST_ANSWERS, roster=self.game.roster_id)
        return last.answers

    def _question(self, question: PackQuestion) -> Question[Any]:
        name, key = question.name, f"pack/ask/{question.id}"
        if question.type == "tick":
            return YesNo(key, name, default=False)
        if question.type == "number":
            return self._number(question, key)
        last = self._last_answers.get(question.id) if self._is_remembered(question) else None
        if question.type == "choice" and question.sizes and (size := self._agreed_size()):
            return Pick(key, name, [option_for_size(question, size)])
        if question.type == "choice":
            return Pick(key, name, question.options, default=str(last) if last else None)
        offered = next_to_its_anchor(self.pack, question, self.answers, self._places(question, key))
        asked = Where(key, name, offered, self.game, self.pack)
        if numbers := self._numbers_sent_to(question):
            was_given = self.ask.is_recalled and self.ask.earlier(key)
            asked.when = bool(was_given) or any(self.answers.get(number) for number in numbers)
            # It starts at the place that this report has just named, if it has named one.
            named = (self.answers.get(q.id) for q in self.pack.questions if q.type == "place")
            last = next((place for place in named if place in offered), last)
        asked.default = self._usual_place(question, str(last) if last in offered else None)
        return asked

    def _number(self, question: PackQuestion, key: str) -> Question[Any]:
        most = question.max or limits.FIGURE
        if not self._is_sent(question):
            claimed = any(award.asked_by and award.amount == question.id for award in self.awards)
            return Number(key, question.name, high=most, default=None if claimed else 0)
        offered = [*_FEW, _MORE] if most >= len(_FEW) else [*_FEW[: most + 1]]
        earlier = typed_number(str(self.ask.earlier(key) or ""))
        if earlier is not None and str(earlier) not in offered:
            offered.insert(-1, str(earlier))
        return Pick(key, question.name, offered, default=_FEW[0])

    def _agreed_size(self) -> int:
        """The size of the battle in points, if anyone's muster gave one."""
        game = self.game.read_only()
        rosters = [game.roster_id, *game.battle.rosters] if game.battle_number else []
        sides = map(game.side_of, rosters)
        return next((side.size for side in sides if isinstance(side, ForceSide) and side.size), 0)

    @cached_property
    def _ledger(self) -> Ledger:
        return current.ledger(self.game.read_only())

    def _places(self, question: PackQuestion, key: str) -> list[str]:
        is_claimed = any(award.asked_by and award.at == question.id for award in self.awards)
        if not (question.reads_the_map or is_claimed):
            return [place.id for place in self.pack.places]
        attacked = attacks.places(self.game) if is_claimed else ()
        offered = on_offer(self._ledger, question, current.earner(self.game), self.awards, attacked)
        return [place for place in as_first_offered(self.ask, key, offered) if place]

    def _usual_place(self, question: PackQuestion, last: str | None) -> str | None:
        """The default place, but None if Next would lose an award or retake the last place."""
        paying = [award for award in self.awards if award.at == question.id]
        if question.next_to:
            return ""
        if any(not award.counter for award in paying):
            return None
        return last or (None if paying else "")

    def units(self, counters: Sequence[str]) -> dict[str, list[str]]:
        """For each of these counters, the units that earn it or pay it."""
        held = self.game.system.units(self.game.roster) if counters else []
        names = self.pack.names("counters")
        verbs = {award.counter: "pay" for award in self.awards if award.is_price}
        labels = {c: f"Which units {verbs.get(c, 'earn')} {names[c]}?" for c in counters}
        questions = [Many(f"pack/units/{c}", label, held) for c, label in labels.items()]
        chosen = self.ask.form(self.title, *questions, inline=len(questions) > 1)
        return {c: [str(u.id) for u in units] for c, units in zip(counters, chosen, strict=True)}


def worded(pack: Pack, answers: Answers) -> list[str]:
    """The answers that say something."""
    return [
        name if answer is True else labelled(name, answer)
        for name, answer in respelled_answers(pack, answers, present_names(pack)).items()
        if answer
    ]
