"""What the journal keeps of an entry's inputs, so that it can be run again."""

import json
from typing import Self

from rules.campaign.system import AnySystem
from rules.engine.ask import CLAIM, KEEP_TYPED, Ask
from rules.engine.questions import Raw
from rules.engine.recall import Memory
from rules.season.battles.report import REPORT
from storage import journal


class Inputs(Memory):
    """An entry's inputs, other than its answers. Faces are stored with the dice."""

    format: int = 2
    """That of the entry's answers."""
    roster: int = 0
    battle: int = 0
    subject: str = ""
    payload: str = ""
    live: bool = False
    """The entry's battle had no result yet."""
    ids: dict[int, list[int]] = {}
    """By roster, the ids that it made."""
    remarks: list[str] = []
    """News that came from the services and not the rules, such as who reported for whom."""
    named_ids: dict[str, int] = {}
    """The id of each thing that it has ever made."""
    dropped: bool = False
    """It does nothing as things stand. It keeps its answers, in case they apply again."""

    @classmethod
    def of(cls, entry: journal.Entry) -> Self | None:
        if entry.inputs:
            return cls.model_validate_json(entry.inputs)
        # Format 1 kept answers only for reports, which need nothing else.
        if entry.action == REPORT.name:
            return cls(roster=entry.roster, battle=entry.battle)
        return None

    def __str__(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def answers_given(ask: Ask) -> str:
    """Every answer that the rules had, so that a default stays what it was on the day."""
    own = {k: raw for k, raw in ask.given.items() if k != KEEP_TYPED and not k.startswith(CLAIM)}
    return json.dumps(own, ensure_ascii=False)


def answers_of(entry: journal.Entry, system: AnySystem) -> dict[str, Raw]:
    answers: dict[str, Raw] = json.loads(entry.answers)
    return system.upgraded(entry.action, answers) if answers and not entry.inputs else answers
