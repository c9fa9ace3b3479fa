"""A mid-game action that has rolled is finished before any report, or its outcome is lost."""

from bot.services import outbox
from bot.services.actions import drafts
from bot.services.actions.drafts import Draft
from bot.services.dice.messages import Thread
from bot.services.open_campaign import OpenCampaign
from rules.campaign.system import AnyAction
from rules.engine.sheets import Block, Button, Mention, Sheet, Target, report
from rules.season import action_named
from storage import drafts as stored_drafts


async def in_the_way(opened: OpenCampaign, reporting: Draft, *, confirming: bool) -> Sheet | None:
    """What to do first, if anything. An organiser who confirms a report for someone closes it."""
    if not any(action.binding for action in opened.system.actions):
        return None
    for row in await stored_drafts.in_battle(opened.sql, opened.id, reporting.battle):
        draft = drafts.parsed(row)
        action = action_named(opened.system, draft.action) if draft else None
        if not (draft and draft.rolled and action and action.binding):
            continue
        if reporting.player.id == opened.actor.person.id:
            return await _finish_first(opened, action, draft, reporting)
        if not confirming:
            continue
        await stored_drafts.discard_by_id(opened.sql, row.id)
        told = Block(action.title, [f"Left unfinished, and closed by {opened.actor.person.name}."])
        thread = await Thread.of_side(opened, draft.battle, draft.roster)
        await thread.add([told], slot=drafts.slot(action, draft))
    return None


async def _finish_first(
    opened: OpenCampaign, action: AnyAction, draft: Draft, reporting: Draft
) -> Sheet:
    what, source = action.title.lower(), Target("", battle=draft.battle)
    resume = Button("Continue", draft.resume, "primary")
    if draft.player.id == opened.actor.person.id:
        line = f"Your {what} has rolled and is not finished, so finish that first."
        return opened.stamp(Sheet(lines=[line], controls=[resume]), source)
    call = (Mention(*draft.player), f", battle {draft.battle} is over: finish your {what}.")
    sheet = opened.stamp(Sheet(lines=[call], controls=[resume]), source)
    await outbox.ping(opened, draft.battle, sheet, [draft.player.id])
    line = f"{draft.player.name} has to finish a rolled {what} first, so report once they have."
    again = Button("Report my side", report(reporting.battle), "primary")
    small = "If they have gone, an organiser can close their side with defaults."
    return opened.stamp(Sheet(lines=[line], controls=[again], small=small), source)
