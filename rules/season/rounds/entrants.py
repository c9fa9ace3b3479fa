"""What pairing needs to know of a campaign: who has met, who has sat out and who leads.

A round pairs players. Each is entered under their best placed army, with the games of them all.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations, product

from rules.campaign.game import AnyGame
from rules.season.ledger import current
from rules.season.rounds.fixtures import all_play_all
from rules.season.rounds.pairing import Entrant, pair
from rules.season.standings import scored, wins

Meetings = Counter[tuple[int, int]]
"""How often each two entrants have been opponents. Each meeting is counted both ways round."""


def _ranked(game: AnyGame) -> list[wins.Placing]:
    ranked = [one for one in wins.placings(game) if not one.roster.retired]
    if scored.is_scored(game):
        positions = {row.holder: row.position for row in scored.Table(game).players()}
        ranked.sort(key=lambda one: positions[one.roster.id])
    return ranked


def _entered_as(game: AnyGame, ranked: list[wins.Placing]) -> dict[int, int]:
    """The entrant that each roster's games count for. With one army each, retiring is leaving."""
    best = {one.roster.owner: one.roster.id for one in reversed(ranked)}
    carries_on = game.settings.armies_a_player > 1
    return {
        id: best.get(army.owner, id) if carries_on or not army.retired else id
        for id, army in game.directory.rosters.items()
    }


def _meetings(games: Iterable[tuple[int, int]], entered_as: Mapping[int, int]) -> Meetings:
    return Counter((entered_as[ours], entered_as[theirs]) for ours, theirs in games)


def _fought(game: AnyGame, phase: int) -> Iterable[tuple[int, int]]:
    for battle in wins.battles_in(game, phase):
        for team, rival in permutations(battle.teams, 2) if not battle.is_void else ():
            yield from product(team.rosters, rival.rosters)


def propose(campaign: AnyGame) -> tuple[list[int], Meetings]:
    """The next round's rosters, two by two with the bye last, and which of them have met."""
    game = campaign.read_only()
    is_all_play_all = game.settings.pairing == "all-play-all"
    phase = current.season(game).phase if is_all_play_all else 0  # It starts again with each.
    ranked, rounds = _ranked(game), wins.rounds_in(game, phase)
    entered_as = _entered_as(game, ranked)
    pairs = (two for round_ in rounds for a, b in round_.pairs for two in ((a, b), (b, a)))
    paired = _meetings(pairs, entered_as)
    # A pairing that is unplayed may yet be played, so it counts as a meeting.
    met = _meetings(_fought(game, phase), entered_as) | paired

    opponents = defaultdict[int, list[int]](list)
    # A game outside the rounds is no fixture, or two others would be left without one.
    for ours, theirs in (paired if is_all_play_all else met).elements():
        opponents[ours].append(theirs)
    played = Counter(ours for ours, _ in paired.elements())
    entrants = tuple(
        Entrant(id, one.standing.allegiance, len(rounds) - played[id], tuple(opponents[id]))
        for one in ranked
        if (id := one.roster.id) == entered_as[id]
    )
    if is_all_play_all:
        return [*all_play_all(entrants)], met
    return [*pair(entrants, teams=bool(current.alliance_ids(game)))], met
