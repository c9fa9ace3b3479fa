"""Repair rolls: each 4+ restores one downed shield or one repairable damage."""

from rules.engine.ask import Ask
from rules.engine.dice import Dice
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.games.titans.battle import damage, history
from rules.games.titans.battle.in_play import check_live, own_sheet
from rules.games.titans.battle.offers import offer_next
from rules.games.titans.battle.rolls import rolls_once_per, unfinished
from rules.games.titans.data.events import Repair
from rules.games.titans.data.models import Titans
from rules.games.titans.data.tables import REPAIRS_ON


def repair(game: Titans, ask: Ask, log: Log) -> None:
    sheet = own_sheet(game, ask, "Repair", may_finish=True)
    check_live(game, finishing="repair" in unfinished(ask, sheet))
    if not damage.can_repair(sheet):
        raise Refusal(
            f"{sheet.name} has no downed shield or repairable damage, so skip its repairs."
        )
    dice = Dice(sheet.engine.kind.repair_dice, target=REPAIRS_ON)
    rolls = rolls_once_per("turn", ask, sheet, "repair", "its repairs")
    label = f"{sheet.name} · Repair on {REPAIRS_ON}+"
    faces = rolls.dice("repair", dice, label, read=lambda faces: count(dice.total(faces), "repair"))
    history.happen(game, ask, log, sheet, Repair(key=rolls.key, successes=dice.total(faces)), rolls)
    offer_next(game, log)
