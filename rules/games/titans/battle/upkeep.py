"""What repairs and a damaged reactor's rolls do to a sheet."""

from collections.abc import Sequence

from rules.engine.dice import D6
from rules.engine.questions import Many, Option
from rules.engine.text import count, find, listed
from rules.games.titans.battle import damage
from rules.games.titans.battle.rolls import Rolls
from rules.games.titans.data.classes import Mount
from rules.games.titans.data.events import SHIELD, PowerRoll, Repair
from rules.games.titans.data.models import DamageSheet
from rules.games.titans.data.tables import REACTOR, REACTOR_HOLDS_ON, Level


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
    return jobs + [Option(f"{SHIELD}/{number}", f"Shield {number}") for number in shields]


def make_repairs(rolls: Rolls, sheet: DamageSheet, repair: Repair, *, is_own: bool) -> list[str]:
    """Make those already chosen that are still needed. Only its owner chooses any others."""
    lines, wanted, repair.chosen = [], repair.chosen, []

    def make(what: str) -> None:
        if what == SHIELD and sheet.shields_down:
            sheet.shields_down -= 1
        elif damage.repairs_needed(sheet.damage, what):
            lines.append(damage.repair(sheet, find(sheet.engine.parts, what)))
        elif repair.key:
            return  # The success that was spent on it is free again.
        repair.chosen.append(what)

    for what in wanted:
        make(what)
    jobs = _jobs(sheet)
    spare = min(max(0, repair.successes - len(repair.chosen)), len(jobs))
    chosen = jobs[:spare]
    # With only shields to choose from, or enough for everything, there is nothing to decide.
    if 0 < spare < len(jobs) and len(jobs) > sheet.shields_down:
        key, label = rolls.question("repairs"), f"Choose {count(spare, 'repair')}"
        which = Many(key, label, jobs, least=spare, most=spare)
        chosen = rolls.ask.one(sheet.name, which) if is_own else []
    for job in chosen:
        make(job.id.partition("/")[0])
    if shields := repair.chosen.count(SHIELD):
        lines.append(f"{count(shields, 'shield')} restored, {sheet.shields_up} up")
    return [count(len(repair.chosen), "repair"), *lines] if repair.key else lines


def holds(rolls: Rolls, sheet: DamageSheet, key: str, label: str, yes: str, no: str) -> bool:
    def read(faces: Sequence[int]) -> str:
        return yes if faces[0] >= REACTOR_HOLDS_ON else no

    return read(rolls.dice(key, D6, f"{sheet.name} · {label}", read=read)) == yes


def needing_power(sheet: DamageSheet) -> list[Mount]:
    return [mount for mount in sheet.engine.mounts if not damage.weapon_lost(sheet, mount.id)]


def route_power(rolls: Rolls, sheet: DamageSheet, roll: PowerRoll) -> None:
    if sheet.damage.level(REACTOR) < Level.SUPERFICIAL:
        return
    sheet.unpowered, sheet.may_move = [], None
    for mount in needing_power(sheet):
        if mount.id not in roll.holds:
            has_power = holds(rolls, sheet, mount.id, mount.name, "has power", "no power")
            roll.holds[mount.id] = has_power
        if not roll.holds[mount.id]:
            sheet.unpowered.append(mount.id)


def power_text(sheet: DamageSheet) -> str:
    dead = listed(mount.name for mount in sheet.engine.mounts if mount.id in sheet.unpowered)
    return f"No power this turn: {dead}" if dead else "Full power this turn"
