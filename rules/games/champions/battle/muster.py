"""Before and during a game: the Secret Mission and Underdog bonuses."""

from rules.common.reports import sides_of
from rules.common.seat_figures import SeatFigure
from rules.common.steps import check_live, check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.tables import Row, row_called
from rules.engine.text import count
from rules.games.champions.data import tables
from rules.games.champions.data.models import Champions, CompanySide

_HONOURS = SeatFigure[CompanySide](
    "Battle Honours", frozen=lambda side: side.honours, stated=lambda side: side.honours_stated
)


def open_side(game: Champions) -> CompanySide:
    side = CompanySide(honours=game.roster.honours, games=game.roster.games)
    side.provisional = any(battle.number != game.battle_number for battle in game.reports_owed)
    return side


def check_ready(game: Champions) -> None:
    """Honours and upgrades are settled before the next scenario."""
    check_reported(game)
    for block in game.system.owed(game):
        buttons = [block.button] if block.button else []
        raise Refusal(f"{block.lines[0]}, so settle that before the next battle.", *buttons)


def underdog_bonuses(game: Champions) -> int | None:
    """This side's bonuses, or None until the player has given a figure that Warclerk lacks."""
    behind = _HONOURS.behind(game)
    if behind is None:
        return None
    first_game = not any(side.games for side in sides_of(game, game.battle.seats))
    if first_game and not game.side.honours_stated:
        return 0
    return behind // tables.HONOURS_AN_UNDERDOG_BONUS


def bonuses_spent(game: Champions) -> int:
    """The bonuses spent from the team's one pool, which a muster or correction can shrink."""
    return sum(side.bonuses_spent for side in sides_of(game, game.team.seats))


def _bonuses_left(game: Champions) -> int:
    return max(0, (underdog_bonuses(game) or 0) - bonuses_spent(game))


def muster(game: Champions, ask: Ask, log: Log) -> None:
    check_ready(game)
    side, company = game.side, game.roster
    side.honours, side.games, side.provisional = company.honours, company.games, False
    _HONOURS.ask(game, ask, again=True)
    bonuses = _bonuses_left(game)
    if bonuses:
        text = f"You have {count(bonuses, 'Underdog bonus', 'Underdog bonuses')}."
        log.private.append(Block(lines=[text, "Spend them from the battle card."]))
    else:
        log.private.append(Block(lines=["You have no Underdog bonus to spend."]))
    log.offers.append(Button("Secret Mission", do("secret-mission"), "primary"))
    if _HONOURS.is_stated(game):
        log.offers.append(Button("Change their BH", do("muster")))


def spend_underdog(game: Champions, ask: Ask, log: Log) -> None:
    check_live(game, "Underdog bonuses lapse when the game ends, so go on to /postbattle.")
    _HONOURS.ask(game, ask)
    left = _bonuses_left(game)
    if not left:
        raise Refusal("You have no Underdog bonus left, so take this Nerve test as it is.")
    game.side.bonuses_spent += 1
    log.line(f"+2 Nerve for this one test. {left - 1} left.")


def secret_mission(game: Champions, ask: Ask, log: Log) -> None:
    table = game.table(tables.SECRET_MISSIONS)
    name = ask.secret_roll("mission", table)
    effect = (row_called(table.rows, name or "") or Row(name="")).effect
    battle = game.battle.title if game.battle_number else "your next battle"
    sealed = f"Sealed for {battle}. Only you can see it, until /postbattle reveals it."
    worth = f"Worth {tables.SECRET_MISSION} BH to one unit."
    log.private.append(Block(name or "", [effect, worth], sealed))
