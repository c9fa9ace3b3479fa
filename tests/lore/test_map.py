"""The map, as players ask for it and as a phase's end posts it."""

from datetime import UTC, datetime

import discord

from bot.services.files import rendering
from bot.services.views.book import chronicle
from rules.season.ledger import current
from tests.season.play.scenes import begin, example_file, fight, pack_file, read, season

TWO_COUNTERS = """
phase = [{ name = "Landfall" }, { name = "Siege" }]
place = [{ name = "Hive", hex = [0, 0] }, { name = "Docks", hex = [1, 0] }]
counter = [{ name = "Forts", per_place = true }, { name = "Spies", per_place = true }]
ask = [{ name = "Where", type = "place", shared = true }]
award = [
  { take = "here", at = "Where", amount = { won = 1 } },
  { counter = "Spies", at = "Where", amount = { lost = 2 } },
]
score = [{ places = "any" }]
"""


async def test_the_map_is_beside_the_standings_and_shows_each_counter_in_turn(club):
    a, b, *_ = await season(club, pack_file(TWO_COUNTERS))
    await fight(a, b, {"Where": "Hive"})
    await (await b.slash("campaign standings")).tap("Map")
    assert "1 of 2 places held" in b.text and "Hive: A took it" in b.text
    forts = club.file(b.message, ".png")
    spies = club.file((await b.tap("Spies")).message, ".png")
    await b.tap("Share")
    assert forts != spies == club.file(club.post("Shared by"), ".png")


async def test_a_big_map_offers_the_last_battlefield_and_its_neighbours_first(club):
    row = ", ".join(f'{{ name = "H{n}", hex = [{n}, 0] }}' for n in range(60))
    two = '{ name = "Hive", hex = [0, 0] }, { name = "Docks", hex = [1, 0] }'
    a, b, c, _ = await season(club, pack_file(TWO_COUNTERS.replace(two, row)))
    await fight(a, b, {"Where": "H40"})
    (where,) = (await begin(a, c)).screen.questions
    offered = [option["label"] for option in where.options[:5]]
    assert offered == ["None of them", "H40", "H39", "H41", "H0"]
    assert "likeliest are in the first list" in a.text


async def test_a_phases_end_posts_the_map_even_if_it_cannot_be_drawn(club, olive, monkeypatch):
    a, b, *_ = await season(club, pack_file(TWO_COUNTERS))
    await fight(a, b, {"Where": "Docks"})
    await olive.run("organiser phase")
    ended = club.post("The map as Landfall ended")
    assert "Docks: A took it" in club.read(ended).text
    assert club.file(ended, ".png").startswith(b"\x89PNG")
    monkeypatch.setattr(rendering, "_JOBS", 0)
    await olive.run("organiser phase")
    assert not club.read(club.post("The map as Siege ended", "The map now")).pictures


async def test_the_book_tells_which_battle_took_a_place(club):
    a, b, *_ = await season(club, pack_file(TWO_COUNTERS))
    await fight(a, b, {"Where": "Docks"})
    book = await read(club, lambda game: chronicle(game, {}, current.books(game)))
    _, _, battle, *_ = book.items
    assert (battle.title, battle.blocks[-1].lines) == ("Battle 1", ["🚩 Docks falls to A"])


async def test_the_book_dates_a_battle_in_the_campaigns_time_zone(club):
    a, b, *_ = await season(club, pack_file(TWO_COUNTERS))
    await club.wait((datetime(2026, 2, 1, 2, tzinfo=UTC) - club.env.now()).total_seconds())
    await fight(a, b, {"Where": "Docks"})

    def in_chicago(stored):
        game = stored.editable()
        game.campaign.time_zone = "America/Chicago"
        return chronicle(game, {}, current.books(game))

    cover, _, battle, *_ = (await read(club, in_chicago)).items
    assert "January 2026" in cover.lines and battle.small == "31 January 2026"


async def test_without_attach_files_the_map_says_what_it_needs(club):
    a, *_ = await season(club, example_file("8-kingdoms"))
    club.deny_bot(discord.Permissions(attach_files=True))
    assert "Attach Files" in (await a.slash("campaign map")).text
    assert "A's capital" in (await a.tap("Places")).text


async def test_with_no_places_an_organiser_is_offered_some(league, alice, olive):
    assert "has no map" in (await alice.slash("campaign map")).refusal
    assert (await (await olive.slash("campaign map")).tap("Add places")).screen.in_flow
