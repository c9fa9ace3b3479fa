"""`/organiser next-round`: the scenario, the pairings and the deadline."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count as counting

from rules.campaign.documents import Round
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


def _days_to_play(round_: Round) -> int:
    return (round_.deadline - round_.opened).days if round_.deadline else 0


def _lines(game: AnyGame, round_: Round, met: Meetings) -> list[str]:
    names = naming.entrant_names(game)
    lines = [f"Scenario: {round_.scenario}"] if round_.scenario else []
    for a, b in round_.pairs:
        lines.append(f"{names[a]} v {names[b]}" + (" (rematch)" if met[a, b] else ""))
    if round_.bye:
        worth = " (counts as a win)" if round_.bye_wins else ""
        lines.append(f"Bye: {naming.roster_name(game, round_.bye)}{worth}")
    if days := _days_to_play(round_):
        lines.append(f"{count(days, 'day')} to play")
    return lines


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


def _warning(game: AnyGame, paired: Sequence[int]) -> str:
    warnings = []
    left = Counter(one.round for one in unplayed.every(game.read_only()) if one.round)
    for round_, behind in left.items():
        warnings.append(f"Round {round_} still has {count(behind, 'unplayed pairing')}.")
    if left:
        warnings.append("Those stay to be played, until /organiser settle ends them.")
    if unallied := sum(is_unallied(game.about(roster)) for roster in paired):
        warnings.append(f"{count(unallied, 'player')} yet to pick an alliance.")
    return " ".join(warnings)


def _pay_bye(game: AnyGame, log: Log, roster: int) -> None:
    pack = current.pack(game)
    if pack and current.phase(game) and (pays := for_bye(pack, current.phase_number(game))):
        bye = Bye(roster=roster, alliance=current.alliance(game.about(roster)), pays=pays)
        position = current.record_deed(game, bye, log.title).position
        log_gains(game, log, current.ledger(game), [position])


def _draw_up(game: AnyGame, ask: Ask, log: Log, round_: Round) -> None:
    """Pair the round, let the organiser change it until it looks right, and call its players."""
    order, met = propose(game)
    title = log.title
    scenarios, names = game.table(SCENARIOS).rows, naming.entrant_names(game)
    entrants = [Option(str(roster), names[roster]) for roster in sorted(order)]
    choices, warning = [_DONE, _SWAP, _DEADLINE], _warning(game, order)
    if len(scenarios) > 1:
        choices.append(_SCENARIO)
    for step in counting():
        round_.pairs = [*zip(order[::2], order[1::2], strict=False)]
        round_.bye = order[-1] if len(order) % 2 else None
        lines = _lines(game, round_, met)
        change = Pick(f"edit/{step}", "Change anything?", choices, default=_DONE)
        choice = ask.one(title, change, intro=[Block(lines=lines, small=warning)])
        if choice == _DONE:
            break
        if choice == _SWAP:
            two = Pick(f"a/{step}", "Swap", entrants), Pick(f"b/{step}", "With", entrants)
            a, b = (order.index(int(entrant.id)) for entrant in ask.form(title, *two))
            order[a], order[b] = order[b], order[a]
        elif choice == _DEADLINE:
            hint = "0 for no deadline. A reminder goes out a day before."
            usual = _days_to_play(round_) or 7
            how_long = Number(f"days/{step}", "Days to play", high=90, default=usual, hint=hint)
            days = ask.one(title, how_long)
            round_.deadline = game.now + timedelta(days=days) if days else None
        else:
            which = Maybe(f"scenario/{step}", "Scenario", scenarios, default=round_.scenario)
            round_.scenario = ask.one(title, which)
    for line in lines:
        log.line(line)
    log.pings += game.directory.players_of(sorted(order))


def next_round(game: AnyGame, ask: Ask, log: Log) -> None:
    number, phase = _next_number(game), current.season(game).phase
    log.title = round_title(game, number)
    round_ = Round(number=number, phase=phase, bye_wins=game.settings.bye_wins, opened=game.now)
    round_.scenario = _scenario(game, ask, number)
    _draw_up(game, ask, log, round_)
    game.campaign.rounds.append(round_)
    if round_.bye and round_.bye_wins:
        _pay_bye(game, log, round_.bye)
    if round_.deadline:
        log.public.append(Block(lines=[("Deadline: ", Moment(round_.deadline))]))
    start = Button("Start a battle", Target("start"))
    log.buttons += [Button("Report", report(), "primary"), start, MY_GAME]
