"""Orders of Battle in memory, for the rule tests."""

from rules.engine.tables import Row
from rules.games.crusade import CRUSADE
from rules.games.crusade.data.models import PRESETS, BattleHonour, OrderOfBattle, Unit
from rules.games.crusade.data.tables import BATTLE_SCARS, TRAIT
from tests.games.forces import enrol, fill_tables
from tests.support.tabletop import Tabletop

CLUB, BOOK = "Club rules", "By the book"


def unit(*keywords, xp=0, honours=0, scars=(), points=100, **fields):
    """`honours` is a number of traits or a list, and `scars` the rolls that gave them."""
    if isinstance(honours, int):
        honours = [BattleHonour(kind=TRAIT, rows=[Row(name=f"T{n}")]) for n in range(honours)]
    return Unit(
        id="",
        name="",
        datasheet="Squad",
        points=points,
        keywords=list(keywords),
        xp=xp,
        honours=honours,
        scars=[BATTLE_SCARS.row(roll) for roll in scars],
        **fields,
    )


def crusade(*ours, theirs=(), preset=CLUB, rp=5, tables=None, **settings):
    """Roster 1 holds `ours` as u1, u2 and so on. Roster 2 is its enemy."""
    table = Tabletop(CRUSADE, **PRESETS[preset].model_dump() | settings)
    for name, units in (("Ours", ours), ("Theirs", theirs or [unit()])):
        force = OrderOfBattle(name=name, supply_limit=1_000, rp=rp)
        enrol(table, force, units)
    fill_tables(table, tables)
    return table


def fight(table, answers=None, dice=(), result="lost"):
    return table.do("postbattle", 1, answers, battle=table.battle(1, "Guest", result), dice=dice)


def first(table, roster=1):
    return table.roster(roster).units[0]


def buy(table, requisition, answers=None, unit="u1"):
    return table.do("requisition", 1, answers, subject=f"{requisition}/{unit}")


def add(table, points=100, keywords=()):
    return table.do("add", 1, {"datasheet": "New", "points": points, "keywords": list(keywords)})
