"""The faces that an action has been dealt. They outlive its draft, so nothing is rolled twice."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from bot.services.open_campaign import OpenCampaign
from rules.engine.ask import Ask
from rules.engine.dice import Keep, Throw
from rules.engine.log import Log
from rules.engine.questions import Raw
from storage import rolls


@dataclass
class Faces:
    opened: OpenCampaign
    slot: str
    """That of the action: `battle/holder/name`."""
    occurrence: int
    """How many times the slot has been committed and not undone."""
    holder: str
    thrown: dict[str, Throw] = field(default_factory=dict)

    @classmethod
    async def load(cls, opened: OpenCampaign, slot: str, occurrence: int, holder: str) -> Self:
        faces = cls(opened, slot, occurrence, holder)
        stored = await rolls.faces(opened.sql, opened.id, faces._keepers.values())
        faces.thrown = {key: Throw.model_validate_json(throw) for key, throw in stored.items()}
        return faces

    @property
    def own_slot(self) -> str:
        return f"{self.slot}/{self.occurrence}"

    @property
    def _keepers(self) -> dict[Keep, str]:
        """The slot in which each kind of faces is stored."""
        battle = self.slot.partition("/")[0]
        return {"action": self.own_slot, "battle": f"{battle}/{self.holder}", "roster": self.holder}

    async def keep(self, throws: Iterable[Throw]) -> None:
        """Store the faces that are new. Fewer dice than were once rolled drop none of them."""
        known = {key: len(throw.faces) for key, throw in self.thrown.items()}
        new = [throw for throw in throws if len(throw.faces) > known.get(throw.key, 0)]
        if new:
            self.thrown |= {throw.key: throw for throw in new}
            rows = [(self._keepers[t.keep], t.key, t.model_dump_json()) for t in new]
            await rolls.keep_faces(self.opened.sql, self.opened.id, rows)

    async def own_up(self, ask: Ask, log: Log) -> None:
        """Add to a finished run what the table should know about its dice."""
        if typed := [throw for throw in ask.used if throw.typed]:
            log.news("✍️ Some dice were rolled at the table")
        for throw in typed:
            log.line(f"{throw.label}: {throw}", "Rolled at the table")
        if not self.thrown:
            return
        changed: dict[str, None] = {}
        for roll in await self._rolls_seen(ask):
            seen = json.loads(roll.answers)
            for key, label in ask.labels.items():
                if key in seen and _unordered(seen[key]) != _unordered(ask.answers[key]):
                    changed[label] = None
        for label in changed:
            log.line(label, "Changed after the dice were seen")
            log.news(f"❗ Changed after the dice were seen: {label}")

    async def _rolls_seen(self, ask: Ask) -> list[rolls.Roll]:
        """Those of this occurrence, and those of an earlier one whose faces have come back."""
        opened = self.opened
        seen = await rolls.in_slot(opened.sql, opened.id, self.own_slot)
        used = {self.thrown[t.key].roll for t in ask.used if t.key in self.thrown}
        for number in sorted(used - {0, *(roll.number for roll in seen)}):
            roll = await rolls.numbered(opened.sql, opened.actor.server, number)
            if roll and roll.slot.startswith(f"{self.slot}/"):
                seen.append(roll)
        return seen


def _unordered(raw: Raw) -> Raw:
    return raw if isinstance(raw, str) else sorted(raw)
