"""An engine's damage sheet in the channel. A Warlord's has to fit one phone screen."""

from collections.abc import Sequence

from rules.engine.sheets import Block, Button, Control, Menu, NewRow, Sheet, repost
from rules.engine.text import count, distinct, dotted
from rules.games.titans.battle import damage, weapon_modes
from rules.games.titans.battle.in_play import label, on_sheet
from rules.games.titans.battle.offers import MY_ENGINES, blast_button
from rules.games.titans.battle.weapon_modes import IMPROVISED, WeaponMode, hindrance, modes_of
from rules.games.titans.data.classes import LEFT_CARAPACE, PARTS_HIT, RIGHT_CARAPACE, Mount
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import HEAD, LEGS, REACTOR, Level
from rules.games.titans.data.weapons import HAVOC_RACK, HELLSTRIKE, is_imperial

_WRECK_COLOUR = 0x4F545C
_SIDES = {LEFT_CARAPACE.id: " left", RIGHT_CARAPACE.id: " right"}
_SHORTER = {
    HELLSTRIKE: "Hellstrike",
    "Castigator Cannon": "Castigator",
    "Close Combat Tail": "Combat Tail",
}
_HAMPERED = {REACTOR: "weapons 4+", LEGS: "−5 cm"}
_BUTTONS_A_LINE = 3


def _movement(sheet: DamageSheet) -> str:
    if sheet.damage.level(HEAD) >= Level.SUPERFICIAL:
        return "Cannot move" if damage.may_shoot(sheet) else "Cannot move or shoot"
    if sheet.may_move is False:
        return "Stalled this phase"
    if sheet.damage.level(REACTOR) is Level.MAJOR:
        return f"Move {damage.speed(sheet)} cm " + ("this phase" if sheet.may_move else "on a 4+")
    return f"Move {damage.speed(sheet)} cm · Manoeuvre {sheet.engine.kind.manoeuvre}"


def _weapon(sheet: DamageSheet, mount: Mount, held: Sequence[WeaponMode]) -> tuple[bool, str]:
    """Whether a weapon can be used at all, and its line: arc, name and state."""
    own = [mode for mode in held if mode.mount == mount.id]
    name, stopped = own[0].weapon.name, [hindrance(sheet, mode) for mode in own]
    level = Level.NONE if mount.id == HEAD else sheet.damage.level(mount.id)
    state = [level.label] if level else []
    if stopped[0] and level < Level.SUPERFICIAL:
        state.append(stopped[0].word if all(stopped) else "close combat only")
    if name == HAVOC_RACK and sheet.missiles and level < Level.MAJOR:
        state.append(f"{sheet.missiles} left")
    text = f"{mount.arc}{_SIDES.get(mount.id, '')} · {_SHORTER.get(name, name)}"
    return not all(stopped), f"{text}: {', '.join(state)}" if state else text


def _body(sheet: DamageSheet) -> list[str]:
    """The shield and movement lines already say what the head and generators have lost."""
    lines = []
    for part in sheet.engine.kind.body:
        if level := sheet.damage.level(part.id):
            line = f"{part.name}: {level.label}"
            if part.id in _HAMPERED and level in (Level.SUPERFICIAL, Level.MAJOR):
                line += f", {_HAMPERED[part.id]}"
            lines.append(line)
    return lines


def _blocks(sheet: DamageSheet, held: Sequence[WeaponMode]) -> list[Block]:
    engine = sheet.engine
    if engine.destroyed:
        exploded = sheet.damage.level(REACTOR) is Level.CATASTROPHIC
        return [Block("💥 Exploded" if exploded else "💥 Destroyed", damage.summary(engine))]
    shields = damage.shields_text(sheet) if engine.kind.shields else "No void shields"
    weapons = [_weapon(sheet, mount, held) for mount in engine.mounts]
    blocks = [
        Block(shields, [_movement(sheet), *_body(sheet)]),
        Block(lines=[line for ready, line in weapons if ready]),
        Block("Out of action", [line for ready, line in weapons if not ready]),
    ]
    return [block for block in blocks if block.lines]


def _counter(sheet: DamageSheet, action: str, what: str) -> list[Button]:
    minus, plus = on_sheet(sheet, action, "-"), on_sheet(sheet, action, "+")
    return [Button(f"{what} −", minus), Button(f"{what} +", plus)]


def _mark_rows(sheet: DamageSheet) -> list[list[Button]]:
    """Lay out a row of mounts and a row for the body. Crowded arms get a row of their own."""
    mounts, pair = [part for part in sheet.engine.parts if isinstance(part, Mount)], []
    if len(mounts) > _BUTTONS_A_LINE:
        pair = [mount for mount in mounts if mount.id in PARTS_HIT["Arm"]]
    rows = ([mount for mount in mounts if mount not in pair], pair, sheet.engine.kind.body)
    return [[Button(part.short, on_sheet(sheet, "mark", part.id)) for part in row] for row in rows]


def _hint(sheet: DamageSheet, mode: WeaponMode) -> str:
    """An Imperial weapon's figures can be entered or corrected after the sheet is drawn."""
    if mode.id != IMPROVISED and is_imperial(mode.weapon):
        return "Imperial weapon"
    return weapon_modes.figures(sheet, mode)


def _attack_controls(sheet: DamageSheet, held: Sequence[WeaponMode]) -> tuple[Menu, Button]:
    ready = [mode for mode in held if not hindrance(sheet, mode)]
    attacks = [
        Button(mode.name, on_sheet(sheet, "attack", mode.id), hint=_hint(sheet, mode))
        for mode in ready
    ]
    menu = Menu("Attack with…", attacks)
    if any(mode.id == sheet.aim.weapon for mode in ready):
        return menu, Button("Again", on_sheet(sheet, "attack", sheet.aim.weapon), "primary")
    return menu, Button("Attack", on_sheet(sheet, "attack"), "primary")


def _roll_row(sheet: DamageSheet) -> list[Button]:
    reactor, row = sheet.damage.level(REACTOR), []
    if damage.can_repair(sheet):
        row.append(Button("Repair", on_sheet(sheet, "repair"), "success"))
    if reactor >= Level.SUPERFICIAL:
        row.append(Button("🎲 Power", on_sheet(sheet, "power")))
    if reactor is Level.MAJOR:
        row.append(Button("🎲 Move", on_sheet(sheet, "move-roll")))
    return row


def _controls(sheet: DamageSheet, held: Sequence[WeaponMode], *, public: bool) -> list[Control]:
    """Buttons that come and go are last in their row, so the others stay under the thumb."""
    correct = Button("Correct", on_sheet(sheet, "correct"))
    to_foot = [Button("Repost", repost(sheet.id))] if public else []
    mine = [MY_ENGINES] if public else []
    if sheet.engine.destroyed:
        blast = [blast_button(sheet)] if sheet.blast_due else []
        return [*blast, correct, *to_foot, *mine]

    shields = _counter(sheet, "shield", "Shield") if sheet.engine.kind.shields else []
    weapons, attack = _attack_controls(sheet, held)
    rows: list[Sequence[Control]] = [
        [*shields, correct],
        _counter(sheet, "missile", "Missile") if sheet.has_havoc_rack else [],
        *_mark_rows(sheet),
        [weapons],
        [attack, Button("Take a hit", on_sheet(sheet, "take-hit")), *to_foot],
        [*mine, *_roll_row(sheet)],
    ]
    return [control for row in rows for control in (*row, NewRow())]


def drawn(game: Titans, sheet: DamageSheet, name: str, *, public: bool = True) -> Sheet:
    if not sheet.fielded:
        return Sheet(lines=[f"{name} is not in this battle."], colour=_WRECK_COLOUR)
    battle, held = game.battle, modes_of(sheet, game.state.imperial)
    live = battle.is_live
    attacks = count(sheet.attacks, "attack") if sheet.attacks else ""
    last_blast = sheet.blast_due and not battle.is_void and not battle.confirmed
    afterwards = [blast_button(sheet)] if last_blast else []
    progress = attacks if live else f"{battle.title} is over"
    return Sheet(
        name,
        blocks=_blocks(sheet, held),
        controls=_controls(sheet, held, public=public) if live else afterwards,
        small=dotted(sheet.engine.kind.name, battle.seat(sheet.roster).name, progress),
        colour=_WRECK_COLOUR if sheet.engine.destroyed else None,
    )


def live_sheets(game: Titans) -> dict[str, Sheet]:
    sheets = [sheet for roster in game.battle.rosters for sheet in game.side_of(roster).sheets]
    names = distinct([label(game, sheet) for sheet in sheets])
    return {s.id: drawn(game, s, name) for s, name in zip(sheets, names, strict=True)}
