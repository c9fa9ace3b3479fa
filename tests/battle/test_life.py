"""The tables of a battle's and a seat's life, and the controls that are drawn from them."""

import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from rules.battle import controls, life
from rules.battle.life import Move, Mover
from rules.battle.model import Backing, Battle, Seat, Status
from rules.battle.outcome import Outcome, own_first
from rules.battle.seats import SEAT_LIFE, SeatMove, SeatStatus
from rules.campaign.commitment import seat_status
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.season import REPORT
from tests.games.champions.scenes import table_with

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ALICE, BOB, ORGANISER = Mover(team=0), Mover(team=1), Mover(is_organiser=True)


def battle_after(*moves, names="AB"):
    seats = [Seat(name=name, team=at, roster=at + 1) for at, name in enumerate(names)]
    battle = Battle(number=1, opened=NOW, seats=seats)
    for move, mover in moves:
        life.make(battle, move, mover)
    return battle


def labels(battle):
    offered = [*controls.buttons(battle, game_has_musters=True), *controls.menu(battle)]
    return [button.label for button in offered]


def test_a_claim_alone_can_be_struck_out_by_either_player():
    for mover in (ALICE, BOB):
        battle = battle_after((Move.GIVE_RESULT, ALICE), (Move.DIDNT_HAPPEN, mover))
        assert battle.status == Status.VOID


def test_once_a_report_has_rolled_striking_out_calls_an_organiser():
    battle = battle_after((Move.GIVE_RESULT, ALICE))
    life.note_report_dice(battle)
    assert (battle.backing, battle.counts) == (Backing.DICE, False)
    life.make(battle, Move.DIDNT_HAPPEN, BOB)
    assert (battle.status, battle.disputed_by) == (Status.DISPUTED, 1)


def test_only_the_team_that_disputed_can_withdraw():
    battle = battle_after((Move.GIVE_RESULT, ALICE), (Move.DISPUTE, BOB))
    with pytest.raises(Refusal, match="already disputed"):
        life.make(battle, Move.WITHDRAW_DISPUTE, ALICE)
    life.make(battle, Move.WITHDRAW_DISPUTE, BOB)
    assert (battle.status, battle.disputed_by) == (Status.PLAYED, None)


def test_a_ruling_counts_with_no_report_and_no_player_can_make_one():
    battle = battle_after()
    with pytest.raises(Refusal):
        life.make(battle, Move.RULE_ON_RESULT, ALICE)
    life.make(battle, Move.RULE_ON_RESULT, ORGANISER)
    assert (battle.backing, battle.counts) == (Backing.RULING, True)


def test_someone_with_no_seat_makes_no_players_move():
    with pytest.raises(Refusal):
        life.make(battle_after(), Move.DIDNT_HAPPEN, ORGANISER)


def test_no_two_rows_answer_the_same_move():
    for status in Status:
        for move in Move:
            rows = [row for row in life.LIFE if (row.status, row.move) == (status, move)]
            cases = [(row.who, backing) for row in rows for backing in row.backed_by]
            assert len(cases) == len(set(cases)), (status, move)


def test_the_card_stops_offering_allies_once_a_report_is_confirmed():
    battle = battle_after((Move.GIVE_RESULT, ALICE))
    assert "Add ally" in labels(battle) and "Amend" not in labels(battle)
    battle.seats[0].reported = NOW
    assert "Add ally" not in labels(battle) and "Amend" in labels(battle)
    assert [label for label in labels(battle) if "Close" in label] == ["Close with defaults: B"]


def test_a_battle_is_a_list_of_teams():
    battle = battle_after((Move.GIVE_RESULT, BOB), names="ABC")
    battle.end_with(Outcome("won", (50, 20, 45)).ending(battle, 1))
    assert battle.score == (20, 50, 45)
    assert own_first(battle, 2) == (45, 20, 50)
    assert battle.summary_with_score == "B beat C and A 50-45-20"
    assert [battle.margin(team) for team in range(3)] == [-30, 5, -5]


def test_a_seat_goes_where_its_table_says():
    table = table_with()
    battle = table.battle(1, 2)

    def status():
        return seat_status(table.game(1, battle))

    def undo_report():
        game = table.game(1, battle)
        REPORT.undo(game, Log())
        table.keep(game)

    moves = [
        (SeatMove.PLAY, lambda: table.do("muster", 1, battle=battle)),
        (SeatMove.WITHDRAW, lambda: table.do("withdraw", 1, battle=battle)),
        (SeatMove.BIND, lambda: table.do("result", 2, {"result": "draw"}, battle=battle)),
        (SeatMove.REPORT, lambda: table.do("postbattle", 1, battle=battle)),
        (SeatMove.UNDO_REPORT, undo_report),
    ]
    assert status() is SeatStatus.FREE
    for move, make in moves:
        expected = SEAT_LIFE[status(), move]
        make()
        assert status() is expected, move


def test_nothing_in_the_bot_decides_from_a_battles_status():
    asks = re.compile(r"battle\.status\b|\bStatus\b|\.is_(live|played|disputed|void)\b|\.backing\b")
    sources = (Path(__file__).parents[2] / "bot").rglob("*.py")
    assert [path.name for path in sources if asks.search(path.read_text("utf-8"))] == []
