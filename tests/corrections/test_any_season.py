"""A corrected season equals one that was right from the start, in every game.

Both are played through the real bot, on two servers, from what the players mean to do. Everyone has
RP and Armoury to spare, since what was bought stays bought: `test_choices.py` and
`test_purchases.py` have the cases that differ on purpose.
"""

import random
from dataclasses import dataclass, replace
from itertools import cycle, product

import pytest

from tests.corrections.scripts import PACK, SCRIPTS, Step
from tests.season.play.scenes import begin, card, holders, pack_file, values
from tests.support import armies
from tests.support.effort import THOROUGH
from tests.support.intentions import Intent, fix_the_dice, stored_roster


@pytest.fixture(autouse=True)
def correction_path():
    """The other tests of this folder take both of a correction's paths."""


MISTAKES = ["facts", "result", "never played"]
QUICK = [(key, mistake, 0, False) for key, mistake in product(SCRIPTS, MISTAKES)]
QUICK += [(key, mistake, 0, True) for key, mistake in zip(SCRIPTS, cycle(MISTAKES))]
MORE = [*product(SCRIPTS, MISTAKES, range(1, 3), [False, True])]
BATTLES = 4
PLAYERS = [("alice", "bob"), ("bob", "alice")]
SECOND, VILLAIN = "Second Army", "The Villain"
"""Alice's other army and the organiser's non-player one, which begin as copies of the first two."""
_NOT_COMPARED = {
    "id",
    "unit",
    "ids_made",
    "last_army",
    "player",
    "player_text",
    "captor",
    "promoted",
}
"""Ids that a mistake has used stay taken. A rank that is left owed counts as just gained."""


@dataclass
class Battle:
    result: str
    """As alice has it."""
    facts: dict
    puts_off: list
    """The players who decide later."""
    was_played: bool = True
    stand_ins: tuple = ()
    """Those of `SECOND` and `VILLAIN` that fight it, and take the steps after it."""


@dataclass
class TakeOwed:
    who: str


def draw_up(script, rng):
    """The season as it should be."""
    plan = []
    for number in range(BATTLES):
        puts_off = [who for who, _ in PLAYERS if rng.random() < 0.4]
        plan.append(Battle(rng.choice(["won", "lost"]), facts(script, rng, number), puts_off))
        between = [*script.between(rng), Step(rng.choice(PLAYERS)[0], "campaign claim")]
        plan += [*script.after(number), *(step for step in between if rng.random() < 0.6)]
        plan += [TakeOwed(who) for who in puts_off if rng.random() < 0.7]
        if number == 2:
            plan.append(Step("olive", "organiser phase"))
    return plan


def facts(script, rng, number):
    place = {"Fought over": rng.choice(["Gate", "Mill"])}
    return {who: script.facts(rng, who, other, number) | place for who, other in PLAYERS}


class Season:
    def __init__(self, club, script):
        self.club, self.script, self.battles = club, script, 0
        self.first_armies, self.stand_ins = {}, ()

    def player(self, who):
        """Whoever has this part for now, with the army that they mean."""
        if who == "olive" or (who == "bob" and VILLAIN in self.stand_ins):
            return self.club.organiser
        player = self.club.player(who)
        is_second = who == "alice" and SECOND in self.stand_ins
        player.army = SECOND if is_second else self.first_armies.get(who, "")
        return player

    async def add_armies(self):
        alice, bob = (self.player(who) for who, _ in PLAYERS)
        self.first_armies = {who: stored_roster(self.player(who))["name"] for who, _ in PLAYERS}
        await armies.allow(self.club, 2)
        await armies.add_second(alice, SECOND)
        await armies.add_non_player(self.club, VILLAIN, like=bob)

    async def begin(self, *, more_armies):
        await self.script.found(self.club)
        if more_armies:
            await self.add_armies()
        prize = f'{{ counter = "{self.script.prize}", rank_by = "Glory", amount = [3, 1] }}'
        pack = PACK.replace("PRIZE", prize if self.script.prize else "")
        await self.club.organiser.run("organiser pack", file=pack_file(pack))

    async def play(self, plan):
        """Gives the plan less the steps that could not be taken."""
        return [step for step in plan if await self._take(step)]

    async def _take(self, step):
        if isinstance(step, Battle):
            return await self._fight(step)
        if isinstance(step, TakeOwed):
            await self.take_owed(step.who)
            return True
        player = self.player(step.who)
        if step.who != "olive" and not step.when(stored_roster(player)):
            return False
        await player.slash(step.command, **step.options)
        friend = self.first_armies.get("bob" if step.who == "alice" else "alice")
        answers = {"To whom": friend} if friend and step.command == "heresy gift" else {}
        return await Intent(answers | step.answers).carry_out(player)

    async def take_owed(self, who):
        if self.script.owed:
            player = await self.player(who).slash(self.script.owed)
            await Intent(wishes=self.script.wishes).carry_out(player)

    async def _fight(self, battle):
        self.stand_ins = battle.stand_ins
        alice, bob = (self.player(who) for who, _ in PLAYERS)
        self.battles += 1
        await begin(alice, bob, result=battle.result)
        fought = card(self.club, self.battles)
        assert tuple(name for name in (SECOND, VILLAIN) if name in fought) == battle.stand_ins
        if not battle.was_played:
            await self.rule(self.battles, "Void it")
            return True
        await self.report(battle, "alice")
        await bob.slash("postbattle")
        await self.report(battle, "bob")
        return True

    async def report(self, battle, who):
        player = self.player(who)
        wishes = None if who in battle.puts_off else self.script.wishes
        assert await Intent(battle.facts[who], wishes).carry_out(player), str(player.screen)

    async def rule(self, number, ruling, answers=None):
        olive = await self.club.organiser.slash("organiser void", battle=number)
        await olive.fill({"Ruling": ruling, "Reason": "Checked"})
        assert await Intent(answers or {}, is_correction=True).carry_out(olive), str(olive.screen)

    async def give_result(self, number, battle):
        """The winner's report may now ask more."""
        winner = "alice" if battle.result == "won" else "bob"
        self.stand_ins = battle.stand_ins
        name = stored_roster(self.player(winner))["name"].replace(
            VILLAIN, f"{VILLAIN} (non-player)"
        )
        await self.rule(number, f"{name} won", battle.facts[winner])

    async def amend(self, number, battle):
        self.stand_ins = battle.stand_ins
        for who, _ in PLAYERS:
            player = self.player(who)
            olive = await self.club.organiser.slash("organiser amend", battle=number, player=player)
            # An organiser who amends the army that they run is its player, and may choose for it.
            await Intent(battle.facts[who], is_correction=player is not olive).carry_out(olive)

    async def open_a_battle(self, battle):
        """Alice musters what she means to field."""
        self.stand_ins = battle.stand_ins
        alice, fought = self.player("alice"), battle.facts["alice"]
        await self.take_owed("alice")
        await alice.slash("battle start", opponent=self.player("bob"))
        army = next((v for k, v in fought.items() if "fought" in k), [])
        await Intent(self.script.muster | {"fight": army}).carry_out(alice)

    async def end_the_open_battle(self, battle):
        """Alice goes by her muster."""
        self.stand_ins = battle.stand_ins
        alice, bob = (self.player(who) for who, _ in PLAYERS)
        own = {k: v for k, v in battle.facts["alice"].items() if "fought" not in k}
        battle = replace(battle, facts={**battle.facts, "alice": own}, puts_off=[])
        await alice.slash("postbattle", result="won")
        await self.report(battle, "alice")
        await bob.slash("postbattle")
        await self.report(battle, "bob")

    def every_army(self):
        for stand_ins in [(), (SECOND, VILLAIN)] if self.first_armies else [()]:
            self.stand_ins = stand_ins
            yield from (who for who, _ in PLAYERS)

    async def exports(self):
        return [await self.player(who).export() for who in self.every_army()]

    async def outcome(self):
        for who in self.every_army():
            await self.take_owed(who)

        glory = await values(self.club, "Glory")
        return dict(flat([await self.exports(), glory, await holders(self.club)]))


def flat(value, path=""):
    """Each figure and word with where it is, so that a difference is easy to read."""
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if key not in _NOT_COMPARED:
            yield from flat(inner, f"{path}/{key}")


@pytest.mark.parametrize(("key", "mistake", "seed", "more_armies"), MORE if THOROUGH else QUICK)
async def test_a_corrected_season_equals_one_that_was_right_from_the_start(
    club, monkeypatch, key, mistake, seed, more_armies
):
    script, rng = SCRIPTS[key], random.Random(f"{key}/{mistake}/{seed}")
    fix_the_dice(monkeypatch, seed)
    plan, last = draw_up(script, rng), Battle("won", facts(script, rng, BATTLES), [])
    number = rng.choice([1, 1, 2])
    right = [step for step in plan if isinstance(step, Battle)][number - 1]
    if more_armies:
        for battle in [last, *(step for step in plan if isinstance(step, Battle))]:
            battle.stand_ins = rng.choice([(), (SECOND,), (VILLAIN,), (SECOND, VILLAIN)])
        right.stand_ins = last.stand_ins = (SECOND, VILLAIN)
    if mistake == "facts":
        wrong = replace(right, facts=facts(script, rng, number - 1))
    elif mistake == "result":
        wrong = replace(right, result="won" if right.result == "lost" else "lost")
    else:
        wrong, right.was_played = replace(right), False

    untidy, tidy = Season(club, script), Season(club.another_server(), script)
    await untidy.begin(more_armies=more_armies)
    taken = await untidy.play([wrong if step is right else step for step in plan])
    await untidy.open_a_battle(last)
    if mistake == "facts":
        await untidy.amend(number, right)
    elif mistake == "result":
        await untidy.give_result(number, right)
    else:
        before = await untidy.exports()
        await untidy.rule(number, "Void it")
        await untidy.give_result(number, wrong)
        assert await untidy.exports() == before, "a void and a restore change nothing"
        await untidy.rule(number, "Void it")
    await untidy.end_the_open_battle(last)

    await tidy.begin(more_armies=more_armies)
    await tidy.play([right if step is wrong else step for step in taken])
    await tidy.open_a_battle(last)
    await tidy.end_the_open_battle(last)
    assert await untidy.outcome() == await tidy.outcome()
