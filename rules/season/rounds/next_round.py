"""`/organiser next-round`: the scenario, the pairings and the deadline."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count as counting

from rules.campaign.documents import Listing, Round
from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Number, Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Moment, Target, report, view
from rules.engine.tables import SCENARIOS, Row
from rules.engine.text import count
from rules.season.battles import naming, unplayed
from rules.season.ledger import current
from rules.season.ledger.gain_text import log_gains
from rules.season.ledger.granting import for_bye
from rules.season.ledger.records import Bye
from rules.season.play.joining import is_unallied
from rules.season.rounds.entrants import Meetings, propose

MY_GAME = Button("My game", view("own-games"))
_DONE, _SWAP, _DEADLINE, _SCENARIO = "Looks right", "Swap two", "Deadline", "Scenario"


def round_title(game: AnyGame, number: int) -> str:
    planned = game.system.planned_rounds(game)
    return f"Round {number} of {planned}" if planned else f"Round {number}"


def reminder_time(round_: Round) -> datetime | None:
    """A day before the deadline, or halfway there when the round is shorter than two days."""
    if round_.deadline is None:
        return None
    return round_.deadline - min(timedelta(days=1), (round_.deadline - round_.opened) / 2)


def _scenario(game: AnyGame, ask: Ask, number: int) -> Row | None:
    scenarios = game.table(SCENARIOS)
    if not scenarios.rollable:
        return None
    if game.settings.scenarios == "rolled":
        return ask.roll("scenario", scenarios, f"Round {number}")
    return scenarios.rollable[(number - 1) % len(scenarios.rollable)]


def _lines(
    game: AnyGame, order: list[int], scenario: Row | None, days: int, met: Meetings
) -> list[str]:
    names = naming.entrant_names(game)
    lines = [f"Scenario: {scenario}"] if scenario else []
    for a, b in zip(order[::2], order[1::2], strict=False):
        lines.append(f"{names[a]} v {names[b]}" + (" (rematch)" if (a, b) in met else ""))
    if len(order) % 2:
        worth = " (counts as a win)" if game.settings.bye_wins else ""
        lines.append(f"Bye: {naming.roster_name(game, order[-1])}{worth}")
    return [*lines, f"{count(days, 'day')} to play"] if days else lines


def _next_number(game: AnyGame) -> int:
    number, planned = len(game.campaign.rounds) + 1, game.system.planned_rounds(game)
    if game.directory.players < 2:
        raise Refusal("A round needs two rosters, so wait for more players to tap Join.")
    if planned and number > planned:
        raise Refusal(
            f"All {planned} planned rounds have been opened, so finish with /organiser end "
            "or plan more in /organiser settings."
        )
    return number


def _warning(game: AnyGame, paired: Sequence[Listing]) -> str:
    warnings = []
    left = Counter(one.round for one in unplayed.every(game.read_only()) if one.round)
    for round_, behind in left.items():
        warnings.append(f"Round {round_} still has {count(behind, 'unplayed pairing')}.")
    if left:
        warnings.append("Those stay to be played, until /organiser settle ends them.")
    if unallied := sum(is_unallied(game.about(roster.id)) for roster in paired):
        warnings.append(f"{count(unallied, 'player')} yet to pick an alliance.")
    return " ".join(warnings)


def _pay_bye(game: AnyGame, log: Log, roster: int) -> None:
    pack = current.pack(game)
    if pack and current.phase(game) and (pays := for_bye(pack, current.phase_number(game))):
        bye = Bye(roster=roster, alliance=current.alliance(game.about(roster)), pays=pays)
        position = current.record_deed(game, bye, log.title).position
        log_gains(game, log, current.ledger(game), [position])


def next_round(game: AnyGame, ask: Ask, log: Log) -> None:
    number = _next_number(game)
    log.title = title = round_title(game, number)
    scenario, days = _scenario(game, ask, number), 0
    order, met = propose(game)
    scenarios, paired = (
        game.table(SCENARIOS).rows,
        [r for r in game.directory.active if r.id in order],
    )
    names = naming.entrant_names(game)
    entrants = [Option(str(roster.id), names[roster.id]) for roster in paired]
    choices, warning = [_DONE, _SWAP, _DEADLINE], _warning(game, paired)
    if len(scenarios) > 1:
        choices.append(_SCENARIO)
    for step in counting():
        draft = Block(lines=_lines(game, order, scenario, days, met), small=warning)
        choice = ask.one(
            title, Pick(f"edit/{step}", "Change anything?", choices, default=_DONE), intro=[draft]
        )
        if choice == _DONE:
            break
        if choice == _SWAP:
            swapped = ask.form(
                title,
                Pick(f"a/{step}", "Swap", entrants),
                Pick(f"b/{step}", "With", entrants),
            )
            a, b = (order.index(int(entrant.id)) for entrant in swapped)
            order[a], order[b] = order[b], order[a]
        elif choice == _DEADLINE:
            hint = "0 for no deadline. A reminder goes out a day before."
            days = ask.one(
                title, Number(f"days/{step}", "Days to play", high=90, default=days or 7, hint=hint)
            )
        else:
            scenario = ask.one(
                title, Maybe(f"scenario/{step}", "Scenario", scenarios, default=scenario)
            )
    deadline = game.now + timedelta(days=days) if days else None
    game.campaign.rounds.append(
        Round(
            number=number,
            phase=current.season(game).phase,
            scenario=scenario,
            pairs=list(zip(order[::2], order[1::2], strict=False)),
            bye=order[-1] if len(order) % 2 else None,
            bye_wins=game.settings.bye_wins,
            opened=game.now,
            deadline=deadline,
        )
    )
    for line in _lines(game, order, scenario, days, met):
        log.line(line)
    if len(order) % 2 and game.settings.bye_wins:
        _pay_bye(game, log, order[-1])
    if deadline:
        log.public.append(Block(lines=[("Deadline: ", Moment(deadline))]))
    log.pings += [roster.player for roster in paired]
    log.buttons += [
        Button("Report", report(), "primary"),
        Button("Start a battle", Target("start")),
        MY_GAME,
    ]
