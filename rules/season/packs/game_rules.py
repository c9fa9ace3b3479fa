"""Where a pack meets its game: currencies, settings, tables and requisitions."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError

from rules.campaign.documents import Settings
from rules.campaign.system import AnySystem, Grant
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.engine.text import tidy
from rules.season.packs import files, limits, names
from rules.season.packs.models import NOT_SET, NOTHING, ForKeywords, Pack, PackRow, PackTable, Value
from rules.season.packs.names import THE_PACK, Names, entry, key, quoted
from rules.season.packs.shape import what_is_wanted

K = TypeVar("K", bound=ForKeywords)
S = TypeVar("S", bound=Settings)


def currency(system: AnySystem, name: str) -> Grant[Any, Any, Any, Any] | None:
    return next((g for g in system.grants if key(name) in (key(g.id), key(g.name))), None)


def payable(pack: Pack, system: AnySystem, typed: str, where: str) -> str:
    """The name of the pack's counter or, failing that, of the game's currency."""
    own = [counter.name for counter in pack.counters]
    if Names("counter", own).get(typed) is None and currency(system, typed):
        return tidy(typed)
    return Names("counter", [*(grant.name for grant in system.grants), *own]).find(typed, where)


# Settings


def changed_settings(settings: S, values: Mapping[str, Value]) -> S:
    """A copy with these values. The model's own rules may still refuse."""
    given = {name: None if value == NOT_SET else value for name, value in values.items()}
    merged = json.dumps(settings.model_dump() | given)
    try:
        return type(settings).model_validate_json(merged, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            # A settings model words its own cross-field checks as a sentence for the organiser.
            raise Refusal(first["msg"].removeprefix("Value error, ")) from None
        name = quoted(str(first["loc"][0]))
        raise Refusal(
            f"{name} can't take that value, so make it {what_is_wanted(first)}."
        ) from None


def with_settings(pack: Pack, system: AnySystem) -> Pack:
    values, in_force = _settings(system, system.settings(), pack.settings, THE_PACK)
    phases = []
    for number, phase in enumerate(pack.phases, 1):
        where = entry("phase", number, phase.name)
        own, in_force = _settings(system, in_force, phase.settings, where)
        phases.append(phase.edited(settings=own))
    return pack.edited(settings=values, phases=phases)


def _settings(
    system: AnySystem, in_force: Settings, given: Mapping[str, Value], where: str
) -> tuple[dict[str, Value], Settings]:
    fields = type(in_force).model_fields
    titled = {field.title or name: name for name, field in fields.items()}
    aliases = {name: title for title, name in titled.items()}
    titles = Names("setting", titled, owner=system.title, aliases=aliases)
    values: dict[str, Value] = {}
    for typed, value in given.items():
        name = titled[titles.find(typed, where)]
        if name in values:
            raise Refusal(f"{where} sets {quoted(name)} twice, so remove one.")
        annotation = fields[name].annotation
        choices = get_args(annotation) if get_origin(annotation) is Literal else (NOT_SET,)
        values[name] = next((one for one in choices if key(str(one)) == key(str(value))), value)
    try:
        return values, changed_settings(in_force, values)
    except Refusal as refusal:
        raise Refusal(f"{where} has a wrong setting: {refusal.sentence}") from None


# Tables


def with_tables(pack: Pack, system: AnySystem) -> Pack:
    ids = {table.name: table.id for table in system.all_tables}
    known = Names("table", ids, owner=system.title, aliases={id: n for n, id in ids.items()})
    tables: dict[str, PackTable] = {}
    letters = 0
    for typed, table in pack.tables.items():
        where = f"The table {quoted(typed)}"
        if table.beside and known.get(typed):
            raise Refusal(f"{where} is one of the game's own, so leave out its beside.")
        # A name that is nearly one of the game's is more likely a slip than the club's own.
        is_unknown = not (table.beside or known.get(typed) or names.nearest(typed, known.spellings))
        if is_unknown or key(table.beside) == NOTHING:
            table = table.edited(beside=NOTHING)
        name = (
            names.checked_name(typed, where) if table.beside else ids[known.find(typed, THE_PACK)]
        )
        if key(name) in map(key, tables):
            raise Refusal(f"{where} is there twice, so remove one.")
        beside = table.beside
        if beside not in ("", NOTHING):
            beside = ids[known.find(beside, where)]
        rows = _rows(table, where)
        tables[name] = table = _keywords(table, where).edited(rows=rows, beside=beside)
        keywords = [keyword for row in table.parsed for keyword in row.who.named]
        # Each line of a row is written with all of the row's keywords, which multiplies them.
        letters += sum(map(len, keywords))
        files.check_size(letters)
        by_keyword = {own.id for own in system.all_tables if own.who is not None}
        limited = beside not in ("", NOTHING) or table.who.named or keywords
        if limited and (beside or name) not in by_keyword:
            raise Refusal(
                f"{where} is not offered by keyword in this game, "
                "so leave out its keywords, without and beside."
            )
    return pack.edited(tables=tables)


def _rows(table: PackTable, where: str) -> list[str | PackRow]:
    rows: list[str | PackRow] = []
    for given in table.entries:
        limited = _keywords(given, where)
        # Only the ends are trimmed, because a tab parts a spreadsheet's name from its effect.
        for line in (line.strip() for line in given.row.splitlines() if tidy(line)):
            plain = not limited.keywords and not limited.without
            rows.append(line if plain else limited.edited(row=line))
    try:
        parsed = PackTable(rows=rows).parsed
    except Refusal as refusal:
        raise Refusal(f"{where} can't be read: {refusal.sentence}") from None
    if not parsed:
        raise Refusal(f"{where} has no rows, so add some or leave it out.")
    return rows


def _keywords(limited: K, where: str) -> K:
    names.check_count([*limited.keywords, *limited.without], limits.ENTRIES, "keywords", where)
    words = names.distinct_names([*limited.keywords, *limited.without], "keyword", where)
    had = len(limited.keywords)
    return limited.edited(keywords=words[:had], without=words[had:])


def replaced_tables(pack: Pack) -> dict[str, list[Row]]:
    """The rows that a pack gives the game's own tables, by id."""
    return {id: table.parsed for id, table in pack.tables.items() if not table.beside}


# Requisitions


def with_requisitions(pack: Pack, system: AnySystem) -> Pack:
    if pack.requisitions and not system.requisitions:
        raise Refusal(
            "The pack has a requisition and this game has nowhere to buy one, "
            "so leave it out and take its cost with /organiser adjust."
        )
    known = Names("requisition", system.requisitions, owner=system.title)
    off = [known.find(typed, "The pack's requisitions_off") for typed in pack.requisitions_off]
    added = []
    for number, requisition in enumerate(pack.requisitions, 1):
        where = entry("requisition", number, requisition.name)
        if known.get(requisition.name) not in (None, *off):
            raise Refusal(
                f"{where} is already in the game, so rename it or list it in requisitions_off."
            )
        name = payable(pack, system, requisition.counter, where)
        if (counter := pack.counter(name)) and counter.per_place:
            raise Refusal(f"{where} is paid with a per_place counter, so name another.")
        note = names.checked_text(requisition.note, where)
        added.append(requisition.edited(counter=name, note=note))
    return pack.edited(requisitions_off=list(dict.fromkeys(off)), requisitions=added)


# A campaign's own


def as_played(
    pack: Pack, system: AnySystem, settings: Settings, tables: Mapping[str, Sequence[Row]]
) -> Pack:
    """A campaign's pack with the house rules and tables now in force, to download or copy."""
    values, defaults = settings.model_dump(), system.settings().model_dump()
    for name in {name for phase in pack.phases for name in phase.settings}:
        # What a phase has changed is not how the campaign starts.
        values[name] = pack.settings.get(name, defaults[name])
    values = {name: NOT_SET if value is None else value for name, value in values.items()}
    played = {name: table for name, table in pack.tables.items() if table.beside}
    played |= {id: _table_of(rows, pack.tables.get(id)) for id, rows in tables.items()}
    return pack.edited(system=system.key, settings=values, tables=played)


def _table_of(rows: Sequence[Row], loaded: PackTable | None) -> PackTable:
    """Rows as they are played, for whoever the pack gave the table to."""
    if loaded is None:
        return PackTable.of(rows)
    return loaded if loaded.parsed == list(rows) else PackTable.of(rows, loaded.who)
