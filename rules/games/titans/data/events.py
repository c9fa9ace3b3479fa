"""What can happen to an engine in a battle, each with the dice and choices that it has had."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.stored import Model
from rules.games.titans.data.tables import Level

SHIELD = "shield"


class _Timed(Model):
    at: datetime | None = Field(None, exclude_if=lambda at: at is None)
    """When it joined a sheet's history. Correct knows it by this, since its place there shifts."""


class Mark(_Timed):
    """A level of damage on one location."""

    kind: Literal["mark"] = "mark"
    part: str
    level: Level
    d3: int = 0
    """The shields that Major damage to the generators destroys, once that is rolled."""
    spread: "Mark | None" = None
    """What a Catastrophic weapon does to another location, once that is rolled."""
    counts: bool = True
    """False while a correction means that it never happened, as when a shield stops its hit."""

    def with_spread(self) -> Iterator["Mark"]:
        yield self
        if self.spread:
            yield from self.spread.with_spread()


class Hit(Model):
    """One hit of a volley. It has no dice until it has been past the shields."""

    six: bool = False
    """It was a natural 6, which a whip adds no Strength to."""
    location: int = 0
    die: int = 0
    strength: int = 0
    """The Strength that its result was given for."""
    result: Mark | None = None


class Volley(_Timed):
    """The hits of one attack or blast on one engine."""

    kind: Literal["volley"] = "volley"
    key: str
    """The key of its dice, after the number of the roster that rolled them."""
    by: str = ""
    """The id of the sheet that it came from, if it came from one."""
    facing: str
    strength: int
    least: Level = Level.NONE
    shielded: bool = True
    """Shields stop it, as they do all but close combat."""
    whip: int = 0
    """The D3 of an Energy Whip."""
    said: dict[int, tuple[int, int]] | None = None
    """Under "players say": the hits stopped and shields dropped, by how many shields were up."""
    hits: list[Hit]


class ShieldTap(_Timed):
    kind: Literal["shield"] = "shield"
    up: bool
    counts: bool = True
    """False while a correction means that there was no shield for it."""


class Repair(_Timed):
    """A roll for repairs or, with no key, one repair marked by hand."""

    kind: Literal["repair"] = "repair"
    key: str = ""
    successes: int = 0
    chosen: list[str] = []
    """Each is a part's id or `SHIELD`."""


class PowerRoll(_Timed):
    kind: Literal["power"] = "power"
    key: str
    holds: dict[str, bool] = {}
    """By mount, whether it has power."""


class MoveRoll(_Timed):
    kind: Literal["move"] = "move"
    holds: bool


Event = Annotated[
    Mark | Volley | ShieldTap | Repair | PowerRoll | MoveRoll, Field(discriminator="kind")
]


def marks_in(event: Event) -> list[Mark]:
    results = [hit.result for hit in event.hits] if isinstance(event, Volley) else [event]
    return [mark for one in results if isinstance(one, Mark) for mark in one.with_spread()]
