"""A newer release changes nothing by itself."""

import sqlite3
from contextlib import closing

from tests.corrections.test_amending import loss
from tests.games.crusade import sample as crusade
from tests.season.play.scenes import report, void

MARKED = {"Marked": "Kasrkin"}
RULE = "rules.games.crusade.data.tables.MARKED_FOR_GREATNESS"


async def xp(player):
    return (await player.export())["units"][4]["xp"]


async def test_correcting_only_the_score_leaves_the_reports_as_stored(
    club, alice, bob, monkeypatch
):
    await crusade.founded(club)
    await report(alice, bob, MARKED, score="50-40")
    monkeypatch.setattr(RULE, 2)
    await void(club, 1, "Varro's 9th won", {"Score": "60-40"})
    assert await xp(alice) == 1 + 3
    assert "XP" not in club.posts("ruling")[-1]


async def test_a_later_report_stays_as_stored_when_an_earlier_one_goes(
    club, alice, bob, monkeypatch
):
    await crusade.founded(club)
    await loss(alice, bob)
    await loss(alice, bob, MARKED)
    monkeypatch.setattr(RULE, 2)
    await void(club, 1)
    assert await xp(alice) == 1 + 3
    await void(club, 1, "Gutrippa's Mob won")
    assert await xp(alice) == 1 + 1 + 3


async def test_where_the_facts_bear_on_it_the_rules_difference_is_listed_apart(
    club, alice, bob, olive, monkeypatch
):
    await crusade.founded(club)
    await loss(alice, bob, MARKED)
    monkeypatch.setattr(RULE, 2)
    await olive.slash("organiser amend", battle=1)
    await olive.finish({"Kills": {"Chimera": 3}}, until="Confirm")
    _, _, apart = olive.text.partition("Newer rules")
    assert "+3 for being Marked" in apart and "+2 for being Marked" in apart
    await olive.tap("Confirm")
    assert await xp(alice) == 1 + 2


def forget_inputs(club, action):
    """Leave these entries as format 1 stored them."""
    with closing(sqlite3.connect(club.database)) as sql, sql:
        sql.execute("UPDATE journal SET inputs = '', answers = '{}' WHERE action = ?", (action,))


async def test_an_entry_with_no_inputs_is_carried_over(club, alice, bob):
    await crusade.founded(club)
    await loss(alice, bob)
    await alice.run("crusade requisition", {"Which?": "Increase Supply"})
    forget_inputs(club, "requisition")
    await void(club, 1)
    roster = await alice.export()
    assert (roster["rp"], roster["supply_limit"]) == (4, 1_200)


async def test_one_that_cannot_be_carried_over_is_refused_with_the_way_by_hand(
    club, alice, bob, olive
):
    await crusade.founded(club)
    club.load_dice(1)
    await loss(alice, bob, {"Which were destroyed": ["Chimera"], "Failed": "Fatigued"})
    await alice.run("crusade requisition", {"Which?": "Repair"})
    forget_inputs(club, "requisition")
    await (await olive.slash("organiser void", battle=1)).fill({"Ruling": "Void", "Reason": "No"})
    assert (
        "“Requisition” (entry 7)" in olive.text and "by hand with /organiser adjust" in olive.text
    )


async def test_a_correction_that_would_add_a_fault_is_not_saved(club, alice, bob, olive):
    await crusade.founded(club)
    later = {
        "Kills": {"Kasrkin": 6},
        "Which Battle": "Decide later",
    }
    await loss(alice, bob, MARKED | later)
    weapon = {"Which Battle": "Weapon Mod", "Which weapon": "Gun", "One or two": ["Brutal"]}
    await alice.run("crusade honours", weapon)
    forget_inputs(club, "honours")
    before = await alice.export()
    await (await olive.slash("organiser void", battle=1)).fill({"Ruling": "Void", "Reason": "No"})
    assert "Kasrkin, of Varro's 9th, is owed less" in (await olive.tap("Confirm")).refusal
    assert await alice.export() == before


async def test_an_undo_goes_beneath_a_report_that_todays_rules_would_change(
    club, alice, bob, olive, monkeypatch
):
    await crusade.founded(club)
    grant = {"Grant what": "Supply Limit", "Supply Limit": 200, "Reason": "Late"}
    await olive.run("organiser grant", grant, player=alice)
    await loss(alice, bob, MARKED)
    monkeypatch.setattr(RULE, 2)
    assert "✓ Undone" in (await (await olive.slash("undo")).tap("Undo")).text
    assert ((await alice.export())["supply_limit"], await xp(alice)) == (1000, 1 + 3)
