"""A format 1 report gives what it gave, from the answers that it stored."""

import pytest

from rules.campaign.run import run
from rules.engine.ask import Ask
from rules.engine.tables import Row
from rules.games.crusade import CRUSADE
from rules.games.crusade.data.models import Tallies
from rules.games.old_answers import Conversion
from tests.games.champions.replays import replayed
from tests.games.crusade.scenes import crusade, unit

FORM = {"army": ["u1", "u2"], "destroyed": [], "killers": [], "marked": "", "extras": []}
AGENDA_XP = FORM | {"extras": ["agendas"], "agenda0": ["u1"], "agenda1": ["u1", "u2"]}
AGENDA_XP |= {"agenda0/u1": "2", "agenda1/u1": "1", "agenda1/u2": "3"}
TALLIED = {"tallies": Tallies(kills={"u1": 3}, agendas=[{"u2": 2}, {}], marked="u1")}
MUSTERED = {"agendas": [Row(name="Hold"), Row(name="Slay")], "army_known": True}
BONUS = {"bonus/units": [], "bonus/xp": "3", "bonus/rp": "1", "bonus/supply": "0"}


def report(answers, **side):
    table = crusade(unit(), unit(), tables={"agendas": "Hold\nSlay\nScout"})
    game = table.game(1, table.battle(1, "Guest", "won"))
    for name, value in side.items():
        setattr(game.side, name, value)
    table.keep(game)
    answers = CRUSADE.upgraded("postbattle", answers)
    ask = Ask(answers, before_asking=Conversion(game, [answers], finished=True))
    return run(CRUSADE.action("postbattle"), game, ask)


def test_the_stored_reports_give_the_stored_rosters(tmp_path):
    then, now = zip(*replayed(CRUSADE, tmp_path), strict=True)
    assert len(now) == 2 and now == then


@pytest.mark.parametrize(
    ("answers", "side", "xp"),
    [
        (AGENDA_XP | {"agendas": ["Hold", "Scout"]}, {}, [4, 4]),
        (AGENDA_XP | {"agendas": ["Scout"]}, {}, [4, 4]),
        (AGENDA_XP, {}, [4, 4]),
        (AGENDA_XP, MUSTERED, [4, 4]),
        ({"tallied/marked": "", "tallied/extras": []}, TALLIED | MUSTERED, [2, 3]),
        (FORM | {"tallied/marked": "", "tallied/extras": ["correct"]}, TALLIED | MUSTERED, [1, 1]),
        (FORM | BONUS | {"extras": ["bonus"], "bonus/refit": ""}, {}, [1, 1]),
    ],
)
def test_each_way_of_reporting_needs_no_new_answer(answers, side, xp):
    result = report(answers, **side)
    assert result.stop is None
    assert [held.xp for held in result.game.roster.units] == xp


def test_tallies_with_no_muster_default_to_the_army_that_they_were_given():
    form = report({"tallied/marked": "", "tallied/extras": []}, **TALLIED).stop.form
    assert form.questions[0].prefill == ["u1", "u2"]


def test_a_draft_goes_on_from_the_amounts_that_it_lacks():
    result = report(FORM | {"killers": ["u1", "u2"], "kills/u1": "2"})
    assert [question.label for question in result.stop.form.questions] == ["Kills"]
