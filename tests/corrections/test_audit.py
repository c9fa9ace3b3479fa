"""`warclerk check`, on campaigns that release 0.2.0's corrections damaged.

In the fixture, each player put their choice off, took it later and had the battle amended, and the
organiser answered **Keep what it did**. In the third campaign a late report left a prize behind.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from tests.support.club import open_club

DAMAGED = Path(__file__).parents[1] / "fixtures" / "damaged-format-2.db"


@pytest.fixture(autouse=True)
def correction_path():
    """The other tests of this folder take both of a correction's paths."""


def check(database, monkeypatch, capsys):
    monkeypatch.setenv("WARCLERK_DATABASE", str(database))
    status = main(["check"])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize("name", ["format-1", "format-2", "late-reports-format-2"])
def test_a_sound_database_has_no_fault_and_is_left_as_it_is(name, tmp_path, monkeypatch, capsys):
    path = Path(shutil.copy(DAMAGED.with_stem(name), tmp_path))
    status, printed = check(path, monkeypatch, capsys)
    assert (status, printed[:14]) == (0, "Found no fault"), printed
    assert path.read_bytes() == DAMAGED.with_stem(name).read_bytes()


def test_a_record_that_cannot_be_read_hides_no_other_fault(tmp_path, monkeypatch, capsys):
    path = Path(shutil.copy(DAMAGED, tmp_path))
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(
            "UPDATE documents SET body = json_set(body, '$.rp', 'many')"
            " WHERE campaign = 3 AND key IN ('roster/1', 'roster/2')"
        )
    _, printed = check(path, monkeypatch, capsys)
    assert "A is damaged" in printed and "B is damaged" in printed
    assert "Phase 1 paid a prize to someone who is not due it" in printed


async def test_each_fault_is_named_and_its_remedy_puts_it_right(tmp_path, monkeypatch, capsys):
    path = Path(shutil.copy(DAMAGED, tmp_path))
    status, printed = check(path, monkeypatch, capsys)
    assert status == 1 and "Found 3 faults" in printed
    assert (
        "The Bloody Cardinal, of The Bloody Host, has more upgrades than it has earned" in printed
    )
    assert "Kasrkin, of Varro's 9th, is owed less than no honours (-1)" in printed
    assert "Phase 1 paid a prize to someone who is not due it" in printed

    async with open_club(path) as club:
        # simcord gives out the fixture's ids again, if everything is made in the same order.
        olive, alice, bob = club.organiser, club.player("alice"), club.player("bob")
        crusade, league = club.another_server("Second"), club.another_server("Third")
        _, kasrkins, _ = crusade.organiser, crusade.player("alice"), crusade.player("bob")
        referee = league.organiser
        club.expect_faults()
        await club.wait(24 * 3600)

        await alice.run("postbattle", opponent=bob, result="lost")
        await olive.run("organiser amend", {"Which of yours": []}, battle=1, player=alice)
        first, _ = (await alice.export())["orders"]
        one = {"Faction Orders": [first["name"]], "Reason": "Twice"}
        await olive.run("organiser adjust", one, player=alice, unit="The Bloody Cardinal")

        await crusade.organiser.run(
            "organiser amend", {"Kills": {"Kasrkin": 7}}, battle=1, player=kasrkins
        )
        for part in (
            {"Which part": "Remove honours", "Remove": ["(Gun)"]},
            {"Which part": "XP", "Honours owed": "0"},
        ):
            await crusade.organiser.run(
                "organiser adjust", part | {"Reason": "Twice"}, player=kasrkins, unit="Kasrkin"
            )

        await referee.run("organiser void", {"Ruling": "A won", "Reason": "The prize"}, battle=1)
    assert "Found no fault" in check(path, monkeypatch, capsys)[1]
