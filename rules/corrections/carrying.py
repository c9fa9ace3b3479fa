"""Carrying over the stored result of an entry that today's rules can't give, or would not."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.campaign.copies import Stored
from rules.campaign.documents import Side
from rules.campaign.run import Run
from rules.engine.stored import Document

_ABSENT = object()


class Clash(Exception):
    """What an entry changed is now different, in a way that leaves its change no meaning."""


class Versions(NamedTuple):
    """One document at one entry."""

    model: type[Document]
    before: Stored | None
    after: Stored | None
    """As the entry is recorded to have found it and left it."""
    found: Stored | None
    """As the entry finds it in the corrected past."""


def carried(documents: Mapping[str, Versions]) -> dict[str, Stored]:
    """An entry's stored changes, made to the documents as it now finds them."""
    return {
        key: _carry_document(model, before or found, after, found) if found else after
        for key, (model, before, after, found) in documents.items()
        if after
    }


def does_the_same(documents: Mapping[str, Versions], wrote: Mapping[str, Stored]) -> bool:
    """Whether an entry that now writes this does just what it did, in all but wording."""
    try:
        expected = carried(documents)
    except Clash:
        return False
    return wrote.keys() <= documents.keys() and all(
        (left := wrote.get(key) or documents[key].found)
        and same_facts(documents[key].model, left, stored)
        for key, stored in expected.items()
    )


def as_stored(
    documents: Mapping[str, Versions], today: Run, corrected: Run, wrote: Mapping[str, Stored]
) -> dict[str, Stored]:
    """What an entry now writes, less the difference that newer rules make to it.

    `today` is the entry as it was, under today's rules. If the correction bears on it, they clash.
    """
    if _outline(corrected) != _outline(today):
        raise Clash
    newer, kept = today.game.copies.changes(), {**wrote}
    for key, (model, before, stored, found) in documents.items():
        now = wrote.get(key) or found
        if not (before and stored and now):
            continue
        if issubclass(model, Side):  # Its wording goes with the entry's.
            kept[key] = stored if same_facts(model, now, newer.get(key, before)) else now
        else:
            kept[key] = _carry_document(model, newer.get(key, before), stored, now)
    return kept


def _outline(run: Run) -> object:
    """What an entry was told, rolled and awarded."""
    awards = [(award.unit, award.amount) for award in run.log.awards]
    return run.log.title, run.ask.given, [throw.faces for throw in run.ask.used], awards


def same_facts(model: type[Document], one: Stored, other: Stored) -> bool:
    """The count of ids is left out, since it takes in those of entries that no longer stand."""
    left_out = {*Side.TELLING, "ids_made"}
    a, b = (model.load(*v).model_dump(mode="json", exclude=left_out) for v in (one, other))
    return a == b


def _carry_document(model: type[Document], before: Stored, after: Stored, onto: Stored) -> Stored:
    """`onto`, changed as `before` was into `after`."""
    if onto == before:
        return after
    versions = [model.load(*stored).model_dump(mode="json") for stored in (before, after, onto)]
    return Stored.of(model.model_validate(_carry(*versions)))


def _carry(before: Any, after: Any, onto: Any) -> Any:
    versions = (before, after, onto)
    if before == after:
        return onto
    if onto == before:
        return after
    if all(type(version) is int for version in versions):
        return onto + after - before
    if all(isinstance(version, dict) for version in versions):
        keys = {**onto, **after}
        carried = {key: _carry(*(one.get(key, _ABSENT) for one in versions)) for key in keys}
        return {key: value for key, value in carried.items() if value is not _ABSENT}
    if all(isinstance(version, list) for version in versions):
        return _carry_list(before, after, onto)
    if onto == after:
        return after
    raise Clash


def _carry_list(before: list[Any], after: list[Any], onto: list[Any]) -> list[Any]:
    items = [*before, *after, *onto]
    if all(isinstance(item, dict) and "id" in item for item in items):
        by_id = [{item["id"]: item for item in version} for version in (before, after, onto)]
        return [*_carry(*by_id).values()]
    if len(before) == len(after) == len(onto) and all(isinstance(item, dict) for item in items):
        return [*map(_carry, before, after, onto)]  # Such as the Knights of a Banner.
    added, carried = [*after], [*onto]
    for item in before:
        holder = added if item in added else carried
        if item not in holder:
            raise Clash
        holder.remove(item)
    return [*carried, *added]


def holds(made: Document, stored: Stored) -> bool:
    """Whether a document has all that was stored. A later release may have added fields."""
    if Stored.of(made) == stored:
        return True
    then = json.loads(stored.body)
    then.pop("ids_made", None)
    return _holds(made.model_dump(mode="json"), then)


def _holds(now: Any, then: Any) -> bool:
    if isinstance(now, dict) and isinstance(then, dict):
        return all(key in now and _holds(now[key], value) for key, value in then.items())
    if isinstance(now, list) and isinstance(then, list):
        return len(now) == len(then) and all(map(_holds, now, then))
    return bool(now == then)
