"""Picking weapons from the catalogue, and overwriting what they cost."""

from collections.abc import Sequence

from rules.engine.ask import Ask
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Question
from rules.engine.text import find
from rules.games.knights.data import catalogue
from rules.games.knights.data.catalogue import BATTLE_STANDARD, BannerType, Gear, TitanClass
from rules.games.knights.data.units import Banner, Knight, Titan, Unit, Weapon

REARM = Option("weapons", "Change the weapons")
OVERWRITE = Option("costs", "Overwrite the costs", "If your book differs")
_DEAREST = 9_999


def _price(gear: Gear) -> str:
    return f"+{gear.cost} pts"


def arms_question(key: str, label: str, kind: BannerType, held: str = "") -> Question[Gear | None]:
    if not kind.arms:
        return Maybe(key, label, kind.arms)
    default = next((arms for arms in kind.arms if arms.name == held), kind.arms[0])
    return Pick(key, label, kind.arms, default=default, describe=_price)


def options_question(
    key: str, label: str, offered: Sequence[Gear], held: Sequence[str] = ()
) -> Many[Gear]:
    default = [gear for gear in offered if gear.name in held]
    return Many(key, label, offered, default=default, describe=_price)


def new_knight(kind: BannerType, number: int, arms: Gear | None, options: list[Gear]) -> Knight:
    body = kind.leader_cost if number == 1 else kind.other_cost
    return Knight(
        number=number,
        arms=arms.name if arms else "",
        options=[gear.name for gear in options],
        cost=body + sum(gear.cost for gear in [arms, *options] if gear),
    )


def _rearm_knights(ask: Ask, banner: Banner, knights: Sequence[Knight]) -> None:
    """A Knight whose weapons change takes the catalogue's cost. The others keep theirs."""
    kind = find(catalogue.BANNER_TYPES, banner.type)
    questions = []
    for k in knights:
        offered = [*kind.options, BATTLE_STANDARD] if k.number == 1 else kind.options
        arms = arms_question(f"arms/{k.id}", f"{k.name}: weapons", kind, k.arms)
        options = options_question(f"options/{k.id}", f"{k.name}: options", offered, k.options)
        questions.append((arms, options))
    ask.form(ask.name_of(banner), *(question for pair in questions for question in pair))
    for knight, (arms, options) in zip(knights, questions, strict=True):
        armed = new_knight(kind, knight.number, ask[arms], ask[options])
        if armed.gear != knight.gear:
            knight.arms, knight.options, knight.cost = armed.arms, armed.options, armed.cost


def overwrite_knights(ask: Ask, title: str, knights: Sequence[Knight], key: str = "cost") -> None:
    questions = [
        Number(
            f"{key}/{k.id}", f"{k.name}, with weapons", hint=k.gear, high=_DEAREST, default=k.cost
        )
        for k in knights
    ]
    for knight, cost in zip(knights, ask.form(title, *questions), strict=True):
        knight.cost = cost


def mount_questions(kind: TitanClass, held: Sequence[Weapon] = ()) -> list[Pick[Gear]]:
    fitted = {weapon.mount: weapon.name for weapon in held}
    questions = []
    for mount, weapons in kind.mounts.items():
        default = next((w for w in weapons if w.name == fitted.get(mount)), weapons[0])
        questions.append(Pick(f"mount/{mount}", mount, weapons, default=default, describe=_price))
    return questions


def mounted(ask: Ask, questions: Sequence[Pick[Gear]]) -> list[Weapon]:
    return [Weapon(mount=q.label, name=ask[q].name, cost=ask[q].cost) for q in questions]


def _rearm_titan(ask: Ask, titan: Titan) -> None:
    questions = mount_questions(find(catalogue.TITAN_CLASSES, titan.type), titan.weapons)
    ask.form(ask.name_of(titan), *questions)
    kept = {(weapon.mount, weapon.name): weapon for weapon in titan.weapons}
    titan.weapons = [kept.get((new.mount, new.name), new) for new in mounted(ask, questions)]


def hull_question(key: str, hull: int) -> Number:
    return Number(key, "Cost without weapons", high=_DEAREST, default=hull)


def _overwrite_titan(ask: Ask, titan: Titan) -> None:
    weapons = [
        Number(f"cost/{w.mount}", f"{w.mount}: {w.name}", high=_DEAREST, default=w.cost)
        for w in titan.weapons
    ]
    hull = hull_question("cost/hull", titan.hull)
    titan.hull, *costs = ask.form(ask.name_of(titan), hull, *weapons)
    for weapon, cost in zip(titan.weapons, costs, strict=True):
        weapon.cost = cost


def customise(ask: Ask, unit: Unit, ticked: list[Option], knights: Sequence[Knight] = ()) -> None:
    """Ask for the weapons and costs, if ticked, of a unit or of some of a Banner's Knights."""
    rearms = any(option.id == REARM.id for option in ticked)  # Each form words it differently.
    if isinstance(unit, Titan):
        if rearms:
            _rearm_titan(ask, unit)
        if OVERWRITE in ticked:
            _overwrite_titan(ask, unit)
        return
    if rearms:
        _rearm_knights(ask, unit, knights or unit.standing)
    if OVERWRITE in ticked:
        overwrite_knights(ask, ask.name_of(unit), knights or unit.standing)


def catalogue_cost(unit: Unit, knights: Sequence[Knight] = ()) -> int:
    """What a unit, or some of a Banner's Knights, would cost with nothing overwritten."""
    if isinstance(unit, Titan):
        engine = find(catalogue.TITAN_CLASSES, unit.type)
        return engine.hull + sum(find(engine.mounts[w.mount], w.name).cost for w in unit.weapons)
    kind = find(catalogue.BANNER_TYPES, unit.type)
    prices = {gear.name: gear.cost for gear in (*kind.arms, *kind.options, BATTLE_STANDARD)}
    return sum(
        new_knight(kind, k.number, None, []).cost
        + sum(prices.get(gear, 0) for gear in (k.arms, *k.options))
        for k in knights or unit.standing
    )
