"""The answers that formats 1 and 2 stored, as today's questions ask for them."""

import re

from rules.engine.questions import Raw
from rules.engine.text import typed_number
from rules.games.heresy.data.models import Registry
from rules.games.heresy.report.rewards import HONOURS, MARKS, RP

_REWARD = re.compile(r"(paper|reward|agenda\d+)/(units|rp)")


def _take_number(answers: dict[str, Raw], key: str, default: int) -> int:
    """A draft may hold a figure that was refused."""
    number = typed_number(str(answers.pop(key, "")))
    return default if number is None else min(number, 99)


def _count_rewards(answers: dict[str, Raw]) -> None:
    """A reward paid one amount to each unit ticked, where there is now a tap for each XP."""
    for key in {found[1] for found in map(_REWARD.fullmatch, answers) if found}:
        units = [*answers.pop(f"{key}/units", [])]
        answers[f"{key}/paid"] = units * _take_number(answers, f"{key}/xp", 1)
        more = [RP.id] * _take_number(answers, f"{key}/rp", 0)
        more += [MARKS.id] * _take_number(answers, f"{key}/marks", 0)
        if answers.get(f"{key}/honours"):
            more.append(HONOURS.id)
        answers[f"{key}/more"] = more


def _destroy_the_lone(registry: Registry, answers: dict[str, Raw]) -> None:
    """A lone Character could be ticked as slain, in place of their unit as destroyed."""
    slain, destroyed = answers.get("slain", []), answers.get("destroyed", [])
    lone = {u.lone.id: u.id for u in registry.units if u.lone and u.lone.id in slain}
    if lone:
        answers["destroyed"] = [*dict.fromkeys([*destroyed, *lone.values()])]
        answers["slain"] = [id for id in slain if id not in lone]
        if all(unit.lone or not unit.present for unit in registry.units):
            del answers["slain"]  # It is no longer asked.


def upgrade_report(registry: Registry, answers: dict[str, Raw]) -> None:
    _count_rewards(answers)
    _destroy_the_lone(registry, answers)
