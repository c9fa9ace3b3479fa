"""Undo appends a restore. It runs no rules, and never takes back a battle, a roll or a reveal."""

from dataclasses import replace

from bot.services import commit
from bot.services.open_campaign import OpenCampaign, require_active, writing
from bot.services.request import Reply, Request
from rules.campaign.copies import Stored
from rules.engine.log import Log, grouped
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target
from rules.season import action_named
from storage import journal


async def check_nothing_rests_on(opened: OpenCampaign, entry: journal.Entry) -> None:
    if later := await journal.resting_on(opened.sql, opened.id, entry.number):
        way_out = "undo that first or " if later.undoable else ""
        raise Refusal(
            f"Entry {later.number} ({later.title}, by {later.byline}) rests on this, "
            f"so {way_out}ask an organiser to use /organiser adjust."
        )


def preview(opened: OpenCampaign, entry: journal.Entry, label: str, source: Target) -> Sheet:
    sheet = Sheet(
        f"{label} this?",
        [entry.title],
        grouped(commit.NOTES.validate_json(entry.notes)),
        [
            Button(label, replace(source, name="confirm"), "danger"),
            Button("Cancel", Target("dismiss")),
        ],
        "Any dice it rolled will come back the same.",
    )
    return opened.stamp(sheet, source)


async def restore(opened: OpenCampaign, entry: journal.Entry) -> None:
    """Put back each document that an entry wrote, and say so in public."""
    changes = {}
    for document in await journal.documents_before(opened.sql, opened.id, entry.number):
        await opened.fetch(document.key)
        changes[document.key] = Stored(document.format, document.body)
    action = action_named(opened.system, entry.action)
    if action and action.is_report:
        game = opened.game(entry.roster, entry.battle).fresh()
        (await opened.read(lambda: game.seat)).reported = None
        changes |= game.copies.changes()
    notes = commit.NOTES.validate_json(entry.notes)
    made = commit.entry(opened, "undo", f"Undone: {entry.title}", notes)
    made = made._replace(
        roster=entry.roster, battle=entry.battle, minor=entry.minor, undoes=entry.number
    )
    made = await commit.commit(opened, made, changes)
    if not entry.minor:
        log = Log()
        log.line(f"Entry {entry.number} no longer stands.")
        await commit.announce(opened, made, log)


async def undo(request: Request, target: Target) -> Reply:
    """Preview the actor's latest change, or the one in `target.subject`, and then undo it."""
    async with writing(request, target.campaign, even_ended=True) as opened:
        user = request.actor.person.id
        if target.number:
            entry = await journal.numbered(opened.sql, opened.id, target.number)
        else:
            entry = await journal.latest_undoable(opened.sql, opened.id, user)
        if entry is None or entry.user != user or not entry.undoable:
            raise Refusal(
                "You have no change here to undo, and battles, rolls and joining never are, "
                "so ask an organiser to correct those."
            )
        if entry.undone:
            raise Refusal("That is already undone, so use /undo again to go further back.")
        await _check_still_allowed(opened, entry)
        await check_nothing_rests_on(opened, entry)
        if target.name != "confirm":
            return preview(opened, entry, "Undo", Target("undo", subject=str(entry.number)))
        await restore(opened, entry)
        return Sheet(entry.title, ["✓ Undone"])


async def _check_still_allowed(opened: OpenCampaign, entry: journal.Entry) -> None:
    action = action_named(opened.system, entry.action)
    if not (action and action.even_ended):
        require_active(opened)
    for_another = entry.roster and (await opened.roster(entry.roster)).player != entry.user
    if for_another or (action and action.organiser):
        opened.require_organiser("undo that")
