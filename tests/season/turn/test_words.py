"""The turn's words in a pack, and the forms that write them with no file."""

import re

import pytest

from rules.engine.refusal import Refusal
from rules.games.other import OTHER
from rules.season.packs import checking, files, maps
from rules.season.packs.preview import preview
from tests.season.ledger.league import pack_of
from tests.season.play.scenes import (
    adjust,
    begin,
    claim,
    exported,
    fight,
    holders,
    join,
    pack_file,
    season,
    values,
)
from tests.season.turn.scenes import decide, end_phase, offered, order, reveal
from tests.season.turn.test_four_campaigns import AFRICA, KINGDOMS, ONE_DAY, SUNSET

BASE = """
place = [{ name = "Mill", kind = "town" }]
counter = [{ name = "Gold" }, { name = "Grip", per_place = true }]
"""
WHERE = 'ask = [{ name = "Where", type = "place" }]\n'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (AFRICA, "Advance: Attack the place given as “Country”, once for each player in a phase"),
        (AFRICA, "Advance: Take the place given as “Country”, if no battle arises"),
        (AFRICA, "Country: a place next to the side's own, held by nobody or an enemy"),
        (SUNSET, "a side holds the place only while it has 1"),
        (SUNSET, "+3 Power for each class 3 held"),
        (KINGDOMS, "Food for each of a side's Armies"),
        (KINGDOMS, "City: The place given as “Our village” becomes “city”"),
        (KINGDOMS, "Fortress: Costs 2 Gold"),
        (ONE_DAY, "+1 Total for each point of the side's own score"),
        ('place = [{ name = "Home", safe = true }]', "Safe from enemies: Home"),
        ('ask = [{ name = "Kills", type = "number", max = 9 }]', "Kills: a number up to 9"),
        ('tables = { Weather = ["Rain", "Sun"] }', "2 rows, rolled evenly, for /roll table"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_preview_says_each_word_and_a_download_loads_the_same(text, said):
    pack = pack_of(text)
    assert said in "\n".join(line for block in preview(pack, OTHER) for line in block.lines)
    assert checking.load(files.write(pack), OTHER) == pack


def award(words):
    return f'{BASE}{WHERE}award = [{{ counter = "Gold" }}, {{ {words} }}]'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (award('counter = "Gold", for_each = { places = "twon" }'), "Award 2 .* “twon”"),
        (award('counter = "Gold", for_each = { place = "any" }'), "Award 2 .* in its for_each"),
        (award('counter = "Grip", for_each = { places = "any" }'), "Award 2 .* not per_place"),
        (award('counter = "Gold", for_each = { places = "any" }, first = 1'), "Award 2 .* first"),
        (award('counter = "Gold", claim = "X", amount = "score"'), "Award 2 .* after a battle"),
        (award('build = "fort", claim = "X"'), "Award 2 pays at a place"),
        (award('build = "any", at = "Where"'), "Award 2 builds “any”"),
        (award('build = "fort", counter = "Gold"'), "Award 2 .* both counter and build"),
        (award('attack = "here", at = "Where"'), "Award 2 .* a claim or an order"),
        (award('attack = "there", order = "X"'), 'Award 2 .* “attack”.* "here"'),
        (award('take = "pick", order = "X"'), "Award 2 is an order"),
        (award('counter = "Gold", order = "X", claim = "Y"'), "Award 2 .* both claim and order"),
        (
            award('counter = "Gold", order = "X" }, { counter = "Gold", claim = "x"'),
            "Award 2 .* a claim has that name",
        ),
        (
            award('attack = "here", order = "X", at = "Where" }, { take = "here", at = "Where"'),
            "Award 3 gives one place to both sides",
        ),
        (BASE + 'ask = [{ name = "Q", type = "place", held = "them" }]', 'Ask 1 .* "enemy"'),
        (BASE + 'ask = [{ name = "Q", type = "tick", held = "us" }]', "Ask 1 .* has held"),
        (BASE + 'ask = [{ name = "Q", type = "place", next_to = "us" }]', "Ask 1 .* adjoin"),
        (BASE + 'ask = [{ name = "Q", type = "place", max = 3 }]', "Ask 1 .* has a max"),
        (BASE + 'ask = [{ name = "Q", type = "place", held = "us", shared = true }]', "shared"),
        ('ask = [{ name = "Q", type = "choice", options = ["S", "L"], sizes = [9] }]', "one size"),
        (
            BASE.replace("true", "true, tug = true, holds_at = 1, reset = true"),
            "Counter 2 .* reset",
        ),
        ('tables = { Scenaros = ["Raid"] }', "did you mean “Scenarios”"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_mistake_names_its_entry(text, said):
    with pytest.raises(Refusal) as refused:
        pack_of(text)
    assert re.search(said, refused.value.sentence)


def test_a_question_called_score_or_us_comes_first():
    pack = pack_of("""
        place = [{ name = "Mill", next_to = ["Ford"] }, { name = "Ford" }]
        counter = [{ name = "Gold" }]
        ask = [
          { name = "Score", type = "number" }, { name = "Us", type = "place" },
          { name = "Near", type = "place", next_to = "us" },
        ]
        award = [{ counter = "Gold", amount = "score" }]""")
    assert (pack.awards[0].amount, pack.questions[2].next_to) == ("Score", "Us")


def test_a_pack_holds_500_places_and_60_phases():
    phases = ", ".join(f'{{ name = "Turn {n}" }}' for n in range(60))
    pack = pack_of(f"phase = [{phases}]").model_copy(update={"places": maps.hex_grid(25, 20)})
    assert len(checking.checked(pack, OTHER).places) == 500
    assert len(maps.hex_rings(12)) == 469


async def test_attacks_income_and_prices_need_no_file(club, olive):
    await club.start("other")
    a, b = await join(club.player("a"), "A"), await join(club.player("b"), "B")
    form = {"Places": "3x1", "Tick what": ["Sealed attacks"], "Each place held earns": 2}
    await olive.run("organiser places", form)
    spending = {"Which counter": "Gold", "Players may claim": "Hire a spy: -3"}
    await olive.run("organiser counters", spending)
    await a.slash("campaign order")
    assert "needs a place" in a.refusal
    for place, holder in (("A1", "A"), ("C1", "B")):
        await adjust(club, "Who holds", {"Which places": [place], "Held by": holder})
    assert offered(await a.slash("campaign order")) == ["B1"]
    for player in (a, b):
        await order(player, {"Target": "B1"})
    await reveal(club)
    await decide(club, a, "B1")
    await b.run("postbattle")
    await end_phase(club)
    await claim(a, "Hire a spy")
    await (await b.slash("campaign claim")).fill({})
    assert "That costs 3 Gold and you have 2 to spend" in b.text
    assert await values(club, "Gold") == [1, 2]

    await olive.run("organiser places", {"Tick what": ["The winner"], "Each place held earns": 0})
    await fight(b, a, {"Fought at": "A1"})
    await end_phase(club)
    assert ((await holders(club))["A1"], await values(club, "Gold")) == ("B", [1, 2])
    assert "No order can be given" in (await a.slash("campaign order")).refusal


async def test_renaming_a_place_keeps_a_sealed_order_for_it(club, olive):
    a, *_ = await season(club, pack_file(AFRICA.replace('"12"', '"Chad"')))
    await order(a, {"Country": "Chad"})
    renamed = AFRICA.replace('["12"]', '["Mali"]').replace('"12"', '"Mali", was = "Chad"')
    await olive.run("organiser pack", file=pack_file(renamed))
    assert "Mali falls to A" in await reveal(club)
    (deed,) = (await exported(club))["deeds"]
    assert deed["deed"]["orders"][0]["claim"]["needs"][0]["place"] == "Mali"


async def test_income_below_0_stops_at_the_min_and_an_alliances_is_paid_to_each_player(club):
    text = """
    alliances = ["Red", "Blue"]
    place = [{ name = "Mill", holder = "Red" }, { name = "Ford", holder = "Red" }]
    counter = [{ name = "Pay" }, { name = "Grain", holder = "alliance", start = 3 }]
    award = [
      { counter = "Pay", for_each = { places = "any" }, amount = 5, per = 2 },
      { counter = "Grain", for_each = { places = "any" }, amount = -2 },
    ]"""
    await season(club, pack_file(text), "Red", "Red", "Blue", "Blue")
    await end_phase(club)
    assert (await values(club, "Pay"), await values(club, "Grain")) == ([5, 5, 0, 0], [0, 3])


async def test_a_battle_can_build_and_a_number_keeps_to_its_max(club):
    text = (
        BASE
        + """
    ask = [
      { name = "At", type = "place", shared = true }, { name = "Loot", type = "number", max = 4 },
    ]
    award = [
      { build = "ruin", at = "At", amount = { won = 1 } }, { counter = "Gold", amount = "Loot" },
    ]"""
    )
    a, b, *_ = await season(club, pack_file(text))
    await begin(a, b)
    assert [option["label"] for option in a.screen.questions[1].options] == [*"01234"]
    await a.finish({"At": "Mill", "Loot": "4"})
    assert (await exported(club))["places"][0]["kind"] == "ruin"


async def test_a_score_that_only_the_standings_count_is_asked_once_and_may_be_blank(club):
    a, b, *_ = await season(club, pack_file('score = [{ scores = "for" }]'))
    assert [q.label for q in (await begin(a, b)).screen.questions] == ["Score"]
    await a.finish()
    assert not (await b.slash("postbattle")).screen.questions


@pytest.mark.parametrize("system", ["other", "crusade"])
async def test_a_clubs_own_table_is_rolled_in_any_game(club, olive, system):
    a, *_ = await season(
        club, pack_file('tables = { Weather = ["Rain", "Fog: -1 to hit"] }'), system=system
    )
    club.load_dice(2, 1)
    await a.slash("roll table", name="Weather")
    assert "Fog" in club.posts()[-1] and "-1 to hit" in club.posts()[-1]
    beside = {"Offered with": "Nothing"} if system == "crusade" else {}
    new = {"Which": "A new table", "Its name": "Omens", "Omens": "Comet\nCrows", **beside}
    await olive.run("organiser table", new)
    await a.slash("roll table", name=(await a.suggestions("roll table", "name", "Om"))["Omens"])
    assert "Comet" in club.posts()[-1]


async def test_a_price_is_not_paid_for_currency_that_is_used_up(club):
    text = """
    counter = [{ name = "Gold", start = 5 }]
    award = [
      { claim = "Bribe", counter = "Gold", amount = -2 },
      { claim = "Bribe", counter = "RP", first = 1 },
    ]"""
    a, *_ = await season(club, pack_file(text), system="crusade")
    await claim(a, "Bribe")
    assert "pays once a phase" in (await a.slash("campaign claim")).refusal
    assert await values(club, "Gold") == [3, 5, 5, 5]


async def test_a_price_in_a_units_counter_needs_a_unit_to_pay_it(club):
    text = """
    counter = [{ name = "Scars", holder = "unit", start = 1 }, { name = "Fame" }]
    award = [
      { claim = "Boast", counter = "Scars", amount = -1 }, { claim = "Boast", counter = "Fame" },
    ]"""
    a, *_ = await season(club, pack_file(text), system="crusade")
    await (await (await a.slash("campaign claim")).fill({})).tap("Next")
    assert "Which units pay Scars?" in a.text
    assert "so pick a unit" in a.text and "Confirm" not in a.screen.labels
    await (await a.tap("Line Squad")).finish()
    assert await values(club, "Fame") == [1, 0, 0, 0]


@pytest.mark.parametrize(("held", "first_holder"), [("nobody", "C"), ("enemy", "A")])
async def test_a_claim_that_takes_is_refunded_if_its_place_was_never_on_offer(
    club, held, first_holder
):
    text = f"""
    place = [{{ name = "Mill", holder = "{first_holder}" }}, {{ name = "Ford" }}]
    counter = [{{ name = "Gold", start = 5 }}]
    ask = [{{ name = "Site", type = "place", held = "{held}" }}]
    award = [
      {{ claim = "Settle", take = "here", at = "Site" }},
      {{ claim = "Settle", counter = "Gold", amount = -2 }},
    ]"""
    a, *_ = await season(club, pack_file(text))
    handed_to = "Nobody" if held == "nobody" else "B"
    await adjust(club, "Who holds", {"Which places": ["Mill"], "Held by": handed_to})
    await claim(a, "Settle", {"Site": "Mill"})
    assert (await holders(club), (await values(club, "Gold"))[0]) == ({"Mill": "A"}, 3)
    await club.organiser.navigate("undo", "Undo")
    assert (await holders(club), (await values(club, "Gold"))[0]) == ({"Mill": first_holder}, 5)


async def test_the_forms_income_can_be_paid_in_the_games_own_currency(club, olive):
    await season(club, pack_file('place = [{ name = "Mill", holder = "A" }]'), system="crusade")
    await olive.run("organiser places", {"Each place held earns": "2", "That income": "RP"})
    await end_phase(club)
    end = (await exported(club))["deeds"][-1]["deed"]
    assert [(paid["roster"], paid["amount"]) for paid in end["paid"]] == [(1, 2)]
