"""Units that fight for one battle from outside the Registry, and enrolling them afterwards."""

from collections.abc import Sequence
from operator import attrgetter

from rules.campaign.commitment import check_free
from rules.common.steps import check_room, options_for
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.text import fold, listed, tidy
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Conscript, Heresy, Unit
from rules.games.heresy.roster import spending
from rules.games.heresy.roster.changes import ask_card, check_not_barred, join
from rules.lists import read_priced_line

_MOST_REMEMBERED = 25


def _written(conscript: Conscript) -> str:
    line = f"{conscript.name}, {conscript.points}"
    return f"{line}, Unique" if conscript.unique else line


def options(conscripts: Sequence[Conscript]) -> dict[Option, Conscript]:
    return options_for(conscripts, attrgetter("id"), attrgetter("name"))


def question(game: Heresy) -> Text:
    return Text(
        "conscripts",
        "Conscripts",
        hint="From outside your Registry, one a line: Rhino, 35 or Sigismund, 230, Unique",
        default="\n".join(map(_written, game.side.conscripts)),
        optional=True,
        lines=True,
        limit=limits.NOTE,
    )


def read(game: Heresy, typed: str) -> list[Conscript]:
    found, chapter = [], game.side.chapter
    for line in filter(tidy, typed.splitlines()):
        name, points, unique = read_priced_line(line, [tables.UNIQUE])
        check_not_barred(game, name, chapter)
        found.append(Conscript(name=name, points=points, unique=bool(unique), chapter=chapter))
    return found


def outnumber(conscripts: Sequence[Conscript], army: Sequence[Unit]) -> bool:
    return bool(conscripts) and sum(c.points for c in conscripts) >= sum(u.points for u in army)


def describe(conscripts: Sequence[Conscript], army: Sequence[Unit]) -> list[str]:
    if not conscripts:
        return []
    points = sum(conscript.points for conscript in conscripts)
    lines = [f"Conscripts: {listed(conscript.name for conscript in conscripts)} ({points:,} pts)"]
    if outnumber(conscripts, army):
        lines.append("❗ Conscripts are half the army or more: it should be mainly your Registry.")
    return lines


def remember(game: Heresy, log: Log) -> None:
    """Keep this battle's Conscripts, to be enrolled later or, if Unique, barred."""
    registry, new = game.roster, game.side.conscripts
    names = {fold(conscript.name) for conscript in new}
    kept = [old for old in registry.conscripts if fold(old.name) not in names]
    kept += [c.model_copy(update={"fought_after": registry.battles}) for c in new]
    older, recent = kept[:-_MOST_REMEMBERED], kept[-_MOST_REMEMBERED:]
    still_barred = [c for c in older if c.unique and c.chapter == game.state.number]
    registry.conscripts = [*still_barred, *recent]
    for conscript in new:
        if conscript.unique:
            log.line(f"{conscript.name} is barred until the next Chapter, unless enrolled now.")


def _may_enrol_at_once(game: Heresy, conscript: Conscript) -> bool:
    return conscript.unique and conscript.fought_after == game.roster.battles


def has_new_unique(game: Heresy) -> bool:
    return any(_may_enrol_at_once(game, conscript) for conscript in game.roster.conscripts)


def enrol(game: Heresy, ask: Ask, log: Log) -> None:
    registry = game.roster
    if not registry.conscripts:
        raise Refusal("No Conscript has fought for you, so add new units with /roster add.")
    past = options(registry.conscripts)
    conscript = past[ask.one("Enrol", Pick("who", "Who?", [*past]))]
    registry.conscripts.remove(conscript)
    if not _may_enrol_at_once(game, conscript):
        check_free(game)
        spending.check_window(game, f"enrolling {conscript.name}")
    spending.pay(game, log, f"Enrol {conscript.name}", game.settings.enrol_rp)
    check_room(len(registry.units))
    unit = ask_card(game, ask, conscript.name, conscript.points)
    if conscript.unique and not unit.unique:
        unit.keywords.append(tables.UNIQUE)
    unit.invested = True
    join(game, log, unit)
