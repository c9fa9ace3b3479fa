"""The one write path: documents, their indexes, the journal entry and the posts owed."""

from collections.abc import Mapping

from pydantic import TypeAdapter

from bot.services import outbox
from bot.services.desk import Desk
from rules.documents import Battle, Campaign
from rules.game import Person
from rules.log import Award, Log, Note, grouped
from rules.refusal import Refusal
from rules.season.rounds import reminder_time
from rules.sheets import Sheet, Target
from rules.shelf import Stored
from rules.text import dotted
from storage import campaigns, chores, journal, posts, secrets
from storage.database import Clash

NOTES = TypeAdapter(list[Note])
AWARDS = TypeAdapter(list[Award])

OPENS_BATTLE = "battle"
"""The action of whichever entry opens a battle. The chronicle tells the battle there."""

_COMMON = ("campaign", "settings", "state", "almanac")
_NEVER_UNDONE = ("almanac", "battle/")


def byline(desk: Desk, player: Person | None = None) -> str:
    """Who did it, and for whom when an organiser acts for a player."""
    actor = desk.actor.person
    return f"{actor.name} for {player.name}" if player and player.id != actor.id else actor.name


def entry(desk: Desk, action: str, title: str, notes: list[Note], by: str = "") -> journal.Entry:
    at, user = desk.actor.now.timestamp(), desk.actor.person.id
    return journal.Entry(
        at, user, by or byline(desk), action, title, NOTES.dump_json(notes).decode()
    )


async def commit(desk: Desk, made: journal.Entry, changes: Mapping[str, Stored]) -> journal.Entry:
    """Write the documents, and journal each as it was."""
    before = {
        key: desk.shelf.stored.get(key) for key in changes if not key.startswith(_NEVER_UNDONE)
    }
    # Battles, rolls and secrets come to refer to a new document, so creating one is final.
    made = made._replace(undoable=made.undoable and bool(before) and all(before.values()))
    if (header := f"battle/{made.battle}") in changes and header not in desk.shelf.stored:
        made = made._replace(action=OPENS_BATTLE)
    copies = [
        (key, old.format, old.body) if old else (key, None, None) for key, old in before.items()
    ]
    number = await journal.append(desk.sql, desk.id, made, copies)
    await save(desk, changes)
    return made._replace(number=number)


async def save(desk: Desk, changes: Mapping[str, Stored]) -> None:
    documents = [
        campaigns.Document(k, *stored, _owner(desk, k, stored)) for k, stored in changes.items()
    ]
    try:
        await campaigns.save(desk.sql, desk.id, documents)
    except Clash:
        raise Refusal("A player has one roster at a time, so retire the other one first.") from None
    battles = set()
    for key, stored in changes.items():
        kind, *numbers = key.split("/")
        if kind == "campaign":
            await _index_campaign(desk, Campaign.load(*stored))
        elif kind == "battle":
            await _index_battle(desk, Battle.load(*stored))
        elif kind == "side" and key not in desk.shelf.stored:
            await secrets.attach(desk.sql, desk.id, int(numbers[1]), int(numbers[0]))
        if kind in ("battle", "side"):
            battles.add(int(numbers[0]))
    desk.owners.clear()
    desk.shelve(documents)
    for battle in sorted(battles):
        await outbox.redraw(desk, battle)


def _owner(desk: Desk, key: str, stored: Stored) -> int | None:
    if key.startswith("roster/"):
        roster = desk.system.roster.load(*stored)
        return None if roster.retired else int(roster.player)
    return campaigns.EVERYONE if key in _COMMON else None


async def _index_campaign(desk: Desk, campaign: Campaign) -> None:
    try:
        await campaigns.update(
            desk.sql, desk.id, campaign.channel, campaign.name, active=not campaign.ended
        )
    except Clash:
        raise Refusal(
            "Another campaign is running in this channel, so end that one first."
        ) from None
    if campaign.channel != desk.row.channel:
        await posts.follow_campaign(desk.sql, desk.id, campaign.channel)
    if campaign.rounds and (due := reminder_time(campaign.rounds[-1])):
        await chores.plan_reminder(desk.sql, desk.id, due.timestamp())


async def _index_battle(desk: Desk, battle: Battle) -> None:
    seats = [
        campaigns.Seat(
            s.roster, battle.result(s.team) if battle.counts else None, battle.waits_for(s.roster)
        )
        for s in battle.seats
        if s.roster
    ]
    await campaigns.save_seats(desk.sql, desk.id, battle.number, seats)
    if battle.status == "void":
        await secrets.detach_rolls(desk.sql, desk.id, battle.number)


async def announce(desk: Desk, made: journal.Entry, log: Log) -> None:
    """Post an entry's lines, with the roster it is about and who made it."""
    roster = await desk.roster(made.roster) if made.roster else None
    sheet = Sheet(
        made.title,
        blocks=[*grouped(log.notes), *log.public],
        small=dotted(roster.name if roster else "", made.byline, f"entry {made.number}"),
    )
    await outbox.post(desk, desk.stamp(sheet, Target("", battle=made.battle)), log.pings)
