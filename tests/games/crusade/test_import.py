"""`/roster import`, through the real bot."""

import threading
from pathlib import Path
from unittest.mock import patch

import discord
import pytest

from rules.engine.refusal import Refusal
from rules.games.crusade.data.models import Enhancement
from rules.lists import (
    LARGEST_FILE,
    ArmyList,
    ListedEnhancement,
    ListedHonour,
    ListedUnit,
    read_file,
)
from tests.games.crusade.sample import GUARD, founded, under_way
from tests.games.crusade.scenes import BOOK, CLUB, buy, crusade, fight, first, unit
from tests.games.forces import rename_row

CADIANS = Path(__file__).parents[4] / "shared" / "lists" / "40k-10e" / "nr-crusade-cadian.json"


TANKS = "Baneblade, 480\nShadowsword, 440\nRuss, 185"


def squad(points, **more):
    return ListedUnit(name="Squad", points=points, **more)


def file(text):
    return "list.txt", text.encode()


def bring(table, *units, answers=None, **more):
    return table.do("import", 1, answers, payload=ArmyList(units=units, **more).model_dump_json())


@pytest.fixture
async def carol(club):
    await founded(club)
    return await club.player("carol").run("roster create", name="Latecomers")


async def units(player, *fields):
    return [tuple(unit[f] for f in fields) for unit in (await player.export())["units"]]


async def test_a_paste_is_previewed_and_units_can_be_dropped_and_corrected(carol):
    await carol.slash("roster import")
    await carol.fill({"Paste": "Warlord, 90\nBoyz, 85\nBoyz, 85\nGrots, 40"})
    assert "4 units · 300 pts" in carol.text
    await carol.finish(
        {
            "Is that right": "Choose units",
            "Which join": ["Warlord", "Boyz", "Boyz 2"],
            "Is that right|2": "Correct keywords",
            "Of which": ["Warlord"],
            "Warlord": ["Character", "Infantry"],
        }
    )
    assert await units(carol, "name", "keywords") == [
        ("Warlord", ["Character", "Infantry"]),
        ("Boyz", []),
        ("Boyz 2", []),
    ]


async def test_a_cut_off_list_is_pointed_out(carol):
    await carol.slash("roster import", file=file(GUARD.removesuffix("Chimera (85 Points)\n")))
    assert "says 985 points, but its units add up to 900. It may be cut off." in carol.text


async def test_a_first_list_over_the_limit_has_to_be_cut_or_paid_for(club, carol):
    await carol.slash("roster import", file=file(TANKS))
    assert "105 points over the Supply Limit" in carol.text and "supply for 1 RP" in carol.text
    assert not any(label.startswith("Import") for label in carol.screen.labels)
    await (await carol.tap("Buy supply")).finish()
    assert "3 units · 1,105/1,200 pts · 4 RP" in club.posts()[-1]


async def test_an_organiser_can_let_a_list_in_over_the_limit(club, carol, olive):
    await olive.slash("roster import", file=file(TANKS), player=carol)
    await (await olive.tap("Import with the excess")).finish()
    assert "105 points over the Supply Limit, let in by an organiser" in club.posts()[-1]
    assert "105 points over" in (await carol.slash("roster show")).text


def test_a_unit_that_a_list_rebuilds_has_to_fit():
    table = crusade(unit(points=900, models=10))
    with pytest.raises(Refusal, match="800 points over the Supply Limit"):
        bring(table, squad(1_800, models=20))
    bring(table, squad(1_050, models=10))
    assert table.roster(1).excess == 50


async def test_a_join_post_is_a_few_lines_with_the_units_under_details(club, alice):
    await founded(club)
    post = club.post("Varro's 9th joins")
    assert "10 units · 985/1,000 pts · 5 RP" in club.read(post).text
    assert club.read(post).phone_lines <= 5
    assert "Old Thunder · 175 pts" in (await alice.tap("Details", post)).text


@pytest.mark.parametrize(("game", "name"), [("heresy", "The Horus Heresy"), ("other", "Kill Team")])
def test_a_list_for_another_game_is_refused(game, name):
    with pytest.raises(Refusal, match=f"That list is for {name}"):
        bring(crusade(), squad(100), game=game, game_name=name)


def test_a_spreadsheets_honour_is_a_relic_if_the_campaign_has_one_of_that_name():
    table = crusade(tables={"relics-antiquity": "Orb: It glows", "traits": "Keen"})
    bring(table, squad(100, honours=[ListedHonour(name=name) for name in ("orb", "Keen")]))
    assert [(h.kind, h.name, h.tier) for h in first(table).honours] == [
        ("Crusade Relic", "Orb", "Antiquity"),
        ("Battle Trait", "Keen", ""),
    ]


def test_a_listed_relic_is_still_a_relic_once_its_row_is_renamed():
    table = crusade(tables={"relics-antiquity": "Orb: It glows"})
    rename_row(table, "relics-antiquity", "Orb", "Globe")
    bring(table, squad(100, honours=[ListedHonour(name="Orb")]))
    (relic,) = first(table).honours
    assert (relic.kind, relic.name, relic.tier) == ("Crusade Relic", "Globe", "Antiquity")


async def test_importing_again_updates_points_and_keeps_progress(club, alice):
    await under_way(club)
    before = await units(alice, "id", "xp", "honours", "scars", "kills")
    update = GUARD.replace("Thunder (175", "Thunder (200").replace("985", "1010")
    await alice.slash("roster import", file=file(update))
    assert "Old Thunder\nPoints: 175 → 200" in alice.text
    await alice.finish()
    assert await units(alice, "id", "xp", "honours", "scars", "kills") == before
    assert "1,010/1,000 pts" in (await alice.slash("roster show")).text


async def test_what_is_not_a_list_is_refused_with_the_cause(carol):
    assert "PDF" in (await carol.slash("roster import", file=("a.pdf", b"%PDF-1.7"))).refusal


async def test_a_file_past_the_limit_is_refused_before_it_is_downloaded(carol):
    with patch.object(discord.Attachment, "read", side_effect=AssertionError):
        await carol.slash("roster import", file=("big.ros", b" " * (LARGEST_FILE + 1)))
    assert "over 8 MB" in carol.refusal


async def test_a_file_is_read_off_the_event_loop(carol):
    threads = []

    def read(data):
        threads.append(threading.current_thread())
        return read_file(data)

    with patch("bot.services.actions.imports.read_file", read):
        await carol.run("roster import", file=file(GUARD))
    assert threads and threading.current_thread() not in threads


async def test_a_game_without_lists_points_to_roster_add(league, alice):
    assert "/roster add" in (await alice.slash("roster import")).refusal


def test_a_crusade_file_brings_its_progress_and_the_post_says_so():
    mods = [
        ListedHonour(name=n, kind="weapon modification", weapon="Gun")
        for n in ("brutal", "Precise")
    ]
    listed = ListedUnit(
        name="Tank", custom_name="Rex", points=150, xp=7, kills=4, honours=mods, scars=["Fatigued"]
    )
    table = crusade()
    post = bring(table, listed, supply_limit=1_400, requisition_points=2).text
    for line in ("Supply Limit: 1,000 → 1,400", "RP: 5 → 2", "Rex: 7 XP · 4 kills", "Fatigued"):
        assert line in post
    assert [honour.name for honour in first(table).honours] == ["Brutal and Precise (Gun)"]
    assert (first(table).scars[0].effect, first(table).cp) == ("OC −1, and no Charge bonus", 0)


def test_once_a_force_has_fought_a_list_brings_no_progress():
    table = crusade(unit())
    fight(table)
    bring(
        table, ListedUnit(name="Tank", points=150, xp=20), supply_limit=3_000, requisition_points=9
    )
    force = table.roster(1)
    assert ([held.xp for held in force.units], force.supply_limit, force.rp) == ([1, 0], 1_000, 6)


def test_twins_are_matched_by_size_and_a_locked_size_is_not_changed():
    table = crusade(
        unit(models=20, battles=1), unit(models=10, battles=1), unit(models=5, battles=1)
    )
    sizes = [(10, 65), (20, 120), (6, 70)]
    bring(table, *(ListedUnit(name="squad", models=m, points=points) for m, points in sizes))
    assert [(u.models, u.points) for u in table.roster(1).units] == [(20, 120), (10, 65), (5, 100)]


def test_units_missing_from_a_list_stay_unless_the_player_removes_them():
    table, tank = crusade(unit()), ListedUnit(name="Tank", points=150)
    bring(table, tank)
    assert len(table.roster(1).units) == 2
    with pytest.raises(Refusal, match="changes nothing"):
        bring(table, tank)
    bring(table, tank, answers={"review/0": "Remove the unlisted", "drop/0": ["u1"]})
    assert [held.name for held in table.roster(1).units] == ["Tank"]


def test_a_matched_play_lists_enhancements_are_paid_for_in_rp():
    table, aquila = crusade(), ListedEnhancement(name="Aquila", points=20)
    bring(table, *[ListedUnit(name="Lord", points=90, enhancement=aquila)] * 2)
    assert (table.roster(1).rp, table.roster(1).points) == (2, 180)


@pytest.mark.parametrize(
    ("preset", "rp", "answers", "points", "left"),
    [
        (CLUB, 5, {"pay/u1": "out"}, [70, 90], 4),
        (CLUB, 2, {}, [90, 70], 1),
        (CLUB, 0, {"pay/u1": "paid"}, [90, 70], 0),
        (BOOK, 5, {}, [90, 70], 4),
    ],
)
def test_an_enhancement_is_left_out_by_choice_or_if_it_cannot_be_bought(
    preset, rp, answers, points, left
):
    table, aquila = crusade(preset=preset, rp=rp), ListedEnhancement(name="Aquila", points=20)
    bring(table, *[squad(90, enhancement=aquila, keywords=["Character"])] * 2, answers=answers)
    force = table.roster(1)
    assert [(u.points, bool(u.enhancement)) for u in force.units] == [(p, p == 90) for p in points]
    assert force.rp == left


def test_leaving_out_an_enhancement_that_the_list_does_not_price_asks_its_points():
    table, answers = crusade(), {"pay/u1": "out", "pay/u1/points": 15}
    bring(table, squad(1_010, enhancement=ListedEnhancement(name="Aquila")), answers=answers)
    assert first(table).points == 995


@pytest.mark.parametrize(
    ("listed", "answers", "points"),
    [(60, {}, 80), (80, {}, 80), (60, {"included/u1": True}, 60)],
)
def test_a_list_that_does_not_name_an_enhancement_does_not_refund_it(listed, answers, points):
    table = crusade(unit("Character", points=75, enhancement=Enhancement(name="Aquila", points=20)))
    bring(table, ListedUnit(name="Squad", points=listed), answers=answers)
    assert first(table).points == points


def test_an_enhancement_added_to_a_list_later_is_not_paid_for_twice():
    table, aquila = (
        crusade(unit("Character", points=55)),
        ListedEnhancement(name="Aquila", points=20),
    )
    post = bring(table, ListedUnit(name="Squad", points=75, enhancement=aquila)).text
    assert "Aquila is left out: buy it with Renowned Heroes" in post
    buy(table, "heroes", {"enhancement/u1": "Aquila", "enhancement/u1/points": 20})
    assert first(table).points == 75


def test_a_lists_rp_do_not_refund_a_supply_limit_bought_here():
    table = crusade()
    buy(table, "supply")
    bring(table, ListedUnit(name="Tank", points=150), requisition_points=5)
    assert (table.roster(1).supply_limit, table.roster(1).rp) == (1_200, 4)


@pytest.mark.skipif(not CADIANS.exists(), reason="the real lists are not here")
async def test_the_real_cadian_force_imports_and_fights_a_battle(club, bob):
    await founded(club)
    carol, listed = club.player("carol"), ("c.json", CADIANS.read_bytes())
    await carol.run("roster import", {"Is that right": "Buy supply"}, file=listed)
    assert "Its list brings a Supply Limit of 2,800" in club.posts()[-1]
    await carol.tap("Details", club.post("joins"))
    assert "Worst of Herst\nJoins · 145 pts\n18 XP · 1 kill" in await carol.all_pages()
    sheet = await (await carol.slash("roster show")).all_pages()
    assert "2,835/3,000 pts" in sheet and sheet.count(" pts\n") == 28

    army = ["Boldr", "Hound of Ashfall", "Storm Hound", "Worst of Herst", "Chimera"]
    answers = {
        "Which units fought": army,
        "Which were destroyed": ["Chimera"],
        "Kills": {"Storm Hound": 1},
        "Which Battle Honour": "Decide later",
    }
    club.load_dice(5)
    await carol.run("postbattle", answers, opponent=bob, result="won")
    assert "6/16 XP · Blooded" in (await carol.slash("roster show", unit="Storm Hound")).text
    await carol.slash("postbattle", opponent=bob, result="lost")
    await carol.tap("Another game")
    carol.steps = 0
    assert "✓ Saved" in (await carol.finish()).text and carol.steps <= 3


def test_battles_survived_are_named_as_not_brought_in():
    outcome = bring(crusade(), squad(100, battles_played=3, battles_survived=2))
    assert "Battles survived" in outcome.text


def old_thunder(*others):
    table = crusade(unit(points=175, xp=7, battles=3), *others)
    game = table.game(1)
    game.roster.units[0].name, game.roster.units[0].datasheet = "Old Thunder", "Leman Russ"
    table.keep(game)
    return table


WAYS_TO_LIST = [
    "Old Thunder, {}, 480",
    "Old Thunder,{},480",
    "Old Thunder\t{}\t480",
    "Old Thunder ({}) - 480 pts",
    "Old Thunder - {} (480 Points)",
    "Old Thunder (480 pts) {}",
    "name,datasheet,points\nOld Thunder,{},480",
]


@pytest.mark.parametrize("line", WAYS_TO_LIST)
@pytest.mark.parametrize(("datasheet", "points"), [("Baneblade", 175), ("leman russ", 480)])
def test_a_list_reprices_a_veteran_only_as_its_own_datasheet(line, datasheet, points):
    table = old_thunder()
    outcome = bring(table, *read_file(line.format(datasheet).encode()).units)
    assert [(u.datasheet, u.points, u.xp) for u in table.roster(1).units] == [
        ("Leman Russ", points, 7)
    ]
    assert outcome.news == ["1 left as is" if points == 175 else "1 updated"]


def test_a_units_own_name_outweighs_another_unit_of_the_listed_datasheet():
    table = old_thunder(unit(points=100))
    bring(table, squad(480, custom_name="Old Thunder"))
    assert [held.points for held in table.roster(1).units] == [175, 100]


def test_a_file_does_not_reprice_a_unit_that_is_only_named_after_a_datasheet():
    table = old_thunder()
    bring(table, ListedUnit(name="Old Thunder", points=480, keywords_complete=True))
    assert first(table).points == 175


async def test_a_card_takes_the_lists_name_for_its_datasheet_if_its_player_says_so(club, alice):
    await founded(club)
    sheet = "name,datasheet,points\nOld Thunder,Leman Russ,{}"
    await alice.slash("roster import", file=file(sheet.format(180)))
    assert "Your list: Leman Russ" in alice.text and "/crusade datasheet" in alice.text
    await alice.finish({"Is it the same": ["Old Thunder"]})
    assert "Leman Russ is taken as another name for Old Thunder" in club.posts()[-1]
    await alice.run("roster import", file=file(sheet.format(185)))
    assert ("Old Thunder", "Leman Russ", 185) in await units(alice, "name", "datasheet", "points")
