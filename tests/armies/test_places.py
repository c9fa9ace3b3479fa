"""No army takes a place from another of its player's, by any road."""

import pytest

from tests.season.play.scenes import claim, holders, join, pack_file, report, season, values, void
from tests.season.turn.scenes import end_phase, offered
from tests.support import armies

MAP = """
place = [{ name = "Keep", holder = "A" }, { name = "Mill", holder = "B" }, { name = "Ford" }]
ask = [{ name = "Site", type = "place" }, { name = "Where", type = "place", shared = true }]
"""
CONTESTED = """
counter = [{ name = "Grip", per_place = true, holds_at = 2, tug = %s }]
award = [
  { counter = "Grip", at = "Where", amount = { won = 3 } },
  { claim = "Press", counter = "Grip", at = "Site", amount = 3 },
]"""
SEIZED = """
counter = [{ name = "Gold", start = 5 }]
award = [
  { take = "here", at = "Where", amount = { won = 1 } },
  { claim = "Seize", %s },
  { claim = "Seize", counter = "Gold", amount = -2 },
]"""


async def with_a_second_army(club, rules):
    a, b, *_ = await season(club, pack_file(MAP + rules))
    await armies.allow(club, 2)
    await join(a, "A2")
    a.army = "A2"
    return a, b


@pytest.mark.parametrize("tug", ["true", "false"])
async def test_a_counter_that_decides_the_holder_spares_ones_other_army(club, tug):
    a, b = await with_a_second_army(club, CONTESTED % tug)
    assert offered(await a.slash("campaign claim")) == ["Mill", "Ford"]
    for place in ("Keep", "Ford"):
        await report(a, b, {"Where": place})
    assert await holders(club) == {"Keep": "A", "Mill": "B", "Ford": "A2"}


@pytest.mark.parametrize(
    ("words", "question"), [('take = "here", at = "Site"', "Site"), ('take = "pick"', "Take which")]
)
async def test_a_claim_is_refunded_if_its_place_was_ones_other_armys(club, words, question):
    a, b = await with_a_second_army(club, SEIZED % words)
    a.army = "A"
    await a.run("postbattle", {"Where": "Keep"}, opponent=b, result="lost")
    a.army = "A2"
    await claim(a, "Seize", {question: "Keep"})
    assert ((await holders(club))["Keep"], (await values(club, "Gold"))[-1]) == ("A2", 3)
    await void(club, 1)
    assert ((await holders(club))["Keep"], (await values(club, "Gold"))[-1]) == ("A", 5)


RANKED = """
counter = [{ name = "Raids", per_place = true }, { name = "Grip", per_place = true, holds_at = 2 }]
award = [
  { counter = "Raids", at = "Where", amount = { won = 1 } },
  { rank_by = "Raids", %s },
]"""


@pytest.mark.parametrize("prize", ['take = "here", amount = [1]', 'counter = "Grip", amount = [3]'])
async def test_a_phases_prize_spares_ones_other_army(club, prize):
    a, b = await with_a_second_army(club, RANKED % prize)
    for place in ("Keep", "Ford"):
        await report(a, b, {"Where": place})
    await end_phase(club)
    held = {"Keep": "A", "Mill": "B", "Ford": "A2"}
    assert await holders(club) == held
    a.army = "A"
    await (await a.navigate("roster show", "Retire")).finish()
    assert "✓ Saved" in a.text
    assert await holders(club) == held, "a later retirement changes no phase that has ended"
