"""The action that founds a roster from an export, and says in public all that it brings."""

from collections.abc import Callable, Collection

from rules.campaign.facts import History
from rules.campaign.game import B, C, Game, R, S
from rules.campaign.system import Action, Scope
from rules.common.transfers.checking import at_most, check_counters, check_values, require
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import plain_text
from rules.engine.text import count, dotted, listed

TRANSFER = "transfer"
OCCASION = "Brought along"


def transfer(
    settle: Callable[[Game[S, C, R, B], Log], None], *, signed: Collection[str] = ()
) -> Action[S, C, R, B]:
    """`settle` holds `game.roster` to the game's rules, drops what tied it to its last campaign,
    and tells of its progress.
    """

    def run(game: Game[S, C, R, B], ask: Ask, log: Log) -> None:
        roster = game.attached(game.system.roster)
        if roster is None:
            raise Refusal("That takes a file from /roster export, so attach one to /roster import.")
        at_most("the roster", len(game.system.units(roster)), limits.UNITS, "units")
        check_values(roster, signed)
        check_counters(roster)
        game.enrol(roster)
        settle(game, log)
        _audit(game, log)
        log.title = f"{game.name_of(roster)} joins from an export"
        _log_roster(game, log)

    return Action(TRANSFER, "Roster imported", run, Scope.PLAYER, founds=True)


def _audit(game: Game[S, C, R, B], log: Log) -> None:
    """Its history is what it brings, and whatever it holds was granted elsewhere."""
    past = History(set_by_hand={str(unit.id) for unit in game.system.units(game.roster)})
    for award in log.awards:
        past.awarded[award.unit] += award.amount
    for fault in game.system.audit(game, past):
        require(False, str(fault))


def tell_progress(log: Log, *amounts: tuple[int, str]) -> None:
    """Each amount comes with its noun. A noun in capitals, such as XP, has no plural."""
    brought = [count(n, noun, noun if noun.isupper() else "") for n, noun in amounts if n]
    log.news(f"Brings {listed(brought)}" if brought else "Brings no progress")


def _log_roster(game: Game[S, C, R, B], log: Log) -> None:
    """Log the roster as anyone would now see it."""
    roster, sheet = game.roster, game.system.roster_sheet(game)
    for line in filter(None, [*sheet.lines, *log.headlines]):
        log.line(plain_text(line))
    for block in (block for block in sheet.blocks if block.entry):
        for line in [*filter(None, block.lines)] or ["Joins"]:
            log.line(plain_text(line), block.heading)
    names = {str(unit.id): unit.name for unit in game.system.units(roster)}
    for counter in roster.own_counters:
        holder = names.get(counter.unit, "")
        log.line(dotted(f"{counter.name}: {counter.value:,}", holder), "Counters")
    for commendation in roster.commendations:
        log.line(commendation, "Commendations")
    if roster.fallen:
        log.line(f"Remembers {len(roster.fallen):,} of its fallen")
