"""The paragraphs of a campaign's front page, each kept to a few lines."""

from collections.abc import Sequence

from rules.campaign.game import AnyGame
from rules.engine.sheets import Block, Line, Mention, Span
from rules.engine.text import count
from rules.season.battles.naming import day_of
from rules.season.ledger import current, phase_text
from rules.season.packs.preview import first_few
from rules.season.play import orders
from rules.season.rounds import tasks
from rules.season.rounds.tasks import Task
from rules.season.standings import scored, wins
from rules.season.views import pages

_LEADERS, _RESULTS, _WAITED_ON = 3, 3, 4


def phase(game: AnyGame) -> list[Block]:
    if not current.has_phases(game):
        return []
    return [Block(phase_text.phase_title(game), phase_text.phase_notes(game))]


def sealed_orders(game: AnyGame) -> list[Block]:
    if game.campaign.ended or not orders.on_offer(game):
        return []
    missing = first_few([game.name_of(roster) for roster in orders.yet_to_give(game)])
    line = f"None yet from {missing}." if missing else "Everyone has given one."
    return [Block("🔒 Orders", [line])]


def leaders(game: AnyGame) -> list[Block]:
    if scored.is_scored(game):
        return scored.leaders(current.ledger(game), _LEADERS)
    ranked = wins.placings(game)
    lines = [
        f"{wins.position(one, ranked)}. {one.name}: {wins.record_text(one.record)}"
        for one in ranked[:_LEADERS]
        if one.record
    ]
    return [Block("Leaders", lines)] if lines else []


def latest_results(game: AnyGame) -> list[Block]:
    fought = sorted(
        (battle for battle in game.battles if battle.counts),
        key=lambda battle: (battle.result_given or battle.opened, battle.number),
    )
    lines: list[Line] = [
        (f"{battle.summary_with_score}, ", day_of(battle))
        for battle in reversed(fought[-_RESULTS:])
    ]
    return [Block("Latest results", lines)] if lines else []


def to_do(game: AnyGame, owed: Sequence[Task]) -> list[Block]:
    """What the reader owes, with their pairing. An organiser also sees a few of the others."""
    if game.campaign.ended:
        return []
    blocks = pages.this_round(game, paired=False)
    if own := tasks.own_tasks(game):
        blocks.append(Block("You owe", section=True))
        blocks += [Block(lines=[task.text], button=task.button) for task in own]
    others = tasks.by_player(game, [task for task in owed if task.player != game.player.id])
    if others and game.is_organiser:
        heading = Block(f"Waiting on {count(len(others), 'player')}", section=True)
        blocks += [heading, *others] if len(others) <= _WAITED_ON else [heading]
    return blocks


def organised_by(game: AnyGame) -> Line:
    people: list[Span] = [span for person in game.organisers for span in (", ", Mention(*person))]
    return ("Organised by ", *people[1:]) if people else ""
