"""Each recorded season still shows the same screens and posts, and gives the same exports."""

import re
from difflib import unified_diff
from itertools import islice

import pytest

from tests.recorded.replay import SEASONS, STEP_MARK, Replay

_LINES_SHOWN = 40


def check_same(recorded, now, where):
    if now != recorded:
        diff = unified_diff(recorded.splitlines(), now.splitlines(), "recorded", "now", lineterm="")
        pytest.fail(
            "\n".join(
                [
                    f"{where} differs from the record:",
                    *islice(diff, _LINES_SHOWN),
                    "If that is meant, run `python -m tests.recorded.replay` and commit its diff.",
                ]
            ),
            pytrace=False,
        )


@pytest.mark.parametrize("season", SEASONS)
async def test_a_season_comes_out_as_it_was_recorded(club, season):
    replay = Replay(club, season)
    transcript = (replay.folder / "screens.txt").read_text("utf-8")
    screens = iter(re.split(f"(?m)^(?={STEP_MARK})", transcript)[1:])
    async for where, shown in replay.steps():
        check_same(next(screens, ""), shown, f"What {where} showed")

    files = replay.files()
    recorded_exports = {f"exports/{path.name}" for path in replay.folder.glob("exports/*")}
    assert {name for name in files if name.startswith("exports/")} == recorded_exports
    for name, text in files.items():
        check_same((replay.folder / name).read_text("utf-8"), text, f"{season}/{name}")
