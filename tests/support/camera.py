"""Phone-width pictures of what a player sees, through simcord's preview and Chromium."""

import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import BrowserType

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


class Camera:
    def __init__(self, club, folder):
        self.club = club
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)

    async def shoot(self, name, player, message=None, *, mode="surface"):
        """The player's screen or modal, or a public message. `mode="viewport"` is 390 x 844."""
        target = player.result if player.screen.is_modal else self.club.handle(player.message)
        target = self.club.handle(message) if message else target
        viewer = player.member
        async with self.club.env.preview(
            player.channel, viewers=[viewer], width=390, height=844
        ) as preview:
            await preview.screenshot(
                self.folder / f"{name}.png", viewer=viewer, target=target, mode=mode
            )


@asynccontextmanager
async def camera(club, folder):
    """Uses the Chromium in the CHROMIUM variable or on the PATH, else Playwright's own."""
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    launch = BrowserType.launch

    def quietly(self, **options):
        return launch(self, **{"executable_path": browser, "args": _QUIET, **options})

    with patch.object(BrowserType, "launch", quietly):
        yield Camera(club, folder)
