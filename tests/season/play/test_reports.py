"""What a pack adds to a battle: its questions, the score, and what the card says was won."""

import pytest

from rules.battle.outcome import Outcome
from tests.season.play.scenes import (
    adjust,
    begin,
    card,
    fight,
    holders,
    join,
    pack_file,
    report,
    season,
    table,
    values,
    void,
)

TEAMS = ("Red", "Red", "Blue", "Blue")
RIVER = """
alliances = ["Red", "Blue"]
phase = [{ name = "Spring" }, { name = "Summer" }]
place = [{ name = "Mill" }, { name = "Ford" }, { name = "Keep", holder = "Blue" }]
counter = [{ name = "Points", holder = "alliance", reset = true }, { name = "Crowns", holder = "alliance" }]
ask = [
  { name = "Size", type = "choice", options = ["Small", "Large"], shared = true },
  { name = "Fought at", type = "place", shared = true },
  { name = "Painted", type = "tick" },
]
award = [
  { counter = "Points", amount = { won = 3, draw = 2, lost = 1 } },
  { counter = "Points", amount = 2, answers = { Size = "Large", Painted = true } },
  { take = "here", at = "Fought at", amount = { won = 1 } },
  { counter = "Crowns", rank_by = "Points", amount = [1] },
]
score = [{ counter = "Points" }]
"""  # noqa: E501
AT_KEEP = {"Size": "Large", "Fought at": "Keep"}
MARGIN = """
counter = [{ name = "Points" }]
award = [{ counter = "Points", amount = { won = 1 } }, { counter = "Points", margin_over = 20 }]
score = [{ counter = "Points" }]
"""


@pytest.fixture
async def river(club):
    return await season(club, pack_file(RIVER), *TEAMS)


async def test_a_shared_question_is_asked_once_and_the_card_says_what_was_won(club, river):
    a, _, c, _ = river
    await report(a, c, AT_KEEP)
    assert "Red\n+3 Points\n\nBlue\n+1 Points\n\n🚩 Keep falls to Red, from Blue" in card(club, 1)
    await c.slash("postbattle")
    assert [question.label for question in c.screen.questions] == ["Painted"]
    assert "Size: Large" in c.text
    await c.finish({"Painted": "Yes"})
    assert await values(club, "Points") == [3, 3]


async def test_a_choice_is_remembered_unless_it_changes_the_pay_and_a_tick_is_not(club):
    mission = '{ name = "Mission", type = "choice", options = ["Raid", "Siege"] },'
    a, _, c, _ = await season(
        club, pack_file(RIVER.replace("ask = [", f"ask = [{mission}")), *TEAMS
    )
    await report(a, c, AT_KEEP | {"Painted": "Yes", "Mission": "Siege"})
    await (await begin(a, c)).tap("Next")
    assert "“Size” still needs an answer" in a.text
    a.start_counting()
    await (await a.tap("Small")).finish({"Fought at": "Mill"}, until="Confirm")
    assert "Mission: Siege" in a.text and "Painted" not in a.text
    assert a.taps == 2 + 2 + 1


async def test_a_ruling_asks_the_tick_that_only_the_new_winner_gets(club):
    pack = """
    counter = [{ name = "Points" }]
    ask = [
      { name = "Painted", type = "tick" },
      { name = "Early", type = "tick" },
      { name = "Flawless", type = "tick" },
    ]
    award = [
      { counter = "Points", amount = 1, answers = { Painted = true } },
      { counter = "Points", amount = 2, answers = { Early = true } },
      { counter = "Points", amount = { won = 5 }, answers = { Flawless = true } },
    ]
    """
    a, b, *_ = await season(club, pack_file(pack))
    await report(a, b, {"Tick what": ["Painted"]}, result="lost")
    await void(club, 1, "A won", {"Tick what": ["Painted", "Flawless"]})
    assert await values(club, "Points") == [6, 0, 0, 0]


async def test_a_side_that_never_reports_gets_what_needs_no_answer_of_its_own(club, river, olive):
    a, _, c, _ = river
    await report(c, a, AT_KEEP | {"Fought at": "Mill"}, result="lost")
    assert (await values(club, "Points"), (await holders(club))["Mill"]) == ([3, 1], "Red")
    await (await olive.tap("Close with defaults", club.card(1))).finish()
    assert await values(club, "Points") == [3, 1]


async def test_a_ruling_with_no_report_pays_for_the_result(club, river):
    await begin(river[0], river[2])
    assert await values(club, "Points") == [0, 0]
    await void(club, 1, "C won")
    assert await values(club, "Points") == [1, 3]


async def test_in_doubles_allies_each_earn_a_place_is_taken_once_and_guests_earn_nothing(
    club, river
):
    a, b, c, _ = river
    await a.slash("battle start", opponent=c)
    await (await a.tap("Add ally", club.card(1))).finish({"Who joins": "B"})
    await (await c.tap("Add guest", club.card(1))).finish({"Guest": "Sam"})
    await report(a, c, AT_KEEP)
    await b.run("postbattle", {"Painted": "Yes"})
    assert await values(club, "Points") == [3 + 3 + 2, 1]
    assert card(club, 1).count("Keep falls") == 1


async def test_a_player_who_changes_alliance_leaves_behind_what_they_earned(club, river):
    a, b, c, _ = river
    await fight(a, c, AT_KEEP)
    await adjust(club, "A player's alliance", {"Fights for": "Blue"}, player=a)
    await fight(a, b, AT_KEEP | {"Fought at": "Mill"})
    assert await table(club) == [("Red", 3 + 1), ("Blue", 1 + 3)]
    assert await holders(club) == {"Mill": "Blue", "Keep": "Red"}
    assert "a · Red" in card(club, 1) and "a · Blue" in card(club, 2)


async def test_a_late_report_counts_in_the_phase_that_it_was_fought_in(club, river, olive):
    a, _, c, _ = river
    await report(a, c, AT_KEEP, result="draw")
    await olive.run("organiser phase")
    assert await values(club, "Crowns") == [0, 0]
    await c.run("postbattle", {"Painted": "Yes"})
    assert (await values(club, "Crowns"), await values(club, "Points")) == ([0, 1], [0, 0])
    assert "Spring" in card(club, 1)


async def test_a_battle_after_the_last_phase_earns_nothing(club, river, olive):
    for _ in range(2):
        await olive.run("organiser phase")
    await report(river[0], river[2])
    assert await values(club, "Points") == [0, 0]
    assert "The last phase has ended" in (await olive.slash("organiser phase")).text


async def test_amending_a_shared_answer_corrects_both_sides(club, river):
    a, _, c, _ = river
    await fight(a, c, AT_KEEP, {"Painted": "Yes"})
    await (await a.tap("Amend", club.card(1))).finish({"Size": "Small", "Fought at": "Ford"})
    assert await values(club, "Points") == [3, 1]
    assert await holders(club) == {"Ford": "Red", "Keep": "Blue"}
    assert "Ford falls to Red" in card(club, 1)


async def test_an_amendment_plays_by_the_pack_of_its_day(club, river, olive):
    a, _, c, _ = river
    await fight(a, c, AT_KEEP)
    await olive.run("organiser pack", file=pack_file(RIVER.replace("amount = 2,", "amount = 9,")))
    await (await a.tap("Amend", club.card(1))).finish({"Painted": "Yes"})
    assert await values(club, "Points") == [3 + 2, 1]


async def test_no_shared_total_blocks_an_undo(club, river):
    a, b, c, d = river
    await report(a, c, AT_KEEP)
    await fight(d, b, AT_KEEP)
    assert "Keep falls to Blue" in card(club, 2)
    assert "✓ Undone" in (await (await a.slash("undo")).tap("Undo")).text
    assert await values(club, "Points") == [1, 3]
    assert "falls" not in card(club, 2)


async def test_a_void_and_a_restored_battle_reach_the_cards_of_later_ones(club, river):
    a, b, c, d = river
    await fight(a, c, AT_KEEP, {"Painted": "Yes"})
    await fight(b, d, AT_KEEP)
    await void(club, 1)
    assert "Keep falls to Red" in card(club, 2) and "Points" not in card(club, 1)
    await void(club, 1, "A won")
    assert "falls" not in card(club, 2)
    assert await values(club, "Points") == [6, 4]


async def test_a_number_with_no_place_to_go_is_pointed_out_before_it_is_lost(club):
    text = """
    place = [{ name = "Mill" }]
    counter = [{ name = "Loot", per_place = true }]
    ask = [{ name = "Found", type = "number" }, { name = "Sent to", type = "place" }]
    award = [{ counter = "Loot", amount = "Found", at = "Sent to" }]
    """
    a, b, *_ = await season(club, pack_file(text))
    await (await begin(a, b)).finish({"Found": 2, "Sent to": "None"}, until="Confirm")
    assert "“Found” pays nothing" in a.text


async def test_units_earn_counters_that_show_on_their_cards(club):
    text = 'counter = [{ name = "Glory", holder = "unit" }]\naward = [{ counter = "Glory", amount = { won = 2 } }]'  # noqa: E501
    a, b, *_ = await season(club, pack_file(text))
    await a.run("roster add", {"Units": "Pikes\nBows"})
    await report(a, b, {"Which units earn Glory": ["Pikes"]})
    assert "Pikes: +2 Glory" in card(club, 1)
    await adjust(club, "Glory", {"To whom": ["Pikes"], "Add": -1}, player=a)
    assert "Glory: 1" in (await a.slash("roster show", unit="Pikes")).text
    assert "Glory: 0" in (await a.slash("roster show", unit="Bows")).text


async def test_a_question_next_to_another_offers_only_the_neighbours_of_its_kind(club):
    text = """
    place = [
      { name = "Mill", next_to = ["Ford", "Wood"] }, { name = "Ford", kind = "town" },
      { name = "Wood" }, { name = "Keep", kind = "town" },
    ]
    ask = [
      { name = "From", type = "place", shared = true },
      { name = "Raid", type = "place", next_to = "From", kind = "town" },
    ]
    award = [{ take = "here", at = "Raid", amount = { won = 1 } }]
    """
    a, b, *_ = await season(club, pack_file(text))
    await (await begin(a, b)).tap("Mill")
    assert [o["label"] for o in a.screen.questions[0].options] == ["Ford", "None of them"]
    await adjust(club, "A place's kind", {"Which place": "Wood", "Its new kind": "Town"})
    await a.run("postbattle", {"Raid": "Wood"})
    assert await holders(club) == {"Wood": "A"}


async def test_a_big_map_offers_the_last_battlefield_and_the_border_first(club, olive):
    a, _, c, _ = await season(club, pack_file('alliances = ["Red", "Blue"]'), *TEAMS)
    await olive.run("organiser places", {"Places": "20x20"})
    await adjust(club, "Who holds", {"Which places": ["A1"], "Held by": "Red"})
    await fight(c, a, {"Fought at": "T20"})
    await begin(a, c)
    offered = [option["label"] for option in a.screen.questions[0].options]
    assert offered[:5] == ["None of them", "T20", "A2", "B1", "A1"]


async def test_a_pick_stays_good_when_an_earlier_battle_is_voided(club):
    text = RIVER.partition("counter")[0] + 'award = [{ take = "pick", amount = { won = 1 } }]'
    a, b, c, d = await season(club, pack_file(text), *TEAMS)
    await fight(a, c, {"Take which": "Keep"})
    await fight(d, b, {"Take which": "Keep"})
    await void(club, 1)
    await void(club, 2)
    await void(club, 2, "D won")
    assert await holders(club) == {"Keep": "Blue"}


async def test_those_who_joined_before_the_alliances_are_asked_when_it_matters(club, olive):
    await club.start("other")
    a, b = await join(club.player("a"), "A"), await join(club.player("b"), "B")
    await olive.run("organiser pack", file=pack_file(RIVER))
    assert club.pinged()[-1] == [a.id, b.id]
    await report(a, b, {"Fight for": "Red"} | AT_KEEP)
    await (await b.tap("Pick an alliance", club.post("Pack: Test"))).finish({"Fight for": "Blue"})
    await b.run("postbattle")
    assert await values(club, "Points") == [3, 1]
    await void(club, 1)
    await a.tap("Pick an alliance", club.post("Pack: Test"))
    assert "You fight for Red" in a.refusal


async def test_pairing_opposes_alliances(club, river, olive):
    await olive.run("organiser next-round", {"Change": "Looks right"})
    pairs = [{*line.split(" v ")} for line in club.posts()[-1].splitlines() if " v " in line]
    assert len(pairs) == 2 and {"A", "B"} not in pairs


@pytest.mark.parametrize("typed", ["72-45", "72 – 45", "72:45", "72 45", "72 to 45", " 72/45 "])
def test_a_score_is_read_as_people_type_it(typed):
    assert Outcome.typed(typed, None) == ("won", (72, 45))


async def test_a_score_gives_the_result_and_is_kept_while_the_opponent_is_picked(
    league, alice, bob
):
    assert "72-45" in (await alice.slash("postbattle", score="lots")).refusal
    assert "is a loss" in (await alice.slash("postbattle", score="45-72", result="won")).refusal
    await (await (await alice.slash("postbattle", score="45-72")).tap("Ironwatch")).finish()
    assert "Ironwatch beat The Bloody Host\n72-45" in card(league, 1)
    await bob.slash("postbattle", score="80-45")
    assert "The card says" in (await bob.tap("Battle 1")).text


@pytest.mark.parametrize(("amender", "score"), [(0, "70-40"), (1, "40-45")])
async def test_a_players_amend_changes_no_score_that_another_report_stands_on(club, amender, score):
    players = await season(club, pack_file(MARGIN))
    await fight(*players[:2], score="50-40")
    player = players[amender]
    await (await player.tap("Amend", club.card(1))).tap("Continue")
    await player.fill({"Score": score})
    assert "The card says that A beat B 50-40, so keep that score, or dispute it." in player.text
    await (await player.tap("Dispute")).finish()
    assert "50-40" in card(club, 1) and "isputed" in card(club, 1)


async def test_a_score_in_the_command_is_no_way_round_that(club):
    a, b, *_ = await season(club, pack_file(MARGIN))
    await fight(a, b, score="50-40")
    await (await a.slash("postbattle", opponent=b, score="70-40")).tap("Amend battle 1")
    assert "keep that score, or dispute it" in a.text and "50-40" in card(club, 1)


async def test_a_player_amends_the_score_that_they_gave_until_the_opponent_reports(club):
    a, b, *_ = await season(club, pack_file(MARGIN))
    await report(a, b, score="50-40")
    await (await a.tap("Amend", club.card(1))).finish({"Score": "70-40"})
    assert (await table(club))[0] == ("A", 2)


async def test_the_score_is_asked_for_when_a_margin_pays_and_can_be_corrected(club):
    a, b, *_ = await season(club, pack_file(MARGIN))
    await (await begin(b, a, result="lost")).fill({"Score": "70-40"})
    assert "70-40 is a win" in b.text
    await (await b.tap("Continue")).fill({"Score": "40-70"})
    await b.finish()
    await a.run("postbattle")
    assert (await table(club))[0] == ("A", 2)
    await club.organiser.run("organiser amend", {"Score": "60-40"}, battle=1, player=a)
    assert (await table(club))[0] == ("A", 1)
    await void(club, 1, "B won", {"Score": "90-10"})
    assert (await table(club))[0] == ("B", 2)
    await report(a, b, result="draw")
