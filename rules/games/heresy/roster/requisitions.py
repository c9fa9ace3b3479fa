"""The eleven Requisition Requests, and when RP can be spent on them."""

from collections.abc import Sequence

from rules.campaign.commitment import check_free
from rules.common.forces import requisitions
from rules.common.forces.requisitions import Requisition
from rules.common.forces.shop import Extra, buy_extra
from rules.common.steps import for_faction, one_of, pick_or_type
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.tables import Row
from rules.engine.text import count, fold
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Character, Heresy, Member, Unit
from rules.games.heresy.data.skills import ADVANCED_SKILLS, WARLORD_TRAITS
from rules.games.heresy.data.tables import RANKS
from rules.games.heresy.roster import internment, spending
from rules.games.heresy.roster.casualties import log_member
from rules.games.heresy.roster.honours import HONOURS
from rules.season.play import for_forces

_PROMOTED, _REFITTED = "Field Promotion", "Armament Refitting"
_RECRUITS, _DRILLS = "Fresh Recruits", "Endless Combat Drills"
_WISDOM = "Beseech the Wisdom of the Ancients"
_OUTSIDE_THE_WINDOW = ("rearm", "even-in-death")
"""Internment checks its own timing, since it may also follow a death at once."""


def _ask_character(ask: Ask, unit: Unit, characters: Sequence[Character]) -> Character:
    return ask.one(ask.name_of(unit), Pick("character", "Which Character?", characters))


def _armoury(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    item = pick_or_type(game, ask, "item", "Agreed with an organiser", tables.ARMOURY)
    unit.armoury.append(item)
    log.unit(unit, f"From the Armoury: {item.name}")


def _warlord(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    character = _ask_character(ask, unit, unit.present)
    group = ask.one(character.name, Pick("group", "Which kind of trait?", WARLORD_TRAITS))
    table = for_faction(game, group, game.roster.legion)
    held = one_of(character.warlord_traits)
    trait = pick_or_type(game, ask, "trait", character.name, table, barred=held)
    character.warlord_traits.append(trait)
    log_member(log, Member(unit, character), f"Warlord Trait: {trait.name}")


def _fresh_recruits(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    spending.pay(game, log, _RECRUITS, 1 if unit.type == tables.INFANTRY else 2)
    requisitions.add_models(game, ask, log, unit)


def _wisdom(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    character = _ask_character(ask, unit, unit.present)
    held = one_of(character.skills)
    left = {t.id: [row for row in game.table(t).rows if not held(row)] for t in ADVANCED_SKILLS}
    groups = [table for table in ADVANCED_SKILLS if left[table.id]]
    group = ask.one(character.name, Pick("group", "Which kind of skill?", groups))
    which = Pick("skill", group.name, left[group.id], describe=lambda r: f"{r.cost} CP: {r.effect}")
    skill = ask.one(character.name, which)
    character.skills.append(skill)
    log_member(log, Member(unit, character), f"Advanced Skill: {skill.name}, +{skill.cost} CP")


def _promotion(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    character = _ask_character(ask, unit, unit.present)
    hint = "The next level of their kind, such as Centurion. They keep their options."
    profile = ask.one(character.name, Text("profile", "New profile", hint=hint))
    character.promotions.append(Row(name=_PROMOTED, effect=profile, cost=tables.PROMOTION_CP))
    log_member(log, Member(unit, character), f"Promoted to {profile}, +{tables.PROMOTION_CP} CP")


def _refitting(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    character = _ask_character(ask, unit, [one for one in unit.present if one.promotions])
    pieces, wargear = ask.form(
        character.name,
        Number("pieces", "Pieces of wargear swapped", low=1, high=20, default=1),
        Text("swapped", "What they now carry", hint="From their new profile's basic wargear."),
    )
    character.promotions.append(Row(name=_REFITTED, effect=wargear, cost=pieces))
    log_member(log, Member(unit, character), f"Refitted with {wargear}, +{pieces} CP")


def _repair(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    character = _ask_character(ask, unit, [one for one in unit.present if one.scars])
    recovers = requisitions.remove_scar(ask, character.name, character.scars)
    log_member(log, Member(unit, character), recovers)


def _rearm(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    before, enhanced = fold(unit.wargear), requisitions.replaced_question("replaced", unit)
    replaced = requisitions.rearm(game, ask, log, unit, enhanced)
    replaced += [
        w for w in enhanced.items if fold(w) in before and fold(w) not in fold(unit.wargear)
    ]
    if replaced:
        raise Refusal(f"Rearm can't replace an Enhanced weapon, so keep the {replaced[0]}.")


def _drills(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    registry = game.roster
    hint = "Over the whole campaign. Everyone will see your answer."
    missed = ask.one(_DRILLS, Number("missed", "Games you couldn't play", high=99, hint=hint))
    registry.drills += 1
    if missed < (needed := registry.drills * tables.MISSED_GAMES_A_DRILL):
        raise Refusal(
            f"Endless Combat Drills is sold once for every two missed games, so wait until you "
            f"have missed {needed}."
        )
    log.line(f"{count(missed, 'game')} missed")
    short = (RANKS.next_at(unit) or unit.xp) - unit.xp
    RANKS.award(log, unit, _DRILLS, [(short, "the drills")])
    HONOURS.settle(game, ask, log, [unit])


# Why a unit may not take a requisition, worded to follow its name. Empty when it may.


def _no_card(game: Heresy, unit: Unit) -> str:
    if unit.unique:
        return "is Unique and never advances"
    return "" if unit.state == "ready" else f"is {unit.state}"


def _no_leader(game: Heresy, unit: Unit) -> str:
    return _no_card(game, unit) or ("" if unit.present else "has no Character")


def _too_senior(game: Heresy, unit: Unit) -> str:
    is_grizzled = unit.rank >= RANKS.named("Grizzled")
    return _no_card(game, unit) or ("has reached Grizzled" if is_grizzled else "")


def _no_recruits(game: Heresy, unit: Unit) -> str:
    is_alone = tables.INDEPENDENT in unit.keywords
    return _too_senior(game, unit) or ("is an Independent Character" if is_alone else "")


def _unblooded(game: Heresy, unit: Unit) -> str:
    is_blooded = unit.rank >= RANKS.named("Blooded")
    return _no_leader(game, unit) or ("" if is_blooded else "is not yet Blooded")


def _no_fatality(game: Heresy, unit: Unit) -> str:
    return "" if any(one.state == "dead" for one in unit.characters) else "has had no Fatality"


def _unpromoted(game: Heresy, unit: Unit) -> str:
    return "" if any(one.promotions for one in unit.present) else "has had no Field Promotion"


def _no_scar(game: Heresy, unit: Unit) -> str:
    return "" if any(one.scars for one in unit.present) else "has no Character here with a scar"


ALL: list[Requisition[Heresy, Unit]] = [
    requisitions.increase_supply(tables.SUPPLY_INCREASE),
    Requisition("armoury", "Access the Armoury", 1, "an item for a unit", _armoury, _no_card),
    Requisition("warlord", "Birth of a Warlord", 1, "a Warlord Trait", _warlord, _no_leader),
    Requisition("recruits", _RECRUITS, "1-2 RP", "more models", _fresh_recruits, _no_recruits),
    Requisition("wisdom", _WISDOM, 2, "an Advanced Skill", _wisdom, _no_leader),
    Requisition("promotion", _PROMOTED, 2, "a Character's next profile", _promotion, _unblooded),
    Requisition("refitting", _REFITTED, 1, "wargear after a promotion", _refitting, _unpromoted),
    Requisition("repair", "Repair and Recuperate", 2, "remove a scar", _repair, _no_scar),
    Requisition("rearm", "Rearm and Resupply", 1, "change wargear, at any time", _rearm, _no_card),
    Requisition("drills", _DRILLS, 2, "a rank, for missed games", _drills, _too_senior),
    Requisition(
        "even-in-death",
        internment.EVEN_IN_DEATH,
        f"{internment.COST} RP",
        "return as a Dreadnought",
        internment.inter_from,
        _no_fatality,
    ),
]


def _pay_for_extra(game: Heresy, log: Log, what: str, cost: int) -> None:
    if cost:
        spending.check_window(game, what)
        spending.pay(game, log, what, cost)
    else:
        log.line(f"{what}: no RP")


def has_fruit(game: Heresy) -> bool:
    return bool(game.roster.fruit)


def requisition(game: Heresy, ask: Ask, log: Log) -> None:
    shut = (
        "Until your last battle of this Chapter is played, RP buy only Rearm and Resupply, "
        "a Fruit of Victory, or a chassis for someone who has just died."
    )
    shop = for_forces.shop(game)
    chosen = requisitions.choose(game, ask, ALL, shop, "" if spending.window_open(game) else shut)
    is_fruit = chosen.id == game.roster.fruit
    if not is_fruit:
        check_free(game)
    if isinstance(chosen, Extra):
        buy_extra(game, ask, log, shop, chosen, _pay_for_extra)
    else:
        _check_timing(game, ask, chosen)
        requisitions.buy(
            game, ask, log, chosen, spending.pay_for_fruit if is_fruit else spending.pay
        )
    if game.roster.rp > 0 and spending.window_open(game):
        log.offers.append(Button("Another requisition", do("requisition")))


def _check_timing(game: Heresy, ask: Ask, chosen: Requisition[Heresy, Unit]) -> None:
    was_fruit = ask.on_the_day("fruit-held", game.roster.fruit) == chosen.id
    if chosen.id not in (*_OUTSIDE_THE_WINDOW, game.roster.fruit):
        if was_fruit and not spending.window_open(game):
            raise Refusal("The Fruit of Victory that allowed it is gone, so it is dropped.")
        spending.check_window(game, chosen.name)
