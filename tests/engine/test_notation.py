import pytest

from rules.engine.expression import roll
from rules.engine.notation import parse
from rules.engine.refusal import Refusal


def rolled(expression, faces):
    left = list(faces)
    result = roll(parse(expression), lambda count, sides: [left.pop(0) for _ in range(count)])
    assert not left
    return result


@pytest.mark.parametrize(
    ("expression", "faces", "result"),
    [
        ("2d6+1", [3, 4], "8"),
        ("D3", [2], "[2]"),
        ("d66", [3, 5], "35"),
        ("4d6 4+", [1, 4, 6, 3], "2 successes"),
        (" 2 D6 − 1 ", [3, 4], "6"),
        ("3d6+1 4+", [2, 3, 6], "Die by die: 2 successes"),
        ("d3+3", [2], "5"),
        ("2d6x10", [3, 4], "70"),
        ("d6x10+5", [3], "35"),
        ("d6x10+d6", [3, 4], "34"),
        ("d66x10", [3, 4], "340"),
        ("2d6kh1x10", [3, 4], "40"),
        ("2d6x10 70+", [3, 4], "70, passed"),
        ("d6+d3 5+", [3, 1], "4, failed"),
        ("4d6kh2 9+", [1, 5, 4, 2], "9, passed"),
        ("d6 4+", [4], "1 success"),
        ("d6 4-", [5], "0 successes"),
        ("2d6 8-", [4, 4], "8, passed"),
        ("2d6 under 8", [4, 4], "8, passed"),
        ("2d6<=8", [4, 5], "9, failed"),
        ("2d6<8", [4, 4], "8, failed"),
        ("2d6+1 8-", [4, 4], "9, failed"),
        ("3d6kl2 8-", [6, 4, 4], "8, passed"),
        ("6d6 4-", [1, 2, 4, 5, 6, 4], "4 successes"),
        ("10d6 7+", [6] * 10, "0 successes, as no die can pass"),
        ("8d6-1 6+", [6] * 8, "0 successes, as no die can pass"),
        ("4d6 14+", [6] * 4, "0 successes, as no die can pass"),
        ("4d6<=9", [6] * 4, "4 successes, as no die can fail"),
    ],
)
def test_dice_notation(expression, faces, result):
    assert rolled(expression, faces).lines[-1].rpartition("→ ")[2] == result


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
        "2d6x0",
        "2d6x1.5",
        "d6x1,000 gold",
        "2d6x99999999",
        "2d6/2",
        "10d6 4",
        "10d6 3+ rr2",
        "2d6 rrf",
        "2d6 3+ 4+",
        "300d6+300d6",
        "d66+d6",
        "6d6!!",
        "6d6!5",
        "d66!",
        "501d6!",
        "10d6 3+ reroll hits of 1",
        "10d6 to hit 3+ rr1",
        "10d6 3+ shots rr1",
        "2d6 8- 4+",
        "2d6 8+ 4-",
        "2d6 3+4",
        "6d6 3+ 2w6",
        "10d6 3+ rr wounds",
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
        (
            "2d6-1 6+",
            [6, 3],
            "[6] [3]|→ As a total: 8, passed|→ Die by die: 0 successes, as no die can pass",
        ),
        ("4d6+1 7+", [6, 5, 6, 1], "[6] [5] [6] [1] → 2 successes"),
        ("4d6 4++", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 on 4s", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 => 4", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 3+ reroll 1’s", [2, 2, 3, 4], "[2] [2] [3] [4] → 2 successes"),
        ("2d6 6+", [6, 1], "[6] [1]|→ As a total: 7, passed|→ Die by die: 1 success"),
        ("3d6 4-", [1, 4, 5], "[1] [4] [5]|→ As a total: 10, failed|→ Die by die: 2 successes"),
        ("2d6 6-", [6, 1], "[6] [1] → 7, failed"),
        ("2d6 8- rrf", [6, 3, 4, 4], "[6] [3]|Re-rolled: [4] [4]|→ 8, passed"),
        ("2d6 8- rrf", [6, 2], "[6] [2] → 8, passed"),
        ("d6+d3 7+ rrf", [1, 2, 6, 1], "D6: [1]|D3: [2]|Re-rolled: [6]|Re-rolled: [1]|→ 7, passed"),
        (
            "2d6 5+ rrf",
            [1, 2, 3, 3, 5, 1],
            "[1] [2]|As a total, re-rolled: [3] [3]|Die by die, re-rolled: [5] [1]"
            "|→ As a total: 6, passed|→ Die by die: 1 success",
        ),
        ("2d6!", [5, 1], "[5] [1] → 6"),
        ("3d6!", [6, 1, 6, 6, 2, 3], "[6] [1] [6]|Extra for each 6: [6] [2] [3]|→ 24"),
        ("4d6! 4+", [6, 1, 2, 4, 5], "[6] [1] [2] [4]|Extra for each 6: [5]|→ 3 successes"),
        ("d6! 8+", [6, 2], "[6]|Extra for each 6: [2]|→ 8, passed"),
        ("2d6!kh2", [6, 1, 4], "[6] [1]|Extra for each 6: [4]|→ 10"),
        ("d6+d3!", [6, 3, 1], "D6: [6]|D3!: [3]|Extra for each 3: [1]|→ 10"),
        ("2d6! rr1", [1, 2, 6, 1], "[1] [2]|Re-rolled: [6]|Extra for each 6: [1]|→ 9"),
        ("4d6>=4", [3, 4, 5, 1], "[3] [4] [5] [1] → 2 successes"),
        ("4d6 > 4", [3, 4, 5, 1], "[3] [4] [5] [1] → 1 success"),
        ("4d6 3+ rr1", [1, 2, 3, 1, 6, 1], "[1] [2] [3] [1]|Re-rolled: [6] [1]|→ 2 successes"),
        ("4d6 3+ rerolling 1s", [2, 2, 3, 4], "[2] [2] [3] [4] → 2 successes"),
        (
            "4d6 3+ re-roll failures",
            [1, 2, 3, 4, 6, 2],
            "[1] [2] [3] [4]|Re-rolled: [6] [2]|→ 3 successes",
        ),
        (
            "4d6 4+ reroll 1s and 2s",
            [1, 2, 3, 4, 6, 2],
            "[1] [2] [3] [4]|Re-rolled: [6] [2]|→ 2 successes",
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
        ("6d6 3+ 3rd squad", "6D6 3+", "3rd squad"),
        ("6d6 4++ 10 marines", "6D6 4+", "10 marines"),
        ('2d6 8+ 9" charge', "2D6 8+", '9" charge'),
        ("2d6 8+ 9” charge", "2D6 8+", "9” charge"),
        ("2d6 8- Ld", "2D6, 8 or less", "Ld"),
        ("2d6 8- 3rd squad", "2D6, 8 or less", "3rd squad"),
        ("6d6 5-man squad", "6D6", "5-man squad"),
        ("d6 1-3 left, 4-6 right", "D6", "1-3 left, 4-6 right"),
        ("d6 under fire", "D6", "under fire"),
        ("d6 Explodes!", "D6", "Explodes!"),
        ("2d6+1 W3 model", "2D6+1", "W3 model"),
        ("2d6 xenos", "2D6", "xenos"),
        ("10d6 3+ -1 to hit", "10D6−1 3+", "to hit"),
        ("6d6 3+ - bolters", "6D6 3+", "bolters"),
        ("2d6. Charge", "2D6", "Charge"),
        ("10d6 bs3+ bolters (rapid fire)", "10D6 3+", "bolters (rapid fire)"),
        ("10d6 3+ rr1, 2nd squad", "10D6 3+, re-rolling ones", "2nd squad"),
        ("10d6 3+ rr1 6s are lethal", "10D6 3+, re-rolling ones", "6s are lethal"),
        ("10d6 3+ rr1 -2 to hit", "10D6−2 3+, re-rolling ones", "to hit"),
        ("2d6 - 2nd squad", "2D6", "2nd squad"),
        ("d6 2 upgrades", "D6", "2 upgrades"),
        ("d6 (1-3 left)", "D6", "(1-3 left)"),
    ],
)
def test_what_follows_the_dice_is_the_reason(typed, dice, reason):
    assert (str(parse(typed)), parse(typed).reason) == (dice, reason)


def test_a_reason_may_say_that_there_are_no_rerolls():
    assert parse("2d6 charge, no rerolls").reason == "charge, no rerolls"


@pytest.mark.parametrize(
    ("dice", "spellings"),
    [
        ("2D6, 8 or less", "2d6<=8|2D6 ≤ 8|2d6=<8|2d6<9|2d6 8-|2d6 8–|2d6 8—|2d6 8 -"),
        ("2D6, 8 or less", "2d6 Under 8|2d6 roll under 8|2d6 8 or less|2d6, on 8-"),
        ("10D6 4+", "10d6≥4|10d6 4 +|10d6 4 or more|10D6 on 4’s|10w6 4+"),
        ("10D6 3+", "10d6 bs3+|10d6 WS 3+|10d6 sv3+|10d6 save 3+|10d6 @3+|10d6 (3+)|10d6[BS3+]"),
        ("10D6 3+", "10d6 3 up|10d6 3ups|10d6 3 and up|10d6 3 plus|10d6 3 or better"),
        ("10D6 3+", "10d6 hitting on 3s|10d6 wounds on 3+|10d6, saving on 3’s|10d6 needing 3s"),
        ("10D6 3+, re-rolling failures", "10d6 3+ full rerolls|10d6 3+ with full re-rolls"),
        ("10D6 3+, re-rolling ones", "10d6 3+ reroll all 1s|10d6 (3+ rr1)"),
        ("10D6 4+, re-rolling ones and twos", "10d6 4+ rr 1s and 2s|10d6 4+ rr1-2|10d6 4+ rr1,2"),
        ("10D6 4+, re-rolling ones and twos", "10d6 4+ reroll ones & twos|10d6 4+ rr 1’s or 2’s"),
        ("2D6×10", "2d6x10|2D6 X 10|2d6×10|2d6 * 10"),
        ("6D6! 4+", "6d6! 4+|6D6 ! 4+|6d6!>=4"),
        ("D6+D3", "1w6+1w3|W6 + W3"),
        ("2D6−1", "2d6-1|2d6 – 1|2d6—1"),
    ],
)
def test_a_roll_may_be_spelt_as_a_phone_spells_it(dice, spellings):
    for typed in spellings.split("|"):
        assert (str(parse(typed)), parse(typed).reason) == (dice, ""), typed


@pytest.mark.parametrize(
    ("advice", "doubtful"),
    [
        ("2d6x10+5", "2d6+1x10|d6+d3 × 10|3x2d6|(2d6+1)x10|6d6 3+ x2"),
        ("2d6 8-", "2d6 Ld 8-|2d6 Ld8-|2d6 Ld ≤8|2d6 morale under 8|2d6 below 8|2d6 8 - Ld"),
        ("2d6 8-", "2d6 8-Ld|2d6 8-1|2d6 Ld 8 or less|2d6 Ld 8- test|2d6 Ld<=8 test|2d6 ≤ Ld 8"),
        ("10d6 3+", "10d6 4 to hit|6d6 3+ - 10 marines"),
        ("straight after the dice", "10d6 bs3|10d6 inv4+|10d6 bolters 4 up|10d6 bolters (3+)"),
        ("one target", "10d6 3+ crit 5+|10d6 3+ to hit 4+ to wound"),
        ("rr1-2", "10d6 5+ rr 1s, 2s and 3s|10d6 3+ rr 1s and 6s|10d6 3+ rr1 and misses"),
        ("rr1-2", "10d6 3+ rr 1s 2s|10d6 3+ reroll all hits of 1"),
        ("10d6 3+ rr1", "10d6 5+ rr1-3|10d6 5+ rr 1s-3s"),
        ("6d6! 4+", "6d6 4+!|6d6 exploding|10d6 3+ exploding 6s|4d6kh3!"),
        ("10d6 4+", "10d6+d3 4+|4d6x10 100+"),
        ("leave the re-roll out", "2d6! 9+ rrf"),
    ],
)
def test_a_doubtful_roll_is_refused_with_what_to_type(advice, doubtful):
    for typed in doubtful.split("|"):
        with pytest.raises(Refusal) as refused:
            parse(typed)
        assert advice in str(refused.value), typed


@pytest.mark.parametrize("expression", ["d6!", "499d6!", "500d6!", "200d6!+200d3!"])
def test_exploding_stops_at_the_limit_on_dice_and_says_so(expression):
    result = roll(parse(expression), lambda count, sides: [sides] * count)
    assert sum(len(throw.faces) for throw in result.throws) == 500
    assert "limit of 500 dice" in result.lines[-1]
    assert "limit of 500 dice" in result.throws[-1].reading


def test_an_explosion_that_ends_on_the_last_die_was_not_stopped():
    assert rolled("499d6!", [6] + [1] * 499).lines[-1] == "→ 505"
