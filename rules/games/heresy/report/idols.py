"""Casting Down Idols: beating a force of at least twice the Crusade Points."""

from rules.common.forces.armies import FIELDED_CP
from rules.common.reports import sides_of
from rules.common.seat_figures import team_totals
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number
from rules.games.heresy.data.models import Heresy


def _may_cast_down(game: Heresy) -> bool:
    """The enemy's army need not be asked for when even their best could not be enough."""
    if game.result != "won":
        return False
    sides = sides_of(game, game.enemies)
    certain = len(sides) == len(game.enemies) and not any(side.provisional for side in sides)
    most = sum(max(0, unit.cp) for side in sides for unit in side.figures.values())
    return not certain or bool(game.allies) or most >= max(1, 2 * game.side.cp)


def cp_questions(game: Heresy, *, again: bool) -> list[Number]:
    """What has to be asked about the sides' CP. With `again`, a stated figure is in doubt too."""
    if _may_cast_down(game) and (again or FIELDED_CP.known(game) is None):
        return FIELDED_CP.questions(game)
    return []


def cast_down(game: Heresy, ask: Ask, log: Log, *, pays_rp: bool) -> bool:
    if not _may_cast_down(game):
        return False
    game.side.idols_cp = FIELDED_CP.ask(game, ask)
    ours, theirs = team_totals(game, game.side.idols_cp)
    if theirs > 0 and theirs >= 2 * ours:
        reward = "+1 RP and one more Mark" if pays_rp else "one more Mark"
        log.line(f"{ours} CP beat {theirs}: {reward}", "Casting Down Idols")
        log.news(f"🏆 Casts Down Idols, {ours} CP against {theirs}")
        return True
    return False
