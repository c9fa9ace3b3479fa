# ruff: noqa: E501
import pytest

from rules.engine.refusal import Refusal
from rules.games.crusade import CRUSADE
from rules.games.other import OTHER
from rules.season.packs.checking import load

BASE = {
    "name": '"Test"',
    "system": '"crusade"',
    "alliances": '["Red", "Blue"]',
    "place": '[{ name = "Mill", kind = "farm" }, { name = "Ford" }]',
    "counter": '[{ name = "Points" }, { name = "Control", per_place = true, max = 6 }]',
    "ask": '[{ name = "Where", type = "place", shared = true }, { name = "Paint", type = "tick" },'
    ' { name = "Size", type = "choice", options = ["Small", "Large"] }]',
}


def refusal(data):
    with pytest.raises(Refusal) as refused:
        load(data, CRUSADE)
    return refused.value.sentence


def with_line(line):
    word, _, value = line.partition(" = ")
    return "\n".join(f"{word} = {value}" for word, value in (BASE | {word: value}).items()).encode()


CASES = """
system = "heresy" | system is “heresy” and this campaign plays Warhammer
format = 2 | newer format
name = " " | The pack has a blank name
counters = [] | unknown word “counters”: did you mean “counter”?
alliances = "Red" | wrong sort of “alliances”, so make it a list
alliances = ["Red", "RED"] | Alliance 2 (RED) repeats the name
counter = { name = "X" } | “counter” is not a list
counter = ["X"] | Counter 1 is not in curly brackets, so write it as { name = "X" }
counter = [{ holder = "unit" }] | Counter 1 has no “name”
counter = [{ name = "X", per_plaec = true }] | Counter 1 (X) has the unknown word “per_plaec”: did you mean “per_place”?
counter = [{ name = "X", tiebreak = [] }] | move that line above
counter = [{ name = "X", holder = "team" }] | "unit", "roster" or "alliance"
counter = [{ name = "X", max = true }] | “max”, so make it a whole number
counter = [{ name = "X", max = 99999999999999999999 }] | 1,000,000 or less
counter = [{ name = "X", start = 5, max = 3 }] | above its max
counter = [{ name = "X", tug = true }] | add per_place = true
counter = [{ name = "X", per_place = true, tug = true, pool = 9 }] | has tug and pool
counter = [{ name = "X", per_place = true, holds_at = 4, max = 3 }] | nobody could reach
place = [{ name = "A", hex = [0, 0] }, { name = "B", hex = [0, 0] }] | Place 2 (B) is on the hex of “A”
place = [{ name = "A", hex = [0] }] | two whole numbers
place = [{ name = "A", next_to = ["a"] }] | next_to itself
place = [{ name = "A", next_to = ["Z"] }] | names the place “Z”
place = [{ name = "A", holder = "Green" }] | names the alliance “Green”
place = [] | add the places first
ask = [{ name = "Q", type = "choice" }] | Ask 1 (Q) is a choice
ask = [{ name = "Q", type = "place", kind = "city" }] | kind of place “city”
ask = [{ name = "Q", type = "place", next_to = "Q" }] | no places adjoin
award = [{ counter = "Pionts" }] | Award 1 (Pionts) names the counter “Pionts”, which the pack doesn't have: did you mean “Points”?
award = [{ amount = 1 }] | pays nothing
award = [{ counter = "Points", take = "pick" }] | both counter and take
award = [{ counter = "Control" }] | ask a question of type = "place"
award = [{ counter = "Points", at = "Where" }] | has at, which is for
award = [{ counter = "Control", at = "Paint" }] | needs a place and “Paint” is a tick
award = [{ counter = "Points", amount = "Kills" }] | names the question “Kills”
award = [{ counter = "Points", amount = 1.5 }] | wrong sort of “amount”
award = [{ counter = "Points", amount = { win = 3 } }] | use won, draw or lost
award = [{ counter = "Points", amount = [2, 1] }] | add rank_by
award = [{ counter = "Points", answers = { Size = "Huge" } }] | names the option “Huge”
award = [{ counter = "Points", answers = { Paint = "yes" } }] | write true or false
award = [{ counter = "Points", phases = [2] }] | names phase 2
award = [{ counter = "Points", claim = "X", margin_over = 5 }] | is a claim
award = [{ counter = "Points", margin_over = 5, amount = { lost = 1 } }] | nothing for a win
award = [{ counter = "Points", rank_by = "Points", amount = [1], first = 1 }] | has first, and rank_by
award = [{ counter = "Points", rank_by = "Points", amount = 1 }] | amount for each position
award = [{ counter = "Control", rank_by = "Points", amount = [1] }] | rank it by a per_place
award = [{ take = "here", at = "Where" }] | one place to both sides
score = [{ counter = "RP" }] | which the game keeps
score = [{ counter = "Points", places = "any" }] | give it just one
score = [{ counter = "Points", scores = "for" }] | Score 1 (Points) must count a counter, places or scores
score = [{ worth = 2 }] | Score 1 must count a counter, places or scores
score = [{ scores = "against" }] | Score 1 has the wrong sort of “scores”, so make it "for" or "difference"
score = [{ scores = true }] | so make it "for" or "difference"
score = [{ score = "for" }] | did you mean “scores”?
score = [{ scores = "for", at_least = 2 }] | counts the battles' scores, so leave out at_least
score = [{ counter = "Points", at_least = 2 }] | name a per_place counter
score = [{ places = "farms" }] | did you mean “farm”?
tiebreak = [{ places = "any" }] | no score
phase = [{ name = "P", note = [{ text = "x", alliance = "Rde" }] }] | Phase 1 (P) names the alliance
phase = [{ name = "P", settings = { rp_cap = 0 } }] | Phase 1 (P) has a wrong setting: “rp_cap”
settings = { rp_cpa = 5 } | did you mean “rp_cap”?
settings = { bye_wins = 1 } | “bye_wins” can't take that value, so make it true or false
tables = { Agenda = ["One"] } | did you mean “Agendas”?
tables = { Agendas = ["1 One", "3 Three"] } | The table “Agendas” can't be read: Those numbers leave a gap
tables = { Agendas = [{ row = "One", keyword = ["X"] }] } | did you mean “keywords”?
requisitions_off = ["Fresh Recruit"] | did you mean “Fresh Recruits”?
requisition = [{ name = "fresh recruits" }] | already in the game
requisition = [{ name = "X", counter = "Gold" }] | names the counter “Gold”
about = “Curly” | Line 7 of the pack, “about = “Curly””, has curly quotes, so use straight quotes
about = ["open" | Line 7 of the pack, “about = ["open"”, ends the file with a quote or bracket still open
game = "any" | unknown word “game”, so use name, system
award = [{ name = "Win", counter = "Points" }] | unknown word “name”, so use counter, take
award = [{ counter = "Glory" }] | so add it or use
award = [{ counter = "Points", amount = "3/1/0" }] | has its amount in quotes
award = [{ counter = "Points", claim = "Story", per = 500 }] | rounds its amount down to 0
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines(), ids=lambda case: case[:60])
def test_a_mistake_is_refused_with_its_entry_and_cause(case):
    line, _, expected = case.partition(" | ")
    assert expected in refusal(with_line(line))


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("name = The War", 1, "text with no quotes"),
        ("alliances = [Red, Blue]", 1, "text with no quotes"),
        ('My campaign\nname = "War"', 1, "start it with #"),
        ('name: "War"', 1, "is not written as word ="),
        ('alliances = ["Red" "Blue"]', 1, "lacks a comma"),
        ('alliances = "Red", "Blue"', 1, "put a list in [ ]"),
        ("counter = [{ reset = True }]", 1, "in small letters"),
        ("counter = [{ start = 1,000 }]", 1, "comma in a number"),
        ("counter = [{ min = –5 }]", 1, "plain hyphen"),
        ("counter = [{ per place = true }]", 1, "as in per_place"),
        ("counter = [{ min = 1, }]", 1, "remove that comma"),
        ("counter = [\n{ min = 1 }\n{ min = 2 }\n]", 3, "add one to the line before"),
        ("counter = [\n{ min = 1,\nmax = 2 },\n]", 2, "on one line"),
        ("counter = [\n{ min = 1 },\naward = []", 3, "close the one above"),
        ("counter = [\n{ min = 1 },\n[[award]]", 3, "close the one above"),
        ("counter = [\n{ min = 1 },\n\n", 2, "still open"),
        ("counter = []\ncounter = []", 2, "write it once"),
        ("counter = []\n[[counter]]", 2, "write it once"),
        ("[counter]\n[counter]", 2, "[[counter]]"),
        ('about = "One\nTwo"', 1, "leaves a quote open"),
        ('about = "C:\\games"', 1, "backslash"),
        ("{\\rtf1\\ansi", 1, "plain text"),
        ("place = [" + '{ name = "Mill" }, ' * 9 + "{ name = Ford }]", 1, "name = Ford"),
    ],
)
def test_a_slip_in_punctuation_is_explained_in_plain_words(text, line, expected):
    said = refusal(text.encode())
    assert said.startswith(f"Line {line} ") and expected in said


def test_a_list_added_at_the_foot_of_a_download_is_sent_to_the_top():
    assert "move that line above" in refusal(b'[settings]\nrp_cap = 9\nalliances = ["A", "B"]')


def test_a_requisition_that_nobody_could_buy_is_refused():
    text = b'name = "X"\nsystem = "any"\ncounter = [{ name = "Gold" }]\n'
    with pytest.raises(Refusal, match="nowhere to buy one"):
        load(text + b'requisition = [{ name = "Spy", counter = "Gold" }]', OTHER)


@pytest.mark.parametrize(
    ("word", "entry", "most"),
    [
        ("alliances", '"N#"', 12),
        ("counter", '{ name = "N#" }', 40),
        ("place", '{ name = "N#" }', 500),
        ("ask", '{ name = "N#", type = "tick" }', 10),
        ("award", '{ counter = "Points" }', 100),
        ("phase", '{ name = "N#" }', 60),
    ],
)
def test_each_list_stops_at_its_limit(word, entry, most):
    def pack(size):
        return with_line(f"{word} = [{', '.join(entry.replace('#', str(n)) for n in range(size))}]")

    load(pack(most), CRUSADE)
    assert f"the limit is {most}," in refusal(pack(most + 1))


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"#" * (256 * 1024 + 1), "256 KB"),
        ('name = "Café"'.encode("utf-16"), "save the pack again as UTF-8"),
        (b"name = " + b"[" * 5000, "too long or too deep"),
        (b"name = " + b"9" * 5000, "too long or too deep"),
        (b"", "has no “name”"),
        ('name =\u00a0"Test"'.encode(), "special space"),
        (b'```toml\nname = "Test"\n```', "backticks"),
    ],
    ids=["size", "encoding", "depth", "digits", "empty", "space", "fence"],
)
def test_a_file_that_is_no_pack_is_refused(data, expected):
    assert expected in refusal(data)


DOTTED = "a." * 8 + "a"


@pytest.mark.parametrize(
    "line",
    [
        f"{DOTTED} = 1",
        f"[{DOTTED}]",
        f"[[{DOTTED}]]",
        f"x = {{ y = '#', {DOTTED} = 1 }}",
        f'x = {{ y = "\\\\", {DOTTED} = 1 }}',
        f'x = {{ y = """a"""", {DOTTED} = 1 }}',
        "\"a\" . 'a'\t." * 4 + "a = 1",
        "a." * 20_000 + "a = 1",
    ],
    ids=["key", "heading", "list", "hash", "backslash", "four quotes", "quoted", "endless"],
)
def test_a_long_dotted_key_is_refused_before_it_is_read(line):
    above = 'about = """One\nTwo""" # Don\'t\n'
    assert "Line 3 of the pack joins over 8 words with dots" in refusal(f"{above}{line}".encode())


@pytest.mark.parametrize("written", ['"\\" {}"', "'{}'", '"""\n"" \\"""\n{}"""', "'''\n''\n{}'''"])
def test_dots_in_text_and_remarks_are_no_key(written):
    pack = load(with_line(f"about = {written.format(DOTTED)} # {DOTTED}"), CRUSADE)
    assert pack.about.endswith(DOTTED)


def test_an_endless_list_is_refused_before_its_entries_are_read():
    line = f"award = [{{ phases = [{'[],' * 1001}] }}]"
    assert "Award 1 has far too many entries in “phases”" in refusal(with_line(line))


def test_keywords_that_rows_multiply_past_the_size_are_refused_before_the_next_table():
    keywords, lines = [f"Keyword number {n}" for n in range(100)], "\n".join(map(hex, range(200)))
    row = f'{{ keywords = {keywords}, row = """{lines}""" }}'
    assert "256 KB" in refusal(with_line(f"tables = {{ Scenarios = [{row}], Unknown = [] }}"))
