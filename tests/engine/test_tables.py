import pytest

from rules.engine.ask import Ask
from rules.engine.dice import Dice
from rules.engine.refusal import Refusal
from rules.engine.tables import Row, Table, narrowed, parse_rows


@pytest.mark.parametrize(
    "pasted",
    [
        "1-2 Élan: fast\n3 Grit",
        "\ufeff1–2. Élan : fast\r\n\r\n3) Grit\r\n",
        "1-2\tÉlan\tfast\n3\tGrit",
        "1 - 2: Élan: fast\n3 - Grit",
    ],
)
def test_a_pasted_table_reads_the_same_however_it_is_typed(pasted):
    assert [row.pasted for row in parse_rows(pasted)] == ["1-2 Élan: fast", "3 Grit"]


@pytest.mark.parametrize(
    ("pasted", "dice"), [("A\nB\nC", "D3"), ("2-6 A\n7-12 B", "2D6"), ("11-36 A\n41-66 B", "D66")]
)
def test_a_tables_numbers_give_its_dice(pasted, dice):
    assert str(Table("t", "T", parse_rows(pasted)).dice) == dice


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("1 A\n3 B", "gap"),
        ("1-2 A\n2 B", "overlap"),
        ("Title\n1 A", "no roll in front"),
        ("A\na", "twice"),
        ("11-36 Charge\n37-40 Rally\n41-66 Hold", "can never roll “Rally”"),
        ("1-9999 A", "from 1 to"),
    ],
)
def test_a_table_that_cannot_be_rolled_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        parse_rows(pasted)


def test_a_stored_row_that_can_never_come_up_is_not_rolled_for():
    rows = [
        Row(name="A", low=11, high=36),
        Row(name="B", low=37, high=40),
        Row(name="C", low=41, high=66),
    ]
    with pytest.raises(Refusal, match="nothing left to roll"):
        Ask(draw=lambda due: [1] * due.count).roll(
            "k", Table("t", "T", rows), again=lambda row: row.name != "B"
        )


@pytest.mark.parametrize(
    "pasted", ["1-998 Held\n999 Rare\n1000 Rarer", "100 Rare\n101 Rarer\n102-600 Held"]
)
def test_rolling_again_for_an_unlikely_row_ends_after_ten_attempts(pasted):
    ask = Ask(draw=lambda due: [min(3, due.sides)] * due.count)
    row = ask.roll("k", Table.of("t", "T", pasted), again=lambda row: row.name == "Held")
    assert (row.name, len(ask.drawn)) == ("Rarer", 11)


def test_the_rows_that_are_left_keep_their_odds():
    table = Table.of("t", "T", "2 A", "3-6 B", "7 C", "8-12 D")
    rest = narrowed(table, [table.rows[0], table.rows[2]], table.dice)
    assert [row.pasted for row in rest.rows] == ["1 A", "2-7 C"]
    assert sum(Dice(3).ways().values()) == 216
