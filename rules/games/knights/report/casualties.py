"""Destroyed Knights and Titans, model by model, and what each side says of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.battle.model import Seat
from rules.common.reports import confirmed, denied, opposed
from rules.engine.ask import Ask
from rules.engine.questions import Many
from rules.engine.refusal import Refusal
from rules.engine.text import dotted
from rules.games.knights.data.descriptions import summary
from rules.games.knights.data.models import Knights
from rules.games.knights.data.units import Banner, Knight, Titan, Unit


@dataclass(frozen=True, eq=False)
class Casualty:
    """One model: a Titan, or a Knight of a Banner."""

    id: str
    unit_name: str
    unit: Unit
    model: Knight | Titan

    @property
    def name(self) -> str:
        knight = isinstance(self.model, Knight)
        return f"{self.unit_name}: {self.model.name}" if knight else self.unit_name


@dataclass(frozen=True, eq=False)
class Combatant:
    """A unit under an id and a name that tell it from every other in the battle."""

    id: str
    name: str
    unit: Unit

    def describe(self) -> str:
        return summary(self.unit)

    @property
    def models(self) -> list[Casualty]:
        unit = self.unit
        if isinstance(unit, Titan):
            return [Casualty(self.id, self.name, unit, unit)]
        return [Casualty(f"{self.id}/{k.id}", self.name, unit, k) for k in unit.standing]


def own_units(game: Knights) -> list[Combatant]:
    return [Combatant(f"{game.roster_id}/{u.id}", game.name_of(u), u) for u in game.roster.units]


def units_of_seats(game: Knights, seats: Iterable[Seat]) -> list[Combatant]:
    """Other rosters' units as frozen for this battle, whether or not they have reported."""
    found = []
    for seat in seats:
        if seat.roster:
            side = game.side_of(seat.roster)
            names = side.names
            whose = f" ({seat.name})" if len(game.battle.seats) > 2 else ""
            found += [
                Combatant(f"{seat.roster}/{unit.id}", names[unit.id] + whose, unit)
                for unit in side.units
                if not side.force or unit.id in side.force.units
            ]
    return found


def reported_lost(game: Knights) -> set[str]:
    """The models that the reports confirmed so far say were destroyed."""
    sides = [report.side for report in confirmed(game, game.battle.seats)]
    return {id for side in sides for id in (*side.lost, *side.claimed)}


class LossQuestions:
    """The loss questions. Whole units come first, so only a mauled Banner lists its models."""

    def __init__(self, key: str, whose: str, units: Sequence[Combatant], said: set[str]) -> None:
        """`said` has the models that come ticked."""
        self.key, self.whose, self.said = key, whose, said
        share = {c: [model.id in said for model in c.models] for c in units}
        self.destroyed = Many(
            f"{key}/destroyed",
            f"{whose} units destroyed outright",
            units,
            default=[c for c in units if all(share[c])],
            describe=Combatant.describe,
        )
        self.mauled = Many(
            f"{key}/mauled",
            f"{whose} Banners that lost some Knights",
            [c for c in units if len(share[c]) > 1],
            default=[c for c in units if any(share[c]) and not all(share[c])],
            describe=Combatant.describe,
        )

    def casualties(self, ask: Ask, riders: dict[str, str]) -> list[Casualty]:
        """List the models lost, once both lists are answered. `riders` names who is aboard each."""
        destroyed, mauled = ask[self.destroyed], ask[self.mauled]
        if both := [c for c in mauled if c in destroyed]:
            raise Refusal(
                f"You ticked {both[0].name} both as destroyed outright and as losing only some "
                "Knights, so untick one or the other.",
                question=self.mauled.key,
            )
        hit = [model for c in mauled for model in c.models]

        def describe(casualty: Casualty) -> str:
            knight = casualty.model
            gear = knight.gear if isinstance(knight, Knight) else ""
            return dotted(riders.get(casualty.id, ""), gear, f"{knight.cost} pts")

        which = Many(
            f"{self.key}/knights",
            "Which Knights were destroyed?",
            hit,
            default=[model for model in hit if model.id in self.said],
            least=0 if ask.is_recalled else min(1, len(hit)),
            hint="At least one from each Banner." if len(mauled) > 1 else "",
            describe=describe,
        )
        picked = ask.one(f"{self.whose} losses", which)
        hurt = {casualty.id.rpartition("/")[0] for casualty in picked}
        unhurt = [c for c in mauled if c.id not in hurt]
        if unhurt and not ask.is_recalled:
            raise Refusal(
                f"You said that {unhurt[0].name} lost Knights, so pick those too, "
                "or go Back and untick the Banner.",
                question=which.key,
            )
        return [*(model for c in destroyed for model in c.models), *picked]


def _with_any(game: Knights, seats: Iterable[Seat], models: set[str]) -> list[Combatant]:
    """The units of these seats that hold any of these models."""
    return [c for c in units_of_seats(game, seats) if any(model.id in models for model in c.models)]


def _salvaged_twice(game: Knights) -> Iterator[str]:
    for one, other in combinations(confirmed(game, game.battle.seats), 2):
        twice = {*one.side.salvaged} & {*other.side.salvaged}
        if twice and one.seat.team == other.seat.team:
            both = f"{one.seat.name} and {other.seat.name}"
            for combatant in _with_any(game, game.battle.seats, twice):
                yield f"{combatant.name} was salvaged by both {both}."


def disagreements(game: Knights) -> Iterator[str]:
    """Where confirmed reports differ. Each owner's word on their own losses stands."""
    yield from _salvaged_twice(game)
    for owner, enemy in opposed(game):
        if enemy.side.field == "ours" and owner.side.field in ("ours", "both"):
            yield f"{enemy.seat.name} says it held the field alone. Not so, says {owner.seat.name}."
        unreported = {*enemy.side.claimed} - {*owner.side.lost}
        for combatant in _with_any(game, [owner.seat], unreported):
            what = "lost more Knights" if isinstance(combatant.unit, Banner) else "fell"
            yield denied(f"{combatant.name} {what}", enemy, owner)
