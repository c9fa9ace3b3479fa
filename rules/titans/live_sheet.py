"""An engine's damage sheet in the channel. A Warlord's has to fit one phone screen."""

from collections.abc import Sequence

from rules.sheets import Block, Button, Control, Menu, Sheet, Target, do, repost
from rules.text import distinct, dotted
from rules.titans import damage
from rules.titans.arms import Arm, arms, figures, hindrance
from rules.titans.classes import Mount
from rules.titans.models import DamageSheet, Titans
from rules.titans.tables import HEAD, LEGS, REACTOR, Level
from rules.titans.weapons import HAVOC_RACK

_WRECK_COLOUR = 0x4F545C
_NEW_ROW = Menu("", [])
"""An empty menu draws nothing and ends the row of buttons, which a phone would wrap at five."""


def _movement(sheet: DamageSheet) -> str:
    if sheet.damage.level(HEAD) >= Level.SUPERFICIAL:
        return "Cannot move" + " or shoot" * (not damage.may_shoot(sheet))
    if sheet.may_move is False:
        return "Stalled this phase"
    if sheet.damage.level(REACTOR) is Level.MAJOR:
        return f"Move {damage.speed(sheet)} cm " + ("this phase" if sheet.may_move else "on a 4+")
    return f"Move {damage.speed(sheet)} cm · Manoeuvre {sheet.engine.kind.manoeuvre}"


def _weapon(sheet: DamageSheet, mount: Mount, held: Sequence[Arm]) -> str:
    own = [arm for arm in held if arm.mount == mount.id]
    name, stopped = own[0].weapon.name, [hindrance(sheet, arm) for arm in own]
    level = Level.NONE if mount.id == HEAD else sheet.damage.level(mount.id)
    state = [level.label] * bool(level)
    if stopped[0]:
        state.append(stopped[0].word if all(stopped) else "melee only")
    if name == HAVOC_RACK and sheet.missiles and not damage.weapon_lost(sheet, mount.id):
        state.append(f"{sheet.missiles} left")
    side = {"carapace-l": " left", "carapace-r": " right"}.get(mount.id, "")
    text = f"{mount.arc}{side} · {name.removesuffix(' Cannon') if state else name}"
    return f"{text}: {', '.join(state)}" if state else text


def _body(sheet: DamageSheet) -> list[str]:
    """The lines above say what head, leg and generator damage means."""
    lines = []
    for part in sheet.engine.kind.body:
        if level := sheet.damage.level(part.id):
            rolls = part.id == REACTOR and level in (Level.SUPERFICIAL, Level.MAJOR)
            slow = part.id == LEGS and level in (Level.SUPERFICIAL, Level.MAJOR)
            lines.append(f"{part.name}: {level.label}{', weapons 4+' * rolls}{', −5 cm' * slow}")
    return lines


def _blocks(sheet: DamageSheet, held: Sequence[Arm]) -> list[Block]:
    engine = sheet.engine
    if engine.destroyed:
        exploded = sheet.damage.level(REACTOR) is Level.CATASTROPHIC
        return [Block("💥 Exploded" if exploded else "💥 Destroyed", damage.summary(engine))]
    shields = damage.shields_text(sheet) if engine.kind.shields else "No void shields"
    return [
        Block(shields, [_movement(sheet), *_body(sheet)]),
        Block(lines=[_weapon(sheet, mount, held) for mount in engine.mounts]),
    ]


def _rows(buttons: Sequence[Button], width: int) -> list[Control]:
    controls: list[Control] = []
    for start in range(0, len(buttons), width):
        controls += [*buttons[start : start + width], _NEW_ROW]
    return controls


def _controls(sheet: DamageSheet, held: Sequence[Arm]) -> Sequence[Control]:
    engine = sheet.engine

    def to(action: str, detail: str = "") -> Target:
        return do(action, f"{engine.id}/{detail}", roster=sheet.roster)

    last = [Button("Correct", to("correct")), Button("⬇ Repost", repost(sheet.id))]
    if engine.destroyed:
        # No roster: the blast is rolled by whichever player taps it.
        return [Button("Roll the blast", do("blast", sheet.id), "danger")] * sheet.blast_due + [
            *last
        ]

    def counter(action: str, label: str) -> list[Button]:
        return [Button(f"{label} −", to(action, "-")), Button(f"{label} +", to(action, "+"))]

    counters = counter("shield", "Shield") * bool(engine.kind.shields)
    counters += counter("missile", "Missile") * sheet.has_havoc_rack
    ready = [arm for arm in held if not hindrance(sheet, arm)]
    again = any(arm.id == sheet.aim.weapon for arm in ready)
    reactor = sheet.damage.level(REACTOR)
    turn = [
        Button("Again" if again else "Attack", to("attack", sheet.aim.weapon * again), "primary"),
        Button("Take a hit", to("take-hit")),
        *last,
        *[Button("Repair", to("repair"), "success")] * damage.can_repair(sheet),
        *[Button("Power roll", to("power"))] * (reactor >= Level.SUPERFICIAL),
        *[Button("Move roll", to("move-roll"))] * (reactor is Level.MAJOR),
    ]
    weapons = [Button(arm.name, to("attack", arm.id), hint=figures(sheet, arm)) for arm in ready]
    return [
        *_rows(counters, 4),
        *_rows([Button(part.short, to("mark", part.id)) for part in engine.parts], 4),
        Menu("Attack with…", weapons),
        *_rows(turn, 4),
    ]


def _drawn(game: Titans, sheet: DamageSheet, name: str) -> Sheet:
    if not sheet.fielded:
        return Sheet(lines=[f"{name} is not in this battle."], colour=_WRECK_COLOUR)
    battle, held = game.battle, arms(sheet, game.state.imperial)
    live = battle.status == "live"
    # The count also changes the message, and Discord fires a menu's entry twice only after that.
    last = next((arm.weapon.name for arm in held if arm.id == sheet.aim.weapon), "")
    return Sheet(
        name,
        blocks=_blocks(sheet, held),
        controls=_controls(sheet, held) if live else [],
        small=dotted(
            sheet.engine.kind.name,
            battle.seat(sheet.roster).name,
            f"attack {sheet.attacks}: {last}" * bool(last) if live else f"{battle.title} is over",
        ),
        colour=_WRECK_COLOUR if sheet.engine.destroyed else None,
    )


def live_sheets(game: Titans) -> dict[str, Sheet]:
    sheets = [sheet for roster in game.battle.rosters for sheet in game.side_of(roster).sheets]
    names = distinct([sheet.name for sheet in sheets])
    return {sheet.id: _drawn(game, sheet, name) for sheet, name in zip(sheets, names, strict=True)}
