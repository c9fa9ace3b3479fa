"""The Armoury is the sum of its statement, so these are the only ways to change it.

The lines are kept in the journal, as awards to the Armoury, and the roster carries only their sum.
"""

from collections.abc import Sequence

from rules.engine.log import Log
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Sheet
from rules.engine.text import count, signed
from rules.games.knights.data.models import Household, Knights, StatementLine
from rules.games.knights.data.units import Unit

HEADING = "Armoury"
ARMOURY = Option("armoury", HEADING)


def agreed(points: int | None) -> int:
    """Return the Armoury level or the income, or refuse if it is unset. The rules print neither."""
    if points is None:
        raise Refusal(
            "The starting Armoury and the income per battle must be agreed first, "
            "so ask an organiser to set both in /organiser settings."
        )
    return points


def credit(
    roster: Household, log: Log, what: str, points: int, details: Sequence[str] = ()
) -> None:
    if not points:
        return
    if not any(line.carried for line in roster.statement):
        carried = StatementLine(what="Carried from the journal", points=0, carried=True)
        roster.statement.append(carried)
    roster.statement[-1].points += points
    log.award(ARMOURY, what, points, details)
    log.line(f"{signed(points)} {what}", HEADING)


def pay(
    game: Knights, log: Log, what: str, cost: int, details: Sequence[str] = (), question: str = ""
) -> None:
    """Pay or refuse. `question` is the key of an earlier screen's answer that set the cost."""
    roster = game.roster
    if cost and cost > roster.armoury and not game.stays_bought:
        holds = f"{'is' if roster.armoury < 0 else 'holds'} {_points(roster)}"
        raise Refusal(
            f"Everything is paid for from the Armoury, which {holds}, and this costs {cost:,}, "
            f"so spend {cost - roster.armoury:,} less.",
            question=question,
        )
    credit(roster, log, what, -cost, details)


def refund(game: Knights, log: Log, unit: Unit, points: int, why: str) -> None:
    """The rules have no selling, so only a roster still being built gets its points back."""
    if not game.roster.founding:
        log.unit(unit, "No refund after the first battle.")
        return
    credit(game.roster, log, game.name_of(unit), points, [why])
    log_balance(game.roster, log)


def _points(roster: Household) -> str:
    return count(abs(roster.armoury), "point") + (" in debt" if roster.armoury < 0 else "")


def balance_text(roster: Household) -> str:
    return f"Armoury: {_points(roster)}"


def log_balance(roster: Household, log: Log) -> None:
    log.line(f"Now {_points(roster)}", HEADING)


def grant(game: Knights, points: int, log: Log) -> None:
    credit(game.roster, log, "Granted", points)
    log_balance(game.roster, log)


def statement_lines(game: Knights) -> list[StatementLine]:
    """Every line of the statement, oldest first."""
    stored = [line for line in game.roster.statement if not line.carried]
    return stored + [
        StatementLine(what=award.occasion, points=award.amount, details=list(award.reasons))
        for award in game.awards(ARMOURY)
    ]


def statement(game: Knights) -> Sheet:
    if not game.roster_id:
        raise Refusal("Only a roster has an Armoury, so join with /roster create first.")
    roster, balance, blocks = game.roster, 0, []
    for line in statement_lines(game):
        balance += line.points
        total = f"{signed(line.points)} → balance {balance:,}"
        blocks.append(Block(line.what, [*line.details, total]))
    blocks.append(Block(f"Balance: {_points(roster)}"))
    return Sheet(balance_text(roster), [game.name_of(roster)], blocks)
