"""The answers of an earlier format's report, as today's report asks for them."""

from rules.engine.questions import Raw
from rules.games.crusade.battle.tally_pad import ACTIONS, KILLS
from rules.games.crusade.report.agendas import OTHERS

_AGENDAS = ("agenda0", "agenda1")


def _counted(answers: dict[str, Raw], counter: str, who: str) -> None:
    """A list of units and a number for each become one count, once all of them were given."""
    if who not in answers:
        return
    amounts = {unit: str(answers.pop(f"{counter}/{unit}", "")) for unit in answers[who]}
    if all(amount.isdecimal() for amount in amounts.values()):
        taps = [unit for unit, amount in amounts.items() for _ in range(int(amount))]
        answers.setdefault(f"count/{counter}", taps)


def kills_as_ticked(killers: Raw | None, tallied: dict[str, int]) -> dict[str, int]:
    """Formats 1 and 2 first asked which units made kills, and for no count if there were none."""
    return tallied if killers is None else {unit: tallied.get(unit, 1) for unit in killers}


def upgrade_report(old: dict[str, Raw]) -> dict[str, Raw]:
    answers = dict(old)
    if answers.get("bonus/units") == [] and "bonus/xp" in answers:
        answers["bonus/xp"] = "1"  # Format 1 took an amount of XP with nobody ticked for it.
    _counted(answers, KILLS, "killers")
    if "extras" not in answers:
        return answers
    extras = [*answers["extras"]]
    for counter in (*_AGENDAS, ACTIONS):
        if (ACTIONS if counter == ACTIONS else OTHERS) in extras:
            _counted(answers, counter, counter)
        else:
            answers.setdefault(f"count/{counter}", [])
        answers.pop(counter, None)
    if OTHERS in extras:
        answers["extras"] = [*extras, *_AGENDAS]
        if "count/agenda0" in answers:
            answers.setdefault(OTHERS, [])
    return answers
