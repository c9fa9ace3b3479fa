"""Numbers that players type beside their units, and that are no unit's points."""

import pytest

from rules.engine.refusal import Refusal
from rules.lists import read_text
from tests.lists.samples import TREES, priced

UNITS = [("Reeve", 40), ("Scouts", 60)]


@pytest.mark.parametrize("written", ["{} {}", "  {} - {}", "- {} = {}", "{}, {}", "{}: {}"])
def test_a_units_tallies_need_no_colon(written):
    army = read_text(
        f"Reeve 40\n{written.format('XP', 17)}\n{written.format('Kills', 2)}\nScouts 60"
    )
    assert priced(army) == UNITS
    assert (army.units[0].xp, army.units[0].kills) == (17, 2)


@pytest.mark.parametrize(
    "line",
    ["Battles 12", "Wins: 2", "Supply remaining, 900", "Crusade Points: 11", "Rank: Blooded"],
)
def test_a_forces_record_is_no_unit(line):
    assert priced(read_text(f"Reeve 40\n{line}\nScouts 60")) == UNITS


@pytest.mark.parametrize("line", ["Total 100 of 500", "Total 100/500", "Total: 100 of 500"])
def test_a_total_may_give_the_limit_too(line):
    army = read_text(f"Reeve 40\nScouts 60\n{line}")
    assert (priced(army), army.total) == (UNITS, 100)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Game 2", "too small for a unit"),
        ("XP: 7/16", "put a whole number"),
        *[(f"Marshal {sum}", "add them up") for sum in ("80+15", "80 +15", "- 80 + 15 pts")],
    ],
)
def test_a_number_in_doubt_is_refused_by_its_line(line, cause):
    with pytest.raises(Refusal, match=f"Line 2.*{cause}"):
        read_text(f"Reeve 40\n{line}\nScouts 60")


@pytest.mark.parametrize(
    "text", ["Reeve 40\nRunt, 5", "Reeve 40\nRunt 5 pts", "Reeve 40\nRunt 5\nTotal 45"]
)
def test_a_very_cheap_unit_needs_a_comma_its_pts_or_a_total(text):
    assert priced(read_text(text)) == [("Reeve", 40), ("Runt", 5)]


@pytest.mark.parametrize("header", ["Cost,Total points", "Points,Total cost"])
def test_of_two_columns_of_points_the_total_is_the_units(header):
    army = read_text(f"Unit,{header}\nReeve,40,40\nScouts,12,60")
    assert (priced(army), army.unread) == (UNITS, [header.split(",")[0]])


def test_a_sheets_labels_above_its_header_are_no_units():
    army = read_text("Player:,Ada\nFaction:,Orks\nBattles,3\n\nUnit,Points\nReeve,40\nScouts,60")
    assert (priced(army), army.faction, army.name) == (UNITS, "Orks", "")


@pytest.mark.parametrize("wrapped", ["```text\n{}\n```", "```\r\n{}\r\n```\r\n"])
@pytest.mark.parametrize(
    "text", ["Reeve 40\nScouts 60", TREES["json"].decode()], ids=["text", "json"]
)
def test_a_list_in_a_code_block_reads_as_it_does_bare(wrapped, text):
    assert read_text(wrapped.format(text)) == read_text(text)


@pytest.mark.parametrize(
    "reeve", ["Reeve 40 pts (30+10)", "Reeve 40 pts\nNotes: was 30+15", "Reeve 40 (30+10)"]
)
def test_a_sum_beside_the_price_is_only_a_remark(reeve):
    assert priced(read_text(f"{reeve}\nScouts 60 pts")) == UNITS


def test_a_number_that_is_not_the_sum_after_it_is_no_price():
    with pytest.raises(Refusal, match="Line 2"):
        read_text("Reeve 40\nSquad 12 (80+15)\nScouts 60")


@pytest.mark.parametrize("counted", ["{1}x {0}", "{0} x{1}", "{0} × {1}"])
def test_a_figure_among_wargear_is_counted_before_its_name_or_after(counted):
    held = ", ".join(counted.format(*one) for one in [("XP", 7), ("Skull Points", 3), ("Axe", 2)])
    (reeve,) = read_text(f"Reeve (40 pts): {held}").units
    assert (reeve.xp, reeve.counters, reeve.wargear) == (7, {"Skull Points": 3}, ["Axe"])


@pytest.mark.parametrize("name", ["Force Commander", "Seer with force axe", "Army Standard Bearer"])
@pytest.mark.parametrize(
    "rest",
    [", 70\n\nReeve, 40\nScouts, 60", " 70\n\nReeve 40\nScouts 60", ", 100\nReeve, 40\nScouts, 60"],
)
def test_a_first_unit_with_an_armys_word_in_its_name_is_no_title(name, rest):
    army = read_text(name + rest)
    assert (army.name, priced(army)[1:]) == ("", UNITS)


@pytest.mark.parametrize("between", [", ", "; ", " / "])
def test_typed_keywords_are_parted_as_those_in_a_cell_are(between):
    (reeve,) = read_text(f"Reeve, 40\nKeywords: Character{between}Psyker").units
    assert reeve.keywords == ["Character", "Psyker"]
