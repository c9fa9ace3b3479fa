"""The standings by a pack's score. They load no roster."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rules.campaign.game import AnyGame
from rules.engine.sheets import Block
from rules.engine.text import count, dotted
from rules.season.ledger import current
from rules.season.ledger.books import Books
from rules.season.ledger.records import Holder
from rules.season.ledger.scores import Ranked, standings
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import ANY, Pack
from rules.season.standings import wins
from rules.season.standings.wins import record_text, results

Records = dict[Holder, Counter[str]]

_EARNED = "By what each has earned for their alliance"
_SUMMED = "By what their players have earned"


def is_scored(game: AnyGame) -> bool:
    pack = current.pack(game)
    return bool(pack and pack.ranks)


def _lone_counter(pack: Pack) -> str:
    """The counter whose total is the whole score, if there is one."""
    term, *others = pack.score
    return "" if others or term.at_least or term.kind or term.worth != 1 else term.counter


def _is_places(pack: Pack) -> bool:
    return [(term.places, term.worth) for term in pack.score] == [(ANY, 1)]


def score_name(pack: Pack) -> str:
    return pack.names("counters")[_lone_counter(pack)] or (
        "Places held" if _is_places(pack) else "Score"
    )


def score_text(pack: Pack, score: int) -> str:
    return f"{score_name(pack)}: {score:,}"


def _holdings(ledger: Ledger, level: str, places: Counter[Holder], holder: Holder) -> str:
    """What a side has, beside its score."""
    pack = ledger.pack
    parts = [
        f"{total:,} {counter.name}"
        for counter in pack.counters
        if counter.holder == level
        and counter.id != _lone_counter(pack)
        and (total := ledger.total(counter, holder))
    ]
    if places[holder] and not _is_places(pack):
        parts.append(count(places[holder], "place"))
    return dotted(*parts)


def _records(game: AnyGame, books: Books, ledger: Ledger) -> Records:
    """An alliance has each result that was fought for it, once however many of it took part."""
    records: Records = defaultdict(Counter)
    for _, roster, result in results(game, books.battles):
        records[roster][result] += 1
    for battle in books.battles if ledger.pack.alliances else ():
        if (stakes := books.stakes.get(battle.number)) and battle.counts:
            for side, team in {(stakes.alliances.get(s.roster or 0), s.team) for s in battle.seats}:
                records[ledger.alliance_ids[side or ""]][battle.result(team)] += 1
    return records


def _players(ledger: Ledger, records: Records) -> list[Ranked]:
    """Where alliances are what is ranked, players who have earned alike go by their results."""
    rows = standings(ledger, "roster")
    if ledger.pack.ranks == "roster":
        return rows

    def merit(row: Ranked) -> tuple[int, int, int]:
        return row.position, -records[row.holder]["won"], -records[row.holder]["draw"]

    positions: dict[tuple[int, int, int], int] = {}
    return [
        row._replace(position=positions.setdefault(merit(row), at))
        for at, row in enumerate(sorted(rows, key=merit), 1)
    ]


def players(game: AnyGame) -> list[Ranked]:
    ledger = current.ledger(game)
    return _players(ledger, _records(game, current.books(game), ledger))


def _alliance_blocks(ledger: Ledger, records: Records, places: Counter[Holder]) -> list[Block]:
    sizes = Counter[Holder](m.alliance for m in ledger.members.values() if not m.retired)
    return [
        Block(
            f"{row.position}. {row.name}",
            [score_text(ledger.pack, row.score), _holdings(ledger, "alliance", places, row.holder)],
            dotted(count(sizes[row.holder], "player"), record_text(records[row.holder])),
        )
        for row in standings(ledger, "alliance")
    ]


def _player_blocks(
    game: AnyGame, ledger: Ledger, records: Records, places: Counter[Holder]
) -> list[Block]:
    rows, listed, blocks = _players(ledger, records), game.directory.rosters, []
    scored = ledger.pack.ranks == "roster" or any(row.score for row in rows)
    for row in rows:
        assert isinstance(row.holder, int)
        member, score = ledger.members[row.holder], score_text(ledger.pack, row.score)
        lines = [
            dotted(score if scored else "", record_text(records[row.holder])),
            _holdings(ledger, "roster", places, row.holder),
        ]
        retired = "retired" if member.retired else ""
        small = dotted(listed[member.id].player_name, ledger.name_of(member.alliance), retired)
        blocks.append(Block(f"{row.position}. {row.name}", lines, small))
    return blocks


def blocks(campaign: AnyGame) -> list[Block]:
    """Whoever the pack ranks comes first."""
    game = campaign.read_only()
    ledger = current.ledger(game)
    records, places = _records(game, current.books(game), ledger), Counter(ledger.holders.values())
    by_player = _player_blocks(game, ledger, records, places)
    if not ledger.pack.alliances:
        return by_player
    by_alliance = _alliance_blocks(ledger, records, places)
    if ledger.pack.ranks == "alliance":
        return [*by_alliance, *_under("Players", by_player, _EARNED)]
    return [*by_player, *_under("Alliances", by_alliance, _SUMMED)]


def _under(heading: str, blocks: Sequence[Block], small: str) -> list[Block]:
    return [Block(heading, small=small, section=True), *blocks] if blocks else []


def in_brief(ledger: Ledger) -> list[str]:
    return [f"{row.position}. {row.name}: {row.score:,}" for row in standings(ledger)]


def whole_standings(game: AnyGame) -> list[Block]:
    """The table and the honours, by the pack's score if it has one."""
    ranked = wins.placings(game)
    if is_scored(game):
        return [*blocks(game), *wins.honours(ranked, sides=False)]
    return [*wins.table(ranked), *wins.honours(ranked)]
