"""A PDF is set in parts that fit in memory, and its photos are shrunk to fit Discord."""

import asyncio
import io
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from bot.printing import documents, typesetting
from bot.printing.documents import Printout
from bot.printing.items import Article, Card, Chapter, Cover, Heading
from rules.campaign.system import Blank
from storage import lore
from storage.database import Database

RELEASED = Path(__file__).parents[1] / "fixtures/format-1.db"


@pytest.fixture
def database(tmp_path):
    """With photos 1 to 4, which compress badly."""
    path = Path(shutil.copy(RELEASED, tmp_path))

    async def fill():
        db = await Database.open(path)
        async with db.write() as sql:
            for battle in range(1, 5):
                jpeg = io.BytesIO()
                Image.effect_noise((640, 480), 40 + battle).save(jpeg, "JPEG")
                await lore.set_photo(sql, 1, lore.Subject(battle=battle), 1, jpeg.getvalue())
        await db.close()

    asyncio.run(fill())
    return path


def printed(database, template, items):
    written = documents.write(database.parent, Printout(template, "Winter", items), database)
    parts = [typesetting.typeset(part) for part in written]
    return len(parts), PdfReader(parts[0].file if len(parts) == 1 else typesetting.bind(parts))


def test_a_long_book_is_set_in_parts_and_numbered_as_one_after_its_cover(database, monkeypatch):
    monkeypatch.setattr(documents, "_LINES_A_PART", 200)
    told = [Article(f"Battle {n}", [f"#line {n}.{m}" for m in range(6)]) for n in range(50)]
    parts, pdf = printed(database, "book", [Cover("Winter"), Chapter("The battles"), *told])
    text, pages = "\n".join(page.extract_text() for page in pdf.pages), len(pdf.pages)
    assert (parts, pdf.metadata.title, text.count("The battles")) == (3, "Winter", 1)
    assert re.findall(r"#line \d+\.\d", text) == [line for one in told for line in one.lines]
    assert re.findall(r"\d+ / \d+", text) == [f"{page} / {pages}" for page in range(2, pages + 1)]


def test_photos_share_what_room_the_file_has(database, monkeypatch):
    monkeypatch.setattr(documents, "_BYTES_A_PDF", 0)
    monkeypatch.setattr(documents, "_LEAST_FOR_PHOTOS", 80_000)
    _, pdf = printed(database, "book", [Article(f"Battle {n}", photo=n) for n in range(1, 5)])
    assert sum(len(page.images) for page in pdf.pages) == 4
    assert 50_000 < sum(file.stat().st_size for file in database.parent.glob("*.jpg")) <= 80_000


def test_a_card_has_its_photo_and_boxes_and_does_without_a_photo_just_removed(database):
    cards = [
        Card("Pikes", photo=1, blanks=[Blank("Kills", 8), Blank("Zeal 2", 0)]),
        Card("Bows", photo=99),
    ]
    (page,) = printed(database, "cards", [Heading("Ironwatch"), *cards])[1].pages
    assert len(page.images) == 1
    assert re.search("Ironwatch.*Pikes.*Kills.*Zeal 2.*Bows", page.extract_text(), re.S)
