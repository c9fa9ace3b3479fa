"""Reading back what Discord sends for a form's widgets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.services.core.request import Field
from bot.ui.ids import STALE
from rules.engine.people import unmarked
from rules.engine.refusal import Refusal

_FIELD = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4})-([0-9]{1,4}))?(?:=([0-9]{0,4}))?")


def _field(name: str, values: Sequence[str]) -> Field:
    found = _FIELD.fullmatch(name)
    if not found:
        raise Refusal(STALE)
    at, start, stop, tapped = found.groups()
    offered = range(int(start), int(stop)) if start else None
    if tapped is not None:
        values = [tapped] if tapped else []
    return Field(int(at), [*map(unmarked, values)], offered)


def _submitted(components: Sequence[Mapping[str, Any]]) -> Iterator[Field]:
    for component in components:
        if "component" in component:
            yield from _submitted([component["component"]])
        elif "custom_id" in component:
            values = component.get("values", [component.get("value") or ""])
            yield _field(component["custom_id"], values or [])


def read(operation: str, argument: str, data: Mapping[str, Any]) -> list[Field]:
    """The answers that an interaction carries."""
    if "components" in data:
        return list(_submitted(data["components"]))
    if operation in ("answer", "next", "add", "take"):
        return [_field(name, data.get("values", [])) for name in argument.split(",")]
    return []
