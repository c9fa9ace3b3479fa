"""Founding and correcting a Company."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.champions import CHAMPIONS
from rules.games.champions.data.tables import SKILLS
from tests.games.champions.scenes import CHOIR, table_with
from tests.support.tabletop import Tabletop

ATTACKS = SKILLS.row(2)


@pytest.mark.parametrize("typed", ["A\nB\nC", "A\r\n\r\n B\r\nC\r\n", "A, B; C"])
def test_units_are_read_as_people_type_them(typed):
    table = Tabletop(CHAMPIONS)
    table.do("create", 0, {"champion": "Boss", "units": typed}, subject="Band")
    assert [unit.name for unit in table.roster(1).units] == ["Boss", "A", "B", "C"]


def test_a_company_is_a_champion_and_one_to_eight_units():
    table = Tabletop(CHAMPIONS)
    with pytest.raises(Refusal, match="1 to 8 units"):
        table.do("create", 0, {"champion": "Boss", "units": "\n".join("ABCDEFGHI")}, subject="Band")
    table.do("create", 0, {"champion": "Boss", "units": "A"}, subject="Band")
    with pytest.raises(Refusal, match="1 to 8 units"):
        table.do("remove", 1, subject="A")
    with pytest.raises(Refusal, match="needs its Champion"):
        table.do("remove", 1, subject="Boss")


def test_a_skill_that_an_organiser_takes_away_is_owed_again_only_if_still_earned():
    table = table_with(u2={"honours": 6, "skills": [ATTACKS] * 2, "upgrades_taken": 2})
    answers = {"honours": 3, "skills": True, "skill/Attacks": 0, "reason": "Typo"}
    table.do("adjust", 1, answers, subject=CHOIR)
    choir = table.roster(1).units[1]
    assert (choir.honours, choir.skills, choir.upgrades_earned) == (3, [], 1)
