"""Erasing a person's name and id from a server. Their rosters and battles stay, for the others."""

import secrets
from contextlib import suppress
from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign, find
from bot.services.core.request import Reply, Request, bots_own_request
from bot.services.core.throttle import Use
from bot.services.erasure.eraser import Eraser
from bot.services.saving import commit, outbox
from rules.campaign import kinds
from rules.campaign.copies import Unreadable
from rules.campaign.documents import Listing
from rules.engine.log import Log
from rules.engine.sheets import Block, Button, Sheet, Target
from storage import campaigns, erasure, journal_copies, lore


async def _listings(opened: OpenCampaign, user: int) -> list[Listing]:
    """Each of a person's rosters, under every name that it has had."""
    listed = await opened.read(lambda: opened.game().directory.rosters)
    found = [listing for listing in listed.values() if listing.player == user]
    keys = [kinds.ROSTER.key(roster=listing.id) for listing in found]
    for copy in await journal_copies.of_keys(opened.sql, opened.id, keys, 0):
        with suppress(ValueError):
            if body := copy.body:
                found.append(Listing.in_roster(body[1]))
    return found


async def _retire(opened: OpenCampaign, roster: int) -> None:
    game = opened.game(roster).editable()
    (await opened.read(lambda: game.roster)).retired = True
    log = Log()
    log.line("Its player has had their name erased. Its results stay in the standings.")
    made = commit.entry(opened, "erased", "Retired", log.notes)._replace(roster=roster)
    await commit.announce(
        opened, await commit.write_entry(opened, made, game.copies.changes()), log
    )


async def _erase_lore(own: Request, campaign: int, user: int) -> None:
    """A battle's card is drawn again, which takes the story and photo out of the channel too."""
    async with own.db.write() as sql:
        for subject in await lore.erase(sql, campaign, user):
            if subject.battle:
                await outbox.send(own, sql, campaign, outbox.OutboxMessage(battle=subject.battle))


async def erase(request: Request, user: int, present_name: str = "") -> None:
    """Erase a person from the server. One who was only a guest is known by `present_name`."""
    db, server, now = request.db, request.actor.server, request.actor.now
    signed = await erasure.signatures(db.reader, server, user)
    names, rosters = {byline.partition(" for ")[0] for byline in signed}, set[str]()
    for row in await campaigns.on_server(db.reader, server):
        own = replace(bots_own_request(db, server, row.channel, now), posted_in=request.posted_in)
        await _erase_lore(own, row.id, user)
        with suppress(Unreadable):
            opened = await find(own, db.reader, row.id)
            assert opened is not None
            listings = await _listings(opened, user)
            names |= {opened.game().permanent.organiser_names.get(user, "")}
            names |= {listing.player_name for listing in listings}
            rosters |= {listing.name for listing in listings}
            playing = {r.id for r in opened.game().directory.active if r.player == user}
            for roster in playing if row.active else ():
                async with db.write() as sql:
                    await _retire(await find(own, sql, row.id) or opened, roster)
    names = (names | {present_name}) - {""}
    guests = await erasure.guests(db.reader, server)
    seats = {seat for seat in guests if seat.removesuffix(" (guest)") in names}
    eraser = Eraser(user, -1 - secrets.randbelow(10**12), names, rosters, seats)
    await erasure.rewrite(db, server, user, eraser.stand_in, eraser.erased_from)


async def erase_own(request: Request, target: Target) -> Reply:
    if target.name != "confirm":
        lines = [
            "Your name and id are erased from every campaign on this server, "
            f"and “{erasure.NOBODY}” takes their place.",
            "Your rosters retire. They and their battles stay, for the other players.",
            "If you are an organiser, you stop being one.",
            "The stories that you wrote and the photos that you sent are deleted.",
            "Names and notes that you typed stay, as do messages already posted.",
        ]
        buttons = [
            Button("Erase me", replace(target, name="confirm"), "danger"),
            Button("Cancel", Target("dismiss")),
        ]
        return Sheet("Erase your name?", (), [Block(lines=lines)], buttons, "This can't be undone.")
    request.count(Use.SHARE)
    await erase(request, *request.actor.person)
    done = "✓ This server's campaigns no longer know you."
    return Sheet("Erased", [done], small="The host's backups do, until they are replaced.")
