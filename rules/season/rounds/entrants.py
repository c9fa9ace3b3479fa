"""What pairing needs to know of a campaign: who has met, who has sat out and who leads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations, product

from rules.campaign.documents import Round
from rules.campaign.game import AnyGame
from rules.season.ledger import current
from rules.season.rounds.fixtures import all_play_all
from rules.season.rounds.pairing import Entrant, pair
from rules.season.standings import scored, wins

Meeting = tuple[int, int]
"""Two rosters that have been opponents. Each meeting is counted both ways round."""


def _phase_that_counts(game: AnyGame) -> int:
    """All-play-all starts again with each phase. Otherwise it is 0, for the whole campaign."""
    return current.season(game).phase if game.settings.pairing == "all-play-all" else 0


def _paired(rounds: Iterable[Round]) -> Counter[Meeting]:
    return Counter(two for round_ in rounds for a, b in round_.pairs for two in ((a, b), (b, a)))


def meetings(campaign: AnyGame) -> Counter[Meeting]:
    """How often each two have met. A pairing that is unplayed may yet be played, so it counts."""
    game = campaign.read_only()
    game.load_everyone()
    phase, fought = _phase_that_counts(game), Counter[Meeting]()
    for battle in wins.battles_in(game, phase):
        for team, rival in permutations(battle.teams, 2) if not battle.is_void else ():
            fought.update(product(team.rosters, rival.rosters))
    return _by_player(game, fought) | _by_player(game, _paired(wins.rounds_in(game, phase)))


def _by_player(game: AnyGame, met: Counter[Meeting]) -> Counter[Meeting]:
    """Two players have met with every army that they have in play, whichever they brought."""
    armies = {id: ids for ids in game.directory.by_player.values() for id in ids}
    return Counter(
        two for a, b in met.elements() for two in product(armies.get(a, [a]), armies.get(b, [b]))
    )


def _entrants(game: AnyGame, met: Counter[Meeting], rounds: Sequence[Round]) -> tuple[Entrant, ...]:
    """Each player once, under their best placed army, with the games of all that they have."""
    ranked = [one for one in wins.placings(game) if not one.roster.retired]
    if scored.is_scored(game):
        positions = {row.holder: row.position for row in scored.Table(game).players()}
        ranked.sort(key=lambda one: positions[one.roster.id])
    best = {one.roster.player: one.roster.id for one in reversed(ranked)}
    entered_as = {one.roster.id: best[one.roster.player] for one in ranked}
    opponents = defaultdict[int, list[int]](list)
    for ours, theirs in met.elements():
        if entered_as.get(theirs, theirs) == theirs:
            opponents[ours].append(theirs)
    played = Counter(entered_as.get(id) for round_ in rounds for two in round_.pairs for id in two)
    return tuple(
        Entrant(id, one.standing.allegiance, len(rounds) - played[id], tuple(opponents[id]))
        for one in ranked
        if (id := one.roster.id) in best.values()
    )


def proposed_order(campaign: AnyGame, met: Counter[Meeting]) -> tuple[int, ...]:
    """The next round's rosters, two by two, with the bye last."""
    game = campaign.read_only()
    phase = _phase_that_counts(game)
    rounds = wins.rounds_in(game, phase)
    if phase:
        # A game outside the rounds is no fixture, or two others would be left without one.
        return all_play_all(_entrants(game, _by_player(game, _paired(rounds)), rounds))
    return pair(_entrants(game, met, rounds), teams=bool(current.alliance_ids(game)))
