"""What is always true of a campaign. Each game adds what is true of its rosters."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.campaign.facts import Fault, History
from rules.campaign.game import AnyGame
from rules.corrections import prizes
from rules.engine.refusal import Refusal
from rules.season.ledger import current
from rules.season.play import attacks

_RULE_AGAIN = "Use /organiser void on {}, and give the result that it already has."


def of_roster(game: AnyGame, history: History) -> list[Fault]:
    name = game.name_of(game.roster)
    faults = [
        fault if fault.who == name else fault._replace(who=f"{fault.who}, of {name},")
        for fault in game.system.audit(game, history)
    ]
    for battle in game.own_battles:
        if bool(battle.seat(game.roster_id).reported) != (battle.number in history.reports):
            rule = f"has a report of {battle.title} on its card or in its history, but not both"
            faults.append(Fault(name, rule, _RULE_AGAIN.format(battle.title)))
    return faults


def check_none_added(before: Iterable[Fault], after: Iterable[Fault]) -> None:
    """A fault that was there already is no bar, so a damaged campaign can still be corrected."""
    known = {(fault.who, fault.rule) for fault in before}
    for fault in after:
        if (fault.who, fault.rule) not in known:
            raise Refusal(
                f"That would mean that {fault}, so put the roster right by hand with "
                "/organiser adjust instead."
            )


def of_season(game: AnyGame) -> Iterator[Fault]:
    for record in prizes.misplaced(game).values():
        remedy = _RULE_AGAIN.format("a battle of that phase")
        yield Fault(f"Phase {record.phase}", "paid a prize to someone who is not due it", remedy)
    if current.pack(game):
        yield from _of_the_turn(game)


def _of_the_turn(game: AnyGame) -> Iterator[Fault]:
    seals, pack = current.seals(game), current.pack(game)
    assert pack is not None
    if seals.rosters and seals.phase != current.season(game).phase:
        yield Fault(f"Phase {seals.phase}", "is over with orders sealed", "Use /organiser reveal.")
    waiting = Counter(
        one.attack.place for one in attacks.unplayed(game) if one.attack and not one.is_queued
    )
    for place in (place for place, games in waiting.items() if games > 1):
        remedy = "Drop one with /organiser settle."
        yield Fault(pack.names("places")[place], "is at stake in two games at once", remedy)
