"""What goes in an export. A whole campaign's is put together in a child process."""

import asyncio
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from pydantic_core import to_json

from bot.services.core.request import Actor, Attachment
from bot.services.dice import fairness
from bot.services.files.fitting import fitted
from bot.services.lore.topics import units_with_lore
from bot.services.views.csv_files import as_csv
from bot.services.views.history import in_present_names
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.copies import LoadedDocuments, Stored, Unreadable, WorkingCopies
from rules.campaign.documents import Campaign, Roster, Side
from rules.campaign.game import AnyGame, Game
from rules.campaign.system import AnySystem
from rules.common.transfers.reading import EXPORT_FORMAT, Stories
from rules.engine.people import named_in_json
from rules.engine.stored import Document
from rules.games.registry import SYSTEMS
from rules.season.ledger import current
from rules.season.ledger.exporting import with_names
from rules.season.ledger.retelling import Retelling
from rules.season.standings import exports
from rules.season.views.spreadsheets import spreadsheets
from storage import journal, rolls, snapshots
from storage.campaigns import CampaignRow
from storage.lore import AllLore, Lore, Subject

Fields = dict[str, object]


def _ids(**ids: int | None) -> Fields:
    """Discord's ids are too long for JavaScript's numbers, so each is given as text too."""
    texts = {f"{name}_text": None if id is None else str(id) for name, id in ids.items()}
    return {**ids, **texts}


def _fields(document: Document) -> Fields:
    if isinstance(document, Roster):
        return document.exported_fields() | _ids(player=document.player)
    fields = document.model_dump(mode="json")
    match document:
        case Campaign():
            fields |= _ids(channel=document.channel)
            fields["organisers_text"] = [str(id) for id in document.organisers]
        case Battle():
            for seat in fields["seats"]:
                seat |= _ids(player=seat["player"])
    return fields


def _stored(
    game: AnyGame, kind: kinds.Kind, battle: int = 0, roster: int = 0, number: int = 0
) -> Fields:
    """A document's fields, with the present name of each part of the pack that it mentions."""
    document = game.document(kind, battle=battle, roster=roster, number=number)
    pack = current.pack(game)
    if isinstance(document, Roster):
        document.play_under(game.settings)
    if isinstance(document, Side) and pack:
        reported = game.battle_of(battle).seat(roster).reported
        outcome = Retelling.of(game).notes(document.outcome, (reported or game.now).timestamp())
        document = document.model_copy(update={"outcome": outcome})
    return _fields(with_names(document, pack) if pack else document)


def _json(system: AnySystem, body: Fields) -> bytes:
    data = to_json({"format": EXPORT_FORMAT, "system": system.key, **body}, indent=1)
    return named_in_json(data)


def _stories(game: AnyGame, lore: AllLore) -> Stories:
    def story(unit: str = "") -> str:
        return lore.get(Subject(game.roster_id, unit), Lore()).story

    units = units_with_lore(game, game.roster)
    return Stories(roster=story(), units={unit: story(unit) for unit in units if story(unit)})


def of_roster(game: AnyGame, lore: AllLore) -> bytes:
    roster = _fields(game.system.exported(game))
    return _json(game.system, {"roster": roster, "stories": _stories(game, lore)})


def _numbered(
    campaign: AnyGame, kind: kinds.Kind, lore: AllLore, left_out: list[str]
) -> Iterator[Fields]:
    """Export a kind's documents, each on copies of its own so that they are never all in memory."""
    for number in campaign.copies.numbered(kind.prefix):
        game = campaign.editable()
        try:
            fields = _stored(game, kind, battle=number, roster=number, number=number)
        except Unreadable:
            left_out.append(kind.key(battle=number, roster=number, number=number))
            continue
        if kind is kinds.BATTLE:
            fields |= _parts(game, number)
            fields["story"] = lore.get(Subject(battle=number), Lore()).story
        elif kind is kinds.ROSTER:
            fields["stories"] = _stories(game.about(number), lore)
        yield fields


def _is_stored(game: AnyGame, kind: kinds.Kind, battle: int = 0, roster: int = 0) -> bool:
    """A blank that was never written, such as a pack's where there is none, is left out."""
    key = kind.key(battle=battle, roster=roster)
    return not kind.blank_if_absent or key in game.copies.loaded.stored


def _parts(game: AnyGame, battle: int) -> Fields:
    """What a battle has beside its header, and what each roster has in it."""
    fields: Fields = {}
    for kind in kinds.KINDS.values():
        if kind is kinds.BATTLE or not (kind.exported_as and kind.of_battle):
            continue
        if kind.of_roster:
            fields[kind.exported_as] = {
                roster: _stored(game, kind, battle=battle, roster=roster)
                for roster in game.battle_of(battle).rosters
                if _is_stored(game, kind, battle, roster)
            }
        elif _is_stored(game, kind, battle):
            fields[kind.exported_as] = _stored(game, kind, battle=battle)
    return fields


def _documents(game: AnyGame, lore: AllLore) -> Fields:
    fields: Fields = {}
    left_out: list[str] = []
    for kind in (kind for kind in kinds.KINDS.values() if kind.exported_as):
        if kind.is_single and _is_stored(game, kind):
            fields[kind.exported_as] = _stored(game, kind)
        elif not kind.is_single and (kind is kinds.BATTLE or not kind.of_battle):
            fields[kind.exported_as] = _numbered(game, kind, lore, left_out)
    return fields | {"left_out_as_damaged": left_out}


def _season(game: AnyGame) -> Fields:
    return {
        "standings": [row._asdict() for row in exports.ranked(game)],
        "player_standings": [row._asdict() for row in exports.players(game)],
        "places": [place._asdict() for place in exports.places(game)],
    }


def _entry(entry: journal.Entry) -> Fields:
    return {
        "entry": entry.number,
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(),
        **_ids(user=entry.user),
        "by": entry.byline,
        "action": entry.action,
        "title": entry.title,
        "roster": entry.roster,
        "battle": entry.battle,
        "undoes": entry.undoes,
        "undone_by": entry.undone_by,
        "lines": json.loads(entry.notes),
        "awards": json.loads(entry.awards),
    }


def _roll(roll: rolls.Roll) -> Fields:
    return {
        "roll": roll.number,
        **_ids(user=roll.user, interaction=roll.interaction),
        "seed": roll.seed.hex(),
        "seal": fairness.seal(roll.seed),
        "throws": json.loads(roll.throws),
    }


def saved(path: Path, data: bytes) -> Path:
    """Write a file as it is to be sent, so that the bot never holds a large one unzipped."""
    file = fitted(Attachment(path.name, data))
    path = path.with_name(file.name)
    path.write_bytes(file.data)
    return path


def of_campaign(
    database: Path, row: CampaignRow, actor: Actor, target: Path
) -> tuple[list[Path], list[Path]]:
    """Write the JSON and the spreadsheets and, beside them, the parts of the chronicle.

    Drafts, a report's raw answers and unrevealed secrets are never exported.
    """
    from bot.printing import documents  # Only the child process needs these.
    from bot.services.views.book import chronicle

    stored, entries, public, lore = asyncio.run(snapshots.of_campaign(database, row.id))
    loaded = LoadedDocuments({d.key: Stored(d.format, d.body) for d in stored})
    system = SYSTEMS[row.system]
    game = Game(system, WorkingCopies(loaded), actor.now, actor.person)
    retelling = Retelling.of(game)
    everything = {
        "premise": lore.get(Subject(), Lore()).story,
        **_documents(game, lore),
        **_season(game.read_only()),
        "journal": (_entry(in_present_names(entry, retelling)) for entry in entries),
        "rolls": (_roll(roll) for roll in public),
    }
    data = [saved(target, _json(system, everything))]
    for sheet in spreadsheets(game):
        data.append(saved(target.with_name(f"{target.stem}-{sheet.name}.csv"), as_csv(sheet)))
    books = current.books(game.read_only()) if current.pack(game) else None
    return data, documents.write(target.parent, chronicle(game, lore, books), database)
