"""Levelling the field: the underdog's re-rolls."""

from rules.common.forces import armies
from rules.common.seat_figures import team_totals
from rules.common.steps import check_live
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import count
from rules.games.heresy.data.models import Heresy


def rerolls_left(game: Heresy) -> int | None:
    """The re-rolls that this side has left, or None until both sides' CP are known.

    A team gets half the gap, rounded up and dealt evenly among allies. The figure is below 0 where
    a new muster or a correction has closed a gap that was already spent.
    """
    gap = armies.FIELDED_CP.behind(game)
    if gap is None:
        return None
    team, own = game.team.rosters, game.battle.number_of(game.seat)
    each, odd = divmod((gap + 1) // 2, len(team))
    dealt = each + 1 if team.index(game.roster_id) < odd else each
    received = sum(game.side_of(roster).rerolls_given.count(own) for roster in game.battle.rosters)
    used = game.side.rerolls_spent + len(game.side.rerolls_given)
    return dealt + received - used


def _take_reroll(game: Heresy, ask: Ask) -> int:
    check_live(game, "Re-rolls lapse when the battle ends, so go on to /postbattle.")
    armies.FIELDED_CP.ask(game, ask)
    left = rerolls_left(game) or 0
    if left <= 0:
        raise Refusal("You have no underdog re-roll left, so keep the dice as they fell.")
    return left - 1


def compare(game: Heresy, ask: Ask, log: Log) -> None:
    """Level the field against a guest, or a player who has not mustered."""
    ours, theirs = team_totals(game, armies.FIELDED_CP.ask(game, ask, again=True))
    left = max(0, rerolls_left(game) or 0)
    log.line(f"{ours} CP against {theirs}: {count(left, 're-roll')}.")
    if armies.FIELDED_CP.is_stated(game):
        log.offers.append(Button("Change their CP", do("compare")))


def spend_reroll(game: Heresy, ask: Ask, log: Log) -> None:
    log.line(f"Spends a re-roll. {_take_reroll(game, ask)} left.")
    game.side.rerolls_spent += 1


def give_reroll(game: Heresy, ask: Ask, log: Log) -> None:
    left = _take_reroll(game, ask)
    if not game.allies:
        raise Refusal("Re-rolls go only to an ally in this battle, so spend them yourself.")
    allies = [Option(str(game.battle.number_of(ally)), ally.name) for ally in game.allies]
    ally = ask.one("Give a re-roll", Pick("ally", "To whom?", allies))
    game.side.rerolls_given.append(int(ally.id))
    log.line(f"Gives a re-roll to {ally.name}, as their turn starts. {left} left.")
