"""Bringing an army list into a roster, for the first time or as a points update."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count as counting
from typing import Generic

from rules.common.forces.matching import match, number_twins
from rules.common.forces.models import Card, Force, U
from rules.common.forces.supply import brief, log_supply
from rules.common.importing import total_check
from rules.common.steps import check_room, log_change
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import count
from rules.lists import ArmyList, ListedUnit

_IMPORT, _EXCESS = "Import", "Import with the excess"
_CHOOSE, _REMOVE = "Choose units", "Remove the unlisted"


@dataclass(frozen=True)
class Reading(Generic[U]):
    """How a system turns what is listed into units of its own."""

    make: Callable[[ListedUnit], U]
    describe: Callable[[U], str]
    """The keywords that the player should check."""
    correct: Callable[[Ask, str, Sequence[U]], None]
    """Ask for those of some units, with keys that start with the given text."""
    progress: Callable[[U], Sequence[str]] = lambda unit: ()
    """What a unit brings with it, for the public post."""
    price: Callable[[U, ListedUnit], int] = lambda unit, listed: listed.points
    """What a unit already held costs now, where the list may not know all that it has become."""
    correct_label: str = "Correct keywords"


def card(force: Force[U], listed: ListedUnit) -> Card:
    """The fields that any listed unit fills."""
    return Card(
        id=force.new_id(),
        name=listed.custom_name or listed.name,
        datasheet=listed.name,
        points=listed.points,
        models=listed.models or 0,
        wargear=", ".join(listed.wargear)[: limits.NOTE],
    )


def _update(log: Log, unit: U, listed: ListedUnit, reading: Reading[U]) -> None:
    if unit.battles and unit.models and listed.models not in (None, unit.models):
        log.unit(
            unit, f"Listed with {listed.models} models, but locked at {unit.models}: left as is."
        )
        return
    points = reading.price(unit, listed)
    log_change(log, unit, "Points", unit.points, points)
    unit.points = points
    if not unit.battles and listed.wargear:
        wargear = ", ".join(listed.wargear)[: limits.NOTE]
        log_change(log, unit, "Wargear", unit.wargear, wargear)
        unit.wargear = wargear
    if not unit.battles and listed.models:
        log_change(log, unit, "Models", unit.models, listed.models)
        unit.models = listed.models


@dataclass
class _Proposal(Generic[U]):
    """What a list would do to a force, as the player has reviewed it so far."""

    army: ArmyList
    held: list[U]
    """The force's units before the import."""
    unlisted: list[U]
    new: list[U]
    joining: list[U]
    """Those of the new that the player takes."""
    leaving: list[U]
    """Those of the unlisted that the player drops."""

    @property
    def matched(self) -> int:
        return len(self.held) - len(self.unlisted)

    @property
    def left_out(self) -> int:
        return len(self.new) - len(self.joining)

    @property
    def units(self) -> list[U]:
        return [*(unit for unit in self.held if unit not in self.leaving), *self.joining]

    def fits(self, force: Force[U]) -> bool:
        """A first list may be over the limit, as a points update may. Later units have to fit."""
        return not (force.excess and self.held and self.joining)


def bring_in(force: Force[U], ask: Ask, log: Log, army: ArmyList, reading: Reading[U]) -> list[U]:
    """Match, review and apply a list. Gives the units that joined."""
    proposal = _propose(force, log, army, reading)
    _review(force, ask, log, proposal, reading)
    check_room(len(force.units) - len(proposal.joining), len(proposal.joining))
    for unit in proposal.leaving:
        log.unit(unit, f"Leaves for good, with {unit.xp} XP.")
    if not (proposal.joining or log.notes):
        raise Refusal("That list changes nothing, so there is nothing to import.")
    _log_totals(force, log, proposal)
    _log_joining(log, proposal.joining, reading)
    return proposal.joining


def _propose(force: Force[U], log: Log, army: ArmyList, reading: Reading[U]) -> _Proposal[U]:
    """Update the units already held, and make a card for each of the rest."""
    held = list(force.units)
    pairs = match(held, army.units)
    for at, unit in pairs.items():
        _update(log, unit, army.units[at], reading)
    matched = {unit.id for unit in pairs.values()}
    unlisted = [unit for unit in held if unit.id not in matched]
    new = [reading.make(entry) for at, entry in enumerate(army.units) if at not in pairs]
    number_twins(held, new)
    return _Proposal(army, held, unlisted, new, joining=new, leaving=[])


def _review(
    force: Force[U], ask: Ask, log: Log, proposal: _Proposal[U], reading: Reading[U]
) -> None:
    """Show the force as it would be, and take the player's changes until they import it."""
    changes = [Block(note.heading, [note.text]) for note in log.notes if note.unit]
    for step in counting():
        force.units = proposal.units
        new, joining, leaving = proposal.new, proposal.joining, proposal.leaving
        staying = [unit.name for unit in proposal.unlisted if unit not in leaving]
        intro = [
            _summary(force, proposal),
            *changes,
            *(Block(unit.name, [unit.brief], reading.describe(unit)) for unit in joining),
            Block("Not in the list, and kept" if staying else "", staying),
        ]
        choices = _choices(force, proposal, reading)
        question = Pick(f"review/{step}", "Is that right?", choices, default=choices[0])
        choice = ask.one("What I read", question, intro=intro)
        if choice == _CHOOSE:
            keep = Many(f"keep/{step}", "Which join?", new, default=joining, describe=brief)
            proposal.joining = ask.one(choice, keep)
        elif choice == _REMOVE:
            hint, unlisted = "Their progress goes with them.", proposal.unlisted
            drop = Many(f"drop/{step}", "Which leave?", unlisted, default=leaving, hint=hint)
            proposal.leaving = ask.one(choice, drop)
        elif choice == reading.correct_label:
            which = Many(f"fix/{step}", "Of which units?", joining, describe=reading.describe)
            reading.correct(ask, f"fix/{step}", ask.one(choice, which))
        else:
            return


def _choices(force: Force[U], proposal: _Proposal[U], reading: Reading[U]) -> list[str]:
    choices = []
    if proposal.fits(force):
        choices.append(_EXCESS if force.excess else _IMPORT)
    if proposal.new:
        choices.append(_CHOOSE)
    if proposal.joining:
        choices.append(reading.correct_label)
    if proposal.unlisted:
        choices.append(_REMOVE)
    return choices


def _summary(force: Force[U], proposal: _Proposal[U]) -> Block:
    army, matched, left_out = proposal.army, proposal.matched, proposal.left_out
    if proposal.fits(force):
        way_out = "Choose units, or import it with the excess shown."
    else:
        way_out = "Choose units that fit."
    return Block(
        f"{count(len(army.units), 'unit')} · {army.points:,} pts",
        [
            total_check(army),
            f"{matched} already yours, with progress kept." if matched else "",
            f"{left_out} left out." if left_out else "",
            f"Supply: {force.points:,} of {force.supply_limit:,}",
            f"❗ {force.excess:,} over the Supply Limit. {way_out}" if force.excess else "",
        ],
    )


def _log_totals(force: Force[U], log: Log, proposal: _Proposal[U]) -> None:
    if proposal.army.total not in (None, proposal.army.points):
        log.line(total_check(proposal.army))
    if proposal.matched:
        log.line(f"{count(proposal.matched, 'unit')} matched, with progress kept.")
    if proposal.left_out:
        log.line(f"{count(proposal.left_out, 'listed unit')} left out.")
    log_supply(log, force)


def _log_joining(log: Log, joining: Sequence[U], reading: Reading[U]) -> None:
    """Plain units share one list, and each that brings progress follows under its own name."""
    for unit in joining:
        log.award(unit, "Imported", unit.xp)
        if not reading.progress(unit):
            log.line(f"{unit.name} · {unit.points:,} pts", "New units")
    for unit in joining:
        if progress := reading.progress(unit):
            for line in (f"Joins · {unit.points:,} pts", *progress):
                log.unit(unit, line)
