"""The season's records as an export has them: with a part's present name in place of its id."""

from typing import TypeVar

from rules.battle.arranged import Arrangements
from rules.battle.model import Attack, Battle
from rules.engine.stored import Document, Model
from rules.season.ledger import records
from rules.season.packs.identity import (
    Respell,
    present_names,
    respelled_answers,
    respelled_term,
    written,
)
from rules.season.packs.models import Counter, Pack, Sort, Term

D = TypeVar("D", bound=Document)

_IDS: dict[type[Model], dict[str, Sort]] = {
    Attack: {
        "place": "places",
        "questions": "questions",
        "defended_by": "alliances",
        "held_by": "alliances",
    },
    records.Members: {"alliances": "alliances"},
    records.Stakes: {"alliances": "alliances"},
    records.Earnings: {"picks": "places"},
    records.Ended: {"resets": "counters"},
    records.Claim: {"alliance": "alliances", "fought_for": "places"},
    records.Need: {"place": "places", "holder": "alliances", "not_held_by": "alliances"},
    records.Income: {"counter": "counters"},
    records.Bye: {"alliance": "alliances"},
    records.Change: {
        "counter": "counters",
        "holder": "alliances",
        "place": "places",
        "alliance": "alliances",
    },
    records.NewHolder: {"place": "places", "holder": "alliances"},
    records.NewKind: {"place": "places"},
    records.Ranking: {"rank_by": "counters", "counter": "counters"},
    records.PhaseEnd: {"alliances": "alliances", "members": "alliances"},
}
"""The fields of each record that hold ids, with the sort of part."""


def with_names(document: D, pack: Pack) -> D:
    """A copy of a record, or of what holds an attack. Any other document has no id in it."""
    is_attack = isinstance(document, Battle) and document.attack
    is_record = type(document).__module__ == records.__name__
    if not (is_record or is_attack or isinstance(document, Arrangements)):
        return document
    return document.model_copy(update=_fields(document, pack, present_names(pack)))


def _fields(record: Model, pack: Pack, name: Respell) -> dict[str, object]:
    sorts = _IDS.get(type(record), {})
    fields = {field: _named(value, sorts.get(field), pack, name) for field, value in record}
    match record:
        case records.Earnings() | records.Agreed():
            fields["answers"] = respelled_answers(pack, record.answers, name)
        case records.Members():
            fields["starting"] = {name("places", p): held for p, held in record.starting.items()}
        case records.Season():
            fields["pack"] = written(pack)
    return fields


def _named(value: object, sort: Sort | None, pack: Pack, name: Respell) -> object:
    match value:
        case str() if sort:
            return name(sort, value)
        case records.Pay():
            counter, place = name("counters", value.counter), name("places", value.place)
            return value._replace(counter=counter, place=place)
        case Counter():
            return value.edited(name=name("counters", value.id), kept_as="", was="")
        case Term():
            return respelled_term(value, name)
        case records.UnitHolder():
            return value
        case list() | tuple():
            return type(value)(_named(one, sort, pack, name) for one in value)
        case dict():
            return {key: _named(one, sort, pack, name) for key, one in value.items()}
        case Model():
            return value.model_copy(update=_fields(value, pack, name))
    return value
