"""What claims and orders come to. A claim is resolved alone and at once, and orders together."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.battle.model import Attack
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Pick, Question
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.stored import Model
from rules.engine.text import listed
from rules.season.ledger import current, granting
from rules.season.ledger.books import Books
from rules.season.ledger.deeds import Claiming, check_price
from rules.season.ledger.fold import Folding
from rules.season.ledger.records import Claim, DeedRecord, Holder, Need
from rules.season.ledger.totals import Earner, Ledger, holder_for
from rules.season.packs import asking
from rules.season.packs.identity import written
from rules.season.packs.models import Pack, PackAward, PackQuestion, Value
from rules.season.packs.preview import award_text
from rules.season.play import attacks
from rules.season.play.places import on_offer
from rules.season.play.questions import Interview

_ANOTHER = "so choose another place"


class Intent(Model):
    """What a player asks for. A sealed order is stored as this, so its fields keep their names."""

    name: str
    answers: dict[str, Value] = {}
    units: dict[str, list[str]] = {}
    opponent: int = 0
    """The roster to fight for a place that nobody holds."""


def terms(game: AnyGame, pack: Pack, names: Sequence[str]) -> list[Block]:
    """What each of these claims or orders does and costs, and what there is to pay with."""
    phase, as_written = current.phase_number(game), written(pack)
    awards = {name: asking.claim_awards(as_written, phase, name) for name in names}
    blocks = [Block(name, [award_text(as_written, a) for a in awards[name]]) for name in names]
    costs = {a.counter for a in pack.awards if a.is_price and a.asked_by in names}
    purses = [c for c in pack.counters if c.id in costs and c.holder != "unit" and not c.per_place]
    if not purses or game.replaying:
        return blocks
    ledger, side = current.ledger(game.read_only()), current.earner(game)
    held = (f"{ledger.value(c, holder_for(c.holder, side)):,} {c.name}" for c in purses)
    return [Block(lines=[f"You have {listed(held)}."]), *blocks]


def _attacked_by(claim: Claim) -> list[str]:
    return [*dict.fromkeys(pay.place for pay in claim.earnings.pays if pay.attack)]


def _need(place: str, question: PackQuestion, uses: Sequence[PackAward], us: str | int) -> Need:
    """What awards take for granted of their place. An attack goes on against any other side."""
    need, held = Need(place=place), question.held
    takes = any(award.take for award in uses)
    if any(award.build for award in uses):
        need.kind = question.kind
    if held == ["us"]:
        need.holder = us or None
    if any(award.attack for award in uses):
        need.not_held_by = us or None
    elif takes and held == ["nobody"]:
        need.holder = ""
    elif takes and held and "us" not in held:
        need.not_held_by = us or None
    return need


@dataclass
class Resolution:
    """Claims that are held against one map, and paid for in turn."""

    game: AnyGame
    pack: Pack
    position: int
    made: list[tuple[Intent, Claim]] = field(default_factory=list)
    _settled: set[tuple[str, Holder]] = field(default_factory=set)
    """Each place that one of them has built on, taken or attacked, with what it did there."""

    @property
    def phase(self) -> int:
        return current.phase_number(self.game)

    @cached_property
    def _folding(self) -> Folding:
        return Folding(current.books(self.game.read_only())).finished()

    @cached_property
    def _map(self) -> Ledger:
        """The ledger before any of them."""
        return self._folding.ledger.snapshot()

    @cached_property
    def _attacked(self) -> set[str]:
        return attacks.places(self.game)

    def _books(self) -> Books:
        """The records so far, with these claims among them, to count against a `first`."""
        books, at = current.books(self.game), self.position
        tried = [DeedRecord(position=at, phase=self.phase, deed=claim) for _, claim in self.made]
        return replace(books, deeds=[*books.deeds, *tried])

    def _claiming(self, roster: int, name: str) -> Claiming:
        side = current.earner(self.game.about(roster))
        return Claiming(self.pack, name, side, self.phase, self.position, self._books)

    def ask_for(self, ask: Ask, name: str, *extras: Question[str]) -> Intent:
        game, pack, claiming = self.game, self.pack, self._claiming(self.game.roster_id, name)
        awards = claiming.awards
        if not game.stays_bought:
            claiming.check_not_used_up(awards, {})
        interview = Interview(game, ask, pack, name, awards)
        interview.put(asking.claim_questions(pack, self.phase, name), *extras)
        units = interview.units(granting.unit_counters(pack, awards, interview.answers))
        intent = Intent(name=name, answers=interview.answers, units=units)
        awards = [award for award in awards if award.holds_for(intent.answers)]
        targets = [str(intent.answers[award.at]) for award in awards if award.attack]
        if game.replaying or any(award.take for award in awards):
            return intent
        if any(place and self._defender(place) is None for place in targets):
            ours = attacks.side_of(game, game.roster_id)
            others = (r for r in game.directory.active if not r.shares_player_with(game.roster))
            enemies = [r for r in others if attacks.side_of(game, r.id) != ours]
            intent.opponent = ask.one(name, Pick("opponent", "Who do you fight there?", enemies)).id
        return intent

    def _defender(self, place: str) -> Holder | None:
        return attacks.defender(self.game, self._map.holder_of(place))

    def add(self, roster: int, intent: Intent) -> Claim:
        """Resolve one more, or refuse it whole."""
        claiming = self._claiming(roster, intent.name)
        needs = self._needs(claiming, intent.answers)
        limited = not (self.game.stays_bought and claiming.is_priced)
        claim = claiming.made(intent.answers, intent.units, limited=limited)
        claim.needs = needs
        if not self.game.replaying:
            self._check_someone_pays(claiming, intent)
            self._check_unsettled(claim)
            self._check_there_is_a_seat(claim)
            if claiming.is_priced or claiming.is_order:
                check_price(self._paid_so_far(), claim)
                self._folding.pay_claim(claim, self.position)
            self._settled |= self._settles(claim)
        if claiming.is_order:
            claim.earnings.position = 0  # Orders share their reveal's.
        self.made.append((intent, claim))
        return claim

    def _paid_so_far(self) -> Ledger:
        _ = self._map  # It has to be copied before anything is paid.
        return self._folding.ledger

    def _needs(self, claiming: Claiming, answers: asking.Answers) -> list[Need]:
        """Check each place that it names, and give what must stay true of them."""
        needs, side, awards = list[Need](), claiming.side, claiming.awards
        for question in asking.claim_questions(self.pack, self.phase, claiming.name):
            place = str(answers.get(question.id, "")) if question.type == "place" else None
            uses = [a for a in awards if a.at == question.id and a.holds_for(answers)]
            if place == "" and any(claiming.is_priced or a.build or a.attack for a in uses):
                raise Refusal(f"“{claiming.name}” needs a place{self._way_to_one(side, question)}.")
            if not place:
                continue
            if claiming.is_order:
                self._check_still_open(place, question, claiming)
            need = _need(place, question, uses, holder_for(self.pack.places_held_by, side))
            needs += [need] if need != Need(place=place) else []
            if any(map(self.pack.may_win_a_place, uses)):
                needs += self.not_from_other_armies(side.roster, [place])
        return needs

    def _check_still_open(self, place: str, question: PackQuestion, order: Claiming) -> None:
        if place not in on_offer(self._map, question, order.side, order.awards, self._attacked):
            raise Refusal(f"{self._name(place)} is no longer open to it, {_ANOTHER}.")

    def _name(self, place: str) -> str:
        return self.pack.names("places")[place]

    def not_from_other_armies(self, roster: int, places: Sequence[str]) -> list[Need]:
        others = self._map.other_armies(roster)
        return [Need(place=place, not_held_by=army) for place in places for army in others]

    def _way_to_one(self, side: Earner, question: PackQuestion) -> str:
        has_none = holder_for(self.pack.places_held_by, side) not in self._map.holders.values()
        if has_none and (question.next_to_us or question.held == ["us"]):
            return " and your side holds none to start from, so ask an organiser for one"
        return ", so pick one or, if none is on offer, see /campaign map"

    def _settles(self, claim: Claim) -> set[tuple[str, Holder]]:
        """Several players may attack one place, but only one can build there or walk into it."""
        attacker = self.game.directory.rosters[claim.roster].owner or claim.roster
        pays = [pay for pay in claim.earnings.pays if pay.place and not pay.counter]
        attacked = _attacked_by(claim)
        return {
            (pay.place, attacker if pay.place in attacked else "build" if pay.build else "take")
            for pay in pays
        }

    def _check_unsettled(self, claim: Claim) -> None:
        for place, _ in self._settles(claim) & self._settled:
            raise Refusal(f"An earlier order has seen to {self._name(place)}, {_ANOTHER}.")

    def _check_there_is_a_seat(self, claim: Claim) -> None:
        side, most = attacks.side_of(self.game, claim.roster), limits.SEATS // 2
        for place in _attacked_by(claim):
            attackers = (one.roster for _, one in self.made if place in _attacked_by(one))
            if sum(attacks.side_of(self.game, roster) == side for roster in attackers) >= most:
                name = self._name(place)
                raise Refusal(f"{most} of that side attack {name} already, {_ANOTHER}.")

    def _check_someone_pays(self, claiming: Claiming, intent: Intent) -> None:
        prices = [award for award in claiming.awards if award.is_price]
        for counter in granting.unit_counters(self.pack, prices, intent.answers):
            if not intent.units.get(counter):
                name = self.pack.names("counters")[counter]
                raise Refusal(f"“{intent.name}” is paid for with a unit's {name}, so pick a unit.")

    def arrange_battles(self) -> None:
        """An attack is a battle, unless one side alone attacks an undefended place and takes it."""
        attackers: dict[str, list[tuple[Intent, Claim]]] = {}
        for intent, claim in self.made:
            for place in _attacked_by(claim):
                attackers.setdefault(place, []).append((intent, claim))
        for place, made in attackers.items():
            teams: dict[Holder, list[int]] = {}
            for _, claim in made:
                teams.setdefault(attacks.side_of(self.game, claim.roster), []).append(claim.roster)
            pays = [pay for _, claim in made for pay in claim.earnings.pays if pay.place == place]
            holder, held_by = self._defender(place), self._map.holder_of(place)
            if holder is None and len(teams) == 1:
                if any(pay.takes for pay in pays):
                    for _, claim in made:
                        claim.needs.append(Need(place=place, holder=held_by or ""))
                    continue
                holder = attacks.defender(self.game, made[0][0].opponent or None)
            questions = self._asked_in(place, [intent for intent, _ in made])
            attack = Attack(
                place=place, questions=questions, position=self.position, teams={}, held_by=held_by
            )
            attacks.arrange(self.game, attack, [*teams.values()], holder)
            for _, claim in made:
                leave_to_battle(claim, [*claim.fought_for, place])

    def _asked_in(self, place: str, intents: Sequence[Intent]) -> list[str]:
        answers = (answer for intent in intents for answer in intent.answers.items())
        asked = dict.fromkeys(question for question, given in answers if given == place)
        return [question for question in asked if question in self.pack.targets]


def leave_to_battle(claim: Claim, places: list[str]) -> None:
    """A claim's own `take` works only where no battle arises."""
    claim.fought_for, pays = places, claim.earnings.pays
    claim.earnings.pays = tuple(pay for pay in pays if not (pay.takes and pay.place in places))


def on_the_map(pack: Pack, claim: Claim) -> list[str]:
    """What a claim builds, and the battles that it brings about."""
    names = pack.names("places")
    return [
        *(f"🏗️ {names[p.place]} is now “{p.build}”" for p in claim.earnings.pays if p.build),
        *(f"⚔️ A battle decides {names[place]}" for place in claim.fought_for),
    ]
