"""Each engine's record, and what a battle leaves behind."""

import pytest

from rules.engine.refusal import Refusal
from rules.games.titans.tables import Level
from tests.games.titans.duel import OURS, THEIRS, Duel, engine


def record(table, roster, at=0):
    held = table.roster(roster).engines[at]
    return [held.total(figure) for figure in ("battles", "victories", "kills", "losses")]


def fought(**settings):
    """Our second engine destroys their first, and our first is battered."""
    duel = Duel(["banelord", "subjugator"], ["reaver", "questor"], **settings)
    duel.act("attack", "arm-l", {"level/2.u1/1": "catastrophic"}, dice=[4, 1, 6], unit="u2")
    for part, level in [
        ("arm-l", "major"),
        ("arm-r", "superficial"),
        ("tail", "cracked"),
        ("generators", "superficial"),
        ("legs", "major"),
        ("head", "major"),
        ("reactor", "major"),
    ]:
        duel.mark(part, level)
    duel.act("missile", "-")
    duel.drop_shields(2, OURS)
    return duel


def again(duel):
    duel.number = duel.battle(OURS, THEIRS)
    for roster in (OURS, THEIRS):
        duel.act("muster", roster=roster, unit="")


def test_kills_and_losses_come_from_the_sheets_and_damage_then_clears():
    duel = fought()
    duel.report(OURS, "I won")
    duel.report(THEIRS, "I lost")
    assert [record(duel, OURS, 0), record(duel, OURS, 1)] == [[1, 1, 0, 0], [1, 1, 1, 0]]
    assert [record(duel, THEIRS, 0), record(duel, THEIRS, 1)] == [[1, 0, 0, 1], [1, 0, 0, 0]]
    again(duel)
    assert duel.sheet().damage.levels == duel.sheet(THEIRS).damage.levels == {}
    assert duel.sheet(THEIRS).name == "reaver"


def test_with_lasting_damage_unrepairable_damage_and_losses_stay():
    duel = fought(lasting_damage=True)
    duel.report(OURS, "I won")
    duel.report(THEIRS, "I lost")
    assert [fallen.name for fallen in duel.roster(THEIRS).fallen] == ["reaver"]
    again(duel)
    sheet = duel.sheet()
    assert sheet.damage.levels == {
        "arm-l": Level.MAJOR,
        "tail": Level.CRACKED,
        "generators": Level.SUPERFICIAL,
        "legs": Level.MAJOR,
    }
    assert (sheet.shields_up, sheet.missiles, sheet.damage.head_gun_lost) == (5, 6, True)
    assert duel.sheet(THEIRS).name == "questor"


@pytest.mark.parametrize("mustered", [True, False])
@pytest.mark.parametrize("lasting", [True, False])
def test_either_order_of_reporting_gives_the_same_rosters(lasting, mustered):
    reports = [
        (OURS, "I won", {} if mustered else {"victims": ["2.u1"], "lost": ["u1"]}),
        (THEIRS, "I lost", {} if mustered else {"victims": ["1.u1"], "lost": ["u1"]}),
    ]
    rosters = []
    for order in (reports, reports[::-1]):
        cold = Duel("warhound", mustered=False, lasting_damage=lasting)
        duel = fought(lasting_damage=lasting) if mustered else cold
        for report in order:
            duel.report(*report)
        rosters.append([duel.roster(OURS), duel.roster(THEIRS)])
    assert rosters[0] == rosters[1]
    assert record(duel, THEIRS)[3] == 1


def test_a_report_with_no_sheets_asks_for_lasting_damage():
    duel = Duel("reaver", mustered=False, lasting_damage=True)
    answers = {"damaged": ["u1"], "parts/u1": ["legs"], "level/u1/legs": "Major"}
    assert "Lasting: Legs: Major" in duel.report(OURS, "A draw", answers).text


def test_a_refit_leaves_lasting_damage_on_the_mount():
    warlord = engine("warlord")
    warlord.damage.write("carapace-r", Level.MAJOR)
    duel = Duel(warlord, mustered=False, lasting_damage=True)
    duel.do("edit", OURS, {"carapace-l": "Havoc Rack", "carapace-r": "Havoc Rack"}, subject="u1")
    assert duel.roster(OURS).engines[0].damage.levels == {"carapace": Level.MAJOR}


def test_an_organiser_corrects_a_record_and_brings_back_a_wreck():
    duel = fought(lasting_damage=True)
    duel.report(THEIRS, "I lost")
    answers = {"kills": 2, "losses": 0, "reason": "Misread", "wrecked": False}
    answers |= {"parts/u1": ["legs"], "level/u1/legs": "Major"}
    duel.do("adjust", THEIRS, answers, subject="u1")
    reaver = duel.roster(THEIRS).engines[0]
    assert record(duel, THEIRS) == [1, 0, 2, 0]
    assert (reaver.wrecked, reaver.damage.levels) == (False, {"legs": Level.MAJOR})
    assert duel.roster(THEIRS).fallen == []


def test_mustering_again_keeps_the_marks():
    duel = fought()
    duel.act("muster", answers={"engines": ["u2"]}, unit="")
    assert duel.buttons() == []
    with pytest.raises(Refusal, match="No mustered engine"):
        duel.mark("legs", "major")
    duel.act("muster", answers={"engines": ["u1", "u2"]}, unit="")
    assert duel.level("legs", OURS) is Level.MAJOR


def test_a_battlegroup_of_200_is_full_and_musters_8():
    duel = Duel(["warhound"] * 200, mustered=False)
    with pytest.raises(Refusal, match="holds 200"):
        duel.do("add", OURS)
    with pytest.raises(Refusal, match="Pick 8 at most"):
        duel.act("muster", answers={"engines": [f"u{n}" for n in range(1, 10)]}, unit="")
    duel.act("muster", answers={"engines": ["u7", "u200"]}, unit="")
    duel.report(OURS, "I lost")
    assert [e.id for e in duel.roster(OURS).engines if e.record] == ["u7", "u200"]


def test_a_kill_can_be_claimed_after_its_owner_has_reported_and_removed_the_wreck():
    duel = Duel("warhound", mustered=False, lasting_damage=True)
    duel.report(THEIRS, "I lost", {"lost": ["u1"]})
    duel.do("remove", THEIRS, subject="u1")
    assert "Kill: reaver" in duel.report(OURS, "I won").text
