"""Founding a Household or Legion, and changing what is on it."""

from collections import Counter

from rules.campaign.commitment import check_free
from rules.common.editing import write_answers
from rules.common.experience import set_xp
from rules.common.steps import log_change, pick_unit, roster_name
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.tables import Row
from rules.engine.text import dotted
from rules.games.knights.data.descriptions import itemised
from rules.games.knights.data.households import HOUSEHOLDS
from rules.games.knights.data.models import ALLEGIANCES, Commander, Household, Knights, Pilot
from rules.games.knights.data.tables import BANNERS_A_TITAN, HOUSEHOLD_BONUS
from rules.games.knights.data.units import Banner, Titan, Unit
from rules.games.knights.roster import armoury, outfitting
from rules.games.knights.roster.buying import allied_legions, damage_question, too_many_titans
from rules.games.knights.roster.commanders import quality_questions
from rules.games.knights.roster.outfitting import OVERWRITE, REARM

_HOUSEHOLD = Option("household", "Knight Household", f"+{HOUSEHOLD_BONUS} Armoury points")
_LEGION = Option("legion", "Titan Legion", "Titans only")


def sides_tally(game: Knights) -> str:
    rosters = Counter(roster.allegiance for roster in game.rosters)
    return dotted(*(f"{rosters[side]} {side}" for side in ALLEGIANCES))


def create(game: Knights, ask: Ask, log: Log) -> None:
    level = armoury.agreed(game.settings.armoury)
    armoury.agreed(game.settings.income)
    fewer = min(ALLEGIANCES, key=[roster.allegiance for roster in game.rosters].count)
    hint = f"Keep the sides about even. So far: {sides_tally(game)}"
    name, kind, allegiance = ask.form(
        "Join the campaign",
        roster_name(game),
        Pick("kind", "What do you field?", [_HOUSEHOLD, _LEGION], default=_HOUSEHOLD),
        Pick("allegiance", "Allegiance", ALLEGIANCES, default=fewer, hint=hint),
    )
    legion = kind is _LEGION
    which_legion = Text("legion", "Which Legion?")
    house = ask.one(name, which_legion) if legion else _ask_house(game, ask, name)
    roster = game.enrol(Household(name=name, house=house, legion=legion, allegiance=allegiance))
    log.summary = dotted(kind.name, house, allegiance)
    log.line(log.summary)
    armoury.credit(roster, log, "Starting Armoury", level)
    armoury.credit(roster, log, "Household bonus", 0 if legion else HOUSEHOLD_BONUS)
    armoury.log_balance(roster, log)
    log.offers.append(Button("Buy a Titan" if legion else "Buy a Banner", do("add"), "primary"))


def _ask_house(game: Knights, ask: Ask, title: str) -> str:
    houses = [Option(row.name, row.name) for row in game.table(HOUSEHOLDS).rows]
    another = Option("", "Type another")
    house = ask.one(title, Pick("house", "Which Household?", [*houses, another]))
    if house is not another:
        return house.name
    return game.learn(HOUSEHOLDS, Row(name=ask.one(title, Text("house/name", "Household")))).name


def change_sides(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    before = roster.allegiance
    roster.allegiance = "Traitor" if before == "Loyalist" else "Loyalist"
    log.title = f"{game.name_of(roster)} changes sides"
    log_change(log, None, "Allegiance", before, roster.allegiance)


def edit(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    held = pick_unit(game, ask, "Edit", roster.units_and_pilots if game.subject else roster.cards)
    name = Text("name", "Name", default=held.name)
    if isinstance(held, Pilot):
        _edit_pilot(ask, log, held, name)
    else:
        _edit_unit(game, ask, log, held, name)
    write_answers(ask, log, held, held, name)


def _edit_pilot(ask: Ask, log: Log, pilot: Pilot, name: Text) -> None:
    if isinstance(pilot, Commander):
        _, note = quality_questions(pilot.quality)
        note.label = f"Effect of {pilot.quality.name}"
        _, effect = ask.form("Edit", name, note)
        log_change(log, pilot, pilot.quality.name, pilot.quality.effect, effect)
        pilot.quality = pilot.quality.model_copy(update={"effect": effect})
    else:
        _, xp = ask.form("Edit", name, Number("xp", "Crew XP", high=9_999, default=pilot.xp))
        set_xp(log, pilot, xp, "Entered by hand")


def _edit_unit(game: Knights, ask: Ask, log: Log, unit: Unit, name: Text) -> None:
    hint = "You pay any increase. Nothing is refunded."
    if game.roster.founding:
        hint = "The Armoury settles any difference."
    changes = Many("extras", "Anything else?", [REARM, OVERWRITE], hint=hint)
    if isinstance(unit, Banner):
        remark = Text("note", "Note", default=unit.note, optional=True, limit=limits.NOTE)
        ask.form("Edit", name, remark, changes)
        write_answers(ask, log, unit, unit, remark)
    else:
        _edit_titan(game, ask, log, unit, name, changes)
    if ask[changes]:
        check_free(game)
        before = unit.cost
        refit(ask, log, unit, ask[changes])
        if unit.cost < before:
            armoury.refund(game, log, unit, before - unit.cost, "Cost changed")
        elif unit.cost > before:
            armoury.pay(game, log, game.name_of(unit), unit.cost - before, ["Cost changed"])
            armoury.log_balance(game.roster, log)


def _edit_titan(
    game: Knights, ask: Ask, log: Log, titan: Titan, name: Text, changes: Many[Option]
) -> None:
    supporting = not game.roster.legion
    allied = allied_legions(game) if supporting else []
    offered = sorted({*allied, titan.legion} - {""}) if allied else []
    damage = damage_question("damage", "Lasting damage", titan)
    picked = Maybe("ally", "Legion", offered, none="As it is", default=titan.legion)
    no_ally = supporting and not allied
    typed = Text("legion", "Legion", default=titan.legion, optional=True, when=no_ally)
    ask.form("Edit", name, damage, picked, typed, changes)
    write_answers(ask, log, titan, titan, damage)
    legion = ask[picked] or ask[typed]
    log_change(log, titan, "Legion", titan.legion, legion)
    titan.legion = legion


def refit(ask: Ask, log: Log, unit: Unit, ticked: list[Option]) -> None:
    before = itemised(unit, grouped=False)
    outfitting.customise(ask, unit, ticked)
    for line in itemised(unit, grouped=False):
        if line not in before:
            log.unit(unit, f"Now: {line}")


def remove(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    held = pick_unit(game, ask, "Remove", roster.cards)
    if isinstance(held, Pilot):
        roster.strike(held)
        log.unit(held, f"Leaves the roster, with {held.xp} XP.")
        return
    aboard = roster.crew_of(held) or roster.commander_of(held)
    roster.strike(held)
    if isinstance(held, Banner) and too_many_titans(roster) and not game.stays_bought:
        raise Refusal(
            f"A Household starts with one Titan for every {BANNERS_A_TITAN} Banners, "
            "so remove a Titan or buy another Banner first."
        )
    log.unit(held, "Leaves the roster.")
    if aboard and (isinstance(aboard, Commander) or aboard.xp):
        log.unit(aboard, "Goes to reserve.")
    elif aboard:
        roster.strike(aboard)
    armoury.refund(game, log, held, held.cost, "Refunded")
