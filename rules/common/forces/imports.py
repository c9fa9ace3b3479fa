"""Bringing an army list into a roster, for the first time or as a points update."""

from collections.abc import Sequence

from rules.common.forces.import_matching import match, number_twins
from rules.common.forces.import_review import NOT_BROUGHT_IN, Importer, Proposal, review
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.supply import log_supply, over_limit
from rules.common.importing import total_check
from rules.common.steps import check_room, log_change
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.text import count, dotted
from rules.lists import ArmyList, ListedUnit


def card(force: Force[U], listed: ListedUnit) -> Card:
    """Make a card with the fields that a listed unit fills in either game."""
    return Card(
        id=force.new_id(),
        name=listed.custom_name or listed.name,
        datasheet=listed.name,
        points=listed.points,
        models=listed.models or 0,
        wargear=", ".join(listed.wargear)[: limits.NOTE],
    )


def _update(log: Log, unit: U, listed: ListedUnit, importer: Importer[U]) -> None:
    if unit.has_history and unit.models and listed.models not in (None, unit.models):
        locked = f"Listed with {listed.models} models, but locked at {unit.models}: left as is."
        log.unit(unit, locked)
        return
    points = importer.price(unit, listed)
    log_change(log, unit, "Points", unit.points, points)
    unit.points = points
    if not unit.has_history and listed.wargear:
        wargear = ", ".join(listed.wargear)[: limits.NOTE]
        log_change(log, unit, "Wargear", unit.wargear, wargear)
        unit.wargear = wargear
    if not unit.has_history and listed.models:
        log_change(log, unit, "Models", unit.models, listed.models)
        unit.models = listed.models
    importer.fill_in(unit, listed)


def propose(force: Force[U], log: Log, army: ArmyList, importer: Importer[U]) -> Proposal[U]:
    """Update the units already held, and make a card for each of the rest."""
    held, rebuilt = list(force.units), False
    standing = [unit for unit in held if not importer.gone(unit)]
    pairs = match(standing, army.units)
    for at, unit in pairs.items():
        points, build = unit.points, (unit.models, unit.wargear)
        _update(log, unit, army.units[at], importer)
        rebuilt |= unit.points > points and (unit.models, unit.wargear) != build
    matched = {unit.id for unit in pairs.values()}
    unlisted = [unit for unit in standing if unit.id not in matched]
    unheld = [entry for at, entry in enumerate(army.units) if at not in pairs]
    new = [importer.make(entry) for entry in unheld]
    trackers = {unit.id: entry.counters for unit, entry in zip(new, unheld, strict=True)}
    number_twins(held, new)
    return Proposal(army, held, len(pairs), rebuilt, unlisted, new, new, [], trackers)


def bring_in(
    game: ForceGame[U], ask: Ask, log: Log, proposal: Proposal[U], importer: Importer[U]
) -> None:
    """Have the player review a list, and apply it."""
    force = game.roster
    changed = {note.unit for note in log.notes} & {unit.id for unit in proposal.held}
    review(game, ask, log, proposal, importer)
    check_room(len(force.units) - len(proposal.joining), len(proposal.joining))
    importer.ask_about_joining(proposal.joining)
    for unit in proposal.leaving:
        log.unit(unit, f"Leaves for good, with {unit.xp} XP.")
    if not (proposal.joining or log.notes):
        raise Refusal("That list changes nothing, so there is nothing to import.")
    _log_totals(force, log, proposal)
    _log_joining(log, proposal.joining, importer)
    _start_counters(force, log, proposal, importer)
    for unread in proposal.army.unread:
        log.line(unread, NOT_BROUGHT_IN)
    if proposal.held:
        told = {"new": proposal.joining, "updated": changed, "removed": proposal.leaving}
        log.news(dotted(*(f"{len(units)} {what}" for what, units in told.items() if units)))


def _start_counters(
    force: Force[U], log: Log, proposal: Proposal[U], importer: Importer[U]
) -> None:
    """Like other progress, trackers come in only until the force has fought here."""
    trackers: list[tuple[U | None, str, int]]
    trackers = [(None, name, value) for name, value in proposal.army.counters.items()]
    for joining in proposal.joining:
        trackers += [(joining, name, n) for name, n in proposal.trackers[joining.id].items()]
    started = 0
    for unit, name, value in trackers:
        figure, is_new = f"{name}: {value:,}", unit or not proposal.held
        if force.battles or not is_new or not importer.start_counter(name, value, unit):
            log.line(dotted(unit.name if unit else "", figure), NOT_BROUGHT_IN)
            continue
        started += 1
        if unit:
            log.unit(unit, figure)
        else:
            log.line(figure, "Counters")
    if started:
        log.news(f"Its list brings {count(started, 'counter')}")


def summarise_force(log: Log, force: Force[U]) -> None:
    """Set the summary that is posted once a force's list is in and paid for."""
    supply = f"{force.points:,}/{force.supply_limit:,} pts"
    log.summary = dotted(count(len(force.units), "unit"), supply, f"{force.rp} RP")


def _log_totals(force: Force[U], log: Log, proposal: Proposal[U]) -> None:
    if proposal.army.total not in (None, proposal.army.points):
        log.line(total_check(proposal.army))
    if proposal.matched:
        log.line(f"{count(proposal.matched, 'unit')} matched, with progress kept.")
    if proposal.left_out:
        log.line(f"{count(proposal.left_out, 'listed unit')} left out.")
    log_supply(log, force)
    if force.excess:
        let_in = "" if proposal.fits(force) else ", let in by an organiser"
        log.news(f"❗ {over_limit(force)}{let_in}")


def _log_joining(log: Log, joining: Sequence[U], importer: Importer[U]) -> None:
    """Plain units share one list, and each that brings progress follows under its own name."""
    for unit in joining:
        log.award(unit, "Imported", unit.xp)
        if not importer.progress(unit):
            log.line(f"{unit.name} · {unit.points:,} pts", "New units")
    for unit in joining:
        if progress := importer.progress(unit):
            for line in (f"Joins · {unit.points:,} pts", *progress):
                log.unit(unit, line)
    xp, honours = sum(unit.xp for unit in joining), sum(len(unit.honours) for unit in joining)
    if xp or honours:
        log.news(f"Its list brings {xp} XP and {count(honours, 'honour')}")
