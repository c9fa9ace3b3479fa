"""A force's two budgets: points under the Supply Limit, and RP under their cap."""

from collections.abc import Callable, Set

from rules.campaign.game import AnyGame
from rules.common.forces.models import Card, Force, ForceGame, ForceSettings, G, U
from rules.common.steps import check_changed, log_change, pick_unit
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count, dotted, find

NO_UNITS = "There are no units here yet, so bring in your list with /roster import."
MOST_POINTS = 99_999
INCREASE_SUPPLY = "Increase Supply Limit"

Pay = Callable[[G, Log, str, int], None]
"""Takes RP for what is named, under a game's own rules for spending."""


def points_question(
    default: int | None = None, label: str = "Points", *, when: bool = True
) -> Number:
    return Number("points", label, high=MOST_POINTS, default=default, when=when)


def check_fits(game: ForceGame[U], name: str, more: int) -> None:
    """Refuse growth past the Supply Limit. A change that adds no points always fits."""
    force = game.roster
    if more > 0 and force.points + more > force.supply_limit and not game.stays_bought:
        raise Refusal(
            f"{name} would take you to {force.points + more:,} of {force.supply_limit:,} points, "
            f"so raise your Supply Limit with /{game.system.key} requisition or remove a unit."
        )


def reprice(game: ForceGame[U], log: Log, unit: U, points: int) -> None:
    check_fits(game, game.name_of(unit), points - unit.points)
    log_change(log, unit, "Points", unit.points, points)
    unit.points = points


def over_limit(force: Force[U]) -> str:
    excess = force.excess
    return f"{excess:,} points over the Supply Limit" if excess else ""


def log_supply(log: Log, force: Force[U]) -> None:
    log.line(f"{force.points:,} of {force.supply_limit:,} points", "Supply")
    if force.excess:
        log.line(f"{over_limit(force)}: it can't grow until it fits.", "Supply")


def raise_limit(force: Force[U], points: int, log: Log) -> None:
    log_change(log, None, "Supply Limit", force.supply_limit, force.supply_limit + points)
    force.supply_limit += points


def grant_supply(game: ForceGame[U], amount: int, log: Log) -> None:
    raise_limit(game.roster, amount, log)


def settings_changed(game: AnyGame, before: ForceSettings, by_phase: Set[str], log: Log) -> None:
    """A phase's starting limit is everyone's. Any other change is for those who join later."""
    was, now = before.starting_supply, game.settings.starting_supply
    is_everyones = "starting_supply" in by_phase
    if now == was and not is_everyones:
        return
    forces = game.read_only().all_rosters
    for seen in forces:
        if seen.limit_held and is_everyones:
            game.roster_of(seen.id).limit_held = False
        elif not seen.limit_held and now != was and not (is_everyones and seen.counted_from):
            force = game.roster_of(seen.id)
            force.stored_limit, force.counted_from = seen.supply_limit, was
            force.limit_held = not is_everyones
    if is_everyones and any(now != was or seen.limit_held for seen in forces):
        log.line(f"Everyone's Supply Limit is {now:,}, plus what they have added to it.")


def update_points(game: ForceGame[U], ask: Ask, log: Log) -> None:
    """The publisher's new prices cost nothing, and may pass the limit."""
    force = game.roster
    if not force.units:
        raise Refusal(NO_UNITS)
    if game.subject:
        units = [find(force.units, game.subject)]
    else:
        hint = "For many at once, import your list again."
        label = "Which cost more or less?"
        which = Many("units", label, force.units, least=1, hint=hint, describe=brief)
        units = ask.one("Points update", which)
    prices = [Number(u.id, game.name_of(u), high=MOST_POINTS, default=u.points) for u in units]
    for unit, points in zip(units, ask.form("New points", *prices), strict=True):
        log_change(log, unit, "Points", unit.points, points)
        unit.points = points
    check_changed(log)
    log_supply(log, force)


def brief(unit: Card) -> str:
    return unit.brief


def pick(game: ForceGame[U], ask: Ask, title: str) -> U:
    return pick_unit(game, ask, title, game.roster.units, describe=brief, none=NO_UNITS)


def join(force: Force[U], log: Log, unit: U, *described: str) -> None:
    force.units.append(unit)
    log.unit(unit, dotted("Joins", unit.brief, *described))
    log_supply(log, force)


def remove(game: ForceGame[U], ask: Ask, log: Log) -> None:
    force, unit = game.roster, pick(game, ask, "Remove a unit")
    force.units.remove(unit)
    log.unit(unit, f"Leaves for good, with {unit.xp} XP and {count(len(unit.honours), 'honour')}.")
    log_supply(log, force)


def welcome(log: Log, force: Force[U]) -> None:
    """Tell a new roster what it starts with, and offer the ways to add units."""
    log.line(f"Supply Limit {force.supply_limit:,} · {force.rp} RP")
    log.private.append(Block(small="Have a list file? Attach it to /roster import."))
    log.offers += [Button("Paste a list", do("import"), "primary"), Button("Add a unit", do("add"))]


def gain_rp(force: Force[U], amount: int, cap: int) -> int:
    """Bank RP, and give the number that did not fit under the cap."""
    kept = min(amount, max(0, cap - force.rp))
    force.rp += kept
    return amount - kept


def spend_rp(game: ForceGame[U], log: Log, what: str, cost: int) -> None:
    force = game.roster
    if cost > force.rp and not game.stays_bought:
        have = f"are {force.rp_text}" if force.rp < 0 else f"have {force.rp}"
        raise Refusal(f"{what} costs {cost} RP and you {have}, so earn more in battle first.")
    force.rp -= cost
    log.line(f"{what}: {cost} RP, {force.rp} left")
