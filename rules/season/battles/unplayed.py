"""The games that are arranged and not yet played, and what time does to them.

Challenges are stored. A round's pairings are read from the round, so that a void battle leaves its
pairing to be played again, and an undone round leaves nothing behind.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from rules.battle import life
from rules.battle.arranged import Arranged
from rules.battle.life import Move, Mover
from rules.battle.model import Battle, Status
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import whole_number
from rules.season.play import attacks

_PAIRING, _CHALLENGE = "r", "c"
"""How the id of each kind of arranged game begins. A battle keeps only that id."""


def _pairing_id(round_: int, pair: Sequence[int]) -> str:
    return f"{_PAIRING}{round_}-{pair[0]}-{pair[1]}"


def new_challenge_id(game: AnyGame) -> str:
    game.arrangements.challenges_made += 1
    return f"{_CHALLENGE}{game.arrangements.challenges_made}"


def _played(battles: Iterable[Battle]) -> set[str]:
    """The ids of the arranged games that these battles were."""
    played = set()
    for battle in battles:
        if battle.is_void:
            continue
        played.add(battle.arranged or "")
        # Two pairings may be played as doubles. Before format 3, any battle of a round was one.
        if battle.round and (battle.arranged is None or battle.arranged.startswith(_PAIRING)):
            played |= {_pairing_id(battle.round, two) for two in permutations(battle.rosters, 2)}
    return played


def stand_ins(game: AnyGame, paired: int) -> list[int]:
    """A round pairs players, so any of their armies may play in place of the one that it names."""
    listed = game.directory.rosters[paired]
    if listed.retired and game.settings.armies_a_player == 1:
        return []  # Its player has left the round, even if they have joined again since.
    return [army.id for army in game.directory.armies_of(listed.player)]


def with_army(game: AnyGame, arranged: Arranged, army: int) -> Arranged:
    """A pairing as this army would play it, if it can. Any other game has its armies fixed."""
    if not arranged.round or army in arranged.rosters:
        return arranged
    listed = game.directory.rosters
    for paired in arranged.rosters if army in listed else ():
        if listed[paired].owner == listed[army].owner and army in stand_ins(game, paired):
            rosters = [army if one == paired else one for one in arranged.rosters]
            return arranged.model_copy(update={"rosters": rosters})
    return arranged


def against(game: AnyGame, arranged: Arranged, army: int) -> Arranged:
    """The same, with the army at the end of its id, so that a control can say which it is."""
    played = with_army(game, arranged, army)
    if not (arranged.round and army in played.rosters and len(stand_ins(game, army)) > 1):
        return played
    return played.model_copy(update={"id": f"{arranged.id}.{army}"})


def _with_armies_in_play(game: AnyGame, arranged: Arranged) -> Arranged:
    """A pairing whose army has retired passes to another of its player's, if there is one."""
    for paired in arranged.rosters:
        if game.directory.rosters[paired].retired and (left := stand_ins(game, paired)):
            arranged = with_army(game, arranged, left[0])
    return arranged


def _pairings(game: AnyGame, played: set[str]) -> Iterator[Arranged]:
    for round_ in game.campaign.rounds:
        for pair in round_.pairs:
            id, made = _pairing_id(round_.number, pair), round_.opened
            if id in played:
                continue
            pairing = game.arrangements.games.get(id)
            if pairing is None or pairing.made != made:
                pairing = Arranged(
                    id=id, status=Status.ARRANGED, rosters=[*pair], made=made, round=round_.number
                )
            yield _with_armies_in_play(game, pairing)


def _standing(game: AnyGame, battles: Iterable[Battle]) -> list[Arranged]:
    challenges = [one for one in game.arrangements.games.values() if not one.round]
    games = [*_pairings(game, _played(battles)), *challenges]
    return [one for one in sorted(games, key=lambda one: one.made) if _stands(game, one)]


def _has_anyone_left(game: AnyGame, arranged: Arranged) -> bool:
    return any(game.directory.rosters[roster].retired for roster in arranged.rosters)


def _stands(game: AnyGame, arranged: Arranged) -> bool:
    return not (
        _has_anyone_left(game, arranged) or arranged.is_dropped or arranged.has_lapsed(game.now)
    )


def every(game: AnyGame) -> list[Arranged]:
    """All of the campaign's unplayed games, oldest first."""
    return _standing(game, game.read_only().battles if game.campaign.rounds else [])


def own(game: AnyGame) -> list[Arranged]:
    """The unplayed games of `game.roster`, oldest first, for which few battles are read."""
    battles, army = list[Battle](), game.roster_id
    for other in game.directory.rosters.values() if game.campaign.rounds else ():
        if other.shares_player_with(game.directory.rosters[army]):
            battles += game.read_only().about(other.id).own_battles
    return played_by(game, _standing(game, battles), army)


def played_by(game: AnyGame, games: Iterable[Arranged], army: int) -> list[Arranged]:
    """Those of these games that an army is in, or may play for its player."""
    fielded = (with_army(game, one, army) for one in games)
    return [one for one in fielded if army in one.rosters]


def to_defend(game: AnyGame, opponent: int) -> list[Arranged]:
    """The open attacks that `game.roster` and an opponent could be playing, as if taken up.

    Each id ends with its defender, as in `a3.7`, so that a control can say who that is.
    """
    pair = (game.roster_id, opponent)
    return [
        _taken_up(one, defender)
        for one in attacks.unplayed(game)
        for attacker, defender in (pair, pair[::-1])
        if attacker in one.rosters and defender and attacks.may_defend(game, one, defender)
    ]


def _taken_up(attack: Arranged, defender: int) -> Arranged:
    rosters, id = [*attack.rosters, defender], f"{attack.id}.{defender}"
    return attack.model_copy(update={"id": id, "rosters": rosters, "status": Status.ARRANGED})


def with_id(game: AnyGame, id: str) -> Arranged:
    """The game that a control names, as `game.roster` would play it."""
    id, _, army = id.partition(".")
    stored = game.arrangements.games.get(id)
    games = _standing(game, []) if stored and not stored.round else every(game)
    found = next((one for one in games if one.id == id), None)
    if found is None:
        raise Refusal("That game has been played or called off, so see /help for what you owe.")
    listed = game.directory.rosters.get(whole_number(army)) if army else None
    if listed and attacks.may_defend(game, found, listed.id):
        return _taken_up(found, listed.id)
    found = against(game, found, listed.id) if listed else found
    return with_army(game, found, game.roster_id)


def mover(game: AnyGame, arranged: Arranged) -> Mover:
    playing = game.roster_id in arranged.rosters
    return Mover(arranged.rosters.index(game.roster_id) if playing else None, game.is_organiser)


def check(game: AnyGame, arranged: Arranged, move: Move) -> None:
    life.check(arranged, move, mover(game, arranged))


def make(game: AnyGame, arranged: Arranged, move: Move) -> None:
    """Make a move, and store the game for as long as there is anything to remember of it."""
    life.make(arranged, move, mover(game, arranged))
    arranged.id = arranged.id.partition(".")[0]
    became_a_battle = arranged.status in (Status.LIVE, Status.PLAYED)
    if became_a_battle or (arranged.is_dropped and not arranged.round):
        game.arrangements.games.pop(arranged.id, None)
    else:
        game.arrangements.games[arranged.id] = arranged


def put_back(game: AnyGame) -> None:
    """The challenge or attack that a void battle was is to be played after all, as a pairing is.

    An attack waits for `attacks.follow_the_map`, since the place may be in other hands by now.
    """
    battle, id = game.battle, game.battle.arranged or ""
    if battle.attack:
        attacks.arrange_again(game, id, battle.attack, battle.rosters)
    elif id.startswith(_CHALLENGE):
        rosters = [team.rosters[0] for team in battle.teams[:2]]
        again = Arranged(id=id, status=Status.ARRANGED, rosters=rosters, made=battle.opened)
        game.arrangements.games[id] = again
    forget_those_that_cannot_be_played(game)


def skip_a_past_reminder(game: AnyGame, arranged: Arranged) -> None:
    """A game that is agreed on its own day has just been posted, and needs no reminder."""
    if arranged.when and arranged.when.remind_at and arranged.when.remind_at <= game.now:
        arranged.when.remind_at = None


def forget_those_that_cannot_be_played(game: AnyGame) -> None:
    """Remove each game that a roster has retired from, or whose round has been undone."""
    games, rounds = game.arrangements.games, [round_.opened for round_ in game.campaign.rounds]
    for id in [*games]:
        games[id] = arranged = _with_armies_in_play(game, games[id])
        undone = arranged.round and arranged.made not in rounds
        if undone or (_has_anyone_left(game, arranged) and not arranged.is_dropped):
            del games[id]


def let_time_pass(game: AnyGame) -> None:
    """Unanswered challenges lapse, and a game whose day has come is marked as reminded."""
    games = game.arrangements.games
    for arranged in [*games.values()]:
        when = arranged.when
        if arranged.has_lapsed(game.now):
            del games[arranged.id]
        elif arranged.is_agreed and when and when.remind_at and when.remind_at <= game.now:
            when.remind_at = None
            still_on = any(one.id == arranged.id for one in every(game))
            when.reminded = still_on and game.now < when.day_ends
