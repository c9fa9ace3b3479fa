"""Undo appends a restore. It runs no rules, and never takes back a battle, a roll or a reveal."""

from dataclasses import replace

from bot.services import commit
from bot.services.desk import Desk, require_active, writing
from bot.services.request import Reply, Request
from rules.log import Log, grouped
from rules.refusal import Refusal
from rules.season import REPORT, action_named
from rules.sheets import Button, Sheet, Target
from rules.shelf import Stored
from storage import journal


async def check_nothing_rests_on(desk: Desk, entry: journal.Entry) -> None:
    if later := await journal.resting_on(desk.sql, desk.id, entry.number):
        way_out = "undo that first or " * later.undoable
        raise Refusal(
            f"Entry {later.number} ({later.title}, by {later.byline}) rests on this, "
            f"so {way_out}ask an organiser to use /organiser adjust."
        )


def preview(desk: Desk, entry: journal.Entry, label: str, source: Target) -> Sheet:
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
    return desk.stamp(sheet, source)


async def restore(desk: Desk, entry: journal.Entry) -> None:
    """Put back each document that an entry wrote, and say so in public."""
    changes = {}
    for document in await journal.documents_before(desk.sql, desk.id, entry.number):
        await desk.fetch(document.key)
        changes[document.key] = Stored(document.format, document.body)
    if entry.action == REPORT:
        game = desk.game(entry.roster, entry.battle).fresh()
        (await desk.read(lambda: game.seat)).reported = None
        changes |= game.copies.changes()
    notes = commit.NOTES.validate_json(entry.notes)
    made = commit.entry(desk, "undo", f"Undone: {entry.title}", notes)
    made = made._replace(
        roster=entry.roster, battle=entry.battle, minor=entry.minor, undoes=entry.number
    )
    made = await commit.commit(desk, made, changes)
    if not entry.minor:
        log = Log()
        log.line(f"Entry {entry.number} no longer stands.")
        await commit.announce(desk, made, log)


async def undo(request: Request, target: Target) -> Reply:
    """Preview the actor's latest change, or the one in `target.subject`, and then undo it."""
    async with writing(request, target.campaign, even_ended=True) as desk:
        user = request.actor.person.id
        if target.number:
            entry = await journal.numbered(desk.sql, desk.id, target.number)
        else:
            entry = await journal.latest_undoable(desk.sql, desk.id, user)
        if entry is None or entry.user != user or not entry.undoable:
            raise Refusal(
                "You have no change here to undo, and battles, rolls and joining never are, "
                "so ask an organiser to correct those."
            )
        if entry.undone:
            raise Refusal("That is already undone, so use /undo again to go further back.")
        await _check_still_allowed(desk, entry)
        await check_nothing_rests_on(desk, entry)
        if target.name != "confirm":
            return preview(desk, entry, "Undo", Target("undo", subject=str(entry.number)))
        await restore(desk, entry)
        return Sheet(entry.title, ["✓ Undone"])


async def _check_still_allowed(desk: Desk, entry: journal.Entry) -> None:
    if entry.action != "end":
        require_active(desk)
    action = action_named(desk.system, entry.action)
    for_another = entry.roster and (await desk.roster(entry.roster)).player != entry.user
    if for_another or (action and action.organiser):
        desk.require_organiser("undo that")
