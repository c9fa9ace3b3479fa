"""A campaign as a procedure or a sheet sees it: working copies, and who and what it is about."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar, cast

from pydantic import BaseModel

from rules.battle.arranged import Arrangements
from rules.battle.life import Mover
from rules.battle.model import Battle, Result, Seat, Team
from rules.campaign import kinds
from rules.campaign.copies import Battles, Unreadable, WorkingCopies
from rules.campaign.documents import (
    Army,
    Awards,
    Campaign,
    Directory,
    PermanentRecord,
    Roster,
    Settings,
    Side,
    State,
)
from rules.campaign.kinds import Kind
from rules.engine import limits
from rules.engine.log import Award
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target
from rules.engine.tables import Row, Table, row_called
from rules.engine.text import Named, fold, told_apart

if TYPE_CHECKING:
    from rules.campaign.system import System

S = TypeVar("S", bound=Settings)
C = TypeVar("C", bound=State)
R = TypeVar("R", bound=Roster)
B = TypeVar("B", bound=Side)
P = TypeVar("P", bound=BaseModel)


class Person(NamedTuple):
    id: int
    name: str
    """A reference (`rules/engine/people.py`), so it may be written into any text that is kept."""


def is_erased(user: int) -> bool:
    """Erasure leaves a stand-in id below zero."""
    return user < 0


@dataclass
class Game(Generic[S, C, R, B]):
    system: "System[S, C, R, B]"
    copies: WorkingCopies
    now: datetime
    player: Person
    """The player whom the request is for: whoever made it, unless an organiser named another."""
    roster_id: int = 0
    battle_number: int = 0
    subject: str = ""
    """What the control or command pointed at, such as a unit. Players can forge it."""
    payload: str = ""
    """What a command attached, such as an army list, as JSON. Read it with `attached`."""
    manages_server: bool = False
    actor: int = 0
    """The user id of whoever made the request."""
    replaying: bool = False
    """A correction is running a past entry again, and keeps only its writes to corrected kinds."""
    stays_bought: bool = False
    """The entry was allowed on its day, so no price, limit or timing refuses it now."""
    planned_ids: Callable[[int, str], int] | None = None
    """In a replay, gives a roster the id for a new thing."""
    enrols_non_player: bool = False
    """A roster that the procedure founds is the campaign's, and the player only runs it."""

    def document(
        self, kind: Kind, *, battle: int = 0, roster: int = 0, number: int = 0, missing: str = ""
    ) -> Any:
        """The working copy of a document. The properties below give each its type."""
        key = kind.key(battle=battle, roster=roster, number=number)
        document = self.copies.get(key, kind.model(self.system), or_blank=kind.blank_if_absent)
        if document is None:
            raise Refusal(missing or "That is not in this campaign, so run the command again.")
        return document

    def attached(self, model: type[P]) -> P | None:
        """What the command brought with it, if anything."""
        return model.model_validate_json(self.payload) if self.payload else None

    def editable(self) -> Self:
        """The same game, on new working copies of the stored documents."""
        return replace(self, copies=WorkingCopies(self.copies.loaded))

    def read_only(self) -> Self:
        """The stored documents, only to be read. An entry does not depend on what it reads here."""
        if self.copies.read_only:
            return self
        return replace(self, copies=WorkingCopies(self.copies.loaded, read_only=True))

    def load_everyone(self) -> None:
        """Ask for every roster and battle first, so that a long run is not begun again for each."""
        for wanted in (kinds.DIRECTORY.key(), kinds.ROSTER.prefix, kinds.BATTLE.prefix):
            self.copies.loaded.require(wanted)

    def about(self, roster: int, battle: int | None = None) -> Self:
        """The same working copies, seen from another roster or battle."""
        number = self.battle_number if battle is None else battle
        return replace(self, roster_id=roster, battle_number=number)

    # The campaign

    @property
    def campaign(self) -> Campaign:
        return cast(Campaign, self.document(kinds.CAMPAIGN))

    @property
    def permanent(self) -> PermanentRecord:
        return cast(PermanentRecord, self.document(kinds.PERMANENT))

    @property
    def settings(self) -> S:
        return cast(S, self.document(kinds.SETTINGS))

    @property
    def state(self) -> C:
        return cast(C, self.document(kinds.STATE))

    def table(self, table: Table) -> Table:
        """A table as this campaign plays it, followed by the entries that players have typed."""
        rows = self.campaign.tables.get(table.id, table.rows)
        if first := self.campaign.first_names.get(table.id):
            rows = [row.model_copy(update={"first_name": first.get(row.name, "")}) for row in rows]
        learned = self.permanent.learned.get(table.id, [])
        if rows is table.rows and not learned:
            return table
        names = {fold(name) for row in rows for name in (row.id, row.name)}
        return replace(table, rows=[*rows, *(r for r in learned if fold(r.name) not in names)])

    def learn(self, table: Table, row: Row) -> Row:
        """Offer a typed entry from now on. An entry of that name already there is used instead."""
        rows = self.table(table).rows
        known = row_called(rows, row.name)
        if known is None and len(rows) < limits.TABLE_ROWS:
            self.permanent.learned.setdefault(table.id, []).append(row)
        return known or row

    # Rosters

    @property
    def roster(self) -> R:
        return self.roster_of(self.roster_id)

    def roster_of(self, roster: int) -> R:
        opened = len(self.copies.opened)
        try:
            found = cast(R, self.document(kinds.ROSTER, roster=roster))
        except Unreadable:
            raise self._damaged(roster) from None
        if len(self.copies.opened) > opened:
            found.play_under(self.settings)
            self._note_twins(self.system.units(found))
            if (plan := self.planned_ids) and not self.copies.read_only:
                found.planned_ids = lambda what: plan(roster, what)
        return found

    def _damaged(self, roster: int) -> Unreadable:
        listed = self.directory.rosters.get(roster)
        return Unreadable(
            f"{listed.name if listed else f'Roster {roster}'} is damaged and can't be read, "
            "so ask an organiser to put back its last good copy.",
            Button("Put it back", Target("repair", roster=roster)),
        )

    def _note_twins(self, units: Sequence[Named]) -> None:
        """Labels are fixed on opening, so that one unit's death does not renumber the other."""
        if len({unit.name for unit in units}) < len(units):
            twins = ((unit, label) for unit, label in told_apart(units) if label != unit.name)
            self.copies.twins |= {id(unit): (unit, label) for unit, label in twins}

    @property
    def directory(self) -> Directory:
        return cast(Directory, self.document(kinds.DIRECTORY))

    def name_of(self, thing: Named) -> str:
        """What every screen calls a roster or unit: its name, told apart from any namesake."""
        if isinstance(thing, Army):
            return self.directory.name_of(thing)
        _, label = self.copies.twins.get(id(thing), (thing, thing.name))
        return label if label.rpartition(" #")[0] == thing.name else thing.name

    @property
    def is_organiser(self) -> bool:
        return self.manages_server or (self.actor or self.player.id) in self.campaign.organisers

    def require_organiser(self, to: str) -> None:
        if not self.is_organiser:
            raise Refusal(self.only_an_organiser(to))

    def only_an_organiser(self, to: str) -> str:
        who = "one: /campaign show lists them" if self.organisers else "someone with Manage Server"
        return f"Only an organiser can {to}, so ask {who}."

    @property
    def organisers(self) -> list[Person]:
        """The organisers who have not been erased. A name that was never seen here is blank."""
        names, users = self.permanent.organiser_names, self.campaign.organisers
        return [Person(user, names.get(user, "")) for user in users if not is_erased(user)]

    @property
    def all_rosters(self) -> list[R]:
        """Every roster that can be read, retired or not."""
        found = []
        for number in self.copies.numbered(kinds.ROSTER.prefix):
            with suppress(Unreadable):
                found.append(self.roster_of(number))
        return found

    @property
    def damaged(self) -> list[Unreadable]:
        readable = {roster.id for roster in self.all_rosters}
        stored = self.copies.numbered(kinds.ROSTER.prefix)
        return [self._damaged(number) for number in stored if number not in readable]

    @property
    def rosters(self) -> list[R]:
        """The rosters that have not retired."""
        return [roster for roster in self.all_rosters if not roster.retired]

    def awards(self, unit: Named) -> list[Award]:
        held: Awards = self.document(kinds.AWARDS, roster=self.roster_id)
        return [award for award in held.awards if award.unit == unit.id]

    def enrol(self, roster: R) -> R:
        """Bring a new roster into the campaign as the player's, and make it `game.roster`."""
        listed = self.directory.rosters.values()
        roster.player, roster.player_name = self.player
        roster.non_player = self.enrols_non_player
        if sum(roster.owner == other.owner != 0 for other in listed) >= limits.ROSTERS_A_PLAYER:
            raise Refusal(
                f"A player has {limits.ROSTERS_A_PLAYER} rosters in a campaign at most, "
                "so ask an organiser to reinstate one."
            )
        if len(self.directory.active) >= limits.ROSTERS or len(listed) >= limits.ROSTERS_EVER:
            raise Refusal(f"This campaign has its {len(listed)} rosters, so start another.")
        self.permanent.rosters += 1
        roster.id = self.roster_id = self.permanent.rosters
        self.copies.opened[kinds.ROSTER.key(roster=roster.id)] = roster
        return roster

    # Battles

    @property
    def battle(self) -> Battle:
        return self.battle_of(self.battle_number)

    def battle_of(self, number: int) -> Battle:
        missing = f"There is no battle {number} here, so look it up in /campaign history."
        return cast(Battle, self.document(kinds.BATTLE, battle=number, missing=missing))

    @property
    def battles(self) -> list[Battle]:
        return [self.battle_of(number) for number in self.copies.numbered(kinds.BATTLE.prefix)]

    @property
    def battles_not_void(self) -> list[Battle]:
        return [battle for battle in self.battles if not battle.is_void]

    def _battles_in(self, group: Battles, belongs: Callable[[Battle], object]) -> list[Battle]:
        if group not in self.copies.memo:
            numbers = self.copies.numbered(kinds.BATTLE.prefix, group)
            found = [battle for battle in map(self.battle_of, numbers) if belongs(battle)]
            if not self.copies.read_only:
                return found
            self.copies.memo[group] = found
        return cast(list[Battle], self.copies.memo[group])

    @property
    def unfinished(self) -> list[Battle]:
        """The battles that wait for anyone's report, oldest first."""
        return self._battles_in(Battles(waiting=True), lambda battle: battle.waiting)

    @property
    def has_a_live_battle(self) -> bool:
        return any(battle.is_live for battle in self.unfinished)

    @property
    def uncounted(self) -> list[Battle]:
        return self._battles_in(Battles(uncounted=True), lambda battle: not battle.counts)

    @property
    def unreported(self) -> list[Battle]:
        """The battles that wait for this roster's report, oldest first."""
        roster = self.roster_id
        if self.copies.loaded.has(Battles(waiting=True)):
            return [battle for battle in self.unfinished if battle.waits_for(roster)]
        if not roster:
            return []
        return self._battles_in(Battles(roster, waiting=True), lambda b: b.waits_for(roster))

    @property
    def own_battles(self) -> list[Battle]:
        """Every battle in which this roster has a seat, oldest first."""
        roster = self.roster_id
        return self._battles_in(Battles(roster), lambda battle: roster in battle.rosters)

    @property
    def reports_owed(self) -> list[Battle]:
        """The unreported battles that hold this roster up: all but those with an empty report."""
        return [battle for battle in self.unreported if not self.has_empty_report(battle)]

    def has_empty_report(self, battle: Battle) -> bool:
        """Whether this roster's report of a battle has nothing to ask or roll."""
        return self.system.report_is_empty(self.about(self.roster_id, battle.number))

    @property
    def arrangements(self) -> Arrangements:
        return cast(Arrangements, self.document(kinds.ARRANGED))

    @property
    def side(self) -> B:
        return self.side_of(self.roster_id)

    def side_of(self, roster: int) -> B:
        return cast(B, self.document(kinds.SIDE, battle=self.battle_number, roster=roster))

    @property
    def seat(self) -> Seat:
        return self.battle.seat(self.roster_id)

    @property
    def team(self) -> Team:
        return self.battle.team(self.seat.team)

    @property
    def allies(self) -> list[Seat]:
        """The others on this roster's team."""
        return [seat for seat in self.team.seats if seat is not self.seat]

    @property
    def enemies(self) -> list[Seat]:
        return self.battle.enemies(self.seat.team)

    @property
    def result(self) -> Result:
        return self.battle.result(self.seat.team)

    @property
    def occasion(self) -> str:
        """The battle as this roster would name it, such as "Battle 3 v Iron Hounds"."""
        return f"{self.battle.title} v {self.battle.enemy_name(self.seat.team)}"

    @property
    def mover(self) -> Mover:
        """Whoever is acting, as the table of a battle's life sees them."""
        team = self.seat.team if self.roster_id in self.battle.rosters else None
        return Mover(team, self.is_organiser)


AnyGame = Game[Any, Any, Any, Any]
