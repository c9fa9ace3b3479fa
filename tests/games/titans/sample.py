"""A Titans campaign for the contract test, the demo and the screenshots."""

from rules.engine.sheets import do
from tests.support.monkey import awkward_name

TYPED = {}

BANELORD, WARLORD, REAVER, QUESTOR = "Skullreaper", "Dies Atra", "Gilded Agony", "Whisper"
ENGINES = {
    BANELORD: ("Banelord", {}),
    WARLORD: (
        "Warlord",
        {
            "Left Carapace": "Death Storm",
            "Right Carapace": "Doom Burner",
            "Left Arm": "Hellstrike Cannon",
            "Right Arm": "Doomfist",
            "Tail": "Close Combat Tail",
            "Head": "Battlehead",
        },
    ),
    REAVER: (
        "Reaver",
        {"Carapace": "Death Storm", "Left Arm": "Doom Burner", "Right Arm": "Energy Whip"},
    ),
    QUESTOR: ("Questor", {}),
}


async def add(player, name, engine_class=None, weapons=None):
    engine_class, weapons = (engine_class, weapons or {}) if engine_class else ENGINES[name]
    await player.run("roster add", {"Which class": engine_class, "Engine name": name, **weapons})


async def join(player, name, legion, patron, *engines):
    await player.run("roster create", {"Legion": legion, "Patron": patron}, name=name)
    for engine in engines:
        await add(player, engine)


async def founded(club):
    await club.start("titans", "The Ash Wastes")
    await join(club.player("alice"), "Brass Host", "Legio Mortis", "Khorne", BANELORD, WARLORD)
    await join(club.player("bob"), "Silken Court", "Tiger Eyes", "Slaanesh", REAVER, QUESTOR)


async def under_way(club):
    alice, bob = club.player("alice"), club.player("bob")
    await founded(club)
    kill = {"Which of theirs": [QUESTOR], "Who destroyed": BANELORD}
    await alice.run("postbattle", kill, opponent=bob, result="won")
    await bob.run("postbattle")


def records(roster):
    """The kills and losses of each engine that has fought, from an export."""
    return {
        engine["name"]: [sum(s[key] for s in engine["record"]) for key in ("kills", "losses")]
        for engine in roster["engines"]
        if engine["record"]
    }


def sheet(club, engine):
    """The message that holds an engine's newest live sheet."""
    for message in reversed(club.messages()):
        if club.read(message).markdown.startswith(f"## {engine}\n"):
            return message
    raise AssertionError(f"{engine} has no sheet:\n" + "\n---\n".join(club.posts()))


def text(club, engine):
    return club.read(sheet(club, engine)).text


async def tap(player, engine, label):
    """Use a control on an engine's sheet, and count steps from there."""
    player.steps = 0
    return await player.tap(label, sheet(player.club, engine))


async def mark(player, engine, location, level):
    return await (await tap(player, engine, location)).tap(level)


async def begin(club, ours=None, theirs=None):
    """Alice opens a battle against Bob, and both muster."""
    alice, bob = club.player("alice"), club.player("bob")
    await alice.slash("battle start", opponent=bob)
    await alice.finish({"Which engines": ours} if ours else None)
    await bob.tap("Muster", club.card(max(club.cards())))
    await bob.finish({"Which engines": theirs} if theirs else None)


async def mid_game(club):
    """Follows `under_way`: the second battle, two turns in."""
    alice, bob = club.player("alice"), club.player("bob")
    await begin(club)
    club.load_dice(2, 4, 4, 5, 6, 6, 1, 5)
    await (await tap(alice, WARLORD, "L Cara: Death Storm")).finish({"What level": "Superficial"})
    for label in ("Missile −", "Missile −", "Shield −", "Shield −", "Shield −"):
        await tap(alice, BANELORD, label)
    await mark(alice, BANELORD, "R Arm", "Superficial")
    await mark(alice, WARLORD, "VSG", "Major, D3 of 2")
    await mark(alice, WARLORD, "Reactor", "Superficial")
    await mark(bob, QUESTOR, "L Arm", "Major")


async def largest(club, player, rng):
    """More engines than one menu holds. `test_records` has a battlegroup of 200."""
    legion = {"Legion": "Another", "Legion name": awkward_name(rng), "Colours": awkward_name(rng)}
    await player.run("roster create", legion, name=awkward_name(rng))
    for _ in range(2):
        await add(player, awkward_name(rng), *ENGINES[WARLORD])
    for _ in range(24):
        await add(player, awkward_name(rng), "Banelord")


def _after(action, location=None, level=None, subject="u1"):
    async def scene(club):
        alice = club.player("alice")
        await begin(club)
        if location:
            await mark(alice, BANELORD, location, level)
        return alice, do(action, subject)

    return scene


SCENES = {
    "attack": _after("attack", subject=""),
    "mark": _after("mark", subject="u1/legs"),
    "missile": _after("missile", subject="u1/-"),
    "shield": _after("shield", subject="u1/-"),
    "spread": _after("spread", "L Arm", "Catastrophic"),
    "power": _after("power", "Reactor", "Superficial"),
    "move-roll": _after("move-roll", "Reactor", "Major"),
    "repair": _after("repair", "Head", "Major"),
    "blast": _after("blast", "Reactor", "Catastrophic", ""),
}
