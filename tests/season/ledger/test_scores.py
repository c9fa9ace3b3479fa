"""The pack's word `scores`."""

from rules.battle.model import Seat
from rules.games.crusade import CRUSADE
from rules.season.packs import files
from rules.season.packs.checking import load
from rules.season.packs.preview import preview
from tests.season.ledger.league import GUEST, A, B, C, D, League, pack_of


def test_scores_for_add_up_and_a_battle_with_no_score_or_no_report_counts_nothing():
    league = League('score = [{ scores = "for", worth = 2 }]')
    league.play(A, B, score=(30, 12))
    league.play(B, GUEST, score=(9, 1))
    league.play(C, A)
    league.result(D, A, score=(99, 0))
    assert league.table() == [("A", 60), ("B", 42), ("C", 0), ("D", 0)]


def test_the_difference_is_from_the_best_enemy():
    league = League('score = [{ scores = "difference" }]')
    battle = league.result(A, B, score=(50, 20, 45))
    battle.seats.append(Seat(name="C", team=2, roster=C))
    league.report(battle, A)
    assert league.table() == [("A", 5), ("D", 0), ("C", -5), ("B", -30)]


def test_partners_each_have_the_score_and_the_alliance_that_they_fought_for_has_it_once():
    pack = 'alliances = ["Red", "Blue"]\nscore = [{ scores = "for" }]'
    league = League(pack, "Red", "Red", "Blue", "Blue")
    league.play([A, B], [C, D], score=(40, 25))
    league.join(A, "Blue")
    assert league.table() == [("A", 40), ("B", 40), ("C", 25), ("D", 25)]
    assert league.table("alliance") == [("Red", 40), ("Blue", 25)]


def test_a_later_pack_counts_the_scores_of_earlier_battles():
    league = League('counter = [{ name = "Points" }]')
    league.play(B, A, score=(7, 3))
    league.adopt('score = [{ scores = "for" }]')
    assert league.table()[:2] == [("B", 7), ("A", 3)]


def test_the_preview_says_what_the_word_means_and_a_download_keeps_it():
    pack = pack_of(
        'score = [{ scores = "For", worth = 2 }]\ntiebreak = [{ scores = "difference" }]'
    )
    (lines,) = (block.lines for block in preview(pack, CRUSADE) if block.heading == "Standings")
    assert lines[:2] == ["Players score 2 × scores for", "Ties go by score difference"]
    assert "own scores" in lines[2] and "best enemy" in lines[3] and "counts 0" in lines[4]
    assert load(files.write(pack), CRUSADE) == pack
