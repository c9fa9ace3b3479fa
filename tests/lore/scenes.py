"""Photos to send, and stories to tell."""

import io
import sqlite3
from contextlib import closing

from PIL import Image

LONGEST = ("*They* held_the_line, and so on. " * 200)[:3_991] + " The end."


def photo(size=(64, 48)):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, "JPEG")
    return ("IMG_1.jpg", file.getvalue())


def shown(club, message):
    """The size of the photo on a message, if it has one."""
    if not club.read(message).pictures:
        assert not message.attachments
        return None
    return Image.open(io.BytesIO(club.file(message, ".jpg"))).size


async def tell(player, story, picture=None, **options):
    await player.slash("roster lore", **options)
    return await player.fill({"Story": story, "Photo": picture})


async def battle(alice, bob, story="It rained.", picture=None):
    await alice.run("postbattle", opponent=bob, result="lost")
    await (await alice.tap("Add a story")).fill({"Story": story, "Photo": picture})


def kept(database):
    """Every story, and how many photos."""
    with closing(sqlite3.connect(database)) as sql:
        stories = [story for (story,) in sql.execute("SELECT story FROM stories ORDER BY story")]
        return stories, sql.execute("SELECT count(*) FROM photos").fetchone()[0]
