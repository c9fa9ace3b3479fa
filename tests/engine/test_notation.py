import pytest

from rules.engine.notation import parse
from rules.engine.refusal import Refusal


def rolled(expression, faces):
    left = list(faces)
    result = parse(expression).roll(lambda count, sides: [left.pop(0) for _ in range(count)])
    assert not left
    return result


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d6+1", [3, 4], 8),
        ("D3", [2], 2),
        ("d66", [3, 5], 35),
        ("4d6 4+", [1, 4, 6, 3], 2),
        (" 2 D6 − 1 ", [3, 4], 6),
        ("3d6+1 4+", [2, 3, 6], 2),
    ],
)
def test_dice_notation(expression, faces, total):
    assert rolled(expression, faces).total == total


@pytest.mark.parametrize(
    "expression",
    [
        "9999d9999",
        "501d6",
        "0d6",
        "d1",
        "d",
        "six",
        "2d66",
        "d6+",
        "2d6kh3",
        "2d6*2",
        "2d6 * 2",
        "10d6 4",
        "10d6 3+ rr2",
        "2d6 rrf",
        "2d6 3+ 4+",
        "300d6+300d6",
        "d66+d6",
        "2d6!",
        "10d6 3+ reroll hits of 1",
        "10d6 to hit 3+ rr1",
        "10d6 3+ shots rr1",
        "2d6 <=7",
        "10d6 3+ rr wounds",
        "10d6 3+ full rerolls",
        "10d6 hitting on 3s",
        "2d6 pick the highest",
        "3d6 drop lowest",
        "d6 and d3",
        "٣d٦",
        "9" * 5000 + "d6",
    ],
)
def test_bad_dice_are_refused(expression):
    with pytest.raises(Refusal):
        parse(expression)


@pytest.mark.parametrize(
    ("expression", "faces", "shown"),
    [
        ("2d6 7+", [3, 4], "[3] [4] → 7, passed"),
        ("2d6 7+", [3, 3], "[3] [3] → 6, failed"),
        ("2D6+1 8+", [3, 4], "[3] [4] → 8, passed"),
        ("2d6+1 7+", [1, 5], "[1] [5] → 7, passed"),
        ("2d6+2 8+ charge", [5, 4], "[5] [4] → 11, passed"),
        ("2d6-1 6+", [3, 3], "[3] [3] → 5, failed"),
        ("4d6+1 7+", [6, 5, 6, 1], "[6] [5] [6] [1] → 2 successes"),
        ("4d6 4++", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 on 4s", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 => 4", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 3+ reroll 1’s", [2, 2, 3, 4], "[2] [2] [3] [4] → 2 successes"),
        ("2d6 6+", [6, 1], "[6] [1] → 1 success, total 7"),
        ("4d6>=4", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 > 4", [3, 4, 5, 1], "[3] [4] [5] [1] → 1 success"),
        ("4d6 3+ rr1", [1, 2, 3, 1, 6, 1], "[1] [2] [3] [1]|Re-rolled: [6] [1]|→ 2 successes"),
        ("4d6 3+ rerolling 1s", [2, 2, 3, 4], "[2] [2] [3] [4] → 2 successes"),
        (
            "4d6 3+ re-roll failures",
            [1, 2, 3, 4, 6, 2],
            "[1] [2] [3] [4]|Re-rolled: [6] [2]|→ 3 successes",
        ),
        ("2d6 9+ rrf", [1, 6, 5, 4], "[1] [6]|Re-rolled: [5] [4]|→ 9, passed"),
        ("2d6kh1", [2, 5], "[2] [5] → 5"),
        ("3d6kl2", [6, 2, 5], "[6] [2] [5] → 7"),
        ("d6+d3", [4, 2], "D6: [4]|D3: [2]|→ 6"),
        ("d6 - d3 + 1", [4, 2], "D6: [4]|D3: [2]|→ 3"),
        ("13d6 6+", [6] * 3 + [1] * 10, "[1] × 10|[6] × 3|→ 3 successes"),
    ],
)
def test_dice_are_read_as_wargamers_mean_them(expression, faces, shown):
    assert "|".join(rolled(expression, faces).lines) == shown


@pytest.mark.parametrize(
    ("typed", "dice", "reason"),
    [
        ("d6 Command Re-roll", "D6", "Command Re-roll"),
        ("2d6 Charge", "2D6", "Charge"),
        ("10d6 3+ rr1 to hit", "10D6 3+, re-rolling ones", "to hit"),
        ("d6, kill points", "D6", "kill points"),
        ("d3 - mortal wounds", "D3", "mortal wounds"),
        ("d6 highest goes first", "D6", "highest goes first"),
        ("2d6 3rd company", "2D6", "3rd company"),
        ("10d6 3+ sustained on 6s", "10D6 3+", "sustained on 6s"),
        ("10d6 1s are mortal wounds", "10D6", "1s are mortal wounds"),
    ],
)
def test_what_follows_the_dice_is_the_reason(typed, dice, reason):
    assert (str(parse(typed)), parse(typed).reason) == (dice, reason)


def test_a_reason_may_say_that_there_are_no_rerolls():
    assert parse("2d6 charge, no rerolls").reason == "charge, no rerolls"
