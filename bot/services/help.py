"""What to do next, for this person in this channel."""

from bot.services.campaigns import JOIN
from bot.services.desk import Desk, reading
from bot.services.request import Reply, Request
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.season.debts import debts
from rules.sheets import Block, Button, Sheet, Target
from rules.text import listed

_PLAYING = (
    "/postbattle after each game",
    "/battle start before one, if you like",
    "/roster show opens your roster",
    "/undo takes back your last change",
    "/roll dice rolls in public",
)
_ORGANISING = (
    "/organiser next-round pairs the players",
    "/organiser settings and table hold the house rules",
    "/organiser adjust and void mend mistakes",
    "/organiser grant, retire and end run the season",
    "A command's player option acts for someone else",
)


async def _next_steps(desk: Desk) -> list[Block]:
    person = desk.actor.person
    if not desk.row.active:
        return [Block(lines=["This campaign has ended. /campaign create starts another."])]
    owed = [
        debt for debt in await desk.read(lambda: debts(desk.game())) if debt.player == person.id
    ]
    steps = [Block(lines=[debt.text], button=debt.button) for debt in owed]
    if not await desk.roster_id(person):
        return [*steps, Block(lines=[f"Enter your {desk.system.roster_word}."], button=JOIN)]
    roster = Button("Roster", Target("roster"))
    return steps or [Block(lines=["You owe nothing. Go and play a game."], button=roster)]


async def show(request: Request, target: Target) -> Reply:
    blocks = []
    if lacking := request.actor.bot_lacks:
        blocks.append(Block("⚠️ I can't post here", [f"Ask an admin to give me {listed(lacking)}."]))
    if not request.actor.bot_attaches:
        blocks.append(Block("⚠️ I can't send files here", ["Ask an admin to give me Attach Files."]))
    try:
        desk = await reading(request, target.campaign)
    except Refusal as nowhere:
        blocks.append(Block(lines=[nowhere.sentence, "/roll dice works in any channel."]))
        blocks.append(Block("Games", [system.title for system in SYSTEMS.values()]))
        return Sheet("Warclerk", ["I keep the books of a tabletop campaign."], blocks)
    blocks += [*await _next_steps(desk), Block("Playing", _PLAYING, section=True)]
    blocks.append(Block(desk.system.title, desk.system.tips))
    blocks += [Block("Organising", _ORGANISING)] * desk.is_organiser
    return desk.stamp(Sheet(desk.row.name, blocks=blocks), Target("help"))
