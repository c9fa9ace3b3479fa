"""Keywords that a list left out. Each is asked for before it matters, and kept by datasheet.

They are kept with the campaign's typed entries, which hold up no undo and no correction.
"""

from collections.abc import Sequence

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Toggles
from rules.engine.sheets import Block
from rules.engine.tables import Row, Table, Who
from rules.engine.text import fold, listed
from rules.games.crusade.data import offered
from rules.games.crusade.data.models import Crusade, Unit
from rules.games.crusade.data.tables import EPIC_HERO, EXCEPTIONS, LEGENDS, LOCKED_KEYWORDS, TYPES

_DATASHEETS = "datasheets"
_MOST_KEPT = 500
_NOT_TYPES = (*LOCKED_KEYWORDS, LEGENDS)


def _recall(game: Crusade, datasheet: str) -> tuple[str, ...]:
    rows = reversed(game.permanent.learned.get(_DATASHEETS, []))
    return next((row.who.keywords for row in rows if fold(row.name) == fold(datasheet)), ())


def _remember(game: Crusade, datasheet: str, keywords: Sequence[str]) -> None:
    if _recall(game, datasheet) != tuple(keywords):
        held = game.permanent.learned.get(_DATASHEETS, [])
        others = [row for row in held if fold(row.name) != fold(datasheet)]
        row = Row(name=datasheet, who=Who(keywords=tuple(keywords)))
        game.permanent.learned[_DATASHEETS] = [*others, row][-_MOST_KEPT:]


def _has_type(keywords: Sequence[str]) -> bool:
    return any(keyword in TYPES for keyword in keywords)


def set_keywords(game: Crusade, unit: Unit, keywords: Sequence[str]) -> None:
    """Set keywords in the menus' order, with any that no table now asks about at the end."""
    in_order = [keyword for keyword in offered.keywords(game) if keyword in keywords]
    unit.keywords = [*dict.fromkeys([*in_order, *keywords])]


def remember_stated(game: Crusade, unit: Unit) -> None:
    """Keep the keywords that a player just set as the datasheet's, if a type is among them."""
    if _has_type(unit.keywords):
        unit.keywords_partial = False
        _remember(game, unit.datasheet, unit.keywords)


def _types(game: Crusade) -> list[str]:
    return [keyword for keyword in offered.keywords(game) if keyword not in _NOT_TYPES]


def state_type(game: Crusade, unit: Unit, stated: Sequence[str]) -> None:
    types = _types(game)
    set_keywords(game, unit, [*(k for k in unit.keywords if k not in types), *stated])


def settle_type(game: Crusade, ask: Ask, log: Log, unit: Unit, tables: Sequence[Table]) -> None:
    """Find out a unit's type, if that is in doubt and decides what these tables offer it."""
    if _has_type(unit.keywords) and not unit.keywords_partial:
        return
    types = _types(game)
    deciding = {fold(keyword) for table in tables for keyword in table.keywords_named}
    if deciding.isdisjoint(map(fold, types)):
        return
    known = _recall(game, unit.datasheet)
    question = Toggles(
        f"type/{unit.id}",
        "Which keywords does it have?",
        types,
        # An organiser who closes a side leaves this to its player.
        default=[] if ask.take_defaults else unit.keywords,
        none="Not sure",
        hint="Tap its type and any others. They decide its honours. Asked once a datasheet.",
        when=not _has_type(known),
    )
    asked = ask.one("Battle Honour", question, intro=[Block(game.name_of(unit), [unit.brief])])
    if stated := asked if question.when else [keyword for keyword in known if keyword in types]:
        state_type(game, unit, stated)
        log.unit(unit, f"Keywords: {listed(stated)}")
        unit.keywords_partial = False
        if question.when:
            _remember(game, unit.datasheet, unit.keywords)


def settle_exceptions(game: Crusade, ask: Ask, new: Sequence[Unit]) -> None:
    """Ask which of a list's units gain no XP or count double, before any of them fights."""
    alike: dict[str, list[Unit]] = {}
    for unit in new:
        if unit.keywords_partial:
            alike.setdefault(fold(unit.datasheet), []).append(unit)
    doubtful = [units[0] for units in alike.values()]

    def known_exceptions(unit: Unit) -> list[str]:
        said = (*unit.keywords, *_recall(game, unit.datasheet))
        return [keyword for keyword in EXCEPTIONS if keyword in said]

    which = Many(
        "exceptions",
        "Any Epic Hero, Titanic, Swarm or Fortification?",
        doubtful,
        default=[unit for unit in doubtful if known_exceptions(unit)],
        none="None of them",
        hint="Your list may not say, and it changes their XP or CP.",
        describe=lambda unit: listed(known_exceptions(unit)) or unit.brief,
    )
    ticked = ask.one("Your list", which)
    kinds = [
        Many(
            f"exceptions/{unit.id}",
            f"{unit.datasheet} is",
            EXCEPTIONS,
            default=known_exceptions(unit) or ([EPIC_HERO] if unit.character else []),
            least=1,
            when=not known_exceptions(unit),
        )
        for unit in ticked
    ]
    stated = dict(zip((unit.id for unit in ticked), ask.form("Your list", *kinds), strict=True))
    for first in doubtful:
        exceptions = stated.get(first.id, [])
        for unit in alike[fold(first.datasheet)]:
            ordinary = [keyword for keyword in unit.keywords if keyword not in EXCEPTIONS]
            set_keywords(game, unit, [*ordinary, *exceptions])
        others = [k for k in _recall(game, first.datasheet) if k not in EXCEPTIONS]
        if exceptions:
            _remember(game, first.datasheet, [*others, *exceptions])
