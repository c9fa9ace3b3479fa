"""The standings by a pack's score. They load no roster."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rules.campaign.game import AnyGame
from rules.engine.sheets import Block
from rules.engine.text import count, dotted, signed
from rules.season.ledger import current
from rules.season.ledger.history import as_phase_opened
from rules.season.ledger.records import Holder
from rules.season.ledger.scores import Ranked, by_counter, in_order, standings
from rules.season.ledger.totals import Ledger
from rules.season.packs import models
from rules.season.packs.identity import present_names, respelled_term
from rules.season.packs.models import ANY, Level, Pack, Term
from rules.season.packs.preview import term_name
from rules.season.standings import wins
from rules.season.standings.wins import record_text

_EARNED = "By what each has earned for their alliance"
_SUMMED = "By what their players have earned"


def is_scored(game: AnyGame) -> bool:
    pack = current.pack(game)
    return bool(pack and pack.ranks)


def lone_counter(pack: Pack) -> str:
    """The counter whose total is the whole score, if there is one."""
    term, *others = pack.score or [Term()]
    return "" if others or term.at_least or term.kind or term.worth != 1 else term.counter


def _is_places(pack: Pack) -> bool:
    return [(term.places, term.worth) for term in pack.score] == [(ANY, 1)]


def score_name(pack: Pack) -> str:
    if counter := lone_counter(pack):
        return pack.names("counters")[counter]
    return "Places held" if _is_places(pack) else "Score"


def score_text(pack: Pack, score: int) -> str:
    return f"{score_name(pack)}: {score:,}"


def name_of_term(pack: Pack, term: Term) -> str:
    return term_name(respelled_term(term, present_names(pack)))


def _raced_for(ledger: Ledger) -> models.Counter | None:
    """The counter that this phase's end will rank, unless the score already shows it."""
    pack = ledger.pack
    ranked = (award.rank_by for award in pack.awards if award.runs_in(ledger.phase))
    first = next(filter(None, ranked), "")
    is_running = pack.phase(ledger.phase) and first != lone_counter(pack)
    return pack.counter(first) if is_running else None


def _tie_breaks_needed(rows: Sequence[Ranked]) -> dict[Holder, int]:
    """For each side, how many tie-breaks it takes to part it from its neighbours on its score."""
    needed: dict[tuple[int, ...], int] = defaultdict(int)
    for above, below in pairwise(dict.fromkeys((row.score, *row.tiebreaks) for row in rows)):
        parted_at = next(at for at in range(len(above)) if above[at] != below[at])
        needed[above], needed[below] = max(needed[above], parted_at), parted_at
    return {row.holder: needed[row.score, *row.tiebreaks] for row in rows}


class Table:
    """The standings of the whole campaign or of one phase, by the score or by one counter."""

    def __init__(
        self, campaign: AnyGame, phase: int = 0, counter: models.Counter | None = None
    ) -> None:
        self._game = game = campaign.read_only()
        self.ledger = by_counter(current.ledger(game), counter) if counter else current.ledger(game)
        self._since = as_phase_opened(current.books(game), phase) if phase else None
        self._places = Counter(self.ledger.holders.values())
        self.records = self._records(phase)

    def _records(self, phase: int) -> dict[Holder, Counter[str]]:
        """An alliance has each result that was fought for it, once however many took part."""
        records, staked = wins.records(self._game, phase), current.books(self._game).stakes
        for battle in wins.battles_in(self._game, phase) if self.ledger.pack.alliances else ():
            if (stakes := staked.get(battle.number)) and battle.counts:
                sides = {(stakes.alliances.get(s.roster or 0, ""), s.team) for s in battle.seats}
                for side, team in sides:
                    records[self.ledger.alliance_ids[side]][battle.result(team)] += 1
        return records

    def alliances(self) -> list[Ranked]:
        """Those that share a position are listed by the race in hand."""
        rows = standings(self.ledger, "alliance", self._since)
        if raced := _raced_for(self.ledger):
            race = standings(by_counter(self.ledger, raced), "alliance")
            running = {row.holder: row.position for row in race}
            rows.sort(key=lambda row: (row.position, running[row.holder]))
        return rows

    def players(self) -> list[Ranked]:
        """Where alliances are what is ranked, players who have earned alike go by their results."""
        rows = standings(self.ledger, "roster", self._since)
        if self.ledger.pack.ranks == "roster":
            return rows
        merits: dict[Ranked, tuple[int, ...]] = {}
        for row in rows:
            record = self.records[row.holder]
            merits[row] = -row.position, record["won"], record["draw"]
        return [row._replace(position=position) for position, row in in_order(merits)]

    def _holdings(self, level: Level, holder: Holder) -> str:
        """What a side has, beside its score. That is no part of one phase's table."""
        pack = self.ledger.pack
        parts = [
            f"{total:,} {counter.name}"
            for counter in pack.counters
            if counter.holder == level
            and counter.id != lone_counter(pack)
            and (total := self.ledger.total(counter, holder))
        ]
        if self._places[holder] and not _is_places(pack):
            parts.append(count(self._places[holder], "place"))
        return "" if self._since else dotted(*parts)

    def _tie_break(self, row: Ranked, needed: int) -> str:
        pack, parts = self.ledger.pack, []
        for term, worth in zip(pack.tiebreak[:needed], row.tiebreaks, strict=False):
            figure = worth // (term.worth or 1)
            shown = signed(figure) if term.scores == "difference" and figure else f"{figure:,}"
            parts.append(f"{name_of_term(pack, term)} {shown}")
        return f"Tie-break: {', then '.join(parts)}" if parts else ""

    def _alliance_blocks(self) -> list[Block]:
        ledger, rows, blocks = self.ledger, self.alliances(), []
        in_play = (member for member in ledger.members.values() if not member.retired)
        playing = {(member.alliance, member.player) for member in in_play if member.player}
        sizes = Counter[Holder](alliance for alliance, _ in playing)
        needed = _tie_breaks_needed(rows)
        for row in rows:
            lines = [
                score_text(ledger.pack, row.score),
                self._tie_break(row, needed[row.holder]),
                self._holdings("alliance", row.holder),
            ]
            size, record = count(sizes[row.holder], "player"), record_text(self.records[row.holder])
            blocks.append(Block(f"{row.position}. {row.name}", lines, dotted(size, record)))
        return blocks

    def _player_blocks(self) -> list[Block]:
        ledger, rows, listed, blocks = self.ledger, self.players(), self._game.directory.rosters, []
        scored = ledger.pack.ranks == "roster" or any(row.score for row in rows)
        needed = _tie_breaks_needed(rows)
        for row in rows:
            assert isinstance(row.holder, int)
            member, score = ledger.members[row.holder], score_text(ledger.pack, row.score)
            lines = [
                dotted(score if scored else "", record_text(self.records[row.holder])),
                self._tie_break(row, needed[row.holder]),
                self._holdings("roster", row.holder),
            ]
            retired = "retired" if member.retired else ""
            small = dotted(listed[member.id].player_name, ledger.name_of(member.alliance), retired)
            blocks.append(Block(f"{row.position}. {row.name}", lines, small))
        return blocks

    def blocks(self) -> list[Block]:
        """Whoever the pack ranks comes first."""
        return [*self._ranked_blocks(), *wins.non_players(self._game, self._about_non_player)]

    def _about_non_player(self, army: int) -> list[str]:
        places = count(self._places[army], "place") if self._places[army] else ""
        return [dotted(record_text(self.records[army]), "" if self._since else places)]

    def _ranked_blocks(self) -> list[Block]:
        pack, by_player = self.ledger.pack, self._player_blocks()
        if not pack.alliances:
            return by_player
        if pack.ranks == "alliance":
            return [*self._alliance_blocks(), *_under("Players", by_player, _EARNED)]
        return [*by_player, *_under("Alliances", self._alliance_blocks(), _SUMMED)]


def _under(heading: str, blocks: Sequence[Block], small: str) -> list[Block]:
    return [Block(heading, small=small, section=True), *blocks] if blocks else []


def in_brief(ledger: Ledger) -> list[str]:
    return [f"{row.position}. {row.name}: {row.score:,}" for row in standings(ledger)]


def leaders(ledger: Ledger, most: int) -> list[Block]:
    """The head of the score, and of this phase's race. A score that waits on it is left out."""
    score = Block(score_name(ledger.pack), in_brief(ledger)[:most])
    raced = _raced_for(ledger)
    race = by_counter(ledger, raced) if raced else None
    if race is None or not any(row.score for row in standings(race)):
        return [score] if score.lines else []
    running = Block(f"The race for {score_name(race.pack)}", in_brief(race)[:most])
    return [score, running] if any(row.score for row in standings(ledger)) else [running]


def whole_standings(game: AnyGame) -> list[Block]:
    """The table and the honours, by the pack's score if it has one."""
    ranked = wins.placings(game)
    if is_scored(game):
        return [*Table(game).blocks(), *wins.honours(ranked, sides=False)]
    return [*wins.table(game, ranked), *wins.honours(ranked)]
