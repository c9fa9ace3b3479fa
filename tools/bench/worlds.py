"""The databases that replies are measured on: fresh, with 10,000 servers, with 1,000 battles."""

import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.services.core.request import Actor, Asking, Field, Request
from bot.services.routes import ROUTES
from rules.campaign.game import Person
from rules.engine.questions import Counts, Many
from rules.engine.sheets import Target
from storage.database import Database

PLAYERS, UNITS, FIELDED, SERVERS, BATTLES = 40, 30, 10, 10_000, 1_000
ARMY = "\n".join(f"Line Infantry Squad {n}, {20 + n % 20}" for n in range(1, UNITS + 1))


async def found(club):
    """A Crusade of forty players with thirty units each."""
    await club.start("crusade", answers={"Which rules": "Club rules"})
    players = [club.player(f"player-{n}") for n in range(PLAYERS)]
    for player in players:
        await player.run(
            "roster import",
            {
                "Paste": ARMY,
                "Order of Battle name": f"Force of {player.member.name}",
                "Faction": "Guard",
            },
        )
    return players


def add_servers(path):
    """Copy the campaign, cut down to two rosters, to each of 10,000 other servers."""
    numbers = (
        f"WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i <= {SERVERS})"
    )
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(
            f"{numbers} INSERT INTO campaigns"
            " SELECT i, i, system, i, name, 1 FROM n, campaigns WHERE id = 1"
        )
        sql.execute(f"{numbers} INSERT INTO seeds SELECT i, i, randomblob(32) FROM n")
        for table, which in (
            ("documents", "(owner = 0 OR key IN ('roster/1', 'roster/2'))"),
            ("journal", "number <= 4"),
            ("journal_documents", "entry <= 4"),
        ):
            rest = ", ".join(
                f'"{row[1]}"' for row in sql.execute(f"PRAGMA table_info({table})") if row[0]
            )
            sql.execute(
                f"{numbers} INSERT INTO {table}"
                f" SELECT i, {rest} FROM n, {table} WHERE campaign = 1 AND {which}"
            )


def _answer(asking, rng):
    """Field ten units, lose a few, and otherwise take the default or any option."""
    fields = []
    for at, question in enumerate(asking.form.questions):
        ids, filled = [option.id for option in question.options], asking.filled[question.key]
        if isinstance(question, Counts):
            values = None
        elif isinstance(question, Many):
            wanted = FIELDED if len(ids) == UNITS else min(2, len(ids), question.most or 2)
            values = rng.sample(range(len(ids)), max(wanted, question.least))
        elif ids:
            values = [rng.randrange(len(ids)) if filled is None else ids.index(filled)]
        else:
            values = [filled or f"Name {rng.randrange(9)}"]
        fields.append(Field(at, [str(value) for value in values or []]))
    return fields


async def add_battles(path, club, players):
    """Play 1,000 battles through the services: fifty for each roster, both sides reporting."""
    db, rng, ids = await Database.open(path), random.Random(1), count(1)
    start = datetime.now(UTC) - timedelta(days=BATTLES + 1)

    async def report(roster, day, target):
        person, fields = Person(players[roster - 1].id, "player"), []
        while target:
            where = (club.guild.id, club.channel.id, club.channel.id)
            actor = Actor(person, *where, next(ids), start + timedelta(days=day))
            reply = await ROUTES[target.verb](Request(db, actor, fields=fields), target)
            if isinstance(reply, Asking):
                target, fields = reply.step("answer", ""), _answer(reply, rng)
                if reply.form.inline or isinstance(reply.form.questions[0], Counts):
                    target = reply.step("next", "")
            else:
                onward = [c.target for c in reply.controls if c.target.name in ("roll", "confirm")]
                target, fields = next(iter(onward), None), []

    for day in range(BATTLES):
        ours = day % PLAYERS
        theirs = (ours + 1 + day // PLAYERS) % PLAYERS
        await report(ours + 1, day, Target("report", "won", str(theirs + 1)))
        await report(theirs + 1, day, Target("report"))
    async with db.write() as sql:
        await sql.execute("DELETE FROM posts")
        played = await sql.execute_fetchall("SELECT count(*) FROM seats WHERE NOT waiting")
    await db.close()
    assert played[0][0] == 2 * BATTLES
