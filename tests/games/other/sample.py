"""A hex conquest in a game that Warclerk has no rules for, for the contract test and the demo."""

from tests.support.monkey import awkward_name

TYPED = {"Paste your army list": "Pikes, 100\nOgres, 150"}


async def founded(club):
    await club.organiser.slash(
        "campaign create", name="The Marches", system="other", pack="conquest"
    )
    for name, army, alliance, units in [
        ("alice", "Wardens of the Ford", "Defenders", "Pikes\nCrossbows"),
        ("bob", "The Grey Host", "Invaders", "Wolves\nTrolls"),
    ]:
        await club.player(name).run("roster create", {"Fight for": alliance}, name=army)
        await club.player(name).run("roster add", {"Units": units})


async def under_way(club):
    await founded(club)
    await club.player("alice").run(
        "postbattle", {"Hex": "C3"}, opponent=club.player("bob"), score="72-45"
    )
    await club.player("bob").run("postbattle")


async def largest(club, player, rng):
    await player.run("roster create", {"Fight for": "Invaders"}, name=awkward_name(rng))
    for _ in range(5):
        await player.run("roster add", {"Units": "\n".join(awkward_name(rng) for _ in range(40))})


SCENES = {}
