"""What each mount may carry, and the Imperial profiles that players enter."""

from dataclasses import replace

from rules.common.steps import check_changed
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Number, Option, Pick, Question, Text, YesNo
from rules.engine.refusal import Refusal
from rules.engine.text import fold, listed
from rules.games.titans.data import classes, weapons
from rules.games.titans.data.classes import LEFT_CARAPACE, RIGHT_CARAPACE, EngineClass, Mount
from rules.games.titans.data.models import Titans
from rules.games.titans.data.weapons import HAVOC_RACK, Profile, Weapon

_ANOTHER = Option("+", "Another Imperial weapon", "Type its name and figures")
WEAPON_NAME = 30
_MOST_PROFILES = 100
_DICE = (*map(str, range(1, 13)), "D3", "D6", "2D6")


def _ban(bans: tuple[str, ...], weapon: Weapon) -> str | None:
    """A ban covers every weapon with those words in its name, such as each kind of Tail."""
    for ban in bans:
        named = weapons.spelling(ban).search(fold(weapon.name))
        if named or (ban == classes.CLOSE_COMBAT and weapon.close_combat):
            return ban
    return None


def objection(kind: EngineClass, mount: Mount, weapon: Weapon) -> str | None:
    """Why a data sheet forbids this weapon on this mount, if it does."""
    where = f"A {kind.name}'s {mount.name}"
    if mount.only:
        allowed = weapon.name in mount.only
        return None if allowed else f"{where} takes only a {listed(mount.only, 'or')}"
    if ban := _ban(kind.bans, weapon):
        return f"A {kind.name} can't carry a {ban}"
    if ban := _ban(mount.bans, weapon):
        return f"{where} can't carry a {ban}"
    if weapon in weapons.BUILT_IN:
        return f"A {weapon.name} fits only a mount that a data sheet gives it"
    return None


def _option(weapon: Weapon) -> Option:
    return Option(weapon.name, weapon.name, weapon.figures)


def _question(game: Titans, kind: EngineClass, mount: Mount, held: str) -> Question[Option | None]:
    legal = [w for w in weapons.armoury(game.state.imperial) if not objection(kind, mount, w)]
    options = [*map(_option, legal)]
    if not mount.only:
        options.append(_ANOTHER)
    default = next((option for option in options if option.id == held), None)
    label = f"{mount.name} (arc {mount.arc})"
    if mount.optional:
        bare = [replace(option, hint="") for option in options] if len(legal) == 1 else options
        return Maybe(mount.id, label, bare, none="Empty", default=default)
    paired = mount in (LEFT_CARAPACE, RIGHT_CARAPACE)
    hint = "A Havoc Rack takes both carapace mounts." if paired else ""
    return Pick(mount.id, label, options, default=default, hint=hint)


def ask_engine(
    game: Titans, ask: Ask, log: Log, kind: EngineClass, name: str, held: dict[str, str]
) -> tuple[str, dict[str, str]]:
    """An engine's name and a legal load-out. Fixed weapons are filled in."""
    if rack := held.get(classes.CARAPACE.id):
        held = {LEFT_CARAPACE.id: rack, RIGHT_CARAPACE.id: rack, **held}
    naming = Text("name", "Engine name", default=name)
    questions = {
        mount: _question(game, kind, mount, held.get(mount.id, "")) for mount in kind.mounts
    }
    ask.form(kind.name, naming, *questions.values())
    chosen = {mount: option.id for mount, q in questions.items() if (option := ask[q])}
    left, right = chosen.get(LEFT_CARAPACE), chosen.get(RIGHT_CARAPACE)
    if (left == HAVOC_RACK) != (right == HAVOC_RACK):
        raise Refusal("A Havoc Rack takes both carapace mounts, so pick it for both or neither.")
    for mount, choice in chosen.items():
        if choice == _ANOTHER.id:
            chosen[mount] = _ask_another(game, ask, log, kind, mount).name
    armed = {mount.id: weapon for mount, weapon in chosen.items()}
    if left == HAVOC_RACK:
        del armed[LEFT_CARAPACE.id], armed[RIGHT_CARAPACE.id]
        armed[classes.CARAPACE.id] = HAVOC_RACK
    return ask[naming], armed


def _ask_name(game: Titans, ask: Ask, key: str, title: str) -> Weapon:
    name, close_combat = ask.form(
        title,
        Text(f"{key}/name", "Weapon name", limit=WEAPON_NAME),
        YesNo(f"{key}/kind", "Kind", default=False, yes="Close combat weapon", no="Gun"),
    )
    if name == _ANOTHER.id:
        raise Refusal("That is no name for a weapon, so type one with a letter or two in it.")
    weapon = weapons.named(name, game.state.imperial)
    known = weapon in weapons.armoury(game.state.imperial)
    return weapon if known else Weapon(name=name, close_combat=close_combat)


def _ask_another(game: Titans, ask: Ask, log: Log, kind: EngineClass, mount: Mount) -> Weapon:
    weapon = _ask_name(game, ask, mount.id, mount.name)
    if reason := objection(kind, mount, weapon):
        raise Refusal(f"{reason}, so choose another weapon.")
    if weapon.name == HAVOC_RACK:
        raise Refusal("A Havoc Rack takes both carapace mounts, so go Back and pick it for both.")
    return weapon if weapon.profiles else _enter_figures(game, ask, log, mount.id, weapon)


def _ask_figures(ask: Ask, key: str, weapon: Weapon) -> Profile:
    melee, old = weapon.close_combat, next(iter(weapon.profiles), None)
    old_reach = (old.swiftness if old.close_combat else int(old.range_cm)) if old else None
    reach_label, longest = ("Swiftness", 20) if melee else ("Range in cm", 500)
    dice_label = "Attacks" if melee else "Rate of fire"
    old_strength = old.strength if old else None
    reach, firepower, accuracy, dice, strength = ask.form(
        weapon.name,
        Number(f"{key}/reach", reach_label, high=longest, default=old_reach),
        Text(
            f"{key}/firepower",
            "Firepower or type",
            default=old.firepower if old else "",
            optional=True,
            limit=WEAPON_NAME,
            when=not melee,
        ),
        Number(f"{key}/accuracy", "Accuracy", low=-3, high=3, default=old.accuracy if old else 0),
        Pick(f"{key}/dice", dice_label, _DICE, default=old.dice if old else None),
        Number(f"{key}/strength", "Strength", low=1, high=20, default=old_strength),
    )
    figures = Profile(accuracy=accuracy, dice=dice, strength=strength)
    if melee:
        figures.swiftness = reach
    else:
        figures.range_cm, figures.firepower = str(reach), firepower
    return figures


def _enter_figures(game: Titans, ask: Ask, log: Log, key: str, weapon: Weapon) -> Weapon:
    others = [known for known in game.state.imperial if known.name != weapon.name]
    if len(others) >= _MOST_PROFILES:
        raise Refusal(f"A campaign keeps {_MOST_PROFILES} Imperial profiles, so use one of those.")
    figures, old = _ask_figures(ask, key, weapon), next(iter(weapon.profiles), None)
    entered = Weapon(name=weapon.name, profiles=[figures], close_combat=weapon.close_combat)
    if figures != old:
        game.state.imperial = [*others, entered]
        if old:
            log.line(f"Was: {old}", weapon.name)
        log.line(str(figures), weapon.name)
        if figures.firepower:
            log.line(f"Firepower {figures.firepower}", weapon.name)
    return entered


def profile(game: Titans, ask: Ask, log: Log) -> None:
    """Enter an Imperial weapon's figures for the whole campaign, or correct them."""
    imperial = [w for w in weapons.armoury(game.state.imperial) if weapons.is_imperial(w)]
    options = [*map(_option, imperial), _ANOTHER]
    name = game.subject or ask.one("Imperial weapons", Pick("weapon", "Which weapon?", options)).id
    if name == _ANOTHER.id:
        weapon = _ask_name(game, ask, "weapon", "Imperial weapon")
    else:
        weapon = weapons.named(name[:WEAPON_NAME], game.state.imperial)
    if not weapons.is_imperial(weapon):
        raise Refusal(f"The {weapon.name}'s figures are printed, so see them with /titans weapon.")
    if name != _ANOTHER.id and all(weapon.name != listed.name for listed in weapons.IMPERIAL):
        kind = YesNo("kind", "Kind", default=weapon.close_combat, yes="Close combat", no="Gun")
        weapon = weapon.model_copy(update={"close_combat": ask.one(weapon.name, kind)})
    _enter_figures(game, ask, log, "weapon", weapon)
    check_changed(log)
