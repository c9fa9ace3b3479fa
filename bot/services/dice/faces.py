"""The faces that an action has been dealt. They outlive its draft, so nothing is rolled twice."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from bot.services.core.open_campaign import OpenCampaign
from rules.campaign.documents import unit_id, unit_number
from rules.campaign.run import Run
from rules.campaign.system import AnyAction
from rules.engine.ask import KEEP_TYPED, Ask
from rules.engine.dice import Keep, Throw
from rules.engine.questions import Raw, same
from rules.games.old_answers import ANSWER_FORMAT, Conversion
from storage import rolls

_FORMAT = "@format"


@dataclass
class Faces:
    opened: OpenCampaign
    slot: str
    """The action's slot: `battle/holder/name`."""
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
        new = [throw for throw in throws if _is_new(throw, self.thrown.get(throw.key))]
        if new:
            self.thrown.update({throw.key: throw for throw in new})
            rows = [(self._keepers[t.keep], t.key, t.model_dump_json()) for t in new]
            await rolls.keep_faces(self.opened.sql, self.opened.id, rows)

    async def review(self, action: AnyAction, result: Run) -> None:
        """Add to a finished run what the table should know about its dice, and conclude it."""
        ask, log = result.ask, result.log
        if typed := [throw for throw in ask.used if throw.typed]:
            log.news("✍️ Some dice were rolled at the table")
        for throw in typed:
            log.line(f"{throw.label}: {throw}", "Rolled at the table")
        for throw in (throw for throw in ask.used if throw.was):
            was = " ".join(f"[{face}]" for face in throw.was)
            log.flag("Typed faces changed", f"{throw.label}: was {was}, now {throw}")
        seen = await self._rolls_seen(ask) if self.thrown else []
        changed = await self.opened.read(lambda: [*self._changed_answers(action, result, seen)])
        for label in dict.fromkeys(changed):
            log.flag("Changed after the dice were seen", label)
        unused = self._unused(ask, seen)
        await self.opened.read(lambda: action.conclude(result.game, log, unused))

    def _changed_answers(
        self, action: AnyAction, result: Run, seen: list[rolls.Roll]
    ) -> Iterator[str]:
        ask = result.ask
        for roll in seen:
            answers = json.loads(roll.answers)
            if _FORMAT not in answers:
                answers = self.opened.system.upgraded(action.name, answers)
            if answers.get(_FORMAT) != str(ANSWER_FORMAT):
                convert = Conversion(result.game, [answers])
                for question in ask.asked.values():
                    convert(question)
            for key, raw in ask.given.items():
                if key in answers and key != KEEP_TYPED and not same(answers[key], raw):
                    yield ask.asked[key].label

    def _unused(self, ask: Ask, seen: list[rolls.Roll]) -> list[Throw]:
        """The throws that were rolled for this action and that the run did not use in full."""
        ours = {roll.number for roll in seen if roll.slot == self.own_slot}
        used = {throw.key: len(throw.faces) for throw in ask.used}
        return [
            throw
            for throw in self.thrown.values()
            if (throw.keep == "action" or throw.roll in ours)
            and len(throw.faces) > used.get(throw.key, 0)
        ]

    async def _rolls_seen(self, ask: Ask) -> list[rolls.Roll]:
        """The rolls of this occurrence, and those of an earlier one whose faces have come back."""
        opened = self.opened
        seen = await rolls.in_slot(opened.sql, opened.id, self.own_slot)
        used = {self.thrown[t.key].roll for t in ask.used if t.key in self.thrown}
        for number in sorted(used - {0, *(roll.number for roll in seen)}):
            roll = await rolls.numbered(opened.sql, opened.actor.server, number)
            if roll and roll.slot.startswith(f"{self.slot}/"):
                seen.append(roll)
        return seen


async def pass_to_next_units(
    opened: OpenCampaign, roster: int, undone: Sequence[int], ids_made: int
) -> None:
    """Copy undone units' faces to the ids that come next, so that adding them again rolls nothing.

    Any unit that comes next gets them, or another name would be a way to roll again. Faces that
    already wait for those ids move along to make room.
    """
    slot, waiting, passed = f"r{roster}", [], []
    for key, stored in (await rolls.faces(opened.sql, opened.id, [slot])).items():
        number = max(map(unit_number, key.split("/")))
        if number in undone:
            heir = ids_made + 1 + undone.index(number)
        elif number > ids_made:
            heir = number + len(undone)
            waiting.append(key)
        else:
            continue
        throw = Throw.model_validate_json(stored)
        new_key = key.replace(unit_id(number), unit_id(heir), 1)
        passed.append((slot, new_key, throw.model_copy(update={"key": new_key}).model_dump_json()))
    await rolls.drop_faces(opened.sql, opened.id, slot, waiting)
    await rolls.keep_faces(opened.sql, opened.id, passed)


def answers_seen(answers: Mapping[str, Raw]) -> str:
    """What a roll keeps of the answers that stood when its dice were seen."""
    return json.dumps({**answers, _FORMAT: str(ANSWER_FORMAT)})


def _is_new(throw: Throw, stored: Throw | None) -> bool:
    if stored is None or len(throw.faces) > len(stored.faces):
        return True
    return stored.typed and throw.faces != stored.faces[: len(throw.faces)]
