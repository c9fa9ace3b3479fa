"""The eleven Requisition Requests, and when RP can be spent on them."""

from collections.abc import Sequence
from functools import partial

from rules.campaign.commitment import check_free
from rules.common.forces import requisitions, supply
from rules.common.forces.editing import wargear_question
from rules.common.forces.requisitions import Requisition
from rules.common.forces.shop import Extra, buy_extra
from rules.common.steps import for_faction, one_of, pick_or_type
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.tables import Row
from rules.engine.text import count, fold
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Character, Heresy, Member, Unit
from rules.games.heresy.data.skills import ADVANCED_SKILLS, WARLORD_TRAITS
from rules.games.heresy.data.tables import RANKS
from rules.games.heresy.roster import eligibility, internment, spending
from rules.games.heresy.roster.casualties import log_member
from rules.games.heresy.roster.honours import roll_honours
from rules.season.play import for_forces

HeresyRequisition = Requisition[Heresy, Unit]

_PROMOTED, _REFITTED = "Field Promotion", "Armament Refitting"


def _pay(game: Heresy, log: Log, requisition: HeresyRequisition, cost: int) -> None:
    if game.roster.fruit == requisition.id:
        spending.pay_with_new_rp(game, log, f"{requisition.name} (Fruit of Victory)")
    else:
        spending.pay(game, log, requisition.name, cost)


def _ask_character(ask: Ask, unit: Unit, characters: Sequence[Character]) -> Character:
    return ask.one(ask.name_of(unit), Pick("character", "Which Character?", characters))


def _armoury(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, ARMOURY, 1)
    item = pick_or_type(game, ask, "item", "Agreed with an organiser", tables.ARMOURY)
    unit.armoury.append(item)
    log.unit(unit, f"From the Armoury: {item.name}")


def _warlord(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, WARLORD, 1)
    character = _ask_character(ask, unit, unit.present)
    group = ask.one(character.name, Pick("group", "Which kind of trait?", WARLORD_TRAITS))
    table = for_faction(game, group, game.roster.legion)
    held = one_of(character.warlord_traits)
    trait = pick_or_type(game, ask, "trait", character.name, table, barred=held)
    character.warlord_traits.append(trait)
    log_member(log, Member(unit, character), f"Warlord Trait: {trait.name}")


def _fresh_recruits(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, RECRUITS, 1 if unit.type == tables.INFANTRY else 2)
    requisitions.add_models(game, ask, log, unit)


def _wisdom(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, WISDOM, 2)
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
    _pay(game, log, PROMOTION, 2)
    character = _ask_character(ask, unit, unit.present)
    hint = "The next level of their kind, such as Centurion. They keep their options."
    profile = ask.one(character.name, Text("profile", "New profile", hint=hint))
    character.promotions.append(Row(name=_PROMOTED, effect=profile, cost=tables.PROMOTION_CP))
    log_member(log, Member(unit, character), f"Promoted to {profile}, +{tables.PROMOTION_CP} CP")


def _refitting(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, REFITTING, 1)
    character = _ask_character(ask, unit, eligibility.promoted(unit))
    pieces, wargear = ask.form(
        character.name,
        Number("pieces", "Pieces of wargear swapped", low=1, high=20, default=1),
        Text("swapped", "What they now carry", hint="From their new profile's basic wargear."),
    )
    character.promotions.append(Row(name=_REFITTED, effect=wargear, cost=pieces))
    log_member(log, Member(unit, character), f"Refitted with {wargear}, +{pieces} CP")


def _repair(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, REPAIR, 2)
    character = _ask_character(ask, unit, eligibility.scarred(unit))
    which = Pick("scar", "Remove which scar?", character.scars, describe=lambda scar: scar.effect)
    scar = ask.one(character.name, which)
    character.scars.remove(scar)
    log_member(log, Member(unit, character), f"Recovers from {scar.name}")


def _rearm(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, REARM, 1)
    enhanced = requisitions.enhanced_weapons(unit)
    wargear, points, replaced = ask.form(
        ask.name_of(unit),
        wargear_question(unit.wargear),
        supply.points_question(unit.points),
        Many("replaced", "Does it replace any of these?", enhanced),
    )
    replaced += [
        w for w in enhanced if fold(w) in fold(unit.wargear) and fold(w) not in fold(wargear)
    ]
    if replaced:
        raise Refusal(f"Rearm can't replace an Enhanced weapon, so keep the {replaced[0]}.")
    if (wargear, points) == (unit.wargear, unit.points):
        raise Refusal("That is the wargear it has, so change it or keep your RP.")
    requisitions.rearm(game, log, unit, wargear, points)


def _drills(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    _pay(game, log, DRILLS, 2)
    registry = game.roster
    hint = "Over the whole campaign. Everyone will see your answer."
    missed = ask.one(DRILLS.name, Number("missed", "Games you couldn't play", high=99, hint=hint))
    registry.drills += 1
    if missed < (needed := registry.drills * tables.MISSED_GAMES_A_DRILL):
        raise Refusal(
            f"Endless Combat Drills is sold once for every two missed games, so wait until you "
            f"have missed {needed}."
        )
    log.line(f"{count(missed, 'game')} missed")
    short = (RANKS.next_at(unit) or unit.xp) - unit.xp
    RANKS.award(log, unit, DRILLS.name, [(short, "the drills")])
    roll_honours(game, ask, log, [unit])


SUPPLY = HeresyRequisition(
    "supply", "Increase Supply Limit", "1 RP", f"+{tables.SUPPLY_INCREASE} points"
)
ARMOURY = HeresyRequisition(
    "armoury", "Access the Armoury", "1 RP", "an item for a unit", _armoury, eligibility.no_card
)
WARLORD = HeresyRequisition(
    "warlord", "Birth of a Warlord", "1 RP", "a Warlord Trait", _warlord, eligibility.no_character
)
RECRUITS = HeresyRequisition(
    "recruits", "Fresh Recruits", "1-2 RP", "more models", _fresh_recruits, eligibility.no_recruits
)
WISDOM = HeresyRequisition(
    "wisdom",
    "Beseech the Wisdom of the Ancients",
    "2 RP",
    "an Advanced Skill",
    _wisdom,
    eligibility.no_character,
)
PROMOTION = HeresyRequisition(
    "promotion", _PROMOTED, "2 RP", "a Character's next profile", _promotion, eligibility.unblooded
)
REFITTING = HeresyRequisition(
    "refitting",
    _REFITTED,
    "1 RP",
    "wargear after a promotion",
    _refitting,
    eligibility.no_promotion,
)
REPAIR = HeresyRequisition(
    "repair", "Repair and Recuperate", "2 RP", "remove a scar", _repair, eligibility.no_scar
)
REARM = HeresyRequisition(
    "rearm",
    "Rearm and Resupply",
    "1 RP",
    "change wargear, at any time",
    _rearm,
    eligibility.no_card,
)
DRILLS = HeresyRequisition(
    "drills",
    "Endless Combat Drills",
    "2 RP",
    "a rank, for missed games",
    _drills,
    eligibility.too_senior,
)
EVEN_IN_DEATH = HeresyRequisition(
    "even-in-death",
    internment.EVEN_IN_DEATH,
    f"{internment.COST} RP",
    "return as a Dreadnought",
    internment.inter_from,
    eligibility.no_fatality,
)
ALL = (
    SUPPLY,
    ARMOURY,
    WARLORD,
    RECRUITS,
    WISDOM,
    PROMOTION,
    REFITTING,
    REPAIR,
    REARM,
    DRILLS,
    EVEN_IN_DEATH,
)


def on_offer(game: Heresy) -> list[HeresyRequisition]:
    return [one for one in ALL if for_forces.sells(game, one.name)]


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
    if chosen.id != game.roster.fruit:
        check_free(game)
    if isinstance(chosen, Extra):
        buy_extra(game, ask, log, shop, chosen, partial(_pay_for_extra, game, log))
    else:
        _buy(game, ask, log, chosen)
    if game.roster.rp > 0 and spending.window_open(game):
        log.offers.append(Button("Another requisition", do("requisition")))


def _buy(game: Heresy, ask: Ask, log: Log, chosen: HeresyRequisition) -> None:
    was_fruit = ask.on_the_day("fruit-held", game.roster.fruit) == chosen.id
    # Internment checks its own timing, since it may also follow a death at once.
    if chosen not in (REARM, EVEN_IN_DEATH) and chosen.id != game.roster.fruit:
        if was_fruit and not spending.window_open(game):
            raise Refusal("The Fruit of Victory that allowed it is gone, so it is dropped.")
        spending.check_window(game, chosen.name)
    if chosen.buy:
        requisitions.buy_for_a_unit(game, ask, log, chosen)
    else:
        _pay(game, log, SUPPLY, 1)
        supply.raise_limit(game.roster, tables.SUPPLY_INCREASE, log)
