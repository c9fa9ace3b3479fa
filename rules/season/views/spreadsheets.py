"""The standings, the battles and the units, as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.battle.model import Battle
from rules.campaign.game import AnyGame
from rules.engine.text import told_apart
from rules.season.battles.days import zone_of
from rules.season.ledger import current
from rules.season.ledger.records import Holder, UnitHolder
from rules.season.ledger.scores import Ranked
from rules.season.packs.models import Level
from rules.season.standings import scored, wins

Row = Mapping[str, object]
"""Cells by their column's heading. A pack's columns have a prefix, so no name can hide another."""


class Spreadsheet(NamedTuple):
    name: str
    first_columns: Sequence[str]
    """It has these even with no rows. The others follow as the rows bring them."""
    rows: Sequence[Row]


def _record(record: Counter[str]) -> Row:
    return {"won": record["won"], "drawn": record["draw"], "lost": record["lost"]}


def _army(game: AnyGame, roster: int) -> Row:
    listed = game.directory.rosters[roster]
    return {"army": game.name_of(listed), "player": listed.player_name, "retired": listed.retired}


def _counters(game: AnyGame, level: str, holder: Holder) -> Row:
    pack = current.pack(game)
    return {
        f"counter: {counter.name}": current.ledger(game).total(counter, holder)
        for counter in (pack.counters if pack else ())
        if counter.holder == level
    }


def _scored_row(game: AnyGame, table: scored.Table, level: Level, row: Ranked) -> Row:
    pack = table.ledger.pack
    who: Row = {"alliance": row.name}
    if isinstance(row.holder, int):
        alliance = table.ledger.name_of(table.ledger.members[row.holder].alliance)
        who = {**_army(game, row.holder), "alliance": alliance}
    ties = (f"tie-break: {scored.name_of_term(pack, term)}" for term in pack.tiebreak)
    return {
        "position": row.position,
        **who,
        **_record(table.records[row.holder]),
        "score": row.score,
        **dict(zip(ties, row.tiebreaks, strict=True)),
        **_counters(game, level, row.holder),
    }


def _standings(game: AnyGame) -> Iterator[Row]:
    """The armies, and under them any alliances."""
    if scored.is_scored(game):
        table = scored.Table(game)
        yield from (_scored_row(game, table, "roster", row) for row in table.players())
        yield from (_scored_row(game, table, "alliance", row) for row in table.alliances())
        return
    ranked = wins.placings(game)
    for placing in ranked:
        yield {
            "position": wins.position(placing, ranked),
            **_army(game, placing.roster.id),
            "alliance": current.alliance_name(game, placing.standing.allegiance),
            **_record(placing.record),
            "score": placing.record["won"],
            "tie-break": placing.standing.score,
            **_counters(game, "roster", placing.roster.id),
        }


def _status(battle: Battle) -> str:
    if battle.counts:
        return "forfeit" if battle.forfeit else "played"
    return battle.status_note or "unreported"


def _battles(game: AnyGame) -> Iterator[Row]:
    """A row for each army or guest in each battle. A result is given only where it counts."""
    zone, pack = zone_of(game), current.pack(game)
    listed, names = game.directory.rosters, game.directory.names
    for battle in game.battles:
        stakes = current.books(game).stakes.get(battle.number) if pack else None
        phase = pack.phase(stakes.phase) if pack and stakes and stakes.phase else None
        for seat in battle.seats_by_team:
            alliance = stakes.alliances.get(seat.roster or 0, "") if stakes else ""
            enemies = (names.get(one.roster or 0, one.name) for one in battle.enemies(seat.team))
            yield {
                "battle": battle.number,
                "date": (battle.result_given or battle.opened).astimezone(zone).date(),
                "phase": phase.name if phase and current.has_phases(game) else "",
                "round": battle.round,
                "mission": battle.mission,
                "status": _status(battle),
                "side": seat.team + 1,
                "army": names.get(seat.roster or 0, seat.name),
                "player": listed[seat.roster].player_name if seat.roster else "",
                "alliance": current.alliance_name(game, alliance),
                "against": [*enemies],
                "result": battle.result(seat.team) if battle.counts else "",
                "score": battle.score[seat.team] if battle.counts and battle.score else None,
                "margin": battle.margin(seat.team) if battle.counts else None,
            }


def _units(game: AnyGame) -> Iterator[Row]:
    for roster in game.all_rosters:
        army = _army(game, roster.id)
        for unit, name in told_apart(game.system.units(roster)):
            counters = _counters(game, "unit", UnitHolder(roster.id, str(unit.id)))
            own = {column: getattr(unit, column, None) for column in game.system.unit_columns}
            yield {**army, "unit": name, **own, **counters}
        yield from ({**army, "unit": gone.name, "fate": gone.fate} for gone in roster.fallen)


def spreadsheets(campaign: AnyGame) -> list[Spreadsheet]:
    game = campaign.read_only()
    return [
        Spreadsheet("standings", ["position", "army", "player"], [*_standings(game)]),
        Spreadsheet("battles", ["battle", "date"], [*_battles(game)]),
        Spreadsheet("units", ["army", "player", "unit"], [*_units(game)]),
    ]
