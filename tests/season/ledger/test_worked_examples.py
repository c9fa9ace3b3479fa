"""Eight real campaigns, each on its own pack."""

from collections import Counter

import pytest

from rules.engine.refusal import Refusal
from rules.games.heresy import HERESY
from rules.season.ledger import phases
from rules.season.ledger.history import as_phases_ended
from rules.season.ledger.scores import standings
from rules.season.packs.asking import places_for
from tests.season.ledger.league import A, B, C, D, League, example


def test_nachmund_ranks_each_site_by_battle_points():
    league = League(example("1-nachmund"), "Guardians", "Guardians", "Despoilers", "Marauders")
    bastion, battery, tower, port = sites = [place.name for place in league.pack.places]

    def sent(bp, sap=0, to=""):
        return {"Send BP to": bp, "SAP earned": sap, "Send SAP to": to}

    for size, winner, own in [
        ("Strike Force", 0, {A: sent(bastion, 2, bastion), C: sent(bastion)}),
        ("Incursion", 0, {D: sent(tower, 1, tower), B: sent(tower)}),
        ("Onslaught", None, {C: sent(battery, 1, bastion), D: sent(port)}),
        ("Strike Force", 0, {C: sent(battery), B: sent(tower, 1, tower)}),
        ("Onslaught", 0, {A: sent(bastion), D: sent(battery, 1, port)}),
        ("Incursion", None, {B: sent(port), C: sent(port)}),
    ]:
        league.play(*own, {"Size": size}, own, winner=winner)
    assert [league.values("BP", s) for s in sites] == [[7, 1, 0], [0, 6, 2], [2, 0, 2], [2, 2, 3]]
    assert [row.tiebreaks[1] for row in standings(league.ledger)] == [3, 2, 1]

    league.end_phase()
    league.change("Control Level", "Guardians", 1, bastion)
    control = [league.values("Control Level", site) for site in sites]
    assert control == [[3, 1, 0], [0, 2, 1], [1, 0, 1], [0, 0, 2]]
    assert league.ledger.holders == {bastion: "Guardians"}
    assert dict(league.table()) == {"Guardians": 2, "Marauders": 1, "Despoilers": 1}
    assert league.values("BP", bastion) == [0, 0, 0]


def test_armageddon_follows_its_tree_of_goals():
    pack = example("2-armageddon")
    league = League(pack, "Gatebreakers", "Gatebreakers", "Desecrators", "Marauders")
    goals, points = [], []
    for battles, winner, met, agendas in [
        ([(A, C), (D, B)], 0, [], {A: 1, B: 1, C: 2}),
        ([(C, A), (B, D)], 0, [C, D], {D: 1}),
        ([(B, C)], 0, [B], {C: 1}),
        ([(A, D)], None, [], {A: 2, D: 2}),
    ]:
        goals.append([phases.notes(league.ledger, roster=r)[0] for r in (A, C, D)])
        own = {r: {"Goal met": r in met, "Agenda SP": agendas.get(r, 0)} for r in (A, B, C, D)}
        for first, second in battles:
            league.play(first, second, own=own, winner=winner)
        league.end_phase()
        points.append(league.values("Campaign points"))

    ended = as_phases_ended(league.books())
    sp = [[then.value(pack.counter("SP"), side) for side in pack.alliances] for then in ended]
    assert sp == [[7, 2, 5], [0, 5, 6], [5, 1, 0], [2, 0, 2]]
    assert points == [[1, 0, 0], [1, 0, 1], [2, 0, 1], [2, 0, 1]]
    assert goals == [
        ["Stabilising the Front", "Planetfall", "Drawn to the Fight"],
        ["Reclaim the Lost Hives", "Corrupt the Fire Wastes", "Escalation"],
        ["Light in the Dark", "The Dark Gods Demand", "Decapitation"],
        ["Shatter the Red Angel's Gate", "Warp Made Manifest", "Endless War"],
    ]
    ranked = [(row.position, row.name) for row in standings(league.ledger)]
    assert ranked == [(1, "Gatebreakers"), (2, "Marauders"), (3, "Desecrators")]


def test_ashes_is_a_tug_of_war():
    league = League(example("3-ashes"), "Loyalists", "Loyalists", "Traitors", "Traitors")
    east, south = "Space 1,0", "Space 0,1"

    def fight(first, second, game, at, also="", crushing=False, winner=0):
        shared = {"Game": game, "Fought at": at}
        assert not also or also in places_for(league.pack, league.pack.questions[-1], shared)
        own = {first: {"Crushing win": crushing, "Also move": also}}
        league.play(first, second, shared, own, winner=winner)
        figures = (league.values("Control", p) for p in ("Terra", "Cthonia", east, south))
        return [loyal - traitor for loyal, traitor in figures]

    assert fight(A, C, "Titanicus", "Terra", east, crushing=True) == [4, 0, 1, 0]
    assert fight(B, D, "Heresy", "Terra", south, crushing=True) == [6, 0, 1, 1]
    assert fight(C, B, "Heresy", "Terra", east) == [4, 0, 0, 1]
    league.change("Control", "Loyalists", 1, "Terra")
    assert fight(D, A, "Armada", east, "Cthonia", crushing=True) == [5, -1, -3, 1]
    assert fight(C, A, "Imperialis", "Cthonia") == [5, -4, -3, 1]
    assert fight(B, D, "Heresy", "Cthonia", winner=None) == [5, -4, -3, 1]
    assert league.table() == [("Traitors", 3), ("Loyalists", 2)]


def test_malvernis_shares_each_planet_out():
    league = League(example("4-malvernis"))
    for roster, share in {A: 30, B: 30, C: 10, D: 20}.items():
        league.change("Control", roster, share, "Sirephus")
    league.play(C, A, {"Planet": "Sirephus"}, {C: {"They had more territory": True}})
    assert league.values("Control", "Sirephus") == [30, 30, 20, 20]
    league.play(A, B, {"Planet": "Sirephus"})
    assert league.values("Control", "Sirephus") == [40, 20, 20, 20]
    league.play(C, D, {"Planet": "Mythara"}, winner=None)
    league.play(D, B, {"Planet": "Mythara"})
    league.play(D, C, {"Planet": "Mythara"})
    assert league.values("Control", "Mythara") == [0, 0, 0, 20]
    league.claim(B, "Painted a character, monster or vehicle")
    league.claim(B, "Painted a unit")
    league.claim(A, "Battle story")
    assert league.table() == [("D", 9), ("A", 6), ("C", 6), ("B", 4)]
    assert [row.position for row in standings(league.ledger)] == [1, 2, 2, 4]


def test_supernova_pays_for_playing_matches_and_paint():
    league = League(example("5-supernova"))

    def match(winners, absent=None):
        own = {roster: {"I was absent": roster == absent} for roster in (A, B, C, D)}
        league.play(A, C, own=own)
        league.play(D, B, own=own)
        for roster in winners:
            league.claim(roster, "Match won")

    match([A, B])
    match([C, D])
    for roster in (A, D):
        league.claim(roster, "List painted")
    assert league.values("Points") == [5, 3, 3, 5]
    league.end_phase()
    match([A, B], absent=C)
    for roster in (B, C):
        league.claim(roster, "List painted")
    assert league.values("Points") == [7, 7, 5, 6]


def test_balecaster_takes_more_hexes_for_a_wider_win():
    league = League(example("6-balecaster"), "Red", "Red", "Blue", "Green")
    for winner, loser, score, holdout, hexes, after in [
        (A, C, (70, 45), False, 1, [17, 14, 9]),
        (C, B, (85, 34), False, 3, [14, 17, 9]),
        (B, D, (80, 40), True, 1, [15, 17, 8]),
        (D, C, (66, 40), False, 2, [15, 15, 10]),
        (A, D, (90, 30), True, 2, [17, 15, 8]),
    ]:
        battle = league.result(winner, loser, score=score)
        earnings = league.report(battle, winner, shared={"Holdout": holdout})
        assert league.ledger.unpicked == {earnings.position: hexes}
        ours, theirs = ((r, league.members[r].alliance) for r in (winner, loser))
        earnings.picks = tuple(league.ledger.pickable(ours, [theirs])[:hexes])
        league.report(battle, loser)
        held = Counter(league.ledger.holders.values())
        assert [held[team] for team in league.pack.alliances] == after


def test_sierra_pays_rp_for_one_story_a_chapter():
    league = League(example("7-sierra", HERESY))
    league.end_phase()
    assert phases.settings_in_force(league.season)["starting_supply"] == 2250
    league.claim(D, "Story", {"Words": 1200})
    assert league.currency(D) == 8 - 6
    with pytest.raises(Refusal, match="“Story” pays 1 time a phase"):
        league.claim(D, "Story", {"Words": 600})
    league.end_phase()
    assert phases.settings_in_force(league.season)["starting_supply"] == 2750
    league.claim(D, "Story", {"Words": 600})
    assert league.currency(D) == 3


def test_kingdoms_scores_settlements_armies_and_might():
    league = League(example("8-kingdoms"))
    assert dict(league.table()) == dict.fromkeys("ABCD", 14)
    league.play(A, B, {"Hex": "B's north village", "Conceded": False})
    league.play(C, D, {"Hex": "D's city", "Conceded": True})
    league.play(B, A, {"Hex": "A's fortress", "Conceded": False})
    league.play(D, C, {"Hex": "C's north village", "Conceded": False}, winner=None)
    league.play(D, A, {"Hex": "D's south village", "Conceded": False})
    for roster in (A, C, D):
        league.change("Armies", roster, 1)
    assert league.table() == [("C", 21), ("A", 19), ("D", 18), ("B", 16)]
    assert league.values("Strategies") == [2, 1, 0, 0]
