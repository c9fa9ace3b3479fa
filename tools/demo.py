"""The real bot in simcord's browser playground, with a campaign under way and no token."""

import argparse
import asyncio
import contextlib
import tempfile
import webbrowser
from importlib import import_module
from pathlib import Path

from rules.games.registry import SYSTEMS
from tests.support import showcase
from tests.support.club import open_club

TURNS = "turns"


def _campaign(system):
    """Its title, and what sets it up."""
    if system is None:
        return "A Crusade on a hex map", [showcase.under_way]
    if system == TURNS:
        return "A war of sealed orders and income", [showcase.second_turn]
    sample = import_module(f"tests.games.{system}.sample")
    steps = [getattr(sample, name) for name in ("under_way", "mid_game") if hasattr(sample, name)]
    return SYSTEMS[system].title, steps


async def demo(system, open_browser):
    title, steps = _campaign(system)
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "demo.db") as club:
            for step in steps:
                await step(club)
            club.clear_private_messages()
            if system not in SYSTEMS:
                await club.player("alice").slash("campaign show")
                await club.player("alice").slash("campaign map")
            viewers = [club.player(name).member for name in ("alice", "bob", "olive")]
            async with club.env.preview(club.channel, viewers=viewers, layout="channel") as preview:
                print(
                    f"{title} is under way at\n\n  {preview.url}\n\n"
                    "Type /help there, and send it with the arrow. Switch between alice, bob and\n"
                    "olive (the organiser) at the top. If the page stays behind, tap\n"
                    '"jump to latest". Ctrl+C stops it, and nothing is kept.\n'
                    f"A single game: make demo SYSTEM={'|'.join(SYSTEMS)}\n"
                    f"Orders, attacks and income: make demo SYSTEM={TURNS}",
                    flush=True,
                )
                if open_browser:
                    webbrowser.open(preview.url)
                while True:
                    await asyncio.sleep(1.1)
                    club.tick()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", nargs="?", choices=[*SYSTEMS, TURNS])
    parser.add_argument("--no-browser", action="store_true")
    arguments = parser.parse_args()
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(demo(arguments.system, not arguments.no_browser))
