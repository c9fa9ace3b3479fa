"""What the first report settles for the second, and where the two differ."""

import pytest

from rules.games.heresy.report.claims import disagreements
from tests.games.heresy.sample import founded
from tests.games.heresy.scenes import first, heresy, hero, leader, unit

WIPED = {"killers": ["u1"], "whole/u1": ["1/u1"]}
CAPTIVE = {"state": "captured", "captor": 2, "captor_name": "Theirs"}


def differences(table, battle=1):
    return [*disagreements(table.game(battle=battle))]


def claimed(*ours):
    """The enemy has reported a draw in which it wiped out our first unit."""
    table = heresy(*ours)
    table.do("postbattle", 2, WIPED, battle=table.battle(2, 1, "draw"))
    return table


@pytest.mark.parametrize("size", [2, 30])
def test_a_unit_that_the_enemy_wiped_out_defaults_to_destroyed(size):
    table = claimed(*(unit() for _ in range(size)))
    post = table.do("postbattle", 1, {"army": ["u2"]}, battle=1, dice=[2]).text
    assert "u1: Out of Action 2: Devastating Blow" in post
    assert not differences(table)


def test_the_owners_word_stands_and_the_difference_is_kept():
    table = claimed(unit())
    table.do("postbattle", 1, {"destroyed": []}, battle=1)
    assert first(table).xp == 1
    assert differences(table) == ["u1: destroyed, says Theirs. Not so, says Ours."]


def test_a_wiped_out_unique_takes_no_test_and_is_no_disagreement():
    table = claimed(unit("Unique"))
    assert not table.do("postbattle", 1, battle=1).throws
    assert not differences(table)


@pytest.mark.parametrize("who", [{"state": "dead"}, CAPTIVE])
def test_the_dead_and_captives_are_not_offered_as_kills(who):
    table = heresy(hero(who=who), unit())
    assert [*table.game(1, table.battle(1, 2)).side.figures] == ["u2"]


def test_a_victors_guess_at_the_losers_cp_is_compared_with_their_report():
    table = heresy(unit(cp=4), theirs=[unit(cp=7), unit(cp=1)])
    table.do("postbattle", 1, {"fruits": "own"}, battle=table.battle(1, 2, "won"))
    table.do("postbattle", 2, {"army": ["u1"]}, battle=1)
    assert differences(table) == [
        "Theirs fielded 7 CP, but Ours counted 8 CP for Casting Down Idols."
    ]


def test_an_army_corrected_in_the_report_replaces_the_cp_compared_with_a_guest():
    table = heresy(unit(cp=4), unit(cp=2))
    battle = table.battle(1, "Guest")
    table.do("muster", 1, battle=battle)
    table.do("compare", 1, {"figure/1": 8}, battle=battle)
    table.do("result", 1, {"result": "won"}, battle=battle)
    post = table.do("postbattle", 1, {"army": ["u1"], "fruits": "own"}, battle=battle).text
    assert "4 CP beat 8" in post


@pytest.mark.parametrize("mended_in", ["compare", "muster", "report"])
def test_a_mistyped_cp_can_be_given_again(mended_in):
    table = heresy(unit(cp=4))
    battle, right = table.battle(1, "Guest"), {"figure/1": 7}
    table.do("muster", 1, battle=battle)
    table.do("compare", 1, {"figure/1": 70}, battle=battle)
    if mended_in == "muster":
        table.do("muster", 1, battle=battle)
    if mended_in != "report":
        assert "4 CP against 7: 2 re-rolls" in table.do("compare", 1, right, battle=battle).text
    table.do("result", 1, {"result": "won"}, battle=battle)
    answers = right | {"extras": ["cp"]} if mended_in == "report" else {}
    table.do("postbattle", 1, answers | {"fruits": "own"}, battle=battle)
    assert (table.game(1, battle).side.idols_cp, table.roster(1).rp) == ([4, 7], 6)


def defended():
    table = heresy(hero(who=CAPTIVE), unit())
    table.do("liberate", 1)
    table.do("result", 1, {"result": "lost"}, battle=1)
    table.do("postbattle", 2, WIPED | {"fruits": "all"}, battle=1)
    return table


def test_a_captive_whom_the_defender_slew_defaults_to_freed_then_slain():
    table = defended()
    table.do("postbattle", 1, battle=1, dice=[6, 1])
    assert (leader(table).state, len(leader(table).scars)) == ("ready", 1)
    assert not differences(table)


def test_a_captives_disputed_fate_is_a_difference():
    table = defended()
    table.do("postbattle", 1, {"captive": "held"}, battle=1)
    assert differences(table) == ["u1: freed and then slain, says Theirs. Not so, says Ours."]


async def test_the_second_form_comes_ticked_and_the_card_shows_a_difference(club, alice, bob):
    await founded(club)
    kills = {"Which destroyed": ["Predator"], "Wiped out": ["Reaver Squad", "Land Raider"]}
    await alice.run("postbattle", kills, opponent=bob, result="draw")
    await bob.slash("postbattle")
    question = next(q for q in bob.screen.questions if q.label == "Which were destroyed?")
    ticked = [option["label"] for option in question.options if option.get("default")]
    assert ticked == ["Reaver Squad", "Land Raider"]
    await bob.finish({"Which were destroyed": ["Reaver Squad"]})
    assert (
        "The reports differ\nLand Raider: destroyed, says Aldric's Wall. "
        "Not so, says The Black Tide."
    ) in club.read(club.card(1)).text
