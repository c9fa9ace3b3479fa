"""Shooting and close combat, and hits from an engine that has no sheet."""

from collections.abc import Sequence

from rules.common.reports import sides_of
from rules.engine.ask import Ask
from rules.engine.dice import D3, Dice
from rules.engine.log import Log
from rules.engine.notation import parse
from rules.engine.questions import Number, Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count, dotted, find, signed
from rules.games.titans import damage
from rules.games.titans.arms import IMPROVISED, Arm, arms, figures, hindrance
from rules.games.titans.hits import drop_shields, past_shields, roll_hits, settle
from rules.games.titans.models import DamageSheet, Incoming, Titans
from rules.games.titans.muster import SheetSubject, note, outline, own_sheet, sheets_of
from rules.games.titans.rolls import Rolls, next_rolls
from rules.games.titans.tables import FACINGS, HAVOC_MISSILES, SKILL, Level
from rules.games.titans.weapons import ENERGY_WHIP, HAVOC_RACK, HELLSTRIKE, Profile

_NO_SHEET = Option("none", "An engine with no sheet", "Roll to hit only")
_MODIFIERS = [Option(str(number), signed(number) if number else "0") for number in range(-4, 5)]
_BLOWS_LISTED = 6
_KINDS = (
    Option("shooting", "Shooting", "Shields stop it"),
    Option("close combat", "Close combat", "Ignores shields"),
    Option("hellstrike", "Hellstrike", "Shooting, and at least Armour Cracked"),
)


def attack(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Attack")
    arm = _choose_weapon(game, ask, sheet)
    target = _take_aim(game, ask, sheet, arm)
    aim, weapon, rolls = sheet.aim, arm.weapon.name, next_rolls(ask, sheet, arm.id)
    profile = _profile(sheet, arm)
    sheet.attacks += 1
    log.title = f"{sheet.name}: {weapon}"

    # A Havoc salvo is one roll to hit, and its missiles are spent even if it misses.
    strength = profile.strength
    if weapon == HAVOC_RACK:
        shots, strength = 1, strength + aim.missiles - 1
        sheet.missiles -= aim.missiles
        log.unit(sheet.engine, f"{count(aim.missiles, 'missile')} fired, {sheet.missiles} left")
    else:
        shots = _number_of_dice(rolls, weapon, profile.dice)

    # To hit: D6 + Accuracy + modifier, against Gunnery or CC Skill.
    needed = SKILL - profile.accuracy - aim.modifier
    to_hit = Dice(shots, target=needed)
    faces = rolls.dice(
        "hit",
        to_hit,
        f"{weapon} · To hit on {max(needed, 1)}+",
        read=lambda faces: count(to_hit.total(faces), "hit"),
    )
    scoring = [face for face in faces if to_hit.total([face])]
    scored = f"{count(len(scoring), 'hit')} from {shots}, Strength {strength}"
    log.unit(sheet.engine, dotted(scored, aim.facing if target and scoring else ""))

    surplus = _whip(game, rolls, log, target) if weapon == ENERGY_WHIP and 6 in faces else 0
    strengths = [strength + (0 if face == 6 else surplus) for face in scoring]
    least = Level.CRACKED if weapon == HELLSTRIKE else Level.NONE
    if target is None:
        if scoring:
            log.line(f"The target's player takes it from there. {arm.weapon.rule}".strip())
        return

    # Close combat ignores shields.
    if not arm.close_combat:
        strengths = strengths[: past_shields(game, ask, log, target, len(strengths))]
    settle(game, ask, log, roll_hits(rolls, target, aim.facing, strengths, least), sheet.id)


def _profile(sheet: DamageSheet, arm: Arm) -> Profile:
    """Improvised attacks have no profile, and take the Strength that the player gave."""
    strength = sheet.aim.improvised_strength or 0
    return arm.profile or Profile(accuracy=0, dice=sheet.engine.kind.improvised, strength=strength)


def _number_of_dice(rolls: Rolls, weapon: str, written: str) -> int:
    if written.isdecimal():
        return int(written)
    (term,) = parse(written).terms
    return sum(rolls.dice("number", Dice(term.number, term.sides), f"{weapon} · How many"))


def _whip(game: Titans, rolls: Rolls, log: Log, target: DamageSheet | None) -> int:
    """One D3 shields, however many 6s. What no shield is left to take adds to Strength."""
    (stripped,) = rolls.dice("whip", D3, f"{ENERGY_WHIP} · Shields stripped")
    if target is None:
        log.line(f"The whip strips {count(stripped, 'shield')}.")
        return 0
    surplus = max(0, stripped - target.shields_up)
    drop_shields(game, log, target, stripped - surplus)
    if surplus:
        note(game, log, target, f"+{surplus} Strength on the hits that were not 6s")
    return surplus


def _choose_weapon(game: Titans, ask: Ask, sheet: DamageSheet) -> Arm:
    def describe(arm: Arm) -> str:
        stopped = hindrance(sheet, arm)
        return stopped.word.capitalize() if stopped else figures(sheet, arm)

    held = arms(sheet, game.state.imperial)
    if detail := SheetSubject.parse(game.subject).detail:
        arm = find(held, detail, "weapon")
    else:
        arm = ask.one(sheet.name, Pick("weapon", "Which weapon?", held, describe=describe))
    if stopped := hindrance(sheet, arm):
        raise Refusal(stopped.refusal)
    if not arm.profile and arm.id != IMPROVISED:
        raise Refusal(
            f"Warclerk has no figures for the {arm.weapon.name}, so enter them from your rulebook.",
            Button("Enter its figures", do("profile", arm.weapon.name), "primary"),
        )
    return arm


def _targets(game: Titans, enemies: Sequence[DamageSheet], last: str) -> Pick[Option]:
    """`enemies` has those still fighting first. The last target is the default while it stands."""
    targets = [Option(enemy.id, enemy.name, _as_target(enemy)) for enemy in enemies]
    standing = sum(not enemy.absence for enemy in enemies)
    if any(not sheets_of(game, [seat]) for seat in game.enemies):
        targets.insert(standing, _NO_SHEET)
        standing += 1
    if not standing:
        raise Refusal("Every enemy engine is destroyed, so end the battle with /postbattle.")
    default = next((option for option in targets[:standing] if option.id == last), targets[0])
    return Pick("target", "Target", targets, default=default)


def _take_aim(game: Titans, ask: Ask, sheet: DamageSheet, arm: Arm) -> DamageSheet | None:
    """Ask what may differ from the last attack. None is a target that has no sheet."""
    aim, havoc = sheet.aim, arm.weapon.name == HAVOC_RACK
    # The absent stay listed, so that an attack rolled at one never passes to its neighbour.
    enemies = [enemy for side in sides_of(game, game.enemies) for enemy in side.sheets]
    enemies.sort(key=lambda enemy: bool(enemy.absence))
    targets = _targets(game, enemies, aim.target)
    intro = [Block(arm.name, [figures(sheet, arm)], arm.weapon.rule)]
    if len(targets.items) == 1:
        (only,) = targets.items
        intro.append(Block(f"At {only.name}", [only.hint]))
    if arm.close_combat:
        intro += _order_of_blows(game, [sheet, *enemies])

    chosen, aim.facing, modifier, missiles, strength = ask.form(
        sheet.name,
        targets,
        Pick("facing", "Its facing", FACINGS, default=aim.facing, when=bool(enemies)),
        Pick("modifier", "Modifier to hit", _MODIFIERS, default=Option(str(aim.modifier), "")),
        Number(
            "missiles",
            f"Missiles ({sheet.missiles} left)",
            low=1,
            high=HAVOC_MISSILES,
            default=min(aim.missiles, sheet.missiles),
            when=havoc,
        ),
        _strength(aim.improvised_strength, when=arm.id == IMPROVISED),
        intro=intro,
        inline=True,
    )
    if havoc and missiles > sheet.missiles:
        left = count(sheet.missiles, "missile")
        raise Refusal(f"The Havoc Rack has only {left} left, so fire no more than that.")
    target = next((enemy for enemy in enemies if enemy.id == chosen.id), None)
    if target and target.absence:
        raise Refusal(f"{target.name} is already {target.absence}, so attack another engine.")
    aim.weapon, aim.target, aim.modifier = arm.id, chosen.id, int(modifier.id)
    if havoc:
        aim.missiles = missiles
    if arm.id == IMPROVISED:
        aim.improvised_strength = strength
    return target


def _strength(last: int | None, *, when: bool = True) -> Number:
    return Number("strength", "Strength", low=1, high=20, default=last, when=when)


def _as_target(sheet: DamageSheet) -> str:
    shielded = sheet.engine.kind.shields and not sheet.absence
    return dotted(outline(sheet), damage.shields_text(sheet) if shielded else "")


def _order_of_blows(game: Titans, sheets: Sequence[DamageSheet]) -> list[Block]:
    """Close combat goes in Swiftness order. Only the players know which engines are in contact."""
    blows = {
        (arm.profile.swiftness or 0, f"{arm.weapon.name}, {sheet.name}"): None
        for sheet in sheets
        for arm in arms(sheet, game.state.imperial)
        if arm.profile and arm.close_combat and not (sheet.absence or hindrance(sheet, arm))
    }
    order = [f"{swiftness} · {who}" for swiftness, who in sorted(blows, reverse=True)]
    return [Block("Swiftness order", order[:_BLOWS_LISTED])] if len(order) > 1 else []


def take_hit(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Take a hit")
    last = sheet.incoming
    strength, hits, facing, kind = ask.form(
        f"Hits on {sheet.name}",
        _strength(last.strength),
        Number("hits", "Hits", low=1, high=20, default=last.hits),
        Pick("facing", "Your facing", FACINGS, default=last.facing),
        Pick("kind", "From", _KINDS, default=Option(last.kind, "")),
        inline=True,
    )
    sheet.incoming = Incoming(strength=strength, hits=hits, facing=facing, kind=kind.id)
    log.unit(sheet.engine, dotted(f"{count(hits, 'hit')} at Strength {strength}", facing))
    if kind.id != "close combat":
        hits = past_shields(game, ask, log, sheet, hits)
    least = Level.CRACKED if kind.id == "hellstrike" else Level.NONE
    rolls = next_rolls(ask, sheet, "take-hit")
    settle(game, ask, log, roll_hits(rolls, sheet, facing, [strength] * hits, least))
