"""Voiding and restoring battles, where later entries have come to use what they gave."""

import json
from dataclasses import replace

import pytest

from bot.services.core.request import Request
from bot.services.corrections.rehearsal import Rehearsal
from bot.services.routes import ROUTES
from bot.ui import ids
from rules.campaign.game import Person
from tests.corrections.test_amending import ROUTED, honours, loss
from tests.games.champions.sample import CARDINAL, join
from tests.games.heresy import sample as heresy
from tests.games.knights import sample as knights
from tests.games.titans import sample as titans
from tests.support.seasons import documents

VOID = {"Ruling": "Void it", "Reason": "Never played"}
HEIR = {"Does a surviving": "Dawn Riders", "Seneschal's": "Heir", "Roll their": "Knightly"}


async def rule(olive, battle, ruling, answers=None):
    await olive.run("organiser void", VOID | {"Ruling": ruling} | (answers or {}), battle=battle)
    assert "✓" in olive.text


async def commanders(player):
    return [(c["id"], c["name"], c["xp"]) for c in (await player.export())["commanders"]]


@pytest.mark.parametrize("how", ["void", "amend"])
async def test_taking_away_a_new_seneschal_leaves_earlier_reports_free_to_be_run_again(
    club, alice, bob, olive, how
):
    await knights.founded(club)
    for answers in ({}, {}, HEIR):
        await loss(alice, bob, answers)
    if how == "void":
        await rule(olive, 3, "Void it")
    else:
        await olive.run("organiser amend", {"Does a surviving": "Nobody"}, battle=3)
    await rule(olive, 1, "Void it")
    assert (await alice.export())["battles"] == (1 if how == "void" else 2)


async def test_restoring_a_battle_brings_back_what_later_reports_said_of_its_gains(
    club, alice, bob, olive
):
    await knights.founded(club)
    await loss(alice, bob, HEIR)
    await loss(alice, bob, {"Tick any": ["Heir got a kill"], "What did their": ["Scales"]})
    before = await commanders(alice)
    await rule(olive, 1, "Void it")
    assert [xp for *_, xp in before] == [7, 8]
    # The heir now rises after battle 2, so what its report says of their kill has no subject.
    assert await commanders(alice) == [("u6", "Lady Isolde", 6), ("u7", "Heir", 5)]
    await rule(olive, 1, "The Serpent Court won")
    assert await commanders(alice) == before


async def test_restoring_a_battle_brings_back_an_upgrade_that_went_with_it(
    league, alice, bob, olive
):
    await loss(alice, bob)
    await olive.run(
        "organiser grant", {"Grant what": "Battle", "Battle": 2, "Reason": "Kind"}, player=alice
    )
    await alice.run("champions upgrade", {"1 upgrade": "1 skill"})
    before = await alice.export()
    await rule(olive, 1, "Void it")
    assert (await alice.export())["units"][0]["skills"] == []
    await rule(olive, 1, "Ironwatch won")
    assert await alice.export() == before


@pytest.mark.parametrize("reported", [True, False])
async def test_a_chapter_is_not_undone_under_a_battle(club, alice, bob, olive, reported):
    await heresy.under_way(club)
    await olive.run("heresy chapter")
    if reported:
        await loss(alice, bob)
    else:
        await (await alice.slash("battle start", opponent=bob)).finish()
    assert "depends on “" in (await olive.slash("undo")).refusal
    assert json.loads(documents(club)["state"].body)["number"] == 2


async def test_a_round_is_not_undone_under_a_battle(league, alice, bob, olive):
    await olive.run("organiser next-round")
    await loss(alice, bob)
    assert "belongs to round 1" in (await olive.slash("undo")).refusal


async def test_undo_leaves_an_organisers_amendment_alone(league, alice, bob, olive):
    await loss(alice, bob)
    await olive.run("organiser amend", ROUTED, battle=1)
    assert "by olive" in (await alice.slash("undo")).refusal
    assert "Amend" in alice.screen.labels


async def test_undo_says_that_your_own_amendment_goes_too(league, alice, bob):
    await loss(alice, bob)
    await (await alice.tap("Amend", league.card(1))).finish(ROUTED)
    preview = (await alice.slash("undo")).text
    assert "All of it goes" in preview and "and stays" not in preview


async def test_a_grant_to_everyone_is_kept_after_one_of_them_retires(league, alice, bob, olive):
    await alice.run("postbattle", opponent=bob, result="draw")
    await bob.run("postbattle")
    await olive.run("organiser grant", {"Grant what": "Battle", "Battle": 1, "Reason": "Came"})
    await (await bob.navigate("roster show", "Retire")).finish()
    await (await alice.tap("Amend", league.card(1))).finish({"Which of yours": ["The Bloody"]})
    assert await honours(alice) == [1, 1, 1, 1]


async def test_a_cancelled_amendment_is_no_longer_called_unfinished(league, alice, bob):
    await loss(alice, bob)
    await (await alice.tap("Amend", league.card(1))).finish(ROUTED, until="Confirm")
    await alice.tap("Cancel")
    (dice,) = league.posts("🎲")
    assert "not finished" not in dice and "Amendment: not saved" in dice


async def test_an_organiser_amends_the_report_of_a_player_who_has_started_again(
    league, alice, bob, olive
):
    await loss(alice, bob)
    await (await alice.navigate("roster show", "Retire")).finish()
    await join(alice, *CARDINAL)
    await olive.run("organiser amend", ROUTED, battle=1, player=alice)
    assert "Slithering Bishop" in league.posts("amended")[-1]


async def test_an_engine_that_a_correction_wrecks_does_not_count_in_an_open_battle(
    club, alice, bob, olive
):
    await titans.founded(club)
    await olive.run("organiser settings", {"Change which": "Lasting", "Lasting": "On"})
    await alice.run("postbattle", opponent=bob, result="won")
    await bob.run("postbattle")
    await titans.begin(club)
    await olive.run("organiser amend", {"Which of yours": [titans.QUESTOR]}, battle=1, player=bob)
    assert "Whisper was lost in an earlier battle" in club.read(club.card(2)).text
    await bob.run("postbattle", result="lost")
    wreck = next(engine for engine in (await bob.export())["engines"] if engine["wrecked"])
    assert sum(service["battles"] for service in wreck["record"]) == 1


@pytest.mark.parametrize("correction_path", ["lock-free"], indirect=True)
async def test_an_entry_made_while_a_correction_is_worked_out_is_not_lost(
    league, alice, bob, olive, monkeypatch
):
    """On the other path the write lock keeps every other entry out."""
    await loss(alice, bob)
    await (await olive.slash("organiser amend", battle=1)).finish(ROUTED, until="Confirm")
    await (await alice.slash("roster edit", unit="Cackling")).finish(
        {"Name": "Woe"}, until="Confirm"
    )
    confirm = next(b for b in alice.screen.buttons if b["label"] == "Confirm")["custom_id"]
    perform, pending = Rehearsal.perform, [ids.parse(confirm)[0]]

    async def interrupted(rehearsal, wanted):
        await perform(rehearsal, wanted)
        request = rehearsal.correction.opened.request
        actor = replace(request.actor, person=Person(alice.id, "alice"), interaction=1)
        while pending:
            await ROUTES["flow"](Request(request.db, actor), pending.pop())

    monkeypatch.setattr(Rehearsal, "perform", interrupted)
    assert "✓ Saved" in (await olive.tap("Confirm")).text and not pending
    units = (await alice.export())["units"]
    assert (units[1]["name"], units[3]["honours"]) == ("Woe", 0)
