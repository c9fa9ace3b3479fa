import random
import struct
import tracemalloc
import zipfile

import pytest

from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.lists import LARGEST_FILE, ArmyList, read_file, read_text
from tests.lists.samples import PLAIN, TEXTS, TREES, as_json, as_xml, fixture, pick, roster, zipped

MB = 1024 * 1024
SCOUTS = pick("Scouts", type="unit", pts=60)


def deep(levels):
    selection = SCOUTS
    for _ in range(levels):
        selection = pick("Scouts", selection, type="unit")
    return roster(selection)


def understated():
    data = bytearray(zipped({"a.ros": b"<roster>" + b" " * MB + b"</roster>"}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(data)


REFUSED = {
    "nothing": (lambda: b" \r\n", "empty"),
    "prose": (lambda: b"See you on Tuesday", "no units"),
    "a roster without units": (lambda: as_xml(roster(pick("Side"))), "no units"),
    "a PDF": (lambda: b"%PDF-1.7\n", "PDF"),
    "a picture": (lambda: b"\x89PNG\r\n", "picture"),
    "a spreadsheet": (lambda: zipped({"[Content_Types].xml": b""}), "spreadsheet"),
    "a web page": (lambda: b"<html><body>Scouts, 60</body></html>", "web page"),
    "other JSON": (lambda: b'{"units": []}', "not a New Recruit roster"),
    "a title above JSON": (lambda: b"Mine\n" + TREES["json"], "text above"),
    "UTF-16": (lambda: PLAIN.encode("utf-16"), "save it as UTF-8"),
    "a Windows code page": (lambda: PLAIN.encode("cp1252"), "save it as UTF-8"),
    "XML in a code page": (lambda: TREES["ros"].decode().encode("cp1252"), "save it as UTF-8"),
    "cut-off XML": (lambda: TREES["ros"][:-20], "cut off"),
    "cut-off JSON": (lambda: TREES["json"][:-20], "cut off"),
    "a cut-off zip": (lambda: TREES["rosz"][:-20], "cut off"),
    "endless points": (lambda: as_json(roster(pick("Scouts", pts=float("inf")))), "damaged"),
    "entities": (lambda: b'<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', "DOCTYPE"),
    "a large file": (lambda: b"x" * (LARGEST_FILE + 1), "larger than 8 MB"),
    "a zip bomb": (lambda: zipped({"a.ros": bytes(32 * MB + 1)}), "more than 32 MB"),
    "a zip that understates its size": (understated, "damaged"),
    "a zip of bzip2": (lambda: zipped({"a": TREES["ros"]}, zipfile.ZIP_BZIP2), "unzip it"),
    "two lists in a zip": (lambda: zipped({"a": TREES["ros"], "b": TREES["ros"]}), "several"),
    "a zip in a zip": (lambda: zipped({"a": TREES["rosz"]}), "zip inside a zip"),
    "deep XML": (lambda: as_xml(deep(32)), "64 levels"),
    "deep JSON": (lambda: as_json(deep(32)), "64 levels"),
    "endless brackets": (lambda: b"[" * 100_000, "64 levels"),
    "tiny elements": (lambda: b"<roster>" + b"<a/>" * MB, "far more"),
    "tiny arrays": (lambda: b"[" + b"[]," * MB, "far more"),
    "an endless tag": (lambda: b'<roster name="' + b"a" * MB, "far more"),
    "endless lines": (lambda: b"a\n" * 100_000, "far more"),
    "a long line": (lambda: b"a" * 5000, "Line 1 is too long"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        read_file(make())


def in_a_unit(inside):
    unit = f'<selection name="Scouts" type="unit">{inside}</selection>'
    return f"<roster><forces><force><selections>{unit}</selections></force></forces></roster>"


WIDE = "🎲" + "a" * 400  # One emoji makes every letter beside it take four bytes.
SWOLLEN = {
    "fences": lambda: "```\n" * 8 * MB,
    "names": lambda: in_a_unit("<categories>" + f'<c name="{WIDE}"/>' * 70_000 + "</categories>"),
    "notes": lambda: in_a_unit(f"<customNotes>{WIDE}</customNotes>" * 70_000),
}


@pytest.mark.parametrize("case", SWOLLEN)
def test_a_small_zip_that_would_fill_the_memory_is_refused_first(case):
    data = zipped({"a.ros": SWOLLEN[case]().encode()})
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="far more"):
            read_file(data)
        assert tracemalloc.get_traced_memory()[1] < 200 * MB
    finally:
        tracemalloc.stop()


def test_a_selection_is_filed_under_its_first_60_categories():
    categories = '<c name="Infantry"/>' * 59 + '<c name="Fly"/><c name="Psyker"/>'
    (unit,) = read_text(in_a_unit(f"<categories>{categories}</categories>")).units
    assert unit.keywords == ["Infantry", "Fly"]


@pytest.mark.parametrize(
    "write",
    [
        lambda units: b"Scouts, 60\n" * units,
        lambda units: as_xml(roster(*[SCOUTS] * units)),
        lambda units: as_json(roster(*[SCOUTS] * units)),
    ],
)
def test_a_list_may_have_as_many_units_as_a_roster_and_no_more(write):
    assert len(read_file(write(limits.UNITS)).units) == limits.UNITS
    with pytest.raises(Refusal, match="more than 200 units"):
        read_file(write(limits.UNITS + 1))


@pytest.mark.parametrize("mark", ["\ud83d", "\u202e", "\u2066"])
def test_half_an_emoji_or_an_override_in_a_paste_reaches_no_name(mark):
    (unit,) = read_text(f"Scouts {mark}, 60").units
    assert (unit.name, unit.points) == ("Scouts", 60)


SPLICES = [
    *(bytes([byte]) for byte in b'\n\r\t\0 ,;:"()[]{}<>&+-.#|09'),
    *(word.encode() for word in ["• ", "²", "٣", "\u2028", "İ", "9" * 30, " pts", "Total", "5x "]),
    *[b"null", b"NaN", b"1e999", b"\\ud800", b"\xff", b"name,points\n", b"++ ", b"\n\n"],
]


def mutated(data, rng):
    for _ in range(rng.randint(1, 4)):
        start, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        splice = rng.choice([b"", rng.choice(SPLICES), rng.choice(SPLICES), data[other:][:40]])
        data = data[:start] + splice + data[start + rng.choice([0, 0, 1, 4, 40, 400]) :]
    return data


@pytest.mark.parametrize("kind", [*TEXTS, *TREES, "spreadsheet.csv", "heresy.txt"])
def test_a_mangled_list_is_read_or_refused_and_nothing_else(kind):
    rng = random.Random(kind)
    sample = TREES.get(kind) or (TEXTS.get(kind) or fixture(kind)).encode()
    for _ in range(250):
        try:
            army = read_file(mutated(sample, rng))
        except Refusal as refusal:
            assert refusal.sentence.endswith(".") and len(refusal.sentence) < 250
        else:
            assert ArmyList.model_validate_json(army.model_dump_json()) == army
            assert army.units
            assert all(0 < len(u.name) <= limits.NAME and u.points >= 0 for u in army.units)
