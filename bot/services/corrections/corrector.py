"""Putting a replay's questions and dice to whoever is correcting, through their one draft."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.services.dice.faces import Faces
from rules.campaign.run import Run
from rules.engine.ask import Ask, Due, NeedsAnswers, NeedsDice
from rules.engine.dice import Throw
from rules.engine.questions import Option, Pick, Question
from rules.engine.recall import Recall
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from storage import journal

_ASKS_AGAIN = "The correction leaves this open."


class Depends(Exception):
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
    """The last entry that was put to them."""

    def _approach(self, entry: journal.Entry) -> None:
        if not self.may_decide(entry):
            raise Depends(entry)
        self.reached = entry.number

    def decide(
        self, entry: journal.Entry, trouble: Sequence[str], ways: Sequence[Option]
    ) -> Option:
        self._approach(entry)
        question = Pick(f"{entry.number}|way/{ways[0].id}", "What becomes of it?", ways)
        return self.ask.one(
            f"Entry {entry.number}", question, intro=[Block(entry.title, trouble, entry.byline)]
        )

    def answering(self, recall: Recall, prefix: str) -> Recall:
        """Give a step the answers and dice that are meant for it. Its keys stay its own."""
        outer, draw = self.ask, self.ask.draw
        return replace(
            recall,
            answers={
                k.removeprefix(prefix): v for k, v in outer.answers.items() if k.startswith(prefix)
            },
            draw=draw and (lambda due: draw(_prefixed_due(due, prefix))),
            guessing=outer.guessing,
        )

    def hear(self, entry: journal.Entry, step: Run, faces: Faces, prefix: str) -> None:
        """Take in what a step used, and stop for whatever it still needs."""
        ask, stop = step.ask, step.stop
        assert isinstance(ask, Recall)
        if ask.drawn or isinstance(stop, NeedsAnswers | NeedsDice):
            self._approach(entry)
        self.ask.trail += [[prefix + key for key in keys] for keys in ask.trail]
        self.ask.drawn += ask.drawn
        self.dealt.append((faces, ask.used))
        if isinstance(stop, NeedsDice):
            raise NeedsDice(_prefixed_due(stop.due, prefix))
        if isinstance(stop, NeedsAnswers):
            form = stop.form
            open_ = [
                q for q in form.questions if q.key not in ask.recalled or q.key in stop.invalid
            ]
            why = (
                []
                if ask.afresh
                else [Block(f"Entry {entry.number}: {entry.title}", small=_ASKS_AGAIN)]
            )
            form = replace(
                form, questions=[_prefixed(q, prefix) for q in open_], intro=[*why, *form.intro]
            )
            raise NeedsAnswers(form, {prefix + key: why for key, why in stop.invalid.items()})
        if stop and ask.afresh:
            raise Refusal(stop.sentence, *stop.buttons, question=prefix + stop.question)


def _prefixed(question: Question[Any], prefix: str) -> Question[Any]:
    renamed = copy.copy(question)
    renamed.key = prefix + question.key
    return renamed


def _prefixed_due(due: Due, prefix: str) -> Due:
    return replace(due, key=prefix + due.key)
