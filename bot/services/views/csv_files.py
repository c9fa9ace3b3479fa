"""Rows as a CSV file that a spreadsheet opens rightly, and in which no text is a formula."""

import csv
import io
import re
from itertools import chain

from rules.engine.people import named
from rules.engine.text import tidy
from rules.season.views.spreadsheets import Spreadsheet

# Where a comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
_BEFORE_A_FORMULA = re.compile(r"""(^|;)(?=[ "]*[-=+@－＝＋＠])""")


def _words(value: object) -> str:
    """A list is joined, and anything that has a name, such as an honour, goes by it."""
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case dict():
            return _words([*value.values()])
        case list():
            return ", ".join(map(_words, value))
        case _:
            return str(getattr(value, "name", value))


def _cell(value: object) -> str | int:
    """A number stays one, even below 0. An apostrophe keeps any text from being a formula."""
    if type(value) is int:
        return value
    return _BEFORE_A_FORMULA.sub(r"\1'", tidy(named(_words(value))))


def as_csv(sheet: Spreadsheet) -> bytes:
    """Excel needs the byte-order mark to read UTF-8."""
    headings = [*dict.fromkeys(chain(sheet.first_columns, *sheet.rows))]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, headings))
    writer.writerows([_cell(row.get(heading)) for heading in headings] for row in sheet.rows)
    return text.getvalue().encode("utf-8-sig")
