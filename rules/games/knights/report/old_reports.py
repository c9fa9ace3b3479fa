"""The answers of a format 1 report, as today's report asks for them."""

from rules.engine.questions import Raw
from rules.games.knights.data.tables import KILLS


def _count_kills(answers: dict[str, Raw]) -> None:
    """Format 1 asked for a number for each row of the kill table, where there are now taps."""
    rows = {row.id for row in KILLS}
    for key in [*answers]:
        commander, _, row = key.rpartition("/")
        if commander.startswith("kills/") and row in rows:
            taps = [row] * int(str(answers.pop(key)))
            answers[f"{commander}/unlisted"] = [*answers.get(f"{commander}/unlisted", ()), *taps]


def _untick_idle_banners(answers: dict[str, Raw], whose: str) -> None:
    """Format 1 let a Banner be ticked as having lost Knights, to no effect."""
    mauled, knights = f"{whose}/mauled", answers.get(f"{whose}/knights")
    if mauled in answers:
        hit = answers[mauled] if knights is None else [k.rpartition("/")[0] for k in knights]
        destroyed = answers.get(f"{whose}/destroyed", ())
        answers[mauled] = [b for b in answers[mauled] if b in hit and b not in destroyed]


def upgrade_report(old: dict[str, Raw]) -> dict[str, Raw]:
    answers = dict(old)
    _count_kills(answers)
    for whose in ("lost", "allied", "enemy"):
        _untick_idle_banners(answers, whose)
    return answers
