"""Who was Routed and by whom: asking, and comparing the two sides' accounts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Option, Pick, Question
from rules.engine.text import told_apart
from rules.games.champions.models import Champions, Rout, Unit
from rules.games.champions.tables import MOST_UNITS

_SURVIVED = Option("survived", "Survived")
_SOMEONE_ELSE = Option("other", "Routed, but not by my units")


@dataclass(frozen=True)
class Account:
    """One player's account of a game."""

    routed: list[Unit]
    victors: list[tuple[Unit, bool]]
    """A unit for each rout it made, and whether that was of a Champion."""


def _said_routed(game: Champions, roster: int) -> set[str]:
    """The units of this roster that the reports confirmed so far say were Routed."""
    said: set[str] = set()
    for seat in game.battle.seats:
        if seat.roster and seat.reported:
            side = game.side_of(seat.roster)
            said.update(side.routed if seat.roster == roster else ())
            said.update(rout.unit for rout in side.routs if rout.roster == roster)
    return said


def ask_account(game: Champions, ask: Ask) -> Account:
    units = game.roster.units
    said = _said_routed(game, game.roster_id)
    ours = Many(
        "routed", "Which of yours were Routed?", units, default=[u for u in units if u.id in said]
    )
    victors = [Option(unit.id, f"Routed by {name}") for unit, name in told_apart(units)]

    def fate(key: str, label: str, *, routed: bool = False) -> Pick[Option]:
        # A default would rob the unit that did it, so only a side being closed takes one.
        unknown = _SOMEONE_ELSE if ask.take_defaults else None
        hint = "It was Routed. Which of yours did it?" * routed
        fates = [_SURVIVED, *victors, _SOMEONE_ELSE]
        return Pick(key, label, fates, default=unknown if routed else _SURVIVED, hint=hint)

    enemies: list[tuple[int, Unit, Pick[Option]]] = []
    for seat in game.enemies:
        if seat.roster:
            theirs, said = game.roster_of(seat.roster).units, _said_routed(game, seat.roster)
            for unit, name in told_apart(theirs):
                label = f"Enemy Champion: {name}" if unit.champion else f"Enemy: {name}"
                question = fate(f"fate/{seat.roster}/{unit.id}", label, routed=unit.id in said)
                enemies.append((seat.roster, unit, question))
    # A guest has no roster, so their units are counted and not named.
    guests = [
        (
            fate(f"guest/{at}/champion", f"Enemy Champion ({seat.name})"),
            Number(f"guest/{at}", f"Other units Routed ({seat.name})", high=MOST_UNITS, default=0),
        )
        for at, seat in enumerate(game.enemies)
        if not seat.roster
    ]
    questions: list[Question[Any]] = [ours, *(question for _, _, question in enemies)]
    ask.form("The battle", *questions, *(question for guest in guests for question in guest))
    unnamed = [
        fate(f"{number.key}/{n}", f"Routed enemy unit {n + 1}", routed=True)
        for _, number in guests
        for n in range(ask[number])
    ]
    ask.form("Who Routed them?", *unnamed)

    by_id = {unit.id: unit for unit in units}
    fates = [(ask[question], unit.champion) for _, unit, question in enemies]
    fates += [(ask[champion], True) for champion, _ in guests]
    fates += [(ask[question], False) for question in unnamed]
    game.side.routed = [unit.id for unit in ask[ours]]
    game.side.routs = [
        Rout(roster=roster, unit=unit.id, by=by.id if by.id in by_id else None)
        for roster, unit, question in enemies
        if (by := ask[question]) is not _SURVIVED
    ]
    return Account(
        routed=ask[ours],
        victors=[(by_id[by.id], champion) for by, champion in fates if by.id in by_id],
    )


def disagreements(game: Champions) -> Iterator[str]:
    """Where confirmed reports differ. Each owner's word on their own units stands."""
    reported = [(seat, seat.roster) for seat in game.battle.seats if seat.roster and seat.reported]
    for owner, owner_id in reported:
        for enemy, enemy_id in reported:
            if enemy.team == owner.team:
                continue
            claimed = {
                rout.unit for rout in game.side_of(enemy_id).routs if rout.roster == owner_id
            }
            for unit in game.roster_of(owner_id).units:
                if (unit.id in claimed) != (unit.id in game.side_of(owner_id).routed):
                    says, denies = (enemy, owner) if unit.id in claimed else (owner, enemy)
                    yield f"{unit.name}: Routed, says {says.name}. Not so, says {denies.name}."
