"""Who leads: wins, then draws, then the system's own score."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from rules.battle.model import Battle, Result
from rules.campaign.documents import Roster, Round
from rules.campaign.game import AnyGame
from rules.campaign.system import Standing
from rules.engine.sheets import Block
from rules.engine.text import count, dotted
from rules.season.ledger import current
from rules.season.ledger.records import Holder

_MOST_DECORATED = 5


def record_text(record: Counter[str]) -> str:
    words = {"won": "won", "draw": "drawn", "lost": "lost"}
    return ", ".join(f"{record[r]} {word}" for r, word in words.items() if record[r]) or "no games"


@dataclass(frozen=True, slots=True)
class Placing:
    roster: Roster
    name: str
    record: Counter[str]
    standing: Standing

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.record["won"], self.record["draw"], self.standing.score


def battles_in(game: AnyGame, phase: int) -> Sequence[Battle]:
    """The battles of one phase or, with 0, of the whole campaign."""
    if current.pack(game) is None:
        return game.battles
    books = current.books(game)
    phases = {number: stakes.phase for number, stakes in books.stakes.items()}
    return [battle for battle in books.battles if phase in (0, phases.get(battle.number) or 1)]


def rounds_in(game: AnyGame, phase: int) -> list[Round]:
    """The same for rounds. One of a phase whose opening was undone belongs to the one before."""
    now = current.season(game).phase
    return [round_ for round_ in game.campaign.rounds if phase in (0, min(round_.phase, now))]


def results(game: AnyGame, phase: int = 0) -> Iterator[tuple[datetime, int, Result]]:
    """When each roster got each result that counts, byes included."""
    for battle in battles_in(game, phase):
        for seat in battle.seats if battle.counts else ():
            if seat.roster:
                yield battle.result_given or battle.opened, seat.roster, battle.result(seat.team)
    for round_ in rounds_in(game, phase):
        if round_.bye and round_.bye_wins:
            yield round_.opened, round_.bye, "won"


def records(game: AnyGame, phase: int) -> defaultdict[Holder, Counter[str]]:
    """By roster, how many of each result it has."""
    counted = defaultdict[Holder, Counter[str]](Counter)
    for _, roster, result in results(game, phase):
        counted[roster][result] += 1
    return counted


def placings(game: AnyGame, phase: int = 0, *, non_player: bool = False) -> list[Placing]:
    """The players' armies, or else the others, best first. A retired one needs a result."""
    game = game.read_only()
    game.load_everyone()
    record, pack, joined = records(game, phase), current.pack(game), current.alliances(game)
    alliances = pack.names("alliances") if pack and pack.alliances else None

    def standing(roster: int) -> Standing:
        """A pack's alliances take the place of the game's allegiances."""
        own = game.system.standing(game.about(roster))
        if phase:  # A game's own score is the whole campaign's.
            own = replace(own, score=0, score_text="")
        return replace(own, allegiance=alliances[joined.get(roster, "")]) if alliances else own

    names = game.directory.names
    listed = [
        Placing(roster, names[roster.id], record[roster.id], standing(roster.id))
        for roster in game.all_rosters
        if roster.non_player == non_player and (record[roster.id] or not roster.retired)
    ]
    return sorted(listed, key=lambda placing: placing.merit, reverse=True)


def race(game: AnyGame) -> dict[int, list[float]]:
    """Each roster's running total after each of its games: 1 for a win, a half for a draw."""
    totals: dict[int, list[float]] = {}
    for _, roster, result in sorted(results(game), key=lambda entry: entry[0]):
        line = totals.setdefault(roster, [0])
        line.append(line[-1] + {"won": 1, "draw": 0.5, "lost": 0}[result])
    return totals


def position(placing: Placing, ranked: Sequence[Placing]) -> int:
    return 1 + sum(other.merit > placing.merit for other in ranked)


def table(game: AnyGame, ranked: Sequence[Placing], phase: int = 0) -> list[Block]:
    blocks = []
    for placing in ranked:
        roster, standing = placing.roster, placing.standing
        level = {other.standing.score for other in ranked if other.merit[:2] == placing.merit[:2]}
        score = f"{standing.score_text} (tie-break)" if len(level) > 1 else standing.score_text
        line = dotted(record_text(placing.record), score)
        small = dotted(roster.player_name, standing.allegiance, "retired" if roster.retired else "")
        blocks.append(Block(f"{position(placing, ranked)}. {placing.name}", [line], small))
    armies = non_players(game, lambda army: [record_text(records(game, phase)[army])])
    return [*blocks, *armies]


def non_players(game: AnyGame, lines: Callable[[int], list[str]]) -> list[Block]:
    """The non-player armies in play, which come under the table and have no position in it."""
    armies = [army for army in game.directory.active if army.non_player]
    return [Block(game.name_of(a), lines(a.id), f"Run by {a.player_name}") for a in armies]


def honours(ranked: Sequence[Placing], *, sides: bool = True) -> list[Block]:
    """Totals by side, the most decorated units, commendations and the fallen."""
    teams: dict[str, list[Placing]] = {}
    for placing in ranked if sides else ():
        if placing.standing.allegiance:
            teams.setdefault(placing.standing.allegiance, []).append(placing)
    totals = {side: sum((p.record for p in team), Counter[str]()) for side, team in teams.items()}
    heroes = [(hero, p.name) for p in ranked for hero in p.standing.heroes if hero.merit > 0]
    heroes.sort(key=lambda pair: -pair[0].merit)
    sections = {
        "By side": [
            f"{side}: {record_text(totals[side])} ({count(len(teams[side]), 'roster')})"
            for side in sorted(totals, key=lambda side: -totals[side]["won"])
        ],
        "Most decorated": [
            f"{hero.detail} · {hero.name} ({army})" for hero, army in heroes[:_MOST_DECORATED]
        ],
        "Commended": [f"{p.name}: {why}" for p in ranked for why in p.roster.commendations],
        "The fallen": [
            f"{unit.name} ({p.name}): {unit.fate}" for p in ranked for unit in p.roster.fallen
        ],
    }
    return [Block(heading, lines) for heading, lines in sections.items() if lines]
