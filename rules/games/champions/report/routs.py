"""Who was Routed and by whom: asking, and comparing the two sides' accounts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.campaign.commitment import added_since
from rules.common import latecomers
from rules.common.reports import confirmed, denied, opposed
from rules.engine.ask import Ask
from rules.engine.questions import Counts, Many, Option, Pick, Question
from rules.engine.refusal import Refusal
from rules.games.champions.data.models import Champions, Fighter, Rout, Unit
from rules.games.champions.data.tables import MOST_UNITS

_SURVIVED = Option("survived", "Survived")
_SOMEONE_ELSE = Option("other", "Routed, but not by my units")
_BY_MINE = Option("yes", "Yes, by my units")


@dataclass(frozen=True)
class Account:
    """One player's account of a game."""

    army: list[Unit]
    routed: list[Unit]
    victors: list[tuple[Unit, bool]]
    """A unit for each rout it made, and whether that was of a Champion."""


def _fighters(game: Champions, units: list[Unit]) -> list[Fighter]:
    return [Fighter(id=u.id, name=game.name_of(u), champion=u.champion) for u in units]


def _army_of(game: Champions, roster: int) -> list[Fighter]:
    """Who fought for a roster: as it reported, or else the units that it had in time."""
    theirs = game.about(roster)
    return theirs.side.army or _fighters(game, latecomers.in_time(theirs, theirs.roster.units))


def _ask_army(game: Champions, ask: Ask) -> list[Unit]:
    """A Company fights whole, so only a unit added since the battle began is in doubt."""
    units = game.roster.units
    late = added_since(game, units)
    hint = "They joined after the battle began."
    fought = ask.one("The battle", Many("late", "Did any of these fight?", late, hint=hint))
    return [unit for unit in units if unit not in late or unit in fought]


def _said_routed(game: Champions, roster: int) -> set[str]:
    """The units of this roster that the reports confirmed so far say were Routed."""
    said: set[str] = set()
    for report in confirmed(game, game.battle.seats):
        if report.roster == roster:
            said.update(report.side.routed)
        said.update(rout.unit for rout in report.side.routs if rout.roster == roster)
    return said


def _outcome_question(
    ask: Ask, key: str, label: str, outcomes: list[Option], *, routed: bool
) -> Pick[Option]:
    if not routed:
        return Pick(key, label, outcomes, default=_SURVIVED)
    # A default would rob the unit that did it, so only a side being closed takes one.
    default = _SOMEONE_ELSE if ask.take_defaults else None
    return Pick(key, label, outcomes, default=default, hint="It was Routed. Which of yours did it?")


def _enemy_questions(
    game: Champions, ask: Ask, outcomes: list[Option]
) -> list[tuple[int, Fighter, Pick[Option]]]:
    """For each unit of an enemy's roster: that roster, the unit, and what became of it."""
    enemies = []
    for seat in game.enemies:
        if seat.roster:
            said = _said_routed(game, seat.roster)
            whose = f" ({seat.name})" if len(game.enemies) > 1 else ""
            for unit in _army_of(game, seat.roster):
                label = f"{'Enemy Champion' if unit.champion else 'Enemy'}: {unit.name}{whose}"
                key = f"fate/{seat.roster}/{unit.id}"
                question = _outcome_question(ask, key, label, outcomes, routed=unit.id in said)
                enemies.append((seat.roster, unit, question))
    return enemies


def _guest_champions(game: Champions, outcomes: list[Option]) -> list[Pick[Option]]:
    guests = {game.battle.number_of(seat): seat.name for seat in game.enemies if not seat.roster}
    return [
        Pick(f"champion/{number}", f"Enemy Champion ({name})", outcomes, default=_SURVIVED)
        for number, name in guests.items()
    ]


def _ask_guest_routs(ask: Ask, army: list[Unit], guests: int) -> list[Unit]:
    """A guest has no roster, so their units are counted and not named."""
    most, hint = MOST_UNITS * guests, "Tap a unit once for each. Leave out their Champion."
    routs = ask.one("The battle", Counts("guest/routs", "Who Routed them?", army, hint=hint))
    if sum(routs.values()) > most:
        raise Refusal(f"They have {most} units at most, so take some back.")
    return [unit for unit in army for _ in range(routs.get(unit.id, 0))]


def ask_account(game: Champions, ask: Ask) -> Account:
    army, said = _ask_army(game, ask), _said_routed(game, game.roster_id)
    ticked = [unit for unit in army if unit.id in said]
    ours = Many("routed", "Which of yours were Routed?", army, default=ticked)
    by_mine = [Option(unit.id, f"Routed by {game.name_of(unit)}") for unit in army]
    outcomes = [_SURVIVED, *by_mine, _SOMEONE_ELSE]
    enemies, guests = _enemy_questions(game, ask, outcomes), _guest_champions(game, outcomes)
    more = Many("guest/more", "Were a guest's other units Routed?", [_BY_MINE], when=bool(guests))
    questions: list[Question[Any]] = [ours, *(question for _, _, question in enemies)]
    ask.form("The battle", *questions, *guests, more)

    by_id = {unit.id: unit for unit in army}
    told = [(ask[question], unit.champion) for _, unit, question in enemies]
    told += [(ask[champion], True) for champion in guests]
    victors = [(by_id[by.id], champion) for by, champion in told if by.id in by_id]
    if ask[more]:
        victors += [(unit, False) for unit in _ask_guest_routs(ask, army, len(guests))]
    game.side.army = _fighters(game, army)
    game.side.routed = [unit.id for unit in ask[ours]]
    game.side.routs = [
        Rout(roster=roster, unit=unit.id, by=by.id if by.id in by_id else None)
        for roster, unit, question in enemies
        if (by := ask[question]) is not _SURVIVED
    ]
    return Account(army=army, routed=ask[ours], victors=victors)


def disagreements(game: Champions) -> Iterator[str]:
    """Where confirmed reports differ. Each owner's word on their own units stands."""
    for owner, enemy in opposed(game):
        claimed = {rout.unit for rout in enemy.side.routs if rout.roster == owner.roster}
        for unit in _army_of(game, owner.roster):
            if (unit.id in claimed) != (unit.id in owner.side.routed):
                says, denies = (enemy, owner) if unit.id in claimed else (owner, enemy)
                yield denied(f"{unit.name}: Routed", says, denies)
