"""`/battle start` and `/postbattle`: which game the player means, and what is still to be asked.

Each answer is a control that repeats the command with more filled in, so nothing is stored.
"""

from dataclasses import dataclass, replace

from rules.battle import life
from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.battle.model import Battle
from rules.battle.outcome import Outcome
from rules.battle.pointer import Pointer
from rules.battle.which import Clues, Meant, Purpose, battle_meant
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame, Person
from rules.engine.log import Log
from rules.engine.people import user_in
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target
from rules.engine.text import tidy_name
from rules.season.battles import opening_questions as questions
from rules.season.battles import permissions, results, seating, unplayed
from rules.season.battles.report import REPORT
from rules.season.battles.seating import Opponent

WITH_DEFAULTS = "defaults"
"""In a target's name, in place of a result: an organiser is closing the side."""


@dataclass(frozen=True)
class Plan:
    """All that there is to know before a battle is opened, or given its result."""

    roster: int
    target: Target
    """A control that comes to this same plan."""
    battle: Battle | None = None
    """None for a new battle, which is against `opponent` and may have been `arranged`."""
    opponent: Opponent | None = None
    arranged: Arranged | None = None

    @property
    def gives_the_first_result(self) -> bool:
        return self.battle is None or self.battle.is_live

    @property
    def has_to_start(self) -> bool:
        """An attack of three sides or more is opened first, so that its result can be asked."""
        return self.arranged is not None and len(self.arranged.teams) > 2

    @property
    def needs_a_form(self) -> bool:
        """With three sides or more, the player's word may leave open who won or scored what."""
        said, battle = Outcome.parse(self.target.name), self.battle
        if battle is None or self.target.name == WITH_DEFAULTS:
            return False
        if said is None:
            return battle.is_live
        ending = said.ending(battle, battle.seat(self.roster).team)
        return ending is None or (
            len(battle.teams) > 2 and ending.score not in (None, battle.score)
        )

    def start(self, game: AnyGame, log: Log) -> None:
        if self.battle is None:
            game.system.check_ready(game)
            self._open(game)

    def open_only(self, game: AnyGame, log: Log) -> None:
        self._open(game)

    def give_result(self, game: AnyGame, log: Log) -> None:
        if self.battle is None:
            self._open(game)
        said = Outcome.parse(self.target.name)
        if said and (ending := said.ending(game.battle, game.seat.team)):
            results.give_result(game, ending, log)

    def _open(self, game: AnyGame) -> None:
        assert self.opponent is not None
        arranged = self.arranged and unplayed.with_id(game, self.arranged.id)
        if arranged:
            unplayed.make(game, arranged, Move.START)
            seating.open_arranged(game, arranged, game.roster_id)
        else:
            seating.open_battle(game, [game.roster, self.opponent])


def plan_start(game: AnyGame, target: Target, named: Person | None) -> Plan | Sheet:
    """A live battle to open or join, or else the question that comes first."""
    permissions.check_may_open(game)
    _check_active(game)
    if (begun := _begun_since(game, target)) and begun.is_live:
        return _plan(game, target, begun, None)
    opponent = _opponent(game, target, named)
    if opponent is None and not Pointer.parse(target.subject).arranged:
        return questions.who(game, target)
    meant = _meant(Purpose.START, game, target, opponent)
    if meant.in_doubt:
        return questions.which_game(game, target, opponent, meant.in_doubt)
    return _plan(game, target, meant.game, opponent)


def plan_report(game: AnyGame, target: Target, named: Person | None) -> Plan | Sheet:
    """The battle to report, or else the question that comes first.

    `target.name` is the `Outcome`, if one was given.
    """
    if begun := _begun_since(game, target):
        game = game.about(game.roster_id, begun.number)
        target = replace(target, subject="", battle=begun.number)
    closing, said = target.name == WITH_DEFAULTS, Outcome.parse(target.name)
    if closing:
        game.require_organiser("close a side")
    permissions.check_may_open(game)
    opponent = _opponent(game, target, named)
    if target.battle:
        permissions.check_roster(REPORT, game)
    meant = _meant(Purpose.REPORT, game, target, opponent)
    if meant.in_doubt:
        return questions.which_game(game, target, opponent, meant.in_doubt)
    if meant.game is None and opponent is None:
        _check_active(game)
        return questions.who(game, target)
    plan = _plan(game, target, meant.game, opponent)
    if plan.has_to_start:
        return plan
    has_a_result = plan.battle and not plan.battle.is_live
    if said or has_a_result or (plan.battle and (closing or len(plan.battle.teams) > 2)):
        return plan
    assumed = meant.game is not None and not (target.battle or target.subject)
    return questions.how_it_ended(
        game.about(plan.roster), plan.target, meant.game, plan.opponent, assumed=assumed
    )


def _begun_since(game: AnyGame, target: Target) -> Battle | None:
    """The battle that a control's arranged game has become, since the opponent was quicker."""
    id = Pointer.parse(target.subject).arranged.partition(".")[0]
    battles = game.own_battles if id else []
    return next((one for one in battles if one.arranged == id and not one.is_void), None)


def _check_active(game: AnyGame) -> None:
    if game.roster.retired:
        raise Refusal(permissions.RETIRED)


def _plan(
    game: AnyGame, target: Target, meant: Battle | Arranged | None, opponent: Opponent | None
) -> Plan:
    if isinstance(meant, Battle):
        roster = meant.seat_among(_own_rosters(game)).roster or 0
        return Plan(roster, replace(target, roster=roster, battle=meant.number), meant)
    _check_active(game)
    if meant is None:
        assert opponent is not None
        return Plan(game.roster_id, questions.against(target, opponent), opponent=opponent)
    target = replace(target, subject=str(Pointer(arranged=meant.id)))
    opponent = game.roster_of(meant.opponent_of(game.roster_id))
    return Plan(game.roster_id, target, opponent=opponent, arranged=meant)


def _own_rosters(game: AnyGame) -> list[int]:
    return game.directory.rosters_of(game.roster.player)


def _meant(purpose: Purpose, game: AnyGame, target: Target, opponent: Opponent | None) -> Meant:
    pointer, said = Pointer.parse(target.subject), Outcome.parse(target.name)
    if pointer.arranged:
        arranged = unplayed.with_id(game, pointer.arranged)
        life.check(arranged, Move.START, unplayed.mover(game, arranged))
        return Meant(arranged)
    if pointer.chosen and target.battle:
        return Meant(game.battle)
    # An opponent who was picked on a screen is asked about only once the result is in too.
    if pointer.another or (
        purpose is Purpose.REPORT and target.subject and not (said or target.battle)
    ):
        return Meant()
    battles, empty = dict[int, Battle](), list[int]()
    for roster in _own_rosters(game):
        own = game.about(roster)
        battles |= {battle.number: battle for battle in own.own_battles}
        empty += [battle.number for battle in own.unreported if own.has_empty_report(battle)]
    theirs = (
        game.directory.rosters_of(opponent.player) if isinstance(opponent, Roster) else opponent
    )
    clues = Clues(
        _own_rosters(game), game.now, target.battle, theirs, said, nothing_to_report=empty
    )
    open_attacks = unplayed.to_defend(game, opponent.id) if isinstance(opponent, Roster) else []
    games = [*unplayed.own(game), *open_attacks]
    return battle_meant(purpose, [battles[n] for n in sorted(battles)], clues, games)


def _opponent(game: AnyGame, target: Target, named: Person | None) -> Opponent | None:
    """The opponent that the command or control gave, if it gave one."""
    given = Pointer.parse(target.subject)
    if given.guest is not None:
        return given.guest if user_in(given.guest) else tidy_name(given.guest)
    roster = _roster_of(game, target, named) if named else given.roster
    if roster in _own_rosters(game):
        raise Refusal(permissions.NOT_YOURSELF)
    return game.roster_of(roster) if roster else None


def _roster_of(game: AnyGame, target: Target, player: Person) -> int:
    """A player's present roster or, with none, one that retired with a battle of ours open."""
    if active := game.directory.active_roster_of(player.id):
        return active
    for battle in game.unreported:
        for seat in battle.seats:
            if seat.player == player.id and seat.roster:
                return seat.roster
    guest = replace(target, subject=str(Pointer(guest=player.name)), roster=game.roster_id)
    raise Refusal(
        f"{player.name} has no {game.system.roster_word} here, so ask them to join first, "
        "or play them as a guest.",
        Button("Play as a guest", guest),
    )


def retired_roster_to_report(game: AnyGame) -> int:
    """For a player with no present roster, one of theirs that retired with a battle open, or 0."""
    rosters = game.directory.rosters_of(game.player.id)
    return next((roster for roster in rosters if game.about(roster).unreported), 0)


def empty_reports_before(game: AnyGame) -> list[int]:
    """The earlier battles whose reports ask nothing, which are made along with this one.

    One that rests only on the opponent's unconfirmed word is left, or this would confirm it.
    """
    earlier = [battle for battle in game.unreported if battle.number < game.battle_number]
    agreed = [one for one in earlier if one.counts or one.seat(game.roster_id).gave_result]
    return [battle.number for battle in agreed if game.has_empty_report(battle)]
