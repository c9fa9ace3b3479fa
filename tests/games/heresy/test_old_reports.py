"""A format 1 report gives what it gave, from the answers that it stored."""

from rules.campaign.run import run
from rules.engine.recall import Recall
from rules.games.heresy import HERESY
from rules.games.old_answers import Conversion
from tests.games.champions.replays import replayed
from tests.games.heresy.scenes import character, fight, heresy, hero, leader, unit, xp


def test_the_stored_reports_give_the_stored_rosters(tmp_path):
    then, now = zip(*replayed(HERESY, tmp_path), strict=True)
    assert len(now) == 2 and now == then


def test_xp_that_was_given_to_nobody_still_is():
    table = heresy(unit())
    fight(table, {"extras": ["paper"], "paper/units": [], "paper/xp": "3"}, format_2=True)
    assert xp(table) == [1]


def test_a_reward_pays_each_unit_the_one_amount():
    table = heresy(unit(), unit(), unit())
    paid = {"units": ["u1", "u3"], "xp": 3, "rp": 2, "honours": ["u2"], "marks": 1}
    old = {f"reward/{key}": answer for key, answer in paid.items()}
    fight(table, old | {"extras": ["reward"], "marked": ["u1", "u2"]}, format_2=True)
    registry = table.roster(1)
    assert (xp(table), registry.rp, registry.units[1].honours_owed) == ([6, 3, 4], 8, 1)


def test_a_lone_character_who_was_ticked_as_slain_is_destroyed():
    table = heresy(hero(), unit())
    fight(table, {"destroyed": ["u2"], "slain": ["c1"]}, [1, 6, 3], format_2=True)
    assert xp(table) == [0, 1] and leader(table).shaken


def test_an_old_internment_is_run_again_as_it_was_made():
    table = heresy(unit(xp=4, characters=[character()]))
    fight(table, {"slain": ["c1"], "demise/c1": ["Instant Death", "Strength over 12"]}, [6])
    fight(table)
    table.do("chapter")
    game, old = table.game(1), {"chassis": "cortus", "points": "135"}
    ask = Recall(old=old, take_defaults=True, before_asking=Conversion(game, [old], finished=True))
    result = run(HERESY.action("inter"), game, ask)
    assert [held.xp for held in result.game.roster.units] == [6, 6]
