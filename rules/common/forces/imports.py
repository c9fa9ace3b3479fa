"""Bringing an army list into a roster, for the first time or as a points update."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count as counting
from typing import Generic

from rules.campaign.game import AnyGame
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
from rules.engine.text import count, fold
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


def _match(units: Sequence[U], listed: Sequence[ListedUnit]) -> dict[int, U]:
    """Pair list positions with units already held, the surest signs first."""
    signs: list[tuple[Callable[[ListedUnit], object], Callable[[U], object]]] = [
        (
            lambda n: (fold(n.custom_name), fold(n.name)),
            lambda u: (fold(u.name), fold(u.datasheet)),
        ),
        (
            lambda n: (fold(n.name), n.models or 0, n.points),
            lambda u: (fold(u.datasheet), u.models, u.points),
        ),
        (lambda n: (fold(n.name), n.models), lambda u: (fold(u.datasheet), u.models)),
        (lambda n: (fold(n.name), n.points), lambda u: (fold(u.datasheet), u.points)),
        (lambda n: fold(n.name), lambda u: fold(u.datasheet)),
        (lambda n: fold(n.custom_name or n.name), lambda u: fold(u.name)),
    ]
    pairs: dict[int, U] = {}
    for of_listed, of_unit in signs:
        taken = {unit.id for unit in pairs.values()}
        free: dict[object, list[U]] = {}
        for unit in units:
            if unit.id not in taken:
                free.setdefault(of_unit(unit), []).append(unit)
        for at, entry in enumerate(listed):
            if at not in pairs and (same := free.get(of_listed(entry))):
                pairs[at] = same.pop(0)
    return pairs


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


def _number_twins(held: Sequence[Card], new: Sequence[Card]) -> None:
    """Three plain Tactical Squads would be hard to tell apart in every later report."""
    seen = Counter(unit.name for unit in held)
    for unit in new:
        name = unit.name
        while seen[unit.name]:
            seen[name] += 1
            unit.name = f"{name[: limits.NAME - 4]} {seen[name]}"
        seen[unit.name] += 1


def bring_in(game: AnyGame, ask: Ask, log: Log, army: ArmyList, reading: Reading[U]) -> list[U]:
    """Match, review and apply a list. Gives the units that joined."""
    force: Force[U] = game.roster
    held = list(force.units)
    pairs = _match(held, army.units)
    for at, unit in pairs.items():
        _update(log, unit, army.units[at], reading)
    matched = {unit.id for unit in pairs.values()}
    unlisted = [unit for unit in held if unit.id not in matched]
    new = [reading.make(entry) for at, entry in enumerate(army.units) if at not in pairs]
    _number_twins(held, new)
    changes = [Block(note.heading, [note.text]) for note in log.notes if note.unit]

    joining, leaving = new, list[U]()
    for step in counting():
        force.units = [*(unit for unit in held if unit not in leaving), *joining]
        # A first list may be over the limit, as a points update may. Later units have to fit.
        fits = not (force.excess and held and joining)
        choices = [_EXCESS if force.excess else _IMPORT] * fits
        choices += (
            [_CHOOSE] * bool(new)
            + [reading.correct_label] * bool(joining)
            + [_REMOVE] * bool(unlisted)
        )
        staying = [unit.name for unit in unlisted if unit not in leaving]
        intro = [
            _summary(force, army, len(pairs), len(new) - len(joining), fits=fits),
            *changes,
            *(Block(u.name, [u.brief], reading.describe(u)) for u in joining),
            Block("Not in the list, and kept" * bool(staying), staying),
        ]
        question = Pick(f"review/{step}", "Is that right?", choices, default=choices[0])
        choice = ask.one("What I read", question, intro=intro)
        if choice == _CHOOSE:
            keep = Many(f"keep/{step}", "Which join?", new, default=joining, describe=brief)
            joining = ask.one(choice, keep)
        elif choice == _REMOVE:
            hint = "Their progress goes with them."
            drop = Many(f"drop/{step}", "Which leave?", unlisted, default=leaving, hint=hint)
            leaving = ask.one(choice, drop)
        elif choice == reading.correct_label:
            which = Many(f"fix/{step}", "Of which units?", joining, describe=reading.describe)
            reading.correct(ask, f"fix/{step}", ask.one(choice, which))
        else:
            break

    check_room(len(force.units) - len(joining), len(joining))
    for unit in leaving:
        log.unit(unit, f"Leaves for good, with {unit.xp} XP.")
    if not (joining or log.notes):
        raise Refusal("That list changes nothing, so there is nothing to import.")
    if army.total not in (None, army.points):
        log.line(total_check(army))
    if pairs:
        log.line(f"{count(len(pairs), 'unit')} matched, with progress kept.")
    if dropped := len(new) - len(joining):
        log.line(f"{count(dropped, 'listed unit')} left out.")
    log_supply(log, force)
    for unit in joining:
        log.award(unit, "Imported", unit.xp)
        if not reading.progress(unit):
            log.line(f"{unit.name} · {unit.points:,} pts", "New units")
    for unit in joining:
        if progress := reading.progress(unit):
            for line in (f"Joins · {unit.points:,} pts", *progress):
                log.unit(unit, line)
    return joining


def _summary(force: Force[U], army: ArmyList, matched: int, dropped: int, *, fits: bool) -> Block:
    way_out = (
        "Choose units, or import it with the excess shown." if fits else "Choose units that fit."
    )
    return Block(
        f"{count(len(army.units), 'unit')} · {army.points:,} pts",
        [
            total_check(army),
            f"{matched} already yours, with progress kept." * bool(matched),
            f"{dropped} left out." * bool(dropped),
            f"Supply: {force.points:,} of {force.supply_limit:,}",
            f"❗ {force.excess:,} over the Supply Limit. {way_out}" * bool(force.excess),
        ],
    )
