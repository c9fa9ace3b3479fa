"""Bringing an army list into a roster, for the first time or as a points update."""

from collections import Counter
from collections.abc import Sequence

from rules.common.forces.import_review import Importer, Proposal, review
from rules.common.forces.models import Card, Force, ForceGame, U
from rules.common.forces.supply import log_supply, over_limit
from rules.common.import_matching import match, other_datasheet
from rules.common.importing import NOT_BROUGHT_IN, UNCHANGED, total_check
from rules.common.steps import check_room, log_change
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import count, dotted
from rules.lists import ArmyList, ListedUnit


def _wargear(listed: ListedUnit) -> str:
    return ", ".join(listed.wargear)[: limits.NOTE]


def card(force: Force[U], listed: ListedUnit) -> Card:
    """Make a card with the fields that a listed unit fills in either game."""
    return Card(
        id=force.new_id(listed.custom_name or listed.name),
        name=listed.custom_name or listed.name,
        datasheet=listed.name,
        points=listed.points,
        models=listed.models or 0,
        wargear=_wargear(listed),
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
        log_change(log, unit, "Wargear", unit.wargear, _wargear(listed))
        unit.wargear = _wargear(listed)
    if not unit.has_history and listed.models:
        log_change(log, unit, "Models", unit.models, listed.models)
        unit.models = listed.models
    importer.fill_in(unit, listed)


def _of_other_datasheets(
    ask: Ask, log: Log, pairs: list[tuple[U, ListedUnit]], importer: Importer[U]
) -> list[U]:
    """The units that keep their cards as they are, since the list makes something else of them."""
    called = {unit.id: other_datasheet(unit, listed) for unit, listed in pairs}
    doubtful = [unit for unit, _ in pairs if called[unit.id]]
    question = Many(
        "same-datasheet",
        "Is it the same datasheet by another name?",
        doubtful,
        none="No, leave them as they are",
        hint="Tick any that has not changed. It takes the list's points, and the post says so.",
    )
    intro = [
        Block(ask.name_of(unit), [f"Its card: {unit.datasheet}", f"Your list: {called[unit.id]}"])
        for unit in doubtful
    ]
    intro.append(Block(lines=[f"A list can't change a datasheet. {importer.to_change_datasheet}"]))
    same = ask.one("Another datasheet", question, intro=intro)
    for unit, listed in pairs:
        if unit in same:
            renamed = f"{called[unit.id]} is taken as another name for {unit.datasheet}"
            log.unit(unit, f"{renamed}.")
            log.news(f"{ask.name_of(unit)}: {renamed}")
            if listed.names_its_datasheet:
                unit.datasheet = listed.name
        elif unit in doubtful:
            log.unit(unit, f"Listed as {called[unit.id]}, not {unit.datasheet}: left as is.")
    return [unit for unit in doubtful if unit not in same]


def _number_twins(held: Sequence[Card], new: Sequence[Card]) -> None:
    """Number repeated names, or three Tactical Squads would look alike in every report."""
    seen = Counter(unit.name for unit in held)
    for unit in new:
        name = unit.name
        while seen[unit.name]:
            seen[name] += 1
            unit.name = f"{name[: limits.NAME - 4]} {seen[name]}"
        seen[unit.name] += 1


def propose(
    force: Force[U], ask: Ask, log: Log, army: ArmyList, importer: Importer[U]
) -> Proposal[U]:
    """Update the units already held, and make a card for each of the rest."""
    proposal = Proposal(force, army, importer, held=list(force.units))
    found = match(proposal.held, army.units, lambda unit: unit.is_dead)
    pairs = [(unit, army.units[at]) for at, unit in found.items() if not unit.is_dead]
    different = _of_other_datasheets(ask, log, pairs, importer)
    for unit, listed in pairs:
        before = unit.model_copy(deep=True)
        proposal.matched.append(unit)
        if unit not in different:
            _update(log, unit, listed, importer)
        if unit != before:
            proposal.updated.append(unit)
            same_build = (unit.models, unit.wargear) == (before.models, before.wargear)
            proposal.rebuilt |= unit.points > before.points and not same_build
    for at, listed in enumerate(army.units):
        if at not in found or found[at].is_dead:
            unit = importer.make(listed)
            proposal.new.append(unit)
            proposal.trackers[unit.id] = listed.counters
            if at in found:
                proposal.replaces[unit.id] = found[at].name
            else:
                proposal.joining.append(unit)
    _number_twins(proposal.held, proposal.new)
    return proposal


def bring_in(game: ForceGame[U], ask: Ask, log: Log, proposal: Proposal[U]) -> None:
    """Have the player review a list, and apply it."""
    noted = {note.unit for note in log.notes}
    as_is = [unit for unit in proposal.held if unit.id in noted and unit not in proposal.updated]
    review(game, ask, log, proposal)
    check_room(len(game.roster.units), adding=0)
    proposal.importer.ask_about_joining(proposal.joining)
    for unit in proposal.leaving:
        log.unit(unit, f"Leaves for good, with {unit.xp} XP.")
    if not (proposal.joining or log.notes):
        raise Refusal(UNCHANGED)
    _log_totals(log, proposal)
    _log_joining(log, proposal.joining, proposal.importer)
    _start_counters(log, proposal)
    for unread in proposal.army.unread:
        log.line(unread, NOT_BROUGHT_IN)
    if proposal.held:
        told = {"new": proposal.joining, "updated": proposal.updated}
        told |= {"left as is": as_is, "removed": proposal.leaving}
        log.news(dotted(*(f"{len(units)} {what}" for what, units in told.items() if units)))


def _start_counters(log: Log, proposal: Proposal[U]) -> None:
    """Like other progress, trackers come in only until the force has fought here."""
    trackers: list[tuple[U | None, str, int]]
    trackers = [(None, name, value) for name, value in proposal.army.counters.items()]
    for joining in proposal.joining:
        trackers += [(joining, name, n) for name, n in proposal.trackers[joining.id].items()]
    started = 0
    for unit, name, value in trackers:
        figure = f"{name}: {value:,}"
        is_new = not proposal.force.battles and (unit or not proposal.held)
        if not (is_new and proposal.importer.start_counter(name, value, unit)):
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
    log.summary = dotted(count(len(force.units), "unit"), force.supply_text, force.rp_text)


def _log_totals(log: Log, proposal: Proposal[U]) -> None:
    force = proposal.force
    if proposal.army.total not in (None, proposal.army.points):
        log.line(total_check(proposal.army))
    if proposal.matched:
        log.line(f"{count(len(proposal.matched), 'unit')} matched, with progress kept.")
    if proposal.left_out:
        log.line(f"{count(proposal.left_out, 'listed unit')} left out.")
    log_supply(log, force)
    if force.excess:
        let_in = "" if proposal.fits else ", let in by an organiser"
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
