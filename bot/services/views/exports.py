"""Files to take away: JSON for other tools, and PDFs for the table and the club's shelf."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from bot import printing
from bot.services.campaigns import named
from bot.services.commit import NOTES, OPENS_BATTLE
from bot.services.dice import fairness
from bot.services.open_campaign import OpenCampaign, reading
from bot.services.request import Attachment, Reply, Request, WithFiles
from bot.services.views import history
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Awards
from rules.campaign.game import AnyGame
from rules.engine.sheets import Block, Sheet, Target
from rules.engine.text import fold
from rules.season import house_rules, standings
from storage import campaigns, journal, rolls

EXPORT_FORMAT = 1


def _file_name(name: str, suffix: str) -> str:
    return ("-".join(re.findall("[a-z0-9]+", fold(name)))[:60] or "warclerk") + suffix


def _json(opened: OpenCampaign, name: str, body: dict[str, Any]) -> Attachment:
    whole = {"format": EXPORT_FORMAT, "system": opened.system.key, **body}
    return Attachment(
        _file_name(name, ".json"), json.dumps(whole, indent=1, ensure_ascii=False).encode()
    )


async def roster_json(request: Request, target: Target) -> Reply:
    opened = await reading(request, target.campaign)
    roster = await opened.roster(target.roster)
    file = _json(opened, roster.name, {"roster": roster.model_dump(mode="json")})
    return WithFiles(Sheet(roster.name, ["The roster as it stands."]), [file])


def _cards(game: AnyGame) -> tuple[Sheet, list[Sheet]]:
    system, roster = game.system, game.roster
    units = [
        system.unit_sheet(replace(game, subject=str(unit.id))) for unit in system.units(roster)
    ]
    return Sheet(
        roster.name,
        [f"{roster.player_name} · {game.campaign.name}", *system.roster_sheet(game).lines],
    ), units


async def roster_pdf(request: Request, target: Target) -> Reply:
    opened = await reading(request, target.campaign)
    roster = await opened.roster(target.roster)
    # Cards for the table show what a unit has now, and leave out how it came by it.
    opened.loaded.stored[kinds.AWARDS.key(roster=roster.id)] = Stored.of(Awards())
    head, cards = await opened.read(lambda: _cards(opened.game(roster.id)))
    pdf = await asyncio.to_thread(printing.unit_cards, head, cards)
    return WithFiles(
        Sheet(roster.name, ["Unit cards, for A4."]),
        [Attachment(_file_name(roster.name, ".pdf"), pdf)],
    )


def _when(entry: journal.Entry) -> datetime:
    return datetime.fromtimestamp(entry.at, UTC)


def _chronicle(game: AnyGame, entries: list[journal.Entry]) -> list[Sheet]:
    ranked = standings.places(game)
    told = []
    for entry in entries:
        if entry.minor or entry.undone or entry.undoes:
            continue
        signed = f"{_when(entry):%d %B %Y} · {entry.byline}"
        if entry.action == OPENS_BATTLE:
            told.append(
                replace(
                    history.battle_block(game.battle_of(entry.battle)), small=signed, section=True
                )
            )
        else:
            told.append(
                Block(entry.title, history.lines_of(NOTES.validate_json(entry.notes)), signed)
            )
    return [
        Sheet("Standings", blocks=[*standings.table(ranked), *standings.honours(ranked)]),
        Sheet("The chronicle", blocks=told),
        Sheet("House rules", house_rules.in_force(game.settings)),
    ]


def _documents(game: AnyGame) -> dict[str, Any]:
    """Each exported kind under its name. What a roster has in a battle goes inside that battle."""
    fields: dict[str, Any] = {}
    for kind in (kind for kind in kinds.KINDS.values() if kind.exported_as):
        if kind.of_battle and kind.of_roster:
            for battle in fields[kinds.BATTLE.exported_as]:
                number = battle["number"]
                battle[kind.exported_as] = {
                    roster: game.document(kind, battle=number, roster=roster).model_dump(
                        mode="json"
                    )
                    for roster in game.battle_of(number).rosters
                }
        elif kind.of_battle or kind.of_roster:
            fields[kind.exported_as] = [
                game.document(kind, battle=number, roster=number).model_dump(mode="json")
                for number in game.copies.numbered(kind.prefix)
            ]
        else:
            fields[kind.exported_as] = game.document(kind).model_dump(mode="json")
    return fields


def _everything(
    game: AnyGame, entries: list[journal.Entry], public: list[rolls.Roll]
) -> dict[str, Any]:
    """Drafts, a report's raw answers and unrevealed secrets are never exported."""
    return {
        **_documents(game),
        "journal": [
            {
                "entry": e.number,
                "at": _when(e).isoformat(),
                "user": e.user,
                "by": e.byline,
                "action": e.action,
            }
            | {"title": e.title, "roster": e.roster, "battle": e.battle, "undoes": e.undoes}
            | {"lines": json.loads(e.notes), "awards": json.loads(e.awards)}
            for e in entries
        ],
        "rolls": [
            {"roll": roll.number, "user": roll.user, "interaction": roll.interaction}
            | {
                "seed": roll.seed.hex(),
                "seal": fairness.seal(roll.seed),
                "throws": json.loads(roll.throws),
            }
            for roll in public
        ],
    }


async def campaign(request: Request, campaign_name: str) -> Reply:
    opened = await reading(request, await named(request, campaign_name))
    entries = await journal.everything(opened.sql, opened.id)
    public = await rolls.public_in(opened.sql, opened.id)
    opened.take_in(await campaigns.by_prefix(opened.sql, opened.id, ""))
    opened.loaded.fetched = None
    game, name = opened.game(), opened.row.name

    def files() -> list[Attachment]:
        pdf = printing.chronicle(Sheet(name, [opened.system.title]), _chronicle(game, entries))
        return [
            _json(opened, name, _everything(game, entries, public)),
            Attachment(_file_name(name, ".pdf"), pdf),
        ]

    return WithFiles(
        Sheet(name, ["Everything as JSON, and the chronicle."]), await asyncio.to_thread(files)
    )
