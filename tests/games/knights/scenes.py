"""Rosters in memory, with ids that read as names."""

from rules.games.knights import KNIGHTS
from rules.games.knights.data.models import Commander, Crew, Household, StatementLine
from rules.games.knights.data.tables import QUALITIES
from rules.games.knights.data.units import Banner, Knight, Titan, Weapon
from tests.support.tabletop import Tabletop


def banner(id, type="Questoris", scale=3, costs=(65, 50, 50), **fields):
    knights = [Knight(number=number, cost=cost) for number, cost in enumerate(costs, 1)]
    return Banner(id=id, name=id, type=type, scale=scale, knights=knights, **fields)


def titan(id="reaver", hull=250, scale=8):
    weapons = [
        Weapon(mount="Left arm", name="Volcano", cost=25),
        Weapon(mount="Right arm", name="Gatling", cost=15),
        Weapon(mount="Carapace", name="Apocalypse", cost=10),
    ]
    return Titan(id=id, name=id, type=id.title(), scale=scale, hull=hull, weapons=weapons)


def seneschal(id, unit, xp=5):
    return Commander(id=id, name=id, unit=unit, xp=xp, quality=QUALITIES.row(1))


def household(*commanders, banners=None, titans=(), armoury=1000, **fields):
    """Banners a, b and c, unless others are given."""
    return Household(
        **{"name": "House", "house": "Terryn", "allegiance": "Loyalist", "battles": 1} | fields,
        banners=[banner(id) for id in "abc"] if banners is None else banners,
        titans=titans,
        commanders=commanders,
        crews=[Crew(id=f"crew-{t.id}", name=f"Crew of {t.name}", unit=t.id) for t in titans],
        statement=[StatementLine(what="Earlier", points=armoury)],
    )


def enemy():
    lancers = banner("lancers", "Cerastus", 4, (90, 80))
    return household(
        name="Foe",
        allegiance="Traitor",
        banners=[banner("questoris"), lancers, banner("acastus", "Acastus Asterius", 5, (210,))],
        titans=[titan("warhound", 180, 6), titan(), titan("nemesis", 325, 9)],
    )


def campaign(ours=None, **settings):
    """Roster 1 is ours and roster 2 the enemy's."""
    table = Tabletop(KNIGHTS, **{"armoury": 2000, "income": 0} | settings)
    table.enrol(ours or household(seneschal("sen", "a")))
    table.enrol(enemy())
    return table


def commanders(table):
    return [(c.unit, c.xp) for c in table.roster(1).commanders]


def report(table, answers=None, *, muster=None, against=2, dice=()):
    """Fight and report a battle: cold, unless `muster` has the muster's answers."""
    battle = table.battle(1, against, None if muster is not None else "lost")
    if muster is not None:
        table.do("muster", 1, {"level": 2000} | muster, battle=battle)
        table.do("result", 1, {"result": "lost"}, battle=battle)
    return table.do("postbattle", 1, answers, battle=battle, dice=dice)
