"""Creating a campaign, and finding one by name."""

from dataclasses import replace

from bot.services.actions import clicks
from bot.services.core import open_campaign
from bot.services.core.open_campaign import OpenCampaign, campaign_named, reading, transaction
from bot.services.core.request import Reply, Request
from bot.services.dice import rolling
from bot.services.saving import commit, outbox
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Campaign, PermanentRecord
from rules.engine.log import Note
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target, do
from rules.engine.text import dotted, find, tidy_name
from rules.games.registry import SYSTEMS
from rules.season.packs.built_in import built_in
from rules.season.setup import house_rules
from rules.season.setup.ending import Destination
from rules.season.views.pages import JOIN, REPORT_A_GAME
from storage import campaigns


async def create(request: Request, name: str, system_key: str, pack: str = "") -> Reply:
    actor, name = request.actor, tidy_name(name)
    actor.require_manager("Starting a campaign")
    if system_key not in SYSTEMS:
        raise Refusal("I don't know that game, so pick one from the list.")
    system = SYSTEMS[system_key]
    pack = pack and find(built_in(system.key), pack, "pack").id
    async with transaction(request) as sql:
        if (here := await open_campaign.find(request, sql)) and here.row.active:
            running = here.row.name
            raise Refusal(f"{running} is running here, so use another channel or /organiser end.")
        await commit.check_room(sql, actor.server)
        number = await campaigns.create(sql, actor.server, actor.channel, system.key, name)
        row = campaigns.CampaignRow(number, actor.server, system.key, actor.channel, name, True)
        opened = OpenCampaign(request, sql, row)
        campaign = Campaign(name=name, channel=actor.channel, organisers=[actor.person.id])
        documents = {
            kinds.CAMPAIGN: campaign,
            kinds.SETTINGS: system.settings(),
            kinds.STATE: system.state(),
            kinds.PERMANENT: PermanentRecord(organiser_names=dict([actor.person])),
        }
        made = commit.entry(opened, "campaign", f"{name} begins", [Note(text=system.title)])
        stored = {kind.key(): Stored.of(first) for kind, first in documents.items()}
        await commit.write_entry(opened, made, stored)
        seal = await rolling.rotate(request, sql, number)
        join = f"Tap Join to enter your {system.roster_word}."
        card = Sheet(
            name,
            [system.title, f"Organiser: {actor.person.name}"],
            [Block(lines=[join, "After each game, tap Report or use /postbattle."])],
            [JOIN, REPORT_A_GAME, Button("Campaign", Target("campaign"))],
            f"First dice seal {seal}",
        )
        await outbox.post(opened, card, seal=seal)
        if pack:
            await clicks.begin(opened, do("first-pack", pack))
        if system.presets or system.asked_at_creation:
            return await clicks.begin(opened, do("setup", house_rules.AT_CREATION))
        lines = ["✓ Created. Its card is in the channel.", "/help lists what an organiser can do."]
        controls = [
            Button("House rules", do("settings")),
            Button("Scoring and map", Target("pack")),
        ]
        return opened.for_campaign(Sheet(name, lines, controls=controls))


async def on_server(request: Request) -> list[Option]:
    """The campaigns that the actor may look into from here, for autocomplete."""
    rows = [opened.row for opened in await open_campaign.visible(request, even_ended=True)]
    return [Option(str(row.id), dotted(row.name, "" if row.active else "ended")) for row in rows]


async def built_in_packs(request: Request, system_key: str) -> list[Option]:
    """The packs for autocomplete. Until a game has been picked, they are those for any game."""
    return [Option(one.id, one.name) for one in built_in(system_key)]


async def end(request: Request, name: str) -> Reply:
    campaign = await campaign_named(request, name)
    return await clicks.start(request, replace(do("end"), campaign=campaign))


async def move_here(request: Request, name: str) -> Reply:
    actor, campaign = request.actor, await campaign_named(request, name)
    (await reading(request, campaign)).require_organiser("do that")
    actor.require_manager("Moving a campaign")
    request.attach(Destination(actor.channel))
    return await clicks.start(request, replace(do("move"), campaign=campaign))


async def for_system(request: Request, system: str) -> None:
    """Refuse one game's own command in a campaign of another."""
    opened = await reading(request)
    if opened.system.key != system:
        own = f"use /{opened.system.key} instead" if opened.system.has_commands else "see /help"
        raise Refusal(f"{opened.row.name} plays {opened.system.title}, so {own}.")
