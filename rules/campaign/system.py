"""The contract between a game system and the rest of Warclerk."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any, Generic

from rules.campaign import commitment
from rules.campaign.copies import Stored
from rules.campaign.documents import Listing
from rules.campaign.facts import Facts, Fault, History
from rules.campaign.game import AnyGame, B, C, Game, R, S
from rules.engine.ask import Ask
from rules.engine.dice import Throw
from rules.engine.log import Log
from rules.engine.questions import Raw
from rules.engine.sheets import Block, Button, Sheet
from rules.engine.tables import SCENARIOS, Table
from rules.engine.text import Named

Answers = dict[str, Raw]


class Scope(Enum):
    """What an action needs before it can start. `season/battles/permissions.py` checks it."""

    CAMPAIGN = auto()
    """It needs nothing. A roster or battle is in focus only if its control named one."""
    PLAYER = auto()
    """It needs a player, who may have no roster yet (`game.roster_id` is then 0)."""
    ROSTER = auto()
    """It needs the player's roster."""
    UPCOMING = auto()
    """It is for the roster's next battle. Until that is open, `game.battle_number` is 0."""
    UNREPORTED = auto()
    """It needs the roster in a battle that it has not reported."""
    SEAT = auto()
    """It needs the roster in a battle, reported or not."""

    @property
    def is_in_a_battle(self) -> bool:
        return self in (Scope.UNREPORTED, Scope.SEAT)


@dataclass(frozen=True)
class Action(Generic[S, C, R, B]):
    name: str
    """The name is in stored `custom_id`s, so it never changes. It has at most 20 letters."""
    title: str
    run: Callable[[Game[S, C, R, B], Ask, Log], None]
    scope: Scope = Scope.ROSTER
    _: KW_ONLY
    organiser: bool = False
    confirm: bool = True
    """Preview the outcome and wait for Confirm."""
    announce: bool = True
    """Post the outcome. Turn it off where a battle card or live sheet already shows it."""
    rolls_at_once: bool = False
    """Starting the action is the tap that rolls its dice."""
    binding: bool = False
    """Once its dice are rolled it can be resumed, but not cancelled or gone back on."""
    undoable: bool = True
    why_final: str = ""
    """What `/undo` says after the title of an entry that is final, with what to do instead."""
    founds: bool = False
    """It makes a roster, so a player who has no room for another is refused."""
    for_named_army: bool = False
    """It is campaign-wide, but for one army if its command names a player."""
    commits_roster: bool = False
    """Using it commits the roster to the battle, as a muster or a tally does."""
    while_committed: bool = False
    """Its player may start it on a committed roster. What it changes is still checked."""
    corrects: bool = False
    """It may change a battle's past, so the reports that it upsets are run again."""
    sets_values: bool = False
    """Its forms come filled in with present values. In a replay, those left alone follow them."""
    buys: bool = False
    """It is paid for, so a correction that drops it says that it is refunded."""
    only_chooses: bool = False
    """It takes what ranks have earned, so a correction that leaves it nothing says nothing."""
    any_channel: bool = False
    """It may be used outside the campaign's channel."""
    even_ended: bool = False
    gives_reward: Callable[[Game[S, C, R, B]], bool] = lambda game: False
    """Whether the last report left something to take through it at once, such as a Fruit of
    Victory. Another report that waits is then no bar, so the procedure refuses anything else."""

    @property
    def needs_a_free_roster(self) -> bool:
        """A committed roster's player is refused before anything is asked."""
        return self.scope in (Scope.PLAYER, Scope.ROSTER) and not self.while_committed

    # Hooks. An action that needs more than these defaults is a subclass, as the report is.

    def after_dice(self, game: AnyGame) -> None:
        """Warclerk has rolled for the action. What this changes is saved at once."""
        if self.scope is Scope.UNREPORTED:
            commitment.bind_by_dice(game)

    def conclude(self, game: AnyGame, log: Log, unused: Sequence[Throw]) -> None:
        """The procedure has reached its end, leaving these faces rolled and not used."""

    def undo(self, game: AnyGame, log: Log) -> None:
        """Take back whatever the action changed that the journal keeps no copy of."""

    def instead_of_undo(self, game: AnyGame) -> tuple[str, list[Button]] | None:
        """A way to correct the action that keeps what depends on it: what to do, and buttons."""
        return None


@dataclass(frozen=True, slots=True)
class Hero:
    """A unit, for the list of the most decorated."""

    name: str
    merit: int
    detail: str


@dataclass(frozen=True, slots=True)
class Blank:
    """A place on a printed card to note, at the table, something that happened to its unit."""

    label: str
    boxes: int = 1
    """How many boxes there are to tick. With none, it has a line to write on."""


_FOR_ANY_GAME = (Blank("Fought"), Blank("Destroyed"), Blank("Kills", 8))


@dataclass(frozen=True, slots=True)
class Standing:
    score: int
    """Breaks ties after wins and draws."""
    score_text: str
    allegiance: str = ""
    """Rounds pair unlike allegiances where they can, and standings total them."""
    heroes: Sequence[Hero] = ()


@dataclass(frozen=True)
class Grant(Generic[S, C, R, B]):
    """An amount above 0 that `/organiser grant`, or a pack, can give to `game.roster`."""

    id: str
    name: str
    give: Callable[[Game[S, C, R, B], int, Log], None]


@dataclass(frozen=True, kw_only=True)
class System(Generic[S, C, R, B]):
    key: str
    title: str
    colour: int
    roster_word: str
    """What the game calls a roster."""

    settings: type[S]
    state: type[C]
    roster: type[R]
    side: type[B]

    presets: Mapping[str, S] = field(default_factory=dict)
    """Sets of house rules, offered when a campaign is created."""
    asked_at_creation: Sequence[str] = ()
    """The names of the settings that an organiser is asked for on creating a campaign."""
    settings_changed: Callable[[Game[S, C, R, B], S, Set[str], Log], None] = lambda *given: None
    """Follow up a change of the house rules. It is given those before, and the names of the
    settings that a phase has set."""
    tables: Sequence[Table] = ()
    grants: Sequence[Grant[S, C, R, B]] = ()
    requisitions: Sequence[str] = ()
    """The names of the game's requisitions, which a pack may switch off."""

    actions: Sequence[Action[S, C, R, B]]
    """The shared commands look for `create`, `add`, `edit`, `remove`, `postbattle` and `adjust`,
    and for `import`, `muster` and `secret-mission` where the game has them."""
    open_side: Callable[[Game[S, C, R, B]], B]
    """Freeze what the battle needs to know of `game.roster`, which may not have its seat yet."""
    check_ready: Callable[[Game[S, C, R, B]], None] = lambda game: None
    """Refuse `/battle start` if the rules say that the roster may not fight yet."""
    at_result: Callable[[Game[S, C, R, B]], None] = lambda game: None
    """Fix, on `game.side`, whatever belongs to the moment of the battle's result."""
    report_is_empty: Callable[[Game[S, C, R, B]], bool] = lambda game: False
    """Whether this side's report has nothing to ask or roll, and so holds nobody up."""

    units: Callable[[R], Sequence[Named]]
    """Whatever on a roster has a card of its own."""
    unit_columns: Sequence[str] = ()
    """The attributes that the spreadsheet of units lists. A unit that lacks one has it blank."""
    tags: Callable[[R], list[str]] | None = None
    """Words that the directory keeps of a roster, so that rules find it without loading all."""
    roster_sheet: Callable[[Game[S, C, R, B]], Sheet]
    """The roster's sheet, to which services add its title, its record and what it owes."""
    unit_sheet: Callable[[Game[S, C, R, B]], Sheet]
    """The card of the unit whose id is `game.subject`. Also printed by `/roster print`."""
    blanks: Callable[[Game[S, C, R, B]], Iterable[Blank]] = lambda game: _FOR_ANY_GAME
    """The boxes and lines to mark on a unit's printed card."""
    exported: Callable[[Game[S, C, R, B]], R] = lambda game: game.roster
    """The roster for `/roster export`, with whatever of it the journal keeps."""
    standing: Callable[[Game[S, C, R, B]], Standing]
    owed: Callable[[Game[S, C, R, B]], Sequence[Block]] = lambda game: ()
    """What the roster has left to decide: one line and a button each."""
    facts: Callable[[Game[S, C, R, B]], Mapping[str, Facts]] = lambda game: {}
    """What a correction compares, by the id of each unit, and under "" for the roster itself."""
    audit: Callable[[Game[S, C, R, B], History], Iterable[Fault]] = lambda game, past: ()
    """What is always true of a roster, and is not of this one."""
    disagreements: Callable[[Game[S, C, R, B]], Iterable[str]] = lambda game: ()
    """Where a battle's confirmed reports differ, for its card."""
    side_panel: Callable[[Game[S, C, R, B]], Sequence[Block]] = lambda game: ()
    """One side's part of a live card. The first block goes under the name of `game.roster`."""
    battle_panel: Callable[[Game[S, C, R, B]], Sheet] = lambda game: Sheet()
    """Blocks and controls below the sides. No roster is in focus."""
    battle_label: Callable[[Game[S, C, R, B]], str] = lambda game: ""
    """A few words for the small print of a battle's card."""
    live_sheets: Callable[[Game[S, C, R, B]], Mapping[str, Sheet]] = lambda game: {}
    """Further public cards of a battle, by a short name. Each is redrawn when it changes."""
    fixes_armies: Callable[[Game[S, C, R, B]], bool] = lambda game: False
    """Whether a battle is about these very rosters, so that no other army can take a seat."""
    way_back: Button | None = None
    """While any battle is live, this is on every post, to take a player back to their own game."""
    campaign_panel: Callable[[Game[S, C, R, B]], Sheet] = lambda game: Sheet()
    """Lines, blocks and controls for `/campaign show`."""
    planned_rounds: Callable[[Game[S, C, R, B]], int | None] = lambda game: None
    views: Mapping[str, Callable[[Game[S, C, R, B]], Sheet]] = field(default_factory=dict)
    """Look-ups that anyone may open. The reader's roster is in focus, if they have one."""
    army_views: Mapping[str, Scope] = field(default_factory=dict)
    """Those of the views that show one army, with what they need of it. They may ask which."""
    answer_upgrades: Mapping[str, Callable[[Answers], Answers]] = field(default_factory=dict)
    """By an action's name, what turns its format 1 answers into those that it asks for today."""
    tips: Sequence[str] = ()
    """Lines for `/help` about this system's own commands."""
    has_commands: bool = True
    """The system has a group of slash commands, named by its key."""

    @property
    def game_name(self) -> str:
        """The game's title, which is blank for the system that stands in for any game."""
        return self.title if self.has_commands else ""

    def listing(self, stored: Stored) -> Listing:
        listing = Listing.in_roster(stored.body)
        if self.tags:
            listing.tags = self.tags(self.roster.load(*stored))
        return listing

    def action(self, name: str) -> Action[S, C, R, B] | None:
        return next((action for action in self.actions if action.name == name), None)

    def upgraded(self, action: str, answers: Answers) -> Answers:
        upgrade = self.answer_upgrades.get(action)
        return upgrade(answers) if upgrade else answers

    @property
    def has_secret_rolls(self) -> bool:
        return any(action.scope is Scope.UPCOMING for action in self.actions)

    @property
    def all_tables(self) -> list[Table]:
        return [*self.tables, SCENARIOS]


AnySystem = System[Any, Any, Any, Any]
AnyAction = Action[Any, Any, Any, Any]
