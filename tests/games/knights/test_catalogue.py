"""Every default cost, as a player is charged it."""

import pytest

from rules.engine.text import find
from rules.games.knights.data.catalogue import TITAN_CLASSES
from tests.games.knights.scenes import campaign, household


@pytest.mark.parametrize(
    ("kind", "scale", "sizes", "gear", "leader", "other"),
    [
        ("Questoris", 3, (3, 6), ["Avenger + thermal", "Rocket pod", "Meltagun"], 95, 80),
        ("Questoris Magaera", 3, (2, 4), ["Lightning cannon + siege claw", "Plasma-fusil"], 85, 75),
        ("Questoris Styrix", 3, (2, 4), ["Volkite + siege claw", "Graviton gun"], 90, 80),
        ("Cerastus", 4, (2, 4), ["Castigator"], 90, 80),
        ("Cerastus Atrapos", 4, (2, 4), [""], 105, 95),
        ("Acastus Porphyrion", 5, (1, 2), ["", "Lascannon"], 195, 175),
        ("Acastus Asterius", 5, (1, 2), [""], 210, 190),
        ("Armiger", 2, (3, 9), ["", "Meltagun"], 45, 35),
        ("Moirax", 2, (3, 9), [""], 45, 30),
    ],
)
def test_a_banners_size_and_cost(kind, scale, sizes, gear, leader, other):
    table = campaign(household(banners=[], armoury=5000))
    chosen = {key: value for key, value in {"arms": gear[0], "options": gear[1:]}.items() if value}
    table.do("add", 1, {"type": kind})
    table.do("add", 1, {"type": kind, "size": sizes[1], **chosen})
    smallest, largest = table.roster(1).banners
    assert (len(smallest.knights), largest.scale) == (sizes[0], scale)
    assert [knight.cost for knight in largest.knights] == [leader] + [other] * (sizes[1] - 1)


WARLORD_ARM, WARLORD_CARAPACE = "20 25 30 30 40 45 55 60", "15 20 30 35 50"
SHOULDERS = ["10 20 25 30 30 40"] * 2


@pytest.mark.parametrize(
    ("kind", "hull", "scale", "mounts"),
    [
        ("Warhound", 180, 6, ["10 10 10 20 20 20 20 20 20 25 25 30"] * 2),
        ("Dire Wolf", 210, 6, ["10", "25 35 45"]),
        ("Reaver", 250, 8, ["15 20 20 25 25 25 30 35"] * 2 + ["10 10 10 20 20 20 25"]),
        ("Warbringer Nemesis", 325, 9, ["15 25 25 35"] * 2 + ["20 55"]),
        ("Warlord", 385, 10, [WARLORD_ARM, WARLORD_ARM, WARLORD_CARAPACE]),
        ("Warlord-Sinister", 685, 10, ["0", WARLORD_ARM, WARLORD_CARAPACE]),
        ("Warmaster", 850, 12, ["70", "70", "50", *SHOULDERS]),
        ("Warmaster Iconoclast", 850, 12, ["50 50 60", "50 50 60", "40", *SHOULDERS]),
    ],
)
def test_a_titans_scale_and_costs(kind, hull, scale, mounts):
    titan = find(TITAN_CLASSES, kind)
    costs = [" ".join(str(weapon.cost) for weapon in mount) for mount in titan.mounts.values()]
    assert (titan.hull, titan.scale, costs) == (hull, scale, mounts)
