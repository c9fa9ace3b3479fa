"""The Armoury is the sum of its statement, so these are the only ways to change it."""

from collections.abc import Sequence

from rules.common.steps import check_reported
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Sheet
from rules.engine.text import count, signed
from rules.games.knights.models import Entry, Household, Knights, Unit

HEADING = "Armoury"


def agreed(points: int | None) -> int:
    """The Armoury level or the income. The rules print neither."""
    if points is None:
        raise Refusal(
            "The starting Armoury and the income per battle must be agreed first, "
            "so ask an organiser to set both in /organiser settings."
        )
    return points


def credit(
    roster: Household, log: Log, what: str, points: int, details: Sequence[str] = ()
) -> None:
    if points:
        roster.statement.append(Entry(what=what, points=points, details=list(details)))
        log.line(f"{signed(points)} {what}", HEADING)


def pay(roster: Household, log: Log, what: str, cost: int, details: Sequence[str] = ()) -> None:
    if cost > roster.armoury:
        raise Refusal(
            "Everything is paid for from the Armoury, which holds "
            f"{count(roster.armoury, 'point')}, and this costs {cost:,}, "
            f"so spend {cost - roster.armoury:,} less."
        )
    credit(roster, log, what, -cost, details)


def refund(game: Knights, log: Log, unit: Unit, points: int, why: str) -> None:
    """The rules have no selling, so only a roster still being built gets its points back."""
    if not game.roster.founding:
        log.unit(unit, "No refund after the first battle.")
        return
    # Otherwise a Knight that has just died could be cashed in before it is reported.
    check_reported(game)
    credit(game.roster, log, unit.name, points, [why])
    log_balance(game.roster, log)


def log_balance(roster: Household, log: Log) -> None:
    log.line(f"Now {count(roster.armoury, 'point')}", HEADING)


def grant(game: Knights, points: int, log: Log) -> None:
    credit(game.roster, log, "Granted", points)
    log_balance(game.roster, log)


def statement(game: Knights) -> Sheet:
    if not game.roster_id:
        raise Refusal("Only a roster has an Armoury, so join with /roster create first.")
    roster, balance, blocks = game.roster, 0, []
    for entry in roster.statement:
        balance += entry.points
        total = f"{signed(entry.points)} → balance {balance:,}"
        blocks.append(Block(entry.what, [*entry.details, total]))
    return Sheet(
        f"Armoury: {count(roster.armoury, 'point')}", [roster.name, "Newest first"], blocks[::-1]
    )
