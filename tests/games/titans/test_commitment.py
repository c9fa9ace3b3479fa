"""A battlegroup is committed to its battle, and nothing done in it goes to another engine."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.data.tables import Level
from tests.games.titans.duel import OURS, THEIRS, Duel
from tests.games.titans.sample import REAVER, WARLORD, tap, text

LATE = {"class": "subjugator", "name": "Late"}


def killing():
    """Our second engine destroys their first."""
    duel = Duel(["warhound", "subjugator"], ["reaver", "questor"], lasting_damage=True)
    duel.act("attack", "arm-l", {"level/2.u1/1": "catastrophic"}, dice=[4, 1, 6], unit="u2")
    return duel


def totals(duel, figure, roster=OURS):
    return [engine.total(figure) for engine in duel.roster(roster).engines]


@pytest.mark.parametrize(
    ("action", "answers"), [("remove", {}), ("edit", {"arm-l": "Castigator Cannon"})]
)
def test_a_mustered_engine_is_neither_removed_nor_refitted(action, answers):
    with pytest.raises(Refusal, match="committed to Battle 1"):
        killing().do(action, OURS, answers, subject="u1")


def test_names_and_the_legion_stay_free():
    duel = killing()
    duel.do("edit", OURS, {"name": "Cur"}, subject="u1")
    duel.do("legion", OURS, {"patron": "Khorne"})
    assert (duel.roster(OURS).engines[0].name, duel.roster(OURS).patron) == ("Cur", "Khorne")


def test_a_mark_commits_a_side_that_was_mustered_without_being_committed():
    duel = Duel("reaver")
    game = duel.game(OURS, duel.number)
    game.side.ids_when_mustered = None
    duel.keep(game)
    duel.drop_shields(1, OURS)
    with pytest.raises(Refusal, match="committed to Battle 1"):
        duel.do("remove", OURS, subject="u1")


def test_the_kill_of_an_engine_that_has_left_the_roster_goes_to_no_other():
    duel = killing()
    game = duel.game(OURS)
    game.roster.engines.pop()
    duel.keep(game)
    duel.report(OURS, "won")
    assert totals(duel, "kills") == [0]


def test_mustering_out_sheds_no_kill_loss_or_damage():
    duel = killing()
    duel.mark("legs", "major")
    duel.do("add", OURS, LATE)
    duel.act("muster", answers={"engines": ["u3"]}, unit="")
    duel.act("muster", answers={"engines": ["u2"]}, unit="", roster=THEIRS)
    duel.report(OURS, "won")
    duel.report(THEIRS, "lost")
    assert (totals(duel, "kills"), totals(duel, "losses", THEIRS)) == ([0, 1, 0], [1, 0])
    assert duel.roster(OURS).engines[0].damage.levels == {"legs": Level.MAJOR}


def test_an_engine_mustered_by_mistake_has_not_fought():
    duel = killing()
    duel.act("muster", answers={"engines": ["u2"]}, unit="")
    duel.report(OURS, "won")
    assert totals(duel, "battles") == [0, 1]


@pytest.mark.parametrize("engines", [[], ["warhound"]])
@pytest.mark.parametrize("ticked", [True, False])
def test_an_engine_added_after_the_result_earns_nothing_unless_ticked(engines, ticked):
    duel = Duel(engines, mustered=False)
    duel.do("result", THEIRS, {"result": "lost"}, battle=duel.number)
    duel.do("add", OURS, LATE)
    late = duel.roster(OURS).engines[-1].id
    done = duel.report(OURS, "won", {"fought": [late]} if ticked else {})
    assert totals(duel, "battles")[-1] == ticked
    assert ("❗ Late was added after the battle began" in done.news) == ticked


def test_a_late_engine_is_not_rearmed_once_it_has_fought():
    duel = Duel("warhound")
    duel.do(
        "add",
        OURS,
        {"class": "warhound", "name": "Late"} | {"arm-l": "Death Storm", "arm-r": "Death Storm"},
    )
    duel.act("muster", answers={"engines": ["u2"]}, unit="")
    game = duel.game(OURS, duel.number)
    game.seat.ids_when_bound = 1
    duel.keep(game)
    duel.act("attack", "arm-l", dice=[1] * 6, unit="u2")
    duel.do("edit", OURS, {"arm-l": "Castigator Cannon"}, subject="u2")
    duel.act("muster", unit="")
    assert duel.sheet(OURS, 1).engine.weapons["arm-l"] == "Death Storm"


async def test_withdrawing_a_muster_takes_its_sheets_down_and_frees_the_roster(battle, alice):
    await (await alice.tap("Withdraw muster", battle.card(1))).finish()
    assert not battle.posts("Banelord · Brass Host") and battle.posts("Reaver · Silken Court")
    await alice.run("roster remove", unit="Dies")
    await (await alice.tap("Muster", battle.card(1))).finish()
    assert battle.posts("Banelord · Brass Host")


@pytest.mark.parametrize("typed", [True, False])
async def test_no_muster_is_withdrawn_after_an_attack_that_only_dropped_a_shield(
    battle, alice, bob, typed
):
    await tap(alice, WARLORD, "R Cara: Doom Burner")
    if typed:
        await (await alice.tap("I rolled at the table")).fill({"Faces": "5"})
    else:
        battle.load_dice(5)
        await alice.tap("Roll")
    for player in (alice, bob):
        assert "has a result or dice" in (await player.tap("Withdraw muster", battle.card(1))).text
    assert "3 up · 1 down" in text(battle, REAVER)
