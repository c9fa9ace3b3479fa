"""Answering a procedure with what it was told before, when what it runs on has since changed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.engine.ask import Ask, NeedsAnswers, NeedsDice
from rules.engine.questions import (
    Form,
    Many,
    Maybe,
    Number,
    Option,
    Pick,
    Question,
    Raw,
    Text,
    Ticks,
    same,
)
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.stored import Model
from rules.engine.text import typed_number

Answers = Mapping[str, Raw]


class StaysOwed(Exception):
    """A kept choice can't be made here as its player made it. The run starts again without it."""

    def __init__(self, key: str) -> None:
        self.key = key


class Memory(Model):
    """What an entry remembers besides its answers. Running it as it was tells what is missing."""

    faces: list[str] | None = None
    """The keys of the faces that it was made with. Any rolled since bind no choice of table."""
    choices: list[str] | None = None
    """The keys of the choices that it makes. None until a correction first reaches it."""
    put_off: list[str] = []
    """The keys of the choices that its player left for later."""
    shown: dict[str, Raw | None] = {}
    """What its form of present values came filled in with."""
    ticks_shown: list[str] = []


@dataclass
class Recall(Ask):
    """`answers` are the corrector's, and `old` are those that the entry was made with."""

    old: dict[str, Raw] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    is_report: bool = False
    """A report stands whatever it has lost. Any other step goes with the thing that it was for."""
    afresh: bool = False
    """Put every question to the corrector, with its old answer filled in."""
    set_by: str = ""
    """The organiser who filled in its form. If there is one, a figure in doubt is asked about."""
    choices: Mapping[str, Answers] | None = None
    """The choices that may be made, with their answers. With None, `old` answers those too."""
    reopens: bool = False
    """Its own choices are put to the corrector, who made them."""

    recalled: set[str] = field(default_factory=set, init=False)
    """The keys of the questions that nobody had to be asked."""
    to_keep: dict[str, Raw] = field(default_factory=dict, init=False)
    """What the entry has to remember besides `old`, to be run like this again."""
    made_anew: set[str] = field(default_factory=set, init=False)
    """The keys of the choices that can't stay owed, and that it had to make with none kept."""
    _now_shown: dict[str, Raw | None] = field(default_factory=dict, init=False)
    _choice: Answers | None = field(default=None, init=False)
    _is_choosing: bool = field(default=False, init=False)
    _title: str = field(default="", init=False)

    @property
    def is_recalled(self) -> bool:
        return not self.afresh

    @property
    def own_choices(self) -> set[str]:
        return {*(self.memory.choices or ())}

    @property
    def given_up(self) -> set[str]:
        """The choices that its player has now decided to leave for later after all."""
        return self.put_off & self.own_choices if self.reopens else set()

    def remember_in(self, memory: Memory) -> None:
        """Note what it takes to run the entry again as it has just run."""
        known, is_first = self.memory, self.memory.choices is None
        if is_first or not self.take_defaults:
            lists = (question for question in self.asked.values() if isinstance(question, Ticks))
            memory.ticks_shown = [option.id for question in lists for option in question.options]
        memory.faces = [throw.key for throw in self.used] if known.faces is None else known.faces
        memory.put_off = sorted({*known.put_off, *(self.put_off if is_first else self.given_up)})
        memory.shown = known.shown | self._now_shown
        memory.choices = [*self.chosen]

    def asks_corrector(self, stop: Exception | None) -> bool:
        """Whether what stopped the entry is put to the corrector. If not, the entry is dropped."""
        is_set_by_hand = isinstance(stop, NeedsAnswers) and bool(self.set_by)
        return self.is_report or isinstance(stop, NeedsDice) or is_set_by_hand

    def doubting(self, key: str) -> Self:
        """Put to the corrector the question that was refused, or else all of them."""
        if key not in self.old:
            return replace(self, afresh=True, take_defaults=False)
        old = {other: raw for other, raw in self.old.items() if other != key}
        return replace(self, old=old, take_defaults=False)

    def earlier(self, key: str) -> Raw | None:
        """A key under that of a kept choice, such as `heir/u3/0/id`, comes with the choice."""
        choice = (self.choices or {}).get(key.rpartition("/")[0], {})
        return choice.get(key, self.old.get(key))

    def on_the_day(self, key: str, fact: str) -> str:
        first = self.earlier(key)
        return str(self.to_keep.setdefault(key, fact if first is None else first))

    def form(self, title: str, /, *questions: Question[Any], **options: Any) -> Any:
        self._title = title
        return super().form(title, *questions, **options)

    def _raw(self, question: Question[Any]) -> Raw | None:
        key = question.key
        if not question.when:
            return super()._raw(question)
        if self._choice is not None:
            if key in self._choice:
                self.to_keep[key] = self._choice[key]
            return self._choice.get(key) if question.needed else super()._raw(question)
        raw = self._still_meant(question, self.old[key]) if key in self.old else None
        question.suggested = raw
        if question.needed and key in self.answers:
            self.to_keep[key] = self.answers[key]
            return self.answers[key]
        if raw is None or self.afresh or self._has_new_ticks(question):
            raw = super()._raw(question)
            is_meant = self._is_choosing or (raw and not self.is_report)
            if raw is not None and not question.needed and is_meant:
                self.to_keep[key] = raw  # Nobody is asked for a lone item, but it is meant.
        if raw is not None:
            self.recalled.add(key)
        return raw

    def _has_new_ticks(self, question: Question[Any]) -> bool:
        """Whether a list has a tick that was not on it, and there is somebody to ask."""
        if self.take_defaults or not isinstance(question, Ticks):
            return False
        return not {option.id for option in question.options} <= {*self.memory.ticks_shown}

    def _still_meant(self, question: Question[Any], raw: Raw) -> Raw | None:
        """An old answer, less what it says of things that are gone. None if that leaves it open."""
        if question.key in self.memory.shown:
            raw = self._set_over(question, raw, self.memory.shown[question.key])
        if isinstance(question, Text):
            return raw
        if isinstance(question, Number):
            number = typed_number(str(raw))
            return None if number is None else str(min(max(number, question.low), question.high))
        offered = {option.id for option in question.options}
        left = [id for id in ([raw] if isinstance(raw, str) else raw) if id in offered]
        if isinstance(question, Many):
            if question.most is not None and len(left) > question.most:
                return left[: question.most] if self.take_defaults else None
            if len(left) >= question.least:
                return left
        elif left or isinstance(raw, list):
            return raw if isinstance(raw, str) else left
        elif isinstance(question, Maybe) and not question.essential:
            return ""
        if self.is_report:
            return None
        raise Refusal("What that was for is gone, so it is dropped.")

    def _set_over(self, question: Question[Any], raw: Raw, shown: Raw | None) -> Raw:
        """The answer to a form of present values, if the value that it was set over has changed."""
        now = question.prefill
        if now is None or shown is None or same(shown, now):
            return raw
        if same(raw, shown):
            return now
        if isinstance(now, list):
            added = [id for id in raw if id not in shown and id not in now]
            return [*(id for id in now if id in raw or id not in shown), *added]
        if not isinstance(question, Number):
            return raw
        was, figure = int(str(shown)), typed_number(str(raw)) or 0
        moved = str(min(max(figure + int(now) - was, question.low), question.high))
        if not self.set_by or figure in (was, int(moved)):
            return moved
        ways = [Option(str(figure), f"Keep {figure:,}"), Option(moved, f"Make it {int(moved):,}")]
        which = Pick(f"{question.key}/set", "Which is right?", ways)
        which.name_of = self.name_of
        if (answer := self.answers.get(which.key)) not in (str(figure), moved):
            done = f"{self.set_by} set its {question.label} from {was:,} to {figure:,}."
            since = f"With this correction it would have been {int(now):,}, and not {was:,}."
            intro = Block(lines=[done, since])
            raise NeedsAnswers(Form(self._title, [which], [intro]), {})
        assert answer is not None
        self.trail.append([which.key])
        self.to_keep[question.key], self._now_shown[question.key] = answer, now
        return answer

    def _keeps_typed_faces(self) -> bool:
        return super()._keeps_typed_faces() if self.afresh and self._choice is None else True

    def rolled_on(self, key: str) -> str | None:
        faces = self.memory.faces
        may_bind = faces is None or any(face.startswith(f"{key}#") for face in faces)
        return super().rolled_on(key) if may_bind or self._choice is not None else None

    # Choices

    @property
    def may_choose(self) -> bool:
        return self.choices is None

    def kept_choices(self, of: str) -> list[int]:
        numbered = (key.rpartition("/") for key in self.choices or ())
        return sorted(int(number) for start, _, number in numbered if start == of)

    def next_choice(self, of: str, number: int) -> int | None:
        """An entry's own choice is kept even behind one that was never made."""
        kept = self.kept_choices(of)
        if self.may_choose or number in kept:
            return number
        return next((n for n in kept if n > number and f"{of}/{n}" in self.own_choices), None)

    @contextmanager
    def choosing(self, key: str, suggestions: Answers) -> Iterator[None]:
        """A kept choice asks nothing and rolls nothing, so no correction shows future dice."""
        is_reopened = self.reopens and key in self.own_choices
        if self.choices is None or key not in self.choices or is_reopened:
            if not (self.may_choose or is_reopened):
                self.made_anew.add(key)
            self._is_choosing = True
            yield
            self._is_choosing = False
            return
        self._choice, draw, self.draw = self.choices[key], self.draw, None
        try:
            yield
        except (NeedsAnswers, NeedsDice, Refusal):
            raise StaysOwed(key) from None
        finally:
            self._choice, self.draw = None, draw
