"""Several units of one datasheet, in a points update."""

from itertools import permutations
from unittest.mock import patch

import pytest

from rules.common import import_matching
from rules.common.import_matching import match
from rules.games.crusade.data.models import Unit
from rules.lists import ListedUnit
from tests.games.crusade.sample import ORKS, join
from tests.games.crusade.test_import import file, squad
from tests.season.play.scenes import void


def held(*sizes):
    return [
        Unit(id=f"u{n}", name=f"Named {n}", datasheet="Squad", points=points, models=models)
        for n, (points, models) in enumerate(sizes, 1)
    ]


@pytest.mark.parametrize(
    ("units", "listed", "meant"),
    [
        ([(80, 0), (160, 0)], [(150, None), (75, None)], {"u1": 75, "u2": 150}),
        ([(80, 0), (160, 0)], [(150, None)], {"u2": 150}),
        ([(80, 0), (160, 0)], [(125, None), (250, None)], {"u1": 125, "u2": 250}),
        ([(160, 0)], [(75, None), (150, None)], {"u1": 150}),
        ([(80, 5), (110, 5)], [(105, 5), (85, 5)], {"u1": 85, "u2": 105}),
        ([(120, 5), (100, 10)], [(115, 9)], {"u2": 115}),
    ],
)
def test_each_takes_the_entry_nearest_its_size_in_any_order(units, listed, meant):
    for ours in permutations(held(*units)):
        for theirs in permutations(squad(points, models=models) for points, models in listed):
            pairs = match(ours, theirs)
            assert {unit.id: theirs[at].points for at, unit in pairs.items()} == meant


def test_a_living_replacement_comes_before_a_nearer_dead_unit():
    dead, living = held((110, 0), (130, 0))
    assert match([dead, living], [squad(112)], lambda unit: unit is dead) == {0: living}


@pytest.fixture
async def veterans(club, alice, bob):
    await club.start("crusade", answers={"Which rules": "Club"})
    await join(alice, "Host\nIntercessors, 80\nIntercessors, 160\nCaptain, 80", "Marines")
    await join(bob, ORKS, "Orks")
    await alice.run("roster edit", {"Name": "Old Guard"}, unit="u2")
    await alice.run("postbattle", {"Marked": "Old Guard"}, opponent=bob, result="won")


UPDATE = file("Host\nIntercessors, 150\nIntercessors, 75\nCaptain, 80")


async def cards(player):
    return [(unit["points"], unit["xp"]) for unit in (await player.export())["units"][:2]]


async def test_a_renamed_twin_keeps_its_own_size(veterans, alice):
    await alice.run("roster import", file=UPDATE)
    assert await cards(alice) == [(75, 1), (150, 4)]


async def test_an_import_that_paired_by_list_order_stays_as_stored(veterans, club, alice):
    def in_order(units, listed, gone):
        return dict(zip(listed, units, strict=False))

    with patch("rules.common.import_matching._by_size", in_order):
        await alice.run("roster import", file=UPDATE)
    await void(club, 1)
    assert await cards(alice) == [(150, 0), (75, 0)]


def test_former_datasheets_that_a_list_does_not_name_are_not_each_tried(monkeypatch):
    """An edited export can hold thousands, and trying each against all the others took minutes."""
    tried = []
    monkeypatch.setattr(import_matching, "was_once", lambda unit, name: tried.append(name))
    former = [f"Squad {n}" for n in range(2_000)]
    held = Unit(id="u1", name="Old", datasheet="Tank", points=1, former_datasheets=former)
    import_matching.match([held], [ListedUnit(name="Squad 7", points=1)])
    assert tried == ["Squad 7"]
