"""The answers of a format 1 report, as today's report asks for them."""

import re

from rules.engine.questions import Raw

_GUESTS_UNITS_ROUTED = re.compile(r"guest/\d+")


def upgrade_report(old: dict[str, Raw]) -> dict[str, Raw]:
    answers = dict(old)
    if hero := answers.pop("hero/paper", ""):
        answers["hero/mission"] = hero
    if guests := [key for key in old if _GUESTS_UNITS_ROUTED.fullmatch(key)]:
        keys = [f"{guest}/{n}" for guest in guests for n in range(int(str(answers.pop(guest))))]
        victors = [str(answers.pop(key)) for key in keys if key in answers]
        answers["guest/more"] = ["yes"] if keys else []
        # A draft that had yet to name every victor is asked for them.
        if keys and len(victors) == len(keys):
            answers["guest/routs"] = victors
    return answers
