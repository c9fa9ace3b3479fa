"""How a procedure gets its answers, dice and secrets.

A procedure is run from the top on every click. `Ask` hands back what is known so far, and stops
the run at the first thing that is not.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar, overload

from rules.engine.dice import Dice, Keep, Throw
from rules.engine.questions import Form, Pick, Question, Raw, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.tables import Row, Table, narrowed
from rules.engine.text import Named, Namer, dotted, own_name

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")

KEEP_TYPED, CLAIM, ROLL_ON = "typed-faces/keep", "secret/", "roll-on"
"""The keys of the engine's own questions, which are no part of an entry's inputs."""
_MOST_ATTEMPTS = 10


@dataclass(frozen=True, slots=True)
class Due:
    """Dice that have yet to be rolled."""

    key: str
    label: str
    count: int
    sides: int
    names: tuple[str, ...] = ()
    """What each face gives, if a player who rolls at the table has to name the result."""


@dataclass(frozen=True, slots=True)
class Secret:
    name: str
    label: str
    value: str | None
    """None when the person asking may not see it."""
    throw: Throw | None = None
    proof: str = ""
    """What anyone needs to check it against its seal, once it is revealed."""


class NeedsAnswers(Exception):
    def __init__(self, form: Form, invalid: Mapping[str, Refusal]) -> None:
        self.form = form
        self.invalid = invalid
        """What is wrong with each answer that was given but will not do."""


class NeedsDice(Exception):
    def __init__(self, due: Due) -> None:
        self.due = due


@dataclass
class Ask:
    answers: Mapping[str, Raw] = field(default_factory=dict)
    """Faces rolled at the table are answers too, under the key of their `Due`."""
    thrown: Mapping[str, Throw] = field(default_factory=dict)
    secrets: Mapping[str, Secret] = field(default_factory=dict)
    draw: Callable[[Due], Sequence[int]] | None = None
    """Supplies new faces. Without it, the run stops at the first dice not yet rolled."""
    take_defaults: bool = False
    guessing: bool = False
    """The faces are made up, only to list the dice that are due, so none is rolled again."""
    name_of: Namer = own_name
    waiting: Mapping[str, Secret] = field(default_factory=dict)
    """Secrets that belong to no battle yet, and may be for this one."""
    filled_in: Mapping[str, Raw] = field(default_factory=dict)
    """What the player has entered and has yet to give, or has gone Back over."""
    before_asking: Callable[[Question[Any]], None] | None = None
    """Sees each question before its answer is looked up, as to convert an old one."""

    trail: list[list[str]] = field(default_factory=list, init=False)
    """The keys of each screen that the player has answered, in order."""
    labels: dict[str, str] = field(default_factory=dict, init=False)
    asked: dict[str, Question[Any]] = field(default_factory=dict, init=False)
    given: dict[str, Raw] = field(default_factory=dict, init=False)
    """The answer that each question asked has had, from the player or by default."""
    claimed: dict[str, Secret] = field(default_factory=dict, init=False)
    """The waiting secrets that the player says were for this battle."""
    used: list[Throw] = field(default_factory=list, init=False)
    drawn: list[Throw] = field(default_factory=list, init=False)
    """The new faces, in the order they were drawn."""
    sealed: list[Secret] = field(default_factory=list, init=False)
    chosen: dict[str, str] = field(default_factory=dict, init=False)
    """What each choice came to, by its key."""
    put_off: set[str] = field(default_factory=set, init=False)
    """The keys of the choices that are earned, and left for later."""
    _values: dict[str, Any] = field(default_factory=dict, init=False)
    _suggestions: Mapping[str, Raw] = field(default_factory=dict, init=False)

    # fmt: off
    @overload
    def form(self, title: str, a: Question[A], b: Question[B], /, *,
             intro: Sequence[Block] = ..., inline: bool = ..., roll_on: str = ...,
             ) -> tuple[A, B]: ...
    @overload
    def form(self, title: str, a: Question[A], b: Question[B], c: Question[C], /, *,
             intro: Sequence[Block] = ..., inline: bool = ..., roll_on: str = ...,
             ) -> tuple[A, B, C]: ...
    @overload
    def form(self, title: str, a: Question[A], b: Question[B], c: Question[C], d: Question[D], /, *,
             intro: Sequence[Block] = ..., inline: bool = ..., roll_on: str = ...,
             ) -> tuple[A, B, C, D]: ...
    @overload
    def form(self, title: str, a: Question[A], b: Question[B], c: Question[C], d: Question[D],
             e: Question[E], /, *,
             intro: Sequence[Block] = ..., inline: bool = ..., roll_on: str = ...,
             ) -> tuple[A, B, C, D, E]: ...
    @overload
    def form(self, title: str, /, *questions: Question[A],
             intro: Sequence[Block] = ..., inline: bool = ..., roll_on: str = ...,
             ) -> tuple[A, ...]: ...
    # fmt: on
    def form(
        self,
        title: str,
        /,
        *questions: Question[Any],
        intro: Sequence[Block] = (),
        inline: bool = False,
        roll_on: str = "",
    ) -> tuple[Any, ...]:
        """Ask one screen of questions, and give their answers in order."""
        needed = [question for question in questions if question.needed]
        invalid, complete = {}, True
        for question in questions:
            question.name_of = self.name_of
            question.suggested = self._suggestions.get(question.key, question.suggested)
            if self.before_asking:
                self.before_asking(question)
            raw = self._raw(question)
            if raw is None:
                complete = False
                continue
            try:
                self._values[question.key] = question.read(raw)
                if question.needed:
                    self.asked[question.key], self.given[question.key] = question, raw
            except Refusal as refusal:
                if not question.needed:
                    raise
                invalid[question.key], complete = refusal, False
        if not complete:
            for question in needed:
                question.prepare()
            raise NeedsAnswers(Form(title, needed, intro, inline, roll_on), invalid)
        self._extend_trail(needed)
        return tuple(self._values[question.key] for question in questions)

    def _raw(self, question: Question[Any]) -> Raw | None:
        """What answers a question so far, if anything does."""
        if not question.needed:
            return question.prefill or ""
        raw = self.answers.get(question.key)
        is_rolled = ROLL_ON in self.answers and isinstance(question, Pick) and question.rolls
        return question.prefill if raw is None and (self.take_defaults or is_rolled) else raw

    def _extend_trail(self, asked: Sequence[Question[Any]]) -> None:
        new = {q.key: q.label for q in asked if q.key in self.answers and q.key not in self.labels}
        if new:
            self.trail.append([*new])
            self.labels |= new

    def one(self, title: str, question: Question[A], *, intro: Sequence[Block] = ()) -> A:
        return self.form(title, question, intro=intro)[0]

    def earlier(self, key: str) -> Raw | None:
        """What a question was first answered with, if a correction is running it again."""
        return None

    def on_the_day(self, key: str, fact: str) -> str:
        """A fact that a step rests on. A correction gets it back as it first was."""
        return fact

    def entered(self, key: str) -> Raw | None:
        """What a question has been told so far, given or not, before it is asked."""
        return self.answers.get(key, self.filled_in.get(key, self.earlier(key)))

    @property
    def is_recalled(self) -> bool:
        """Whether the answers were given long ago, so that nobody is here to mend one."""
        return False

    # Choices. One belongs to what earned it, such as `honour/u3/1` for a unit's second honour.

    @contextmanager
    def choosing(self, key: str, suggestions: Mapping[str, Raw]) -> Iterator[None]:
        """Ask the questions of one choice inside this, and then put its outcome in `chosen`."""
        self._suggestions = suggestions
        try:
            yield
        finally:
            self._suggestions = {}

    @property
    def may_choose(self) -> bool:
        """Whether a new choice can be made. A correction only keeps those that were."""
        return True

    def kept_choices(self, of: str) -> list[int]:
        """In a correction, the numbers of the choices such as `honour/u3` that wait for a place."""
        return []

    def next_choice(self, of: str, number: int) -> int | None:
        """The number of the choice to make next, or None if what is earned has to stay owed."""
        return number

    def __getitem__(self, question: Question[A]) -> A:
        """The answer to a question already asked, for forms too long or mixed to unpack."""
        value: A = self._values[question.key]
        return value

    def dice(
        self,
        key: str,
        dice: Dice,
        label: str,
        *,
        read: Callable[[Sequence[int]], str] | None = None,
        keep: Keep = "action",
        table: str = "",
        names: tuple[str, ...] = (),
    ) -> tuple[int, ...]:
        """The faces of some dice. `read` words their meaning for the public post.

        Faces belong to this occurrence of this action. A roll that more than one action can make,
        such as an owed honour, is kept by the roster or the battle instead. Its key must then say
        which honour, since the same key gives the same faces for as long as they are kept.
        """
        key = f"{key}:d{dice.sides}"
        stored = self.thrown.get(key)
        was = stored.was if stored else ()
        if stored and stored.typed and (key in self.answers or not self._keeps_typed_faces()):
            was = stored.faces
            stored = stored.model_copy(update={"faces": was[: stored.final], "typed": False})
        faces = stored.faces[: dice.count] if stored else ()
        typed = bool(stored and stored.typed)
        final = stored.final if stored and typed else len(faces)
        new: Sequence[int] = ()
        if len(faces) < dice.count:
            due = Due(key, label, dice.count - len(faces), dice.sides, names)
            if len(at_table := self.answers.get(key, ())) == due.count:
                faces, typed = (*faces, *map(int, at_table)), True
                self.trail.append([key])
            elif self.draw:
                new = self.draw(due)
                faces = (*faces, *new)
            else:
                raise NeedsDice(due)
        throw = Throw(
            key=key,
            label=label,
            sides=dice.sides,
            faces=faces,
            reading=(read or dice.reading)(faces),
            table=table,
            keep=keep,
            typed=typed,
            final=final if typed else 0,
            was=() if was == faces else was,
        )
        self.used.append(throw)
        if new:
            self.drawn.append(throw.model_copy(update={"faces": tuple(new), "typed": False}))
        return faces

    def _keeps_typed_faces(self) -> bool:
        """Faces typed before an undo or an Amend may have had a typo in them."""
        typed = dict.fromkeys(f"{t.label}: {t}" for t in self.thrown.values() if t.typed)
        question = YesNo(KEEP_TYPED, "Use these faces again?", default=True, no="Type them again")
        return self.one("Rolled at the table", question, intro=[Block(lines=[*typed])])

    def roll(
        self,
        key: str,
        table: Table,
        about: str | Named = "",
        *,
        again: Callable[[Row], bool] = lambda row: False,
        dice: Dice | None = None,
        keep: Keep = "action",
    ) -> Row:
        """Roll on a table, and roll again in public for as long as `again` holds."""
        dice = dice or table.dice
        totals = dice.totals
        left = [r for r in table.rollable if not again(r) and any(t in totals for t in r.rolls)]
        if not left:
            raise Refusal(f"{table.name} has nothing left to roll, so choose something else.")

        def read(faces: Sequence[int]) -> str:
            row = table.row(dice.total(faces))
            return f"{row.name}, roll again" if again(row) else row.name

        label = dotted(about if isinstance(about, str) else self.name_of(about), table.name)
        names = tuple(table.row(roll).name for roll in totals) if table.named_at_table else ()
        for attempt in count():
            if attempt >= _MOST_ATTEMPTS and f"{key}#{attempt}:d{dice.sides}" not in self.thrown:
                break
            faces = self.dice(
                f"{key}#{attempt}", dice, label, read=read, keep=keep, table=table.id, names=names
            )
            row = table.row(dice.total(faces))
            if self.guessing or not again(row):
                return row
        # What is left is unlikely, so one die settles it, with the odds that rolling on would have.
        if len(left) == 1:
            return left[0]
        rest = narrowed(table, left, dice)
        return left[rest.rows.index(self.roll(f"{key}#rest", rest, about, keep=keep))]

    def first_throw(self, key: str) -> Throw | None:
        """The first faces on a table under this key, whether rolled or typed."""
        return next((t for t in self.thrown.values() if t.key.startswith(f"{key}#0:")), None)

    def rolled_on(self, key: str) -> str | None:
        """The id of the table already rolled under this key. That choice of table is final."""
        throw = self.first_throw(key)
        return throw.table if throw and not throw.typed else None

    def secret(self, name: str) -> str | None:
        """The value sealed under this name for this battle, if the player may see one."""
        return self.secrets[name].value if name in self.secrets else None

    def claim_waiting_secrets(self, occasion: str) -> None:
        """Ask which were rolled for this battle. The others wait on."""
        for secret in self.waiting.values():
            label = f"Did you roll it for {occasion}?"
            question = YesNo(
                f"{CLAIM}{secret.name}", label, yes="Yes, this game", no="No, a later one"
            )
            if self.one(secret.label, question):
                self.secrets = {**self.secrets, secret.name: secret}
                self.claimed[secret.name] = secret

    def seal(self, name: str, label: str, value: str) -> None:
        """Keep a choice secret until this side reports. The first value sealed stands."""
        if name not in self.secrets:
            self.sealed.append(Secret(name, label, value))

    def secret_roll(self, name: str, table: Table) -> str | None:
        """Roll in secret, once a battle, and give the row's name."""
        if name in self.secrets:
            return self.secret(name)
        assert self.draw, "an action that rolls in secret needs rolls_at_once"
        dice = table.dice
        faces = tuple(self.draw(Due(name, table.name, dice.count, dice.sides)))
        row = table.row(dice.total(faces))
        throw = Throw(label=table.name, sides=dice.sides, faces=faces, reading=row.name)
        self.sealed.append(Secret(name, table.name, row.name, throw))
        return row.name
