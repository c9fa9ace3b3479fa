"""Headings that sum their units or are ruled, and what a list's first lines say of it."""

import pytest

from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.lists import read_text
from tests.lists.samples import PLAIN, UNITS, characters, fixture, priced

PAIR = [("Marshal Ysolde", 95), ("Pike Wardens", 120)]
FOUR = [*PAIR, ("Scouts", 60), ("Wagon", 35)]


@pytest.mark.parametrize(
    "heading",
    [
        "Marshal Ysolde + Pike Wardens (215 pts)",
        "Marshal Ysolde & Pike Wardens - 215",
        "Marshal Ysolde with Pike Wardens [215]",
        "Marshal Ysolde und Pike Wardens (215 Punkte)",
        "Ysolde + Wardens (215 pts):",
        "Marshal Ysolde + Pike Wardens",
        "Marshal Ysolde + Pike Wardens:",
        "### Marshal Ysolde + Pike Wardens (215 pts)",
        "Attached Unit 1 (215 pts)",
        "Attached Unit 1: Marshal Ysolde + Pike Wardens (215 pts)",
        "----Attached Unit B [215 pts]--------",
        "Unidad adjunta 1 (215 puntos)",
    ],
)
@pytest.mark.parametrize("member", ["{} ({} pts)", "   {}, {}", "{} [{}pts]\n• Sabre\n"])
def test_a_pairs_heading_is_no_unit_and_its_first_leads(heading, member):
    rows = [heading, *(member.format(*unit) for unit in PAIR), "Vehicles:", "Wagon (35 pts)"]
    army = read_text("\n".join(rows))
    assert priced(army) == [*PAIR, ("Wagon", 35)]
    assert characters(army) == ["Marshal Ysolde"]


def test_a_pair_ends_when_its_points_are_spent():
    army = read_text("Reeve + Scouts, 100\n- Reeve, 40\n- Scouts, 60\nWagon, 35\nMule, 20")
    assert (army.points, characters(army)) == (155, ["Reeve"])


def test_a_pair_with_wrong_points_is_refused():
    with pytest.raises(Refusal, match=r"Line 1, .*points are not those"):
        read_text("Reeve + Scouts, 110\nReeve, 40\nScouts, 60\nWagon, 35")


@pytest.mark.parametrize(
    ("heading", "member"),
    [
        ("{} ({} pts)", "{} ({} pts)"),
        ("{}: {}", "  {}: {}"),
        ("{} ({} pts):", "{} ({} pts)"),
        ("Group {} - {} pts", "- {} - {} pts"),
        ("\n{} ({} pts)\n-----", "{} ({} pts)"),
        ("=== {} [{} pts] ===", "{} [{} pts]"),
    ],
)
@pytest.mark.parametrize("title", ["", "Lantern Guard\n\n", "Lantern Guard Army (310 pts)\n\n"])
def test_a_heading_in_any_words_may_sum_its_units(heading, member, title):
    rows = [member.format(*unit) for unit in FOUR]
    rows[2:2] = [heading.format("Rear", 95)]
    army = read_text(title + "\n".join([heading.format("Van", 215), *rows]))
    assert priced(army) == FOUR


def test_a_first_sum_is_no_title():
    army = read_text(
        "Van (600 pts)\n\nReeve (80 pts)\nHulk (520 pts)\n\nRear (95 pts)\n\n"
        "Scouts (60 pts)\nWagon (35 pts)"
    )
    assert (army.points, army.total) == (695, None)


def test_a_heading_over_one_unit_is_known_by_the_others():
    assert (
        priced(read_text("VAN, 215\nMarshal Ysolde, 95\nPike Wardens, 120\nREAR, 60\nScouts, 60"))
        == FOUR[:3]
    )


def test_subtotals_may_nest():
    army = read_text(
        "## Main body (310 pts)\n### HQ (95 pts)\nMarshal Ysolde, 95\n"
        "### Rest (215 pts)\nPike Wardens, 120\nScouts, 60\nWagon, 35\n## Reserve\nMule, 20"
    )
    assert priced(army) == [*FOUR, ("Mule", 20)]


@pytest.mark.parametrize(
    "text",
    [
        "Hulk, 215\nMarshal Ysolde, 95\nPike Wardens, 120\nScouts, 60",
        "Knight, 400\nSquire, 200\n- Lance\nSquire, 200\n- Axe",
        "Knight, 400\nSquire, 200\nSquire, 200\nBaron, 400\nGroom, 200\nGroom, 200",
        "Reeve with Wings, 160\nReeve, 80\nScouts with Wings, 80",
        "Scouts + Wagon, 95\nReeve, 40\nPike Wardens, 55",
        "Reeve + shield, 50\nReeve, 40\nScouts, 60",
        "HULK, 215\nReeve, 95\nScouts, 120\nWagon, 35\nTotal: 465",
        "Psyker, 60\nWalker, 30\nHero, 30",
        "Scouts, 60\nRangers, 60\nWagon, 35\nTotal: 95",
    ],
)
def test_a_sum_by_chance_loses_no_unit(text):
    lines = [line for line in text.splitlines() if ", " in line]
    assert [f"{name}, {points}" for name, points in priced(read_text(text))] == lines


@pytest.mark.parametrize(
    "rule",
    [
        *["── {} ──────", "═══ {} ═══", "--- {} ---", "=={}==", "*** {} ***", "~~~ {} ~~~"],
        *["+++ {} +++", "___ {} ___", "<< {} >>", "- {} -", "{} ------", "{}\n=====", "[{}]"],
        *["⚔️ {} ⚔️", "■ {}", "║ {} ║", "├── {} ──┤", "// {}", "{} (1)", "{} — 1 unit"],
    ],
)
def test_a_ruled_heading_gives_its_keyword(rule):
    rows = [rule.format("CHARACTERS"), "Reeve, 40", "", rule.format("Monsters"), "Hulk, 90"]
    army = read_text("\n".join(rows))
    assert [(unit.name, unit.keywords) for unit in army.units] == [
        ("Reeve", ["Character"]),
        ("Hulk", ["Monster"]),
    ]
    assert (army.name, army.faction) == ("", "")


@pytest.mark.parametrize(
    ("heading", "keyword"),
    [
        ("UNATTACHED CHARACTERS", "Character"),
        ("PERSONNAGES", "Character"),
        ("PERSONAGGI", "Character"),
        ("EPISCHE HELDEN", "Epic Hero"),
        ("LÍNEA DE BATALLA", "Battleline"),
        ("Fahrzeuge", "Vehicle"),
        ("Infantry units", "Infantry"),
        ("Psykers", "Psyker"),
        ("Walker:", "Walker"),
    ],
)
def test_a_heading_may_be_in_the_apps_other_languages(heading, keyword):
    assert read_text(f"{heading}\nReeve, 40").units[0].has(keyword)


@pytest.mark.parametrize(
    "top",
    [
        "Lantern Guard — Necrons\n1315 / 2000 pts · 3 units",
        "Lantern Guard | Necrons (1,315/2,000 points)",
        "Lantern Guard - Necrons\n3 units, 1315 pts",
        "Necrons — Lantern Guard\nPoints: 1315 / 2000",
        "╔═════╗\n║ Lantern Guard · Necrons ║\n║ 1315 of 1500 pts ║\n╚═════╝",
        "=== Lantern Guard - Necrons (1315 pts) ===",
        "Lantern Guard\nNecrons\n1315 pts (3 units)",
    ],
)
def test_a_masthead_gives_the_name_faction_and_total(top):
    army = read_text(f"{top}\n\n{PLAIN}")
    assert (army.name, army.faction, army.total) == ("Lantern Guard", "Necrons", 1315)
    assert priced(army) == UNITS


def test_the_games_size_in_a_title_is_no_total_unless_a_paste_may_have_cut_the_list():
    text = fixture("pairs.txt").replace("1315 Points", "2000 Points")
    assert read_text(text).total is None
    assert read_text(text.ljust(limits.PASTE)).total == 2000
