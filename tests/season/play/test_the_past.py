"""A void through the bot, and a campaign from before there were packs."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from rules.season.ledger import current
from rules.season.standings import exports
from tests.season.ledger.test_corrections import EVERYTHING, PLACES
from tests.season.play.scenes import (
    begin,
    card,
    claim,
    pack_file,
    read,
    report,
    season,
    table,
    void,
)
from tests.storage.test_formats import FIXTURES
from tests.support import monkey
from tests.support.club import open_club
from tools.bench.copying import move_to

SIDES = ("Red", "Blue", "Green", "Red")
# Which places may be picked depends on the map, and the two seasons have to be given the same.
PACK = EVERYTHING.replace('  { take = "pick", margin_over = 10, first = 1 },\n', "")
PHASES = ", ".join(f'{{ name = "Week {number}" }}' for number in range(1, 8))


def script(dice):
    events = []
    for _ in range(6):
        first, second = dice.sample(range(4), 2)
        score = f"{dice.randrange(0, 90, 20)}-{dice.randrange(0, 90, 20)}"
        events.append(("battle", first, second, score, [dice.choice(PLACES) for _ in range(3)]))
        events.append(dice.choice([("phase",), ("claim", first), ("claim", second)]))
    return events


async def played(club, events):
    players = await season(club, pack_file(f"{PACK}\nphase = [{PHASES}]"), *SIDES)
    for what, *details in events:
        if what == "battle":
            first, second, score, (where, ours, theirs) = details
            await report(
                players[first], players[second], {"Where": where, "Send": ours}, score=score
            )
            await players[second].run("postbattle", {"Send": theirs})
        elif what == "claim":
            await claim(players[details[0]], "Paint")
        else:
            await club.organiser.run("organiser phase")


async def state(club):
    return await read(club, lambda g: (exports.ranked(g), exports.players(g), exports.places(g)))


def spoils(club):
    """Each card that is not void, without its number."""
    texts = (card(club, battle) for battle in sorted(club.cards()))
    return [text.partition("\n")[2] for text in texts if "Void" not in text]


@pytest.mark.parametrize("seed", range(3))
async def test_a_void_gives_the_season_in_which_the_battle_was_never_played(club, seed):
    dice = Random(seed)
    events, battle = script(dice), dice.randrange(3)
    await played(club, events)
    before = await state(club)
    await void(club, battle + 1)
    never = club.another_server()
    await played(never, events[: 2 * battle] + events[2 * battle + 1 :])
    assert await state(club) == await state(never) != before
    assert spoils(club) == spoils(never)


async def test_a_format_1_campaign_takes_a_pack_in_mid_season(tmp_path):
    path = shutil.copy(FIXTURES / "format-1.db", tmp_path)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("DELETE FROM posts")
        sql.execute("DELETE FROM interactions")  # simcord starts its ids again.
        sql.execute("UPDATE campaigns SET active = 0 WHERE id > 1")
        ids = [*sql.execute("SELECT server, channel FROM campaigns WHERE id = 1").fetchone()]
        documents = "SELECT {} FROM documents WHERE campaign = 1 AND key LIKE ? ORDER BY key"
        organiser = documents.format("json_extract(body, '$.organisers[0]')")
        ids += sql.execute(organiser, ["campaign"]).fetchone()
        ids += [owner for (owner,) in sql.execute(documents.format("owner"), ["roster/%"])]
    async with open_club(path) as club:
        olive, alice, bob = club.organiser, club.player("alice"), club.player("bob")
        # By way of ids that are neither the old club's nor the new one's.
        spare = [7 * 10**17 + at for at in range(len(ids))]
        move_to(path, ids, spare)
        move_to(path, spare, [club.guild.id, club.channel.id, olive.id, alice.id, bob.id])
        before = await alice.export()
        await (await (await olive.slash("organiser pack")).tap("Hex conquest")).finish()
        assert await alice.export() == before
        assert dict(await table(club)) == {"Invaders": 4, "Defenders": 4}

        await begin(alice, bob, result="lost")
        await alice.finish({"Fight for": "Invaders", "Hex fought over": "C3", "Did you": "No"})
        await bob.slash("postbattle")
        await monkey.play(bob, Random(1), {}, never=["Invaders"])
        assert await table(club) == [("Defenders", 7), ("Invaders", 4)]
        await olive.slash("organiser void", battle=1)
        await olive.fill({"Ruling": "Void it", "Reason": "Practice"})
        await monkey.play(olive, Random(1), {})
        assert "✓ Saved" in olive.text
        assert await table(club) == [("Defenders", 7), ("Invaders", 4)]
        assert len(await read(club, current.alliances)) == 2
