"""A Supply Limit is the starting limit in force, plus whatever was bought or granted."""

import pytest

from rules.common.forces.supply import raise_limit
from rules.engine.log import Log
from rules.games.crusade import CRUSADE
from rules.games.crusade.data.models import OrderOfBattle
from tests.season.play.scenes import exported, fight, join, season, void

both_games = pytest.mark.parametrize("system", ["crusade", "heresy"])
PRIZE = """counter = [{ name = "Glory", holder = "roster" }]
award = [
  { counter = "Glory", amount = { won = 1, draw = 0, lost = 0 } },
  { counter = "Requisition Points", rank_by = "Glory", amount = [2] },
]"""


def pack(system, *limits, more=""):
    phases = (f'{{ name = "P{n}", settings = {{ starting_supply = {n} }} }}' for n in limits)
    text = f'name = "Test"\nsystem = "{system}"\nphase = [{", ".join(phases)}]\n{more}'
    return ("pack.toml", text.encode())


async def limits(*players):
    return [(await player.export())["supply_limit"] for player in players]


async def grant(club, player, points):
    answers = {"Grant what": "Supply Limit", "Supply Limit": points, "Reason": "Painted"}
    await club.organiser.run("organiser grant", answers, player=player)


async def undo(player):
    assert "✓" in (await (await player.slash("undo")).tap("Undo")).text


@both_games
async def test_phases_that_are_loaded_after_the_first_has_ended(club, olive, system):
    a, b, *_ = await season(club, pack(system, 1_000), system=system)
    await grant(club, a, 200)
    await olive.run("organiser phase")
    await olive.run("organiser pack", file=pack(system, 1_000, 1_500, 2_000))
    assert await limits(a, b) == [1_700, 1_500]
    await olive.run("organiser phase")
    assert await limits(a, b) == [2_200, 2_000]
    assert "100/2,200 pts" in (await a.slash("roster show")).text
    everyone = (await exported(club))["rosters"]
    assert [roster["supply_limit"] for roster in everyone] == [2_200, 2_000, 2_000, 2_000]


@both_games
async def test_a_force_that_is_retired_over_a_phases_end(club, olive, system):
    a, b, *_ = await season(club, pack(system, 1_000, 1_500, 2_000), system=system)
    await olive.run("organiser retire", player=a)
    await olive.run("organiser phase")
    await olive.run("organiser retire", player=a)
    await olive.run("organiser phase")
    assert await limits(a, b) == [2_000, 2_000]


@both_games
async def test_a_phase_that_is_undone_and_redone_around_a_new_player(club, olive, system):
    a, *_ = await season(club, pack(system, 1_000, 1_500, 2_000), system=system)
    await olive.run("organiser phase")
    late = await join(club.player("late"), "Late", system=system)
    await undo(olive)
    assert await limits(a, late) == [1_000, 1_000]
    for _ in range(2):
        await olive.run("organiser phase")
    assert await limits(a, late) == [2_000, 2_000]


@both_games
async def test_the_setting_is_for_later_joiners_until_a_phase_sets_it(club, olive, system):
    a, b, *_ = await season(club, pack(system, 1_000, 1_500, 2_000), system=system)
    await grant(club, a, 200)
    await olive.run("organiser phase")
    for limit in (750, 2_000):
        change = {"Change which": "Starting Sup", "Starting Sup": limit}
        await olive.run("organiser settings", change)
    late = await join(club.player("late"), "Late", system=system)
    await grant(club, b, 100)
    assert await limits(a, b, late) == [1_700, 1_600, 2_000]
    await olive.run("organiser phase")
    assert "Everyone's Supply Limit is 2,000" in club.posts("P1500 ends")[0]
    assert await limits(a, b, late) == [2_200, 2_100, 2_000]


async def test_an_organiser_adjusts_the_limit_that_is_shown(club, olive):
    a, *_ = await season(club, pack("crusade", 1_000, 1_500, 2_000), system="crusade")
    await olive.run("organiser phase")
    await olive.run("organiser adjust", {"Supply Limit": 1_400, "Reason": "Agreed"}, player=a)
    assert await limits(a) == [1_400]
    await olive.run("organiser phase")
    assert await limits(a) == [1_900]


async def test_an_export_brings_the_limit_that_it_shows(club, olive):
    a, *_ = await season(club, pack("crusade", 1_000, 1_500, 2_000), system="crusade")
    await olive.run("organiser phase")
    await a.slash("roster export")
    file, late = ("a.json", club.file(a.message, ".json")), club.player("late")
    await late.run("roster import", file=file)
    assert await limits(late) == [1_500]
    await olive.run("organiser phase")
    assert await limits(late) == [2_000]


@pytest.fixture
async def upgraded(club, olive, monkeypatch):
    """A season as format 2 left it: A beat B and took the prize, and the next phase paid a rise."""

    def pay_the_rise(game, before, by_phase, log):
        for force in game.rosters:
            raise_limit(force, game.settings.starting_supply - before.starting_supply, Log())

    def found_with_a_stored_limit(settings, **who):
        return OrderOfBattle(supply_limit=settings.starting_supply, rp=settings.starting_rp, **who)

    with monkeypatch.context() as old:
        old.setitem(vars(CRUSADE), "settings_changed", pay_the_rise)
        old.setattr(OrderOfBattle, "founded", found_with_a_stored_limit)
        file = pack("crusade", 1_000, 1_500, 2_000, more=PRIZE)
        a, b, c, _ = await season(club, file, system="crusade")
        await grant(club, a, 200)
        await fight(c, b, result="draw")
        await fight(a, b)
        await olive.run("organiser phase")
    return a, b, c


async def test_the_upgrade_changes_no_limit_and_the_next_phase_counts_from_it(upgraded, olive):
    assert await limits(*upgraded) == [1_700, 1_500, 1_500]
    await olive.run("organiser phase")
    assert await limits(*upgraded) == [2_200, 2_000, 2_000]
    await undo(olive)
    assert await limits(*upgraded) == [1_700, 1_500, 1_500]
    await undo(olive)
    assert await limits(*upgraded) == [1_200, 1_000, 1_000]


@pytest.mark.parametrize(("battle", "rp"), [(1, 5 + 1 + 2 + 2), (2, 5)])
@pytest.mark.parametrize("phase_first", [False, True])
async def test_a_correction_behind_an_old_rise_neither_loses_nor_doubles_it(
    club, upgraded, olive, battle, rp, phase_first
):
    if phase_first:
        await olive.run("organiser phase")
    await void(club, battle)
    limit = 2_000 if phase_first else 1_500
    assert await limits(*upgraded) == [limit + 200, limit, limit]
    if not phase_first:
        await olive.run("organiser phase")
        assert await limits(*upgraded) == [2_200, 2_000, 2_000]
    assert (await upgraded[0].export())["rp"] == rp, "A has both prizes, or neither"
