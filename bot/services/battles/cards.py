"""A battle's public card and live sheets, always drawn from its present state."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign, find, writing
from bot.services.core.request import Quiet, Reply, Request
from bot.services.core.throttle import Use
from bot.services.lore import pages, topics
from bot.services.saving import outbox
from bot.services.views import history
from rules.engine.refusal import Refusal
from rules.engine.sheets import Sheet, Target
from rules.season.views import battle_card
from storage import journal, secrets


async def _drawn(opened: OpenCampaign, battle: int) -> dict[str, Sheet]:
    sealed = await secrets.of_battle(opened.sql, opened.id, battle)
    if opened.system.has_secret_rolls:
        sealed += await secrets.of_battle(opened.sql, opened.id, 0)
    game = opened.game(0, battle)
    sheets = await opened.read(lambda: battle_card.cards(game, sealed))
    card = pages.on_card(sheets[""], await topics.in_focus(opened, game))
    sheets[""] = await outbox.with_way_back(opened, card)
    return {
        n: opened.for_campaign(s, Target("card", subject=n, battle=battle))
        for n, s in sheets.items()
    }


async def current(request: Request, campaign: int, battle: int) -> dict[str, Sheet]:
    opened = await find(request, request.db.reader, campaign)
    return await _drawn(opened, battle) if opened else {}


async def show(opened: OpenCampaign, target: Target) -> Reply:
    """A private copy of a card, for its further pages."""
    sheets = await _drawn(opened, target.battle)
    if target.subject not in sheets:
        raise Refusal("That sheet is no longer in the battle, so go back to its card.")
    return sheets[target.subject]


async def details(opened: OpenCampaign, target: Target) -> Reply:
    """The ledger behind a card, and who did what."""
    entries = await journal.of_battle(opened.sql, opened.id, target.battle)
    game = opened.game(0, target.battle)
    record = [history.in_brief(entry) for entry in await history.retold(opened, entries)]
    sheet = await opened.read(lambda: battle_card.details(game, record))
    topic = await topics.in_focus(opened, game)
    controls = [*sheet.controls, *pages.write_buttons(opened, topic)]
    sheet = replace(pages.on_card(sheet, topic), controls=controls)
    return opened.for_campaign(sheet, Target("details", battle=target.battle))


async def repost(request: Request, target: Target) -> Reply:
    request.count(Use.SHARE)
    async with writing(request, target.campaign) as opened:
        battle = await opened.battle(target.battle)
        if not {*await opened.armies(request.actor.person)} & {*battle.rosters}:
            opened.require_organiser("move the cards of someone else's battle")
        await outbox.redraw(opened, battle.number, repost=target.subject)
        return Quiet(Sheet(lines=["It is at the foot of the channel."]))
