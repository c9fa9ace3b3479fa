"""Each engine's record, and what a battle leaves behind."""

import pytest

from rules.campaign.run import run_again
from rules.engine.recall import Recall
from rules.engine.refusal import Refusal
from rules.games.titans import TITANS
from rules.games.titans.data.models import Service
from rules.games.titans.data.tables import Level
from rules.games.titans.views.sheets import roster_sheet, unit_sheet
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
    duel.report(OURS, "won")
    duel.report(THEIRS, "lost")
    assert [record(duel, OURS, 0), record(duel, OURS, 1)] == [[1, 1, 0, 0], [1, 1, 1, 0]]
    assert [record(duel, THEIRS, 0), record(duel, THEIRS, 1)] == [[1, 0, 0, 1], [1, 0, 0, 0]]
    again(duel)
    assert duel.sheet().damage.levels == duel.sheet(THEIRS).damage.levels == {}
    assert duel.sheet(THEIRS).name == "reaver"


def test_with_lasting_damage_unrepairable_damage_and_losses_stay():
    duel = fought(lasting_damage=True)
    duel.report(OURS, "won")
    duel.report(THEIRS, "lost")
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
        (OURS, "won", {} if mustered else {"victims": ["2.u1"], "lost": ["u1"]}),
        (THEIRS, "lost", {} if mustered else {"victims": ["1.u1"], "lost": ["u1"]}),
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
    assert "Lasting: Legs: Major" in duel.report(OURS, "draw", answers).text


def test_a_refit_leaves_lasting_damage_on_the_mount():
    warlord = engine("warlord")
    warlord.damage.write("carapace-r", Level.MAJOR)
    duel = Duel(warlord, mustered=False, lasting_damage=True)
    duel.do("edit", OURS, {"carapace-l": "Havoc Rack", "carapace-r": "Havoc Rack"}, subject="u1")
    assert duel.roster(OURS).engines[0].damage.levels == {"carapace": Level.MAJOR}


def test_cracked_armour_follows_a_refit_and_shows_again_after_a_repair():
    warlord = engine("warlord")
    warlord.damage.write("carapace-r", Level.CRACKED)
    warlord.damage.cracked = ["carapace-r"]
    duel = Duel(warlord, mustered=False, lasting_damage=True)
    duel.do("edit", OURS, {"carapace-l": "Havoc Rack", "carapace-r": "Havoc Rack"}, subject="u1")
    duel.act("muster", unit="")
    for level in ("superficial", "repaired"):
        duel.mark("carapace", level)
    assert duel.level("carapace", OURS) is Level.CRACKED


def test_an_organiser_corrects_a_record_and_brings_back_a_wreck():
    duel = fought(lasting_damage=True)
    duel.report(THEIRS, "lost")
    answers = {"kills": 2, "losses": 0, "reason": "Misread", "wrecked": False}
    answers |= {"parts/u1": ["legs"], "level/u1/legs": "Major"}
    duel.do("adjust", THEIRS, answers, subject="u1")
    reaver = duel.roster(THEIRS).engines[0]
    assert record(duel, THEIRS) == [1, 0, 2, 0]
    assert (reaver.wrecked, reaver.damage.levels) == (False, {"legs": Level.MAJOR})
    assert duel.roster(THEIRS).fallen == []


def test_a_wreck_that_is_renamed_and_brought_back_leaves_the_fallen():
    duel = fought(lasting_damage=True)
    duel.report(THEIRS, "lost")
    duel.do("edit", THEIRS, {"name": "Old Iron"}, subject="u1")
    duel.do("adjust", THEIRS, {"reason": "Misread", "wrecked": False}, subject="u1")
    assert duel.roster(THEIRS).fallen == []


def test_a_wreck_that_is_brought_back_leaves_its_namesake_among_the_fallen():
    duel = Duel(["reaver", "reaver"], mustered=False, lasting_damage=True)
    for unit, wrecked, why in (
        ("u1", True, "Sunk"),
        ("u2", True, "Burnt"),
        ("u1", False, "Raised"),
    ):
        duel.do("adjust", OURS, {"reason": why, "wrecked": wrecked}, subject=unit)
    assert [fallen.fate for fallen in duel.roster(OURS).fallen] == ["Burnt"]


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
    duel.report(OURS, "lost")
    assert [e.id for e in duel.roster(OURS).engines if e.record] == ["u7", "u200"]


def test_a_kill_can_be_claimed_after_its_owner_has_reported_and_removed_the_wreck():
    duel = Duel("warhound", mustered=False, lasting_damage=True)
    duel.report(THEIRS, "lost", {"lost": ["u1"]})
    duel.do("remove", THEIRS, subject="u1")
    assert "Kill: reaver" in duel.report(OURS, "won").text


def card(duel, unit="u1"):
    return {b.heading: [*b.lines] for b in unit_sheet(duel.game(OURS, subject=unit)).blocks}


def test_a_roster_does_not_grow_and_its_cards_still_tell_each_battle():
    duel, sizes = Duel("warhound", mustered=False), set()
    for _ in range(5):
        duel.report(OURS, "won", {"victims": ["2.u1"]})
        duel.report(THEIRS, "lost")
        sizes.add(len(duel.loaded.stored["roster/1"].body))
        duel.number = duel.battle(OURS, THEIRS)
    assert len(sizes) == 1
    assert record(duel, OURS) == [5, 5, 5, 0]
    for number in range(1, 6):
        assert card(duel)[f"Battle {number} v Theirs · won"] == ["Kill: reaver", "Survived"]


def test_the_lines_that_a_roster_already_has_stay_on_its_card_and_in_its_totals():
    veteran = engine("warhound")
    veteran.record = [Service(occasion="Long ago", battles=1, kills=2, notes=["Survived"])]
    duel = Duel(veteran, mustered=False)
    duel.report(OURS, "lost")
    assert record(duel, OURS) == [2, 0, 2, 0]
    assert [*card(duel)][-2:] == ["Long ago", "Battle 1 v Theirs · lost"]


def test_a_tap_writes_only_its_own_side_which_stops_growing():
    duel, sizes = Duel("banelord"), []
    duel.mark("arm-l", "catastrophic")
    before = dict(duel.loaded.stored)
    for _ in range(30):
        duel.drop_shields(1, OURS)
        assert [k for k, now in duel.loaded.stored.items() if now != before[k]] == ["side/1/1"]
        duel.act("shield", "+")
        duel.mark("arm-l", "catastrophic")
        sizes.append(len(duel.loaded.stored["side/1/1"].body))
    assert sizes[-1] == sizes[-5] < 6_500


def test_what_is_too_old_to_be_kept_still_counts_after_a_correction():
    duel = Duel("banelord")
    duel.mark("generators", "major/2")
    duel.drop_shields(1, OURS)
    for sign in "-+" * 35:
        duel.act("shield", sign)
    duel.mark("legs", "major")
    duel.correct(legs="Cracked")
    assert "Shields 3 up · 1 down · 2 lost" in duel.text()


def test_a_mustered_side_is_no_larger_for_the_engines_left_at_home():
    sizes = set()
    for engines in (100, 200):
        duel = Duel(["warhound"] * engines, mustered=False)
        duel.act("muster", answers={"engines": ["u1"]}, unit="")
        sizes.add(len(duel.loaded.stored["side/1/1"].body))
    assert len(sizes) == 1 and max(sizes) < 1_000


def test_the_card_tells_of_kills_losses_and_new_lasting_damage():
    duel = fought(lasting_damage=True)
    ours, theirs = duel.report(OURS, "won"), duel.report(THEIRS, "lost")
    assert (ours.summary, theirs.summary) == ("1 kill · no losses", "1 loss")
    assert ours.news[0].startswith("🩹 banelord: Left Arm Major, ")
    assert ours.news[1:] == ["💥 subjugator destroyed reaver"]
    assert theirs.news == ["💀 reaver is lost for good"]
    assert "Legs: Major" in roster_sheet(duel.game(OURS)).blocks[0].lines[1]
    again(duel)
    assert duel.report(OURS, "won").news == []


def test_a_report_that_overrules_its_sheet_says_so():
    done = fought().report(THEIRS, "lost", {"lost/2.u1": []})
    assert done.news == ["❗ reaver survives, though its sheet shows it destroyed"]


def test_damage_that_does_not_last_is_not_dropped_in_silence():
    duel = Duel("reaver", mustered=False, lasting_damage=True)
    answers = {"damaged": ["u1"], "parts/u1": ["head"], "level/u1/head": "Superficial"}
    (told,) = duel.report(OURS, "draw", answers).run.log.private
    assert told.lines == ["Head: Superficial → No damage"]


def test_a_kill_with_nobody_to_make_it_returns_to_who_fought():
    duel = Duel(["reaver", "questor"], mustered=False)
    with pytest.raises(Refusal, match="needs an engine that fought") as refused:
        duel.report(OURS, "won", {"fought": [], "victims": ["2.u1"]})
    assert refused.value.question == "fought"


def test_namesakes_are_told_apart_by_number_at_home_and_by_battlegroup_abroad():
    duel = Duel(["subjugator", "subjugator", "reaver"], "reaver")
    done = duel.act("attack", "arm-l", {"level/2.u1/1": "catastrophic"}, dice=[4, 1, 6], unit="u2")
    assert done.text.startswith("subjugator #2: ")
    assert done.throws[1].label == "Hit 1 on reaver (Theirs) · Front"
    assert (duel.drawn().title, duel.drawn(THEIRS).title) == ("subjugator #1", "reaver (Theirs)")
    assert duel.report(OURS, "won").news == ["💥 subjugator #2 destroyed reaver (Theirs)"]


def test_a_report_keeps_its_kills_when_a_correction_lengthens_the_enemys_list():
    duel = Duel("reaver", ["questor"] * 26, mustered=False)
    duel.do("result", OURS, {"result": "won"}, battle=duel.number)
    as_given = Recall(old={"victims": ["2.u3"]}, is_report=True, take_defaults=True)
    replayed = run_again(TITANS.action("postbattle"), duel.game(OURS, duel.number), as_given)
    assert (replayed.stop, replayed.game.roster.engines[0].kills) == (None, 1)
