"""What a text list says of one unit: its slot, tags, partner, models and progress."""

import pytest

from rules.engine.refusal import Refusal
from rules.lists import ListedEnhancement, ListedHonour, read_priced_line, read_text
from tests.lists.samples import characters, priced


@pytest.mark.parametrize(
    "line",
    [
        *["Char1:Reeve(40)", "Char 2 : Reeve [40pts] : Sabre", "Char1 - Reeve, 40"],
        *["Personnages 1 : Reeve [40pts]", "Personaje: Reeve (40 ptos)", "Postać 1: Reeve 40 pkt"],
        *["Leader: Reeve, 40", "Warlord: Reeve (40 pts)", "[Character] Reeve, 40"],
        *["Reeve [WARLORD] [40 pts]", "Reeve [40 pts] [WARLORD]: Sabre", "Reeve (Warlord, 40 pts)"],
        *["Reeve (Kriegsherr) - 40", "Reeve - Warlord - 40 pts", "Reeve, 40, Warlord"],
        *["Reeve(40) Warlord", "Reeve 40 pts ★ WARLORD", "Reeve {Epic Hero} 40"],
        "Warlord: Reeve\nReeve, 40",
    ],
)
def test_a_slot_or_a_tag_marks_a_character_and_is_no_part_of_its_name(line):
    army = read_text(f"{line}\nScouts (60 pts)")
    assert priced(army) == [("Reeve", 40), ("Scouts", 60)]
    assert (characters(army), army.unread) == (["Reeve"], [])


@pytest.mark.parametrize("label", ["Yksikkö {}:", "Отряд {} :", "Kern:", "Eenheid #{}:"])
def test_slots_may_be_in_a_language_that_is_not_known(label):
    army = read_text(f"{label.format(1)} Reeve [40pts]\n{label.format(2)} 5 Scouts [60pts]")
    assert [(unit.name, unit.models) for unit in army.units] == [("Reeve", None), ("Scouts", 5)]


@pytest.mark.parametrize(
    "name", ["Wardens: Iron Company", "Wardens (Command)", "Wardens - Second Watch", "13th Watch"]
)
def test_what_only_looks_like_a_slot_or_a_tag_stays_in_the_name(name):
    assert read_text(f"{name}, 120\nScouts, 60").units[0].name == name


def test_numbered_rows_count_no_models():
    army = read_text("1 Reeve 40\n2 Scouts 60\n3 Wagon 35")
    assert [(unit.name, unit.models) for unit in army.units][1:] == [
        ("Scouts", None),
        ("Wagon", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Reeve, 40\nAttached to: Scouts\nScouts, 60",
        "Reeve, 40\n↳ Attached to:\n\nScouts, 60",
        "Reeve, 40\n↳ Attached to: Scouts (60 pts)",
        "Scouts, 60\nReeve, 40\n  Leading: Scouts (60 pts)",
        "Reeve, 40\n• Leading Scouts\nScouts, 60\n• Attached to Reeve",
        "Scouts, 60\n• Attached to Reeve\nReeve, 40\n• Leading Scouts",
        "Reeve (leads the Scouts), 40\nScouts, 60",
        "Scouts, 60\nLed by: Reeve\nReeve, 40",
        "Scouts, 60\n  → Led by Reeve (40 pts)",
        "Scouts led by Reeve, 100\nScouts, 60\nReeve, 40",
        "Scouts + Reeve, 100\n5x Scouts, 60\nReeve, 40",
        "Reeve, 40\n• Aggregata come: Capo (Personaggio)\nScouts, 60",
        "ATTACHED CHARACTERS\nReeve, 40\nAttached to:\nScouts, 60",
        "Attached Units:\nWatch (100 pts)\nReeve (40 pts)\n• Sabre\nScouts (60 pts)\n• E: Maps",
    ],
)
def test_a_leader_is_known_by_its_attachment(text):
    army = read_text(text)
    assert sorted(priced(army)) == [("Reeve", 40), ("Scouts", 60)]
    assert characters(army) == ["Reeve"]


def test_two_characters_may_join_one_unit():
    army = read_text("Reeve + Medic + Scouts, 130\nReeve, 40\nMedic, 30\nScouts, 60")
    assert characters(army) == ["Reeve", "Medic"]


@pytest.mark.parametrize(
    "text",
    [
        "Scouts + Rhino, 135\nScouts, 60\nRhino, 75",
        "Scouts + Rangers, 135\n5x Scouts, 60\n5x Rangers, 75",
        "Scouts, 60\nRhino, 75\nAttached to: Scouts",
    ],
)
def test_a_transport_or_a_second_squad_makes_no_leader(text):
    assert characters(read_text(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        *["10 Pike Wardens (120 pts)", "Pike Wardens (10 figurines) [120 pts]"],
        *["Pike Wardens (10 Modelle, 120 Punkte)", "Pike Wardens, 120\nModels: 10"],
        *["Pike Wardens, 120\n10 miniaturas", "Pike Wardens, 120\n10x Pike Wardens"],
        "Pike Wardens, 120\n• Warden Superior\n• Pike\n• 9x Warden\n• 9x Pike",
        "Pike Wardens, 120\n• 1x Flag\n• 1x Alter\n• 1x Pike\n1x Lamp\n• 9x Wächter\n• 9x Pike",
    ],
)
def test_models_are_counted_however_they_are_written(text):
    (unit,) = read_text(text).units
    assert (unit.name, unit.models) == ("Pike Wardens", 10)


@pytest.mark.parametrize(
    "details", ["• 1x Hull\n• 2x Mortar", "• 2 mortars\n  • 2x Mortar", "• Long-hat\n• 9x Crawler"]
)
def test_a_count_that_the_lines_do_not_show_is_not_guessed(details):
    (unit,) = read_text(f"Crawlers, 120\n{details}").units
    assert (unit.models, unit.characters) == (None, [])


@pytest.mark.parametrize(
    ("after", "names"),
    [
        (", 140\n- Sergeant Kade with axe\n- 9 Legionaries", ["Sergeant Kade"]),
        (" (140 pts): Line Sergeant, 9x Legionary", ["Line Sergeant"]),
        (", 140, Sgt. Kade", ["Sgt. Kade"]),
        (
            " [140 pts]:\n• 1x Sergeant\n• 1x Apothecary: Axe\n• 8x Legionary: Rifle",
            ["Sergeant", "Apothecary"],
        ),
        (" [140Pts]\n. 9x Legionary: Rifle\n. Legionary w/ banner: Rifle\n. Rhino: Gun", []),
        (", 140\n- Sergeant’s axe\n- Blade of the Champion", []),
    ],
)
def test_a_squads_sergeant_is_a_character_inside_it_and_the_squad_is_none(after, names):
    (unit,) = read_text(f"Line Squad{after}").units
    assert (unit.characters, unit.has("Character")) == (names, False)


def test_typed_progress_and_trackers_are_read():
    (unit,) = read_text(
        "Reeve (40 pts): 3x Vigil Points\nXP: 7\nHonours: Keen Eyes\nScars: Limp"
    ).units
    assert (unit.xp, unit.scars, unit.counters) == (7, ["Limp"], {"Vigil Points": 3})
    assert unit.honours == [ListedHonour(name="Keen Eyes")]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Honours", "Night Eyes; Old Hand"),
        ("Battle Honors", '"Night Eyes, Old Hand"'),
        ("battle_traits", '"Night Eyes\nOld Hand"'),
        ("Honour 1,Honour 2,Honour 3", "Night Eyes,Old Hand,n/a"),
    ],
)
def test_a_sheet_may_lay_out_honours_in_many_ways(headings, cells):
    army = read_text(f"Name,Points,{headings}\nReeve,40,{cells}\nScouts,60")
    assert [honour.name for honour in army.units[0].honours] == ["Night Eyes", "Old Hand"]
    assert (army.points, army.unread) == (100, [])


def test_an_honour_may_say_its_kind():
    (unit,) = read_text(
        "Name\tPoints\tHonours\tWeapon mods\tEnhancement\tPsyker?\n"
        "Reeve\t55\tAntiquity Relic: Lamp; Limp (scar)\tKeen (Sabre)\tCompass (+15 pts)\tY"
    ).units
    assert unit.honours == [
        ListedHonour(name="Lamp", kind="relic", tier="Antiquity"),
        ListedHonour(name="Keen", kind="weapon modification", weapon="Sabre"),
    ]
    assert (unit.scars, unit.keywords) == (["Limp"], ["Psyker"])
    assert unit.enhancement == ListedEnhancement(name="Compass", points=15)


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("#,Name,Points,Rank,Empty\n1,Reeve,40,Blooded,", ["Rank"]),
        ("Name,Points,Honours\nReeve,40,2", ["Honours"]),
        ("Name,,Points,XP,Experience\nReeve,old,40,3,4", ["Column 2", "Experience"]),
        ("Reeve, 40, painted\nScouts - 60 pts - on loan", ["Notes beside units"]),
    ],
)
def test_what_is_not_read_is_named(text, unread):
    assert read_text(text).unread == unread


def test_a_total_row_may_leave_out_the_points():
    assert priced(read_text("Name,Points,XP\nReeve,40,3\nTotal,,3")) == [("Reeve", 40)]


def test_a_quote_that_is_never_closed_is_refused():
    with pytest.raises(Refusal, match=r"Line 2, .*never closed"):
        read_text('Name,Points,Scars\nReeve,40,"Limp\nScouts,60,')


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Reaver Titan, 1,500", ("Reaver Titan", 1500, "")),
        ("Reaver Titan 1.500 pts", ("Reaver Titan", 1500, "")),
        ("Warlord Titan 5,500", ("Warlord Titan", 5500, "")),
        ("Reaver Titan, 1,500, unique", ("Reaver Titan", 1500, "Unique")),
        ("Thane (230 pts) (Unique)", ("Thane", 230, "Unique")),
        ("- Wagon,35", ("Wagon", 35, "")),
        ("Line Squad, Support, 100", ("Line Squad, Support", 100, "")),
    ],
)
def test_one_line_gives_a_name_points_and_a_flag(line, expected):
    assert read_priced_line(line, ["Unique"]) == expected


@pytest.mark.parametrize(
    "line", ["", "Wagon", "35", "Wagon, -35", "Wagon, 3.5", "Wagon, 2, 35", "Wagon, 35, red"]
)
def test_one_line_that_holds_anything_else_is_refused(line):
    with pytest.raises(Refusal, match="needs a name"):
        read_priced_line(line, ["Unique"])
