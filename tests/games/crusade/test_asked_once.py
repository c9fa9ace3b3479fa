"""A report asks nothing that a muster, a tally or an earlier screen has already said."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.games.crusade.sample import GUARD, founded, owe_an_honour
from tests.games.crusade.test_books import join, on_book
from tests.games.crusade.test_reference_battle import ROLL_ON, TRAITS
from tests.games.crusade.test_second_thoughts import earned, tally

MUSTER = {"Agendas": ["Hold", "Slay"], "Which units": ["Kasrkin", "Chimera"]}


@pytest.fixture
async def war(club):
    await founded(club)
    await club.organiser.run("organiser table", {"Agendas": "Hold\nSlay\nScout"}, name="agendas")
    return club


def asked(player):
    return [question.label.partition(" · ")[0] for question in player.screen.questions]


async def fought(player):
    return [unit["name"] for unit in (await player.export())["units"] if unit["battles"]]


async def test_a_muster_says_who_fought_and_an_amendment_can_say_otherwise(war, alice, bob):
    await alice.run("battle start", MUSTER, opponent=bob)
    await alice.slash("postbattle", result="lost")
    assert asked(alice) == ["Which were destroyed?", "Marked for Greatness", "Anything else?"]
    await alice.finish()
    assert await fought(alice) == ["Kasrkin", "Chimera"]
    other = {"Anything else": ["Not the army"], "Which units fought": ["Hellhound"]}
    await (await alice.tap("Amend", war.card(1))).finish(other)
    assert await fought(alice) == ["Hellhound"]


async def test_a_tallied_mark_stands_and_a_forgotten_agenda_opens_one_count(war, alice, bob):
    await alice.run("battle start", MUSTER, opponent=bob)
    for prompt, unit in [("kill", "Kasrkin"), ("Hold", "Kasrkin"), ("Marked", "Chimera")]:
        await tally(alice, prompt, unit)
    await alice.slash("postbattle", result="lost")
    assert asked(alice) == ["Anything else?"]
    await (await alice.tap("Agenda: Slay")).tap("Next")
    assert asked(alice) == ["XP from Slay"]
    await alice.finish({"XP from Slay": {"Kasrkin": 2}})
    paid = {unit: xp for unit, xp in (await earned(alice)).items() if xp > 0}
    assert paid == {"Kasrkin": 3, "Chimera": 3}


async def test_the_kills_screen_is_the_preview_until_a_kill_is_tapped(war, alice, bob):
    await (await alice.slash("postbattle", opponent=bob, result="lost")).fill({"Marked": "Chimera"})
    assert asked(alice) == ["Kills"] and "+3 for being" in alice.text
    (confirm,) = alice.screen.onward
    assert confirm["label"] == "Confirm"
    assert [button["label"] for button in (await alice.tap("Kasrkin")).screen.onward] == ["Next"]
    await alice.forge(confirm["custom_id"])
    assert "Something changed" in alice.text and await fought(alice) == []
    await alice.run("postbattle")
    assert sum(unit["kills"] for unit in (await alice.export())["units"]) == 1


async def test_a_mark_is_unticked_to_mark_nobody(war, alice, bob):
    await alice.run("postbattle", {"Marked": "Chimera"}, opponent=bob, result="lost")
    await (await alice.tap("Amend", war.card(1))).finish({"Marked": []})
    assert await earned(alice) == {}


async def test_two_agendas_share_a_screen_even_beside_a_notice(war, alice, bob):
    await alice.run("postbattle", opponent=bob, result="won")
    await (await alice.slash("postbattle", opponent=bob, result="lost")).tap("Another game")
    await alice.fill({"Which were": ["Chimera"], "Anything else": ["Hold", "Slay"]})
    button = alice.screen.questions[0].widgets[0]
    screen = alice.screen.identity[0]
    await (await alice.tap("Next")).tap("Kasrkin")
    await alice.forge(button["custom_id"].replace(screen, "0" * len(screen)))
    assert "had moved on" in alice.text and asked(alice) == ["XP from Hold", "XP from Slay"]


async def test_an_old_report_keeps_its_army_and_a_killer_from_outside_it(war, alice, bob):
    await alice.run("battle start", MUSTER, opponent=bob)
    other = {"Anything else": ["Not the army"], "Which units fought": ["Varro", "Hellhound"]}
    await alice.run("postbattle", other | {"Kills": {"Hellhound": 2}}, result="lost")
    old = {"army": ["u1"], "destroyed": [], "killers": ["u7"], "marked": "", "extras": []}
    with closing(sqlite3.connect(war.database)) as sql, sql:
        answers = json.dumps(old | {"count/kills": ["u7", "u7"]})
        sql.execute("UPDATE journal SET answers = ? WHERE action = 'postbattle'", (answers,))
    await (await alice.tap("Amend", war.card(1))).finish({"Marked": "Varro"})
    units = [unit for unit in (await alice.export())["units"] if unit["battles"]]
    assert [(unit["id"], unit["xp"], unit["kills"]) for unit in units] == [
        ("u1", 4, 0),
        ("u7", 1, 2),
    ]


async def test_rolling_on_stops_where_there_are_two_trait_tables(war, alice, bob, olive):
    for table in ("traits", "traits-character"):
        await olive.run("organiser table", {"Traits": TRAITS}, name=table)
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.fill({"Which were": ["Chimera"], "Marked": "Varro"})
    await alice.answer_on_message(0, {"Varro": 6})
    war.load_dice(1, 3)
    await alice.tap(ROLL_ON)
    assert "Fatigued" in alice.text and asked(alice) == ["Which Battle Honour?"]
    await alice.finish({"Which Battle Honour": "Decide later"})
    units = (await alice.export())["units"]
    assert (units[0]["honours_owed"], units[-1]["scars"][0]["name"]) == (1, "Fatigued")


async def test_keywords_and_the_honour_are_one_screen_and_two_taps(war, alice, olive):
    await olive.run("organiser table", {"Traits": TRAITS}, name="traits-vehicle")
    await owe_an_honour(war, "Chimera")
    await alice.slash("crusade honours")
    assert asked(alice) == ["Which keywords does it have?", "Which Battle Honour?"]
    await (await alice.tap("Walker")).tap("✓ Walker")
    assert "Roll Traits: Vehicle" not in alice.screen.labels
    war.load_dice(2)
    alice.start_counting()
    await (await alice.tap("Vehicle")).tap("Roll")
    assert alice.taps == 2
    await alice.tap("Confirm")
    chimera = (await alice.export())["units"][-1]
    assert (chimera["keywords"], chimera["honours"][0]["rows"][0]["name"]) == (["Vehicle"], "Swift")


async def test_a_books_trait_that_is_rolled_at_the_table_is_given_by_name(club, alice, olive):
    await on_book(club, "nachmund")
    await join(club, alice, GUARD, "Guardians")
    await olive.slash("organiser adjust", player=alice, unit="Kasrkin")
    if "Adjust what?" in olive.text:
        await olive.tap("The roster or a unit")
    await olive.finish({"Which part": "XP", "Honours owed": "2", "Reason": "Best painted"})
    await alice.navigate("crusade honours", "Infantry", "I rolled at the table")
    assert asked(alice) == ["Which did you roll?"]
    await alice.fill({"Which did": "Fleet of Foot"})
    await (await alice.tap("I rolled at the table")).fill({"Which did": "Fleet of Foot"})
    await (await alice.tap("I rolled at the table")).fill({"Which did": "Grim Survivors"})
    assert "Fleet of Foot, roll again" in alice.text
    await alice.tap("Confirm")
    honours = (await alice.export())["units"][4]["honours"]
    assert [honour["rows"][0]["name"] for honour in honours] == ["Fleet of Foot", "Grim Survivors"]


async def test_a_table_in_the_organisers_own_order_still_takes_a_face(war, alice, olive):
    await olive.run("organiser table", {"Traits": TRAITS}, name="traits")
    await owe_an_honour(war)
    await alice.navigate("crusade honours", "I rolled at the table")
    await alice.finish({"Faces": "3"})
    assert (await alice.export())["units"][4]["honours"][0]["rows"][0]["name"] == "Tough"
