"""Converting the answers that formats 1 and 2 stored, which named some things by their position.

A position means something only beside the question that it answered. So the procedure is run on the
documents of its day, and each answer is converted as its question comes up. One that can't be is
left as it is. It then matches nothing on offer, and is asked again.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rules.campaign.game import AnyGame
from rules.engine.questions import Question, Raw
from rules.engine.text import find
from rules.games.champions.data.tables import SECRET_MISSIONS
from rules.games.crusade.data.tables import RELIC
from rules.games.heresy.report.old_reports import upgrade_report
from rules.games.heresy.roster.internment import OLD_INTERNMENT

ANSWER_FORMAT = 3

_POSITIONS = (
    # The game, the question's key, the old answer, and how the ids that it counted now begin.
    ("crusade", r".*/replace|strike/.*", r"(?P<at>\d+)", ""),
    ("crusade", r"fate/.*", r"lose (?P<at>\d+)", "lose "),
    ("heresy", r"strike/.*|gone|kind|who", r"(?P<at>\d+)", ""),
    ("heresy", r"extras", r"agenda(?P<at>\d+)", "agenda "),
    ("heresy", r"warlord", r"(.*)/(?P<at>\d+)", r"\1/trait "),
    ("heresy", r"whole/.*", r"(\d+)/c(?P<at>\d+)", r"\1/conscript "),
)


def _ids(question: Question[Any], start: str = "") -> list[str]:
    return [option.id for option in question.options if option.id and option.id.startswith(start)]


def _nth(ids: list[str], at: int) -> str | None:
    return ids[at] if at < len(ids) else None


def _convert_split(question: Question[Any], answers: dict[str, Raw]) -> None:
    """Heresy's retinues had paths such as `0/1`. All or none of them is all that can be told."""
    old = answers["split"]
    if len(old) == len(question.options):
        answers["split"] = _ids(question)
    elif not {*old} <= {*_ids(question)}:
        del answers["split"]


@dataclass
class Conversion:
    """Call it with each question of one run, in order. It edits `answers` in place."""

    game: AnyGame
    answers: list[dict[str, Raw]]
    """A draft has two: those that are given, and those that are only filled in."""
    finished: bool = False
    """The answers are a past entry's, so a question that is new is answered as it behaved."""
    _agendas: list[str] = field(default_factory=list, init=False)
    _met: Counter[str] = field(default_factory=Counter, init=False)

    def __call__(self, question: Question[Any]) -> None:
        key, old_key = question.key, self._old_key(question)
        for answers in self.answers:
            if (self.game.system.key, key) == ("heresy", "destroyed"):
                upgrade_report(self.game.roster, answers)
            if (self.game.system.key, key) == ("heresy", "chassis") and self.finished:
                answers[OLD_INTERNMENT] = "yes"
            if old_key in answers and key not in answers:
                answers[key] = answers.pop(old_key)
            if key == "split" and key in answers:
                _convert_split(question, answers)
            elif key in answers:
                answers[key] = self._converted(question, answers[key])
            elif self.finished and (tally := re.fullmatch(r"tallied-as/agenda(\d+)", key)):
                answers[key] = _nth(self._agendas, int(tally[1])) or ""

    def _count(self, kind: str) -> int:
        self._met[kind] += 1
        return self._met[kind] - 1

    def _old_key(self, question: Question[Any]) -> str:
        key = question.key
        match self.game.system.key, re.split("[/ ]", key, maxsplit=1):
            case "crusade", ["tallied-as", _]:
                self._agendas = self._agendas or _ids(question)
            case "crusade", ["count", rest] if rest.startswith("agenda "):
                row = rest.removeprefix("agenda ")
                at = self._agendas.index(row) if row in self._agendas else self._count("agenda")
                return f"count/agenda{at}"
            case "heresy", ["extras"]:
                self._agendas = _ids(question, "agenda ")
            case "heresy", ["agenda", _] if (agenda := key.rpartition("/")[0]) in self._agendas:
                return key.replace(agenda, f"agenda{self._agendas.index(agenda)}", 1)
            case "champions", ["champion", number] if number.isdecimal():
                enemies = [*map(self.game.battle.number_of, self.game.enemies)]
                return f"guest/{enemies.index(int(number))}/champion"
            case "knights", ["scion", _]:
                return f"scion/{self._count('scion')}"
            case "knights", ["wreck", _]:
                return re.sub(r"^(wreck/\d+)/[^/]+/", r"\1/", key)
        return key

    def _converted(self, question: Question[Any], raw: Raw) -> Raw:
        if isinstance(raw, str):
            return self._id(question, raw) or raw
        return [self._id(question, old) or old for old in raw]

    def _id(self, question: Question[Any], old: str) -> str | None:
        game, key = self.game.system.key, question.key
        for whose, keys, pattern, start in _POSITIONS:
            if whose == game and re.fullmatch(keys, key) and (was := re.fullmatch(pattern, old)):
                return _nth(_ids(question, was.expand(start)), int(was["at"]))
        if key == "result":
            return next((option.id for option in question.options if option.name == old), None)
        if key.startswith("captor/") and (was := re.match(r"(\d+)\. ", old)):
            return _nth(_ids(question), int(was[1]) - 1)
        if (game, key) == ("crusade", "relic") and (was := re.fullmatch(r"(\d+)/(\w+)/(\d+)", old)):
            unit = find(self.game.roster_of(int(was[1])).units, was[2])
            relics_before = sum(honour.kind == RELIC for honour in unit.honours[: int(was[3])])
            return _nth(_ids(question, f"{was[1]}/{was[2]}/"), relics_before)
        if (game, key) == ("champions", "paper") and (was := re.fullmatch(r"(\d+)/(\w+)", old)):
            rows = self.game.table(SECRET_MISSIONS).rows
            return next((f"mission {r.id}/{was[2]}" for r in rows if r.low == int(was[1])), None)
        return None
