"""Writes tests/fixtures/format-N.db for the present schema, with a campaign of every system.

Run it once for each new format. The files of earlier formats are never written again.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from importlib import import_module
from pathlib import Path

from rules.games.registry import SYSTEMS
from storage.schema import migrations
from tests.games.crusade import sample as crusade
from tests.lore.scenes import photo, tell
from tests.support import armies, showcase
from tests.support.club import open_club

TARGET = Path(__file__).parents[1] / f"tests/fixtures/format-{len(migrations())}.db"


async def play(club, system):
    """A fought battle, an undo, a round with a deadline, an open battle and an open draft."""
    sample = import_module(f"tests.games.{system}.sample")
    await sample.under_way(club)
    alice, bob, olive = club.player("alice"), club.player("bob"), club.organiser
    for name in ("Undone", "Renamed"):
        await (await (await alice.slash("roster show")).tap("Rename")).finish({"": name})
        if name == "Undone":
            await (await alice.tap("Undo")).tap("Undo")
    await olive.run("organiser table", {"Scenarios": "Loot: three counters"}, name="scenarios")
    await olive.run("organiser next-round", {"Change": "Deadline", "Change|2": "Looks right"})
    if SYSTEMS[system].action("secret-mission"):
        await alice.slash("roll secret-mission")
    if hasattr(sample, "mid_game"):
        await sample.mid_game(club)
    else:
        await alice.slash("battle start", opponent=bob)
    await (await (await bob.slash("roster show")).tap("Rename")).finish(
        {"": "Drafted"}, until="Confirm"
    )


async def campaign_on_a_pack(club):
    """A pack, a correction, a story and a photo."""
    await showcase.under_way(club)
    alice, olive = club.player("alice"), club.organiser
    await olive.run("organiser void", {"Ruling": "Void it", "Reason": "Never played"}, battle=3)
    await olive.run("organiser amend", {"Marked": "Kasrkin"}, battle=4, player=alice)
    await tell(alice, "They held the ford.", photo(), unit="Kasrkin")


async def campaign_in_turns(club):
    """Sealed orders, a challenge, a second army and a non-player one."""
    await showcase.second_turn(club)
    alice = club.player("alice")
    await alice.run("battle challenge", opponent=club.player("dave"))
    await armies.add_non_player(club, "The Horde", {"Fight for": "South"}, like=alice)
    await armies.allow(club, 2)
    await armies.add_second(alice, "The Reserve", {"Fight for": "North"})


async def campaign_with_a_debt(club):
    await crusade.founded(club)
    alice = club.player("alice")
    await alice.run("postbattle", opponent=club.player("bob"), result="lost")
    for _ in range(6):
        await alice.run("crusade requisition", {"Which?": "Increase Supply"})
    await club.organiser.run("organiser void", {"Ruling": "Void it", "Reason": "No"}, battle=1)


async def main():
    assert not TARGET.exists(), f"{TARGET.name} exists, and a released format's file never changes"
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "fixture.db") as club:
            for system in SYSTEMS:
                await play(club.another_server(system), system)
            await campaign_on_a_pack(club.another_server("pack"))
            await campaign_in_turns(club.another_server("turns"))
            await campaign_with_a_debt(club.another_server("debt"))
            club.env.inject_error("POST", "/channels/*/messages", times=None)
            await club.start("champions", "Its card is still owed")
        with closing(sqlite3.connect(club.database)) as sql:
            sql.execute("VACUUM INTO ?", (str(TARGET),))


if __name__ == "__main__":
    asyncio.run(main())
