"""`/battle start` and `/postbattle`: whom the player means, and what is still to be asked.

Each answer is a control that repeats the command with more filled in, so nothing is stored.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from rules.battle.model import Battle
from rules.battle.outcome import RESULTS, Outcome
from rules.battle.which import Clues, Meant, Purpose, battle_meant
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame, Person
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Menu, Moment, NewRow, Sheet, Target, whole_number
from rules.engine.text import tidy_name
from rules.season.battles import permissions, results, seating
from rules.season.battles.report import REPORT
from rules.season.battles.seating import Opponent

WITH_DEFAULTS = "defaults"
"""In a target's name, in place of a result: an organiser is closing the side."""

_CANCEL = Button("Cancel", Target("dismiss"))


@dataclass(frozen=True, slots=True)
class Against:
    """The opponent in a control's subject: `7`, `guest Sam`, or either after `another `."""

    roster: int = 0
    guest: str | None = None
    another: bool = False
    """The player has said that this is not the game that they reported earlier."""

    _LONGEST_NAME: ClassVar = 32

    @classmethod
    def of(cls, opponent: Opponent, *, another: bool = False) -> Self:
        if isinstance(opponent, str):
            return cls(guest=opponent[: cls._LONGEST_NAME], another=another)
        return cls(opponent.id, another=another)

    @classmethod
    def parse(cls, subject: str) -> Self:
        who = subject.removeprefix("another ")
        guest = who.removeprefix("guest ") if who.startswith("guest ") else None
        return cls(whole_number(who), guest, another=who != subject)

    def __str__(self) -> str:
        who = str(self.roster) if self.guest is None else f"guest {self.guest}"
        return f"another {who}" if self.another else who


@dataclass(frozen=True)
class Plan:
    """All that there is to know before a battle is opened, or given its result."""

    battle: Battle | None
    """None for a new battle against `opponent`."""
    opponent: Opponent | None
    target: Target
    """A control that comes to this same plan."""

    def start(self, game: AnyGame, log: Log) -> None:
        if self.battle is None and self.opponent is not None:
            game.system.check_ready(game)
            seating.open_battle(game, self.opponent)

    def give_result(self, game: AnyGame, log: Log) -> None:
        if self.battle is None and self.opponent is not None:
            seating.open_battle(game, self.opponent)
        if said := Outcome.parse(self.target.name):
            results.give_result(game, said, log)


def plan_start(game: AnyGame, target: Target, named: Person | None) -> Plan | Sheet:
    """A live battle to open or join, or else the question that comes first."""
    permissions.check_may_open(game)
    opponent = _opponent(game, target, named)
    if opponent is None:
        return _ask_who(game, target)
    return Plan(_meant(Purpose.START, game, target, opponent).battle, opponent, target)


def plan_report(game: AnyGame, target: Target, named: Person | None) -> Plan | Sheet:
    """The battle to report, or else the question that comes first.

    `target.name` is the `Outcome`, if one was given.
    """
    closing, said = target.name == WITH_DEFAULTS, Outcome.parse(target.name)
    if closing:
        game.require_organiser("close a side")
    permissions.check_may_open(game)
    opponent = _opponent(game, target, named)
    if target.battle:
        permissions.check_roster(REPORT, game)
    battle, might_repeat = _meant(Purpose.REPORT, game, target, opponent)
    if battle:
        target = replace(target, battle=battle.number)
        if battle.is_live and not (said or closing):
            return _ask_result(game, target, battle.enemy_name(battle.seat(game.roster_id).team))
        return Plan(battle, opponent, target)
    if opponent is None:
        return _ask_about_a_new_game(game, target)
    if might_repeat:
        return _ask_if_another(game, target, opponent, might_repeat)
    target = _against(target, opponent)
    return Plan(None, opponent, target) if said else _ask_result(game, target, opponent)


def _meant(purpose: Purpose, game: AnyGame, target: Target, opponent: Opponent | None) -> Meant:
    clues = Clues(
        game.roster_id,
        game.now,
        target.battle,
        opponent.id if isinstance(opponent, Roster) else opponent,
        another_game=Against.parse(target.subject).another,
    )
    return battle_meant(purpose, game.own_battles, clues)


def _opponent(game: AnyGame, target: Target, named: Person | None) -> Opponent | None:
    """The opponent that the command or control gave, if it gave one."""
    given = Against.parse(target.subject)
    if given.guest is not None:
        return tidy_name(given.guest)
    roster = _roster_of(game, target, named) if named else given.roster
    if roster == game.roster_id:
        raise Refusal("You can't fight yourself, so name the other player as the opponent.")
    return game.roster_of(roster) if roster else None


def _roster_of(game: AnyGame, target: Target, player: Person) -> int:
    """A battle that is already open comes first, since the roster in it may have retired since."""
    for battle in game.unreported:
        for seat in battle.seats:
            if seat.player == player.id and seat.roster:
                return seat.roster
    if active := game.directory.active_roster_of(player.id):
        return active
    guest = replace(target, subject=str(Against.of(player.name)), roster=game.roster_id)
    raise Refusal(
        f"{player.name} has no {game.system.roster_word} here, so ask them to join first, "
        "or play them as a guest.",
        Button("Play as a guest", guest),
    )


def _against(target: Target, opponent: Opponent) -> Target:
    """The target, naming an opponent whom only the command had named."""
    if target.battle or target.subject:
        return target
    return replace(target, subject=str(Against.of(opponent)))


def _ask_who(game: AnyGame, target: Target) -> Sheet:
    round_ = game.campaign.current_round
    paired = round_.opponent_of(game.roster_id) if round_ else None
    others = [other for other in game.directory.active if other.id != game.roster_id]
    others.sort(key=lambda other: other.id != paired)
    entries = [
        Button(game.name_of(o), replace(target, subject=str(Against(o.id))), hint=o.player_name)
        for o in others
    ]
    guest = replace(target, subject=str(Against.of("Guest")))
    entries.append(Button("A guest", guest, hint="No roster here"))
    return Sheet("Who is the opponent?", controls=[Menu("Opponent", entries), _CANCEL])


def _ask_about_a_new_game(game: AnyGame, target: Target) -> Sheet:
    """No opponent was named. This round's is assumed, and saying how it ended confirms that."""
    paired = None if target.subject or target.name else unplayed_opponent(game)
    if paired is None:
        return _ask_who(game, target)
    opponent = game.roster_of(paired)
    other = Button("Another opponent", replace(target, subject=str(Against())))
    return _ask_result(game, _against(target, opponent), opponent, other)


def unplayed_opponent(game: AnyGame) -> int | None:
    """The roster that this one is paired with in the present round, until they have met."""
    round_ = game.campaign.current_round
    if round_ is None:
        return None
    paired = round_.opponent_of(game.roster_id)
    if paired is None or game.directory.rosters[paired].retired:
        return None
    return None if game.has_met(paired, round_.number) else paired


def _ask_result(game: AnyGame, target: Target, opponent: Opponent, *more: Button) -> Sheet:
    buttons = [Button(label, replace(target, name=result)) for result, label in RESULTS.items()]
    theirs = opponent if isinstance(opponent, str) else game.name_of(opponent)
    lines = [f"{game.name_of(game.roster)} v {theirs}"]
    return Sheet("How did it end?", lines, controls=[*buttons, NewRow(), *more, _CANCEL])


def _ask_if_another(game: AnyGame, target: Target, opponent: Opponent, last: Battle) -> Sheet:
    reported = last.seat(game.roster_id).reported
    assert reported is not None
    another = replace(target, subject=str(Against.of(opponent, another=True)))
    amend = Target("amend", subject=target.name, battle=last.number)
    return Sheet(
        "Is this another game?",
        [(f"You reported {last.title} ", Moment(reported), "."), f"{last.summary}."],
        controls=[
            Button("Another game", another, "primary"),
            Button("Amend that one", amend),
            _CANCEL,
        ],
    )
