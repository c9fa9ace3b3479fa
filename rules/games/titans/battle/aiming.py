"""What an attack asks before it rolls: the weapon, the target and the modifier."""

from collections.abc import Sequence

from rules.common.reports import sides_of
from rules.engine.ask import Ask
from rules.engine.questions import Number, Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count, dotted, find, signed
from rules.games.titans.battle import damage, weapon_modes
from rules.games.titans.battle.in_play import detail_named, label, outline, report_button, sheets_of
from rules.games.titans.battle.weapon_modes import IMPROVISED, WeaponMode, hindrance, modes_of
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import FACINGS, HAVOC_MISSILES
from rules.games.titans.data.weapons import HAVOC_RACK

_NO_SHEET = Option("none", "An engine with no sheet", "Roll to hit only")
_MODIFIERS = [Option(str(number), signed(number) if number else "0") for number in range(-4, 5)]
_BLOWS_LISTED = 6


def choose_weapon(game: Titans, ask: Ask, sheet: DamageSheet) -> WeaponMode:
    def describe(mode: WeaponMode) -> str:
        stopped = hindrance(sheet, mode)
        return stopped.word.capitalize() if stopped else weapon_modes.figures(sheet, mode)

    held = modes_of(sheet, game.state.imperial)
    if detail := detail_named(game):
        mode = find(held, detail, "weapon")
    else:
        mode = ask.one(sheet.name, Pick("weapon", "Which weapon?", held, describe=describe))
    if stopped := hindrance(sheet, mode):
        raise Refusal(stopped.refusal)
    if not mode.profile and mode.id != IMPROVISED:
        name = mode.weapon.name
        raise Refusal(
            f"Warclerk has no figures for the {name}, so enter them from your rulebook.",
            Button("Enter its figures", do("profile", name), "primary"),
        )
    return mode


def _targets(game: Titans, enemies: Sequence[DamageSheet], last: str) -> Pick[Option]:
    """Ask for a target, by default the last one. `enemies` has those still fighting first."""
    targets = [Option(enemy.id, label(game, enemy), _as_target(enemy)) for enemy in enemies]
    standing = sum(not enemy.absence for enemy in enemies)
    if any(not sheets_of(game, [seat]) for seat in game.enemies):
        targets.insert(standing, _NO_SHEET)
        standing += 1
    if not standing:
        raise Refusal("Every enemy engine is destroyed, so report the battle.", report_button(game))
    default = next((option for option in targets[:standing] if option.id == last), targets[0])
    return Pick("target", "Target", targets, default=default)


def take_aim(game: Titans, ask: Ask, sheet: DamageSheet, mode: WeaponMode) -> DamageSheet | None:
    """Ask what may differ from the last attack. None is a target that has no sheet."""
    aim, havoc = sheet.aim, mode.weapon.name == HAVOC_RACK
    # The absent stay listed, so that an attack rolled at one never passes to its neighbour.
    enemies = [enemy for side in sides_of(game, game.enemies) for enemy in side.sheets]
    enemies.sort(key=lambda enemy: bool(enemy.absence))
    targets = _targets(game, enemies, aim.target)
    intro = [Block(mode.name, [weapon_modes.figures(sheet, mode)], mode.weapon.rule)]
    if len(targets.items) == 1:
        (only,) = targets.items
        intro.append(Block(f"At {only.name}", [only.hint]))
    if mode.close_combat:
        intro += _order_of_blows(game, [sheet, *enemies])

    salvo, usual = f"Missiles ({sheet.missiles} left)", min(aim.missiles, sheet.missiles)
    chosen, aim.facing, modifier, missiles, strength = ask.form(
        sheet.name,
        targets,
        Pick("facing", "Its facing", FACINGS, default=aim.facing, when=bool(enemies)),
        Pick("modifier", "Modifier to hit", _MODIFIERS, default=Option(str(aim.modifier), "")),
        Number("missiles", salvo, low=1, high=HAVOC_MISSILES, default=usual, when=havoc),
        strength_question(aim.improvised_strength, when=mode.id == IMPROVISED),
        intro=intro,
        inline=True,
    )
    if havoc and missiles > sheet.missiles:
        left = count(sheet.missiles, "missile")
        raise Refusal(f"The Havoc Rack has only {left} left, so fire no more than that.")
    target = next((enemy for enemy in enemies if enemy.id == chosen.id), None)
    if target and target.absence:
        raise Refusal(f"{chosen.name} is already {target.absence}, so attack another engine.")
    aim.weapon, aim.target, aim.modifier = mode.id, chosen.id, int(modifier.id)
    if havoc:
        aim.missiles = missiles
    if mode.id == IMPROVISED:
        aim.improvised_strength = strength
    return target


def strength_question(last: int | None, *, when: bool = True) -> Number:
    return Number("strength", "Strength", low=1, high=20, default=last, when=when)


def _as_target(sheet: DamageSheet) -> str:
    shielded = sheet.engine.kind.shields and not sheet.absence
    return dotted(outline(sheet), damage.shields_text(sheet) if shielded else "")


def _order_of_blows(game: Titans, sheets: Sequence[DamageSheet]) -> list[Block]:
    """Close combat goes in Swiftness order. Only the players know which engines are in contact."""
    fighting = [sheet for sheet in sheets if not sheet.absence]
    blows = {
        (mode.profile.swiftness or 0, f"{mode.weapon.name}, {label(game, sheet)}")
        for sheet in fighting
        for mode in modes_of(sheet, game.state.imperial)
        if mode.profile and mode.close_combat and not hindrance(sheet, mode)
    }
    order = [f"{swiftness} · {who}" for swiftness, who in sorted(blows, reverse=True)]
    return [Block("Swiftness order", order[:_BLOWS_LISTED])] if len(order) > 1 else []
