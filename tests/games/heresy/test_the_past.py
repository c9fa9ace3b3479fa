"""What a correction does with a Character's later honours, healing and captivity."""

from tests.games.heresy.sample import founded
from tests.season.play.scenes import void

SLAIN = {"Which were destroyed": ["Praetor"]}
CAPTURED = SLAIN | {"How did": ["Instant Death"]}
DEAD = SLAIN | {"How did": ["Slain in", "Instant Death", "Strength"]}


async def lose(alice, bob, answers, *dice):
    await alice.club.wait(24 * 60 * 60)
    alice.club.load_dice(*dice)
    await alice.run("postbattle", answers, opponent=bob, result="lost")


async def praetor(alice):
    return (await alice.export())["units"][0]


async def scars(alice):
    return [scar["low"] for scar in (await praetor(alice))["characters"][0]["scars"]]


async def test_one_honours_roll_is_never_put_on_anothers_weapon(club, alice, bob):
    await founded(club)
    await lose(alice, bob, DEAD, 4, 6)
    await alice.run("heresy inter", {"Which chassis": "Leviathan", "Points": 270})
    kills = {"Which destroyed": ["Praetor"], "Other points": "3000"}
    await lose(alice, bob, kills | {"Roll which": "Ranged", "Which weapon": "Storm cannon"}, 2)
    await void(club, 1)
    club.load_dice(1, 6)
    await alice.run("heresy honours", {"Which weapon": "Pistol"})
    on_foot = await praetor(alice)
    await void(club, 1, "The Black Tide won")
    interred = await praetor(alice)
    assert (interred["honours"], interred["honours_owed"]) == ([], 1)
    await void(club, 1)
    assert await praetor(alice) == on_foot


async def test_a_lone_scar_stays_healed_when_an_earlier_one_is_added(club, alice, bob, olive):
    await founded(club)
    await lose(alice, bob, {})
    await lose(alice, bob, CAPTURED, 4, 6, 2)
    await alice.run("heresy liberate")
    await alice.run("postbattle", {"What became": "Freed, and"}, opponent=bob, result="won")
    await lose(alice, bob, {"Which units fought": ["Rhino"]})
    assert await scars(alice) == []
    club.load_dice(4, 5, 3)
    await olive.run("organiser amend", SLAIN, battle=1, player=alice)
    assert await scars(alice) == [3]


async def test_a_correction_says_that_a_character_died_a_captive(club, alice, bob, olive):
    await founded(club)
    await lose(alice, bob, SLAIN, 4, 6, 2)
    await olive.run("heresy chapter")
    await olive.slash("organiser amend", battle=1, player=alice)
    await olive.finish({"How did": ["Instant Death"]}, until="Confirm")
    assert "Praetor Aldric: is now captured, never liberated and dead" in olive.text
