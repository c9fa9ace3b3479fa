"""Two Companies in memory."""

from rules.games.champions import CHAMPIONS
from rules.games.champions.data.models import Company, Unit
from tests.support.tabletop import Tabletop

CHAMPION, CHOIR, MISSIONARIES, BISHOP = "u1", "u2", "u3", "u4"


def company(name, games=0, **units):
    """A Champion and three units. `u2={...}` sets a unit's fields."""
    made = Company(name=name, games=games, ids_made=4)
    for id in (CHAMPION, CHOIR, MISSIONARIES, BISHOP):
        fields = units.get(id, {})
        made.units.append(Unit(id=id, name=id, champion=id == CHAMPION, **fields))
    return made


def table_with(**units):
    table = Tabletop(CHAMPIONS)
    table.enrol(company("Ours", **units))
    table.enrol(company("Theirs"))
    return table


def report(table, result, answers=None, **more):
    return table.do("postbattle", 1, answers, battle=table.battle(1, 2, result), **more)


def honours(table, roster=1):
    return [unit.honours for unit in table.roster(roster).units]
