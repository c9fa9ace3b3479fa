"""What a battle depends on stays as it is, and what it gives follows the musters."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.crusade.views.sheets import side_panel
from tests.games.crusade.sample import founded
from tests.games.crusade.scenes import add, buy, crusade, first, unit

AGENDAS = {"agendas": ["Hold", "Slay"]}
TABLES = {"agendas": "Hold\nSlay\nScout", "blessings": "Fortune\nFury\nFaith"}


def card(table):
    blocks = [block for roster in (1, 2) for block in side_panel(table.game(roster, 1))]
    return [line for block in blocks for line in block.lines if line]


@pytest.mark.parametrize(
    ("action", "answers", "subject"),
    [("muster", AGENDAS, ""), ("tally", {}, "kills u1 0"), ("blessings", {}, "")],
)
def test_a_muster_a_tally_or_a_blessing_stops_a_rearming(action, answers, subject):
    table = crusade(unit(), tables=TABLES)
    battle = table.battle(2, 1)
    buy(table, "rearm", {"wargear": "Flamer"})
    table.do(action, 1, answers, battle=battle, subject=subject)
    with pytest.raises(Refusal, match="committed to Battle 1"):
        buy(table, "rearm", {"wargear": "Meltagun"})
    table.do("edit", 1, {"name": "Hounds"})
    assert (first(table).name, first(table).wargear) == ("Hounds", "Flamer")


def test_a_mustered_unit_cannot_be_edited_before_its_first_report():
    table = crusade(unit(), tables=TABLES)
    table.do("muster", 1, AGENDAS, battle=table.battle(1, 2))
    for change in ({"points": 200}, {"keywords": ["Character"]}):
        with pytest.raises(Refusal, match="committed to Battle 1"):
            table.do("edit", 1, change)


async def test_a_unit_cannot_be_removed_after_its_failed_test(club, alice, bob):
    await founded(club)
    club.load_dice(1)
    await alice.slash("postbattle", opponent=bob, result="lost")
    await (await alice.fill({"Which were destroyed": ["Chimera"]})).tap("Roll")
    await alice.tap("Cancel")
    assert "committed to Battle 1" in (await alice.slash("roster remove", unit="Chimera")).refusal
    assert "Report" in alice.screen.labels


@pytest.mark.parametrize(("answers", "xp"), [({}, [1, 0]), ({"army": ["u1", "u2"]}, [1, 1])])
def test_a_unit_added_after_the_result_earns_nothing_unless_it_is_ticked(answers, xp):
    table = crusade(unit())
    battle = table.battle(1, 2, "lost")
    add(table)
    news = table.do("postbattle", 1, answers, battle=battle).news
    assert [held.xp for held in table.roster(1).units] == xp
    assert ("❗ New was added after the battle began" in news) == bool(xp[1])


def test_a_unit_added_after_the_first_tally_earns_nothing():
    table = crusade(unit())
    battle = table.battle(1, 2)
    table.do("tally", 1, battle=battle, subject="kills u1 0")
    add(table)
    table.do("result", 1, {"result": "lost"}, battle=battle)
    table.do("postbattle", 1, battle=battle)
    assert [held.xp for held in table.roster(1).units] == [1, 0]


def test_blessings_follow_the_enemys_new_muster():
    theirs = [unit("Character", honours=5) for _ in range(3)]
    table = crusade(unit(), theirs=theirs, tables=TABLES)
    battle = table.battle(1, 2)
    table.do("muster", 1, AGENDAS, battle=battle)
    table.do("muster", 2, AGENDAS | {"army": ["u1", "u2"]}, battle=battle)
    table.do("blessings", 1, {"blessings": ["Fortune", "Fury"]}, battle=battle)
    table.do("muster", 2, {"army": ["u1"]}, battle=battle)
    assert {"Blessing: Fortune", "❗ No longer due: Fury"} <= {*card(table)}
    assert "Blessing: Fury" not in card(table)
    table.do("muster", 2, {"army": ["u1", "u2", "u3"]}, battle=battle)
    assert {"Blessing: Fury", "Underdog: 1 Blessing to choose"} <= {*card(table)}


def test_the_muster_and_the_card_show_an_excess():
    table = crusade(unit(points=990, battles=1), tables=TABLES)
    table.do("points", 1, {"u1": 1_035})
    battle, excess = table.battle(1, 2), "❗ 35 points over the Supply Limit"
    with pytest.raises(Refusal, match="1,035 points and the agreed size is 1,000"):
        table.do("muster", 1, AGENDAS, battle=battle)
    assert excess in table.do("muster", 1, AGENDAS | {"size": 1_050}, battle=battle).text
    assert excess in card(table)
    table.do("result", 1, {"result": "lost"}, battle=battle)
    assert excess in table.do("postbattle", 1, battle=battle).news
