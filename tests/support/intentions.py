"""Players who know beforehand what they mean to do, whichever screen comes to ask them.

Nothing here reads the journal or the correction's code, so two campaigns that are played from the
same intentions can be compared.
"""

import json
import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from rules.engine.ask import Ask
from tests.support.screens import best
from tests.support.seasons import rows

_CHOICE = re.compile(r"Which Battle Honour\?|Roll which Battle Honour\?|(\d+) upgrades?: roll on")
_ORDERS_FIRST = 2
"""A Champion's first two upgrades are Faction Orders, and the rest are skills."""
_UPGRADES_CHOSEN = defaultdict(Counter)
"""By player and army, how many tables they remember choosing."""


def fix_the_dice(monkeypatch, seed):
    """Make faces depend only on what they are for, so that both campaigns roll alike."""
    real = Ask.dice

    def dice(ask, key, thrown, label, **options):
        draw, rng = ask.draw, random.Random(f"{seed}/{label}/{re.sub(r'u[0-9]+', '', key)}")
        if draw and not ask.guessing:
            ask.draw = lambda due: [rng.randint(1, due.sides) for _ in range(due.count)]
        try:
            return real(ask, key, thrown, label, **options)
        finally:
            ask.draw = draw

    monkeypatch.setattr(Ask, "dice", dice)


def stored_roster(player):
    query = """SELECT body FROM documents JOIN campaigns ON id = campaign
        WHERE server = ? AND key LIKE 'roster/%' AND owner = ?"""
    stored = [
        json.loads(body) for (body,) in rows(player.club, query, player.club.guild.id, player.id)
    ]
    (roster,) = (one for one in stored if player.army in ("", one["name"]))
    return roster


@dataclass
class Intent:
    """One person's way through one flow."""

    facts: dict = field(default_factory=dict)
    """By label, as for `Player.finish`. What is not asked, or not on offer, is passed over."""
    wishes: object = None
    """Gives the way and the details for a unit's first honour, its second and so on. None puts
    every choice off."""
    is_correction: bool = False

    async def carry_out(self, player):
        """Whether the flow was saved. One that is refused is given up."""
        self.facts, self._chosen = dict(self.facts), {}
        for _ in range(120):
            screen = player.screen
            if not screen.in_flow:
                return "✓" in screen.text
            if "⚠️" in screen.text:
                assert not self.is_correction or "Nothing is different" in screen.text, str(screen)
                await player.tap("Cancel")
                return False
            if self.is_correction:
                self._check_is_the_reports_own(screen)
            await self._step(player, screen)
        raise AssertionError(f"the flow did not end:\n{player.screen}")

    def _check_is_the_reports_own(self, screen):
        assert not _CHOICE.search(screen.text), f"it chooses for a player:\n{screen}"
        assert "What becomes of it" not in screen.text, str(screen)

    async def _step(self, player, screen):
        choice = _CHOICE.search(screen.text)
        if choice and not screen.is_modal:
            steps = player.steps
            await player.tap(self._wish(player, screen, choice))
            if player.steps == steps:  # The menu came with that picked.
                await player.use(screen.onward[0])
        elif screen.is_modal:
            await player.fill(self._for(player, screen))
        elif answers := self._for(player, screen, first_only=True):
            ((at, key),) = player._match(answers).items()
            await player.answer_on_message(at, answers[key])
        else:
            assert screen.onward, f"no answer for:\n{screen}"
            await player.use(screen.onward[0])

    def _for(self, player, screen, *, first_only=False):
        answers, questions = {}, screen.questions
        for at, key in sorted(player._match(self.facts).items()):
            given, options = self.facts.pop(key), questions[at].options
            if isinstance(given, list | dict):
                offered = [name for name in given if best(options, name)]
                given = offered if isinstance(given, list) else {n: given[n] for n in offered}
            elif "options" in questions[at].widgets[0] and not best(options, str(given)):
                continue
            answers[key] = given
            if first_only:
                break
        return answers

    def _wish(self, player, screen, choice):
        if self.wishes is None:
            return "Decide later"
        units = stored_roster(player)["units"]
        if choice[1]:
            # One that a correction took away comes back unasked, on the table that it had.
            chosen = max(units[0]["upgrades_taken"], _UPGRADES_CHOSEN[player][player.army])
            _UPGRADES_CHOSEN[player][player.army] = chosen + int(choice[1])
            orders = min(int(choice[1]), max(0, _ORDERS_FIRST - chosen))
            skills = int(choice[1]) - orders
            words = [
                f"{n} {word}{'s' * (n > 1)}"
                for n, word in [(skills, "skill"), (orders, "Order")]
                if n
            ]
            return " and ".join(words)
        heading = re.search(r"(.*)\n[▰▱]", screen.text)[1]
        unit = next(unit for unit in units if unit["name"] == heading)
        self._chosen[unit["name"]] = number = (
            self._chosen.get(unit["name"], len(unit["honours"]) - 1) + 1
        )
        way, details = self.wishes(unit["name"], number)
        self.facts |= details
        return way
