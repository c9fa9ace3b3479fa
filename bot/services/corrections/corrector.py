"""Putting a replay's questions and dice to whoever is correcting, through their one draft."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.services.dice.faces import Faces
from rules.campaign.run import Run
from rules.engine.ask import Ask, NeedsAnswers, NeedsDice
from rules.engine.dice import Throw
from rules.engine.questions import Option, Pick, Question
from rules.engine.recall import Recall
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from storage import journal

_ASKS_AGAIN = "The correction leaves this open."


class NeedsDecision(Exception):
    """A later entry cannot follow without a decision that is not this person's to make."""

    def __init__(self, entry: journal.Entry) -> None:
        self.entry = entry


@dataclass
class Corrector:
    ask: Ask
    may_decide: Callable[[journal.Entry], bool]
    dealt: list[tuple[Faces, Sequence[Throw]]] = field(default_factory=list)
    """Faces to keep with the entries that used them."""
    reached: int = 0
    """The last entry that was put to the corrector."""

    def _put_to_them(self, entry: journal.Entry) -> None:
        if not self.may_decide(entry):
            raise NeedsDecision(entry)
        self.reached = entry.number

    def decide(
        self, entry: journal.Entry, trouble: Sequence[str], ways: Sequence[Option]
    ) -> Option:
        self._put_to_them(entry)
        question = Pick(f"{entry.number}|way/{ways[0].id}", "What becomes of it?", ways)
        return self.ask.one(
            f"Entry {entry.number}", question, intro=[Block(entry.title, trouble, entry.byline)]
        )

    def answering(self, recall: Recall, prefix: str) -> Recall:
        """Give a step the corrector's answers and dice whose keys start with `prefix`."""
        outer, draw = self.ask, self.ask.draw
        return replace(
            recall,
            answers={
                k.removeprefix(prefix): v for k, v in outer.answers.items() if k.startswith(prefix)
            },
            draw=draw and (lambda due: draw(replace(due, key=prefix + due.key))),
            guessing=outer.guessing,
        )

    def take_step(self, entry: journal.Entry, step: Run, faces: Faces, prefix: str) -> None:
        """Take in what a step used, and stop for whatever it still needs."""
        ask, stop = step.ask, step.stop
        assert isinstance(ask, Recall)
        if ask.drawn or isinstance(stop, NeedsAnswers | NeedsDice):
            self._put_to_them(entry)
        self.ask.trail += [[prefix + key for key in keys] for keys in ask.trail]
        self.ask.drawn += ask.drawn
        self.dealt.append((faces, ask.used))
        if isinstance(stop, NeedsDice):
            raise NeedsDice(replace(stop.due, key=prefix + stop.due.key))
        if isinstance(stop, NeedsAnswers):
            form = stop.form
            unanswered = [
                _prefixed(question, prefix)
                for question in form.questions
                if question.key not in ask.recalled or question.key in stop.invalid
            ]
            reason = Block(f"Entry {entry.number}: {entry.title}", small=_ASKS_AGAIN)
            intro = [*form.intro] if ask.afresh else [reason, *form.intro]
            form = replace(form, questions=unanswered, intro=intro)
            raise NeedsAnswers(form, {prefix + key: why for key, why in stop.invalid.items()})
        if stop and ask.afresh:
            raise Refusal(stop.sentence, *stop.buttons, question=prefix + stop.question)


def _prefixed(question: Question[Any], prefix: str) -> Question[Any]:
    renamed = copy.copy(question)
    renamed.key = prefix + question.key
    return renamed
