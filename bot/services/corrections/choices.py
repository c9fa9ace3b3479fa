"""The players' choices, which a replay moves from the entries that made them to their ranks."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.services.core.open_campaign import OpenCampaign
from bot.services.corrections.recalled import Recalled
from rules.campaign.copies import Stored
from rules.campaign.documents import SpareChoices
from rules.campaign.kinds import CHOICES
from rules.engine.questions import Raw

Kept = dict[str, dict[str, Raw]]


@dataclass
class Choices:
    opened: OpenCampaign
    _spare: dict[int, Kept] = field(default_factory=dict)
    """By roster, as stored."""
    _waiting: dict[int, Kept] = field(default_factory=dict)
    """By roster, the choices that no entry has made so far."""
    _made: set[tuple[int, str]] = field(default_factory=set)

    async def take_from(self, recalled: Recalled, keys: Collection[str] | None = None) -> Kept:
        """Let an entry's choices wait with the rest of its roster's, and give all of those."""
        roster = recalled.inputs.roster
        if roster not in self._waiting:
            game = self.opened.game()
            stored = await self.opened.read(lambda: game.document(CHOICES, roster=roster))
            self._spare[roster], self._waiting[roster] = stored.answers, {**stored.answers}
        for key, answers in recalled.choices.items():
            if (keys is None or key in keys) and (roster, key) not in self._made:
                self._waiting[roster][key] = answers
        return self._waiting[roster]

    def settle(self, roster: int, keys: Collection[str]) -> None:
        for key in keys:
            self._made.add((roster, key))
            self._waiting[roster].pop(key, None)

    @property
    def documents(self) -> dict[str, Stored]:
        return {
            CHOICES.key(roster=roster): Stored.of(SpareChoices(answers=waiting))
            for roster, waiting in self._waiting.items()
            if waiting != self._spare[roster]
        }
