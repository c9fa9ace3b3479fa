"""Four real campaigns' turns. The figures were worked out from their rules, and not by Warclerk."""

from tests.season.play.scenes import (
    claim,
    fight,
    holders,
    pack_file,
    report,
    season,
    table,
    values,
    void,
)
from tests.season.turn.scenes import (
    decide,
    end_phase,
    held,
    kinds,
    offered,
    order,
    places,
    refusal_of,
    reveal,
)

_RING = dict(zip((1, 2, 4, 5, 7, 8, 10, 11), "AABBCCDD", strict=True))
AFRICA = (
    places(
        *(
            f'name = "{n}", holder = "{_RING.get(n, "")}", next_to = ["{n % 12 + 1}"]'
            for n in range(1, 13)
        )
    )
    + """
ask = [{ name = "Country", type = "place", held = ["nobody", "enemy"], next_to = "us" }]
award = [
  { take = "here", at = "Country", amount = { won = 1 } },
  { order = "Advance", take = "here", at = "Country" },
  { order = "Advance", attack = "here", at = "Country", first = 1 },
]
score = [{ places = "any" }]
"""
)


async def test_africa(club):
    a, b, c, d = await season(club, pack_file(AFRICA))
    assert sorted(offered(await a.slash("campaign order"))) == ["12", "3"]
    for player, country in ((a, "3"), (b, "3"), (c, "9"), (d, "12")):
        await order(player, {"Country": country})
    await reveal(club)
    await decide(club, a, "3")
    assert dict(await table(club)) == {"A": 3, "B": 2, "C": 3, "D": 3}
    await end_phase(club)

    for player, country in ((a, "4"), (b, "3"), (c, "10")):
        await order(player, {"Country": country})
    await reveal(club)
    await decide(club, a, "4")
    await decide(club, a, "3", "I lost")
    await decide(club, c, "10", "A draw")
    others = {"C": ["7", "8", "9"], "D": ["10", "11", "12"]}
    assert await held(club) == {"A": ["1", "2", "4"], "B": ["3", "5"], **others}

    await void(club, 2)
    assert await held(club) == {"A": ["1", "2"], "B": ["3", "4", "5"], **others}
    await decide(club, b, "4", "I lost")
    assert (await holders(club))["4"] == "A"


_SYSTEMS = [(3, "Loyalists"), (1, "Loyalists"), (2, ""), (1, "Traitors"), (3, "Traitors")]
SUNSET = (
    places(
        *(
            f'name = "S{n}", kind = "class {power}", holder = "{side}"'
            for n, (power, side) in enumerate(_SYSTEMS, 1)
        )
    )
    + """
alliances = ["Loyalists", "Traitors"]
counter = [
  { name = "Power", holder = "alliance" },
  { name = "Influence", holder = "alliance", per_place = true, holds_at = 1, tug = true },
  { name = "Forces", start = 2 },
  { name = "Actions", reset = true, start = 2 },
]
ask = [{ name = "Fought in", type = "place", shared = true }]
award = [
  { counter = "Influence", amount = { won = 1 }, at = "Fought in" },
  { for_each = { places = "class 1" }, counter = "Power" },
  { for_each = { places = "class 2" }, counter = "Power", amount = 2 },
  { for_each = { places = "class 3", worth = 3 }, counter = "Power" },
  { counter = "Forces", claim = "New Force" },
  { counter = "Actions", claim = "New Force", amount = -2 },
  { counter = "Actions", claim = "Move", amount = -1 },
]
score = [{ counter = "Power" }]
"""
)


async def test_sunset_heresy(club):
    a, _, c, d = await season(club, pack_file(SUNSET), *["Loyalists"] * 2, *["Traitors"] * 2)
    at_s3 = {"Fought in": "S3"}
    await claim(d, "Move")
    await (await (await d.slash("campaign claim")).tap("New Force")).fill({})
    assert "That costs 2 Actions and you have 1 to spend" in d.text
    assert (await values(club, "Forces"))[3] == 2
    await fight(a, c, at_s3)
    await end_phase(club)
    assert await values(club, "Power") == [6, 4]
    assert "Loyalists: +6 Power" in club.posts("Phase 1 ends")[-1]

    await claim(d, "New Force")
    await fight(c, a, at_s3)
    await fight(d, a, at_s3, result="draw")
    await end_phase(club)
    assert await values(club, "Power") == [10, 8]
    assert "S3" not in await holders(club)
    assert await values(club, "Forces") == [2, 2, 2, 3]

    await void(club, 1)
    assert await values(club, "Power") == [8, 10]
    assert (await holders(club))["S3"] == "Traitors"


_REALM = {
    "capital": "capital",
    "city": "city",
    "fort": "fortress",
    **{f"village {n}": "village" for n in (1, 2)},
    **{f"field {n}": "open" for n in (1, 2)},
}
KINGDOMS = (
    places(
        *(
            f'name = "{owner} {name}", holder = "{owner}", kind = "{kind}"'
            for owner in "ABCD"
            for name, kind in _REALM.items()
        )
    )
    + """
phase = [{ name = "Summer" }, { name = "Winter" }]
counter = [
  { name = "Gold", reset = true }, { name = "Food", reset = true },
  { name = "Musters", reset = true }, { name = "Might" }, { name = "Armies", max = 6, start = 1 },
]
ask = [
  { name = "Battlefield", type = "place", shared = true },
  { name = "March into", type = "place", held = "enemy" },
  { name = "Open land", type = "place", kind = "open", held = "us" },
  { name = "Our village", type = "place", kind = "village", held = "us" },
]
award = [
  { counter = "Might", amount = { won = 1 } },
  { take = "here", amount = { won = 1 }, at = "Battlefield" },
  { take = "here", claim = "Occupy", at = "March into", phases = [1] },
  { for_each = { places = "city" }, counter = "Gold" },
  { for_each = { places = "capital" }, counter = "Gold", amount = 2 },
  { for_each = { places = "fortress" }, counter = "Musters" },
  { for_each = { places = "village" }, counter = "Food" },
  { for_each = { counter = "Armies" }, counter = "Food", amount = -1 },
  { claim = "Village", at = "Open land", build = "village" },
  { claim = "Village", amount = -1, counter = "Gold" },
  { claim = "City", at = "Our village", build = "city" },
  { claim = "City", amount = -1, counter = "Gold" },
  { claim = "City", amount = -1, counter = "Food" },
  { claim = "Fortress", at = "Our village", build = "fortress" },
  { claim = "Fortress", amount = -2, counter = "Gold" },
  { claim = "Fortress", counter = "Musters" },
  { claim = "Army", counter = "Armies" },
  { claim = "Army", amount = -1, counter = "Musters" },
  { claim = "Army", amount = -1, counter = "Gold" },
  { claim = "Army", amount = -1, counter = "Food" },
]
score = [
  { places = "village" }, { places = "city", worth = 2 }, { places = "fortress", worth = 2 },
  { places = "capital", worth = 3 }, { counter = "Armies", worth = 5 }, { counter = "Might" },
]
"""
)


async def _summer(club):
    a, b, c, d = await season(club, pack_file(KINGDOMS))
    await fight(a, b, {"Battlefield": "B village 1"})
    await claim(c, "Occupy", {"March into": "D city"})
    await end_phase(club)
    return a, b, c, d


async def test_mighty_kingdoms(club):
    a, b, c, d = await _summer(club)
    assert (await values(club, "Gold"), await values(club, "Food")) == ([3, 3, 4, 2], [2, 0, 1, 1])

    await claim(a, "Army")
    await claim(a, "City", {"Our village": "A village 1"})
    await claim(a, "Village", {"Open land": "A field 1"})
    await claim(b, "Fortress", {"Our village": "B village 2"})
    await (await (await b.slash("campaign claim")).tap("Army")).fill({})
    assert "That costs 1 Food and you have 0 to spend" in b.text
    await claim(c, "Army")
    for field in ("C field 1", "C field 2"):
        await claim(c, "Village", {"Open land": field})
    await claim(d, "City", {"Our village": "D village 1"})
    refused = await refusal_of(d, "Fortress", {"Our village": "D village 2"})
    assert "That costs 2 Gold and you have 1 to spend" in refused
    assert await values(club, "Gold") == [0, 1, 1, 1]
    assert dict(await table(club)) == {"A": 23, "B": 14, "C": 23, "D": 13}

    await void(club, 1)
    assert (await kinds(club))["A village 1"] == "city"
    assert await values(club, "Food") == [-1, 1, 0, 0]
    assert "A is now 1 Food in debt" in club.posts("ruling")[-1]


async def test_a_city_on_land_that_was_never_won_is_refunded_and_comes_back_with_it(club):
    a, *_ = await _summer(club)
    await claim(a, "City", {"Our village": "B village 1"})
    await void(club, 1)
    assert "A: “City” has lost its place, and is refunded" in club.posts("ruling")[-1]
    assert (await kinds(club))["B village 1"] == "village"
    assert ((await values(club, "Gold"))[0], (await values(club, "Food"))[0]) == (3, 1)
    await void(club, 1, "A won")
    assert "A: “City” applies again" in club.posts("ruling")[-1]
    assert ((await kinds(club))["B village 1"], (await values(club, "Gold"))[0]) == ("city", 2)


async def test_a_player_cannot_undo_their_way_into_debt(club):
    a, *_ = await _summer(club)
    await claim(a, "Army")
    await claim(a, "City", {"Our village": "A village 1"})
    await (await a.tap("Amend", club.card(1))).tap("None of them")
    assert "That would leave A 1 Food in debt" in a.text


ONE_DAY = """
counter = [{ name = "Total" }]
award = [
  { amount = "score", counter = "Total" },
  { amount = { draw = 50, won = 100 }, counter = "Total" },
]
score = [{ counter = "Total" }]
"""


async def test_a_titanicus_day(club):
    a, b, c, d = await season(club, pack_file(ONE_DAY))
    await fight(a, b, score="30-12")
    await fight(c, d, {"Score": "15-15"}, result="draw")
    await report(c, a, {"Score": "22-20"})
    await fight(d, b, score="25-5")
    assert await table(club) == [("D", 190), ("C", 187), ("A", 150), ("B", 17)]
    await void(club, 3, "A won", {"Score": "10-40"})
    assert await table(club) == [("A", 270), ("D", 190), ("C", 75), ("B", 17)]
    await void(club, 1)
    assert await table(club) == [("D", 190), ("A", 140), ("C", 75), ("B", 5)]
