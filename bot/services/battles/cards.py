"""A battle's public card and live sheets, always drawn from its present state."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.services.open_campaign import OpenCampaign, find, reading
from bot.services.request import Actor, Reply, Request
from rules.campaign.documents import Battle, Seat
from rules.campaign.game import AnyGame, Person
from rules.engine.log import grouped
from rules.engine.refusal import Refusal
from rules.engine.sheets import (
    Block,
    Button,
    Control,
    Line,
    Mention,
    Menu,
    Sheet,
    Target,
    do,
    report,
    repost,
)
from rules.engine.text import dotted
from storage import secrets
from storage.database import Database

_STATUS = {
    "live": "In progress",
    "played": "",
    "disputed": "⚠️ Disputed: waiting for an organiser",
    "void": "Void: it counts for nothing",
}


def _seat(game: AnyGame, seat: Seat, sealed: Sequence[secrets.SecretRow]) -> list[Block]:
    battle = game.battle
    heading = dotted(seat.name, battle.result(seat.team) if battle.status == "played" else "")
    if not seat.roster or not seat.player:
        return [Block(heading, ["Guest"])]
    waiting = " · yet to report" if battle.status == "played" else ""
    lines: list[Line] = [(Mention(seat.player), " · ✓ reported" if seat.reported else waiting)]
    for secret in sealed:
        if secret.roster == seat.roster and not seat.reported:
            lines.append(f"{secret.label}: {secret.value if secret.revealed else '🔒 sealed'}")
    outcome = grouped(game.side_of(seat.roster).outcome) if seat.reported else []
    return [Block(heading, lines, section=True), *outcome]


def _controls(game: AnyGame, panel: Sheet) -> list[Control]:
    battle: Battle = game.battle
    live, more = battle.status == "live", []
    controls: list[Control] = []
    if battle.waiting and battle.status != "disputed":
        controls.append(Button("Report my side", report(), "primary"))
    if live and game.system.action("muster"):
        controls.append(Button("Muster", do("muster")))
    if battle.status == "disputed":
        controls.append(Button("Rule", do("void"), "primary"))
        more.append(Button("Withdraw dispute", do("dispute")))
    if battle.confirmed:
        controls.append(Button("Amend", Target("amend")))
    if not battle.confirmed:
        if not live:
            more.append(Button("Change result", do("result")))
        more += [Button("Add ally", do("ally")), Button("Add guest", do("guest"))]
    if battle.status == "played":
        more.append(Button("Dispute", do("dispute"), hint="Call an organiser"))
    if battle.waiting:
        more.append(Button("Didn't happen", do("didnt-happen")))
    more.append(Button("Mission and story", do("story")))
    if live:
        more.append(Button("Bring this card down", repost("")))
    for seat in battle.waiting if battle.status == "played" else []:
        close = Target("close", roster=seat.roster or 0)
        more.append(Button(f"Close with defaults: {seat.name}", close, hint="Organisers"))
    more.append(Button("Change or void", do("void"), hint="Organisers"))
    return [] if battle.status == "void" else [*controls, *panel.controls, Menu("More…", more)]


def _cards(game: AnyGame, sealed: Sequence[secrets.SecretRow]) -> dict[str, Sheet]:
    battle = game.battle
    panel = game.system.battle_panel(game) if battle.status == "live" else Sheet()
    if battle.status != "void" and (differences := [*game.system.disagreements(game)]):
        panel = Sheet(blocks=[Block("The reports differ", differences)])
    seats = sorted(battle.seats, key=lambda seat: seat.team)
    card = Sheet(
        dotted(battle.title, battle.mission),
        [battle.summary, _STATUS[battle.status], *panel.lines],
        [
            Block(lines=[battle.story]),
            *(block for seat in seats for block in _seat(game, seat, sealed)),
            *(replace(block, section=not at) for at, block in enumerate(panel.blocks)),
        ],
        _controls(game, panel),
        dotted(f"Round {battle.round}" if battle.round else "", game.system.battle_label(game)),
        panel.menu_prompt,
    )
    return {"": card, **game.system.live_sheets(game)}


async def _drawn(opened: OpenCampaign, battle: int) -> dict[str, Sheet]:
    sealed = await secrets.of_battle(opened.sql, opened.id, battle)
    sheets = await opened.read(lambda: _cards(opened.game(0, battle), sealed))
    return {n: opened.stamp(s, Target("card", subject=n, battle=battle)) for n, s in sheets.items()}


def clerk(db: Database, server: int, channel: int, now: datetime) -> Request:
    """A request that the bot makes of itself."""
    return Request(db, Actor(Person(0, "Warclerk"), server, channel, channel, 0, now))


async def current(request: Request, campaign: int, battle: int) -> dict[str, Sheet]:
    opened = await find(request, request.db.reader, campaign)
    return await _drawn(opened, battle) if opened else {}


async def show(request: Request, target: Target) -> Reply:
    """A private copy of a card, for its further pages."""
    sheets = await _drawn(await reading(request, target.campaign), target.battle)
    if target.subject not in sheets:
        raise Refusal("That sheet is no longer in the battle, so go back to its card.")
    return sheets[target.subject]
