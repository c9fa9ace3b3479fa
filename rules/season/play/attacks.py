"""Attacks as arranged games: who meets whom for a place, and whose turn at it is next."""

from collections import defaultdict
from collections.abc import Sequence

from rules.battle.arranged import Arranged
from rules.battle.model import Attack, Status
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.season.ledger import current
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Handover, Ledger, holder_for

Holders = Sequence[Holder | None]
"""Everyone who has held a place since it was attacked, ending with its present holder."""


def _stored(game: AnyGame) -> list[tuple[Arranged, Attack]]:
    """The unplayed attacks, and those that are off and that an undo may bring back."""
    return [(one, one.attack) for one in game.arrangements.games.values() if one.attack]


def unplayed(game: AnyGame) -> list[Arranged]:
    return [one for one, _ in _stored(game) if not one.is_dropped]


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
    pack, earner = current.pack(game), current.earner(game.about(roster))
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
        attack=attack.model_copy(update={"teams": numbers, "defended_by": "", "set_aside": {}}),
    )
    game.arrangements.games[arranged.id] = arranged
    return arranged


def _set_against(game: AnyGame, arranged: Arranged, holder: Holder | None) -> None:
    """A roster defends its own place. For an alliance's, or for nobody's, someone steps up."""
    assert arranged.attack is not None
    if isinstance(holder, int):
        arranged.rosters.append(holder)
    elif isinstance(holder, str):
        arranged.attack.defended_by = holder
    is_complete = len(arranged.teams) > 1 and not arranged.attack.defended_by
    arranged.status = Status.ARRANGED if is_complete else Status.OPEN
    if len(arranged.rosters) + arranged.is_open > limits.SEATS:
        split(game, arranged)


def arrange(
    game: AnyGame, attack: Attack, teams: Sequence[Sequence[int]], holder: Holder | None
) -> None:
    """One game for all the attacking teams and the holder, if a battle can seat them."""
    _set_against(game, _new(game, attack, teams), holder)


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


def follow_the_map(game: AnyGame) -> None:
    """Keep each unplayed attack true to the map, whatever has changed it.

    Once a place is decided, the next attacker in turn meets whoever then holds it.
    """
    if not _stored(game):
        return
    ledger, in_play = current.ledger(game.read_only()), _in_play(game)
    # A game that is already on keeps its turn, even if it has to be set against a new holder.
    games = sorted(_stored(game), key=lambda one: one[0].is_queued or one[0].is_dropped)
    busy, handovers = {*in_play}, defaultdict[str, list[Handover]](list)
    for handover in ledger.handovers:
        handovers[handover.place].append(handover)
    for arranged, attack in games:
        if attack.place in in_play:
            continue
        holder = ledger.holder_of(attack.place)
        since = [one.before for one in handovers[attack.place] if one.position > attack.position]
        _queue_again_if_changed(game, arranged, attack, ledger, [*since, holder])
        if arranged.is_queued and attack.place not in busy:
            attack.held_by = holder
            _set_against(game, arranged, defender(game, holder))
        if arranged.is_open or arranged.is_agreed:
            busy.add(attack.place)


def _is_off(game: AnyGame, attack: Attack, roster: int, ledger: Ledger, holders: Holders) -> bool:
    """Whether an attacker has retired or lost its claim, or its side has since had the place."""
    if game.directory.rosters[roster].retired:
        return True
    dropped = (claim for position, claim in ledger.dropped if position == attack.position)
    if any(claim.roster == roster and attack.place in claim.fought_for for claim in dropped):
        return True
    side, defenders = side_of(game, roster), (defender(game, one) for one in holders)
    return any(one == side or _same_player(game, roster, one) for one in defenders)


def _queue_again_if_changed(
    game: AnyGame, arranged: Arranged, attack: Attack, ledger: Ledger, holders: Holders
) -> None:
    """A game is made afresh if its place is in other hands, or an attacker has gone or is back."""
    teams = {r: attack.teams[r] for r in arranged.rosters if r in attack.teams} | attack.set_aside
    set_aside = {r: team for r, team in teams.items() if _is_off(game, attack, r, ledger, holders)}
    is_on = arranged.is_open or arranged.is_agreed
    if is_on and set_aside == attack.set_aside and attack.held_by == holders[-1]:
        return
    attack.teams = {roster: team for roster, team in teams.items() if roster not in set_aside}
    attack.set_aside, attack.defended_by = set_aside, ""
    arranged.rosters, arranged.when = [*attack.teams], None
    arranged.status = Status.QUEUED if arranged.rosters else Status.VOID


def call_off(game: AnyGame, position: int) -> None:
    """Drop the unplayed games of the record at a position."""
    for arranged, attack in _stored(game):
        if attack.position == position:
            del game.arrangements.games[arranged.id]
