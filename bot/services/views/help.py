"""What to do next, for this person in this channel."""

import re

from bot.services.core.open_campaign import OpenCampaign, SeveralCampaigns, reading
from bot.services.core.request import Reply, Request
from rules.campaign.copies import Unreadable
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Line, Link, Sheet, Target, Verbatim
from rules.engine.text import listed
from rules.games.registry import SYSTEMS
from rules.season.ledger import current
from rules.season.rounds.tasks import own_tasks
from rules.season.views.pages import JOIN, REPORT_A_GAME
from storage import meta

_LINK = re.compile(r"https://[\w./?=&%#+~@-]+", re.ASCII)
_PLAYING = (
    "/postbattle after each game, with the score if you like",
    "/battle challenge arranges a game",
    "/battle start before one, if you like",
    "/roster show opens your roster",
    "/campaign show has the news",
    "/undo takes back your last change",
    "/roll dice rolls in public",
)
_ORGANISING = (
    "/organiser pack loads a ready-made campaign",
    "/organiser alliances, counters and places build your own",
    "/organiser next-round pairs the players, and phase ends a phase",
    "/organiser settle ends a game that is never played",
    "/organiser settings and table hold the house rules",
    "/organiser amend, void and adjust mend mistakes",
    "/organiser armies runs an enemy of your own",
    "/organiser grant, retire and end run the season",
    "A command's player option acts for someone else",
)


async def _next_steps(opened: OpenCampaign) -> list[Block]:
    person = opened.actor.person
    if not opened.row.active:
        return [Block(lines=["This campaign has ended. /campaign create starts another."])]
    game = opened.game(min(await opened.armies(person), default=0))
    owed = await opened.read(lambda: own_tasks(game))
    steps = [Block(lines=[task.text], button=task.button) for task in owed]
    if not game.roster_id:
        return [*steps, Block(lines=[f"Enter your {opened.system.roster_word}."], button=JOIN)]
    for army in await opened.armies(person):
        try:
            await opened.roster(army)
        except Unreadable as why:
            steps.append(Block(lines=[why.sentence], button=why.buttons[0]))
    return steps or [Block(lines=["You owe nothing. Go and play a game."])]


def _for_the_pack(opened: OpenCampaign) -> list[str]:
    pack = current.pack(opened.game())
    claim = ["/campaign claim for painting or a story"] if pack and pack.claims else []
    order = ["/campaign order seals one, until /organiser reveal"] if pack and pack.orders else []
    return [*claim, *order]


async def _about_the_host(request: Request) -> list[Block]:
    policy = await meta.recall(request.db.reader, meta.PRIVACY_POLICY)
    kept = "I keep your Discord name and id, your rosters, reports and dice. I read no messages."
    lines: list[Line] = [kept, (Link("The host's privacy policy", policy),) if policy else ""]
    blocks = [Block("Your data", lines, button=Button("Erase me", Target("erase")))]
    if contact := await meta.recall(request.db.reader, meta.CONTACT):
        way = Link("Get in touch", contact) if _LINK.fullmatch(contact) else Verbatim(contact)
        blocks.append(Block("Report a problem", ["Tell whoever hosts me:", (way,)]))
    return blocks


async def show(request: Request, target: Target) -> Reply:
    blocks = []
    if lacking := request.actor.bot_lacks:
        blocks.append(Block("⚠️ I can't post here", [f"Ask an admin to give me {listed(lacking)}."]))
    if not request.actor.bot_attaches:
        blocks.append(Block("⚠️ I can't send files here", ["Ask an admin to give me Attach Files."]))
    try:
        opened = await reading(request, target.campaign)
    except SeveralCampaigns as several:
        return await several.which(request, target)
    except Refusal as nowhere:
        blocks.append(Block(lines=[nowhere.sentence, "/roll dice works in any channel."]))
        blocks.append(Block("Games", [system.title for system in SYSTEMS.values()]))
        blocks += await _about_the_host(request)
        return Sheet("Warclerk", ["I keep the books of a tabletop campaign."], blocks)
    claim = _for_the_pack(opened)
    blocks += [*await _next_steps(opened), Block("Playing", [*_PLAYING, *claim], section=True)]
    blocks.append(Block(opened.system.title, opened.system.tips))
    if opened.is_organiser:
        blocks.append(Block("Organising", _ORGANISING))
    blocks += await _about_the_host(request)
    controls = []
    if opened.row.active and await opened.armies(request.actor.person):
        controls = [REPORT_A_GAME, Button("Roster", Target("roster"))]
    return opened.for_campaign(Sheet(opened.row.name, (), blocks, controls), Target("help"))
