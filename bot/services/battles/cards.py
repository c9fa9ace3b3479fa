"""A battle's public card and live sheets, always drawn from its present state."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.services.lore import pages
from bot.services.lore.topics import lore_of
from bot.services.open_campaign import OpenCampaign, find, reading
from bot.services.request import Actor, Reply, Request
from rules.campaign.documents import Battle, Seat
from rules.campaign.game import AnyGame, Person
from rules.engine.refusal import Refusal
from rules.engine.sheets import (
    Block,
    Button,
    Control,
    Line,
    Menu,
    Sheet,
    Target,
    battle_story,
    do,
    report,
    repost,
)
from rules.engine.text import dotted
from rules.season.rulings import ASK_RESULT
from rules.season.views import spoils
from rules.season.views.spoils import Spoils
from storage import secrets
from storage.database import Database
from storage.lore import Subject

_STATUS = {
    "live": "In progress",
    "played": "",
    "disputed": "⚠️ Disputed: waiting for an organiser",
    "void": "Void: it counts for nothing",
}


_MOST_NEWS = 8


def _cut_short(lines: Sequence[Line]) -> Sequence[Line]:
    if len(lines) <= _MOST_NEWS:
        return lines
    return [*lines[: _MOST_NEWS - 1], f"…and {len(lines) - _MOST_NEWS + 1} more in Details"]


def _seat(game: AnyGame, seat: Seat, sealed: Sequence[secrets.SecretRow], won: Spoils) -> Block:
    if not seat.roster:
        return Block(seat.name, small="Guest")
    side, gains = game.side_of(seat.roster), _cut_short(won.own.get(seat.roster, []))
    who = dotted(
        game.directory.rosters[seat.roster].player_name, won.alliances.get(seat.roster, "")
    )
    if seat.reported:
        lines = [*gains, *_cut_short(side.news)]
        return Block(dotted(seat.name, side.summary), lines, dotted(who, "✓ reported"))
    held = [
        f"{secret.label}: {secret.value if secret.revealed else '🔒 sealed'}"
        for secret in sealed
        if secret.roster == seat.roster
    ]
    owing = "yet to report" if game.battle.status == "played" else ""
    return Block(seat.name, [*gains, *held], dotted(who, owing))


def _side(game: AnyGame, seat: Seat, heading: Block) -> list[Block]:
    if not seat.roster or game.battle.status != "live":
        return [heading]
    first, *more = game.system.side_panel(game.about(seat.roster)) or [Block()]
    return [replace(heading, lines=[*first.lines, *heading.lines], button=first.button), *more]


def _buttons(game: AnyGame) -> list[Button]:
    battle, buttons = game.battle, []
    if battle.waiting and battle.status != "disputed":
        buttons.append(Button("Report my side", report(), "primary"))
    if battle.status == "live" and game.system.action("muster"):
        buttons.append(Button("Muster", do("muster")))
    if battle.status == "disputed":
        buttons.append(Button("Rule", do("void"), "primary"))
    if battle.status != "live":
        buttons.append(Button("Details", Target("details")))
    return buttons


def _more(battle: Battle) -> list[Button]:
    live, more = battle.status == "live", []
    if battle.status == "disputed":
        more.append(Button("Withdraw dispute", do("dispute")))
    if battle.confirmed:
        more.append(Button("Amend", Target("amend"), hint="Correct a report"))
        more.append(Button("Change result", Target("amend", subject=ASK_RESULT)))
    else:
        if not live:
            more.append(Button("Change result", do("result")))
        more += [Button("Add ally", do("ally")), Button("Add guest", do("guest"))]
    if battle.status == "played":
        more.append(Button("Dispute", do("dispute"), hint="Call an organiser"))
    if battle.waiting:
        more.append(Button("Didn't happen", do("didnt-happen")))
    more.append(Button("Mission and story", battle_story()))
    if live:
        more.append(Button("Withdraw muster", do("withdraw"), hint="Before any dice or result"))
        more.append(Button("Bring this card down", repost("")))
    for seat in battle.waiting if battle.status == "played" else []:
        close = Target("close", roster=seat.roster or 0)
        more.append(Button(f"Close with defaults: {seat.name}", close, hint="Organisers"))
    return [*more, Button("Change or void", do("void"), hint="Organisers")]


def _cards(game: AnyGame, sealed: Sequence[secrets.SecretRow]) -> dict[str, Sheet]:
    battle, won = game.battle, spoils.of_battle(game)
    panel = game.system.battle_panel(game) if battle.status == "live" else Sheet()
    if battle.status != "void" and (differences := [*game.system.disagreements(game)]):
        panel = Sheet(blocks=[Block("The reports differ", differences)])
    controls: list[Control] = [*_buttons(game), *panel.controls]
    if battle.status != "void":
        controls.append(Menu("More…", _more(battle)))
    seats = sorted(battle.seats, key=lambda seat: seat.team)
    card = Sheet(
        dotted(battle.title, battle.mission),
        [battle.summary, battle.score_text, _STATUS[battle.status], *panel.lines],
        [
            *(block for s in seats for block in _side(game, s, _seat(game, s, sealed, won))),
            *(replace(block, lines=_cut_short(block.lines)) for block in won.blocks),
            *(replace(block, section=not at) for at, block in enumerate(panel.blocks)),
        ],
        controls,
        dotted(
            won.phase,
            f"Round {battle.round}" if battle.round else "",
            game.system.battle_label(game),
        ),
        panel.menu_prompt,
    )
    return {"": card, **game.system.live_sheets(game)}


async def _drawn(opened: OpenCampaign, battle: int) -> dict[str, Sheet]:
    sealed = await secrets.of_battle(opened.sql, opened.id, battle)
    if opened.system.has_secret_rolls:
        held = {(secret.roster, secret.name) for secret in sealed}
        waiting = await secrets.of_battle(opened.sql, opened.id, 0)
        sealed += [secret for secret in waiting if (secret.roster, secret.name) not in held]
    sheets = await opened.read(lambda: _cards(opened.game(0, battle), sealed))
    subject = Subject(battle=battle)
    sheets[""] = pages.on_card(sheets[""], subject, await lore_of(opened, subject))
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
