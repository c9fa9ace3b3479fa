"""After a battle, in the rules' order: Out of Action tests, XP, ranks, honours and RP."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.campaign.documents import Fallen
from rules.common.forces import supply
from rules.common.forces.experience import tally_xp
from rules.common.forces.reports import announce, close_report, report_army
from rules.common.forces.supply import gain_rp
from rules.common.steps import one_of
from rules.engine.ask import Ask
from rules.engine.dice import D6
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.sheets import Button, do
from rules.engine.text import count
from rules.games.crusade.battle.tally_pad import counters
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import Crusade, Unit
from rules.games.crusade.report.account import allowance, ask_account, marked_question
from rules.games.crusade.report.victory import VictoryBonus
from rules.games.crusade.roster.honours import HONOURS, gain_xp, held_by
from rules.games.crusade.roster.requisitions import (
    RENOWNED_HEROES,
    replaces_honour,
    take_kept_enhancements,
)

_ROLL = Option("roll", "Roll a Battle Scar")
_LOSE_OWED = Option("owed", "Lose the honour it is owed")
_SPARED = Option("spared", "It has every scar on the table, so nothing happens")
_ELIMINATED = Option("eliminated", "Eliminated", "It leaves the Order of Battle for good")


class _Test(NamedTuple):
    passed: bool
    told: str


def post_battle(game: Crusade, ask: Ask, log: Log) -> None:
    force = game.roster
    fought, bonus = ask_account(game, ask)
    report_army(game, log, fought)
    for unit in force.units:
        unit.promoted = unit.promoted and bool(unit.honours_owed)

    destroyed = force.with_ids(game.side.tallies.destroyed)
    tests = {unit.id: _out_of_action(game, ask, unit) for unit in destroyed}
    for unit in destroyed:
        if not (tests[unit.id].passed and unit.gains_xp):
            log.unit(unit, tests[unit.id].told)
    _apply_setbacks(game, ask, log, [unit for unit in destroyed if not tests[unit.id].passed])
    army = force.with_ids(game.side.army)

    marked = _marked_for_greatness(game, ask, fought, army)
    owed_before = {unit.id: unit.honours_owed for unit in army}
    for unit in army:
        _experience(game, log, bonus, unit, tests.get(unit.id), marked=unit is marked)

    # RP come first only so that an Enhancement taken in an honour's place can be paid for.
    _requisition_points(game, log, bonus)
    take_kept_enhancements(game, ask, log, [u for u in force.units if replaces_honour(game, u)])
    HONOURS.settle(game, ask, log, [u for u in army if u.honours_owed > owed_before[u.id]])
    take_kept_enhancements(game, ask, log, force.units)  # It may replace an honour's weapon.

    close_report(game, log, army, allowance(game))
    force.battles += 1
    force.detachment = game.side.detachment or force.detachment
    if any(unit.promoted and not RENOWNED_HEROES.barred(game, unit) for unit in army):
        log.offers.append(RENOWNED_HEROES.button())
    log.offers.append(Button("Requisition", do("requisition")))


def _out_of_action(game: Crusade, ask: Ask, unit: Unit) -> _Test:
    if not (unit.gains_xp or game.settings.everyone_tests):
        return _Test(True, "Destroyed, and takes no test")
    weary = bool(unit.scar_of(tables.BATTLE_WEARY))

    def passes(faces: Sequence[int]) -> bool:
        roll = faces[0] - 1 if weary else faces[0]
        return roll >= tables.OUT_OF_ACTION_PASS

    def read(faces: Sequence[int]) -> str:
        result = "passed" if passes(faces) else "failed"
        return f"{result} (Battle-weary −1)" if weary else result

    faces = ask.dice(f"test/{unit.id}", D6, f"{game.name_of(unit)} · Out of Action", read=read)
    return _Test(passes(faces), f"Out of Action {faces[0]}: {read(faces)}")


def _setbacks(game: Crusade, ask: Ask, unit: Unit) -> list[Option]:
    """A failed test costs a scar or an honour. Three scars and no honour eliminate the unit."""
    held = unit.scars
    scars = [row for row in game.table(tables.BATTLE_SCARS).rows if not one_of(held)(row)]
    setbacks = []
    if scars and len(held) < tables.MOST_SCARS:
        if ask.rolled_on(f"scar/{unit.id}"):
            return [_ROLL]
        setbacks += [_ROLL, *(Option(f"scar {row.id}", row.name, row.effect) for row in scars)]
    if unit.honours_owed:
        setbacks.append(_LOSE_OWED)
    setbacks += [Option(f"lose {held.id}", f"Lose {held.name}") for held in held_by(unit)]
    may_be_lost = len(held) >= tables.MOST_SCARS or game.settings.chosen_elimination
    if may_be_lost and not unit.honours_earned:
        setbacks.append(_ELIMINATED)
    return setbacks or [_SPARED]


def _setback_question(game: Crusade, ask: Ask, unit: Unit) -> Pick[Option]:
    setbacks = _setbacks(game, ask, unit)
    key, label = f"fate/{unit.id}", f"Failed: {game.name_of(unit)}"
    return Pick(key, label, setbacks, default=setbacks[0], rolls=setbacks[0] is _ROLL)


def _apply_setbacks(game: Crusade, ask: Ask, log: Log, failed: list[Unit]) -> None:
    force, table = game.roster, game.table(tables.BATTLE_SCARS)
    questions = [_setback_question(game, ask, unit) for unit in failed]
    for unit, setback in zip(failed, ask.form("Out of Action", *questions), strict=True):
        name = game.name_of(unit)
        kind, _, which = setback.id.partition(" ")
        if setback is _ELIMINATED:
            force.units.remove(unit)
            end = f"Eliminated in {game.occasion}"
            force.fallen.append(Fallen(name=unit.name, fate=end, unit=unit.id))
            log.unit(unit, "💀 Eliminated from the Crusade")
            log.news(f"💀 {name} is eliminated")
        elif setback is _SPARED:
            log.unit(unit, setback.name)
        elif setback is _LOSE_OWED:
            unit.settle_honour()
            log.unit(unit, "Loses the honour it was owed")
            log.news(f"🩹 {name} loses an honour")
        elif kind == "lose":
            lost = next(honour for held, honour in held_by(unit).items() if held.id == which)
            unit.honours.remove(lost)
            log.unit(unit, f"Loses {lost.name}")
            log.news(f"🩹 {name} loses {lost.name}")
        else:
            if setback is _ROLL:
                scar = ask.roll(f"scar/{unit.id}", table, unit, again=one_of(unit.scars))
            else:
                scar = next(row for row in table.rows if row.id == which)
            unit.scars.append(scar)
            log.unit(unit, f"Battle Scar: {scar.name}")
            log.news(f"🩹 {name}: {scar.name}")


def _marked_for_greatness(
    game: Crusade, ask: Ask, fought: list[Unit], army: list[Unit]
) -> Unit | None:
    marked = next((unit for unit in fought if unit.id == game.side.tallies.marked), None)
    if marked is None or (marked in army and marked.may_be_marked):
        return marked
    why = f"has {marked.shamed_by}" if marked in army else "was eliminated"
    question = marked_question(game, "marked/again", army)
    question.hint = f"{game.name_of(marked)} {why}, so pick another."
    return ask.one("Marked for Greatness", question)


def _experience(
    game: Crusade, log: Log, bonus: VictoryBonus, unit: Unit, test: _Test | None, *, marked: bool
) -> None:
    kills = game.side.tallies.kills.get(unit.id, 0)
    dealers_of_death = tally_xp(unit.kills, kills, tables.KILLS_AN_XP)
    unit.kills += kills
    unit.battles += 1
    if not unit.gains_xp:
        if kills:
            log.unit(unit, f"{count(kills, 'kill')}; it gains no XP")
        return
    # A pass changes nothing, so it shares the XP's line and a phone has room for Confirm.
    earned = [(0, test.told)] if test and test.passed else []
    tally = f"{count(kills, 'kill')} ({unit.kills} in all)"
    if not allowance(game).pays(unit):
        earned.append((0, allowance(game).used_up("XP")))
        gain_xp(log, unit, game.occasion, [*earned, (0, tally)] if kills else earned)
        return
    earned.append((tables.BATTLE_EXPERIENCE, "fighting"))
    if kills:
        earned.append((dealers_of_death, tally))
    if marked:
        earned.append((tables.MARKED_FOR_GREATNESS, "being Marked"))
    for counter in counters(game):
        if counter.pays_xp and unit.id in counter.counts:
            earned.append((counter.counts[unit.id], counter.name))
    if unit in bonus.units:
        earned.append((bonus.xp, "the victory"))
    gain_xp(log, unit, game.occasion, earned)


def _requisition_points(game: Crusade, log: Log, bonus: VictoryBonus) -> None:
    force, cap = game.roster, game.settings.rp_cap
    if not allowance(game).pays(force):
        announce(log, allowance(game).used_up("RP"))
        return
    lost = gain_rp(force, tables.RP_A_BATTLE + bonus.rp, cap)
    won = f", +{bonus.rp} for the victory" if bonus.rp else ""
    log.line(f"+{tables.RP_A_BATTLE} RP for the battle{won}, now {force.rp}")
    if lost:
        log.line(f"{lost} RP lost at the cap of {cap}")
        log.news(f"{lost} RP lost at the cap")
    supply.raise_limit(force, bonus.supply, log)
    if bonus.refit and bonus.refit in force.units:
        bonus.refit.refit = True
        log.unit(bonus.refit, "May change its wargear or size once: tap Edit on its card")
