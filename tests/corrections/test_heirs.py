"""A Household's heir is the same person, whichever battle they now rise in."""

import shutil
from pathlib import Path

import pytest

from tests.games.knights import sample as knights
from tests.season.play.scenes import void
from tests.support.club import open_club

KAY = {"Seneschal's": "Sir Kay", "Roll their": "Terryn"}


async def found(club, alice, bob, *, seneschal):
    await knights.start(club)
    for player, house in ((alice, "Terryn"), (bob, "Devine")):
        await knights.found(player, house, house, "Loyalist")
        for banner in ("First", "Second", "Third"):
            await knights.buy(player, "Questoris", banner)
    await knights.nominate(bob, "First", "Maldor", 1, 1)
    if seneschal:
        await knights.nominate(alice, "First", "Isolde", 1, 1)


async def battle(alice, bob, answers=None):
    await alice.slash("postbattle", opponent=bob, result="won")
    if "Another game" in alice.screen.labels:
        await alice.tap("Another game")
    await alice.finish(answers)
    await bob.run("postbattle")


async def kay(alice):
    """His id, Banner, Quality and XP."""
    roster = await alice.export()
    banners = {banner["id"]: banner["name"] for banner in roster["banners"]}
    (heir,) = [one for one in roster["commanders"] if one["name"] != "Isolde"]
    assert heir["name"] == "Sir Kay"
    return heir["id"], banners[heir["unit"]], heir["quality"]["name"], heir["xp"]


@pytest.mark.parametrize("route", ["Whose High Scion", "Does a surviving"])
async def test_an_heir_rises_a_battle_later_when_their_own_is_void(club, alice, bob, route):
    await found(club, alice, bob, seneschal=route == "Does a surviving")
    club.load_dice(3)
    await battle(alice, bob, {route: "Third", **KAY})
    for _ in range(2):
        await battle(alice, bob)
    id, *rest = await kay(alice)
    assert rest == ["Third", "Resolute", 5 + 1 + 1]
    before = await alice.export()

    await void(club, 1)
    assert await kay(alice) == (id, "Third", "Resolute", 5 + 1)
    assert "Sir Kay: 7 → 6 XP" in club.posts("ruling")[-1]
    await void(club, 2)
    assert await kay(alice) == (id, "Third", "Resolute", 5)
    await void(club, 1, "Terryn won")
    await void(club, 2, "Terryn won")
    assert await alice.export() == before


async def test_an_heir_rises_sooner_with_the_name_that_they_were_later_given(
    club, alice, bob, olive
):
    await found(club, alice, bob, seneschal=True)
    await battle(alice, bob)
    club.load_dice(3)
    await battle(alice, bob, {"Does a surviving": "Third", **KAY})
    id, *_ = await kay(alice)
    await olive.run("organiser amend", {"Does a surviving": "Third"}, battle=1, player=alice)
    assert await kay(alice) == (id, "Third", "Resolute", 5 + 1)


async def test_an_heir_with_no_battle_left_is_offered_again(club, alice, bob):
    await found(club, alice, bob, seneschal=True)
    await battle(alice, bob, {"Does a surviving": "Third", **KAY})
    await void(club, 1)
    assert [one["name"] for one in (await alice.export())["commanders"]] == ["Isolde"]
    club.load_dice(3)
    await battle(alice, bob, {"Does a surviving": "Third", "Roll their": "Terryn"})
    assert (await kay(alice))[1:] == ("Third", "Resolute", 5)


async def test_the_heir_of_another_banner_is_not_displaced(club, alice, bob):
    await found(club, alice, bob, seneschal=False)
    await battle(alice, bob, {"Whose High Scion": "Second", "Seneschal's": "Isolde"})
    club.load_dice(3)
    await battle(alice, bob, {"Does a surviving": "Third", **KAY})
    await battle(alice, bob)
    await void(club, 1)
    assert (await kay(alice))[1:3] == ("Third", "Resolute")


async def test_a_banners_second_heir_is_not_displaced_by_its_first(club, alice, bob):
    await found(club, alice, bob, seneschal=False)
    await battle(alice, bob, {"Whose High Scion": "Third", "Seneschal's": "Sir Bors"})
    await alice.run("roster remove", unit="Sir Bors")
    club.load_dice(3)
    await battle(alice, bob, {"Whose High Scion": "Third", **KAY})
    await battle(alice, bob, {"Tick any": ["Sir Kay"], "What did their": ["Second"]})
    before = await kay(alice)
    assert before[1:] == ("Third", "Resolute", 5 + 1 + 2)
    for ruling in ("Void it", "Terryn won"):
        await void(club, 1, ruling)
        assert await kay(alice) == before


async def test_an_heir_who_died_does_not_take_their_successors_place(club, alice, bob):
    await found(club, alice, bob, seneschal=True)
    await battle(alice, bob, {"Does a surviving": "Third", "Seneschal's": "Sir Bors"})
    club.load_dice(1)
    await battle(alice, bob, {"Your Banners": ["Third"], "Which Knights": ["Third: Leader"]})
    club.load_dice(3)
    await battle(alice, bob, {"Does a surviving": "Third", **KAY})
    before = await kay(alice)
    for ruling, fallen in (("Void it", []), ("Terryn won", ["Sir Bors"])):
        await void(club, 1, ruling)
        assert await kay(alice) == before
        assert [one["name"] for one in (await alice.export())["fallen"]] == fallen
    await void(club, 2)
    await void(club, 2, "Terryn won")
    assert "Sir Bors: is now among the fallen" in club.posts("ruling")[-1]


async def test_an_heirs_typed_face_follows_them_and_can_be_typed_again(club, alice, bob):
    await found(club, alice, bob, seneschal=True)
    await alice.slash("postbattle", opponent=bob, result="won")
    await alice.finish({"Does a surviving": "Third", **KAY}, until="Roll")
    await (await alice.tap("I rolled at the table")).finish({"Faces": "1"})
    await bob.run("postbattle")
    await battle(alice, bob)
    await void(club, 1)
    assert (await kay(alice))[1:] == ("Third", "Glory Hound", 5)
    await alice.tap("Amend", club.card(2))
    await alice.finish({"Use these faces": "Type them again"}, until="Roll")
    await (await alice.tap("I rolled at the table")).finish({"Faces": "3"})
    await void(club, 1, "Terryn won")
    assert (await kay(alice))[1:] == ("Third", "Resolute", 5 + 1)


async def test_an_heir_whose_banner_is_amended_is_the_same_person(club, alice, bob, olive):
    await found(club, alice, bob, seneschal=True)
    club.load_dice(3, 1)
    await battle(alice, bob, {"Does a surviving": "Third", **KAY})
    await battle(alice, bob, {"Tick any": ["Sir Kay"], "What did their": ["Second"]})
    id, *_ = await kay(alice)
    await olive.run("organiser amend", {"Does a surviving": "Second"}, battle=1, player=alice)
    assert await kay(alice) == (id, "Second", "Resolute", 5 + 1 + 2)


async def test_picking_another_banner_gives_no_new_dice(club, alice, bob):
    await found(club, alice, bob, seneschal=True)
    club.load_dice(3, 1)
    await alice.run("postbattle", {"Does a surviving": "Third", **KAY}, opponent=bob, result="won")
    await (await alice.slash("undo")).tap("Undo")
    await alice.run("postbattle", {"Does a surviving": "Second", "Seneschal's": "Sir Kay"})
    assert (await kay(alice))[1:3] == ("Second", "Resolute")


async def test_a_player_who_promoted_nobody_is_given_no_heir(club, alice, bob, olive):
    await found(club, alice, bob, seneschal=True)
    await battle(alice, bob, {"Does a surviving": "Nobody"})
    club.load_dice(3)
    await battle(alice, bob, {"Does a surviving": "Third", **KAY})
    await void(club, 2)
    await void(club, 1, "Devine won")
    assert [one["name"] for one in (await alice.export())["commanders"]] == ["Isolde"]


async def test_an_heir_who_rose_under_format_2_keeps_their_name_and_dice(tmp_path):
    """In the fixture, release 0.2.0 had Sir Kay rise in the second of two battles."""
    stored = Path(__file__).parents[1] / "fixtures" / "heir-format-2.db"
    async with open_club(Path(shutil.copy(stored, tmp_path))) as club:
        # simcord gives out the fixture's ids again, if everything is made in the same order.
        _, alice, _ = club.organiser, club.player("alice"), club.player("bob")
        await club.wait(24 * 3600)
        before = await kay(alice)
        assert before[1:] == ("Third", "Resolute", 5)
        await void(club, 1)
        assert await kay(alice) == before
        await void(club, 2)
        await void(club, 2, "Terryn won")
        assert await kay(alice) == before
