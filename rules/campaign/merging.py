"""Making a change that was made to one version of a document to another, field by field."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from rules.engine.text import shortened

_ABSENT: Any = object()
_LETTERS = 120


@dataclass(frozen=True)
class Clash:
    """A field that the change set, and that is different in the other version too."""

    path: tuple[str, ...]
    before: JsonValue
    after: JsonValue
    other: JsonValue

    @property
    def shifted(self) -> JsonValue:
        """The other version changed likewise: a number moved as far, or a list added to."""
        before, after, other = self.before, self.after, self.other
        if type(before) is int and type(after) is int and type(other) is int:
            return other + after - before
        return [*other, *self._added] if self._added and isinstance(other, list) else after

    @property
    def _added(self) -> list[JsonValue]:
        """What the change put at the end of a list, if that is all that it did."""
        before, after = self.before, self.after
        if isinstance(before, list) and isinstance(after, list) and after[: len(before)] == before:
            return after[len(before) :]
        return []

    def __str__(self) -> str:
        before, after, other = map(_worded, (self.before, self.after, self.other))
        where = " ".join(self.path).replace("_", " ")
        if self._added:
            return f"{where}: it added {_worded(self._added)}, and the rest has changed"
        return f"{where}: it made {before} into {after}, but that is now {other}"


def _is_gone(value: object) -> bool:
    return value is _ABSENT


def _worded(value: JsonValue) -> str:
    if isinstance(value, dict):
        words = (held for held in value.values() if isinstance(held, str))
        return str(value.get("name") or next(words, "an item"))
    if isinstance(value, list):
        return shortened(", ".join(map(_worded, value)), _LETTERS) or "none"
    return "nothing" if value is _ABSENT or value in (None, "") else str(value)


def _by_id(value: JsonValue) -> dict[str, JsonValue] | None:
    """A list of things with ids, such as units, merges thing by thing."""
    if not isinstance(value, list):
        return None
    things = {str(item["id"]): item for item in value if isinstance(item, dict) and "id" in item}
    return dict(things) if len(things) == len(value) else None


def _part_by_part(*versions: JsonValue) -> list[tuple[JsonValue, ...]]:
    """Lists of parts with no ids, such as damage sheets, line up if none has grown or shrunk."""
    lists = [v for v in versions if isinstance(v, list) and all(isinstance(p, dict) for p in v)]
    alike = len(lists) == len(versions) and len({*map(len, lists)}) == 1
    return [*zip(*lists, strict=True)] if alike else []


def merge(
    before: JsonValue,
    after: JsonValue,
    other: JsonValue,
    settle: Callable[[Clash], JsonValue],
    path: tuple[str, ...] = (),
) -> JsonValue:
    """`other`, changed as `before` was into `after`. `settle` gives the value for each clash."""
    if before == after:
        return other
    if other == before:
        return after
    if path == ("ids_made",) and isinstance(after, int) and isinstance(other, int):
        return max(after, other)
    if isinstance(before, dict) and isinstance(after, dict) and isinstance(other, dict):
        merged = {}
        for key in {**other, **after}:
            versions = [version.get(key, _ABSENT) for version in (before, after, other)]
            name = next((v["name"] for v in versions if isinstance(v, dict) and "name" in v), key)
            merged[key] = merge(versions[0], versions[1], versions[2], settle, (*path, str(name)))
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    was, became, now = map(_by_id, (before, after, other))
    if was is not None and became is not None and now is not None:
        things = merge(was, became, now, settle, path[:-1])
        assert isinstance(things, dict)
        return [*things.values()]
    if parts := _part_by_part(before, after, other):
        return [merge(old, new, theirs, settle, path) for old, new, theirs in parts]
    if _is_gone(other):  # What the change was made to has gone, and stays gone.
        settle(Clash(path, before, after, other))
        return other
    return settle(Clash(path, before, after, other))


def try_merge(*versions: JsonValue) -> tuple[JsonValue, list[Clash]]:
    """Merge, and list the clashes. The result means nothing if there are any."""
    clashes = []

    def note(clash: Clash) -> JsonValue:
        clashes.append(clash)
        return clash.other

    before, after, other = versions
    return merge(before, after, other, note), clashes


def holds(now: JsonValue, then: JsonValue) -> bool:
    """Whether `now` has all that `then` has. A later release may have added fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(now, list) and isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then
