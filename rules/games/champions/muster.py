"""Before and during a game: the Secret Mission and Underdog bonuses."""

from rules.common.steps import check_nothing_owed, check_reported, seat_figures
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count
from rules.games.champions.models import Champions, CompanySide
from rules.games.champions.tables import HONOURS_AN_UNDERDOG_BONUS, SECRET_MISSION, SECRET_MISSIONS


def open_side(game: Champions) -> CompanySide:
    return CompanySide(honours=game.roster.honours, games=game.roster.games)


def check_ready(game: Champions) -> None:
    """Honours and upgrades are settled before the next scenario."""
    check_reported(game)
    check_nothing_owed(game)


def underdog_bonuses(game: Champions) -> int | None:
    """This side's bonuses, or None until the player has given a figure that Warclerk lacks."""
    seats = game.battle.seats
    sides = [game.side_of(seat.roster) for seat in seats if seat.roster]
    honours = game.side.honours_stated
    if len(honours) != len(seats):
        if len(sides) < len(seats) or any(side.stale for side in sides):
            return None
        if not any(side.games for side in sides):
            return 0
        honours = [side.honours for side in sides]
    ours = sum(h for h, seat in zip(honours, seats, strict=True) if seat.team == game.seat.team)
    return max(0, sum(honours) - 2 * ours) // HONOURS_AN_UNDERDOG_BONUS


def bonuses_left(game: Champions, bonuses: int) -> int:
    """Allies draw on one pool."""
    team = game.battle.team(game.seat.team)
    return max(0, bonuses - sum(game.side_of(s.roster).bonuses_spent for s in team if s.roster))


def _work_out_bonuses(game: Champions, ask: Ask) -> int:
    if underdog_bonuses(game) is None:
        seats = game.battle.seats
        stated = seat_figures(game, ask, "Battle Honours", seats, lambda side: side.honours)
        game.side.honours_stated = stated
    return underdog_bonuses(game) or 0


def muster(game: Champions, ask: Ask, log: Log) -> None:
    check_ready(game)
    bonuses = _work_out_bonuses(game, ask)
    if bonuses:
        text = f"You have {count(bonuses, 'Underdog bonus', 'Underdog bonuses')}."
        log.private.append(Block(lines=[text, "Spend them from the battle card."]))
    else:
        log.private.append(Block(lines=["You have no Underdog bonus this game."]))
    log.offers.append(Button("Secret Mission", do("secret-mission"), "primary"))


def spend_underdog(game: Champions, ask: Ask, log: Log) -> None:
    if game.battle.status != "live":
        raise Refusal("Underdog bonuses lapse when the game ends, so go on to /postbattle.")
    left = bonuses_left(game, _work_out_bonuses(game, ask))
    if not left:
        raise Refusal("You have no Underdog bonus left, so take this Nerve test as it is.")
    game.side.bonuses_spent += 1
    log.line(f"+2 Nerve for this one test. {left - 1} left.")


def secret_mission(game: Champions, ask: Ask, log: Log) -> None:
    table = game.table(SECRET_MISSIONS)
    name = ask.secret_roll("mission", table)
    effect = next((row.effect for row in table.rows if row.name == name), "")
    battle = game.battle.title if game.battle_number else "your next battle"
    log.private.append(
        Block(
            name or "",
            [effect, f"Worth {SECRET_MISSION} BH to one unit."],
            f"Sealed for {battle}. Only you can see it, until /postbattle reveals it.",
        )
    )
