"""The XP, honours and scars that a listed unit brings with it."""

from collections.abc import Sequence

from rules.engine.ask import Ask
from rules.engine.questions import Many
from rules.engine.tables import Row, Table, row_called
from rules.engine.text import count, dotted
from rules.games.crusade.data import offered, tables
from rules.games.crusade.data.models import BattleHonour, Crusade, Unit
from rules.games.crusade.roster.honours import relic_of
from rules.lists import ListedHonour, ListedUnit


def _row(game: Crusade, name: str, *sources: Table) -> Row:
    """The campaign's entry of this name, which knows the effect, or else the bare name."""
    rows = (row for table in sources for row in offered.faction_table(game, table).rows)
    return row_called(rows, name) or Row(name=name)


def _tier(game: Crusade, entry: ListedHonour) -> str:
    """The tier of a listed honour, if it is a relic. A spreadsheet gives every one as a trait."""

    def is_in(table: Table) -> bool:
        return row_called(offered.faction_table(game, table).rows, entry.name) is not None

    tiers = [offered.tier_of(table) for table in offered.honour_tables(game) if is_in(table)]
    known = next(filter(None, tiers), "")
    if entry.kind == "relic":
        return entry.tier or known or "Artificer"
    is_known_trait = any(map(is_in, offered.trait_tables(game)))
    return known if entry.kind == "trait" and not is_known_trait else ""


def carry_over(game: Crusade, unit: Unit, listed: ListedUnit) -> None:
    unit.xp, unit.kills, unit.battles = listed.xp, listed.kills, listed.battles_played
    unit.scars = [_row(game, scar, tables.BATTLE_SCARS) for scar in listed.scars]
    for entry in listed.honours:
        if tier := _tier(game, entry):
            row = _row(game, entry.name, *offered.honour_tables(game))
            honour = relic_of(game, unit, row, tier)
        elif entry.kind == "trait":
            row = _row(game, entry.name, *offered.trait_tables(game))
            honour = BattleHonour(kind=tables.TRAIT, rows=[row])
        else:
            row = _row(game, entry.name, tables.WEAPON_MODIFICATIONS)
            honour = BattleHonour(kind=tables.WEAPON, rows=[row])
            # Lists name each modification by itself, but two on one weapon are one honour.
            for other in unit.honours:
                if (other.kind, other.weapon, len(other.rows)) == (honour.kind, entry.weapon, 1):
                    unit.honours.remove(other)
                    honour.rows.insert(0, other.rows[0])
                    break
        honour.weapon = entry.weapon
        unit.honours.append(honour)


def _honours_missing(unit: Unit) -> int:
    earned = min(unit.rank, unit.honour_cap) if unit.gains_xp else 0
    return max(0, earned - len(unit.honours))


def ask_about_honours(ask: Ask, new: Sequence[Unit]) -> None:
    """A list may leave a unit's honours out, or the unit may have lost them."""
    short = [unit for unit in new if _honours_missing(unit)]
    question = Many(
        "owed",
        "Which are still owed Battle Honours?",
        short,
        default=[unit for unit in short if not unit.honours],
        none="None: they were lost",
        hint="Your list gives these more ranks than honours. Once they are in, pick or roll them.",
        describe=lambda unit: dotted(xp_text(unit), f"{_honours_missing(unit)} missing"),
    )
    for unit in ask.one("Ranks without honours", question):
        unit.honours_owed = _honours_missing(unit)


def xp_text(unit: Unit) -> str:
    return f"{unit.xp} XP" if unit.xp else ""


def progress_lines(unit: Unit) -> list[str]:
    lines = [
        dotted(xp_text(unit), count(unit.kills, "kill") if unit.kills else ""),
        *(f"{honour.kind}: {honour.name}" for honour in unit.honours),
        f"{count(unit.honours_owed, 'honour')} to pick" if unit.honours_owed else "",
        *(f"Battle Scar: {scar.name}" for scar in unit.scars),
        f"Enhancement: {unit.enhancement.name}" if unit.enhancement else "",
    ]
    return [line for line in lines if line]
