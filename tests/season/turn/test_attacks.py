"""Attacks as arranged games."""

import pytest

from tests.season.play.scenes import (
    begin,
    card,
    claim,
    holders,
    pack_file,
    season,
    table,
    values,
    void,
)
from tests.season.turn.scenes import attack, decide, end_phase, friendly, offered, order, reveal

RULES = """
counter = [{ name = "Glory" }]
ask = [{ name = "Target", type = "place" }, { name = "Site", type = "place", held = "us" }]
award = [
  { claim = "Attack", attack = "here", at = "Target" },
  { claim = "Build", build = "fort", at = "Site" },
  { order = "March", attack = "here", at = "Target", first = 1 },
  { take = "here", at = "Target", amount = { won = 1 } },
  { counter = "Glory", amount = { won = 2, lost = 1 } },
  { counter = "Glory", for_each = { places = "any" }, amount = 10 },
]
score = [{ places = "any" }]
"""
MAP = """
place = [
  { name = "Home", holder = "%s", safe = true }, { name = "Mill", holder = "%s" },
  { name = "Ford" }, { name = "Keep", holder = "%s" },
]"""


@pytest.fixture
async def lords(club):
    return await season(club, pack_file(MAP % ("B", "B", "A") + RULES))


@pytest.fixture
async def teams(club):
    text = 'alliances = ["Red", "Blue"]' + MAP % ("Blue", "Blue", "Red") + RULES
    return await season(club, pack_file(text), "Red", "Red", "Blue", "Blue")


async def page(club, player, place):
    return await player.tap("More…", attack(club, place))


async def test_a_place_that_waits_for_a_battle_is_marked_and_closed_to_others(club, lords):
    a, b, c, _ = lords
    assert offered(await (await a.slash("campaign claim")).tap("Attack")) == ["Mill", "Ford"]
    await claim(a, "Attack", {"Target": "Mill"})
    assert "Undo" not in a.screen.labels and [b.id] in club.pinged()
    assert "Under attack\n2 · Mill" in (await c.slash("campaign map")).text
    for _ in ("arranged", "live"):
        assert offered(await (await c.slash("campaign claim")).tap("Attack")) == ["Ford", "Keep"]
        assert offered(await (await b.slash("campaign claim")).tap("Build")) == ["Home"]
        if not club.cards():
            assert not {"Decline", "Withdraw"} & {*(await page(club, a, "Mill")).screen.labels}
            await club.wait(30 * 86_400)
            await (await page(club, b, "Mill")).tap("Start")
    await (await (await a.slash("postbattle")).tap("I won")).finish()
    assert "For Mill" in card(club, 1) and "Mill falls to A, from B" in card(club, 1)
    assert "Under attack" not in (await c.slash("campaign map")).text


async def test_a_result_is_never_assumed_to_be_an_attacks_and_a_friendly_takes_nothing(club, lords):
    a, b, *_ = lords
    await claim(a, "Attack", {"Target": "Mill"})
    await friendly(a, b)
    assert (await holders(club))["Mill"] == "B"
    await a.slash("postbattle", opponent=b, result="won")
    await (await a.tap("Attack on Mill")).finish()
    assert (await holders(club))["Mill"] == "A"


async def test_a_forfeit_pays_the_place_at_stake_and_its_void_brings_the_attack_back(club, lords):
    a, b, *_ = lords
    await claim(a, "Attack", {"Target": "Mill"})
    await (await page(club, b, "Mill")).tap("Concede")
    assert "Mill falls to A, from B" in b.text
    await b.finish()
    assert ((await holders(club))["Mill"], await values(club, "Glory")) == ("A", [2, 0, 0, 0])
    await void(club, 1)
    assert (await holders(club))["Mill"] == "B"
    assert "A v B" in club.read(attack(club, "Mill")).text


async def test_a_void_does_not_close_a_place_for_an_attacker_who_has_left(club, lords, olive):
    a, _, c, _ = lords
    await claim(a, "Attack", {"Target": "Mill"})
    await decide(club, a, "Mill", "I lost")
    await olive.run("organiser retire", player=a)
    await void(club, 1)
    assert not club.posts("⚔️ Attack on Mill")
    await claim(c, "Attack", {"Target": "Mill"})
    assert "C v B" in club.read(attack(club, "Mill")).text


async def test_with_no_take_the_attacker_of_an_empty_place_names_an_opponent(club, lords):
    a, _, c, _ = lords
    await claim(a, "Attack", {"Target": "Ford", "Who do you fight": "C"})
    await decide(club, c, "Ford")
    assert (await holders(club))["Ford"] == "C"


async def test_taking_back_the_claim_calls_off_its_attack(club, lords, olive):
    await claim(lords[0], "Attack", {"Target": "Mill"})
    await (await olive.tap("Take back", club.post("Claim: Attack"))).finish({"Reason": "Slip"})
    assert not club.posts("⚔️ Attack on")


@pytest.mark.parametrize(("way", "left"), [("Carry them over", 1), ("Drop them", 0)])
async def test_a_phases_end_asks_about_the_unplayed_and_the_holder_earns(club, lords, way, left):
    await claim(lords[0], "Attack", {"Target": "Mill"})
    await end_phase(club, {"What becomes": way})
    assert await values(club, "Glory") == [10, 20, 0, 0]
    assert len(club.posts("⚔️ Attack on")) == left


async def test_any_of_an_alliance_may_defend_and_only_they_may_then_concede(club, teams):
    a, b, c, d = teams
    await claim(a, "Attack", {"Target": "Mill"})
    assert "A v Blue" in club.read(attack(club, "Mill")).text
    assert [c.id, d.id] in club.pinged()
    assert "not the one attacked" in (await b.tap("I'll defend", attack(club, "Mill"))).refusal
    assert "Concede" not in (await page(club, d, "Mill")).screen.labels
    await c.tap("I'll defend", attack(club, "Mill"))
    assert "Concede" not in (await page(club, d, "Mill")).screen.labels
    assert "Concede" in (await page(club, c, "Mill")).screen.labels


@pytest.mark.parametrize("reporter", ["attacker", "defender"])
async def test_an_attack_that_nobody_took_up_can_still_be_reported(club, teams, reporter):
    a, _, _, d = teams
    await claim(a, "Attack", {"Target": "Mill"})
    player, other, result = (a, d, "won") if reporter == "attacker" else (d, a, "lost")
    await player.slash("postbattle", opponent=other, result=result)
    await (await player.tap("Attack on Mill")).finish()
    assert (await holders(club))["Mill"] == "Red" and not club.posts("⚔️ Attack on")


async def test_an_organiser_awards_an_attack_that_nobody_defends(club, teams, olive):
    await claim(teams[0], "Attack", {"Target": "Mill"})
    await olive.run("organiser settle", {"What becomes": "A wins"})
    assert "A beat Blue by forfeit" in club.posts("a forfeit")[-1]
    assert await table(club) == [("Red", 2), ("Blue", 1)]


async def test_team_mates_who_attack_one_place_fight_together(club, teams):
    a, b, c, _ = teams
    for player in (a, b):
        await order(player, {"Target": "Mill"})
    await reveal(club)
    await c.tap("I'll defend", attack(club, "Mill"))
    await decide(club, c, "Mill", "I lost")
    assert "A & B beat C" in card(club, 1) and (await holders(club))["Mill"] == "Red"


@pytest.fixture
async def three_sided(club, lords):
    for player in (lords[0], lords[2]):
        await order(player, {"Target": "Mill"})
    await reveal(club)
    assert "A v C v B" in club.read(attack(club, "Mill")).text
    return lords


async def test_an_attack_has_every_attacking_side_and_the_holder(club, three_sided):
    a, *_ = three_sided
    await (await a.tap("Report", attack(club, "Mill"))).finish({"Who won": ["C"]})
    await (await a.tap("Report my side")).finish()
    assert (await holders(club))["Mill"] == "C"


async def test_a_three_sided_attack_takes_its_result_from_the_command(club, three_sided):
    _, b, c, _ = three_sided
    await c.slash("postbattle", opponent=b, result="won")
    await (await c.tap("Attack on Mill")).finish()
    assert "C beat A and B" in card(club, 1) and (await holders(club))["Mill"] == "C"


async def test_once_split_each_attacker_meets_whoever_then_holds_the_place(club, three_sided):
    a, _, c, _ = three_sided
    assert "Split" not in (await page(club, a, "Mill")).screen.labels
    await (await (await page(club, club.organiser, "Mill")).tap("Split")).finish()
    assert club.posts("C v whoever then holds it")
    await (await (await a.tap("Report", club.post("A v B", "Report"))).tap("I won")).finish()
    assert "C v A" in club.read(attack(club, "Mill")).text
    await decide(club, c, "Mill")
    assert (await holders(club))["Mill"] == "C"


async def test_one_of_three_who_concedes_leaves_the_others_to_play(club, three_sided):
    await (await (await page(club, three_sided[0], "Mill")).tap("Concede")).finish()
    assert "C v B" in club.read(attack(club, "Mill")).text and not club.cards()


async def test_a_safe_place_cannot_be_taken_and_making_one_safe_rewrites_nothing(club, olive):
    text = (
        MAP % ("B", "B", "A")
        + """
    ask = [{ name = "Fought at", type = "place", shared = true }]
    award = [{ take = "here", at = "Fought at", amount = { won = 1 } }]"""
    )
    a, b, *_ = await season(club, pack_file(text))
    for place in ("Home", "Mill"):
        await (await begin(a, b)).finish({"Fought at": place})
    await olive.run(
        "organiser pack", file=pack_file(text.replace('"Mill",', '"Mill", safe = true,'))
    )
    await (await begin(b, a)).finish({"Fought at": "Mill"})
    assert await holders(club) == {"Home": "B", "Mill": "A", "Keep": "A"}
