"""Where stories and photos go: into exports, print and backups, and away with their people."""

import asyncio
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pypdf import PdfReader

from bot import cli
from storage import lore
from storage.database import Database
from tests.lore.scenes import battle, kept, photo, shown, tell


def printed(club, message):
    pages = PdfReader(io.BytesIO(club.file(message, ".pdf"))).pages
    return " ".join(page.extract_text() for page in pages), sum(len(p.images) for p in pages)


async def test_the_export_has_every_story_and_the_book_their_photos(league, alice, bob, olive):
    await (await olive.slash("campaign lore")).fill({"Story": "War came."})
    await tell(alice, "Born of fire.")
    await tell(alice, "They sing.", photo(), unit="Cackling")
    await battle(alice, bob, picture=photo((90, 60)))
    await olive.slash("campaign export")
    data = json.loads(league.file(olive.message, ".json"))
    assert (data["premise"], data["battles"][0]["story"]) == ("War came.", "It rained.")
    stories = data["rosters"][0]["stories"]
    assert (stories["roster"], [*stories["units"].values()]) == ("Born of fire.", ["They sing."])
    text, photos = printed(league, olive.message)
    assert all(story in text for story in kept(league.database)[0]) and photos == 2


async def test_a_printed_card_has_its_photo_story_and_counters(league, alice):
    await tell(alice, "They sing.", photo(), unit="Cackling")
    await alice.run("roster counter", {"Its name": "Zeal", "Add how many": 2}, unit="Cackling")
    text, photos = printed(league, (await alice.slash("roster print")).message)
    assert "They sing." in text and "Zeal: 2" in text and photos == 1


async def test_stories_travel_with_a_roster_and_photos_do_not(league, alice):
    await tell(alice, "Born of fire.\n\nAnd ash.")
    await tell(alice, "They sing.", photo(), unit="Cackling")
    data = json.loads(league.file((await alice.slash("roster export")).message, ".json"))
    carol = league.player("carol")

    def file(**units):
        stories = data["stories"] | {"units": data["stories"]["units"] | units}
        return ("host.json", json.dumps(data | {"stories": stories}).encode())

    assert "stories.units.u1" in (await carol.slash("roster import", file=file(u1="a" * 4001))).text
    await carol.run("roster import", file=file(u99="Of nobody."))
    assert "Born of fire.\nAnd ash." in (await carol.slash("roster show")).text.replace(
        "\n\n", "\n"
    )
    assert "They sing." in (await carol.slash("roster show", unit="Cackling")).text
    stories, photos = kept(league.database)
    assert (len(stories), photos) == (4, 1)


async def test_erasure_takes_what_a_person_wrote_and_sent_even_off_a_card(league, alice, bob):
    await battle(alice, bob, picture=photo())
    await tell(alice, "Born of fire.")
    await tell(bob, "Born of stone.")
    await alice.navigate("help", "Erase me", "Erase me")
    assert kept(league.database) == (["Born of stone."], 0)
    assert not league.posts("It rained.") and shown(league, league.card(1)) is None


@pytest.mark.parametrize("command", ["forget", "forget-user"])
async def test_a_backup_has_lore_and_the_host_can_forget_it(
    league, alice, tmp_path, monkeypatch, command
):
    await tell(alice, "Born of fire.", photo())
    copy = tmp_path / "copy.db"
    monkeypatch.setenv("WARCLERK_DATABASE", str(league.database))
    assert await asyncio.to_thread(cli.main, ["backup", str(copy)]) == 0
    assert kept(copy) == (["Born of fire."], 1)
    monkeypatch.setenv("WARCLERK_DATABASE", str(copy))
    whom = league.guild.id if command == "forget" else alice.id
    monkeypatch.setattr("builtins.input", lambda prompt: str(whom))
    assert await asyncio.to_thread(cli.main, [command, str(whom)]) == 0
    assert kept(copy) == ([], 0)
    assert b"Born of fire." not in copy.read_bytes() and b"JFIF" not in copy.read_bytes()


async def test_a_format_1_battles_story_moves_to_the_others_with_its_writer(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures/format-1.db", tmp_path))
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(
            "UPDATE documents SET body = json_set(body, '$.story', 'Il a plu à verse.')"
            " WHERE campaign = 2 AND key = 'battle/1'"
        )
        sql.execute(
            "UPDATE journal SET action = 'story', user = 7 WHERE campaign = 2 AND battle = 1"
        )
    db = await Database.open(path)
    try:
        assert kept(path) == (["Il a plu à verse."], 0)
        async with db.write() as sql:
            assert await lore.erase(sql, 2, 7) == {lore.Subject(battle=1)}
            assert not await sql.execute_fetchall(
                "SELECT 1 FROM documents WHERE body LIKE '%verse.%'"
            )
    finally:
        await db.close()
