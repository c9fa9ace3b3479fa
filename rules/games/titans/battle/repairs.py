"""Repair rolls: each 4+ restores one downed shield or one repairable damage."""

from rules.engine.ask import Ask
from rules.engine.dice import Dice
from rules.engine.log import Log
from rules.engine.questions import Many, Option
from rules.engine.refusal import Refusal
from rules.engine.text import count, find
from rules.games.titans.battle import damage
from rules.games.titans.battle.in_play import check_live, offer_next, own_sheet
from rules.games.titans.battle.rolls import rolls_once_per, unfinished
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import REPAIRS_ON

_SHIELD = "shield"


def _jobs(sheet: DamageSheet) -> list[Option]:
    """List the repairs that the engine could use, each with the id `what/number`."""
    jobs = []
    for part in sheet.engine.parts:
        needed = damage.repairs_needed(sheet.damage, part.id)
        level = sheet.damage.level(part.id).label
        if needed == 1:
            jobs.append(Option(f"{part.id}/1", part.name, level))
        elif needed:
            jobs.append(Option(f"{part.id}/1", part.name, f"{level} to Superficial"))
            jobs.append(Option(f"{part.id}/2", f"{part.name} again", "Clears it"))
    shields = range(1, sheet.shields_down + 1)
    return jobs + [Option(f"{_SHIELD}/{number}", f"Shield {number}") for number in shields]


def repair(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Repair", may_finish=True)
    check_live(game, finishing="repair" in unfinished(ask, sheet))
    jobs = _jobs(sheet)
    if not jobs:
        raise Refusal(
            f"{sheet.name} has no downed shield or repairable damage, so skip its repairs."
        )
    dice = Dice(sheet.engine.kind.repair_dice, target=REPAIRS_ON)
    rolls = rolls_once_per("turn", ask, sheet, "repair", "its repairs")
    label = f"{sheet.name} · Repair on {REPAIRS_ON}+"
    faces = rolls.dice("repair", dice, label, read=lambda faces: count(dice.total(faces), "repair"))
    repairs = min(dice.total(faces), len(jobs))
    log.unit(sheet.engine, count(repairs, "repair"))
    # With only shields to choose from, there is nothing to decide.
    chosen = jobs[:repairs]
    if repairs and len(jobs) > sheet.shields_down:
        label = f"Choose {count(repairs, 'repair')}"
        chosen = ask.one(sheet.name, Many("repairs", label, jobs, least=repairs, most=repairs))
    repaired = [job.id.partition("/")[0] for job in chosen]
    for part in repaired:
        if part != _SHIELD:
            log.unit(sheet.engine, damage.repair(sheet, find(sheet.engine.parts, part)))
    if shields := repaired.count(_SHIELD):
        sheet.shields_down -= shields
        log.unit(sheet.engine, f"{count(shields, 'shield')} restored, {sheet.shields_up} up")
    offer_next(game, log, sheet)
