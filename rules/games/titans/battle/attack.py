"""Shooting and close combat, and hits from an engine that has no sheet."""

from rules.engine.ask import Ask
from rules.engine.dice import D3, Dice
from rules.engine.log import Log
from rules.engine.notation import parse
from rules.engine.questions import Number, Option, Pick
from rules.engine.sheets import Button
from rules.engine.text import count, dotted
from rules.games.titans.battle import history
from rules.games.titans.battle.aiming import choose_weapon, strength_question, take_aim
from rules.games.titans.battle.hits import new_volley
from rules.games.titans.battle.in_play import check_live, on_sheet, own_sheet
from rules.games.titans.battle.offers import offer_next
from rules.games.titans.battle.rolls import Rolls, next_rolls, unfinished
from rules.games.titans.battle.weapon_modes import WeaponMode, hindrance, modes_of
from rules.games.titans.data.events import Hit
from rules.games.titans.data.models import DamageSheet, Incoming, Titans
from rules.games.titans.data.tables import FACINGS, SKILL, Level
from rules.games.titans.data.weapons import ENERGY_WHIP, HAVOC_RACK, HELLSTRIKE, Profile

_KINDS = (
    Option("shooting", "Shooting", "Shields stop it"),
    Option("close combat", "Close combat", "Ignores shields"),
    Option("hellstrike", "Hellstrike", "Shooting, and at least Armour Cracked"),
)


def attack(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Attack", may_finish=True)
    mode = choose_weapon(game, ask, sheet)
    check_live(game, finishing=mode.id in unfinished(ask, sheet))
    aim, weapon, rolls = sheet.aim, mode.weapon.name, next_rolls(ask, sheet, mode.id)
    # Faces that have been seen, and then undone, start from the target that they were rolled at.
    aim.target = rolls.rolled_at("hit") or aim.target
    target = take_aim(game, ask, sheet, mode)
    profile = _profile(sheet, mode)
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
    label = f"{weapon} · To hit on {max(needed, 1)}+"
    faces = rolls.dice(
        "hit", to_hit, label, read=lambda faces: count(to_hit.total(faces), "hit"), at=aim.target
    )
    scoring = [face for face in faces if to_hit.total([face])]
    scored = f"{weapon}: {count(len(scoring), 'hit')} from {shots}, Strength {strength}"
    log.unit(sheet.engine, scored)

    volley = new_volley(game, rolls, aim.facing, strength, [Hit(six=f == 6) for f in scoring])
    volley.by, volley.shielded = sheet.id, not mode.close_combat
    if weapon == HELLSTRIKE:
        volley.least = Level.CRACKED
    if weapon == ENERGY_WHIP and 6 in faces:  # One D3, however many 6s.
        (volley.whip,) = rolls.dice("whip", D3, f"{ENERGY_WHIP} · Shields stripped")
    if target and (scoring or volley.whip):
        history.happen(game, ask, log, target, volley, rolls)
    if not target and volley.whip:
        log.line(f"The whip strips {count(volley.whip, 'shield')}.")
    if not target and scoring:
        handed_over = f"The target's player takes it from there. {mode.weapon.rule}"
        log.unit(sheet.engine, handed_over.strip())
    offer_next(game, log, *_other_weapons(game, sheet, mode))


def _other_weapons(game: Titans, sheet: DamageSheet, used: WeaponMode) -> list[Button]:
    """Offer the engine's other weapons that it can use in the same phase."""
    ready = [mode for mode in modes_of(sheet, game.state.imperial) if not hindrance(sheet, mode)]
    alike = [mode for mode in ready if mode.close_combat == used.close_combat]
    return [Button(m.name, on_sheet(sheet, "attack", m.id)) for m in alike if m.id != used.id]


def _profile(sheet: DamageSheet, mode: WeaponMode) -> Profile:
    """Improvised attacks have no profile, and take the Strength that the player gave."""
    strength = sheet.aim.improvised_strength or 0
    return mode.profile or Profile(accuracy=0, dice=sheet.engine.kind.improvised, strength=strength)


def _number_of_dice(rolls: Rolls, weapon: str, written: str) -> int:
    if written.isdecimal():
        return int(written)
    (term,) = parse(written).terms
    return sum(rolls.dice("number", Dice(term.number, term.sides), f"{weapon} · How many"))


def take_hit(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Take a hit", may_finish=True)
    check_live(game, finishing="take-hit" in unfinished(ask, sheet))
    last = sheet.incoming
    strength, hits, facing, kind = ask.form(
        f"Hits on {sheet.name}",
        strength_question(last.strength),
        Number("hits", "Hits", low=1, high=20, default=last.hits),
        Pick("facing", "Your facing", FACINGS, default=last.facing),
        Pick("kind", "From", _KINDS, default=Option(last.kind, "")),
        inline=True,
    )
    sheet.incoming = Incoming(strength=strength, hits=hits, facing=facing, kind=kind.id)
    log.unit(sheet.engine, dotted(f"Takes {count(hits, 'hit')} at Strength {strength}", facing))
    rolls = next_rolls(ask, sheet, "take-hit")
    volley = new_volley(game, rolls, facing, strength, [Hit() for _ in range(hits)])
    volley.shielded = kind.id != "close combat"
    if kind.id == "hellstrike":
        volley.least = Level.CRACKED
    history.happen(game, ask, log, sheet, volley, rolls)
    again = [] if sheet.absence else [Button("Take another hit", on_sheet(sheet, "take-hit"))]
    offer_next(game, log, *again)
