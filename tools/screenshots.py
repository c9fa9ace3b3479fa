"""Takes the README's pictures: the real bot in simcord, 390 px wide. Needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from tests.games.crusade import sample as crusade
from tests.games.titans import sample as titans
from tests.support import showcase
from tests.support.camera import camera
from tests.support.club import open_club

FOLDER = Path(__file__).parents[1] / "docs/screenshots"


async def battle(club, shots):
    """The player's guide, screen by screen."""
    alice, bob = club.player("alice"), club.player("bob")
    await crusade.founded(club)
    club.load_dice(4, 1)
    answers = dict(crusade.FIRST_BATTLE)
    await alice.slash("postbattle", opponent=bob, result="won")
    await shots.shoot("battle-1-facts", alice)
    await alice.fill(answers)
    while "Roll" not in alice.screen.labels:
        await alice.fill(answers)
    await shots.shoot("battle-2-counts", alice)
    await alice.finish(answers, until="Confirm")
    await shots.shoot("battle-3-dice", alice, club.post("🎲"))
    await shots.shoot("battle-4-preview", alice)
    await alice.tap("Confirm")
    await shots.shoot("battle-5-card", bob, club.card(1))


async def campaign(club, shots):
    await showcase.under_way(club)
    alice = club.player("alice")
    await shots.shoot("campaign", await alice.slash("campaign show"), mode="viewport")
    await shots.shoot("map", await alice.tap("Map"), mode="viewport")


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
        for scene in (campaign, battle, roster, titan):
            async with (
                open_club(Path(folder) / f"{scene.__name__}.db") as club,
                camera(club, FOLDER) as shots,
            ):
                await scene(club, shots)


if __name__ == "__main__":
    asyncio.run(main())
