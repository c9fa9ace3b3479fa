"""Carrying over the stored result of an entry that today's rules can't give, or would not."""

import json
from typing import Any

from rules.campaign.copies import Stored
from rules.campaign.documents import Side
from rules.campaign.run import Run
from rules.engine.stored import Document

_ABSENT = object()


class Clash(Exception):
    """What an entry changed is now different, in a way that leaves its change no meaning."""


def carry(model: type[Document], before: Stored, after: Stored, onto: Stored) -> Stored:
    """`onto`, changed as `before` was into `after`."""
    if onto == before:
        return after
    versions = [model.load(*stored).model_dump(mode="json") for stored in (before, after, onto)]
    return Stored.of(model.model_validate(_carry(*versions)))


def outline(run: Run) -> object:
    """What an entry was told, rolled and awarded. A correction that changes that bears on it."""
    awards = [(award.unit, award.amount) for award in run.log.awards]
    return run.log.title, run.ask.given, [throw.faces for throw in run.ask.used], awards


def as_stored(model: type[Document], today: Stored, stored: Stored, now: Stored) -> Stored:
    """`now`, less the difference of newer rules, which would make `stored` into `today`."""
    if issubclass(model, Side):  # Its wording goes with the entry's.
        return stored if facts_of(model, now) == facts_of(model, today) else now
    return carry(model, today, stored, now)


def facts_of(model: type[Document], stored: Stored) -> dict[str, Any]:
    """The count of ids is left out, since it takes in those of entries that no longer stand."""
    return model.load(*stored).model_dump(mode="json", exclude={*Side.TELLING, "ids_made"})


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
