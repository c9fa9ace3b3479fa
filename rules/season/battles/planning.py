"""`/battle start` and `/postbattle`: which game the player means, and what is still to be asked.

Each answer is a control that repeats the command with more filled in, so nothing is stored.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.battle.model import Battle
from rules.battle.outcome import Outcome
from rules.battle.pointer import UNDECIDED, Pointer
from rules.battle.which import Clues, Meant, Purpose, battle_meant
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame, Person
from rules.engine.people import user_in
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target
from rules.engine.text import tidy_name
from rules.season.battles import naming, permissions, unplayed, which_army
from rules.season.battles import opening_questions as questions
from rules.season.battles.opening import WITH_DEFAULTS, Plan
from rules.season.battles.opening_questions import against, for_arranged
from rules.season.battles.report import REPORT
from rules.season.battles.seating import Opponent


@dataclass
class Planner:
    """Works out a `Plan` for one command or control, or else the question that comes first.

    A game that Warclerk knows of says which armies fought it. They are asked only for a new one.
    """

    game: AnyGame
    target: Target
    """Its name is the `Outcome`, if one was given."""
    armies: Sequence[int]
    """The player's armies that may be meant. `game.roster` is the first."""
    named: Person | None
    """The opponent that the command named."""

    def start(self) -> Plan | Sheet:
        """A live battle to open or join."""
        permissions.check_may_open(self.game)
        permissions.check_not_retired(self.game)
        if (begun := self._begun_since()) and begun.is_live:
            return self._plan(Meant(begun))
        if self._is_in_doubt_who_fought_whom:
            return self._which_army(self.armies)
        names_a_game = self._opponents or self._pointer.arranged
        return self._plan(self._meant(Purpose.START) if names_a_game else Meant())

    def report(self) -> Plan | Sheet:
        """The battle to report."""
        if begun := self._begun_since():
            seated = [army for army in self.armies if army in begun.rosters]
            game = self.game.about(seated[0], begun.number)
            target = replace(self.target, subject="", battle=begun.number)
            return Planner(game, target, seated, self.named).report()
        game, target = self.game, self.target
        closing, said = target.name == WITH_DEFAULTS, Outcome.parse(target.name)
        if closing:
            game.require_organiser("close a side")
        permissions.check_may_open(game)
        if self._is_in_doubt_who_fought_whom:
            return self._which_army(self.armies)
        if target.battle:
            permissions.check_roster(REPORT, game)
        is_bare = not (said or self._opponents or target.subject or target.battle)
        if is_bare and len(self.armies) > 1:
            owing = [army for army in self.armies if game.about(army).reports_owed]
            if len(owing) > 1:
                return self._which_army(owing)
        meant = self._meant(Purpose.REPORT)
        plan = self._plan(meant)
        if isinstance(plan, Sheet) or plan.has_to_start:
            return plan
        has_a_result = plan.battle and not plan.battle.is_live
        if said or has_a_result or (plan.battle and (closing or len(plan.battle.teams) > 2)):
            return plan
        assumed = meant.game is not None and not (target.battle or target.subject)
        opponents = [] if plan.opponent is None else [plan.opponent]
        own = game.about(plan.roster)
        sheet = questions.how_it_ended(own, plan.target, meant.game, opponents, assumed=assumed)
        return self._leaving_the_army_open(sheet)

    @cached_property
    def _pointer(self) -> Pointer:
        return Pointer.parse(self.target.subject)

    def _begun_since(self) -> Battle | None:
        """The battle that a control's arranged game has become, since the opponent was quicker."""
        id = self._pointer.arranged.partition(".")[0]
        battles = (one for army in self.armies if id for one in self.game.about(army).own_battles)
        return next((one for one in battles if one.arranged == id and not one.is_void), None)

    @property
    def _is_in_doubt_who_fought_whom(self) -> bool:
        """An organiser has named themselves, for a game with one of their non-player armies."""
        return len(self.armies) > 1 and any(army in self.armies for army in self._their_armies)

    def _plan(self, meant: Meant) -> Plan | Sheet:
        game, target = self.game, self.target
        if meant.in_doubt:
            own, theirs = self._own_rosters, self._opponents
            sheet = questions.which_game(game, target, own, theirs, meant.in_doubt)
            return self._leaving_the_army_open(sheet)
        if isinstance(battle := meant.game, Battle):
            waiting = [army for army in self.armies if battle.waits_for(army)]
            if len(waiting) > 1:
                return self._which_army(waiting)
            roster = battle.seat_among(self._own_rosters).roster or 0
            return Plan(roster, replace(target, roster=roster, battle=battle.number), battle)
        permissions.check_not_retired(game)
        if isinstance(meant.game, Arranged):
            return self._plan_arranged(meant.game)
        if len(self.armies) > 1:
            return self._which_army(self.armies)
        if not self._opponents:
            return questions.who(game, target)
        if len(self._opponents) > 1:
            return self._which_of_theirs(
                self._their_armies, lambda army: against(target, game.roster_of(army))
            )
        (opponent,) = self._opponents
        return Plan(game.roster_id, against(target, opponent), opponent=opponent)

    def _plan_arranged(self, arranged: Arranged) -> Plan | Sheet:
        armies = which_army.able_to_play(self.game, arranged, self.armies) or [*self.armies[:1]]
        if len(armies) > 1:
            return self._which_army(armies, arranged if self.named else None)
        game, target, id = self.game.about(armies[0]), self.target, arranged.id
        arranged = unplayed.with_army(game, arranged, game.roster_id)
        unplayed.check(game, arranged, Move.START)
        opponent = arranged.opponent_of(game.roster_id)
        is_open = arranged.round and "." not in id
        if is_open and len(theirs := unplayed.stand_ins(game, opponent)) > 1:
            sheet = self._which_of_theirs(theirs, lambda army: for_arranged(target, f"{id}.{army}"))
            another = questions.another_game(game, target, self._opponents)
            about = [naming.title_of(game, arranged)]
            return replace(sheet, lines=about, controls=[*sheet.controls, another])
        target = replace(for_arranged(target, id), roster=game.roster_id)
        return Plan(game.roster_id, target, opponent=game.roster_of(opponent), arranged=arranged)

    def _which_army(self, armies: Sequence[int], arranged: Arranged | None = None) -> Sheet:
        """Its buttons carry on whatever the command said, or the game that it has led to."""
        target = against(self.target, *self._opponents) if self.named else self.target
        if arranged:
            target = for_arranged(target, arranged.id)
        return which_army.question(self.game, armies, lambda army: replace(target, roster=army))

    def _which_of_theirs(self, armies: Sequence[int], way_on: Callable[[int], Target]) -> Sheet:
        player = self.game.directory.rosters[armies[0]].player_name
        return which_army.question(self.game, armies, way_on, f"Which army did {player} bring?")

    def _leaving_the_army_open(self, sheet: Sheet) -> Sheet:
        blocks = [replace(b, button=b.button and self._undecided(b.button)) for b in sheet.blocks]
        controls = [self._undecided(c) if isinstance(c, Button) else c for c in sheet.controls]
        return replace(sheet, blocks=blocks, controls=controls)

    def _undecided(self, button: Button) -> Button:
        """A button that repeats the command is lent a roster, which may not be the one meant."""
        to = button.target
        if len(self.armies) == 1 or to.roster or to.verb != self.target.verb:
            return button
        return replace(button, target=replace(to, subject=UNDECIDED + to.subject))

    def _with_retired(self, armies: Iterable[int]) -> list[int]:
        directory = self.game.directory
        return sorted(
            {id for one in armies for id in directory.with_retired(directory.rosters[one])}
        )

    @cached_property
    def _own_rosters(self) -> list[int]:
        return self._with_retired(self.armies)

    def _meant(self, purpose: Purpose) -> Meant:
        game, target = self.game, self.target
        pointer, said = self._pointer, Outcome.parse(target.name)
        if pointer.arranged:
            return Meant(unplayed.with_id(game, pointer.arranged))
        if pointer.chosen and target.battle:
            return Meant(game.battle)
        # An opponent who was picked on a screen is asked about only once the result is in too.
        picked = target.subject and not (said or target.battle)
        if pointer.another or (purpose is Purpose.REPORT and picked):
            return Meant()
        battles, empty = dict[int, Battle](), list[int]()
        for roster in self._own_rosters:
            own = game.about(roster)
            battles |= {battle.number: battle for battle in own.own_battles}
            empty += [battle.number for battle in own.unreported if own.has_empty_report(battle)]
        guest = next((one for one in self._opponents if isinstance(one, str)), None)
        opponent = self._with_retired(self._their_armies) or guest
        clues = Clues(self._own_rosters, game.now, target.battle, opponent, said, (), empty)
        return battle_meant(purpose, [battles[n] for n in sorted(battles)], clues, self._unplayed())

    def _unplayed(self) -> list[Arranged]:
        """The arranged games of these armies, each once, and the open attacks against theirs."""
        games, theirs = [], self._their_armies
        for game in map(self.game.about, self.armies):
            own = unplayed.own(game)
            games += [unplayed.against(game, g, *theirs) for g in own] if len(theirs) == 1 else own
            games += [one for opponent in theirs for one in unplayed.to_defend(game, opponent)]
        return [*{one.id: one for one in games}.values()]

    @cached_property
    def _opponents(self) -> Sequence[Opponent]:
        """The opponent that the command or control gave: a guest, or each army that it may be."""
        game, given = self.game, self._pointer
        if given.guest is not None:
            return [given.guest if user_in(given.guest) else tidy_name(given.guest)]
        if self.named:
            armies = self._armies_of(self.named)
        elif given.roster:
            named = game.roster_of(given.roster)
            armies = questions.armies_beside(game, named.id) if given.any_army else [named]
        else:
            return []
        own = [game.directory.rosters[army] for army in self.armies]
        able = [one for one in armies if not all(map(one.shares_player_with, own))]
        if not able:
            is_itself = [army.id for army in armies] == [*self.armies][:1]
            raise Refusal(permissions.NOT_YOURSELF if is_itself else permissions.ONE_PLAYERS)
        return able

    @property
    def _their_armies(self) -> list[int]:
        return [opponent.id for opponent in self._opponents if isinstance(opponent, Roster)]

    def _armies_of(self, player: Person) -> list[Roster]:
        """A player's armies in play or, with none, one that retired with a battle of ours open."""
        game = self.game
        if armies := game.directory.run_by(player.id):
            return [game.roster_of(army.id) for army in armies]
        for battle in (one for army in self.armies for one in game.about(army).unreported):
            for seat in battle.seats:
                if seat.player == player.id and seat.roster:
                    return [game.roster_of(seat.roster)]
        guest = replace(self.target, subject=str(Pointer(guest=player.name)))
        raise Refusal(
            f"{player.name} has no {game.system.roster_word} here, so ask them to join first, "
            "or play them as a guest.",
            self._undecided(Button("Play as a guest", guest)),
        ).for_roster(game.roster_id)
