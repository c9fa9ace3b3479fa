"""A victory bonus. The mission has its figures, so the player enters them."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.common.forces.supply import brief
from rules.engine.ask import Ask
from rules.engine.questions import Many, Maybe, Number
from rules.engine.refusal import Refusal
from rules.games.crusade.data.models import Unit

_MOST_PAID = 24


class VictoryBonus(NamedTuple):
    units: Sequence[Unit] = ()
    xp: int = 0
    rp: int = 0
    supply: int = 0
    refit: Unit | None = None


def ask_bonus(ask: Ask, army: list[Unit]) -> VictoryBonus:
    earning = [unit for unit in army if unit.gains_xp]
    answers = ask.form(
        "Victory bonus",
        Many("bonus/units", "XP for", earning, none="Nobody", describe=brief),
        Number("bonus/xp", "XP each", low=1, high=_MOST_PAID, default=1, when=bool(earning)),
        Number("bonus/rp", "Extra RP", high=_MOST_PAID, default=0),
        Number("bonus/supply", "Extra Supply Limit", default=0),
        Maybe("bonus/refit", "A free change of wargear or size for", army, none="Nobody"),
    )
    bonus = VictoryBonus(*answers)
    if bonus.xp != 1 and not (bonus.units or ask.is_recalled):
        raise Refusal(
            f"Nobody is ticked for that {bonus.xp} XP, so tick who earned it or put it back to 1.",
            question="bonus/xp",
        )
    return bonus
