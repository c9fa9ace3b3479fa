"""Putting a replay's questions and dice to whoever is correcting, through their one draft."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.services.corrections.recalled import Recalled, Rerun
from bot.services.dice.faces import Faces
from rules.engine.ask import Ask, NeedsAnswers, NeedsDice
from rules.engine.dice import Throw
from rules.engine.questions import Form
from rules.engine.recall import Recall
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from storage import journal


class InTheWay(Exception):
    """A later entry can't follow, or not by anything that this person may say."""

    def __init__(self, entry: journal.Entry) -> None:
        self.entry = entry


def _prefix(entry: journal.Entry) -> str:
    return f"{entry.number}|"


@dataclass
class Corrector:
    """Whoever is correcting. With the defaults it is nobody, and nothing can be asked or rolled."""

    ask: Ask = field(default_factory=Ask)
    roster: int = 0
    """Their own roster, if it is the one that they are correcting."""
    is_organiser: bool = False
    dealt: list[tuple[Faces, Sequence[Throw]]] = field(default_factory=list)
    """Faces to keep with the entries that used them."""
    reached: int = 0
    """The last entry that was put to them."""
    _used: set[tuple[int, str]] = field(default_factory=set)
    """By entry and key, the throws that have been taken in."""

    def answering(self, recalled: Recalled) -> Recall:
        """An entry's `Ask`, with the corrector's answers and dice, whose keys have its number."""
        outer, draw, prefix = self.ask, self.ask.draw, _prefix(recalled.entry)
        is_by_hand = recalled.action.organiser and recalled.action.sets_values
        is_asked = is_by_hand and (self.is_organiser or self.roster)
        return replace(
            recalled.ask,
            answers={
                k.removeprefix(prefix): v for k, v in outer.answers.items() if k.startswith(prefix)
            },
            draw=draw and (lambda due: draw(replace(due, key=prefix + due.key))),
            guessing=outer.guessing,
            set_by=recalled.entry.byline.partition(" for ")[0] if is_asked else "",
        )

    def take(self, recalled: Recalled, step: Rerun, *, stops: bool = True) -> None:
        """Take in what a step used. If it `stops`, put what it still needs to the corrector."""
        entry, ask, outer = recalled.entry, step.ask, self.ask
        stop, prefix = step.stop if stops else None, _prefix(entry)
        if ask.drawn or stop:
            is_own = entry.roster == self.roster and not recalled.action.organiser
            if not (is_own or self.is_organiser):
                raise InTheWay(entry)
            self.reached = entry.number
        # An entry may be run more than once, and is dealt the same faces each time.
        trail = ([prefix + key for key in keys] for keys in ask.trail)
        outer.trail += [keys for keys in trail if keys not in outer.trail]
        outer.drawn += [t for t in ask.drawn if (entry.number, t.key) not in self._used]
        self._used |= {(entry.number, throw.key) for throw in ask.used}
        self.dealt.append((recalled.faces, ask.used))
        if isinstance(stop, NeedsDice):
            raise NeedsDice(replace(stop.due, key=prefix + stop.due.key))
        if isinstance(stop, Refusal):
            buttons = stop.buttons if ask.reopens else ()  # They would act for whoever taps them.
            raise Refusal(stop.sentence, *buttons, question=prefix + stop.question)
        if stop:
            invalid = {prefix + key: why for key, why in stop.invalid.items()}
            raise NeedsAnswers(_form_for_corrector(entry, ask, stop), invalid)


def _form_for_corrector(entry: journal.Entry, ask: Recall, stop: NeedsAnswers) -> Form:
    """The questions that the entry's own answers leave open, under a line that says whose it is."""
    form, settled = stop.form, ask.recalled - stop.invalid.keys()
    questions = [copy.copy(question) for question in form.questions if question.key not in settled]
    for question in questions:
        question.key = _prefix(entry) + question.key
    what = f"report of battle {entry.battle}" if ask.is_report else entry.title
    whose = [] if ask.afresh else [Block(small=f"{entry.byline} · {what}")]
    return replace(form, questions=questions, intro=[*whose, *form.intro])
