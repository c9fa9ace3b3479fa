"""A season in memory, kept as the bot keeps it: every record goes through JSON."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from rules.battle.model import Battle, Seat
from rules.games.crusade import CRUSADE
from rules.season.ledger import deeds, granting, phases
from rules.season.ledger.books import Books, Member
from rules.season.ledger.currency import due
from rules.season.ledger.fold import fold
from rules.season.ledger.phase_text import notes_for_all
from rules.season.ledger.records import DeedRecord, Earnings, Season, Stakes
from rules.season.ledger.scores import standings
from rules.season.ledger.totals import Earner
from rules.season.packs.asking import battle_awards
from rules.season.packs.checking import load
from rules.season.packs.identity import played

EXAMPLES = Path(__file__).parents[1] / "packs" / "examples"
NOW = datetime(2025, 3, 1, tzinfo=UTC)
A, B, C, D = 1, 2, 3, 4
GUEST = None


def pack_of(text, system=CRUSADE):
    return load(f'name = "Test"\nsystem = "any"\n{text}'.encode(), system)


def example(name, system=CRUSADE):
    return load((EXAMPLES / f"{name}.toml").read_bytes(), system)


def stored(document):
    return type(document).load(document.format(), document.model_dump_json())


class League:
    def __init__(self, pack, *alliances):
        self.positions = count(1)
        self.season, self.battles, self.stakes, self.earnings = Season(), [], {}, {}
        self.deeds, self.paid = [], []
        sides = alliances or [""] * 4
        self.members = {
            n: Member(n, chr(64 + n), side, player=n) for n, side in enumerate(sides, 1)
        }
        self.adopt(pack)

    def adopt(self, pack):
        written, position = pack_of(pack) if isinstance(pack, str) else pack, next(self.positions)
        self.pack = played(written, self.season.pack, position)
        phases.adopt(self.season, self.pack, position)

    def books(self):
        return Books(
            stored(self.season),
            list(self.members.values()),
            self.battles,
            {number: stored(stakes) for number, stakes in self.stakes.items()},
            {key: stored(earnings) for key, earnings in self.earnings.items()},
            [stored(record) for record in self.deeds],
            starting={
                p.id: m.id
                for p in self.pack.places
                for m in self.members.values()
                if p.holder == m.name
            },
        )

    @property
    def ledger(self):
        return fold(self.books())

    def join(self, roster, alliance):
        self.members[roster] = self.members[roster]._replace(alliance=alliance)

    def result(self, first, second, *, winner=0, score=None):
        """A result that is given and not yet reported. A team is a roster or a list of them."""
        teams = [team if isinstance(team, list) else [team] for team in (first, second)]
        seats = [Seat(name=str(r), team=t, roster=r) for t in (0, 1) for r in teams[t]]
        number = len(self.battles) + 1
        battle = Battle(number=number, opened=NOW, seats=seats, status="played", claimed_by=0)
        battle.winner, battle.score = winner, score
        self.battles.append(battle)
        self.stakes[number] = Stakes()
        alliances = {roster: self.members[roster].alliance for roster in battle.rosters}
        granting.open_stakes(self.stakes[number], self.season.phase, alliances)
        return battle

    def report(self, battle, roster, own=None, *, shared=None, picks=(), units=None):
        pack, stakes, position = self.pack, self.stakes[battle.number], next(self.positions)
        granting.settle_stakes(pack, stakes, position, battle)
        earnings = self.earnings.setdefault((battle.number, roster), Earnings(position=position))
        theirs = (self.earnings.get((battle.number, r)) for r in battle.rosters)
        agreed = next((one.agreed for one in theirs if one and one.agreed), None)
        if agreed is None:
            agreed = earnings.agreed = granting.agree(pack, stakes.phase, shared or {})
        answers, team = {**agreed.answers, **(own or {})}, battle.seat(roster).team
        earnings.pays = granting.earn(pack, stakes.phase, answers, units)
        earnings.picks = tuple(picks)
        awards = battle_awards(pack, stakes.phase)
        earnings.paid = due(
            pack, awards, answers, earnings.position, roster, stakes.phase, self.books, battle, team
        )
        self.paid += earnings.paid
        battle.seat(roster).reported = NOW
        return earnings

    def play(self, first, second, shared=None, own=None, **result):
        """A battle that everyone reports. The first team wins unless `winner` says otherwise."""
        battle = self.result(first, second, **result)
        for roster in battle.rosters:
            self.report(battle, roster, (own or {}).get(roster), shared=shared)
        return battle

    def enter(self, deed, position=0):
        position = position or next(self.positions)
        record = DeedRecord(position=position, phase=self.season.phase, deed=deed)
        self.deeds.append(record)
        return record

    def claim(self, roster, name, answers=None, units=None):
        position, member = next(self.positions), self.members[roster]
        side, phase = Earner(roster, member.alliance), self.season.phase
        claiming = deeds.Claiming(self.pack, name, side, phase, position, self.books)
        made = claiming.made(answers or {}, units)
        self.paid += made.earnings.paid
        return self.enter(made, position)

    def change(self, counter, holder, amount, place=""):
        counter = self.pack.counter(counter)
        return self.enter(deeds.change(self.ledger, counter, holder, amount, place))

    def end_phase(self):
        books = self.books()
        record = phases.end_phase(books, next(self.positions))
        self.season = books.season
        self.deeds.append(record)
        self.paid += record.deed.paid
        return record

    def values(self, counter, place=""):
        """Every side's figure, in the order of the alliances or rosters."""
        ledger, counter = self.ledger, self.pack.counter(counter)
        return [ledger.value(counter, side, place) for side in ledger.sides(counter.holder)]

    def table(self, level=None):
        return [(row.name, row.score) for row in standings(self.ledger, level)]

    def notes(self):
        ledger, names = self.ledger, {id: member.name for id, member in self.members.items()}
        return notes_for_all(self.pack.phase(ledger.phase), ledger.leader, names, self.pack)

    def currency(self, roster):
        return sum(paid.amount for paid in self.paid if paid.roster == roster)
