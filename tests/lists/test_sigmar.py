"""Age of Sigmar exports, whose settings and headings look like units."""

from pathlib import Path

import pytest

from rules.engine.refusal import Refusal
from rules.lists import read_text
from tests.lists.samples import priced

EXPORTS = {p.stem: p.read_text("utf-8") for p in (Path(__file__).parent / "sigmar").iterdir()}
HOST = [
    ("Marshal Ysolde", 200),
    *[("Pike Wardens", 100)] * 2,
    ("Ember Seer", 120),
    ("The Ferrymen", 180),
    ("Beacon Tower", 0),
]


@pytest.mark.parametrize("name", sorted(EXPORTS))
def test_an_export_gives_its_units_and_nothing_else(name):
    army = read_text(EXPORTS[name])
    assert (army.name, army.total, army.game_name) == ("Lantern Host", 700, "Age of Sigmar")
    assert priced(army) == HOST


@pytest.mark.parametrize("name", ["app", "new-recruit"])
@pytest.mark.parametrize("start", ["Drops", "General's Regiment"])
def test_it_needs_no_total_to_vouch_for_it(name, start):
    text = EXPORTS[name]
    assert priced(read_text(text[text.index(start) :])) == HOST


@pytest.mark.parametrize("top", ["Vigil Wing\nDrops: 1", "Drops: 1\nVigil Wing", "Drops: 1"])
def test_a_formations_name_may_stand_right_above_the_units(top):
    army = read_text(f"Lantern Host\nLantern Eternals\n{top}\nSeer (120)\nWardens (100)")
    assert priced(army) == [("Seer", 120), ("Wardens", 100)]


@pytest.mark.parametrize("name", ["app", "new-recruit"])
def test_a_lore_that_costs_points_is_kept_so_that_the_total_holds(name):
    text = EXPORTS[name].replace("700", "720").replace("of Embers", "of Embers (20 Points)")
    army = read_text(text)
    assert priced(army) == [("Spell Lore - Lore of Embers", 20), *HOST]
    assert army.total == 720


@pytest.mark.parametrize("name", ["app", "by-role"])
def test_a_number_in_a_tactics_name_is_no_price(name):
    text = EXPORTS[name].replace("the Way", "Way 52").replace("the Flame", "Flame 52")
    assert priced(read_text(text)) == HOST


def test_a_regiment_may_carry_its_units_points():
    text = EXPORTS["app"].replace("Regiment 1", "Regiment 1 (120 pts)")
    assert priced(read_text(text)) == HOST


def test_a_unit_without_points_is_still_refused():
    with pytest.raises(Refusal, match="“Wardens”, has no points"):
        read_text("Drops: 1\nGeneral's Regiment\nWardens\nSeer (120)")


def test_in_another_list_the_same_words_are_units():
    army = read_text("Auxiliaries: 90\nRegiment 12\nScouts: 60")
    assert priced(army) == [("Auxiliaries", 90), ("Regiment", 12), ("Scouts", 60)]
