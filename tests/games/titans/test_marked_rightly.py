"""A battle with a wrong mark, once corrected, equals one that never had it.

Two tables play the same steps with the same dice. One of them gives one wrong level, or taps a
shield when it should not, or fails to.
"""

import random
import re
from collections import Counter

import pytest

from rules.campaign.run import run
from rules.engine.ask import Ask, NeedsAnswers
from rules.games.titans import TITANS
from rules.games.titans.data.events import marks_in
from rules.games.titans.views.live_sheet import live_sheets
from tests.games.titans.duel import OURS, THEIRS, Duel, engine

LEVELS = ["none", "cracked", "superficial", "major", "catastrophic"]
LEAST_MARGINS = (-1, 0, 2, 4)
"""A made-up rulebook's, from Cracked to Catastrophic."""
BATTLES, SHIELD_BATTLES, STEPS = 80, 40, 14
SEATS = [(roster, unit) for roster in (OURS, THEIRS) for unit in ("u1", "u2")]


class Table(Duel):
    def __init__(self, seed):
        rng = random.Random(seed)
        super().__init__(
            [engine("reaver", arm_r="Energy Whip"), "banelord"],
            [engine("reaver", arm_r="Hellblades"), "warhound"],
            lasting_damage=rng.random() < 0.5,
            shields=rng.choice(["one a hit", "players say"]),
        )
        self.seed, self.late_dice = seed, 0

    def _faces(self, due):
        """The same die shows the same face, whether it is rolled on time or by Correct."""
        self.late_dice += due.key.startswith("late/")
        die = re.sub(r"^late/[^/]+/(\d\.)?|spread/\d+/", "", due.key)
        rng = random.Random(f"{self.seed}/{die}")
        return [rng.randint(1, due.sides) for _ in range(due.count)]

    def play(self, action, roster, subject, answers=(), *, first_level=None, repairs=(), picks=()):
        """Answer as a player with a rulebook would. Give the run, or None if it is refused.

        `picks` has, by a question's key, how the label of the option to pick begins.
        """
        answers, game = dict(answers), self.game(roster, self.number, subject)
        while True:
            done = run(TITANS.action(action), game, Ask(answers, draw=self._faces))
            if not isinstance(done.stop, NeedsAnswers):
                break
            if done.stop.invalid:
                return None
            for question in done.stop.form.questions:
                if question.key in picks:
                    labelled = (
                        o for o in question.options if o.name.startswith(picks[question.key])
                    )
                    answers[question.key] = next((option.id for option in labelled), "not offered")
                elif question.key not in answers:
                    answers[question.key] = self._answer(question, first_level, repairs)
        if done.stop:
            return None
        self.keep(done.game)
        if any(offer.label == "Roll the location" for offer in done.log.offers):
            while self.play("spread", roster, subject.partition("/")[0]):
                pass
        return done

    def _answer(self, question, first_level, repairs):
        ids = [option.id for option in question.options]
        if question.key.startswith("level/"):
            margin = int(re.search(r" at ([-+]?\d+)", question.hint.replace("−", "-"))[1])
            level = LEVELS[sum(margin >= least for least in LEAST_MARGINS)]
            level = first_level if first_level and question.key.endswith("/1") else level
            level = level if level != "none" or "none" in ids else "cracked"  # A Hellstrike.
            return [id for id in ids if id.endswith(level)][-1]
        if question.key.startswith("repairs"):
            wanted = [f"{what}/{repairs[: at + 1].count(what)}" for at, what in enumerate(repairs)]
            return sorted(ids, key=lambda id: id not in wanted)[: question.least]
        return "Front" if question.key.startswith("inside/") else question.prefill

    def of(self, roster, unit):
        return self.sheet(roster, int(unit[1]) - 1)

    def marks(self, roster, unit):
        events = self.of(roster, unit).history
        return [mark for event in events for mark in marks_in(event) if mark.counts]

    def outcome(self):
        for roster, unit in SEATS * 4:
            self.play("blast", roster, unit)
        sheets = live_sheets(self.game(0, self.number))
        self.do("result", OURS, {"result": "won"}, battle=self.number)
        for roster in (OURS, THEIRS):
            answers = {}
            for ref in (f"{OURS + THEIRS - roster}.{unit}" for unit in ("u1", "u2")):
                wreck = self.of(OURS + THEIRS - roster, ref[2:])
                if wreck.engine.destroyed and not wreck.destroyed_by:
                    answers[f"by/{ref}"] = "u1"
            self.do("postbattle", roster, answers, battle=self.number)
        return sheets, self.roster(OURS), self.roster(THEIRS)


def attack(rng, victim):
    roster, unit = victim
    weapon = rng.choice(["arm-l", "arm-r", "carapace"])
    aim = {"target": f"{roster}.{unit}", "facing": rng.choice(["Front", "Side", "Rear"])}
    return "attack", OURS + THEIRS - roster, f"{rng.choice(['u1', 'u2'])}/{weapon}", aim


def by_hand(victim, part, level):
    level = "major/2" if (part, level) == ("generators", "major") else level
    return "mark", victim[0], f"{victim[1]}/{part}", {"level": level}


def location(rng):
    return rng.choice(["generators", "generators", "reactor", "head", "legs", "arm-l", "arm-r"])


def a_step(rng, victim):
    roster, unit = victim = victim if rng.random() < 0.75 else rng.choice(SEATS)
    return rng.choice(
        [
            *[attack(rng, victim)] * 3,
            by_hand(victim, location(rng), rng.choice([*LEVELS[1:4], "repaired"])),
            ("take-hit", roster, unit, {"strength": "6", "hits": "2"}),
            ("shield", roster, f"{unit}/{rng.choice('--+')}", {}),
            ("repair", roster, unit, {}),
            (rng.choice(["power", "move-roll"]), roster, unit, {}),
        ]
    )


def play_on(rng, wrong, right, victim, steps):
    """Take steps that both tables allow. A repair is spent as it was at the wrong one."""
    for _ in range(steps):
        step, before = a_step(rng, victim), [dict(table.loaded.stored) for table in (wrong, right)]
        done = wrong.play(*step)
        repairs = wrong.of(*step[1:3]).history[-1].chosen if done and step[0] == "repair" else []
        if not (done and right.play(*step, repairs=repairs)):
            wrong.loaded.stored, right.loaded.stored = before


def make_a_mistake(rng, wrong, right, victim):
    """Give the answers and picks that correct it, or None if this try made no wrong mark."""
    before, earlier = [dict(table.loaded.stored) for table in (wrong, right)], wrong.marks(*victim)
    if rng.random() < 0.5:
        step, (given, meant) = attack(rng, victim), rng.sample([*LEVELS, "catastrophic"], 2)
        done = wrong.play(*step, first_level=given) and right.play(*step, first_level=meant)
        d3 = ""
    else:
        part, given, meant = location(rng), rng.choice(LEVELS[1:]), rng.choice(LEVELS)
        done = wrong.play(*by_hand(victim, part, given))
        if meant != "none":
            right.play(*by_hand(victim, part, meant))
        d3 = "2"
    made = wrong.marks(*victim)[len(earlier) :]
    if not (done and made and given != meant and made[0].level == LEVELS.index(given)):
        wrong.loaded.stored, right.loaded.stored = before
        return None
    part, unit = made[0].part, victim[1]
    if meant == "none" and "Hellstrike" in done.log.title:
        meant = "cracked"
    if wrong.of(*victim).blast_due:
        wrong.play("blast", *victim)
    number = 1 + sum(mark.part == part for mark in wrong.marks(*victim)[: len(earlier)])
    label = "No damage" if meant == "none" else meant.title()
    answers = {f"parts/{unit}": [part], f"level/{unit}/{part}": label, f"d3/{unit}": d3}
    return answers, {f"mark/{unit}/{part}": f"Mark {number}: {made[0].level.label}"}


def mistake_a_shield(rng, wrong, right, victim):
    """Tap a shield at one table only. Give the answers and picks that correct it, or None."""
    (roster, unit), sign, table = victim, rng.choice("--+"), rng.choice([wrong, wrong, right])
    before = wrong.of(*victim).history
    if not table.play("shield", roster, f"{unit}/{sign}"):
        return None
    number = 1 + sum(event.kind == "shield" for event in before)
    tap = f"Tap {number}:" if table is wrong else f"A Shield {sign.replace('-', '−')} is missing"
    picks = {f"tap/{unit}": tap, f"tap-at/{unit}": f"{len(before) + 1}. "}
    return {f"parts/{unit}": ["shields"]}, picks


@pytest.mark.parametrize(
    ("err", "battles", "effects"),
    [
        (make_a_mistake, BATTLES, ["new dice", "revived", "destroyed"]),
        (mistake_a_shield, SHIELD_BATTLES, ["new dice", "fewer marks"]),
    ],
)
def test_a_corrected_battle_has_the_sheets_and_records_of_one_marked_rightly(err, battles, effects):
    seen = Counter()
    for seed in range(battles):
        rng, wrong, right = random.Random(seed), Table(seed), Table(seed)
        victim = rng.choice(SEATS)
        play_on(rng, wrong, right, victim, rng.randrange(5))
        tries = (err(rng, wrong, right, victim) for _ in range(8))
        if (mistake := next(filter(None, tries), None)) is None:
            continue
        play_on(rng, wrong, right, victim, STEPS)
        answers, picks = mistake
        was_destroyed, marks = wrong.of(*victim).engine.destroyed, len(wrong.marks(*victim))
        assert wrong.play("correct", *victim, answers, picks=picks), seed
        seen["corrected"] += 1
        seen["new dice"] += bool(wrong.late_dice)
        seen["fewer marks"] += len(wrong.marks(*victim)) < marks
        seen["revived"] += was_destroyed and not wrong.of(*victim).engine.destroyed
        seen["destroyed"] += wrong.of(*victim).engine.destroyed and not was_destroyed
        assert wrong.outcome() == right.outcome(), seed
    assert seen["corrected"] > battles * 0.8 and all(seen[effect] >= 3 for effect in effects), seen
