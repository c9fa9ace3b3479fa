"""A Crusade for the contract test, the demo and the screenshots."""

from rules.engine.sheets import do
from tests.support.monkey import awkward_name

GUARD = """Varro's 9th (985 Points)

CHARACTERS

Castellan Varro (55 Points)
Commissar Holt (30 Points)

BATTLELINE

Iron Hounds (120 Points)
Ash Walkers (65 Points)

OTHER DATASHEETS

Kasrkin (110 Points)
Old Thunder (175 Points)
Hellhound (125 Points)
Sentinels (110 Points)
Mortar Team (110 Points)
Chimera (85 Points)
"""
ORKS = """Gutrippa's Mob (700 Points)

CHARACTERS

Boss Gutrippa (75 Points)

OTHER DATASHEETS

Da Ladz (170 Points)
Nobz (105 Points)
Deff Dread (120 Points)
Battlewagon (160 Points)
Trukk (70 Points)
"""

TYPED = {
    "Paste your army list": "Ratlings, 10\nKasrkin, 100",
    "Agreed size": "3000",
    "Its points with them": "60",
}

FIRST_BATTLE = {
    "Which were destroyed": ["Ash Walkers", "Chimera"],
    "Marked": "Old Thunder",
    "Anything else": ["Mission Focussed"],
    "XP from Mission": {"Old Thunder": 1, "Iron Hounds": 1},
    "Kills": {"Old Thunder": 3, "Kasrkin": 1},
    "Failed: Chimera": "Crippling Damage",
    "Which Battle Honour": "Weapon Modifications",
    "Which weapon": "Battle cannon",
    "One or two": ["Brutal", "Heirloom"],
}


async def join(player, text, faction="", name=None):
    answers = {"Faction": faction} | ({"Order of Battle name": name} if name else {})
    await player.run("roster import", answers, file=("list.txt", text.encode()))


async def founded(club, preset="Club rules"):
    await club.start("crusade", "The Ashfall Crusade", {"Which rules": preset})
    await join(club.player("alice"), GUARD, "Astra Militarum")
    await join(club.player("bob"), ORKS, "Orks")


async def under_way(club):
    alice, bob = club.player("alice"), club.player("bob")
    await founded(club)
    club.load_dice(4, 1)
    await alice.run("postbattle", FIRST_BATTLE, opponent=bob, result="won")
    club.load_dice(5, 3)
    answers = {
        "Which were destroyed": ["Da Ladz", "Trukk"],
        "Marked": "Boss Gutrippa",
        "Kills": {"Boss": 2},
    }
    await bob.run("postbattle", answers)


async def largest(club, player, rng):
    lines = [f"{rng.randrange(10**6)} {'W' * 73}, 5" for _ in range(199)]
    await join(player, "\n".join(lines), awkward_name(rng), awkward_name(rng))
    answers = {"Datasheet": awkward_name(rng), "Its own": awkward_name(rng), "Points": 5}
    await player.run("roster add", answers | {"Wargear": awkward_name(rng, 1_000)})


async def owe_an_honour(club, unit="Kasrkin"):
    answers = {"Which part": "XP", "Honours owed": "1", "Reason": "Best painted"}
    await club.organiser.run("organiser adjust", answers, player=club.player("alice"), unit=unit)


async def take_a_relic(club):
    await owe_an_honour(club, "Castellan Varro")
    answers = {"Which Battle Honour": "Relics: Artificer", "Name": "Blade of Ash"}
    await club.player("alice").run("crusade honours", answers | {"Its lore": "Found at Ashfall."})


async def _owed_an_honour(club):
    await owe_an_honour(club)
    return club.player("alice"), do("honours")


async def _a_relic_to_write_up(club):
    await take_a_relic(club)
    return club.player("alice"), do("lore")


async def _a_relic_to_steal(club):
    await take_a_relic(club)
    return club.organiser, do("theft")


async def _mustered(club, target):
    alice = club.player("alice")
    await alice.slash("battle start", opponent=club.player("bob"))
    await alice.finish({"Agenda 1": "Hold the Line", "Agenda 2": "Slay the Warlord"})
    return alice, target


async def _recruits_for_varro(club):
    return club.player("alice"), do("requisition", "recruits/u1")


SCENES = {
    "requisition": _recruits_for_varro,
    "honours": _owed_an_honour,
    "lore": _a_relic_to_write_up,
    "theft": _a_relic_to_steal,
    "blessings": lambda club: _mustered(club, do("blessings")),
    "tally": lambda club: _mustered(club, do("tally", "kills u3 0")),
}
