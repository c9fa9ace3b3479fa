"""The CSV files of `/campaign export`."""

import csv
import io
import json

import pytest

from bot.services.views import exports
from bot.services.views.csv_files import as_csv
from rules.games.registry import SYSTEMS
from rules.season.views.spreadsheets import Spreadsheet
from tests.season.play.scenes import join, pack_file, report, season, void
from tests.services.test_exports import asking  # noqa: F401

PACK = """
alliances = ["Red", "@Blue"]
counter = [{ name = "=Points" }, { name = "Grit", holder = "unit", start = 2 }]
award = [{ counter = "=Points", amount = { won = 3 } }]
score = [{ counter = "=Points" }]
tiebreak = [{ scores = "difference" }]
"""


def read(data):
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    return [*csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def columns(rows, *headings):
    return [tuple(row[heading] for heading in headings) for row in rows]


async def test_the_export_has_the_standings_the_battles_and_the_units(club):
    a, b, c, d = await season(club, pack_file(PACK), "Red", "Red", "@Blue", "@Blue")
    e = await join(club.player("e"), '=1+1, "Ædile"', "Red")
    await report(e, c, score="80-10")
    await report(a, d, score="5-1")
    await void(club, 2)
    await (await b.slash("roster add")).finish({"Units": "+Scouts"})
    message = (await a.slash("campaign export")).message
    standings, battles, units = (
        read(club.file(message, f"winter-league-{name}.csv"))
        for name in ("standings", "battles", "units")
    )
    name = '\'=1+1, "Ædile"'
    headings = ("position", "army", "alliance", "won", "score", "tie-break: score difference")
    assert columns(standings, *headings) == [
        ("1", name, "Red", "1", "3", "70"),
        ("2", "A", "Red", "0", "0", "0"),
        ("2", "B", "Red", "0", "0", "0"),
        ("2", "D", "'@Blue", "0", "0", "0"),
        ("5", "C", "'@Blue", "0", "0", "-70"),
        ("1", "", "Red", "1", "3", "70"),
        ("2", "", "'@Blue", "0", "0", "-70"),
    ]
    assert columns(battles, "battle", "status", "army", "against", "result", "score") == [
        ("1", "played", name, "C", "won", "80"),
        ("1", "played", "C", name, "lost", "10"),
        ("2", "void", "A", "D", "", ""),
        ("2", "void", "D", "A", "", ""),
    ]
    assert columns(units, "army", "unit", "counter: Grit") == [("B", "'+Scouts", "2")]


@pytest.mark.parametrize("campaign", range(1, 6))
async def test_each_games_units_are_listed_with_plain_figures(asking, campaign):  # noqa: F811
    everything, _, *tables = (await exports.campaign(asking(campaign), "")).files
    standings, battles, units = (read(file.data) for file in tables)
    whole = json.loads(everything.data)
    assert columns(standings, "army") == [(row["name"],) for row in whole["player_standings"]]
    assert len(battles) == sum(len(battle["seats"]) for battle in whole["battles"])
    assert units and not [cell for row in units for cell in row.values() if "=" in cell]
    assert set(SYSTEMS[whole["system"]].unit_columns) <= {
        heading for row in units for heading, cell in row.items() if cell
    } | {"scars", "damage", "honours", "skills"}


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize("start", ["=", "+", "-", "@", "＝", " =", "\t=", "\r=", "\u200b=", '"='])
def test_no_text_is_a_formula_whichever_separator_a_spreadsheet_expects(start, separator):
    texts = [f"{start}1+1", f"x;{start}1+1", f"x\n{start}1+1", [f"{start}1+1"]]
    data = as_csv(Spreadsheet("", ["n"], [{"n": 1, f"{start}A1": text} for text in texts]))
    rows = [*csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator)]
    assert len(rows) == 5
    assert not [cell for row in rows for cell in row if cell.strip(' "').startswith((*"=+-@＝",))]


def test_a_file_with_no_rows_still_has_its_headings():
    assert as_csv(Spreadsheet("units", ["army", "unit"], [])) == b"\xef\xbb\xbfarmy,unit\r\n"
