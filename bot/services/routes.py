"""The service behind each verb of a target. Verbs are in old messages, so none is ever renamed."""

from collections.abc import Awaitable, Callable

from bot.services.actions import clicks, undo
from bot.services.battles import amending, cards, opening, revealing
from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, SeveralCampaigns, reading
from bot.services.core.request import Reply, Request, Service
from bot.services.dice import messages, rolling
from bot.services.erasure import erasing
from bot.services.lore import writing
from bot.services.organising import packs, repairs
from bot.services.views import exports, front_page, help, history, maps, rosters, standings
from rules.engine.sheets import Sheet, Target

_LookUp = Callable[[OpenCampaign, Target], Awaitable[Reply]]


async def _dismiss(request: Request, target: Target) -> Reply:
    return Sheet(lines=["Cancelled. Nothing changed."])


async def _with_attachment(request: Request, answer: Target) -> Reply:
    target = await armies.take_attachment(request, answer)
    return await ROUTES[target.verb](request, target)


def _looking_up(look_up: _LookUp) -> Service:
    """From outside their channels, someone with several campaigns is asked which they mean."""

    async def service(request: Request, target: Target) -> Reply:
        try:
            opened = await reading(request, target.campaign)
        except SeveralCampaigns as several:
            return await several.which(request, target)
        return await look_up(opened, target)

    return service


_LOOK_UPS: dict[str, _LookUp] = {
    "card": cards.show,
    "details": cards.details,
    "dice": messages.show,
    "roster": rosters.show,
    "share": rosters.share,
    "view": rosters.view,
    "history": history.of_roster,
    "chronicle": history.chronicle,
    "entry": history.entry,
    "campaign": front_page.show,
    "pack": packs.show,
    "adjust": packs.adjust,
    "standings": standings.show,
    "map": maps.show,
    "lore": writing.follow,
    "story": writing.follow,
    "premise": writing.follow,
    "export": exports.roster_json,
    "print": exports.roster_pdf,
}
"""These start from the campaign, opened for reading. Any that goes on to write opens it again."""

ROUTES: dict[str, Service] = {
    "do": clicks.start,
    "flow": clicks.click,
    "resume": clicks.resume,
    "dismiss": _dismiss,
    armies.WITH_ATTACHMENT: _with_attachment,
    "undo": undo.undo,
    "start": opening.start,
    "report": opening.report,
    revealing.REVEAL: opening.report,
    revealing.KEEP: opening.report,
    "amend": amending.amend,
    "close": opening.close_side,
    "repost": cards.repost,
    "repair": repairs.put_back,
    "verify": rolling.verify,
    "stats": rolling.stats,
    "erase": erasing.erase_own,
    "help": help.show,
    **{verb: _looking_up(look_up) for verb, look_up in _LOOK_UPS.items()},
}
