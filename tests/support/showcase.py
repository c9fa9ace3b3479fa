"""The demo's campaigns: a Crusade on a hex map, four battles in, and a war fought in turns."""

from tests.games.crusade import sample

WARDENS = """The Grey Wardens (480 Points)

CHARACTERS

Captain Ilse Maren (80 Points)

OTHER DATASHEETS

Squad Corvin (160 Points)
Squad Tace (80 Points)
Brother Ansgar (160 Points)
"""
BROOD = """The Hollow Brood (505 Points)

CHARACTERS

The Pale Mother (225 Points)

OTHER DATASHEETS

Skitterers (120 Points)
Stalkers (160 Points)
"""
PREMISE = (
    "Ash has fallen on Kessa for a year, and the guns on the citadel have gone quiet. "
    "Whoever holds it when the skies clear holds the system."
)
_ARMIES = {
    "alice": (sample.GUARD, "Astra Militarum", "Defenders"),
    "bob": (sample.ORKS, "Orks", "Invaders"),
    "carol": (WARDENS, "Space Marines", "Defenders"),
    "dave": (BROOD, "Tyranids", "Invaders"),
}


async def _fight(club, winner, loser, score, hex_, answers=None):
    first, second = club.player(winner), club.player(loser)
    await first.run(
        "postbattle", {"Hex fought": hex_, **(answers or {})}, opponent=second, score=score
    )
    await second.run("postbattle")


async def under_way(club):
    olive = club.organiser
    await olive.slash(
        "campaign create", name="The Ashfall Crusade", system="crusade", pack="Hex conquest"
    )
    await olive.finish({"Which rules": "Club rules"})
    await olive.run("campaign lore", {"": PREMISE})
    for name, (army, faction, alliance) in _ARMIES.items():
        answers = {"Faction": faction, "Fight for": alliance}
        await club.player(name).run("roster import", answers, file=("list.txt", army.encode()))
    club.load_dice(4, 1)
    await _fight(club, "alice", "bob", "72-45", "D2", sample.FIRST_BATTLE)
    await _fight(club, "dave", "carol", "60-55", "B3", {"Marked": "The Pale Mother"})
    await _fight(club, "bob", "carol", "80-38", "C4", {"Marked": "Boss Gutrippa"})
    await _fight(club, "alice", "dave", "66-51", "C3", {"Marked": "Castellan Varro"})
    await olive.run("organiser next-round")


_HOSTS = {
    "alice": ("The Frost Host", "North"),
    "bob": ("Ember Legion", "South"),
    "carol": ("Wolves of Skarn", "North"),
    "dave": ("Dune Riders", "South"),
}


async def _orders(club, **targets):
    for name, target in targets.items():
        await club.player(name).run("campaign order", {"Target": target})


async def second_turn(club):
    """One turn is over. In the next, only alice has yet to order."""
    olive, alice, bob = club.organiser, club.player("alice"), club.player("bob")
    await olive.slash("campaign create", name="The Marches", system="other", pack="Border war")
    await olive.finish()
    for name, (army, alliance) in _HOSTS.items():
        await club.player(name).run("roster create", {"Fight for": alliance}, name=army)
    await _orders(club, alice="C3", bob="C3", carol="B2", dave="D3")
    await (await olive.slash("organiser reveal")).tap("Reveal")
    await (await (await alice.tap("Report", club.post("Attack on C3"))).tap("I won")).finish()
    await bob.run("postbattle")
    await bob.run("campaign claim", {"Claim what": "Dig a mine", "Site": "C4"})
    await olive.run("organiser phase")
    await _orders(club, bob="C3", carol="A2", dave="E2")
