"""Playing a recorded season through the bot. README.md, beside this file, gives the format.

`python -m tests.recorded.replay [season ...]` rewrites what the seasons' steps lead to.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.recorded import outcomes
from tests.recorded.steps import perform
from tests.support.club import open_club

RECORDS = Path(__file__).parent
SEASONS = sorted(path.parent.name for path in RECORDS.glob("*/steps.jsonl"))
STEP_MARK = "» "


class _UnrecordedDice:
    """Stands in for the fair dice, and notes each that the record has no face for."""

    def __init__(self):
        self.rolled = []

    def randint(self, lowest, sides):
        self.rolled.append(f"D{sides}")
        return lowest


class Replay:
    def __init__(self, club, season):
        self.club = club
        self.folder = RECORDS / season
        self._screens, self._exports, self._posts = [], {}, {}
        self._unrecorded = _UnrecordedDice()
        club.seed_dice(self._unrecorded)

    async def steps(self):
        """Play them in order. Yields where each is in the record, and what it showed."""
        lines = (self.folder / "steps.jsonl").read_text("utf-8").splitlines()
        for number, line in enumerate(lines, 1):
            where = f"{self.folder.name}/steps.jsonl:{number}"
            try:
                shown = await self._play(json.loads(line))
            except Exception as error:
                error.add_note(f"At {where}: {line}")
                raise
            self._screens.append(shown)
            yield where, shown

    async def _play(self, step):
        club, pings = self.club, len(self.club.pinged())
        club.load_dice(*step.get("faces", []))
        player = await perform(club, step)
        assert not club.env.dice.loaded, f"faces were left over: {[*club.env.dice.loaded]}"
        assert not self._unrecorded.rolled, f"the step has no faces for {self._unrecorded.rolled}"

        before, self._posts = self._posts, outcomes.posts_of(club)
        lines = [
            STEP_MARK + json.dumps(step, ensure_ascii=False),
            *(outcomes.reply_to(player) if player else []),
            *outcomes.channel_changes(before, self._posts),
            *(f"→ pinged: {' '.join(map(str, users))}" for users in club.pinged()[pings:]),
        ]
        if step.get("command", "").endswith(" export"):
            self._keep_export(player.message)
        return outcomes.steady(club, "\n".join(lines)) + "\n\n"

    def _keep_export(self, message):
        (name,) = (a["filename"] for a in message.attachments if a["filename"].endswith(".json"))
        path = f"exports/{len(self._exports) + 1}-{name}"
        self._exports[path] = outcomes.export_text(self.club, self.club.file(message, name))

    def files(self):
        """What the steps have led to, by each file's path in the season's folder."""
        channel = "\n\n".join("\n".join(post) for post in self._posts.values()) + "\n"
        return self._exports | {
            "channel.txt": outcomes.steady(self.club, channel),
            "screens.txt": "".join(self._screens),
        }


async def rewrite(season):
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "warclerk.db") as club:
            replay = Replay(club, season)
            played = [where async for where, _ in replay.steps()]
    for old in replay.folder.glob("exports/*"):
        old.unlink()
    for name, text in replay.files().items():
        (replay.folder / name).parent.mkdir(exist_ok=True)
        (replay.folder / name).write_text(text, "utf-8", newline="\n")
    print(f"{season}: {len(played)} lines played")


if __name__ == "__main__":
    for season in sys.argv[1:] or SEASONS:
        asyncio.run(rewrite(season))
