"""Registries in memory, for the rule tests."""

from rules.engine.tables import Row
from rules.games.heresy import HERESY
from rules.games.heresy.data.models import BattleHonour, Character, Registry, Unit
from rules.games.heresy.data.tables import INDEPENDENT, INFANTRY_SCARS, TRAIT
from tests.games.forces import enrol, fill_tables
from tests.support.tabletop import Tabletop


def unit(*keywords, xp=0, cp=0, points=100, **fields):
    honours = [BattleHonour(kind=TRAIT, rows=[Row(name="Earlier")], cp=cp)] * bool(cp)
    return Unit(
        id="",
        name="",
        datasheet="Squad",
        points=points,
        keywords=list(keywords),
        xp=xp,
        **{"honours": honours} | fields,
    )


def character(scars=0, **fields):
    """Always c1, with the first `scars` of the Infantry table."""
    return Character(id="c1", name="Hero", scars=INFANTRY_SCARS.rows[:scars], **fields)


def hero(scars=0, who=None, **fields):
    return unit(INDEPENDENT, characters=[character(scars, **who or {})], **fields)


def heresy(*ours, theirs=(), rp=5, tables=None, **settings):
    """Roster 1 holds `ours` as u1, u2 and so on. Roster 2 is its enemy, and roster 3 a friend."""
    table = Tabletop(HERESY, **settings)
    companies = [("Ours", ours, rp), ("Theirs", theirs or [unit()], 5), ("Friends", [unit()], 13)]
    for name, units, points in companies:
        allegiance = "Traitor" if name == "Theirs" else "Loyalist"
        registry = Registry(name=name, allegiance=allegiance, supply_limit=1_000, rp=points)
        enrol(table, registry, units)
    fill_tables(table, tables)
    return table


def fight(table, answers=None, dice=(), result="lost", against=2, **more):
    battle = table.battle(1, against, result)
    return table.do("postbattle", 1, answers, battle=battle, dice=dice, **more)


def first(table, roster=1):
    return table.roster(roster).units[0]


def leader(table):
    return first(table).characters[0]


def buy(table, requisition, answers=None, **more):
    return table.do("requisition", 1, answers, subject=f"{requisition}/u1", **more)


def xp(table):
    return [held.xp for held in table.roster(1).units]
