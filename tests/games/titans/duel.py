"""Two battlegroups in memory, mustered for battle 1, for testing a rule."""

from datetime import timedelta

from rules.campaign.run import run
from rules.engine.ask import Ask
from rules.engine.tables import Row
from rules.games.titans import TITANS
from rules.games.titans.data.classes import CLASSES
from rules.games.titans.data.models import Battlegroup, Engine
from rules.games.titans.data.tables import Level
from rules.games.titans.views.live_sheet import live_sheets
from tests.support.tabletop import Tabletop

OURS, THEIRS = 1, 2
MARGINS = {
    "cracked_margin": -1,
    "superficial_margin": 1,
    "major_margin": 3,
    "catastrophic_margin": 6,
}
"""Made up, as an organiser might enter them."""


def engine(engine_class, **weapons):
    """Fixed weapons, those given as `arm_l=...`, and a Death Storm on any other needed mount."""
    mounts = CLASSES[engine_class].mounts
    armed = {m.id: m.fixed or "Death Storm" for m in mounts if not m.optional}
    armed |= {mount.replace("_", "-"): name for mount, name in weapons.items()}
    return Engine(id="", name=engine_class, engine_class=engine_class, weapons=armed)


class Duel(Tabletop):
    elapsed = timedelta()

    def __init__(self, ours, theirs="reaver", *, mustered=True, **settings):
        super().__init__(TITANS, **settings)
        for name, engines in (("Ours", ours), ("Theirs", theirs)):
            group = Battlegroup(name=name, legion=Row(name="Storm Lords"))
            for one in engines if isinstance(engines, list) else [engines]:
                one = engine(one) if isinstance(one, str) else one
                group.engines.append(one.model_copy(update={"id": group.new_id()}))
            self.enrol(group)
        self.number = self.battle(OURS, THEIRS)
        for roster in (OURS, THEIRS) if mustered else ():
            self.act("muster", roster=roster, unit="")

    def game(self, *args, **options):
        """Each step is a little later than the last."""
        game = super().game(*args, **options)
        self.elapsed += timedelta(milliseconds=1)
        game.now += self.elapsed
        return game

    def option(self, answers, label, roster=OURS, unit="u1"):
        """The id of the option, on Correct's next screen, whose label has these words."""
        asked = run(TITANS.action("correct"), self.game(roster, self.number, unit), Ask(answers))
        (question,) = asked.stop.form.questions
        return next(option.id for option in question.options if label in option.name)

    def act(self, action, detail="", answers=None, *, dice=(), roster=OURS, unit="u1"):
        subject = f"{unit}/{detail}" if detail else unit
        return self.do(action, roster, answers, battle=self.number, dice=dice, subject=subject)

    def mark(self, part, level, roster=OURS, **more):
        return self.act("mark", part, {"level": level}, roster=roster, **more)

    def correct(self, roster=OURS, d3=None, wrong=None, dice=(), **levels):
        """Give marks their right levels, as in `arm_l="Major"`. `wrong` picks among several."""
        levels = {part.replace("_", "-"): level for part, level in levels.items()}
        answers = {"parts/u1": [*levels]} | {f"level/u1/{p}": level for p, level in levels.items()}
        if d3:
            answers["d3/u1"] = d3
        if wrong:
            answers[f"mark/u1/{next(iter(levels))}"] = self.option(answers, wrong, roster)
        return self.act("correct", answers=answers, roster=roster, dice=dice)

    def drop_shields(self, number, roster=THEIRS):
        for _ in range(number):
            self.act("shield", "-", roster=roster)

    def attack(self, arm, dice, *results, **answers):
        """`results` are the levels tapped, one for each hit that gets through."""
        answers |= {f"level/2.u1/{n}": result for n, result in enumerate(results, 1)}
        return self.act("attack", arm, answers, dice=dice)

    def sheet(self, roster=OURS, at=0):
        return self.game(roster, self.number).side.sheets[at]

    def level(self, part, roster=THEIRS) -> Level:
        return self.sheet(roster).damage.level(part)

    def drawn(self, roster=OURS):
        return live_sheets(self.game(0, self.number))[f"{roster}.u1"]

    def text(self, roster=OURS):
        return "\n".join(line for b in self.drawn(roster).blocks for line in (b.heading, *b.lines))

    def buttons(self, roster=OURS):
        return [
            control.label for control in self.drawn(roster).controls if hasattr(control, "label")
        ]

    def report(self, roster, result, answers=None):
        self.do("result", roster, {"result": result}, battle=self.number)
        return self.do("postbattle", roster, answers, battle=self.number)
