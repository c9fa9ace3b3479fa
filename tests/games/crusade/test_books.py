"""The built-in campaign books, and a club's own tables and requisitions, through the real bot."""

from pathlib import Path

import pytest

from rules.games.crusade import CRUSADE
from rules.season.packs.built_in import built_in
from tests.games.crusade.sample import GUARD, ORKS, founded

FIXTURES = Path(__file__).parents[2] / "lists" / "fixtures"
APP_LIST = GUARD.replace("Commissar Holt", "Lord Solar Leontus").replace(
    "Castellan Varro (55 Points)", "Castellan Varro (55 Points)\n  • Enhancements: Old Grudges"
)


async def on_book(club, pack):
    await club.organiser.slash("campaign create", name="Season", system="crusade", pack=pack)
    await club.organiser.finish({"Which rules": "Club rules"})


async def join(club, player, text, alliance, answers=None):
    await player.tap("Join", club.post("Tap Join"))
    await player.finish({"Paste": text, "Fight for": alliance} | (answers or {}))
    assert "✓ Saved" in player.text


async def ways_for(club, unit, keywords):
    owed = {"Which part": "XP", "Honours owed": "1", "Reason": "Best painted"}
    alice, olive = club.player("alice"), club.organiser
    await olive.slash("organiser adjust", player=alice, unit=unit)
    if "Adjust what?" in olive.text:  # A book brings other things to adjust.
        await olive.tap("The roster or a unit")
    await olive.finish(owed)
    await alice.slash("crusade honours")
    for keyword in keywords:
        await alice.tap(keyword)
    return [label for label in alice.screen.labels if label.startswith("Roll Traits")]


async def test_a_nachmund_campaign_takes_10_taps_and_joining_it_at_most_12(club, olive, alice):
    olive.start_counting()
    await on_book(club, "nachmund")
    assert olive.taps == 10
    alice.start_counting()
    await join(club, alice, GUARD, "Guardians")
    assert alice.taps == 7
    bob = club.player("bob")
    bob.start_counting()
    await join(club, bob, APP_LIST, "Marauders", {"Any Epic Hero": ["Lord Solar"]})
    assert bob.taps <= 12
    varro, leontus, *_ = (await bob.export())["units"]
    assert (varro["enhancement"]["name"], leontus["keywords"][-1]) == ("Old Grudges", "Epic Hero")


def test_each_book_says_what_it_leaves_to_the_organiser_and_numbers_no_roll():
    books = [one.pack for one in built_in(CRUSADE.key) if one.pack.system == CRUSADE.key]
    assert len(books) == 4
    for book in books:
        assert "Left to the organiser" in book.about
        assert not any(table.numbered for table in book.tables.values())


@pytest.mark.parametrize(
    ("pack", "alliance", "unit", "keywords", "tables"),
    [
        (
            "nachmund",
            "Guardians",
            "Kasrkin",
            ["Infantry", "Jump Pack"],
            ["Infantry", "Jump Pack", "any unit"],
        ),
        (
            "armageddon",
            "Marauders",
            "Hellhound",
            ["Monster", "Psyker"],
            ["Psyker", "Monster or Vehicle"],
        ),
        ("tyrannic-war", "Raiders", "Sentinels", ["Vehicle", "Walker"], ["Striding Behemoths"]),
        ("pariah-nexus", "Seekers", "Castellan Varro", ["Infantry"], ["Character"]),
    ],
)
async def test_a_books_tables_go_by_keywords_had_and_not_had(
    club, alice, pack, alliance, unit, keywords, tables
):
    await on_book(club, pack)
    await join(club, alice, GUARD, alliance)
    assert await ways_for(club, unit, keywords) == [f"Roll Traits: {name}" for name in tables]
    await alice.finish()
    (held,) = (held for held in (await alice.export())["units"] if held["name"] == unit)
    assert len(held["honours"]) == 1


async def test_an_organiser_adds_a_table_and_limits_another(club, olive):
    await founded(club)
    limited = {"Traits": "Hull\nCrew", "Who may": "not Walker"}
    await olive.run("organiser table", limited, name="traits-vehicle")
    added = {
        "Which": "A new table",
        "Its name": "Traits: Fliers",
        "Traits: Fliers": "Swoop",
        "Who may": "Fly",
    }
    await olive.run("organiser table", added)
    assert await ways_for(club, "Sentinels", ["Vehicle", "Walker", "Fly"]) == [
        "Roll Traits: Fliers"
    ]


async def test_an_organiser_gives_a_books_added_table_its_effects(club, olive, alice):
    await on_book(club, "nachmund")
    await join(club, alice, GUARD, "Guardians")
    await olive.run("organiser table", {"Which": "Traits: Monster or", "Traits": "Behemoth: +1 W"})
    await ways_for(club, "Chimera", ["Vehicle"])
    await alice.finish()
    assert (await alice.export())["units"][-1]["honours"][0]["rows"][0]["effect"] == "+1 W"


async def test_a_files_trackers_come_in_and_the_books_counter_is_spent(club, alice, bob, olive):
    await on_book(club, "pariah-nexus")
    await join(club, bob, ORKS, "Interlopers")
    file = ("force.json", (FIXTURES / "new-recruit-crusade.json").read_bytes())
    await alice.slash("roster import", file=file)
    await alice.finish({"Fight for": "Seekers"}, until="Confirm")
    preview = await alice.all_pages()
    assert "Not brought in\nRation Points: Plenty (Granary)" in preview
    assert "Blackstone Fragments: 12" in preview
    await alice.tap("Confirm")
    counters = {c["name"]: c["value"] for c in (await alice.export())["own_counters"]}
    assert counters["Influence Points (Wreckers)"] == 4 and "Blackstone Fragments" not in counters

    answers = {"Size": "Incursion", "Blackstone Fragments earned": 1}
    await alice.run("postbattle", answers, opponent=bob, result="won")
    seeker = {"Which": "Single-minded Seeker", "For which": "Grey Aunt"}
    await alice.run("crusade requisition", seeker)
    assert "Blackstone Fragments, now 3" in club.read(club.post("Single-minded")).text
    await olive.run("organiser amend", {"Marked": "Grey Aunt"}, battle=1, player=alice)
    assert "Blackstone Fragments: 3" in await (await alice.slash("roster show")).all_pages()


async def test_a_spreadsheets_honours_and_scars_come_onto_its_units(club, alice):
    await on_book(club, "nachmund")
    sheet = (
        "Name,Points,Type,XP,Honours,Scars\n"
        'Wardens,100,Infantry,16,"Territorial, Conversion Field",fatigued'
    )
    await alice.run(
        "roster import",
        {"Order of Battle": "Ash", "Fight for": "Guardians"},
        file=("a.csv", sheet.encode()),
    )
    (held,) = (await alice.export())["units"]
    assert [honour["kind"] for honour in held["honours"]] == ["Battle Trait", "Crusade Relic"]
    assert (held["scars"][0]["name"], held["honours_owed"]) == ("Fatigued", 0)
