"""Attacks as arranged games: who meets whom for a place, and whose turn at it is next."""

from collections.abc import Mapping, Sequence

from rules.battle.arranged import Arranged
from rules.battle.model import Attack, Status
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.season.ledger import current
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Earner, holder_for


def unplayed(game: AnyGame) -> list[Arranged]:
    return [one for one in game.arrangements.games.values() if one.attack]


def _in_play(game: AnyGame) -> set[str]:
    """The places whose battles have begun, and do not count yet."""
    begun = game.read_only().uncounted
    return {battle.attack.place for battle in begun if battle.attack and not battle.is_void}


def places(game: AnyGame) -> set[str]:
    """The places that a battle waits for."""
    pack = current.pack(game)
    if pack is None or not pack.targets:
        return set()
    return _in_play(game) | {one.attack.place for one in unplayed(game) if one.attack}


def side_of(game: AnyGame, roster: int) -> Holder:
    """Whoever would hold what a roster takes."""
    pack, earner = current.pack(game), Earner(roster, current.alliance(game.about(roster)))
    return holder_for(pack.places_held_by, earner) if pack else roster


def defender(game: AnyGame, holder: Holder | None) -> Holder | None:
    """The holder, unless it has retired."""
    has_retired = isinstance(holder, int) and game.directory.rosters[holder].retired
    return None if has_retired else holder


def _same_player(game: AnyGame, roster: int, other: Holder | None) -> bool:
    listed = game.directory.rosters
    if not isinstance(other, int) or roster not in listed:
        return False
    return listed[roster].shares_player_with(listed[other])


def may_defend(game: AnyGame, arranged: Arranged, roster: int) -> bool:
    if not (arranged.attack and arranged.is_open):
        return False
    if any(_same_player(game, roster, one) for one in arranged.rosters):
        return False
    if arranged.attack.defended_by:
        return current.alliance(game.about(roster)) == arranged.attack.defended_by
    return side_of(game, roster) not in (side_of(game, one) for one in arranged.rosters)


def _new(game: AnyGame, attack: Attack, teams: Sequence[Sequence[int]]) -> Arranged:
    """A game that waits its turn. The attackers' teams are numbered afresh."""
    game.arrangements.challenges_made += 1
    numbers = {roster: number for number, team in enumerate(teams) for roster in team}
    arranged = Arranged(
        id=f"a{game.arrangements.challenges_made}",
        status=Status.QUEUED,
        rosters=[*numbers],
        made=game.now,
        attack=attack.model_copy(update={"teams": numbers, "defended_by": ""}),
    )
    game.arrangements.games[arranged.id] = arranged
    return arranged


def _set_against(arranged: Arranged, holder: Holder | None) -> None:
    """A roster defends its own place. For an alliance's, or for nobody's, someone steps up."""
    assert arranged.attack is not None
    if isinstance(holder, int):
        arranged.rosters.append(holder)
    elif isinstance(holder, str):
        arranged.attack.defended_by = holder
    is_complete = len(arranged.teams) > 1 and not arranged.attack.defended_by
    arranged.status = Status.ARRANGED if is_complete else Status.OPEN


def arrange(
    game: AnyGame, attack: Attack, teams: Sequence[Sequence[int]], holder: Holder | None
) -> None:
    """One game for all the attacking teams and the holder, if a battle can seat them."""
    arranged = _new(game, attack, [team[: limits.SEATS // 2] for team in teams])
    _set_against(arranged, holder)
    if len(arranged.rosters) + arranged.is_open > limits.SEATS:
        split(game, arranged)


def arrange_again(game: AnyGame, id: str, attack: Attack, fought: Sequence[int]) -> None:
    """Queue the attackers of a battle that is void."""
    game.arrangements.games[id] = Arranged(
        id=id,
        status=Status.QUEUED,
        rosters=[roster for roster in fought if roster in attack.teams],
        made=game.now,
        attack=attack.model_copy(update={"defended_by": ""}),
    )


def split(game: AnyGame, arranged: Arranged) -> None:
    """The first attacker meets the holder or, with none, the second. The rest wait their turn."""
    assert arranged.attack is not None
    attackers = [team for team in arranged.teams if team[0] in arranged.attack.teams]
    staying = 1 if arranged.sides > len(attackers) else 2
    for team in attackers[staying:]:
        arranged.rosters = [roster for roster in arranged.rosters if roster not in team]
        _new(game, arranged.attack, [team])


def call_up(game: AnyGame) -> None:
    """Once a place is decided, the next attacker in turn meets whoever then holds it."""
    games = unplayed(game)
    if not any(one.is_queued for one in games):
        return
    busy = _in_play(game) | {one.attack.place for one in games if one.attack and not one.is_queued}
    holders: Mapping[str, Holder] | None = None
    for arranged in games:
        if arranged.attack is None or arranged.attack.place in busy:
            continue
        holders = holders or current.ledger(game.read_only()).holders
        holder = defender(game, holders.get(arranged.attack.place))
        arranged.rosters = [
            one
            for one in arranged.rosters
            if side_of(game, one) != holder and not _same_player(game, one, holder)
        ]
        if not arranged.rosters:
            del game.arrangements.games[arranged.id]
        else:
            _set_against(arranged, holder)
            busy.add(arranged.attack.place)


def call_off(game: AnyGame, position: int) -> None:
    """Drop the unplayed games of the record at a position."""
    for arranged in unplayed(game):
        if arranged.attack and arranged.attack.position == position:
            del game.arrangements.games[arranged.id]
