import pytest

from rules.engine.refusal import Refusal
from rules.season.ledger import deeds, granting, uses
from rules.season.ledger.history import as_phase_opened, as_phases_ended, race
from rules.season.ledger.records import DeedRecord, Earnings, Need, UnitHolder
from rules.season.packs.asking import battle_awards
from tests.season.ledger.league import GUEST, A, B, C, D, League, stored

TEAMS = ("Red", "Red", "Blue", "Blue")
WORLD = """
alliances = ["Red", "Blue"]
place = [{ name = "Mill", kind = "farm" }, { name = "Ford" }, { name = "Keep", kind = "fort" }]
ask = [
  { name = "Where", type = "place", shared = true },
  { name = "Painted", type = "tick" },
]
"""


def points(counter="", more="", amount="{ won = 3, draw = 1 }", score='{ counter = "Points" }'):
    return f"""{WORLD}
    counter = [{{ name = "Points" {counter} }}, {{ name = "Wins", holder = "alliance" }}]
    award = [{{ counter = "Points", amount = {amount} }}, {more}]
    score = [{score}]
    """


def control(words, award='at = "Where", amount = { won = 2 }'):
    return f"""{WORLD}
    counter = [{{ name = "Control", holder = "alliance", per_place = true, {words} }}]
    award = [{{ counter = "Control", {award} }}]
    """


def taking(award, world=WORLD):
    return f'{world}\naward = [{{ {award} }}]\nscore = [{{ places = "any" }}]'


RANKED = points(
    ', holder = "alliance", reset = true', '{ counter = "Wins", rank_by = "Points", amount = [1] }'
)
AT_MILL = {"Where": "Mill"}


def test_a_side_that_never_reports_gets_what_needs_only_the_result():
    league = League(points(more='{ counter = "Points", answers = { Painted = true } }'), *TEAMS)
    battle = league.result(A, C)
    assert league.values("Points") == [0, 0, 0, 0]
    league.report(battle, C, {"Painted": True})
    assert league.values("Points") == [3, 0, 1, 0]


def test_a_disputed_battle_pays_nothing_until_it_is_ruled_on():
    league = League(points(), *TEAMS)
    battle = league.play(A, C)
    battle.status = "disputed"
    assert league.values("Points") == [0, 0, 0, 0]
    battle.status, battle.winner = "played", None
    assert league.values("Points") == [1, 0, 1, 0]


def test_a_margin_is_read_from_the_present_score():
    league = League(points(more='{ counter = "Points", margin_over = 20 }'), *TEAMS)
    battle = league.play(A, C, winner=1, score=(40, 61))
    assert league.values("Points") == [0, 0, 4, 0]
    for battle.score in ((40, 60), None):
        assert league.values("Points") == [0, 0, 3, 0]


def test_allies_each_earn_and_guests_earn_nothing():
    league = League(points(', holder = "alliance"'), *TEAMS)
    league.play([A, B, GUEST], [C])
    league.play(GUEST, D)
    assert league.values("Points") == [6, 0]
    assert league.table("roster") == [("A", 3), ("B", 3), ("C", 0), ("D", 0)]


def test_allies_take_a_place_once():
    solo = WORLD.replace('alliances = ["Red", "Blue"]', "")
    league = League(taking('take = "here", at = "Where", amount = { won = 1 }', solo))
    battle = league.play([A, B], [C, D], AT_MILL)
    [handover] = league.ledger.changed_hands(battle=battle.number)
    assert (handover.place, handover.before, handover.after) == ("Mill", None, A)


def test_allies_share_their_picks():
    league = League(taking('take = "pick", amount = { won = 2 }'), *TEAMS)
    battle = league.result([A, B], [C, D])
    league.report(battle, A, picks=["Mill"])
    second = league.report(battle, B)
    assert granting.may_pick(second, battle, 0) and not granting.may_pick(second, battle, 1)
    assert league.ledger.unpicked[second.position] == 1
    second.picks = ("Mill", "Ford", "Keep")
    assert league.ledger.holders == {"Mill": "Red", "Ford": "Red"}
    assert league.table("roster")[:3] == [("A", 1), ("B", 1), ("C", 0)]


@pytest.mark.parametrize(("holder", "kept"), [("alliance", 0), ("roster", 3)])
def test_a_player_who_changes_alliance_leaves_it_what_they_earned(holder, kept):
    league = League(points(f', holder = "{holder}"'), *TEAMS)
    league.play(A, C)
    league.join(A, "Blue")
    league.play(A, B, winner=None)
    assert league.table("alliance") == [("Red", 4), ("Blue", 1)]
    assert dict(league.table("roster"))["A"] == kept + 1


def test_a_late_report_counts_in_the_phase_that_it_was_fought_in():
    league = League(RANKED, *TEAMS)
    late = league.result(C, A)
    league.end_phase()
    league.play(A, C)
    assert league.values("Wins") == [0, 0]
    league.report(late, C)
    assert (league.values("Wins"), league.values("Points")) == ([0, 1], [3, 0])
    assert league.ledger.leader == "Blue"


def test_undoing_a_phase_end_returns_later_battles_to_that_phase():
    league = League(RANKED, *TEAMS)
    before = stored(league.season)
    league.end_phase()
    league.play(A, C)
    league.season, league.deeds = before, [DeedRecord()]
    assert league.values("Points") == [3, 0]
    league.end_phase()
    assert (league.values("Wins"), league.values("Points")) == ([1, 0], [0, 0])


def test_the_last_phase_resets_nothing_until_another_is_added():
    league = League(RANKED + 'phase = [{ name = "One" }]', *TEAMS)
    league.play(A, C)
    end = league.end_phase()
    assert [(g.holder, g.amount) for g in league.ledger.gains(position=end.position)] == [
        ("Red", 1)
    ]
    assert league.values("Points") == [3, 0]
    with pytest.raises(Refusal, match="last phase has ended"):
        league.end_phase()
    league.adopt(RANKED + 'phase = [{ name = "One" }, { name = "Two" }]')
    assert league.values("Points") == [0, 0]
    with pytest.raises(Refusal, match="reached phase 2"):
        league.adopt(RANKED + 'phase = [{ name = "One" }]')


def test_nobody_leads_a_tied_phase():
    league = League(RANKED, *TEAMS)
    league.play(A, C, winner=None)
    league.end_phase()
    assert (league.ledger.leader, league.values("Wins")) == (None, [0, 0])


def test_notes_follow_the_standings_where_no_award_ranks():
    notes = '[{ text = "All" }, { led = true, text = "Ahead" }, { alliance = "blue", text = "Us" }]'
    text = points() + f'phase = [{{ name = "One" }}, {{ name = "Two", note = {notes} }}]'
    league = League(text, *TEAMS)
    league.play(A, C)
    league.end_phase()
    assert league.notes() == ["All", "Blue: Us", "A: Ahead"]


def test_the_higher_total_collects_first_and_so_holds():
    league = League(
        f"""{WORLD}
        counter = [
          {{ name = "BP", holder = "alliance", per_place = true }},
          {{ name = "Control", holder = "alliance", per_place = true, holds_at = 1 }},
        ]
        award = [{{ counter = "Control", rank_by = "BP", amount = [2, 1] }}]""",
        *TEAMS,
    )
    for side, place in (("Red", "Mill"), ("Blue", "Mill"), ("Blue", "Ford")):
        league.change("BP", side, 1, place)
    league.end_phase()
    assert league.values("Control", "Mill") == [1, 1]
    assert league.ledger.holders == {"Mill": "Blue", "Ford": "Blue"}


def test_a_phase_end_pays_currency_to_each_of_the_leading_alliance():
    award = '{ counter = "rp", rank_by = "Points", amount = [2] }'
    league = League(points(', holder = "alliance"', award), *TEAMS)
    league.play(C, A)
    league.end_phase()
    assert [league.currency(roster) for roster in (A, B, C, D)] == [0, 0, 2, 2]


def test_a_place_is_held_until_another_is_higher():
    league = League(control("holds_at = 2"), *TEAMS)
    held = []
    for winner, loser in ((A, C), (C, A), (C, A)):
        league.play(winner, loser, AT_MILL)
        held.append(league.ledger.holders["Mill"])
    league.change("Control", "Blue", -3, "Mill")
    assert [*held, league.ledger.holders["Mill"]] == ["Red", "Red", "Blue", "Red"]


def test_a_tug_with_no_opponent_cancels_whoever_is_there():
    league = League(control("tug = true"), *TEAMS)
    league.change("Control", "Red", 1, "Mill")
    battle = league.play(C, GUEST, AT_MILL)
    gains = league.ledger.gains(battle=battle.number)
    assert [(gain.holder, gain.amount) for gain in gains] == [("Red", -1), ("Blue", 1)]


def test_a_pool_takes_the_rest_from_the_opponent_as_far_as_they_have_it():
    text = control("pool = 10", 'at = "Where", amount = { won = 6 }')
    league = League(text.replace('"Blue"]', '"Blue", "Green"]'), *TEAMS)
    league.change("Control", "Green", 7, "Mill")
    league.change("Control", "Blue", 2, "Mill")
    league.play(A, C, AT_MILL)
    assert league.values("Control", "Mill") == [3, 0, 7]


@pytest.mark.parametrize(("amount", "total"), [("{ won = 3, lost = 0 }", 3), ("{ won = 3 }", 6)])
def test_first_counts_the_results_that_an_amount_names(amount, total):
    league = League(points(amount=f"{amount}, first = 2"), *TEAMS)
    for winner in (1, 0, 0, 0):
        league.play(A, C, winner=winner)
    assert league.values("Points")[0] == total


def test_currency_is_paid_for_the_first_battles_of_each_phase():
    league = League('award = [{ counter = "Requisition Points", first = 2 }]')
    battles = [league.play(A, opponent) for opponent in (B, C, D)]
    assert [league.currency(roster) for roster in (A, B, C, D)] == [2, 1, 1, 1]
    battles[0].status = "disputed"
    league.play(A, B)
    assert league.currency(A) == 2
    league.end_phase()
    league.play(A, B)
    assert league.currency(A) == 3


def test_a_unit_counter_goes_to_each_unit_named():
    league = League(points(', holder = "unit", max = 5', amount="{ won = 3 }, first = 2"), *TEAMS)
    for units in (["u1", "u2"], ["u1"], ["u2"]):
        battle = league.result(A, C)
        league.report(battle, A, units={"Points": units})
    awards = battle_awards(league.pack, 1)
    asked = [granting.unit_counters(league.pack, awards, {}, battle, team) for team in (0, 1)]
    assert asked == [["Points"], []]
    assert league.ledger.figures(league.pack.counter("Points")) == {(A, "u1"): 5, (A, "u2"): 3}
    league.change("Points", UnitHolder(A, "u2"), -1)
    assert league.table()[0] == ("A", 7)


def test_a_claim_counts_at_once_and_only_as_often_as_it_pays():
    claims = (
        '{ counter = "Points", claim = "Paint", first = 1 }, { counter = "RP", claim = "paint" }'
    )
    league = League(points(more=claims.replace('"paint"', '"paint", first = 1')), *TEAMS)
    league.claim(A, "Paint")
    with pytest.raises(Refusal, match="pays once a phase"):
        league.claim(A, "Paint")
    assert (league.values("Points")[0], league.currency(A)) == (1, 1)


def test_a_claim_whose_answers_earn_nothing_is_refused():
    award = '{ counter = "Points", claim = "Army", answers = { Painted = true } }'
    with pytest.raises(Refusal, match="earn nothing"):
        League(points(more=award), *TEAMS).claim(A, "Army", {"Painted": False})


def test_what_was_spent_before_a_void_leaves_no_debt():
    league = League(points(", start = 2"), *TEAMS)
    battle = league.play(A, C)
    league.change("Points", A, -4)
    assert league.values("Points")[0] == 1
    battle.status = "void"
    assert league.values("Points")[0] == 0
    with pytest.raises(Refusal, match="leave Points at 0"):
        league.change("Points", A, -1)


def test_an_organiser_changes_a_places_holder_and_kind():
    league = League(points(score='{ places = "fort", worth = 2 }'), *TEAMS)
    league.enter(deeds.new_holder(league.ledger, "Mill", "Blue"))
    league.enter(deeds.new_kind(league.ledger, "Mill", "FORT"))
    assert league.table() == [("Blue", 2), ("Red", 0)]
    with pytest.raises(Refusal, match="already held by Blue"):
        deeds.new_holder(league.ledger, "Mill", "Blue")
    league.enter(deeds.new_holder(league.ledger, "Mill", None))
    assert league.ledger.holders == {}


def test_a_changed_pack_keeps_what_was_earned_under_its_old_limits():
    league = League(points(', holder = "alliance", max = 4', amount="3, first = 3"), *TEAMS)
    league.play(A, GUEST)
    league.play(A, GUEST)
    changed = points(', holder = "alliance"', amount="10, first = 3")
    league.adopt(changed.replace("Points", "POINTS").replace("Red", "RED"))
    assert league.table() == [("RED", 4), ("Blue", 0)]
    league.play(A, GUEST)
    league.play(A, GUEST)
    assert league.table()[0] == ("RED", 14)


def test_a_pack_may_drop_what_records_name():
    league = League(control("holds_at = 2"), *TEAMS)
    league.play(A, C, AT_MILL)
    league.end_phase()
    league.adopt('place = [{ name = "Mill" }]\nscore = [{ places = "any" }]')
    assert league.ledger.holders == {}
    assert league.table() == [("A", 0), ("B", 0), ("C", 0), ("D", 0)]


def test_an_undone_report_takes_back_only_its_own_awards():
    league = League(points(more='{ counter = "Points", answers = { Painted = true } }'), *TEAMS)
    battle = league.play(A, C, own={A: {"Painted": True}, C: {"Painted": True}})
    league.earnings[battle.number, A] = Earnings()
    assert league.values("Points") == [3, 0, 1, 0]


def test_the_race_has_a_point_for_each_battle_and_phase_end():
    league = League(RANKED, *TEAMS)
    league.play(A, C)
    league.play(C, A, winner=None)
    league.end_phase()
    league.play(C, A)
    line = [(p.phase, p.battles, *p.scores.values()) for p in race(league.books(), "alliance")]
    assert line == [(1, 0, 0, 0), (1, 1, 3, 0), (1, 2, 4, 1), (1, 2, 4, 1), (2, 3, 0, 3)]
    [then] = as_phases_ended(league.books())
    assert then.figures(league.pack.counter("Points")) == {"Red": 4, "Blue": 1}


def test_a_phase_opens_with_the_income_that_followed_its_resets():
    league = League("""
    place = [{ name = "Mill", holder = "A" }]
    counter = [{ name = "Gold", reset = true }]
    award = [{ counter = "Gold" }, { counter = "Gold", for_each = { places = "any" }, amount = 4 }]
    """)
    league.play(A, B)
    league.end_phase()
    league.play(A, C)
    assert as_phase_opened(league.books(), 2).figures(league.pack.counter("Gold")) == {A: 4}


def test_a_claim_from_a_phase_whose_opening_is_undone_uses_up_the_one_before():
    league = League("""
    counter = [{ name = "Points" }]
    award = [{ counter = "Points", claim = "Paint", first = 1 }]""")
    before = stored(league.season)
    end = league.end_phase()
    league.claim(A, "Paint")
    league.season = before
    league.deeds.remove(end)
    with pytest.raises(Refusal, match="once a phase"):
        league.claim(A, "Paint")
    league.end_phase()
    league.claim(A, "Paint")
    assert league.values("Points") == [2, 0, 0, 0]


def test_counting_an_awards_uses_folds_nothing_for_claims_that_never_had_it(monkeypatch):
    """A report with a limited award counts them on every click."""
    league = League("""
    place = [{ name = "Mill", holder = "A" }]
    counter = [{ name = "Points" }]
    award = [
      { counter = "Points", claim = "Hold" },
      { counter = "Points", claim = "Paint", first = 1 },
    ]""")
    league.claim(A, "Hold")
    league.deeds[-1].deed.needs = [Need(place="Mill", holder=A)]
    monkeypatch.delattr(uses, "fold")
    league.claim(A, "Paint")
    assert league.values("Points") == [2, 0, 0, 0]
