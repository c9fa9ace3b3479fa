"""Who leads: wins, then draws, then the system's own score."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from rules.battle.model import Battle, Result
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame
from rules.campaign.system import Standing
from rules.engine.sheets import Block
from rules.engine.text import count, dotted
from rules.season.ledger import current

_MOST_DECORATED = 5


def record_text(record: Counter[str]) -> str:
    words = {"won": "won", "draw": "drawn", "lost": "lost"}
    return ", ".join(f"{record[r]} {word}" for r, word in words.items() if record[r]) or "no games"


@dataclass(frozen=True, slots=True)
class Place:
    roster: Roster
    name: str
    record: Counter[str]
    standing: Standing

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.record["won"], self.record["draw"], self.standing.score


def results(game: AnyGame, battles: Iterable[Battle]) -> Iterator[tuple[datetime, int, Result]]:
    """When each roster got each result that counts, byes included."""
    for battle in battles:
        for seat in battle.seats if battle.counts else ():
            if seat.roster:
                yield battle.opened, seat.roster, battle.result(seat.team)
    for round_ in game.campaign.rounds:
        if round_.bye and round_.bye_wins:
            yield round_.opened, round_.bye, "won"


def places(game: AnyGame) -> list[Place]:
    """Best first. A retired roster stays listed if it has any result."""
    game = game.read_only()
    game.load_everyone()
    records: dict[int, Counter[str]] = defaultdict(Counter)
    for _, roster_id, result in results(game, game.battles):
        records[roster_id][result] += 1
    joined = current.alliances(game) if current.alliance_names(game) else None

    def standing(roster: int) -> Standing:
        """A pack's alliances take the place of the game's allegiances."""
        own = game.system.standing(game.about(roster))
        return own if joined is None else replace(own, allegiance=joined.get(roster, ""))

    listed = [
        Place(
            roster,
            game.name_of(roster),
            records[roster.id],
            standing(roster.id),
        )
        for roster in game.all_rosters
        if records[roster.id] or not roster.retired
    ]
    return sorted(listed, key=lambda place: place.merit, reverse=True)


def race(game: AnyGame) -> dict[int, list[float]]:
    """Each roster's running total after each of its games: 1 for a win, a half for a draw."""
    totals: dict[int, list[float]] = {}
    for _, roster, result in sorted(results(game, game.battles), key=lambda entry: entry[0]):
        line = totals.setdefault(roster, [0])
        line.append(line[-1] + {"won": 1, "draw": 0.5, "lost": 0}[result])
    return totals


def position(place: Place, ranked: Sequence[Place]) -> int:
    return 1 + sum(other.merit > place.merit for other in ranked)


def table(ranked: Sequence[Place]) -> list[Block]:
    blocks = []
    for place in ranked:
        roster, standing = place.roster, place.standing
        blocks.append(
            Block(
                f"{position(place, ranked)}. {place.name}",
                [dotted(record_text(place.record), standing.score_text)],
                dotted(
                    roster.player_name, standing.allegiance, "retired" if roster.retired else ""
                ),
            )
        )
    return blocks


def honours(ranked: Sequence[Place], *, sides: bool = True) -> list[Block]:
    """Totals by side, the most decorated units, commendations and the fallen."""
    teams: dict[str, list[Place]] = {}
    for place in ranked if sides else ():
        if place.standing.allegiance:
            teams.setdefault(place.standing.allegiance, []).append(place)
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
