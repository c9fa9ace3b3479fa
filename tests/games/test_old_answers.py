"""Answers that format 2 stored by position mean today what they meant then."""

import sqlite3
from contextlib import closing

import pytest

from rules.engine.tables import Row
from rules.games.crusade.data.models import BattleHonour
from rules.games.crusade.data.tables import RELIC, TRAIT
from tests.games.champions import scenes as champions
from tests.games.crusade import scenes as crusade
from tests.games.crusade.sample import founded
from tests.games.crusade.test_second_thoughts import BOTH, earned
from tests.games.heresy import scenes as heresy
from tests.games.knights import scenes as knights

AGENDAS = {"agendas": "Hold\nSlay\nScout"}


def old(table, action, answers, **more):
    return table.do(action, 1, answers, format_2=True, **more)


def old_report(table, answers, against=2, result="lost", **more):
    return old(table, "postbattle", answers, battle=table.battle(1, against, result), **more)


def test_agenda_xp_goes_to_the_agendas_in_the_tables_order():
    table = crusade.crusade(crusade.unit(), crusade.unit(), tables=AGENDAS)
    answers = {"extras": ["agenda Scout", "agenda Slay"], "count/agenda0": ["u1"]}
    told = old_report(table, answers | {"count/agenda1": ["u2", "u2"]}).text
    assert "+1 for Slay" in told and "+2 for Scout" in told
    assert [unit.xp for unit in table.roster(1).units] == [2, 3]


@pytest.mark.parametrize(("tallied", "paid"), [(0, "Slay"), (1, "Agenda 2")])
def test_an_unnamed_tally_keeps_the_name_that_its_position_gave_it(tallied, paid):
    table = crusade.crusade(crusade.unit(), tables=AGENDAS)
    battle = table.battle(1, 2, "lost")
    table.do("tally", 1, battle=battle, subject=f"agenda{tallied} u1 0")
    assert (
        f"+1 for {paid}"
        in old(table, "postbattle", {"extras": ["agenda Slay"]}, battle=battle).text
    )


def test_the_honour_that_was_lost_or_struck_out_is_the_one_at_that_position():
    table = crusade.crusade(crusade.unit(honours=3))
    old_report(table, {"destroyed": ["u1"], "fate/u1": "lose 1"}, dice=[1])
    strike = {"part": "Remove honours", "strike/honours": [1], "reason": "Typo"}
    old(table, "adjust", strike, subject="u1")
    assert [honour.name for honour in crusade.first(table).honours] == ["T0"]


def test_a_relic_was_known_by_its_position_among_all_the_honours():
    def honour(kind, name):
        return BattleHonour(kind=kind, rows=[Row(name=name)])

    held = [honour(TRAIT, "Keen"), honour(RELIC, "Blade"), honour(RELIC, "Helm")]
    table = crusade.crusade(crusade.unit(honours=held))
    old(table, "lore", {"relic": "1/u1/1", "lore": "Old"})
    assert [one.lore for one in crusade.first(table).honours] == ["", "Old", ""]


def test_a_result_was_stored_as_its_words():
    table = champions.table_with()
    battle = table.battle(1, 2)
    old(table, "result", {"result": "I lost"}, battle=battle)
    assert table.game(1, battle).result == "lost"


def test_heresys_sealed_agenda_and_captor():
    table = heresy.heresy(heresy.hero(scars=3), heresy.unit())
    battle = table.battle(1, 2, "lost")
    table.do("side", 1, {"side": 3, "fared": "lost"}, battle=battle)
    answers = {"extras": ["agenda1"], "agenda1/units": ["u2"], "agenda1/xp": 3, "slain": ["c1"]}
    answers |= {"demise/c1": ["Slain in a Challenge", "Instant Death"], "captor/c1": "2. Friends"}
    sealed = {"agendas": "Hold; Slay"}
    told = old(table, "postbattle", answers, battle=battle, secrets=sealed, dice=[6, 4, 2, 5]).text
    assert "+3 for Slay" in told and heresy.leader(table).captor == 3


def test_heresys_removals_from_a_card():
    table = heresy.heresy(heresy.hero(scars=2, cp=1))
    kept = heresy.leader(table).scars[:1]
    answers = {"part": "Remove honours, scars or skills", "gone": [0, 2], "reason": "Typo"}
    old(table, "adjust", answers, subject="u1")
    assert (heresy.first(table).honours, heresy.leader(table).scars) == ([], kept)


def test_a_guests_champion_and_a_mission_on_paper():
    table = champions.table_with()
    answers = {"guest/0/champion": "u4", "paper": "3/False"}
    assert "Infiltration" in old_report(table, answers, "Visitor", dice=[2]).text
    assert champions.honours(table)[3] > 1


def test_a_wrecks_details_belong_to_its_kind():
    table = knights.campaign()
    wrecks = {"field": "ours", "wreck/0": "Cerastus", "wreck/0/number": 2}
    assert old_report(table, wrecks, "Visitor").text.count("Salvage: enemy Cerastus") == 2


def as_format_2_stored_it(club):
    """Put the two Agendas' XP back under their positions, wherever answers are kept."""
    changes = [("count/agenda Hold", "count/agenda0"), ("count/agenda Slay", "count/agenda1")]
    changes += [('"format":3', '"format":2'), ('"@format": "3"', '"@format": "2"')]
    columns = ["drafts.body", "journal.answers", "journal.inputs", "rolls.answers"]
    with closing(sqlite3.connect(club.database)) as sql, sql:
        for table, column in (name.split(".") for name in columns):
            for change in changes:
                sql.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", change)


@pytest.mark.parametrize("confirmed", [False, True])
async def test_an_old_draft_and_an_old_report_go_on_through_the_bot(club, alice, bob, confirmed):
    await founded(club)
    await club.organiser.run("organiser table", {"Agendas": "Hold\nSlay"}, name="agendas")
    club.load_dice(6)
    await alice.slash("postbattle", opponent=bob, result="lost")
    await alice.finish(BOTH | {"Which were destroyed": ["Hellhound"]}, until="Confirm")
    if confirmed:
        await alice.tap("Confirm")
    as_format_2_stored_it(club)
    await club.restart()
    if confirmed:
        await (await alice.tap("Amend", club.card(1))).finish(
            {"Which units fought": ["Kasrkin", "Chimera"]}
        )
    else:
        await alice.run("postbattle")
    paid = {unit: xp for unit, xp in (await earned(alice)).items() if xp > 0}
    assert paid == {"Kasrkin": 3, "Chimera": 1}
    assert "XP from" not in club.read(club.card(1)).text, "no answer is flagged as changed"
