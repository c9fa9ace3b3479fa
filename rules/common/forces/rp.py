"""Requisition Points, banked under a cap."""

from rules.common.forces.models import Force, U
from rules.engine.log import Log
from rules.engine.refusal import Refusal


def gain_rp(force: Force[U], amount: int, cap: int) -> int:
    """Bank RP, and give the number that did not fit under the cap."""
    kept = min(amount, max(0, cap - force.rp))
    force.rp += kept
    return amount - kept


def spend_rp(force: Force[U], cost: int, what: str, log: Log) -> None:
    if cost > force.rp:
        raise Refusal(
            f"{what} costs {cost} RP and you have {force.rp}, so earn more in battle first."
        )
    force.rp -= cost
    log.line(f"{what}: {cost} RP, {force.rp} left")
