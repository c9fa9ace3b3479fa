"""A campaign with a pack, played through the bot by A, B, C and D."""

import json

from bot.services.core.open_campaign import find
from bot.services.core.request import bots_own_request
from rules.season.ledger import current
from rules.season.standings import exports
from tests.season.ledger.league import EXAMPLES, NOW

_FOUNDING = {
    "crusade": lambda name: {"Order of Battle name": name, "Faction": "Guard"},
    "heresy": lambda name: {"Battle Company name": name, "Allegiance": "Loyalist", "Legion": "VII"},
}


def pack_file(text):
    return ("pack.toml", f'name = "Test"\nsystem = "any"\n{text}'.encode())


def example_file(name):
    return (f"{name}.toml", (EXAMPLES / f"{name}.toml").read_bytes())


async def join(player, name, alliance="", system="other"):
    answers = {"Fight for": alliance} if alliance else {}
    if system == "other":
        return await player.run("roster create", answers, name=name)
    army = ("list.txt", b"Line Squad, 100")
    return await player.run("roster import", _FOUNDING[system](name) | answers, file=army)


async def season(club, file, *alliances, system="other"):
    """Gives the four players, whose rosters are named after them."""
    await club.start(system, answers={"Which rules": "Club"} if system == "crusade" else None)
    await club.organiser.run("organiser pack", file=file)
    return [
        await join(club.player(name.lower()), name, alliance, system)
        for name, alliance in zip("ABCD", alliances or [""] * 4, strict=True)
    ]


async def begin(player, opponent, **how):
    await player.slash("postbattle", opponent=opponent, **(how or {"result": "won"}))
    return await player.tap("Another game") if "Another game" in player.screen.labels else player


async def report(player, opponent, answers=None, **how):
    """A win, unless a `result` or a `score` says otherwise."""
    assert "✓ Saved" in (await (await begin(player, opponent, **how)).finish(answers)).text


async def fight(first, second, ours=None, theirs=None, **how):
    await report(first, second, ours, **how)
    await second.run("postbattle", theirs)


async def claim(player, what, answers=None):
    await player.slash("campaign claim")
    which = {"Claim what": what} if "Claim what" in player.text else {}
    assert "✓ Saved" in (await player.finish(which | (answers or {}))).text


async def adjust(club, what, answers, **options):
    olive = await club.organiser.slash("organiser adjust", **options)
    await (await olive.tap(what)).finish(answers | {"Reason": "As agreed"})
    assert "✓ Saved" in olive.text


async def void(club, battle, ruling="Void it", answers=None):
    answers = {"Ruling": ruling, "Reason": "Checked"} | (answers or {})
    await club.organiser.run("organiser void", answers, battle=battle)


async def read(club, view):
    """What the rules make of the database as it stands."""
    db = club.env.bot.router.db
    opened = await find(bots_own_request(db, club.guild.id, club.channel.id, NOW), db.reader)
    return await opened.read(lambda: view(opened.game()))


async def values(club, counter, place=""):
    """Every side's figure, in the order of the alliances or rosters."""
    ledger = await read(club, current.ledger)
    counter = ledger.pack.counter(counter)
    return [ledger.value(counter, side, place) for side in ledger.sides(counter.holder)]


async def table(club):
    return [(row.name, row.score) for row in await read(club, exports.ranked)]


async def holders(club):
    return {p.name: p.holder for p in await read(club, exports.places) if p.holder}


async def exported(club):
    olive = await club.organiser.slash("campaign export")
    return json.loads(club.file(olive.message, ".json"))


def card(club, battle):
    return club.read(club.card(battle)).text
