"""A format 1 report gives what it gave, from the answers that it stored."""

from rules.games.heresy import HERESY
from tests.games.champions.replays import replayed
from tests.games.heresy.scenes import fight, heresy, unit, xp


def test_the_stored_reports_give_the_stored_rosters(tmp_path):
    then, now = zip(*replayed(HERESY, tmp_path), strict=True)
    assert len(now) == 2 and now == then


def test_xp_that_was_given_to_nobody_still_is():
    table, old = heresy(unit()), {"extras": ["paper"], "paper/units": [], "paper/xp": "3"}
    fight(table, HERESY.upgraded("postbattle", old))
    assert xp(table) == [1]
