"""Founding and changing an Order of Battle."""

from collections.abc import Sequence

from rules.common.forces import supply
from rules.common.forces.editing import edit_card, wargear_question
from rules.common.forces.supply import gain_rp
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Text
from rules.engine.sheets import Button, do
from rules.games.crusade.data import offered
from rules.games.crusade.data.models import Crusade, OrderOfBattle, Unit
from rules.games.crusade.data.tables import LOCKED_KEYWORDS
from rules.games.crusade.roster import unit_keywords
from rules.games.crusade.roster.requisitions import RENOWNED_HEROES, replace_weapons


def faction_question(default: str = "") -> Text:
    return Text("faction", "Faction", default=default, optional=True)


def keywords_question(
    game: Crusade, default: Sequence[str] = (), key: str = "keywords", label: str = "Keywords"
) -> Many[str]:
    return Many(key, label, [*dict.fromkeys([*offered.keywords(game), *default])], default=default)


def note_first_characters(force: OrderOfBattle, joining: Sequence[Unit]) -> None:
    """Characters that arrive in one list tie for first."""
    characters = [unit for unit in joining if unit.character and unit.gains_xp]
    for unit in characters:
        unit.first_character |= not force.has_had_character
    force.has_had_character |= bool(characters)


def add(game: Crusade, ask: Ask, log: Log) -> None:
    force = game.roster
    datasheet, name, points, keywords, wargear = ask.form(
        "Add a unit",
        Text("datasheet", "Datasheet"),
        Text("name", "Its own name", optional=True),
        supply.points_question(),
        keywords_question(game),
        wargear_question(),
    )
    supply.check_fits(game, name or datasheet, points)
    unit = Unit(
        id=force.new_id(),
        name=name or datasheet,
        datasheet=datasheet,
        points=points,
        keywords=keywords,
        wargear=wargear,
    )
    supply.join(force, log, unit, *keywords)
    unit_keywords.remember_stated(game, unit)
    note_first_characters(force, [unit])
    log.offers.append(Button("Add another", do("add")))
    if not RENOWNED_HEROES.barred(game, unit):
        log.offers.append(RENOWNED_HEROES.button(unit))


def edit(game: Crusade, ask: Ask, log: Log) -> None:
    unit = supply.pick(game, ask, "Edit a unit")
    before = unit.model_copy()
    why = "Its wargear, size and caps are locked: see its requisitions."
    keywords = keywords_question(game, unit.keywords)
    if unit.has_history:
        keywords.items = [keyword for keyword in keywords.items if keyword not in LOCKED_KEYWORDS]
    kept = [keyword for keyword in unit.keywords if keyword not in keywords.items]
    unit.keywords = [keyword for keyword in unit.keywords if keyword not in kept]
    edit_card(game, ask, log, unit, keywords, locked=unit.locked, why=why)
    unit_keywords.set_keywords(game, unit, [*kept, *unit.keywords])
    if unit.keywords != before.keywords:
        unit_keywords.remember_stated(game, unit)
    note_first_characters(game.roster, [unit])
    if (unit.points, unit.models, unit.wargear) != (before.points, before.models, before.wargear):
        unit.refit = False
        replace_weapons(ask, log, unit)


def grant_rp(game: Crusade, amount: int, log: Log) -> None:
    lost = gain_rp(game.roster, amount, game.settings.rp_cap)
    gained = f"+{amount} RP, now {game.roster.rp}"
    log.line(f"{gained} ({lost} lost at the cap)" if lost else gained)
