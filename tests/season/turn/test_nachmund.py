"""What the Nachmund pack asks of a report."""

import pytest

from rules.games.crusade import CRUSADE
from rules.season.packs import files
from rules.season.packs.built_in import built_in
from tests.games.crusade.sample import GUARD, ORKS
from tests.games.crusade.test_books import join, on_book
from tests.games.crusade.test_reference_battle import FACES, REFERENCE, ROLL_ON, TRAITS
from tests.season.play.scenes import begin, values
from tests.support.club import open_club

BASTION, TOWER = "Praefectus Bastion", "Tower of Murmuration"
ANSWERS = {"Size": "Strike Force", "Send BP to": BASTION, "SAP earned": "2"}


async def _set_up(club, *, with_pack):
    """Both clubs have the reference battle's tables, so that only the pack's questions differ."""
    olive, alice, bob = club.organiser, club.player("alice"), club.player("bob")
    await club.start("crusade", answers={"Which rules": "Club rules"})
    if with_pack:
        book = next(one.pack for one in built_in(CRUSADE.key) if one.id == "nachmund")
        file = files.write(book.model_copy(update={"tables": {}}))
        await olive.run("organiser pack", file=("nachmund.toml", file))
    for player, army, side in ((alice, GUARD, "Guardians"), (bob, ORKS, "Marauders")):
        answers = {"Fight for": side} if with_pack else {}
        await player.run("roster import", answers, file=("list.txt", army.encode()))
    await olive.run("organiser table", {"Agendas": "Hold\nSlay\nRaid"}, name="agendas")
    await olive.run("organiser table", {"Traits": TRAITS}, name="traits")
    club.load_dice(*FACES)
    alice.start_counting()


async def _reference_battle(club, *, with_pack):
    await _set_up(club, with_pack=with_pack)
    alice, bob = club.player("alice"), club.player("bob")
    answers = REFERENCE | (ANSWERS if with_pack else {})
    await alice.run("postbattle", answers, opponent=bob, result="won")
    return alice.taps


async def test_it_adds_at_most_5_taps_to_the_reference_battle(tmp_path):
    async with open_club(tmp_path / "without.db") as club:
        without = await _reference_battle(club, with_pack=False)
    async with open_club(tmp_path / "with.db") as club:
        assert 0 < await _reference_battle(club, with_pack=True) - without <= 5
        assert await values(club, "BP", BASTION) == [3, 0, 0]
        assert await values(club, "SAP", BASTION) == [2, 0, 0]


async def test_the_reference_battle_takes_at_most_38_taps(club, alice, bob):
    """It is a first game with no muster, from the command, and its SAP go to the BP's site."""
    await _set_up(club, with_pack=True)
    await alice.slash("postbattle", opponent=bob, result="won")
    await alice.finish(REFERENCE, until=ROLL_ON)
    await (await alice.tap(ROLL_ON)).finish(ANSWERS)
    assert "✓ Saved" in alice.text and alice.taps <= 38
    assert await values(club, "SAP", BASTION) == [2, 0, 0]


@pytest.fixture
async def nachmund(club, alice, bob):
    await on_book(club, "nachmund")
    await join(club, alice, GUARD, "Guardians")
    await join(club, bob, ORKS, "Marauders")


async def test_the_size_is_never_last_times(club, nachmund, alice, bob):
    await (await begin(alice, bob)).finish(ANSWERS | {"Size": "Onslaught"})
    await (await begin(alice, bob)).finish(until="Incursion")
    assert not alice.screen.onward


@pytest.mark.parametrize(("size", "bp"), [(1000, 2), (1500, 3), (2000, 3), (4000, 4)])
async def test_the_size_follows_either_sides_muster(club, nachmund, alice, bob, size, bp):
    muster = {"Agreed size": size, "Agendas": ["Drive Deep", "Cut Off"]}
    await (await bob.slash("battle start", opponent=alice)).finish(muster)
    await (await alice.slash("postbattle")).tap("I won")
    await alice.finish({"Send BP to": BASTION})
    assert await values(club, "BP", BASTION) == [bp, 0, 0]


async def test_sap_are_sent_only_if_there_are_any_and_can_go_elsewhere(club, nachmund, alice, bob):
    await (await begin(alice, bob)).finish(
        {"Size": "Incursion", "Send BP to": BASTION}, until="More"
    )
    assert "Confirm" in (await alice.tap("0")).screen.labels
    await (await (await alice.tap("Back")).tap("More")).fill({"SAP earned": 7})
    await alice.finish({"Send SAP to": TOWER})
    assert await values(club, "SAP", TOWER) == [7, 0, 0]
    await club.organiser.run("organiser void", {"Ruling": "A draw", "Reason": "Checked"}, battle=1)
    assert await values(club, "SAP", TOWER) == [7, 0, 0]
