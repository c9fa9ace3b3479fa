"""From a file's keys and values to a `Pack`, with each mistake in an organiser's words."""

import json
from collections.abc import Collection
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.engine.refusal import Refusal
from rules.engine.stored import FrozenModel
from rules.engine.text import listed
from rules.season.packs import limits, models
from rules.season.packs.models import FORMAT, LISTS, NOT_IN_FILES, Pack, PackTable
from rules.season.packs.names import THE_PACK, entry, key, nearest, quoted, short

W = TypeVar("W", bound=FrozenModel)

_FIELDS = {*(field for field, _ in LISTS.values()), *NOT_IN_FILES}
_PACK_WORDS = [*(word for word in Pack.model_fields if word not in _FIELDS), *LISTS]
_ONE_OF = ("type", "take", "scores", "attack")
_MOVE_UP = "move that line above the file's first [heading]"
"""TOML gives a line to the last heading above it, which surprises everyone once."""

_EXPECTED = {
    "alliances": 'a list of text in quotes, as in ["One", "Two"]',
    "amount": 'a whole number, a number question\'s name, "score", '
    "{ won = 3, draw = 1, lost = 0 } "
    f"or a list for rank_by, with no figure past {limits.FIGURE:,}",
    "answers": 'written as { Size = "Large", Painted = true }',
    "settings": "written as { bye_wins = true }, with whole numbers, text, true or false",
    "held": '"us", "enemy" or "nobody", or a list of those',
    "sizes": "a list of whole numbers, as in [1000, 2000]",
    "hex": "two whole numbers, as in [2, -1]",
    "phases": "a list, as in [1, 2]",
    "note": "text in quotes",
    "rows": "a list of lines in quotes",
}
_SUCH_AS = {"system": ', as in system = "any"', "type": ': "tick", "number", "choice" or "place"'}
_BY_ERROR = {
    "int_type": "a whole number, without quotes",
    "bool_type": "true or false, without quotes",
    "string_type": "text in quotes",
    "list_type": 'a list, as in ["One", "Two"]',
    "tuple_type": 'a list, as in ["One", "Two"]',
    "literal_error": "{expected}",
    "greater_than_equal": "{ge:,} or more",
    "less_than_equal": "{le:,} or less",
}


def shaped(data: dict[str, object]) -> Pack:
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal("That pack is in a newer format, so ask whoever hosts Warclerk to update it.")
    given = _words(data, _PACK_WORDS, THE_PACK)
    settings = given.get("settings")
    for word, value in settings.items() if isinstance(settings, dict) else ():
        if key(word) in _PACK_WORDS and isinstance(value, list):
            raise Refusal(f"The pack has {quoted(word)} among its settings, so {_MOVE_UP}.")
    lists = {field: _list(word, given.pop(word, [])) for word, (field, _) in LISTS.items()}
    tables = _tables(given.pop("tables", {}))
    if isinstance(alliances := given.get("alliances"), list):
        given["alliances"] = [_alliance(one, at) for at, one in enumerate(alliances, 1)]
    return _validated(Pack, given, THE_PACK).edited(**lists, tables=tables)


def _words(data: object, known: Collection[str], where: str) -> dict[str, object]:
    """An entry with its keys in lower case, all of them known."""
    if not isinstance(data, dict):
        value = short(data) if isinstance(data, str) else "…"
        example = f'{{ {next(iter(known))} = "{value}" }}'
        raise Refusal(f"{where} is not in curly brackets, so write it as {example}.")
    words: dict[str, object] = {}
    for typed, value in data.items():
        word = key(typed)
        if word in words:
            raise Refusal(f"{where} has {quoted(word)} twice, so remove one.")
        if word not in known:
            raise _unknown(typed, known, where)
        if isinstance(value, list | dict) and len(value) > limits.LONGEST_LIST:
            raise Refusal(f"{where} has far too many entries in {quoted(word)}, so leave some out.")
        words[word] = value
    return words


def _unknown(typed: str, known: Collection[str], where: str) -> Refusal:
    problem = f"{where} has the unknown word {quoted(typed)}"
    if close := nearest(typed, known):
        return Refusal(f"{problem}: did you mean {quoted(close)}?")
    if key(typed) in _PACK_WORDS and key(typed) != "name":
        return Refusal(f"{problem}, so {_MOVE_UP}.")
    return Refusal(f"{problem}, so use {listed(known, 'or')}.")


def _list(word: str, entries: object) -> list[FrozenModel]:
    if not isinstance(entries, list):
        raise Refusal(
            f"The pack's {quoted(word)} is not a list, so head each entry [[{word}]] "
            f"or write {word} = [{{ … }}]."
        )
    model = LISTS[word][1]
    return [_entry(model, one, entry(word, at, _title(one))) for at, one in enumerate(entries, 1)]


def _alliance(given: object, number: int) -> object:
    if not isinstance(given, dict):
        return given
    return _inner(models.Alliance, given, entry("alliance", number, _title(given)))


def _title(data: object) -> str:
    if not isinstance(data, dict):
        return ""
    return str(data.get("name") or data.get("counter") or "")


def _entry(model: type[W], data: object, where: str) -> W:
    words = _words(data, [w for w in model.model_fields if w not in NOT_IN_FILES], where)
    for word, value in words.items():
        if isinstance(value, str) and (
            word in _ONE_OF or (model, word) == (models.Counter, "holder")
        ):
            words[word] = key(value)
        elif word == "amount" and isinstance(value, dict):
            words[word] = _inner(models.ByResult, value, f"{where}, in its amount,")
        elif word == "for_each":
            words[word] = _inner(models.Term, value, f"{where}, in its for_each,")
        elif word == "held":
            given = value if isinstance(value, list) else [value]
            words[word] = [key(one) if isinstance(one, str) else one for one in given]
        elif word == "note" and isinstance(value, list | dict) and "settings" in model.model_fields:
            notes = value if isinstance(value, list) else [value]
            words[word] = [
                _inner(models.PhaseNote, note, f"{where}, in its note,") for note in notes
            ]
        elif word == "rows" and isinstance(value, str):
            words[word] = [value]
        elif word == "rows" and isinstance(value, list):
            words[word] = [
                row if isinstance(row, str) else _inner(models.PackRow, row, f"{where}, row {at},")
                for at, row in enumerate(value, 1)
            ]
    return _validated(model, words, where)


def _inner(model: type[FrozenModel], data: object, where: str) -> object:
    """Check a nested value by itself, since a union's errors don't say which form was meant."""
    return _entry(model, data, where).model_dump()


def _tables(tables: object) -> dict[str, PackTable]:
    if not isinstance(tables, dict):
        raise Refusal("The pack's tables have no names, so list them by name under [tables].")
    read = {}
    for name, table in tables.items():
        words = table if isinstance(table, dict) else {"rows": table}
        read[name] = _entry(PackTable, words, f"The table {quoted(name)}")
    return read


def _validated(model: type[W], words: dict[str, object], where: str) -> W:
    try:
        # Strictly, lest `true` pass for 1; and as JSON, in which a list may stand for a pair.
        return model.model_validate_json(json.dumps(words, default=str), strict=True)
    except ValidationError as error:
        raise _mistake(error.errors()[0], where) from None


def what_is_wanted(error: ErrorDetails) -> str:
    wanted = _BY_ERROR.get(error["type"], "a plain value").format(**error.get("ctx", {}))
    return wanted.replace("'", '"')


def _mistake(error: ErrorDetails, where: str) -> Refusal:
    if not error["loc"]:
        return Refusal(f"{where} has a value that no word takes, so correct it.")
    word, *inside = map(str, error["loc"])
    if error["type"] == "missing" and not inside:
        return Refusal(f"{where} has no {quoted(word)}, so add one{_SUCH_AS.get(word, '')}.")
    expected = _EXPECTED.get(word) or what_is_wanted(error)
    if word not in _EXPECTED and inside:
        expected = f"a list of {expected}"
    return Refusal(f"{where} has the wrong sort of {quoted(word)}, so make it {expected}.")
