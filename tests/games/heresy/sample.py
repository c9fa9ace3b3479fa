"""A Bitter Conquest campaign for the contract test, the demo and the screenshots."""

from rules.engine.sheets import do
from tests.support.monkey import awkward_name

FISTS = """Praetor Aldric, 160
Tactical Squad, 150
Breacher Squad, 205
Contemptor Dreadnought, 200
Predator, 135
Rhino, 35
"""
SONS = """Centurion Maloch, 110
Reaver Squad, 185
Tactical Squad, 150
Justaerin, 275
Land Raider, 220
"""

TYPED = {
    "Paste your army list": "Scout Squad, 65\nPredator, 120",
    "Conscripts": "Rapier, 40",
    "Agreed size": "3000",
    "Other points": "4x15 + 35",
    "Points by": "95",
    "Characters": "Sergeant",
}


async def join(player, name, allegiance, legion, text):
    answers = {"Battle Company name": name, "Allegiance": allegiance, "Legion": legion}
    await player.run("roster import", answers, file=("list.txt", text.encode()))


async def founded(club):
    await club.start("heresy", "The Siege of Kharon")
    await join(club.player("alice"), "Aldric's Wall", "Loyalist", "Imperial Fists", FISTS)
    await join(club.player("bob"), "The Black Tide", "Traitor", "Sons of Horus", SONS)


async def under_way(club):
    alice, bob = club.player("alice"), club.player("bob")
    await founded(club)
    answers = {
        "Which were destroyed": ["Rhino"],
        "Which destroyed": ["Contemptor"],
        "Wiped out": ["Reaver Squad", "Centurion"],
        "Other points": "2x15",
        "Marked": ["Contemptor", "Breacher"],
    }
    club.load_dice(4, 2)
    await alice.run("postbattle", answers, opponent=bob, result="won")
    answers = {
        "Which were destroyed": ["Centurion", "Reaver Squad"],
        "How did Centurion": ["Instant Death"],
        "Marked": ["Justaerin"],
    }
    club.load_dice(5, 1, 4, 2)
    await bob.run("postbattle", answers)


async def largest(club, player, rng):
    lines = [f"{rng.randrange(10**6)} Centurion {'W' * 63}, 5" for _ in range(199)]
    await join(player, awkward_name(rng), "Unknown", awkward_name(rng), "\n".join(lines))
    answers = {"Unit entry": awkward_name(rng), "Points": 5, "Its own": awkward_name(rng)}
    answers |= {"Characters": ",".join(awkward_name(rng) for _ in range(4))}
    await player.run("roster add", answers | {"Wargear": awkward_name(rng, 1_000)})


async def adjust(club, player, unit, part, answers):
    answers = {"Which part": part, **answers, "Reason": "From the paper roster"}
    await club.organiser.run("organiser adjust", answers, player=club.player(player), unit=unit)


async def _praetor_is(club, state, action):
    answers = {"State": state, "Held by": "The Black Tide", "Fatalities": "1"}
    await adjust(club, "alice", "Praetor", "Shaken", answers)
    await club.organiser.run(
        "heresy chapter", {"Carry": ["Praetor"]} if state == "captured" else {}
    )
    return club.player("alice"), do(action)


async def _a_liberation(club):
    alice, _ = await _praetor_is(club, "captured", "liberate")
    await alice.run("heresy liberate")
    return alice, do("captive")


async def _owed_an_honour(club):
    await adjust(club, "alice", "Praetor", "XP", {"Honours owed": "1"})
    return club.player("alice"), do("honours")


async def _a_new_chapter(club):
    await club.organiser.run("heresy chapter")
    return club.player("alice"), do("requisition", "armoury/")


async def _a_friend(club):
    await join(club.player("carol"), "Raven's Shadow", "Loyalist", "Raven Guard", FISTS)
    return club.player("alice"), do("gift")


async def _a_conscript(club):
    alice = club.player("alice")
    await alice.slash("postbattle", opponent=club.player("bob"), result="lost")
    await alice.tap("Another game")
    await alice.finish({"Anything else": ["Conscripts"], "Conscripts": "Fafnir Rann, 100, Unique"})
    return alice, do("enrol")


async def _an_underdog(club, action):
    """Bob's scarred Centurion leaves him one Crusade Point behind."""
    alice, bob = club.player("alice"), club.player("bob")
    await (await alice.slash("battle start", opponent=bob)).finish()
    await (await bob.slash("battle start", opponent=alice)).finish()
    if action == "give-reroll":
        await (await bob.tap("Add guest", club.card(2))).finish({"Guest's name": "Dan"})
        card = club.card(2)
        _, his = (button for button in club.read(card).buttons if button["label"] == "Compare CP")
        await (await bob.use(his, on=card)).finish()
    return bob, do(action)


SCENES = {
    "liberate": lambda club: _praetor_is(club, "captured", "liberate"),
    "inter": lambda club: _praetor_is(club, "dead", "inter"),
    "captive": _a_liberation,
    "honours": _owed_an_honour,
    "requisition": _a_new_chapter,
    "gift": _a_friend,
    "enrol": _a_conscript,
    "reroll": lambda club: _an_underdog(club, "reroll"),
    "give-reroll": lambda club: _an_underdog(club, "give-reroll"),
}
