"""How a report's flow differs from any other action's. Its rules are in `season/battles/report`."""

from datetime import timedelta

from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.actions.flow import Flow
from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections.inputs import Inputs, answers_of
from bot.services.dice import sealing
from bot.services.dice.messages import DiceThread
from bot.services.saving import outbox
from rules.campaign.run import Run
from rules.campaign.system import AnyAction
from rules.engine.sheets import Block, Button, Mention, Sheet, report
from rules.season import action_named
from rules.season.views.battle_card import call_to_report
from storage import drafts as stored_drafts
from storage import journal

_OUT_OF_SIGHT = timedelta(minutes=30)


class ReportFlow(Flow):
    @classmethod
    async def draft_to_use(
        cls, opened: OpenCampaign, action: AnyAction, new: Draft, *, resuming: bool
    ) -> Draft:
        """A report always resumes. After an undo, it starts from the answers that were undone."""
        slot = drafts.slot(action, new)
        if held := await drafts.held(opened, slot):
            return held
        if undone := await journal.latest_in_slot(opened.sql, opened.id, slot, undone=True):
            new.defaults = answers_of(undone, opened.system)
            new.format = (Inputs.of(undone) or Inputs()).format
        return new

    async def blocking_screen(self, *, confirming: bool) -> Sheet | None:
        """A mid-game action that has rolled is finished first, or its outcome would be lost.

        An organiser who confirms a report for someone else closes it instead.
        """
        opened = self.opened
        if not any(action.binding for action in opened.system.actions):
            return None
        for row in await stored_drafts.in_battle(opened.sql, opened.id, self.draft.battle):
            draft = drafts.parsed(row)
            action = action_named(opened.system, draft.action) if draft else None
            if not (draft and draft.rolled and action and action.binding):
                continue
            if not self.for_another:
                sheet = await _finish_first(opened, action, draft)
                return opened.for_campaign(sheet, battle=draft.battle)
            if confirming:
                await stored_drafts.discard_by_id(opened.sql, row.id)
                closed = f"Left unfinished, and closed by {opened.actor.person.name}."
                thread = await DiceThread.of_side(opened, draft.battle, draft.roster)
                await thread.add([Block(action.title, [closed])], slot=drafts.slot(action, draft))
        return None

    async def review(self, result: Run) -> None:
        for secret in await sealing.waiting(self.opened, self.draft.roster, None):
            if secret.name not in result.ask.claimed:
                result.log.remarks.append(sealing.kept_for_later(secret.label))
        if self.for_another:
            result.log.remarks.append(f"Reported by {self.byline}")
        await super().review(result)

    async def abandon(self) -> None:
        """The report is still owed, so its dice message keeps Continue."""
        await self.discard()

    def cancelled(self, dice_note: str) -> Sheet:
        battle = self.draft.battle
        lines = [f"Cancelled. Battle {battle} still needs your report.", dice_note]
        sheet = Sheet(lines=lines, controls=[Button("Report it", report(battle))])
        return self.opened.for_campaign(sheet, roster=self.draft.roster)

    async def announce(self, made: journal.Entry, result: Run) -> None:
        """Reveal the side's secrets, and call whoever has yet to report. The card has the news."""
        opened, game = self.opened, self.game
        battle = game.battle
        await self.close_dice(await sealing.reveal(opened, battle.number, game.roster_id))
        has_news = bool(result.ask.given or result.ask.used or result.log.summary)
        if has_news and game.now - (battle.result_given or battle.opened) > _OUT_OF_SIGHT:
            await outbox.redraw(opened, battle.number, repost="")
        sheet, called = await opened.read(lambda: call_to_report(game, result.log.public))
        await outbox.ping(opened, battle.number, sheet, [*called, *result.log.pings])


async def _finish_first(opened: OpenCampaign, action: AnyAction, draft: Draft) -> Sheet:
    what, resume = action.title.lower(), [draft.resume]
    if draft.player.id == opened.user:
        line = f"Your {what} has rolled and is not finished, so finish that first."
        return Sheet(lines=[line], controls=resume)
    call = (Mention(*draft.player), f", battle {draft.battle} is over: finish your {what}.")
    await outbox.ping(opened, draft.battle, Sheet(lines=[call], controls=resume), [draft.player.id])
    line = f"{draft.player.name} has to finish a rolled {what} first, so report once they have."
    again = Button("Report my side", report(draft.battle), "primary")
    small = "If they have gone, an organiser can close their side with defaults."
    return Sheet(lines=[line], controls=[again], small=small)
