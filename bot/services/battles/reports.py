"""What surrounds a battle report: its dice, and the call to the opponent."""

from datetime import timedelta

from bot.services import commit, outbox
from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.open_campaign import OpenCampaign
from rules.campaign import commitment, kinds
from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.sheets import Button, Mention, Sheet, Target, report
from rules.season import REPORT
from storage import journal

_OUT_OF_SIGHT = timedelta(minutes=30)


async def standing_report(opened: OpenCampaign, battle: int, roster: int) -> journal.Entry | None:
    draft = Draft(action=REPORT.name, player=opened.actor.person, roster=roster, battle=battle)
    slot = drafts.slot(REPORT, draft)
    return await journal.latest_in_slot(opened.sql, opened.id, slot, undone=False)


async def note_dice(opened: OpenCampaign, battle: int, roster: int, *, of_report: bool) -> None:
    """Without this, withdrawing a muster or striking a battle out would be a way to roll again."""
    await opened.fetch(kinds.BATTLE.key(battle=battle))
    game = opened.game(roster, battle).fresh()
    game.battle.on_record |= of_report
    mustered = [r for r in game.battle.rosters if game.side_of(r).committed is not None]
    commitment.make_final(game, [roster, *mustered])
    if changes := game.copies.changes():
        await commit.save(opened, changes)


async def tell_the_table(opened: OpenCampaign, game: AnyGame, log: Log) -> None:
    """Call whoever has yet to report. The card has the news, and moves down if it is far up."""
    battle = game.battle
    if game.now - battle.opened > _OUT_OF_SIGHT:
        await outbox.redraw(opened, battle.number, repost="")
    listed = await opened.read(lambda: game.directory.rosters)
    waiting = [listed[seat.roster or 0] for seat in battle.waiting]
    calls = [(Mention(r.player, r.player_name), ", your side is waiting.") for r in waiting]
    sheet = Sheet(
        lines=[*calls, f"{battle.title}: {game.seat.name} has reported."],
        blocks=log.public,
        controls=[Button("Report my side", report(), "primary")] if waiting else [],
    )
    called = [*(roster.player for roster in waiting), *log.pings]
    await outbox.ping(
        opened, battle.number, opened.stamp(sheet, Target("", battle=battle.number)), called
    )
