"""Asking an organiser whether a name that goes and a name that comes are one thing."""

from collections.abc import Sequence

from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, YesNo
from rules.engine.sheets import Block
from rules.engine.tables import Table
from rules.season.packs.identity import forerunners, renamed, with_parts
from rules.season.packs.models import SORTS, Pack, Sort
from rules.season.packs.names import key, quoted
from rules.season.packs.preview import first_few
from rules.season.setup import tables

_TITLE = "Is this a rename?"
_REMOVED = Option("removed", "No, remove it")
_MOST_ASKED = 12
"""A list that drops more than this is a new list, such as another map."""


def _new_names(ask: Ask, sort: str, gone: Sequence[str], added: Sequence[str]) -> dict[str, str]:
    """For each name that has gone, the added name that the organiser says it now has."""
    left, new_names = [*added], {}
    for old in gone if len(gone) <= _MOST_ASKED else ():
        offered = [*(Option(f"to {name}", name) for name in left), _REMOVED]
        question = Pick(f"renamed/{sort}/{old}", f"Has {quoted(old)} a new name?", offered)
        intro = Block(lines=[f"Renamed, {old} keeps all that it has."])
        chosen = ask.one(_TITLE, question, intro=[intro])
        if chosen is not _REMOVED:
            new_names[old] = chosen.name
            left.remove(chosen.name)
    return new_names


def retyped(ask: Ask, pack: Pack, sort: Sort, typed: Sequence[str]) -> Pack:
    """The written pack with the renames that are meant by a retyped list of names."""
    before = {key(part.name): part.name for part in pack.parts(sort)}
    after = {key(name): name for name in typed}
    gone = [name for known, name in before.items() if known not in after]
    added = [name for known, name in after.items() if known not in before]
    return renamed(pack, sort, _new_names(ask, sort, gone, added))


def uploaded(ask: Ask, pack: Pack, old: Pack) -> Pack:
    """A file's pack, with a `was` on just those parts that are now to be renamed."""
    pack = _without_spent_renames(ask, pack, old)
    were: dict[tuple[Sort, str], str] = {}
    for sort in SORTS:
        known = forerunners(old, pack, sort)
        kept = {part.id for part in known.values()}
        gone = [part.name for part in old.parts(sort) if part.id not in kept]
        added = [part.name for part in pack.parts(sort) if part.name not in known]
        were |= {(sort, new): was for was, new in _new_names(ask, sort, gone, added).items()}
    return with_parts(pack, lambda sort, part: {"was": were.get((sort, part.name), part.was)})


def _without_spent_renames(ask: Ask, pack: Pack, old: Pack) -> Pack:
    """A `was` left in a file from last time may name another part by now, as after a swap."""
    repeated = {}
    for sort in SORTS:
        last_was = {key(part.name): key(part.was) for part in old.parts(sort)}
        for part in pack.parts(sort):
            if key(part.was) in last_was and last_was.get(key(part.name)) == key(part.was):
                repeated[sort, part.name] = f"{part.was} → {part.name}"
    question = YesNo("renamed/again", "Rename again?", when=bool(repeated))
    intro = Block(lines=[f"Already renamed: {first_few([*repeated.values()])}."])
    if ask.one(_TITLE, question, intro=[intro]):
        return pack
    return with_parts(pack, lambda sort, part: {"was": ""} if (sort, part.name) in repeated else {})


def keep_rows(game: AnyGame, ask: Ask | None, log: Log, before: Sequence[Table]) -> None:
    """Give the rows of tables that have just changed the ids that they had. It asks if it may."""
    were = {table.id: table.rollable for table in before}
    for table in tables.every(game):
        old = {key(row.name): row for row in were.get(table.id, ())}
        names = [row.name for row in table.rollable]
        same = {name: old.pop(key(name)) for name in names if key(name) in old}
        gone, added = [row.name for row in old.values()], [n for n in names if n not in same]
        # Where several rows go and none stays, this is another table.
        if ask and (same or len(gone) == 1):
            for was, name in _new_names(ask, f"row/{table.id}", gone, added).items():
                same[name] = old[key(was)]
                log.line(f"{was} is now called {name}.", table.name)
        ids = {name: row.id for name, row in same.items()}
        for name in (name for name in names if name not in same):
            ids[name] = name
            while sum(key(id) == key(ids[name]) for id in ids.values()) > 1:
                ids[name] += "+"
        game.campaign.first_names.pop(table.id, None)
        if renamed_rows := {name: id for name, id in ids.items() if id != name}:
            game.campaign.first_names[table.id] = renamed_rows
