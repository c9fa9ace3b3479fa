"""What an Agenda or a mission pays. Its briefing has the figures, so the player taps them in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.common.forces.supply import brief
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Counts, Many, Option
from rules.games.heresy.data.models import Unit

RP = Option("rp", "RP")
MARKS = Option("marks", "Extra Marks")
HONOURS = Option("honours", "Battle Honours")
_MISSION = "The mission's reward"


@dataclass
class Reward:
    name: str
    xp: dict[str, int]
    """The XP for each unit, by its id."""
    rp: int
    marks: int
    gives_honours: bool
    honoured: Sequence[Unit] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.xp or self.rp or self.marks or self.honoured)


def ask_reward(
    ask: Ask, key: str, title: str, army: list[Unit], pays: Sequence[Option] = (RP,)
) -> Reward:
    carded = [unit for unit in army if not unit.unique]
    xp, more = ask.form(
        title,
        Counts(f"{key}/paid", "XP for", carded, hint="Tap a unit once for each XP."),
        Counts(f"{key}/more", "It also pays", pays),
    )
    return Reward(title, xp, more.get(RP.id, 0), more.get(MARKS.id, 0), HONOURS.id in more)


def ask_mission_reward(ask: Ask, army: list[Unit]) -> Reward:
    """Ask for its amounts. `award_honours` then asks who has any honours."""
    reward = ask_reward(ask, "reward", _MISSION, army, [RP, MARKS, HONOURS])
    return replace(reward, name="the mission")


def honours_question(reward: Reward, army: list[Unit]) -> Many[Unit]:
    label, carded = "A Battle Honour for", [unit for unit in army if not unit.unique]
    return Many(
        "reward/honours", label, carded, none="Nobody", describe=brief, when=reward.gives_honours
    )


def award_honours(ask: Ask, log: Log, reward: Reward, army: list[Unit]) -> None:
    reward.honoured = ask.one(_MISSION, honours_question(reward, army))
    if reward.is_empty:
        log.line(f"❗ {_MISSION} pays nothing, since nothing was entered for it.")
