"""An army list as an Order of Battle, with any Crusade progress that it carries."""

from collections.abc import Sequence
from functools import partial

from rules.common.forces import imports, supply
from rules.common.forces.import_review import Importer
from rules.common.importing import ask_to_join, given_list
from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Text
from rules.engine.sheets import Button, do
from rules.engine.text import dotted
from rules.games.crusade.data import offered, tables
from rules.games.crusade.data.models import Crusade, Enhancement, OrderOfBattle, Unit
from rules.games.crusade.roster import changes, listed_enhancements, listed_progress, unit_keywords
from rules.lists import ArmyList, ListedUnit
from rules.season.play import for_forces

_TITLE = "Your Crusade force"


def _make(game: Crusade, listed: ListedUnit) -> Unit:
    unit = Unit(**imports.card(game.roster, listed).model_dump())
    unit.keywords = [keyword for keyword in offered.keywords(game) if listed.has(keyword)]
    unit.keywords_partial = not listed.keywords_complete
    if listed.legends and tables.LEGENDS not in unit.keywords:
        unit.keywords.append(tables.LEGENDS)
    if listed.enhancement:
        name, points = listed.enhancement.name, listed.enhancement.points
        unit.enhancement = Enhancement(name=name, points=points or 0)
    # Once a force has fought here, Warclerk's books are the record.
    if not game.roster.battles:
        listed_progress.carry_over(game, unit, listed)
    return unit


def _correct(game: Crusade, ask: Ask, key: str, units: Sequence[Unit]) -> None:
    questions = [
        changes.keywords_question(game, unit.keywords, f"{key}/{unit.id}", unit.name)
        for unit in units
    ]
    for unit, keywords in zip(units, ask.form("Keywords", *questions), strict=True):
        unit.keywords = keywords
        unit_keywords.remember_stated(game, unit)


def _ask_about_joining(game: Crusade, ask: Ask, new: Sequence[Unit]) -> None:
    unit_keywords.settle_exceptions(game, ask, new)
    listed_progress.ask_about_honours(ask, new)


def _take_figures(game: Crusade, log: Log, army: ArmyList) -> None:
    force = game.roster
    limit = army.supply_limit or force.supply_limit
    rp = force.rp if army.requisition_points is None else army.requisition_points
    if not army.supply_limit and limit > game.settings.starting_supply:
        rp = min(rp, force.rp)  # The limit that RP have bought here stays, so they stay spent.
    log_change(log, None, "Supply Limit", force.supply_limit, limit)
    log_change(log, None, "RP", force.rp, min(rp, game.settings.rp_cap))
    if rp > game.settings.rp_cap:
        log.line(f"The list has {rp} RP, but the cap is {game.settings.rp_cap}.")
    if limit > force.supply_limit:
        log.news(f"Its list brings a Supply Limit of {limit:,}")
    force.supply_limit, force.rp = limit, min(rp, game.settings.rp_cap)


def create(game: Crusade, ask: Ask, log: Log) -> None:
    faction = changes.faction_question()
    name, army = ask_to_join(game, ask, _TITLE, faction, of="40k")
    force = game.enrol(OrderOfBattle.founded(game.settings, name=name, faction=ask[faction]))
    if army:
        _bring_in(game, ask, log, army)
        return
    if force.faction:
        log.line(force.faction)
    supply.welcome(log, force)


def import_list(game: Crusade, ask: Ask, log: Log) -> None:
    army = given_list(game, ask, of="40k")
    if not game.roster_id:
        named = Text("name", "Order of Battle name", default=army.name)
        name, faction = ask.form(_TITLE, named, changes.faction_question(army.faction))
        game.enrol(OrderOfBattle.founded(game.settings, name=name, faction=faction))
        log.title = f"{game.name_of(game.roster)} joins"
    _bring_in(game, ask, log, army)


def _bring_in(game: Crusade, ask: Ask, log: Log, army: ArmyList) -> None:
    force = game.roster
    force.faction = force.faction or army.faction
    if any(unit.battles_survived for unit in army.units):
        army.unread.append("Battles survived")
    if not (force.units or force.battles):
        _take_figures(game, log, army)
    sells_supply = for_forces.sells(game, supply.INCREASE_SUPPLY)
    importer = Importer[Unit](
        start_counter=partial(for_forces.start_counter, game),
        make=partial(_make, game),
        describe=lambda unit: dotted(*unit.keywords, listed_progress.xp_text(unit)),
        correct=partial(_correct, game),
        ask_about_joining=partial(_ask_about_joining, game, ask),
        progress=listed_progress.progress_lines,
        price=lambda unit, listed: listed_enhancements.price(ask, log, unit, listed),
        to_change_datasheet="If its codex allows that, use /crusade datasheet.",
        supply_an_rp=tables.SUPPLY_INCREASE if sells_supply else 0,
    )
    proposal = imports.propose(force, ask, log, army, importer)
    has_progress = any(unit.xp for unit in army.units)
    earned_elsewhere = not force.battles and (army.supply_limit or has_progress)
    decided = {} if earned_elsewhere else listed_enhancements.decide(game, ask, log, proposal.new)
    imports.bring_in(game, ask, log, proposal)
    changes.note_first_characters(force, proposal.joining)
    listed_enhancements.settle(game, log, proposal.joining, decided)
    if force.battles and proposal.joining and has_progress:
        log.line("This force has fought here, so new units start without the list's progress.")
    imports.summarise_force(log, force)
    if any(unit.honours_owed for unit in proposal.joining):
        log.offers.append(Button("Pick honours", do("honours"), "primary"))
