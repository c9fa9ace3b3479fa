from itertools import pairwise
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rules.campaign.documents import Settings
from rules.games.titans.data.tables import Level


def _margin(level: Level) -> Any:
    hint = "From your rulebook: the least D6 + Strength − Armour that gives it."
    return Field(None, ge=-20, le=20, title=f"Margin for {level.label}", description=hint)


class TitansSettings(Settings):
    lasting_damage: bool = Field(
        False,
        title="Lasting damage",
        description="Losses and unrepairable damage stay after a battle.",
    )
    shields: Literal["one a hit", "players say"] = Field(
        "one a hit",
        title="Shields dropped",
        description="One for each shooting or blast hit, or the players are asked.",
    )
    cracked_margin: int | None = _margin(Level.CRACKED)
    superficial_margin: int | None = _margin(Level.SUPERFICIAL)
    major_margin: int | None = _margin(Level.MAJOR)
    catastrophic_margin: int | None = _margin(Level.CATASTROPHIC)

    @property
    def margins(self) -> list[int]:
        """Those that have been entered, mildest first."""
        entered = (getattr(self, f"{level.name.lower()}_margin") for level in Level if level)
        return [margin for margin in entered if margin is not None]

    @model_validator(mode="after")
    def _margins_rise(self) -> Self:
        if any(lower >= higher for lower, higher in pairwise(self.margins)):
            raise ValueError(
                "Margins rise from Cracked to Catastrophic, so enter one that keeps that order, "
                "or clear the one in its way."
            )
        return self

    def level_for(self, margin: int) -> Level | None:
        """None until all four margins are entered: Warclerk does not have the damage table."""
        if len(self.margins) < Level.CATASTROPHIC:
            return None
        return Level(sum(margin >= least for least in self.margins))
