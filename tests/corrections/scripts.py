"""What the players of each game mean to do in a season: facts for a battle, and steps between."""

from dataclasses import dataclass, field

from tests.games.champions import sample as champions
from tests.games.crusade import sample as crusade
from tests.games.heresy import sample as heresy
from tests.games.knights import sample as knights
from tests.games.titans import sample as titans

PACK = """
place = [{ name = "Gate" }, { name = "Mill" }]
phase = [{ name = "Spring" }, { name = "Summer" }]
counter = [{ name = "Glory" }]
ask = [{ name = "Fought over", type = "place", shared = true }]
award = [
  { counter = "Glory", amount = { won = 3, draw = 1 } },
  { take = "here", at = "Fought over", amount = { won = 1 } },
  { claim = "A story", counter = "Glory", amount = 2 },
  PRIZE
]
score = [{ counter = "Glory" }]
"""


@dataclass
class Step:
    """A command between battles. A player may find that it can't be done."""

    who: str
    command: str
    answers: dict = field(default_factory=dict)
    options: dict = field(default_factory=dict)
    when: object = lambda roster: True


def _some(rng, names, most):
    return rng.sample(names, rng.randint(0, most))


def _unit(roster, name, among="units"):
    return next((unit for unit in roster[among] if unit["name"] == name), {})


async def _settings(club, **values):
    for label, value in values.items():
        label = label.replace("_", " ")
        await club.organiser.run("organiser settings", {"Change which": label, label: value})


class Script:
    prize, owed, muster = "", "", {}

    def wishes(self, unit, number):
        raise AssertionError("this game has no honours")

    def between(self, rng):
        return []

    def after(self, battle):
        return []


class Champions(Script):
    prize, owed = "honours", "champions upgrade"
    armies = {"alice": champions.CARDINAL, "bob": champions.DWARFS}
    found = staticmethod(champions.founded)

    def facts(self, rng, who, other, battle):
        ours, theirs = ([self.armies[one][1], *self.armies[one][2]] for one in (who, other))
        fates = [*(f"Routed by {unit}" for unit in ours), "Survived"]
        said = {f"Enemy Champion: {theirs[0]}": rng.choice(fates)}
        said |= {f"Enemy: {unit}": rng.choice(fates) for unit in theirs[1:]}
        return said | {"Which of yours": _some(rng, ours, 2), "Victory": rng.choice(ours)}

    def between(self, rng):
        grant = {"Grant what": "Battle Honours", "Battle Honours": 2, "Reason": "Painted"}
        return [Step("olive", "organiser grant", grant)]


class Crusade(Script):
    prize, owed = "rp", "crusade honours"
    heroes = {"alice": ["Castellan Varro", "Kasrkin"], "bob": ["Boss Gutrippa", "Nobz"]}
    fodder = {"alice": ["Chimera", "Sentinels", "Hellhound"], "bob": ["Trukk", "Da Ladz"]}
    muster = {"Agenda 1": "Hold", "Agenda 2": "Slay", "Agreed size": 3000}

    async def found(self, club):
        await club.start("crusade", answers={"Which rules": "Club rules"})
        await _settings(club, RP_cap=99, Starting_RP=30, Starting_Supply=2000)
        await crusade.join(club.player("alice"), crusade.GUARD, "Astra Militarum")
        await crusade.join(club.player("bob"), crusade.ORKS, "Orks")

    def facts(self, rng, who, other, battle):
        heroes = self.heroes[who]
        return {
            "Which units fought": [*heroes, *self.fodder[who]],
            "Which were destroyed": _some(rng, self.fodder[who], 2),
            "Kills": {hero: rng.choice([1, 3, 6]) for hero in heroes},
            "Marked": rng.choice(heroes),
        }

    def wishes(self, unit, number):
        own = f"{unit[:4]} {number}"
        return [
            (
                "Relics: Artificer",
                {"Relics": "Type another", "Name": f"Relic {own}", "Its lore": own},
            ),
            ("Weapon Modifications", {"Which weapon": f"Gun {own}", "One or two": ["Brutal"]}),
            ("Roll Weapon Modifications", {"Which weapon": f"Axe {own}"}),
        ][(number + len(unit)) % 3]

    def between(self, rng):
        who = rng.choice(["alice", "bob"])
        unit, points = rng.choice(self.fodder[who]), rng.randint(40, 60)
        update = f"{unit}, {points}\nRecruits {points}, 20".encode()
        scars = {"Which?": "Repair", "For which": unit}
        return [
            Step(who, "crusade requisition", {"Which?": "Increase Supply"}),
            Step(
                who, "crusade requisition", scars, when=lambda r: len(_unit(r, unit)["scars"]) == 1
            ),
            Step(who, "roster import", options={"file": ("list.txt", update)}),
        ]


class Heresy(Script):
    prize, owed = "rp", "heresy honours"
    heroes = {"alice": ["Contemptor", "Predator"], "bob": ["Justaerin", "Land Raider"]}
    fodder = {"alice": ["Rhino", "Breacher"], "bob": ["Reaver"]}
    muster = {"Agreed size": 3000}

    async def found(self, club):
        await club.start("heresy")
        await _settings(club, RP_cap=99, Starting_RP=30, Starting_Supply=2000)
        for who, army in [("alice", heresy.FISTS), ("bob", heresy.SONS)]:
            await heresy.join(club.player(who), f"{who}'s own", "Loyalist", "VII", army)
            named = {"Characters to add": "Ajax, Brannoc, Cato, Dorn, Egil"}
            await heresy.adjust(club, who, "Tactical", "Type and", named)
            # Casting Down Idols goes by the figures that a game was played with, so nobody gets it.
            await heresy.adjust(
                club,
                who,
                "Tactical",
                "Add an honour",
                {"Kind": "Battle Trait", "Name": "Old", "CP": "24"},
            )

    def facts(self, rng, who, other, battle):
        heroes, slain = self.heroes[who], ["Ajax", "Brannoc", "Cato", "Dorn", "Egil"][battle]
        points = {f"Other points by {hero}": rng.choice([50, 400, 900]) for hero in heroes}
        return points | {
            "Which units fought": [*heroes, *self.fodder[who], "Tactical"],
            "Which were destroyed": _some(rng, self.fodder[who], 1),
            "Which Characters were slain": _some(rng, [slain], 1),
            f"How did {slain}": ["Instant Death"],
            "Which destroyed": heroes,
            "Marked": [rng.choice(heroes)],
            "Fielded CP": 24,
        }

    def wishes(self, unit, number):
        details = {"Which weapon": f"Gun {unit[:4]} {number}", "Carried by": "Its leader"}
        way = ["Ranged weapon", "Battle Trait", "Melee weapon"][(number + len(unit)) % 3]
        return way, {} if way == "Battle Trait" else details

    def between(self, rng):
        who = rng.choice(["alice", "bob"])
        rearm = {"Which?": "Rearm", "For which": self.heroes[who][0], "Wargear": str(rng.random())}
        return [
            Step(who, "heresy gift", {"How many": "1"}),
            Step(who, "heresy requisition", rearm),
            Step("olive", "heresy chapter"),
        ]


class Knights(Script):
    prize, muster = "armoury", {"Points level": 9000}
    banners = {
        "alice": ["Iron Oath", "Dawn Riders", "Long Spears"],
        "bob": ["Fangs", "Coils", "Scales"],
    }
    leaders = {"alice": "Lady Isolde", "bob": "Lord Maldor"}

    async def found(self, club):
        await knights.founded(club)
        await _settings(club, Income=500)

    def facts(self, rng, who, other, battle):
        (banner, knight), hurt = self._at_risk(who, battle), battle < 4 and rng.random() < 0.6
        kill = [f"{self.leaders[who]} got a kill"] if rng.random() < 0.5 else []
        return {
            "Who fought": self.banners[who],
            "Who had active": "Both sides",
            "Your units destroyed": [],
            "Your Banners": [banner] if hurt else [],
            "Which Knights": [f"{banner}: Knight {knight}"],
            "Tick any": kill,
            "What did their": ["Something not listed"],
            "Tap once": {"Titan": rng.randint(1, 2)},
            "Does a surviving": "Nobody",
        }

    def between(self, rng):
        name = f"Banner {rng.randint(100, 999)}"
        return [
            Step(
                rng.choice(["alice", "bob"]), "roster add", {"Buy what": "Questoris", "Name": name}
            )
        ]

    def _at_risk(self, who, battle):
        """Each battle risks another Knight, so that no report depends on a refill."""
        squires = {"alice": ["Dawn Riders", "Iron Oath"], "bob": ["Coils", "Scales"]}
        return squires[who][battle // 2 % 2], 2 + battle % 2

    def after(self, battle):
        return [self._refill(who, *self._at_risk(who, battle)) for who in self.banners]

    def _refill(self, who, banner, knight):
        def is_lost(roster):
            return _unit(roster, banner, "banners")["knights"][knight - 1]["lost"]

        which = {"Replace which": [f"Knight {knight}"]}
        return Step(who, "knights refill", which, {"banner": banner}, is_lost)


class Titans(Script):
    engines = {"alice": [titans.BANELORD, titans.WARLORD], "bob": [titans.REAVER, titans.QUESTOR]}
    found = staticmethod(titans.founded)

    def facts(self, rng, who, other, battle):
        return {
            "Which engines fought": self.engines[who],
            "Which of yours": _some(rng, self.engines[who], 1),
            "Which of theirs": _some(rng, self.engines[other], 1),
            "Who destroyed": rng.choice(self.engines[who]),
        }

    def between(self, rng):
        answers = {"Which class": "Questor", "Engine name": f"Hound {rng.randint(100, 999)}"}
        return [Step(rng.choice(["alice", "bob"]), "roster add", answers)]


class Other(Script):
    async def found(self, club):
        await club.start("other")
        for who in ("alice", "bob"):
            await club.player(who).run("roster create", name=f"{who}'s own")

    def facts(self, rng, who, other, battle):
        return {}


SCRIPTS = {
    "champions": Champions(),
    "crusade": Crusade(),
    "heresy": Heresy(),
    "knights": Knights(),
    "titans": Titans(),
    "other": Other(),
}
