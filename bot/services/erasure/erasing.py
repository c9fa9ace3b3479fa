"""Erasing a person's name and id from a server. Their rosters and battles stay, for the others."""

from contextlib import suppress
from dataclasses import replace

from bot.services.core.naming import use_names_of
from bot.services.core.open_campaign import OpenCampaign, find
from bot.services.core.request import Reply, Request, bots_own_request
from bot.services.core.throttle import Use
from bot.services.saving import commit, outbox
from rules.campaign.copies import Unreadable
from rules.campaign.game import AnyGame, Person
from rules.engine.log import Log
from rules.engine.people import NOBODY
from rules.engine.sheets import CANCEL, Block, Button, Sheet, Target
from rules.season.play import non_players
from storage import campaigns, erasure, lore


async def _let_go_of_armies(opened: OpenCampaign, user: int) -> None:
    """Do so even in a campaign that has ended, since that can be reopened."""
    game = opened.game()
    heir = next((organiser for organiser in game.organisers if organiser.id != user), None)
    for army in await opened.read(lambda: game.directory.run_by(user)):
        if not army.non_player:
            await _retire(opened, army.id)
        elif heir:
            await _hand_on(opened, army.id, heir)


async def _hand_on(opened: OpenCampaign, army: int, heir: Person) -> None:
    game, log = opened.game(army).editable(), Log()
    with suppress(Unreadable):
        await opened.read(lambda: game.name_of(game.roster))
        non_players.give(game, log, army, heir)
        await _record(opened, game, "Army handed on", log)


async def _retire(opened: OpenCampaign, roster: int) -> None:
    game = opened.game(roster).editable()
    try:
        (await opened.read(lambda: game.roster)).retired = True
    except Unreadable:
        game.directory.rosters[roster].retired = True
        await commit.save(opened, game.copies.changes())
        return
    log = Log()
    log.line("Its player has had their name erased. Its results stay in the standings.")
    await _record(opened, game, "Retired", log)


async def _record(opened: OpenCampaign, game: AnyGame, title: str, log: Log) -> None:
    log.title = title
    made = await commit.record(opened, "erased", game, log)
    if opened.row.active:
        await commit.announce(opened, made, log)


async def _erase_lore(own: Request, campaign: int, user: int) -> None:
    """A battle's card is drawn again, which takes the story and photo out of the channel too."""
    async with own.db.write() as sql:
        for subject in await lore.erase(sql, campaign, user):
            if subject.battle:
                await outbox.send(own, sql, campaign, outbox.OutboxMessage(battle=subject.battle))


async def erase(request: Request, user: int) -> None:
    """Erase a person from the server. No text holds their name, so only their id is looked for."""
    db, server, now = request.db, request.actor.server, request.actor.now
    await use_names_of(db, server)
    for row in await campaigns.on_server(db.reader, server):
        own = replace(bots_own_request(db, server, row.channel, now), posted_in=request.posted_in)
        await _erase_lore(own, row.id, user)
        with suppress(Unreadable):
            async with db.write() as sql:
                opened = await find(own, sql, row.id)
                assert opened is not None
                await _let_go_of_armies(opened, user)
    await erasure.erase(db, server, user)


async def erase_own(request: Request, target: Target) -> Reply:
    if target.name != "confirm":
        lines = [
            "Your name and id are erased from every campaign on this server, "
            f"and “{NOBODY}” takes their place.",
            "Your rosters retire. They and their battles stay, for the other players.",
            "If you are an organiser, you stop being one. Anyone with Manage Server can take over.",
            "The stories that you wrote and the photos that you sent are deleted.",
            "Names and notes that anyone typed stay, as do messages already posted.",
        ]
        buttons = [
            Button("Erase me", replace(target, name="confirm"), "danger"),
            CANCEL,
        ]
        return Sheet("Erase your name?", (), [Block(lines=lines)], buttons, "This can't be undone.")
    request.count(Use.SHARE)
    await erase(request, request.actor.person.id)
    done = "✓ This server's campaigns no longer know you."
    return Sheet("Erased", [done], small="The host's backups do, until they are replaced.")
