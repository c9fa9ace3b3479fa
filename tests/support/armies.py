"""Second and non-player armies for any game, made from the export of one that is already there."""

import json


async def allow(club, armies):
    answers = {"Change which": "Armies a player", "Armies a player": str(armies)}
    await club.organiser.run("organiser settings", answers)


async def copy_of(player, name):
    """A file with the player's roster under another name."""
    await player.slash("roster export")
    exported = json.loads(player.club.file(player.message, ".json"))
    exported["roster"]["name"] = name
    return "army.json", json.dumps(exported).encode()


async def add_second(player, name, answers=None, *, like=None):
    await player.run("roster import", answers, file=await copy_of(like or player, name))


async def add_non_player(club, name, answers=None, *, like):
    await club.organiser.run("organiser armies", answers, file=await copy_of(like, name))
