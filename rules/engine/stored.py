"""The bases of every stored model.

Models check shape and never rules: a lowered cap must not make an old roster unloadable.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A field's stored name never changes. One that needs a plainer name keeps it as an alias."""

    model_config = ConfigDict(extra="forbid", serialize_by_alias=True)


class FrozenModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Document(Model):
    upgrades: ClassVar[Sequence[Callable[[dict[str, Any]], None]]] = ()
    """Step n edits the JSON of format n into that of format n + 1."""

    @classmethod
    def format(cls) -> int:
        return len(cls.upgrades) + 1

    @classmethod
    def load(cls, stored_format: int, body: str) -> Self:
        if stored_format == cls.format():
            return cls.model_validate_json(body)
        if stored_format > cls.format():
            raise ValueError(f"this {cls.__name__} was stored by a newer Warclerk")
        data = json.loads(body)
        for upgrade in cls.upgrades[stored_format - 1 :]:
            upgrade(data)
        return cls.model_validate(data)
