"""A printed card has a blank for each thing that its game's report asks about that unit."""

from bot.services.views.unit_cards import cards
from rules.games.champions import CHAMPIONS
from rules.games.champions.data.models import Company, Unit
from rules.games.other import OTHER
from tests.games.crusade import scenes as crusade
from tests.games.heresy import scenes as heresy
from tests.games.knights import scenes as knights
from tests.games.titans.duel import Duel
from tests.support.tabletop import Tabletop


def blanks(table):
    _, *units = cards(table.game(1), {}).items
    return [[blank.label for blank in card.blanks] for card in units]


def test_crusade_counts_each_agendas_xp_apart_and_only_for_units_that_gain_it():
    units = crusade.unit(), crusade.unit("Epic Hero")
    squad, epic = blanks(crusade.crusade(*units, agendas=2, mission_focussed=False))
    assert epic == ["Fought", "Destroyed", "Kills"]
    assert {*squad} - {*epic} == {"Marked for Greatness", "Agenda 1 XP", "Agenda 2 XP"}
    (squad,) = blanks(crusade.crusade(crusade.unit(), agendas=1, mission_focussed=True))
    assert squad[-2:] == ["Agenda 1 XP", "Mission Focussed"]


def test_heresy_asks_how_each_character_fell_and_nothing_of_a_captive():
    squad = heresy.unit(characters=[heresy.character()])
    table = heresy.heresy(squad, heresy.hero(), heresy.hero(who={"state": "captured"}))
    squad, hero, captive = blanks(table)
    assert (squad[-1], hero[-1], captive) == ("If Hero is slain, how", "If slain, how", [])
    assert {"Destroyed", "Units it wiped out", "Other points destroyed"} <= {*squad}


def test_knights_are_lost_one_by_one_and_only_a_commander_in_the_field_counts_kills():
    banner = knights.banner("a")
    banner.knights[1].lost = True
    commanders = knights.seneschal("leads", "a"), knights.seneschal("waits", None)
    house = knights.household(*commanders, banners=[banner], titans=[knights.titan()])
    leads, waits, banner, titan = blanks(knights.campaign(house))
    assert "Titans and whole Banners killed" in leads and waits == []
    assert banner == ["Fought", "Leader lost", "Knight 3 lost"]
    assert {"Destroyed", "Crew lived", "Crew XP", "Lasting damage"} <= {*titan}


def test_a_titan_notes_lasting_damage_only_where_damage_lasts():
    for lasts in (True, False):
        (titan,) = blanks(Duel("warlord", mustered=False, lasting_damage=lasts))
        assert "Engines it destroyed" in titan and ("Lasting damage" in titan) == lasts


def test_a_company_fights_whole_and_routing_the_champion_is_told_apart():
    table = Tabletop(CHAMPIONS)
    table.enrol(Company(name="Host", units=[Unit(id="u1", name="Cardinal", champion=True)]))
    assert blanks(table) == [["Was Routed", "Routed their Champion", "Others it Routed"]]


def test_a_game_without_rules_still_has_boxes_to_tick():
    table = Tabletop(OTHER)
    table.enrol(OTHER.roster(name="Wardens", units=[{"id": "u1", "name": "Pikes"}]))
    assert blanks(table) == [["Fought", "Destroyed", "Kills"]]
