"""Putting a pack's questions to a player, on as few screens as they will fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Option, Pick, Question, Ticks, YesNo
from rules.engine.sheets import Block
from rules.season.ledger.fold import present_kinds
from rules.season.ledger.kinds import DEED, LAST_ANSWERS
from rules.season.ledger.records import DeedRecord, LastAnswers
from rules.season.packs.asking import Answers, places_for
from rules.season.packs.identity import present_names, respelled_answers
from rules.season.packs.models import Pack, PackAward, PackQuestion, Value
from rules.season.packs.preview import labelled
from rules.season.play.places import Where, where


@dataclass
class Interview:
    """Choices and places come as the roster last gave them. Ticks and numbers start at nothing."""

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
        while pending or typed:
            waiting = {question.id for question in pending}
            ready = {q.id: self._question(q) for q in pending if q.next_to not in waiting}
            alone = [name for name, q in ready.items() if isinstance(q, Where) and q.is_long]
            if alone:
                self._screen({alone[0]: ready[alone[0]]}, [])
            else:
                self._screen(ready, typed)
                typed = []
            pending = [question for question in pending if question.id not in self.answers]
        self.ask.form(self.title, *(extra for extra in extras if not extra.needed))
        kept = (q.id for q in questions if q.type in ("choice", "place") and not q.next_to)
        if last := {name: self.answers[name] for name in kept if self.answers[name]}:
            self._last_answers.answers |= last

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
    def _last_answers(self) -> LastAnswers:
        last: LastAnswers = self.game.document(LAST_ANSWERS, roster=self.game.roster_id)
        return last

    def _question(self, question: PackQuestion) -> Question[Any]:
        name, key = question.name, f"pack/ask/{question.id}"
        if question.type == "tick":
            return YesNo(key, name, default=False)
        if question.type == "number":
            claimed = any(award.claim and award.amount == question.id for award in self.awards)
            return Number(key, name, high=limits.FIGURE, default=None if claimed else 0)
        last = self._last_answers.answers.get(question.id)
        if question.type == "choice":
            return Pick(key, name, question.options, default=str(last) if last else None)
        offered = places_for(self.pack, question, self.answers, self._kinds(question))
        default = self._usual_place(question, str(last) if last in offered else None)
        return where(self.game, self.pack, key, name, offered, default)

    def _usual_place(self, question: PackQuestion, last: str | None) -> str | None:
        """The default place, but None if Next would lose an award or retake the last place."""
        paying = [award for award in self.awards if award.at == question.id]
        if question.next_to:
            return ""
        if any(award.take for award in paying):
            return None
        certain = any(not isinstance(award.amount, str) for award in paying)
        return last or (None if certain else "")

    def _kinds(self, question: PackQuestion) -> Mapping[str, str] | None:
        if not question.kind:
            return None
        deeds = self.game.copies.loaded.read_all(DEED.prefix, DeedRecord).values()
        return present_kinds(self.pack, deeds)

    def units(self, counters: Sequence[str]) -> dict[str, list[str]]:
        """For each of these counters, the units that earn it."""
        held = self.game.system.units(self.game.roster) if counters else []
        names = self.pack.names("counters")
        questions = [
            Many(f"pack/units/{c}", f"Which units earn {names[c]}?", held) for c in counters
        ]
        chosen = self.ask.form(self.title, *questions, inline=len(questions) > 1)
        return {c: [str(u.id) for u in units] for c, units in zip(counters, chosen, strict=True)}


def worded(pack: Pack, answers: Answers) -> list[str]:
    """The answers that say something."""
    return [
        name if answer is True else labelled(name, answer)
        for name, answer in respelled_answers(pack, answers, present_names(pack)).items()
        if answer
    ]
