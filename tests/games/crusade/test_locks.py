"""What a unit's card keeps once it has fought, or had RP spent on it."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.crusade.data.models import Enhancement
from tests.games.crusade.scenes import buy, crusade, fight, first, unit


@pytest.mark.parametrize("fields", [{"battles": 1}, {"xp": 30}, {"battles": 1, "refit": True}])
def test_the_keywords_that_set_its_caps_lock_and_its_type_can_be_corrected(fields):
    table = crusade(unit("Titanic", **fields))
    table.do("edit", 1, {"keywords": ["Character", "Vehicle"]})
    assert (first(table).keywords, first(table).xp_cap) == (["Vehicle", "Titanic"], 30)


def test_a_new_units_keywords_are_all_free():
    table = crusade(unit("Titanic"))
    table.do("edit", 1, {"keywords": ["Character"]})
    assert first(table).keywords == ["Character"]


def test_a_unit_locks_when_rp_are_spent_on_it():
    table = crusade(unit(points=60))
    buy(table, "recruits", {"models": 10, "points": 115})
    with pytest.raises(AssertionError, match="never asked"):
        table.do("edit", 1, {"name": "Wolves", "points": 300})
    assert unit(enhancement=Enhancement(name="Aquila")).locked


def test_fresh_recruits_cannot_cost_less():
    table = crusade(unit(models=4))
    fight(table)
    with pytest.raises(Refusal, match="100 points or more"):
        buy(table, "recruits", {"models": 10, "points": 95})
    buy(table, "recruits", {"models": 5, "points": 100})
    assert first(table).models == 5
