"""Who was Routed and by whom: asking, and comparing the two sides' accounts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.common.reports import confirmed, denied, opposed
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
    for report in confirmed(game, game.battle.seats):
        if report.roster == roster:
            said.update(report.side.routed)
        said.update(rout.unit for rout in report.side.routs if rout.roster == roster)
    return said


def _fate(game: Champions, ask: Ask, key: str, label: str, *, routed: bool = False) -> Pick[Option]:
    victors = [Option(unit.id, f"Routed by {name}") for unit, name in told_apart(game.roster.units)]
    fates = [_SURVIVED, *victors, _SOMEONE_ELSE]
    if not routed:
        return Pick(key, label, fates, default=_SURVIVED)
    # A default would rob the unit that did it, so only a side being closed takes one.
    default = _SOMEONE_ELSE if ask.take_defaults else None
    return Pick(key, label, fates, default=default, hint="It was Routed. Which of yours did it?")


def _enemy_questions(game: Champions, ask: Ask) -> list[tuple[int, Unit, Pick[Option]]]:
    """For each unit of an enemy's roster: that roster, the unit, and what became of it."""
    enemies = []
    for seat in game.enemies:
        if seat.roster:
            theirs, said = game.roster_of(seat.roster).units, _said_routed(game, seat.roster)
            for unit, name in told_apart(theirs):
                label = f"Enemy Champion: {name}" if unit.champion else f"Enemy: {name}"
                key = f"fate/{seat.roster}/{unit.id}"
                question = _fate(game, ask, key, label, routed=unit.id in said)
                enemies.append((seat.roster, unit, question))
    return enemies


def _guest_questions(game: Champions, ask: Ask) -> list[tuple[Pick[Option], Number]]:
    """A guest has no roster, so their units are counted and not named."""
    return [
        (
            _fate(game, ask, f"guest/{at}/champion", f"Enemy Champion ({seat.name})"),
            Number(f"guest/{at}", f"Other units Routed ({seat.name})", high=MOST_UNITS, default=0),
        )
        for at, seat in enumerate(game.enemies)
        if not seat.roster
    ]


def _guest_fates(
    game: Champions, ask: Ask, guests: list[tuple[Pick[Option], Number]]
) -> list[tuple[Option, bool]]:
    """The fates of the guests' Champions and Routed units, and whether each is a Champion's."""
    unnamed = [
        _fate(game, ask, f"{number.key}/{n}", f"Routed enemy unit {n + 1}", routed=True)
        for _, number in guests
        for n in range(ask[number])
    ]
    fates = [(ask[champion], True) for champion, _ in guests]
    return fates + [(by, False) for by in ask.form("Who Routed them?", *unnamed)]


def ask_account(game: Champions, ask: Ask) -> Account:
    units = game.roster.units
    said = _said_routed(game, game.roster_id)
    ours = Many(
        "routed", "Which of yours were Routed?", units, default=[u for u in units if u.id in said]
    )
    enemies, guests = _enemy_questions(game, ask), _guest_questions(game, ask)
    questions: list[Question[Any]] = [ours, *(question for _, _, question in enemies)]
    ask.form("The battle", *questions, *(question for guest in guests for question in guest))

    by_id = {unit.id: unit for unit in units}
    fates = [(ask[question], unit.champion) for _, unit, question in enemies]
    fates += _guest_fates(game, ask, guests)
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
    for owner, enemy in opposed(game):
        claimed = {rout.unit for rout in enemy.side.routs if rout.roster == owner.roster}
        for unit in game.roster_of(owner.roster).units:
            if (unit.id in claimed) != (unit.id in owner.side.routed):
                says, denies = (enemy, owner) if unit.id in claimed else (owner, enemy)
                yield denied(f"{unit.name}: Routed", says, denies)
