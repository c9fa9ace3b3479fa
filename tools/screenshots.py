"""Takes the README's pictures: the real bot in simcord, 390 px wide. Needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from tests.games.champions import sample as champions
from tests.games.crusade import sample as crusade
from tests.games.titans import sample as titans
from tests.support.camera import camera
from tests.support.club import open_club

FOLDER = Path(__file__).parents[1] / "docs/screenshots"


async def postbattle(club, shots):
    alice, bob = club.player("alice"), club.player("bob")
    await champions.founded(club)
    club.load_dice(1, 3, 2, 2, 4, 3, 1)
    await alice.slash("roll secret-mission")
    await alice.slash("postbattle", opponent=bob, result="won")
    await alice.finish(champions.EXAMPLE_1, until="Confirm")
    await shots.shoot("postbattle", alice, mode="viewport")


async def roster(club, shots):
    await crusade.under_way(club)
    await shots.shoot("roster", await club.player("alice").slash("roster show"), mode="viewport")


async def titan(club, shots):
    await titans.under_way(club)
    await titans.mid_game(club)
    sheet = club.post("Havoc", offering="Take a hit")
    await shots.shoot("titan", club.player("alice"), sheet, mode="viewport")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        for scene in (postbattle, roster, titan):
            async with (
                open_club(Path(folder) / f"{scene.__name__}.db") as club,
                camera(club, FOLDER) as shots,
            ):
                await scene(club, shots)


if __name__ == "__main__":
    asyncio.run(main())
