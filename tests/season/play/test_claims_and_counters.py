"""Claims, a player's own counters, and spending either kind from a game's action."""

from dataclasses import replace

import pytest

from rules.campaign import own_counters
from rules.campaign.system import Action
from rules.engine.refusal import Refusal
from rules.games.other import OTHER
from rules.games.other.data.models import Army
from rules.season.ledger import current
from rules.season.ledger.records import Change, Season
from rules.season.play import for_forces, purse
from tests.season.ledger.league import pack_of
from tests.season.play.scenes import card, claim, fight, pack_file, season, values, void
from tests.season.play.test_setting_up import on_table
from tests.support.tabletop import Tabletop

PAINT = """
counter = [{ name = "Points" }]
award = [{ counter = "Points", claim = "Unit painted", first = 1 }]
"""
TAKE_BACK = "Take back (organisers)"


async def test_a_claim_counts_at_once_in_public_and_an_organiser_takes_it_back(club, olive):
    a, b, *_ = await season(club, pack_file(PAINT))
    await claim(a, "Unit painted", {"A few words": "Ten pikemen"})
    post = club.post("Claim: Unit painted")
    assert "Ten pikemen" in club.read(post).text and "+1 Points, now 1" in club.read(post).text
    assert "Points\nA: 1" in (await (await b.slash("campaign standings")).tap("Counters")).text
    assert "Only an organiser" in (await b.tap(TAKE_BACK, post)).refusal
    await (await olive.tap(TAKE_BACK, post)).finish({"Reason": "Only primed"})
    assert (await values(club, "Points"))[0] == 0
    assert "Reason: Only primed" in (await b.slash("campaign history")).text
    assert "nothing to take back" in (await olive.tap(TAKE_BACK, post)).refusal
    await claim(a, "Unit painted")
    assert (await values(club, "Points"))[0] == 1


async def test_taking_back_a_claim_takes_back_its_rp_and_keeps_the_battles_since(club, olive):
    text = 'award = [{ counter = "RP", claim = "Story", amount = 2 }]'
    a, b, *_ = await season(club, pack_file(text), system="crusade")
    await claim(a, "Story")
    await fight(a, b)
    assert (await a.export())["rp"] == 5 + 2 + 1
    await (await olive.navigate("organiser adjust", "Take back a claim")).finish(
        {"Reason": "Copied"}
    )
    assert (await a.export())["rp"] == 5 + 1


async def test_rp_from_a_battle_and_a_phases_end_follow_a_void(club, olive):
    text = """
    counter = [{ name = "Points" }]
    award = [
      { counter = "Points", amount = { won = 1 } }, { counter = "RP", amount = { won = 2 } },
      { counter = "RP", rank_by = "Points", amount = [1] },
    ]"""
    a, b, *_ = await season(club, pack_file(text), system="crusade")
    await fight(a, b)
    assert "8 RP" in card(club, 1)
    await olive.run("organiser phase", {"What do you": "End phase 1"})
    assert (await a.export())["rp"] == 5 + 1 + 2 + 1
    await void(club, 1)
    assert (await a.export())["rp"] == 5


async def test_a_player_keeps_counters_of_their_own_in_public(league, alice):
    await alice.run("roster counter", {"Its name": "Biomass", "Add how many": 5})
    await alice.run("roster counter", {"Which": "Biomass", "Add": -2, "What for": "A new brood"})
    assert "−2 Biomass, now 3\nA new brood" in league.posts()[-1]
    await alice.run("roster counter", {"Its name": "Faith", "Add": 2}, unit="Cackling Choir")
    assert "Biomass: 3" in (await alice.slash("roster show")).text
    assert "Faith: 2" in (await alice.tap("Cackling Choir")).text
    await (await (await alice.slash("roster counter")).tap("Biomass")).fill({"Add": -4})
    assert "Biomass is at 3" in alice.text
    await alice.run("roster counter", {"Which": "Biomass", "Remove": "Yes"})
    assert "Biomass" not in (await alice.slash("roster show")).text


@pytest.mark.parametrize("name", ["Salvage", "Biomass"], ids=["the pack's", "the player's"])
def test_a_games_action_spends_a_counter_in_full_or_not_at_all(name):
    def buy(game, ask, log):
        purse.spend(game, log, name.lower(), 3)

    def earn(game, ask, log):
        if counter := purse.pack_counter(game, name):
            current.record_deed(game, Change(counter=counter.id, holder=game.roster_id, amount=5))
        else:
            own_counters.add(game.roster, name, 5, "")

    table = Tabletop(replace(OTHER, actions=[Action("buy", "", buy), Action("earn", "", earn)]))
    game = table.game()
    game.copies.opened["season"] = Season(pack=pack_of('counter = [{ name = "Salvage" }]', OTHER))
    table.keep(game)
    roster = table.enrol(Army(name="A"))
    table.do("earn", roster)
    assert table.do("buy", roster).text == f"−3 {name}, now 2"
    with pytest.raises(Refusal, match=f"costs 3 {name.lower()} and you have 2"):
        table.do("buy", roster)
    assert purse.balance(table.game(roster), name) == 2
    assert current.phase_number(table.game(roster)) == 1


async def test_a_claim_that_is_used_up_is_refused_before_its_form(club):
    pack = """counter = [{ name = "Points" }]
    award = [{ counter = "Points", claim = "Story", first = 1 }]"""
    a, *_ = await season(club, pack_file(pack))
    await claim(a, "Story")
    assert "“Story” pays once a phase" in (await a.slash("campaign claim")).refusal


@pytest.mark.parametrize(("name", "is_taken"), [("Points", False), ("Mines", False), ("Ore", True)])
def test_a_lists_tracker_starts_no_counter_that_moves_the_standings(name, is_taken):
    pack = pack_of("""
    counter = [{ name = "Points" }, { name = "Mines" }, { name = "Ore" }]
    award = [{ counter = "Points", for_each = { counter = "Mines" } }]
    score = [{ counter = "Points" }]""")
    game = on_table(pack).game()
    game.enrol(Army(name="A"))
    assert for_forces.start_counter(game, name, 9, None) is is_taken
