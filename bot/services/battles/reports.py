"""What surrounds a battle report: the reveal, the call to the opponent, and taking one back."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from bot.services import commit, outbox
from bot.services.actions import drafts, undo
from bot.services.actions.drafts import Draft
from bot.services.dice import sealing
from bot.services.open_campaign import OpenCampaign
from rules.campaign import commitment, kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Battle
from rules.campaign.game import AnyGame
from rules.engine.log import Log
from rules.engine.sheets import Block, Button, Mention, Sheet, Target, report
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
    waiting = [await opened.roster(seat.roster or 0) for seat in battle.waiting]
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


async def reveal_for_organiser(opened: OpenCampaign, draft: Draft) -> None:
    """An organiser who reports for a player learns their secrets only when everyone does."""
    game = replace(opened.game(draft.roster, draft.battle), player=draft.player)
    if blocks := await sealing.reveal(opened, game):
        lines = [f"{opened.actor.person.name} is reporting for {draft.player.name}."]
        sheet = Sheet(f"Revealed for battle {draft.battle}", lines, blocks)
        await outbox.post(opened, opened.stamp(sheet, Target("")), [draft.player.id])
        await outbox.redraw(opened, draft.battle)


def upset_by(opened: OpenCampaign, changes: Mapping[str, Stored]) -> list[Battle]:
    """The battles whose confirmed reports these changes would contradict."""
    upset = []
    for key, stored in changes.items():
        if kinds.kind_of(key) is kinds.BATTLE and key in opened.loaded.stored:
            before, after = Battle.load(*opened.loaded.stored[key]), Battle.load(*stored)
            if before.confirmed and (after.status == "void" or after.winner != before.winner):
                upset.append(after)
    return upset


async def take_back(opened: OpenCampaign, battle: Battle) -> None:
    """Undo a battle's reports, newest first. One that later changes rest on is left to adjust."""
    found = [await standing_report(opened, battle.number, roster) for roster in battle.rosters]
    blocks, pings = [], []
    for entry in sorted(filter(None, found), key=lambda entry: -entry.number):
        seat = battle.seat(entry.roster)
        if later := await journal.resting_on(opened.sql, opened.id, entry.number):
            text = f"Its report stays, since entry {later.number} rests on it."
            blocks.append(Block(seat.name, [text, "Correct the roster with /organiser adjust."]))
            continue
        await undo.restore(opened, entry)
        if battle.status != "void" and seat.player:
            text = ", report it again. Your answers and dice are kept."
            blocks.append(Block(seat.name, [(Mention(seat.player, seat.name), text)]))
            pings.append(seat.player)
    if blocks:
        again = [Button("Report my side", report(), "primary")] if pings else []
        sheet = Sheet(f"{battle.title}: its reports", blocks=blocks, controls=again)
        await outbox.post(opened, opened.stamp(sheet, Target("", battle=battle.number)), pings)
