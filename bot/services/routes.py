"""The service behind each verb of a target. Verbs are in old messages, so none is ever renamed."""

from bot.services import (
    battles,
    campaigns,
    cards,
    dice,
    exports,
    flows,
    help,
    history,
    rosters,
    standings,
    undo,
)
from bot.services.request import Reply, Request, Service
from rules.sheets import Sheet, Target


async def _dismiss(request: Request, target: Target) -> Reply:
    return Sheet(lines=["Cancelled. Nothing changed."])


ROUTES: dict[str, Service] = {
    "do": flows.start,
    "flow": flows.click,
    "dismiss": _dismiss,
    "undo": undo.undo,
    "start": battles.start,
    "report": battles.report,
    "amend": battles.amend,
    "close": battles.close_side,
    "repost": battles.repost,
    "card": cards.show,
    "roster": rosters.show,
    "share": rosters.share,
    "view": rosters.view,
    "history": history.of_roster,
    "chronicle": history.chronicle,
    "entry": history.entry,
    "campaign": campaigns.show,
    "standings": standings.show,
    "export": exports.roster_json,
    "print": exports.roster_pdf,
    "verify": dice.verify,
    "stats": dice.stats,
    "help": help.show,
}
