"""The one write path: documents, their indexes, the journal entry and the posts owed."""

from collections.abc import Callable, Collection, Mapping

from pydantic import TypeAdapter

from bot.services.core.open_campaign import OpenCampaign
from bot.services.saving import outbox
from rules.battle import life
from rules.battle.arranged import Arrangements
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Campaign, Listing
from rules.campaign.game import AnyGame, Person, is_erased
from rules.campaign.kinds import InThePast, Loads, kind_of
from rules.engine import limits
from rules.engine.log import Award, Log, Note, grouped
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target
from rules.engine.text import dotted
from rules.season.battles import unplayed
from rules.season.ledger import current
from rules.season.ledger.kinds import DEED, MEMBERS
from rules.season.play import attacks
from rules.season.play.listing import relist
from rules.season.rounds.next_round import reminder_time
from rules.season.views import arranged_card
from storage import campaigns, journal, journal_copies, posts, reminders, secrets, spares
from storage.database import Clash, Sql

NOTES = TypeAdapter(list[Note])
AWARDS = TypeAdapter(list[Award])

_MOVE_ATTACKS = (kinds.ARRANGED, DEED, MEMBERS)

OPENS_BATTLE = "battle"
"""The action of whichever entry opens a battle. The chronicle tells the battle there."""


def byline(opened: OpenCampaign, player: Person | None = None) -> str:
    """Who did it, and for whom when an organiser acts for a player."""
    actor = opened.actor.person
    return f"{actor.name} for {player.name}" if player and player.id != actor.id else actor.name


def entry(
    opened: OpenCampaign, action: str, title: str, notes: list[Note], by: str = ""
) -> journal.Entry:
    at, user = opened.actor.now.timestamp(), opened.user
    return journal.Entry(
        at, user, by or byline(opened), action, title, NOTES.dump_json(notes).decode()
    )


def documents_read(game: AnyGame) -> set[str]:
    """The keys of the documents that a run opened and that a correction can change."""
    return {key for key in game.copies.opened if kinds.is_corrected(key)}


async def write_entry(
    opened: OpenCampaign,
    made: journal.Entry,
    changes: Mapping[str, Stored],
    read: Collection[str] = (),
) -> journal.Entry:
    """Write the documents, and journal each as it was."""
    before = {
        key: opened.loaded.stored.get(key) or kind_of(key).blank(opened.system)
        for key in changes
        if kind_of(key).past is not InThePast.AS_NOW
    }
    # Battles, rolls and secrets come to refer to a new document, so creating one is final.
    made = made._replace(undoable=made.undoable and bool(before) and all(before.values()))
    header = kinds.BATTLE.key(battle=made.battle)
    if header in changes and header not in opened.loaded.stored:
        made = made._replace(action=OPENS_BATTLE)
    number = await journal.append(opened.sql, opened.id, made)
    await journal_copies.keep(opened.sql, opened.id, {number: before})
    if any(map(kinds.is_corrected, before)):
        await journal_copies.keep_reads(opened.sql, opened.id, {number: {*read} - {*before}})
    await save(opened, changes)
    return made._replace(number=number)


async def record(
    opened: OpenCampaign, action: str, game: AnyGame, log: Log, by: str = "", *, minor: bool = False
) -> journal.Entry:
    """Journal and save a change that no procedure made. The entry is about `game`'s focus."""
    made = entry(opened, action, log.title, log.notes, by)
    made = made._replace(roster=game.roster_id, battle=game.battle_number, minor=minor)
    return await write_entry(opened, made, game.copies.changes(), documents_read(game))


async def save(opened: OpenCampaign, changes: Mapping[str, Stored]) -> None:
    if not changes:
        return
    rosters = {key: stored for key, stored in changes.items() if kind_of(key) is kinds.ROSTER}
    listed = {key: opened.system.listing(stored) for key, stored in rosters.items()}
    rosters |= _kept_retired(opened, rosters, listed)
    changes = {**changes, **rosters, **await _directory_after(opened, listed.values())}
    documents = [
        campaigns.DocumentRow(key, *stored, _owner(key, listed.get(key)))
        for key, stored in changes.items()
    ]
    await spares.keep(opened.sql, opened.id, rosters)
    await campaigns.save(opened.sql, opened.id, documents)
    battles = {kinds.battle_in(key) for key in changes} - {0}
    before, channel = dict(opened.loaded.stored), opened.row.channel
    for key, stored in changes.items():
        kind = kind_of(key)
        if kind is kinds.CAMPAIGN:
            await _index_campaign(opened, Campaign.load(*stored))
        elif kind is kinds.BATTLE:
            await _index_battle(opened, Battle.load(*stored), before.get(key))
    opened.owners.clear()
    opened.take_in(documents)
    moved = kinds.CAMPAIGN.key() in changes and opened.game().campaign.channel != channel
    if moved or kinds.ARRANGED.key() in changes:
        await _post_arranged(opened, None if moved else before.get(kinds.ARRANGED.key()))
    if kinds.CAMPAIGN.key() in changes or any(listing.retired for listing in listed.values()):
        await change_arranged_games(opened, unplayed.forget_those_that_cannot_be_played)
    may_move_attacks = battles or any(kind_of(key) in _MOVE_ATTACKS for key in changes)
    pack = current.pack(opened.game()) if may_move_attacks else None
    if pack and pack.targets:
        await change_arranged_games(opened, attacks.follow_the_map)
    for battle in sorted(battles):
        await outbox.redraw(opened, battle)


def _kept_retired(
    opened: OpenCampaign, rosters: Mapping[str, Stored], listed: Mapping[str, Listing]
) -> dict[str, Stored]:
    """Retire, with its listing, any copy of an erased player's roster that is from before."""
    retired = {}
    for key, listing in listed.items():
        if is_erased(listing.owner) and not listing.retired:
            roster = opened.system.roster.load(*rosters[key])
            roster.retired = listing.retired = True
            retired[key] = Stored.of(roster)
    return retired


async def change_arranged_games(opened: OpenCampaign, change: Callable[[AnyGame], None]) -> None:
    """Save a change that follows by itself, and so has no entry in the journal."""
    await save(opened, await opened.changed(opened.game(), change))


async def _directory_after(opened: OpenCampaign, listed: Collection[Listing]) -> dict[str, Stored]:
    known = await opened.read(lambda: opened.game().directory.rosters) if listed else {}
    new = [listing for listing in listed if listing != known.get(listing.id)]
    return await opened.changed(opened.game(), lambda game: relist(game, new)) if new else {}


def _owner(key: str, listing: Listing | None) -> int | None:
    if listing:
        return None if listing.retired else listing.player
    return campaigns.EVERYONE if kind_of(key).loads is Loads.ALWAYS else None


async def check_room(sql: Sql, server: int, *, besides: int = 0) -> None:
    rows = await campaigns.on_server(sql, server)
    if sum(bool(row.active) and row.id != besides for row in rows) >= limits.CAMPAIGNS:
        raise Refusal(f"A server runs {limits.CAMPAIGNS} campaigns at most, so end one first.")


async def _index_campaign(opened: OpenCampaign, campaign: Campaign) -> None:
    if not (opened.row.active or campaign.ended):
        await check_room(opened.sql, opened.row.server, besides=opened.id)
    try:
        await campaigns.update(
            opened.sql, opened.id, campaign.channel, campaign.name, active=not campaign.ended
        )
    except Clash:
        raise Refusal(
            "Another campaign is running in this channel, so end that one first."
        ) from None
    if campaign.channel != opened.row.channel:
        await posts.follow_campaign(opened.sql, opened.id, campaign.channel)
    if campaign.rounds and (due := reminder_time(campaign.rounds[-1])):
        await reminders.plan(opened.sql, opened.id, due.timestamp())


async def _index_battle(opened: OpenCampaign, battle: Battle, before: Stored | None) -> None:
    seats = [
        campaigns.SeatRow(
            s.roster, battle.result(s.team) if battle.counts else None, battle.waits_for(s.roster)
        )
        for s in battle.seats
        if s.roster
    ]
    await campaigns.save_seats(opened.sql, opened.id, battle.number, seats)
    was = before and Battle.load(*before)
    for roster in {*was.rosters} - {*battle.rosters} if was else ():
        await campaigns.drop_seat(opened.sql, opened.id, battle.number, roster)
    if life.has_just_ended(was, battle):
        await outbox.redraw(opened, battle.number, repost="")
    if life.frees_its_players(battle):
        await secrets.detach_rolls(opened.sql, opened.id, battle.number)
        await outbox.ping(opened, battle.number)


async def _post_arranged(opened: OpenCampaign, before: Stored | None) -> None:
    """Each arranged game has one post, and a row in `reminders` for when it is next due."""
    game, was = opened.game(), Arrangements.load(*before).games if before else {}
    for notice in await opened.read(lambda: [*arranged_card.notices(game, was)]):
        await outbox.post(opened, notice.sheet, notice.players, replaces=f"arranged/{notice.id}")
    for arranged in (await opened.read(lambda: game.arrangements)).games.values():
        if arranged != was.get(arranged.id) and arranged.next_due:
            await reminders.plan(opened.sql, opened.id, arranged.next_due.timestamp())


async def commit_notice(
    opened: OpenCampaign, action: str, about: AnyGame, title: str, line: str
) -> None:
    """Journal and announce an entry of one line that changes no document."""
    log = Log(title, [Note(text=line)])
    await announce(opened, await record(opened, action, about.editable(), log), log)


async def announce(opened: OpenCampaign, made: journal.Entry, log: Log) -> None:
    """Post an entry's lines. With a summary, post that and the news, and the rest a tap away."""
    game, blocks, buttons = opened.game(made.roster), grouped(log.notes), [*log.buttons]
    about = await opened.read(lambda: game.name_of(game.roster)) if made.roster else ""
    if log.summary or log.brief:
        blocks = grouped(log.brief) or [Block(lines=[log.summary, *log.headlines])]
        buttons.append(Button("Details", Target("entry", subject=str(made.number))))
    small = dotted(about, made.byline, f"entry {made.number}")
    sheet = Sheet(made.title, (), [*blocks, *log.public], buttons, small)
    await outbox.post(opened, opened.for_campaign(sheet, battle=made.battle), log.pings)
