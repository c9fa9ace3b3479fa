"""Loading a whole pack: a built-in one, a file, or another campaign's."""

from pydantic import BaseModel

from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Menu, Sheet, Target, do, view
from rules.engine.text import count, find, shortened
from rules.season.ledger import current
from rules.season.ledger.phases import settings_in_force
from rules.season.packs.built_in import built_in
from rules.season.packs.checking import checked
from rules.season.packs.game_rules import replaced_tables
from rules.season.packs.models import ANY, Pack
from rules.season.packs.names import key
from rules.season.setup import tables
from rules.season.setup.adopting import FORMS, adopt, apply_settings, describe
from rules.season.setup.renaming import keep_rows, uploaded

_EMPTY = "-"
"""In place of a built-in pack's id: one with nothing in it."""


class Offered(BaseModel):
    """A pack on its way from a file or another campaign."""

    pack: Pack | None = None
    campaign: str = ""
    only_house_rules: bool = False
    """That campaign has no pack, so this one keeps its own."""


def page(game: AnyGame) -> Sheet:
    """`/organiser pack`, with no file."""
    pack = current.pack(game)
    ready = built_in(game.system.key)
    entries = [Button(one.name, do("pack", one.id), hint=one.pack.about) for one in ready]
    controls = [Button("Download", Target("pack", "download"))]
    if pack:
        entries.append(Button("An empty pack", do("pack", _EMPTY), hint="Clears this one away"))
        controls.append(Button("How it scores", view("season-rules")))
    lines = [
        "A pack is a campaign's alliances, counters, places and phases.",
        "Load a ready one, or build your own with the buttons below. "
        "To load a file, attach it to /organiser pack.",
    ]
    return Sheet(
        "Pack",
        [f"Now: {pack.name}" if pack else "This campaign has none yet."],
        [Block(lines=lines)],
        [*controls, Menu("Load a built-in pack", entries), *FORMS],
    )


def _set_tables(game: AnyGame, log: Log, pack: Pack, *, dropping: set[str]) -> None:
    before = game.campaign.tables
    kept = {id: rows for id, rows in before.items() if id not in dropping}
    game.campaign.tables = now = kept | replaced_tables(pack)
    for table in game.system.all_tables:
        if now.get(table.id) != before.get(table.id):
            log.line(f"{table.name}: {count(len(now.get(table.id, table.rows)), 'row')}")


def _load(game: AnyGame, log: Log, pack: Pack, *, dropping: set[str]) -> None:
    old, was = current.written_pack(game), current.pack(game)
    adopt(game, log, pack)
    notes_before = len(log.notes)
    apply_settings(game, log, settings_in_force(current.season(game)))
    _set_tables(game, log, pack, dropping=dropping)
    if (current.pack(game) == was or pack == old) and len(log.notes) == notes_before:
        raise Refusal(f"This campaign already plays {pack.name}, so nothing is loaded.")
    if old and key(old.name) == key(pack.name):
        # With no summary, the post tells the club what has changed.
        describe(game, log, pack, old)
        return
    describe(game, log, pack, None)
    log.summary = shortened(pack.about, 300) or "The campaign plays by it from now on."
    if pack.alliances:
        log.news(" · ".join(alliance.name for alliance in pack.alliances))


def load(game: AnyGame, ask: Ask, log: Log) -> None:
    offered, old = game.attached(Offered), current.pack(game)
    if offered and offered.pack:
        pack = offered.pack
    elif game.subject == _EMPTY:
        pack = Pack(name=game.campaign.name, system=ANY)
    else:
        pack = find(built_in(game.system.key), game.subject, "pack").pack
    pack = checked(pack, game.system)
    if offered and old:
        pack = uploaded(ask, pack, old)
    log.title = f"Pack: {pack.name}"
    before = tables.every(game)
    _load(game, log, pack, dropping=set(old.tables) if old else set())
    keep_rows(game, ask if offered else None, log, before)


def copy(game: AnyGame, ask: Ask, log: Log) -> None:
    source = game.attached(Offered)
    if source is None or source.pack is None:
        raise Refusal("Name the campaign to copy with /organiser settings copy_from.")
    pack, every_table = checked(source.pack, game.system), set(game.campaign.tables)
    log.title = f"House rules from {source.campaign}"
    before = tables.every(game)
    if source.only_house_rules:
        apply_settings(game, log, pack.settings)
        _set_tables(game, log, pack, dropping=every_table)
    else:
        _load(game, log, pack, dropping=every_table)
    keep_rows(game, None, log, before)
    if not log.notes:
        raise Refusal(f"{source.campaign} has the same settings and tables, so nothing is copied.")
