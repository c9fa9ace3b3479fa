"""The service behind each verb of a target. Verbs are in old messages, so none is ever renamed."""

from bot.services.actions import clicks, undo
from bot.services.battles import amending, cards, opening, revealing
from bot.services.core import armies
from bot.services.core.open_campaign import SeveralCampaigns
from bot.services.core.request import Reply, Request, Service
from bot.services.dice import messages, rolling
from bot.services.erasure import erasing
from bot.services.lore import writing
from bot.services.organising import packs, repairs
from bot.services.views import exports, front_page, help, history, maps, rosters, standings
from rules.engine.sheets import Sheet, Target


async def _dismiss(request: Request, target: Target) -> Reply:
    return Sheet(lines=["Cancelled. Nothing changed."])


async def _with_attachment(request: Request, answer: Target) -> Reply:
    target = await armies.take_attachment(request, answer)
    return await _SERVICES[target.verb](request, target)


def _asking_which_campaign(service: Service) -> Service:
    """From outside their channels, someone with several campaigns is asked which they mean."""

    async def asking(request: Request, target: Target) -> Reply:
        try:
            return await service(request, target)
        except SeveralCampaigns as several:
            return await several.which(request, target)

    return asking


_SERVICES: dict[str, Service] = {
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
    "card": cards.show,
    "details": cards.details,
    "dice": messages.show,
    "repair": repairs.put_back,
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
    "verify": rolling.verify,
    "stats": rolling.stats,
    "erase": erasing.erase_own,
    "help": help.show,
}
ROUTES = {verb: _asking_which_campaign(service) for verb, service in _SERVICES.items()}
