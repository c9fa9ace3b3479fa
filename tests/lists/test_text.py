import pytest

from rules.engine.refusal import Refusal
from rules.lists import ListedEnhancement, read_file, read_text
from tests.lists.samples import APP, EXPORTS, PLAIN, TEXTS, TOTAL, TOURNAMENT, UNITS, priced


def typed(pattern):
    rows = (pattern.format(name, points, n=n) for n, (name, points) in enumerate(UNITS, 1))
    return "\n".join(rows) + "\n"


@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_gives_units_total_faction_models_and_wargear(kind):
    army = read_text(EXPORTS[kind])
    assert (priced(army), army.total, army.faction) == (UNITS, TOTAL, "Free Cantons")
    assert [unit.has("Character") for unit in army.units] == [True, False, False]
    assert army.units[1].models == 10
    assert {"Pike", "Sabre"} <= set(army.units[1].wargear)


@pytest.mark.parametrize("kind", ["app", "app in German", "New Recruit", "ListForge"])
def test_a_title_names_the_list(kind):
    assert read_text(EXPORTS[kind]).name == "Lantern Guard"


def test_an_enhancement_is_already_in_its_units_points():
    assert read_text(APP).units[0].enhancement == ListedEnhancement(name="Old Compass")
    marshal = read_text(TOURNAMENT).units[0]
    assert (marshal.points, marshal.enhancement.points) == (95, 15)


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: "[Draft] For Tuesday\n" + text,
        lambda text: "Club night\nSaved 2026-03-01 19:30\n\n" + text,
        lambda text: "\n".join(f"    {line}  " for line in text.splitlines()),
        lambda text: "\n".join(line.strip() for line in text.splitlines() if line),
        lambda text: text.replace("û", "u\u0302").replace(" ", "\u00a0"),
        str.upper,
        str.lower,
    ],
)
def test_text_reads_the_same_however_it_was_saved(kind, save):
    army = read_file(save(TEXTS[kind]).encode())
    assert [(name.title(), points) for name, points in priced(army)] == UNITS
    assert army.total == read_text(TEXTS[kind]).total


@pytest.mark.parametrize(
    "pattern",
    [
        *["{},{}", "{}, {:,}", "{};{}", "{}\t{}", "{}; {:,};;", "| {} | {} |", '"{}","{:,}"'],
        *["{} {}", "{} {:,}", "{}: {}", "{} = {}", "{} - {}", "{} – {:,} pts", "{} {}pts"],
        *[
            "{} ({})",
            "{} [{:,}]",
            "{} ({} points)",
            "{}, {}.0",
            "{};{},00",
            "{}, {} pts",
            "{} .... {}",
        ],
        *["- {}, {}", "* {} ({} pts)", "• {} {}", "{n}. {}, {}", "{n}) {} - {}", "**{}** {}"],
        *[
            "HQ: {}, {}",
            "Unit: {}, {}",
            "{1}, {0}",
            "{1} - {0}",
            "{1} pts {0}",
            "{n},{},{}",
            "{}, {}, painted",
            "{};red;{}",
        ],
        *[
            "{}, 5, {} pts",
            "{} - {} pts - sabre, pike",
            "5x {}, {}",
            "{} x5, {}",
            "{} [Legends], {}",
        ],
    ],
)
@pytest.mark.parametrize("title", ["", "Lantern Guard\n", "Lantern Guard (1315 pts)\n\n"])
def test_a_typed_list_may_take_many_shapes(pattern, title):
    assert priced(read_text(title + typed(pattern))) == UNITS


@pytest.mark.parametrize(
    "line",
    ["Total, 1315", "TOTAL: 1,315 pts", "Total 1 315", "Total: 1315/2000", ",1315", "Total,1,315"],
)
def test_a_total_line_is_no_unit(line):
    army = read_text(PLAIN + line)
    assert (priced(army), army.total) == (UNITS, TOTAL)


def test_a_header_row_says_what_each_column_is():
    army = read_text(
        "Name;Datasheet;Models;Points;XP;Role;Paint\n"
        '"The Grey; Aunt";Marshal Ysolde;1;95;7;Character;3\n;Pike Wardens;10;120;;;\nTotal;;11;215'
    )
    marshal = army.units[0]
    assert (priced(army), army.total) == (UNITS[:2], 215)
    assert (marshal.custom_name, marshal.xp, marshal.models) == ("The Grey; Aunt", 7, 1)
    assert marshal.keywords == ["Character"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Scouts,6E+01,0", "no points"),
        ('"Scouts\nof the ford",60,0', "line break"),
        ("Titan,1,100,0", "more cells"),
        ("Scouts,60,lots", "whole number"),
    ],
)
def test_a_row_that_does_not_fit_its_header_is_refused(row, cause):
    with pytest.raises(Refusal, match=f"Line 2, .*{cause}"):
        read_text(f"name,points,xp\n{row}")


def test_typed_headings_give_keywords_and_their_subtotals_are_no_units():
    army = read_text("Supply Limit: 1000\nRP: 4\nHQ (95 pts)\nReeve, 95\nVehicles:\nWagon, 35")
    assert [(unit.name, unit.keywords) for unit in army.units] == [
        ("Reeve", ["HQ"]),
        ("Wagon", ["Vehicle"]),
    ]
    assert (army.supply_limit, army.requisition_points) == (1000, 4)


@pytest.mark.parametrize(
    "units",
    [
        [("Knight", 400), ("Squire", 200), ("Squire", 200)],
        [("Siege Titan", 3500), ("Scouts", 60)],
        [("Crusader Squad", 150), ("Total Eclipse", 90), ("Onslaught", 80)],
        [("Line Squad, Veteran", 160), ("XV8 Suit", 50), ("Squad 2", 0)],
    ],
)
@pytest.mark.parametrize("pattern", ["{}, {}\n", "{} ({} pts)\n\n"])
def test_a_unit_is_not_mistaken_for_a_title_or_a_total(units, pattern):
    assert priced(read_text("".join(pattern.format(*unit) for unit in units))) == units


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Scouts", "no points"),
        ("SCOUTS", "no points"),
        ("Scouts,", "no points"),
        ("Scouts, sixty", "no points"),
        ("Scouts, 62.5", "no points"),
        ("Scouts, -60", "no points"),
        ("Scouts, 6O", "no points"),
        ("Scouts, 60+15", "add them up"),
        ("Scouts, 5, 60", "more than one number"),
        ("Scouts 60, Wagon 35", "more than one price"),
        ("Scouts (60 pts) Wagon (35 pts)", "more than one price"),
        ("Scouts (60 pts) x2", "more than one price"),
        ("  - Scouts, 60", "a unit or an option"),
        ("Titan 1 100", "over a thousand"),
        ("Infantry, 60", "heading"),
        (", 60", "no "),
    ],
)
def test_a_line_that_may_be_a_unit_is_never_passed_over(line, cause):
    with pytest.raises(Refusal, match=f"Line 2, .*{cause}"):
        read_text(PLAIN.replace("\n", f"\n{line}\n", 1))


def test_a_first_unit_with_bad_points_is_not_taken_for_a_title():
    with pytest.raises(Refusal, match=r"Line 1, .*no points"):
        read_text("Scouts, sixty\n" + PLAIN)


def test_a_costly_first_unit_stays_a_unit_above_a_blank_line():
    assert priced(read_text("Colossus, 800\n\n" + PLAIN)) == [("Colossus", 800), *UNITS]


@pytest.mark.parametrize("title", ["2000 point list", "Winter 2026", "Lanterns 1500"])
def test_a_title_may_have_a_number_in_it(title):
    army = read_text(f"{title}\n{PLAIN}")
    assert (army.name, priced(army)) == (title, UNITS)


@pytest.mark.parametrize("first", ["Lantern Guard, 1315\n", "Lanterns 67\n\n"])
def test_a_first_line_that_may_be_title_or_unit_is_refused(first):
    with pytest.raises(Refusal, match="a unit or the title"):
        read_text(first + PLAIN)


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_paste_that_was_cut_off_falls_short_of_its_total(kind):
    army = read_text(EXPORTS[kind].partition(" Crawler")[0])
    assert (priced(army), army.total) == (UNITS[:2], TOTAL)
