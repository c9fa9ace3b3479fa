"""What an Agenda or a mission pays. Its briefing has the figures, so the player taps them in."""

from dataclasses import dataclass, field

from rules.common.forces.supply import brief
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Counts, Many, Option
from rules.games.heresy.data.models import Unit

RP = Option("rp", "RP")
MARKS = Option("marks", "Extra Marks")
HONOURS = Option("honours", "Battle Honours")


@dataclass
class Reward:
    name: str
    xp: dict[str, int]
    """The XP for each unit, by its id."""
    rp: int
    marks: int = 0
    honoured: list[Unit] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.xp or self.rp or self.marks or self.honoured)


def _ask_amounts(
    ask: Ask, key: str, title: str, carded: list[Unit], others: list[Option]
) -> tuple[dict[str, int], ...]:
    return ask.form(
        title,
        Counts(f"{key}/paid", "XP for", carded, hint="Tap a unit once for each XP."),
        Counts(f"{key}/more", "It also pays", others),
    )


def ask_agenda(ask: Ask, key: str, name: str, army: list[Unit]) -> Reward:
    carded = [unit for unit in army if not unit.unique]
    xp, more = _ask_amounts(ask, key, name, carded, [RP])
    return Reward(name, xp, more.get(RP.id, 0))


def ask_mission_reward(ask: Ask, log: Log, army: list[Unit]) -> Reward:
    title, carded = "The mission's reward", [unit for unit in army if not unit.unique]
    xp, more = _ask_amounts(ask, "reward", title, carded, [RP, MARKS, HONOURS])
    honoured = Many(
        "reward/honours",
        "A Battle Honour for",
        carded,
        none="Nobody",
        describe=brief,
        when=HONOURS.id in more,
    )
    reward = Reward(
        "the mission", xp, more.get(RP.id, 0), more.get(MARKS.id, 0), ask.one(title, honoured)
    )
    if reward.is_empty:
        log.line("❗ The mission's reward pays nothing, since nothing was entered for it.")
    return reward
