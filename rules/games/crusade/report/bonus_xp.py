"""XP that a victory pays alike to each of some units."""

from collections.abc import Sequence

from rules.common.forces.models import U
from rules.common.forces.supply import brief
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Raw
from rules.engine.refusal import Refusal

MOST_PAID = 24


def xp_questions(key: str, units: Sequence[U]) -> tuple[Many[U], Number]:
    return (
        Many(f"{key}/units", "XP for", units, none="Nobody", describe=brief),
        Number(f"{key}/xp", "XP each", low=1, high=MOST_PAID, default=1, when=bool(units)),
    )


def check_paid(ask: Ask, units: Many[U], xp: Number) -> None:
    if ask[xp] != xp.default and not (ask[units] or ask.is_recalled):
        raise Refusal(
            f"Nobody is ticked for that {ask[xp]} XP, so tick who earned it or put it back to 1.",
            question=xp.key,
        )


def without_idle_xp(old: dict[str, Raw]) -> dict[str, Raw]:
    """Upgrade a format 1 report, which took an amount of XP with nobody ticked for it."""
    unpaid = {f"{key.removesuffix('/units')}/xp" for key, raw in old.items() if raw == []}
    return {key: "1" if key in unpaid else raw for key, raw in old.items()}
