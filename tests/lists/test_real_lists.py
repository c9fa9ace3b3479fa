"""Lists that players published. They hold publishers' text, so they live outside the project."""

import json
from pathlib import Path

import pytest

from rules.engine.refusal import Refusal
from rules.engine.text import tidy
from rules.lists import ArmyList, read_file, read_text

FOLDER = Path(__file__).parents[2].parent / "shared" / "lists"
if not FOLDER.is_dir():
    pytest.skip("the real lists are not here", allow_module_level=True)
MANIFEST = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))


def each(keep):
    entries = [entry for entry in MANIFEST if keep(entry)]
    return pytest.mark.parametrize("entry", entries, ids=[entry["file"] for entry in entries])


def read(entry):
    return read_file((FOLDER / entry["file"]).read_bytes())


def nested(unit):
    return [found for child in unit.nested for found in (child, *nested(child))]


@each(lambda entry: entry["units"])
def test_a_real_list_gives_its_units_and_total(entry):
    army = read(entry)
    assert [(unit.name, unit.points) for unit in army.units] == [
        (tidy(unit.get("datasheet", unit["name"])), unit["points"]) for unit in entry["units"]
    ]
    assert army.total == entry["total_points"]
    assert ArmyList.model_validate_json(army.model_dump_json()) == army


@each(lambda entry: entry["characters"])
def test_a_real_list_shows_its_characters(entry):
    found = [unit.has("Character") for unit in read(entry).units]
    assert found == [unit["character"] for unit in entry["units"]]


@each(lambda entry: entry["units"])
def test_a_real_list_splits_into_its_nested_units(entry):
    units = read(entry).units
    split = len(units) + sum(len(nested(unit)) for unit in units)
    assert split == entry.get("unit_count_if_split", entry["unit_count"])
    for unit, expected in zip(units, entry["units"], strict=True):
        if "role" in expected:
            assert unit.keywords[0] == expected["role"].rstrip(":")
        if "nested_units" in expected:
            found = [{"name": child.name, "points": child.points} for child in nested(unit)]
            assert found == expected["nested_units"]


@each(lambda entry: "order_of_battle" in entry)
def test_a_real_crusade_brings_its_progress(entry):
    army = read(entry)
    assert army.supply_limit == entry["order_of_battle"]["Supply Limit"]
    for unit, expected in zip(army.units, entry["units"], strict=True):
        assert unit.custom_name == tidy(expected["custom_name"] or "")
        assert [honour.name for honour in unit.honours] == expected["honours"]
        for field in ("xp", "kills", "battles_played", "battles_survived", "scars"):
            assert getattr(unit, field) == expected[field]


@each(lambda entry: not entry["units"])
def test_a_real_list_without_units_is_refused(entry):
    with pytest.raises(Refusal, match="no units"):
        read(entry)


@each(lambda entry: entry["file"].endswith(".txt"))
@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "For Tuesday\n\n" + text,
        lambda text: "\n".join(line.strip() for line in text.splitlines()),
        lambda text: "\n".join(line for line in text.splitlines() if line.strip()),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: f"```\n{text}\n```",
        str.upper,
        str.lower,
    ],
    ids=["windows", "title", "flush", "packed", "no-break", "fenced", "upper", "lower"],
)
def test_real_text_reads_the_same_however_it_was_saved(entry, save):
    army = read_text(save((FOLDER / entry["file"]).read_text(encoding="utf-8")))
    assert [(unit.name.lower(), unit.points) for unit in army.units] == [
        (tidy(unit["name"]).lower(), unit["points"]) for unit in entry["units"]
    ]
    assert army.total == entry["total_points"]


@each(lambda entry: entry["file"].endswith(".txt") and entry["total_points"])
def test_real_text_that_is_cut_off_falls_short_of_its_total(entry):
    text = (FOLDER / entry["file"]).read_text(encoding="utf-8")
    for end in range(len(text) // 2, len(text) * 3 // 4, 37):
        army = read_text(text[:end])
        assert army.points < army.total == entry["total_points"]
        assert [unit.points for unit in army.units] == [
            unit["points"] for unit in entry["units"][: len(army.units)]
        ]


@each(lambda entry: entry["units"] and "short" not in entry["file"])
def test_a_real_list_shows_its_game_and_only_a_crusade_leaves_anything_unread(entry):
    army = read(entry)
    assert army.game == ("heresy" if entry["system"].startswith("hh") else "40k")
    assert ("Logistics Points: Surplus (Materiel)" in army.unread) == ("order_of_battle" in entry)
    assert bool(army.unread) == ("order_of_battle" in entry)


@pytest.mark.parametrize(
    ("file", "units", "points", "characters"),
    [
        ("joined-pairs.txt", 6, 825, ["Marshal Ysolde", "Sister Maren"]),
        ("ruled-subtotals.txt", 4, 620, ["Brood Regent", "Pale Stalker"]),
        ("de-app.txt", 4, 535, ["Lantern Captain", "Marshal Ysolde"]),
        ("fr-slots.txt", 3, 340, ["Technomancien"]),
        ("hand-typed.txt", 4, 620, ["Hive Regent", "Pale Stalker"]),
        ("progress.csv", 2, 215, []),
    ],
)
def test_a_published_shape_gives_its_units_and_characters(file, units, points, characters):
    army = read({"file": f"shapes/{file}"})
    assert (len(army.units), army.points, army.unread) == (units, points, [])
    assert army.total in (None, points)
    assert [unit.name for unit in army.units if unit.has("Character")] == characters
