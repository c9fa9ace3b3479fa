"""A later report, when a correction wrecks an engine or brings one back."""

import pytest

from tests.games.titans.sample import BANELORD, QUESTOR, REAVER, add, begin, records
from tests.season.play.scenes import void

LOST, KILL = {"Which of yours": [QUESTOR]}, {"Which of theirs": [BANELORD]}


@pytest.fixture(autouse=True)
async def lasting_damage(war, olive):
    await olive.run("organiser settings", {"Change which": "Lasting", "Lasting": "On"})


async def play(bob, alice, answers=None):
    await bob.club.wait(24 * 60 * 60)
    await bob.run("postbattle", answers, opponent=alice, result="lost")
    await alice.run("postbattle", {"Which of yours": [], "Which of theirs": []})


async def amend(bob, battle, answers=None):
    await bob.club.organiser.run("organiser amend", answers, battle=battle, player=bob)


async def rule(olive, battle, ruling):
    """Give a ruling that asks nothing more."""
    await (await olive.slash("organiser void", battle=battle)).fill(
        {"Ruling": ruling, "Reason": "A slip"}
    )
    await olive.tap("Confirm")


async def test_an_engine_that_comes_back_did_not_fight_while_it_was_a_wreck(alice, bob, olive):
    await play(bob, alice, LOST)
    await play(bob, alice, KILL)
    await rule(olive, 1, "Void it")
    assert records(await bob.export()) == {REAVER: [1, 0]}
    await rule(olive, 2, "A draw")
    assert records(await bob.export()) == {REAVER: [1, 0]}


async def test_an_amendment_can_say_that_an_engine_which_came_back_fought(club, alice, bob):
    await play(bob, alice, LOST)
    await play(bob, alice)
    await void(club, 1)
    await amend(bob, 2, KILL)
    assert records(await bob.export()) == {REAVER: [1, 0]}
    await amend(bob, 2, {"Which engines": [QUESTOR]})
    assert records(await bob.export()) == {QUESTOR: [1, 0]}
    await void(club, 1, "Brass Host won")
    assert records(await bob.export()) == {REAVER: [0, 0], QUESTOR: [0, 1]}
    await void(club, 1)
    assert records(await bob.export()) == {QUESTOR: [1, 0]}


@pytest.mark.parametrize("more", [[], ["Third"]])
async def test_a_wrecks_later_kill_is_dropped_and_comes_back(club, alice, bob, more):
    for name in more:
        await add(bob, name, "Questor")
    await play(bob, alice)
    await play(bob, alice, KILL | {"Who destroyed": QUESTOR})
    before = await bob.export()
    await amend(bob, 1, LOST)
    assert records(await bob.export()) == {QUESTOR: [0, 1]} | {e: [0, 0] for e in [REAVER, *more]}
    assert "Skullreaper" not in club.read(club.card(2)).text
    await amend(bob, 1, {"Which of yours": []})
    assert await bob.export() == before


async def test_a_dropped_kill_outlasts_an_amendment_of_its_own_report(alice, bob):
    await play(bob, alice)
    await play(bob, alice, KILL | {"Who destroyed": QUESTOR})
    await amend(bob, 1, LOST)
    await amend(bob, 2, {"Which of yours": [REAVER]})
    assert records(await bob.export()) == {REAVER: [0, 1], QUESTOR: [0, 1]}
    await amend(bob, 1, {"Which of yours": []})
    assert records(await bob.export()) == {REAVER: [0, 1], QUESTOR: [1, 0]}


@pytest.mark.parametrize("mustered", [False, True])
async def test_no_engine_fights_in_place_of_a_wreck(club, alice, bob, mustered):
    await play(bob, alice)
    if mustered:
        await begin(club, theirs=[QUESTOR])
        await bob.run("postbattle", KILL, result="lost")
    else:
        await play(bob, alice, KILL | {"Which engines": [QUESTOR]})
    before = await bob.export()
    await amend(bob, 1, LOST)
    reaver, questor = (await bob.export())["engines"]
    assert [[s["battles"], s["kills"]] for s in reaver["record"] + questor["record"]] == [
        [1, 0]
    ] * 2
    await amend(bob, 1, {"Which of yours": []})
    assert await bob.export() == before
