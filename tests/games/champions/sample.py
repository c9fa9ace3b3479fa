"""A Champions campaign for the contract test, the demo and the screenshots."""

from rules.engine.sheets import do
from tests.support.monkey import awkward_name

CARDINAL = (
    "The Bloody Host",
    "The Bloody Cardinal",
    ["Cackling Choir", "Macabre Missionaries", "Slithering Bishop"],
)
DWARFS = ("Ironwatch", "Thane Orla", ["Shieldbreakers", "Sharpshooters", "Brock Riders"])

TYPED = {}

EXAMPLE_1 = {
    "Which of yours": ["Macabre Missionaries", "Slithering Bishop"],
    "Enemy Champion": "Routed by The Bloody Cardinal",
    "Enemy: Shieldbreakers": "Routed by Macabre Missionaries",
    "Enemy: Sharpshooters": "Routed by Macabre Missionaries",
    "Victory": "The Bloody Cardinal",
    "Secret Mission: +3": "Cackling Choir",
    "2 upgrades": "1 skill and 1 Order",
}
EXAMPLE_2 = {
    "Did you roll it": "Yes",
    "Enemy: Slithering Bishop": "Routed by Thane Orla",
    "Enemy: Macabre Missionaries": "Routed by Brock Riders",
}


async def join(player, name, champion, units):
    await player.run("roster create", {"Champion": champion, "Units": "\n".join(units)}, name=name)


async def founded(club):
    await club.start("champions")
    await join(club.player("alice"), *CARDINAL)
    await join(club.player("bob"), *DWARFS)


async def first_game(club):
    """The first two worked examples."""
    alice, bob = club.player("alice"), club.player("bob")
    club.load_dice(1, 5)
    await alice.slash("roll secret-mission")
    await bob.slash("roll secret-mission")
    club.play_a_game()
    club.load_dice(3, 2, 2, 4, 3, 1)
    await alice.run("postbattle", EXAMPLE_1, opponent=bob, result="won")
    club.load_dice(3, 6, 2, 5)
    await bob.run("postbattle", EXAMPLE_2)


async def under_way(club):
    await founded(club)
    await first_game(club)


async def largest(club, player, rng):
    await join(player, awkward_name(rng), awkward_name(rng), [awkward_name(rng) for _ in range(8)])


async def _owed_an_upgrade(club):
    answers = {"Grant what": "Battle Honours", "Battle Honours": 6, "Reason": "Painting"}
    await club.organiser.run("organiser grant", answers, player=club.player("alice"))
    return club.player("alice"), do("upgrade")


async def _an_underdog(club):
    await club.player("bob").slash("battle start", opponent=club.player("alice"))
    return club.player("bob"), do("underdog")


SCENES = {"upgrade": _owed_an_upgrade, "underdog": _an_underdog}
