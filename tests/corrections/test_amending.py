"""Amending, ruling and undoing, with whatever came after kept."""

import pytest

from tests.games.champions.sample import first_game

ROUTED = {"Which of yours": ["Slithering Bishop"]}


async def honours(player):
    return [unit["honours"] for unit in (await player.export())["units"]]


async def loss(player, opponent, answers=None):
    await player.slash("postbattle", opponent=opponent, result="lost")
    if "Another game" in player.screen.labels:
        await player.tap("Another game")
    assert "✓ Saved" in (await player.finish(answers)).text


async def test_the_old_report_stands_until_the_new_one_is_confirmed(league, alice, bob):
    await loss(alice, bob)
    await (await alice.tap("Amend", league.card(1))).finish(ROUTED, until="Confirm")
    preview = alice.message
    assert await honours(alice) == [1, 1, 1, 1]
    await alice.tap("Confirm", preview)
    assert await honours(alice) == [1, 1, 1, 0]
    post = league.posts("amended")[-1]
    assert "Slithering Bishop: 1 → 0 BH" in post and "no longer +1 survived" in post


async def test_a_rename_a_commendation_and_a_new_unit_are_kept(league, alice, bob, olive):
    await loss(alice, bob)
    await alice.run("roster edit", {"Name": "Choir of Woe"}, unit="Cackling Choir")
    await olive.run("organiser grant", {"Grant what": "A commendation", "Reason": "Painted"})
    await alice.run("roster add", {"Unit name": "Ghouls"})
    await (await alice.tap("Amend", league.card(1))).finish(ROUTED)
    roster = await alice.export()
    assert [(u["id"], u["name"], u["honours"]) for u in roster["units"][1:]] == [
        ("u2", "Choir of Woe", 1),
        ("u3", "Macabre Missionaries", 1),
        ("u4", "Slithering Bishop", 0),
        ("u5", "Ghouls", 0),
    ]
    assert roster["commendations"] == ["Painted"]


async def test_a_player_amends_until_their_next_report_and_an_organiser_for_ever(
    league, alice, bob, olive
):
    await loss(alice, bob)
    await loss(alice, bob)
    assert "You have reported battle 2 since" in (await alice.tap("Amend", league.card(1))).refusal
    await olive.run("organiser amend", ROUTED, battle=1)
    assert await honours(alice) == [2, 2, 2, 1]
    await olive.run("organiser amend", {"Which of yours": []}, battle=1, player=alice)
    assert await honours(alice) == [2, 2, 2, 2], "a correction can itself be corrected"
    assert "❗" not in league.read(league.card(1)).text, "that was not the player's doing"


async def test_a_result_typed_before_amend_that_one_is_kept(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="draw")
    await alice.slash("postbattle", opponent=bob, result="lost")
    await (await alice.tap("Amend battle 1")).finish()
    assert "Ironwatch beat The Bloody Host" in league.read(league.card(1)).text


async def test_a_result_that_the_opponent_has_reported_is_disputed_not_amended(league, alice, bob):
    await alice.run("postbattle", opponent=bob, result="draw")
    await bob.run("postbattle")
    await (await alice.tap("Change result", league.card(1))).finish({"How did it end": "I won"})
    assert "Disputed" in league.read(league.card(1)).text


async def test_a_late_void_takes_its_honours_and_restoring_it_brings_them_back(
    league, alice, bob, olive
):
    await loss(alice, bob)
    await loss(alice, bob, ROUTED)
    before = await alice.export()
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Practice"}, battle=1)
    assert (await honours(alice), (await alice.export())["games"]) == ([1, 1, 1, 0], 1)
    await olive.run("organiser void", {"Ruling": "Ironwatch won", "Reason": "It counted"}, battle=1)
    assert await alice.export() == before
    assert "✓ reported" in league.read(league.card(1)).text


async def test_a_reversed_result_moves_the_victory_bonus(league, alice, bob, olive):
    later = {"1 upgrade": "Decide later"}
    await alice.run(
        "postbattle", {"Victory": "The Bloody Cardinal"} | later, opponent=bob, result="won"
    )
    await bob.run("postbattle")
    ruling = {"Ruling": "Ironwatch won", "Reason": "Miscounted"}
    await olive.run("organiser void", ruling | {"Victory": "Thane Orla"}, battle=1)
    assert (await honours(alice), await honours(bob)) == ([1, 1, 1, 1], [4, 1, 1, 1])


@pytest.mark.parametrize(("answer", "after"), [("Keep 5", 5), ("Make it 6", 6)])
async def test_the_one_question_is_about_a_figure_that_was_set_by_hand(
    league, alice, bob, olive, answer, after
):
    await loss(alice, bob, {"Which of yours": ["The Bloody Cardinal"]})
    answers = {"Battle Honours": 5, "Reason": "Missed"}
    await olive.run("organiser adjust", answers, player=alice, unit="The Bloody Cardinal")
    await olive.slash("organiser amend", battle=1)
    await olive.finish({"Which of yours": []}, until=answer)
    assert "The Bloody Cardinal" in olive.text
    assert "olive set its Battle Honours from 0 to 5" in olive.text and "been 1" in olive.text
    await (await olive.tap(answer)).finish()
    assert await honours(alice) == [after, 1, 1, 1]


async def test_a_figure_that_comes_to_the_same_either_way_is_not_asked_about(
    league, alice, bob, olive
):
    await loss(alice, bob)
    answers = {"Battle Honours": 0, "Reason": "Missed"}
    await olive.run("organiser adjust", answers, player=alice, unit="Slithering Bishop")
    await olive.slash("organiser amend", battle=1)
    await olive.fill(dict(ROUTED))
    for _ in range(5):
        assert "Which is right" not in olive.text
        if olive.screen.in_flow:
            await olive.use(olive.screen.onward[0])
    assert await honours(alice) == [1, 1, 1, 0]


async def test_a_figure_set_on_another_unit_is_not_asked_about(league, alice, bob, olive):
    await loss(alice, bob)
    answers = {"Battle Honours": 5, "Reason": "Missed"}
    await olive.run("organiser adjust", answers, player=alice, unit="Cackling Choir")
    await olive.run("organiser amend", ROUTED, battle=1)
    assert await honours(alice) == [1, 5, 1, 0]


async def test_what_a_player_changes_after_seeing_dice_is_marked_for_good(
    league, alice, bob, olive
):
    await loss(alice, bob, ROUTED)
    await (await alice.tap("Amend", league.card(1))).finish({"Which of yours": []})
    assert "❗ Rolled and not used" in league.read(league.card(1)).text
    await olive.run("organiser void", {"Ruling": "A draw", "Reason": "Miscounted"}, battle=1)
    assert "❗ Rolled and not used" in league.read(league.card(1)).text


async def test_a_players_amendment_cannot_decide_what_becomes_of_an_organisers_entry(
    league, alice, bob, olive
):
    await loss(alice, bob)
    await olive.run(
        "organiser adjust", {"Battle Honours": 2, "Reason": "r"}, player=alice, unit="Slithering"
    )
    await (await alice.tap("Amend", league.card(1))).finish(ROUTED, until="Roll")
    await alice.tap("Roll")
    assert "That upsets “Adjustment”, by olive" in alice.text


async def test_an_open_battles_underdog_bonus_follows_and_a_played_ones_stays(
    league, alice, bob, olive
):
    await first_game(league)
    await (await bob.slash("battle start", opponent=alice)).finish()
    assert "3 Underdog" in bob.text
    await olive.slash("organiser void", battle=1)
    await olive.finish({"Ruling": "Void it", "Reason": "Practice"})
    assert "Underdog" not in league.read(league.card(2)).text


@pytest.mark.parametrize("road", ["Amend", "Undo"])
async def test_typed_faces_can_be_typed_again_and_the_change_is_marked(league, alice, bob, road):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).finish(
        ROUTED, until="Roll"
    )
    await (await alice.tap("I rolled at the table")).finish({"Faces": "3"})
    if road == "Undo":
        await (await (await alice.slash("undo")).tap("Undo")).tap("Report it again")
    else:
        await alice.tap("Amend", league.card(1))
    await alice.finish({"Use these faces": "Type them again"}, until="Roll")
    await (await alice.tap("I rolled at the table")).finish({"Faces": "1"})
    assert (await alice.export())["units"][3]["damage"]["name"] == "Nasty Limp"
    assert (
        "Typed faces changed: Slithering Bishop · Battle Damage: was [3], now [1]"
        in league.read(league.card(1)).text
    )
