"""A player is the same player with a new roster, or after an undo."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from rules.season.ledger import current
from rules.season.ledger.books import Books
from storage.schema import migrate
from tests.season.play.scenes import (
    adjust,
    claim,
    fight,
    join,
    pack_file,
    read,
    report,
    season,
    values,
    void,
)

POINTS = 'counter = [{ name = "Points" }]\n'
STORY = POINTS + 'award = [{ counter = "Points", claim = "Story", first = 1 }]'
FIRST_WIN = POINTS + 'award = [{ counter = "Points", amount = { won = 3 }, first = 1 }]'
RP = """award = [
  { counter = "RP", claim = "Story", first = 1 },
  { counter = "RP", amount = { won = 2 }, first = 1 },
]"""
SIDES = 'alliances = ["North", "South"]\n'


async def retire(player):
    await (await player.navigate("roster show", "Retire")).finish()


async def rejoin(player, name, alliance="", system="other"):
    await retire(player)
    await join(player, name, alliance, system)


async def undo(player):
    return await (await player.slash("undo")).tap("Undo")


async def test_a_new_roster_has_no_fresh_claim_until_the_next_phase(club, olive):
    a, b, *_ = await season(club, pack_file(STORY))
    await claim(a, "Story")
    await rejoin(a, "A2")
    assert "“Story” pays once a phase" in (await a.slash("campaign claim")).refusal
    await claim(b, "Story")
    await olive.run("organiser phase", {"What do you": "End phase 1"})
    await claim(a, "Story")
    assert await values(club, "Points") == [1, 1, 0, 0, 1]


async def test_a_first_win_is_the_players_and_passes_on_if_it_is_void(club):
    a, b, *_ = await season(club, pack_file(FIRST_WIN))
    await fight(a, b)
    await rejoin(a, "A2")
    await fight(a, b)
    assert await values(club, "Points") == [3, 0, 0, 0, 0]
    await void(club, 1)
    assert await values(club, "Points") == [0, 0, 0, 0, 3]


async def test_a_new_roster_is_not_paid_currency_that_its_player_has_had(club):
    a, b, *_ = await season(club, pack_file(RP), system="crusade")
    await claim(a, "Story")
    await fight(a, b)
    assert (await a.export())["rp"] == 5 + 1 + 1 + 2
    await rejoin(a, "A2", system="crusade")
    assert "“Story” pays once a phase" in (await a.slash("campaign claim")).refusal
    await fight(a, b)
    assert (await a.export())["rp"] == 5 + 1


async def test_erased_players_are_not_one_player(club):
    a, b, c, _ = await season(club, pack_file(FIRST_WIN))
    await fight(a, c)
    await fight(b, c)
    await rejoin(a, "A2")
    await fight(a, c)
    for player in (a, b):
        await player.navigate("help", "Erase me", "Erase me")
    assert await values(club, "Points") == [3, 3, 0, 0, 0]


@pytest.fixture
def format_2(club, monkeypatch):
    """Count by roster as format 2 did, until the function that this gives upgrades the database."""

    def by_roster(books, roster, position):
        return counted_with(replace(books, by_roster_until=position), roster, position)

    async def upgrade():
        monkeypatch.undo()
        with closing(sqlite3.connect(club.database)) as sql:
            sql.executescript(
                "DROP TABLE departures; DROP TABLE people; PRAGMA user_version = 2;"
                " CREATE UNIQUE INDEX one_roster_a_player"
                " ON documents (campaign, owner) WHERE owner > 0"
            )
        migrate(club.database)
        await club.restart()

    counted_with = Books.counted_with
    monkeypatch.setattr(Books, "counted_with", by_roster)
    return upgrade


async def test_a_claim_that_format_2_paid_twice_stays_paid(club, format_2):
    a, b, *_ = await season(club, pack_file(STORY))
    await claim(a, "Story")
    await rejoin(a, "A2")
    await claim(a, "Story")
    await claim(b, "Story")
    await rejoin(b, "B2")
    await format_2()
    assert await values(club, "Points") == [1, 1, 0, 0, 1, 0]
    assert "“Story” pays once a phase" in (await b.slash("campaign claim")).refusal


async def test_currency_that_format_2_paid_twice_outlasts_a_correction(club, format_2):
    a, b, *_ = await season(club, pack_file(RP), system="crusade")
    await fight(a, b)
    await rejoin(a, "A2", system="crusade")
    await fight(b, a)
    await fight(a, b)
    await format_2()
    await void(club, 2)
    assert (await a.export())["rp"] == 5 + 1 + 2


async def alliance_of(club, roster):
    return (await read(club, current.alliances)).get(roster)


@pytest.fixture
async def unallied(club, olive):
    """Players who joined before there were alliances."""
    players = await season(club, pack_file(STORY))
    await olive.run("organiser pack", file=pack_file(SIDES + STORY))
    return players


async def pick(club, player, alliance):
    await player.tap("Pick an alliance", club.post("", offering="Pick an alliance"))
    await player.finish({"Fight for": alliance})


async def test_a_late_pick_can_be_undone_only_until_it_is_fought_for(club, unallied):
    a, b, *_ = unallied
    await pick(club, a, "South")
    assert "✓ Undone" in (await undo(a)).text
    await pick(club, a, "North")
    await report(b, a, {"Fight for": "South"})
    assert "You fought for North in Battle 1" in (await a.slash("undo")).refusal
    await void(club, 1)
    assert "✓ Undone" in (await undo(a)).text


async def test_a_pick_after_an_alliance_is_removed_is_final_too(club, unallied, olive):
    a, b, *_ = unallied
    await pick(club, a, "South")
    await olive.run("organiser pack", file=pack_file('alliances = ["North"]\n' + STORY))
    await olive.run("organiser pack", file=pack_file('alliances = ["North", "East"]\n' + STORY))
    await pick(club, a, "North")
    await report(b, a, {"Fight for": "East"})
    assert "You fought for North" in (await a.slash("undo")).refusal


async def test_a_pick_made_in_a_report_outlasts_its_undo(club, unallied):
    a, b, *_ = unallied
    await report(a, b, {"Fight for": "North"})
    assert "You still fight for North." in (await a.slash("undo")).text
    assert "✓ Undone" in (await a.tap("Undo")).text
    assert await alliance_of(club, 1) == "North"


async def test_a_pick_made_in_a_claim_goes_with_it_only_until_it_is_fought_for(club, unallied):
    a, b, *_ = unallied
    await claim(a, "Story", {"Fight for": "South"})
    await undo(a)
    await claim(a, "Story", {"Fight for": "North"})
    await report(b, a, {"Fight for": "South"})
    await undo(a)
    assert (await alliance_of(club, 1), await values(club, "Points")) == ("North", [0, 0, 0, 0])


async def test_a_player_who_has_fought_rejoins_where_the_organiser_last_put_them(club, olive):
    a, b, *_ = await season(club, pack_file(SIDES), "North", "South", "North", "South")
    await rejoin(a, "A2", "South")
    await fight(a, b)
    for number in (6, 7):
        await rejoin(a, f"A{number}")
        assert await alliance_of(club, number) == "South"
    move = {"Fights for": "North"}
    await adjust(club, "A player's alliance", move, player=a)
    await fight(a, b)
    assert "✓ Undone" in (await undo(olive)).text
    await adjust(club, "A player's alliance", move, player=a)
    await rejoin(a, "A8")
    assert await alliance_of(club, 8) == "North"


async def test_a_reinstated_roster_is_no_way_back_to_another_alliance(club, olive):
    a, b, *_ = await season(club, pack_file(SIDES), "North", "North", "South", "South")
    await rejoin(a, "Anew", "South")
    await fight(a, b)
    await retire(a)
    await olive.run("organiser retire", {"Which": "A"}, player=a)
    assert await alliance_of(club, 1) == "South"


async def test_undoing_an_old_retirement_is_no_way_back_either(club):
    a, b, *_ = await season(club, pack_file(SIDES), "North", "North", "South", "South")
    await retire(a)
    receipt = a.message
    await join(a, "A2", "South")
    await fight(a, b)
    await retire(a)
    assert "You have since joined South" in (await a.tap("Undo", receipt)).refusal
