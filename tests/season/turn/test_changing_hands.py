"""What becomes of an unplayed attack when its place turns out to be in other hands."""

import pytest

from tests.season.play.scenes import (
    adjust,
    claim,
    exported,
    fight,
    holders,
    pack_file,
    season,
    values,
    void,
)
from tests.season.turn.scenes import attack, decide, end_phase, order, reveal

RULES = """
phase = [{ name = "Turn 1" }, { name = "Turn 2" }, { name = "Turn 3" }]
place = [{ name = "Weir", holder = "%s" }, { name = "Ford" }]
counter = [{ name = "Salt", holder = "roster", start = 5 }]
ask = [{ name = "Target", type = "place" }]
award = [
  { order = "Attack", attack = "here", at = "Target", first = 1 },
  { order = "Attack", take = "here", at = "Target" },
  { order = "Attack", counter = "Salt", amount = -1 },
  { take = "here", at = "Target", amount = { won = 1 } },
]
"""


def games(club):
    return sorted(post.split("\n")[1] for post in club.posts("⚔️ Attack on"))


async def attacks(club, place, *players):
    for player in players:
        await order(player, {"Target": place})
    await reveal(club)


@pytest.fixture
async def weir_is_reds(club):
    """A, of Red, has taken Weir from Blue, who are B and C. D is Green."""
    text = 'alliances = ["Red", "Blue", "Green"]' + RULES % "Blue"
    a, b, c, d = await season(club, pack_file(text), "Red", "Blue", "Blue", "Green")
    await attacks(club, "Weir", a)
    await b.tap("I'll defend", attack(club, "Weir"))
    await decide(club, a, "Weir")
    await end_phase(club)
    return a, b, c, d


async def test_a_void_drops_an_attack_on_ones_own_place_until_it_is_restored(
    club, olive, weir_is_reds
):
    _, _, c, _ = weir_is_reds
    await attacks(club, "Weir", c)
    assert (games(club), await values(club, "Salt")) == (["C v Red"], [4, 5, 4, 5])
    await (await olive.slash("organiser void", battle=1)).fill({"Ruling": "Void", "Reason": "x"})
    assert "Attack on Weir is off, and was C v Red" in olive.text
    assert "Attack on Weir is to be played: A v Blue" in olive.text
    await olive.finish()
    assert any(c.id in pinged for pinged in club.pinged()[-2:])
    assert (games(club), await values(club, "Salt")) == (["A v Blue"], [4, 5, 5, 5])
    assert "C v Red" not in (await c.slash("help")).text

    await void(club, 1, "A won")
    assert (games(club), await values(club, "Salt")) == (["C v Red"], [4, 5, 4, 5])


async def test_winning_the_replay_does_not_bring_a_dropped_attack_back(club, weir_is_reds):
    a, _, c, _ = weir_is_reds
    await attacks(club, "Weir", c)
    await void(club, 1)
    await c.tap("I'll defend", attack(club, "Weir"))
    await decide(club, a, "Weir")
    assert (games(club), await holders(club)) == ([], {"Weir": "Red"})
    await end_phase(club)


async def test_the_defender_follows_the_holder_even_once_someone_has_stepped_up(club, weir_is_reds):
    a, b, _, d = weir_is_reds
    await attacks(club, "Weir", d)
    await a.tap("I'll defend", attack(club, "Weir"))
    await void(club, 1)
    assert "Attack on Weir is now D v Blue" in club.posts("ruling")[-1]
    assert games(club) == ["A v whoever then holds it", "D v Blue"]
    assert "once another attack" in (await a.tap("More…", club.post("A v whoever", "More…"))).text
    await b.tap("I'll defend", club.post("D v Blue", "I'll defend"))
    await (await (await d.tap("Report", club.post("D v B", "Report"))).tap("I won")).finish()
    assert games(club) == ["A v Green"]


async def test_only_the_attacker_whose_place_it_is_leaves_a_game_of_three(club, weir_is_reds):
    _, _, c, d = weir_is_reds
    await attacks(club, "Weir", c, d)
    await void(club, 1, "B won")
    assert games(club) == ["D v Blue"]
    await void(club, 1, "A won")
    assert games(club) == ["D v C v Red"]


async def test_a_dispute_leaves_the_next_attack_alone(club, weir_is_reds):
    a, b, c, _ = weir_is_reds
    await attacks(club, "Weir", c)
    await a.tap("I'll defend", attack(club, "Weir"))
    await b.tap("Dispute", club.card(1))
    await b.finish({question.label: "It was a draw" for question in b.screen.questions})
    assert "disputed" in club.read(club.card(1)).text.lower() and games(club) == ["C v A"]


@pytest.mark.parametrize(
    ("holder", "left"), [("C", ["A v C"]), ("A", []), ("Nobody", ["A v anyone"])]
)
async def test_an_attack_follows_a_place_that_is_handed_over(club, holder, left):
    a, *_ = await season(club, pack_file(RULES % "B"))
    await attacks(club, "Weir", a)
    await adjust(club, "Who holds", {"Which places": ["Weir"], "Held by": holder})
    assert games(club) == left


async def test_undoing_a_hand_over_to_the_attacker_brings_the_attack_back(club, olive):
    a, *_ = await season(club, pack_file(RULES % "B"))
    await attacks(club, "Weir", a)
    await adjust(club, "Who holds", {"Which places": ["Weir"], "Held by": "A"})
    await olive.navigate("undo", "Undo")
    assert games(club) == ["A v B"]

    for holder in ("A", "C"):
        await adjust(club, "Who holds", {"Which places": ["Weir"], "Held by": holder})
    assert games(club) == [], "losing the place later is no undo"
    await end_phase(club)


async def test_a_void_forfeit_and_its_waiting_replay_read_plainly(club, olive):
    a, b, c, _ = await season(club, pack_file(RULES % "B"))
    await attacks(club, "Ford", a, b)
    await (await (await b.tap("More…", attack(club, "Ford"))).tap("Concede")).finish()
    await end_phase(club)
    await attacks(club, "Ford", c)
    await void(club, 1)
    assert "Was: A beat B by forfeit\n" in club.posts("ruling")[-1]
    assert games(club) == ["A v B, and any other side that then holds it", "C v anyone"]


async def test_the_place_of_an_alliance_that_is_removed_falls_to_an_attack(club, olive):
    text = 'alliances = ["Red", "Blue"]' + RULES % "Blue"
    _, b, *_ = await season(club, pack_file(text), "Red", "Blue", "Blue", "Blue")
    await adjust(club, "Who holds", {"Which places": ["Ford"], "Held by": "Red"})
    await olive.run("organiser alliances", {"Alliances": "Blue"})
    await attacks(club, "Ford", b)
    assert await holders(club) == {"Weir": "Blue", "Ford": "Blue"}


async def test_an_export_has_the_present_names_in_its_attacks(club, olive, weir_is_reds):
    await attacks(club, "Weir", weir_is_reds[2])
    await olive.run("organiser places", {"Places": "Dam\nFord", "Has": "Dam"})
    await olive.run("organiser alliances", {"Alliances": "Red\nNavy\nGreen", "Has": "Navy"})
    export = await exported(club)
    fought, (waiting,) = export["battles"][0]["attack"], export["arranged"]["games"].values()
    assert (fought["place"], fought["held_by"], waiting["attack"]["place"]) == (
        "Dam",
        "Navy",
        "Dam",
    )
    (order,) = export["deeds"][-1]["deed"]["orders"]
    assert order["claim"]["needs"][0]["not_held_by"] == "Navy"


async def test_a_dropped_claim_does_not_use_up_its_first(club):
    text = """place = [{ name = "Weir" }, { name = "Ford", holder = "A" }]
    counter = [{ name = "Salt", holder = "roster" }]
    ask = [
      { name = "At", type = "place", shared = true },
      { name = "Site", type = "place", held = "us" },
    ]
    award = [
      { take = "here", at = "At", amount = { won = 1 } },
      { claim = "Dig", build = "mine", at = "Site", first = 1 },
      { claim = "Dig", counter = "Salt", amount = 3, first = 1 },
    ]"""
    a, b, *_ = await season(club, pack_file(text))
    await fight(a, b, {"At": "Weir"})
    await claim(a, "Dig", {"Site": "Weir"})
    await void(club, 1)
    assert await values(club, "Salt") == [0, 0, 0, 0]
    await claim(a, "Dig", {"Site": "Ford"})
    assert await values(club, "Salt") == [3, 0, 0, 0]
    await void(club, 1, "A won")
    assert await values(club, "Salt") == [3, 0, 0, 0]


async def test_an_attacker_who_joins_the_holders_has_no_game_to_play(club, olive, weir_is_reds):
    _, _, c, _ = weir_is_reds
    await attacks(club, "Weir", c)
    await adjust(club, "A player's alliance", {"Fights for": "Red"}, player=c)
    assert games(club) == []


async def test_an_undo_brings_back_no_attacker_who_has_retired(club, olive):
    a, _, c, _ = await season(club, pack_file(RULES % "B"))
    await attacks(club, "Weir", a)
    await adjust(club, "Who holds", {"Which places": ["Weir"], "Held by": "A"})
    await a.navigate("roster show", "Retire")
    await a.finish()
    await olive.navigate("undo", "Undo")
    assert games(club) == []
    await end_phase(club)
    await attacks(club, "Weir", c)
    assert games(club) == ["C v B"]
