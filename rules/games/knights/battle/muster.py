"""Before and during a battle: the force, its commander, and their re-rolls."""

from rules.common import latecomers
from rules.common.reports import confirmed, sides_of
from rules.common.steps import check_live, check_reported, pick_unit
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import count
from rules.games.knights.battle.lances import form_lances
from rules.games.knights.data.descriptions import summary
from rules.games.knights.data.models import Commander, Force, HouseholdSide, Knights
from rules.games.knights.data.tables import VETERAN_REROLLS
from rules.games.knights.data.units import Banner, Unit


def _wrecked_earlier(game: Knights) -> set[str]:
    """The models that others say fell in earlier battles, which this roster has not reported."""
    stored, wrecked = game.read_only(), set()
    for battle in stored.unreported:
        if battle.number < game.battle_number:
            for told in confirmed(stored.about(game.roster_id, battle.number), battle.seats):
                wrecked |= {*told.side.claimed, *told.side.salvaged}
    return wrecked


def open_side(game: Knights) -> HouseholdSide:
    frozen, wrecked = game.roster.model_copy(deep=True), _wrecked_earlier(game)
    for banner in frozen.banners:
        for knight in banner.standing:
            knight.lost = f"{frozen.id}/{banner.id}/{knight.id}" in wrecked
    frozen.banners = [banner for banner in frozen.banners if banner.standing]
    frozen.titans = [titan for titan in frozen.titans if f"{frozen.id}/{titan.id}" not in wrecked]
    return HouseholdSide(banners=frozen.banners, titans=frozen.titans, commanders=frozen.commanders)


def check_ready(game: Knights) -> None:
    check_reported(game)
    roster = game.roster
    if not (roster.titans if roster.legion else roster.banners):
        needs = "a Titan" if roster.legion else "a Lance of Banners"
        raise Refusal(f"A force needs {needs}, so buy one first.", Button("Buy", do("add")))


def usual_force(game: Knights) -> list[Unit]:
    """Last time's units, with a Seneschal's Banner if they lack one, or else all but latecomers."""
    roster = game.roster
    in_time = latecomers.in_time(game, roster.units)
    units = [unit for unit in in_time if unit.id in roster.last_force.units]
    if units and not any(roster.commander_of(unit) for unit in units):
        units += [unit for unit in in_time if roster.commander_of(unit)][:1]
    return units or in_time


def _usual_level(game: Knights) -> int | None:
    forces = [side.force for side in sides_of(game, game.enemies)]
    levels = [force.level for force in (game.side.force, *forces) if force]
    return next(iter(levels), game.roster.last_force.level)


def _commander_question(game: Knights) -> Pick[Commander]:
    before = game.side.force or game.roster.last_force
    # A Seneschal in reserve has no armour, so is not available.
    available = [commander for commander in game.roster.commanders if commander.unit]
    return Pick(
        "commander",
        "Who commands?",
        available,
        default=min(available, key=lambda c: c.unit != before.commander, default=None),
        hint="A Seneschal must lead, so their Banner joins the force.",
        describe=lambda commander: f"{commander.level.name} · {commander.quality.name}",
    )


def _check_leader_fights(game: Knights, leader: Commander, ticked: list[Unit]) -> None:
    """Where another commander's Banner is ticked, the player may have meant that one to lead."""
    others = [c for unit in ticked if (c := game.roster.commander_of(unit))]
    if others and leader not in others:
        raise Refusal(
            f"{game.name_of(leader)} can't command from home, "
            f"so tick their Banner or have {game.name_of(others[0])} command."
        )


def _ask_force(game: Knights, ask: Ask) -> tuple[int, list[Unit], str | None]:
    """The points level, the units, and the id of the commanding Seneschal's Banner."""
    roster, before = game.roster, game.side.force
    usual = [u for u in roster.units if u.id in before.units] if before else usual_force(game)
    points = Number("level", "Points level", low=1, default=_usual_level(game))
    picks = Many("force", "Who fights?", roster.units, default=usual, least=1, describe=summary)
    leads = _commander_question(game)
    commanding = None
    if leads.items:
        ask.form("Muster", points, picks, leads)
        commanding = ask[leads].unit
        _check_leader_fights(game, ask[leads], ask[picks])
    else:
        ask.form("Muster", points, picks)
    fielded = {commanding, *(unit.id for unit in ask[picks])}
    return ask[points], [unit for unit in roster.units if unit.id in fielded], commanding


def muster(game: Knights, ask: Ask, log: Log) -> None:
    check_ready(game)
    check_live(game, "A force is mustered before the battle, so name yours in /postbattle.")
    roster, side = game.roster, game.side
    level, units, commanding = _ask_force(game, ask)
    cost = sum(unit.cost for unit in units)
    if cost > level:
        raise Refusal(
            f"A force must fit its points level, and this is {cost:,} of {level:,}, "
            f"so leave out {count(cost - level, 'point')}."
        )
    force = Force(units=[unit.id for unit in units], level=level, commander=commanding)
    if not roster.legion:
        banners = [unit for unit in units if isinstance(unit, Banner)]
        force.lances = form_lances(roster, ask, banners, level)
        if not commanding:
            scions = [b for b in banners if any(b.id == x.high_scion for x in force.lances)]
            stand_in = Pick("stand-in", "Whose High Scion commands?", scions, default=scions[0])
            force.commander = ask.one("No Seneschal", stand_in).id
    side.refreeze(open_side(game))
    side.force = force
    log.title = f"{game.battle.title}: muster"
    log.line(f"{count(len(units), 'unit')}, {cost:,} of {level:,} points")


def rerolls(game: Knights, banner: Banner) -> int:
    """A mustered Banner's re-rolls. A Seneschal who does not lead brings none."""
    side = game.side
    if not side.force or banner.id not in side.force.units:
        return 0
    commander = side.commander_of(banner) if banner.id == side.force.commander else None
    total = commander.rerolls(game.settings) if commander else 0
    return total + VETERAN_REROLLS if banner.veteran else total


def rerolls_left(game: Knights, banner: Banner) -> int:
    return max(0, rerolls(game, banner) - game.side.rerolls_spent.get(banner.id, 0))


def spend_reroll(game: Knights, ask: Ask, log: Log) -> None:
    side = game.side
    check_live(game, "Re-rolls lapse when the battle ends, so go on to /postbattle.")
    if not side.force:
        raise Refusal(
            "Re-rolls belong to the Banners in your force, so muster it first.",
            Button("Muster", do("muster")),
        )
    banners = [banner for banner in side.banners if game.subject or rerolls_left(game, banner)]
    none = "Each re-roll is used once a battle and you have none left, so keep this roll."
    title = "Spend a re-roll"
    banner = pick_unit(
        game, ask, title, banners, describe=lambda b: f"{rerolls_left(game, b)} left", none=none
    )
    named = Option(banner.id, side.names[banner.id])
    if not rerolls_left(game, banner):
        raise Refusal(
            f"Each re-roll is used once and {named.name} has none left, so keep this roll."
        )
    side.rerolls_spent[banner.id] = side.rerolls_spent.get(banner.id, 0) + 1
    log.unit(named, f"Re-roll spent, {rerolls_left(game, banner)} left")
