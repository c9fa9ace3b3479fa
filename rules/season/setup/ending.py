"""Moving a campaign to another channel, and ending it."""

from pydantic import RootModel

from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import count
from rules.season.battles.unreported import lacks_a_report
from rules.season.standings import scored


class Destination(RootModel[int]):
    """The channel that a campaign is to move to."""


def move(game: AnyGame, ask: Ask, log: Log) -> None:
    """Move to another channel, as when the old one has been deleted."""
    channel = game.attached(Destination)
    if channel is None or game.campaign.channel == channel.root:
        raise Refusal("Run /organiser move in the channel that the campaign should move to.")
    game.campaign.channel = channel.root
    log.line(f"{game.campaign.name} is played in this channel from now on.")


def end(game: AnyGame, ask: Ask, log: Log) -> None:
    """End the campaign or, if it has ended, reopen it."""
    campaign = game.campaign
    campaign.ended = not campaign.ended
    if not campaign.ended:
        log.title = f"{campaign.name} is reopened"
        log.line("Play goes on from where it stopped.")
        return
    if battle := next((battle for battle in game.uncounted if battle.is_disputed), None):
        raise Refusal(
            f"{battle.title} is disputed and counts for nobody, so rule on it first.",
            Button("Rule", do("void", battle=battle.number), "primary"),
        )
    log.title = f"{campaign.name}: final standings"
    for block in scored.whole_standings(game):
        for line in filter(None, [*block.lines, block.small]):
            log.line(str(line), block.heading)
    for damaged in game.read_only().damaged:
        log.line(str(damaged.sentence), "Left out")
    reading = game.read_only()
    if waiting := sum(lacks_a_report(reading, battle) for battle in reading.unfinished):
        log.line(f"Left without a full report: {count(waiting, 'battle')}.")
    log.line("This channel is free for a new campaign. /organiser end again reopens this one.")
