"""What Requisition Points buy."""

from collections.abc import Iterable

from rules.campaign.commitment import check_free
from rules.common.choices import choosing
from rules.common.forces import requisitions, supply
from rules.common.forces.requisitions import Requisition
from rules.common.forces.shop import Extra, buy_extra
from rules.common.forces.supply import spend_rp
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import Crusade, Enhancement, Unit
from rules.season.play import for_forces

_REPAIR, _RECRUITS = "Repair and Recuperate", "Fresh Recruits"


def _replaced_question(unit: Unit) -> Many[str]:
    hint = "A replaced weapon loses its modifications or relic."
    return requisitions.replaced_question(f"replaced/{unit.id}", unit, hint)


def _lose_honours_on(log: Log, unit: Unit, weapons: list[str]) -> None:
    for honour in [honour for honour in unit.honours if honour.weapon in weapons]:
        unit.honours.remove(honour)
        log.unit(unit, f"Loses {honour.name}")


def replace_weapons(ask: Ask, log: Log, unit: Unit) -> None:
    _lose_honours_on(log, unit, ask.one(ask.name_of(unit), _replaced_question(unit)))


def heroes_cost(enhancements: int) -> int:
    return min(1 + enhancements, 3)


def _as_it_joins(game: Crusade, unit: Unit) -> bool:
    anyone = game.settings.joining_enhancement == "any Character"
    return not unit.battles and (anyone or unit.first_character)


def replaces_honour(game: Crusade, unit: Unit) -> bool:
    instead = game.settings.rank_enhancement == "instead of the honour"
    return instead and not _as_it_joins(game, unit)


def _no_enhancement(game: Crusade, unit: Unit) -> str:
    if not for_forces.sells(game, RENOWNED_HEROES.name):
        return "can't buy an Enhancement in this campaign"
    if tables.EPIC_HERO in unit.keywords:
        return "is an Epic Hero"
    if not unit.character:
        return "is not a Character"
    if unit.enhancement:
        return "already has an Enhancement"
    if unit.shamed_by:
        return f"has the {unit.shamed_by} scar"
    if not (_as_it_joins(game, unit) or unit.promoted or game.stays_bought):
        joined = "just joined" if unit.battles else "joined as the force's first Character"
        return f"has neither {joined} nor just gained a rank"
    if replaces_honour(game, unit) and not unit.honours_owed:
        return "has taken its honour instead"
    return ""


def has_new_hero(game: Crusade) -> bool:
    """Whether a Character has just gained a rank, and may take an Enhancement for it."""
    return any(unit.promoted and not _no_enhancement(game, unit) for unit in game.roster.units)


def renowned_heroes(game: Crusade, ask: Ask, log: Log, unit: Unit) -> str:
    """Buy an Enhancement, and give its name."""
    if not unit.promoted:
        check_free(game)
    force = game.roster
    instead = replaces_honour(game, unit)
    if instead and ask.rolled_on(unit.honour_key):
        raise Refusal(
            f"{game.name_of(unit)} has rolled its honour, so take that with /crusade honours."
        )
    spend_rp(game, log, RENOWNED_HEROES.name, heroes_cost(force.enhancements))
    name, points, weapons = ask.form(
        game.name_of(unit),
        Text(f"enhancement/{unit.id}", "Enhancement", hint="From any Detachment it could use."),
        Number(f"enhancement/{unit.id}/points", "The Enhancement's points", high=999),
        _replaced_question(unit),
    )
    gained = f"Enhancement: {name}"
    log.unit(unit, f"{gained}, instead of an honour" if instead else gained)
    supply.reprice(game, log, unit, unit.points + points)
    unit.enhancement = Enhancement(name=name, points=points)
    _lose_honours_on(log, unit, weapons)
    if instead:
        unit.settle_honour()
    force.use_first_character(unit)
    return name


def _for_its_rank(game: Crusade, ask: Ask, log: Log, unit: Unit, rank: int) -> None:
    key = f"hero/{unit.id}/{rank}"
    with choosing(game, ask, key):
        ask.on_the_day(f"{key}/bought", str(game.now.timestamp()))
        ask.chosen[key] = renowned_heroes(game, ask, log, unit)
    unit.invested = True


def _buy_enhancement(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    """One that is bought on a rank belongs to that rank, as its honour does."""
    rank, kept = unit.rank, ask.kept_choices(f"hero/{unit.id}")
    if _as_it_joins(game, unit):
        renowned_heroes(game, ask, log, unit)
    elif kept[0] <= rank if kept else unit.promoted:
        _for_its_rank(game, ask, log, unit, kept[0] if kept else rank)
    else:
        raise Refusal(f"{game.name_of(unit)} has yet to gain that rank, so wait until it does.")


def take_kept_enhancements(game: Crusade, ask: Ask, log: Log, units: Iterable[Unit]) -> None:
    """In a correction, buy those whose ranks now come later than their purchases did."""
    for unit in units:
        kept = ask.kept_choices(f"hero/{unit.id}")
        if kept and kept[0] <= unit.rank and not _no_enhancement(game, unit):
            bought = float(str(ask.earlier(f"hero/{unit.id}/{kept[0]}/bought") or 0))
            if bought <= game.now.timestamp():
                _for_its_rank(game, ask, log, unit, kept[0])


def _rearm(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    _lose_honours_on(log, unit, requisitions.rearm(game, ask, log, unit, _replaced_question(unit)))


def _repair(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    spend_rp(game, log, _REPAIR, min(1 + unit.honours_earned, 5))
    log.unit(unit, requisitions.remove_scar(ask, game.name_of(unit), unit.scars))


def _fresh_recruits(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    spend_rp(game, log, _RECRUITS, min(1 + (unit.honours_earned + 1) // 2, 4))
    requisitions.add_models(game, ask, log, unit)


def _no_scar(game: Crusade, unit: Unit) -> str:
    return "" if unit.scars else "has no Battle Scar"


def _no_veterans(game: Crusade, unit: Unit) -> str:
    if not unit.xp_cap:
        return "has no XP cap to lift"
    if unit.xp < tables.XP_CAP:
        return f"has yet to reach {tables.XP_CAP} XP"
    return ""


def _veterans(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    unit.veteran = True
    log.unit(unit, f"No XP cap, and up to {unit.honour_cap} honours")


RENOWNED_HEROES = Requisition(
    "heroes", "Renowned Heroes", "1-3 RP", "an Enhancement", _buy_enhancement, _no_enhancement
)
ALL: list[Requisition[Crusade, Unit]] = [
    requisitions.increase_supply(tables.SUPPLY_INCREASE),
    RENOWNED_HEROES,
    Requisition("rearm", "Rearm and Resupply", 1, "change wargear", _rearm),
    Requisition("repair", _REPAIR, "1-5 RP", "remove a scar", _repair, _no_scar),
    Requisition("recruits", _RECRUITS, "1-4 RP", "more models", _fresh_recruits),
    Requisition("veterans", "Legendary Veterans", 3, "lift its caps", _veterans, _no_veterans),
]


def in_the_rules(game: Crusade) -> list[Requisition[Crusade, Unit]]:
    return [one for one in ALL if one.id != "veterans" or game.settings.legendary_veterans]


def requisition(game: Crusade, ask: Ask, log: Log) -> None:
    shop = for_forces.shop(game)
    chosen = requisitions.choose(game, ask, in_the_rules(game), shop)
    if chosen is not RENOWNED_HEROES:
        check_free(game)
    if isinstance(chosen, Extra):
        buy_extra(game, ask, log, shop, chosen, spend_rp)
    else:
        requisitions.buy(game, ask, log, chosen, spend_rp)
    if game.roster.rp > 0:
        log.offers.append(Button("Another requisition", do("requisition")))
