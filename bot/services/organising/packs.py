"""`/organiser pack`, `copy_from` and `/organiser adjust`: the ways into a pack's actions."""

import asyncio
from dataclasses import replace

from bot.services.actions import clicks
from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, campaign_named, reading, writing
from bot.services.core.request import Attachment, Reply, Request, Upload, WithFiles
from bot.services.views.exports import file_name
from rules.engine.refusal import Refusal
from rules.engine.sheets import Sheet, Target, do
from rules.season.ledger import current
from rules.season.packs import checking, files
from rules.season.play import by_hand
from rules.season.setup import loading
from rules.season.setup.adopting import played_pack


async def show(opened: OpenCampaign, target: Target) -> Reply:
    opened.require_organiser("do that")
    if target.name != "download":
        return opened.for_campaign(loading.page(opened.game()), Target("pack"))
    pack = await opened.read(lambda: played_pack(opened.game()))
    file = Attachment(file_name(pack.name, ".toml"), await asyncio.to_thread(files.write, pack))
    lines = ["With this campaign's house rules and tables. Any text editor can change it."]
    return WithFiles(Sheet(pack.name, lines), [file])


async def load_file(request: Request, upload: Upload) -> Reply:
    """The file is read on a thread, before the write transaction, so that nobody waits for it."""
    opened = await reading(request)
    opened.require_organiser("do that")
    files.check_size(upload.size)
    pack = await asyncio.to_thread(checking.load, await upload.download(), opened.system)
    request.attach(loading.Offered(pack=pack))
    return await clicks.start(request, do("pack"))


async def copy_rules(request: Request, source_name: str) -> Reply:
    async with writing(request) as opened:
        opened.require_organiser("do that")
        source = await reading(request, await campaign_named(request, source_name))
        if source.system is not opened.system:
            raise Refusal(
                f"{source.row.name} plays another game, so pick one of {opened.system.title}."
            )
        game = source.game()
        pack, no_pack = await source.read(lambda: played_pack(game)), current.pack(game) is None
        offered = loading.Offered(pack=pack, campaign=source.row.name, only_house_rules=no_pack)
        # `attach` would take out the reference by which a starting holder names its player.
        request.payload = offered.model_dump_json()
        return await clicks.begin(opened, do("copy"))


async def adjust(opened: OpenCampaign, target: Target) -> Reply:
    """Straight to the game's own adjustment, unless a pack has more that could be meant."""
    opened.require_organiser("do that")
    is_for_an_army = bool(opened.request.named or target.roster)
    roster = await armies.meant(opened, target) if is_for_an_army else 0
    if roster or not is_for_an_army:
        game = opened.game(roster, subject=target.subject)
        if menu := await opened.read(lambda: by_hand.menu(game)):
            return opened.for_campaign(menu)
    if not is_for_an_army:
        raise Refusal("Only rosters can be adjusted here, so give the command a player.")
    own_adjustment = replace(target, verb="do", name="adjust", roster=roster)
    return await clicks.start(opened.request, own_adjustment)
