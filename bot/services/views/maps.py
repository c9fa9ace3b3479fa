"""The map: for whoever asks, and for the channel when a phase ends."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.printing import maps
from bot.services.core.open_campaign import OpenCampaign, find
from bot.services.core.request import Attachment, Reply, Request, WithFiles
from bot.services.files import rendering
from bot.services.saving import outbox
from bot.services.saving.outbox import OutboxMessage
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Control, Menu, Sheet, Target, do, view
from rules.engine.text import count, dotted
from rules.season.ledger import current
from rules.season.ledger.history import as_phases_ended
from rules.season.ledger.phase_text import phase_title
from rules.season.play import attacks
from rules.season.standings.atlas import Atlas, atlas, has_map

_MOST_NEWS = 6
_SECONDS_FOR_A_POST = 20
"""The channel's other posts wait behind it."""
_PLACES = Button("Places", view("season-places"))
_NOT_ALLOWED = "To see the picture, ask an admin to give me Attach Files in this channel."


def _first_few(lines: list[str], border: str) -> list[str]:
    if len(lines) <= _MOST_NEWS:
        return lines
    shown = lines[: _MOST_NEWS - 1]
    return [*shown, f"…and {len(lines) - len(shown)} more, with {border} borders"]


def _caption(shown: Atlas, title: str, phase: str = "") -> Sheet:
    news = [f"{site.title}: {site.news}" for site in shown.sites if site.news]
    held = f"{shown.held.total():,} of {count(len(shown.sites), 'place')} held"
    blocks = [Block("Changed hands", _first_few(news, "thick"))] if news else []
    if attacked := [site.title for site in shown.sites if site.attacked]:
        blocks.append(Block("Under attack", _first_few(attacked, "dashed")))
    return Sheet(title, [dotted(phase, held)], blocks, [_PLACES])


async def _picture(request: Request, shown: Atlas, chosen: int = 0) -> list[Attachment]:
    counter = shown.counters[chosen] if shown.counters else ""
    async with rendering.job(request) as job:
        return [Attachment("map.png", await job.run(maps.picture, job.folder, shown, counter))]


def _controls(shown: Atlas, chosen: int) -> list[Control]:
    to_share = Button("Share", Target("map", "share", str(chosen)))
    buttons = [_PLACES, Button("Standings", Target("standings")), to_share]
    others = [
        Button(counter, Target("map", subject=str(at)))
        for at, counter in enumerate(shown.counters)
        if at != chosen and not maps.is_a_table(shown)
    ]
    return [*buttons, Menu("Show another counter", others)]


def _today(game: AnyGame) -> Atlas:
    if has_map(game):
        return atlas(current.ledger(game), attacked=attacks.places(game))
    if game.is_organiser:
        add = Button("Add places", do("places"))
        raise Refusal("This campaign has no map yet, so give it some places.", add)
    raise Refusal("This campaign has no map, so ask an organiser for /organiser places.")


async def show(opened: OpenCampaign, target: Target) -> Reply:
    """`target.subject` is the position of the counter whose figures it shows."""
    shown = await opened.read(lambda: _today(opened.game()))
    chosen = target.number if target.number < len(shown.counters) else 0
    caption = _caption(shown, "The map", phase_title(opened.game()))
    sheet = opened.for_campaign(caption, Target("map"))
    draw = partial(_picture, opened.request, shown, chosen)
    if target.name == "share" and opened.actor.bot_attaches:
        return await outbox.share(opened, sheet, draw)
    sheet = replace(sheet, controls=_controls(shown, chosen))
    if not opened.actor.bot_attaches:
        return replace(sheet, small=_NOT_ALLOWED)
    await opened.request.meanwhile(replace(sheet, small="Drawing it…", controls=()))
    return WithFiles(sheet, await draw())


async def post_after(opened: OpenCampaign, phase: int) -> None:
    if has_map(opened.game()):
        owed = OutboxMessage(map_after_phase=phase)
        await outbox.send(opened.request, opened.sql, opened.id, owed)


def _at_end_of(game: AnyGame, number: int) -> tuple[Sheet, Atlas] | None:
    """The map as a phase ended. None if that end has been undone, or the places removed."""
    if not has_map(game) or current.season(game).phase <= number:
        return None
    ledger = as_phases_ended(current.books(game))[number - 1]
    phase, shown = ledger.pack.phase(number), atlas(ledger, whole_phase=True)
    return _caption(shown, f"The map as {phase.name if phase else 'the phase'} ended"), shown


async def as_phase_ended(request: Request, campaign: int, owed: OutboxMessage) -> OutboxMessage:
    """The post with its sheet and, if that can be had soon, its picture."""
    opened = await find(request, request.db.reader, campaign)
    if opened is None:
        return owed
    ended = await opened.read(lambda: _at_end_of(opened.game(), owed.map_after_phase))
    if ended is None:
        return owed
    (sheet, shown), files = ended, []
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_A_POST):
            files = await _picture(request, shown)
    sheet = replace(sheet, controls=[Button("The map now", Target("map"))])
    sheet = await outbox.with_way_back(opened, opened.for_campaign(sheet))
    return owed.model_copy(update={"sheet": sheet, "files": files})
