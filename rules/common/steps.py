"""Steps that procedures of every system take in the same way."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, report
from rules.engine.tables import Row, Table
from rules.engine.text import N, Named, find, fold, tidy

T = TypeVar("T")


class HasSubject(Protocol):
    """The part of a `Game` that says what its command or control named."""

    subject: str


def roster_name(game: AnyGame) -> Text:
    """The first question of `create`. A name given with the command is not asked again."""
    label = f"{game.system.roster_word} name"
    return Text("name", label, default=game.subject, when=not tidy(game.subject))


def pick_unit(
    game: HasSubject,
    ask: Ask,
    title: str,
    units: Sequence[N],
    *,
    describe: Callable[[N], str] | None = None,
    none: str = "There are no units here yet, so add one with /roster add.",
) -> N:
    """The unit that the command or button named, or else the one that the player picks."""
    if not units:
        raise Refusal(none)
    if game.subject:
        return find(units, game.subject)
    return ask.one(title, Pick("unit", "Which unit?", units, describe=describe))


def options_for(
    items: Iterable[T], what_it_is: Callable[[T], str], name: Callable[[T], str]
) -> dict[Option, T]:
    """An option for each item, known by what the item is. Two that are alike are numbered."""
    seen: Counter[str] = Counter()
    options = {}
    for item in items:
        id = what_it_is(item)
        seen[id] += 1
        options[Option(f"{id} #{seen[id]}", name(item))] = item
    return options


def forget_fallen(roster: Roster, name: str, unit: str = "") -> None:
    """Take someone who has come back off the roll of the fallen, by id where both have one."""
    for at, fallen in reversed([*enumerate(roster.fallen)]):
        is_same = fallen.unit == unit if fallen.unit and unit else fallen.name == name
        if is_same:
            del roster.fallen[at]
            return


def check_room(held: int, adding: int = 1) -> None:
    if held + adding > limits.UNITS:
        raise Refusal(f"A roster holds {limits.UNITS} units, so remove some with /roster remove.")


def check_reported(game: AnyGame) -> None:
    """Refuse while the roster owes the report of a battle before this one."""
    for battle in game.unreported:
        earlier = not game.battle_number or battle.number < game.battle_number
        if earlier and not game.has_empty_report(battle):
            raise Refusal(
                f"{battle.title} ({battle.summary}) still needs your report, so finish that first.",
                Button(f"Report battle {battle.number}", report(battle.number), "primary"),
            )


def check_live(game: AnyGame, refusal: str, label: str = "Report") -> None:
    """Refuse what belongs at the table once the battle has a result, and lead to the report."""
    if not game.battle.is_live:
        raise Refusal(refusal, Button(label, report(game.battle_number), "primary"))


def one_of(held: Iterable[Row]) -> Callable[[Row], bool]:
    """Make a test for being one of these rows, however they have since been reworded."""
    ids = {fold(row.id) for row in held}
    return lambda row: fold(row.id) in ids


def once_each(rows: Iterable[Row]) -> list[Row]:
    """Drop the repeats of a row, whatever it was called. Its last wording stands for it."""
    return list({fold(row.id): row for row in rows}.values())


def pick_or_type(
    game: AnyGame,
    ask: Ask,
    key: str,
    title: str,
    table: Table,
    *,
    barred: Callable[[Row], bool] = lambda row: False,
) -> Row:
    """Ask for an entry of a campaign's table. One that is typed is offered from then on."""
    rows = [row for row in game.table(table).rows if not barred(row)]
    listed = Maybe(key, table.name, rows, none="Type another", describe=lambda row: row.effect)
    if row := ask.one(title, listed):
        return row
    name, effect = ask.form(
        title,
        Text(f"{key}/name", "Name"),
        Text(f"{key}/effect", "Effect, in a few words", optional=True, limit=limits.NOTE),
    )
    row = game.learn(table, Row(name=name, effect=effect))
    if barred(row):
        raise Refusal(f"{row.name} can't be taken here, so choose another.")
    return row


def reason() -> Text:
    """The question that every correction by an organiser asks."""
    return Text("reason", "Reason", hint="Everyone will see it.", limit=200)


def log_change(log: Log, unit: Named | None, what: str, before: object, after: object) -> None:
    """Log `what: before → after`, if they differ."""
    if before != after:
        text = f"{what}: {_shown(before)} → {_shown(after)}"
        if unit is None:
            log.line(text)
        else:
            log.unit(unit, text)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    return str(value) if value else "none"


def check_changed(log: Log) -> None:
    if not log.notes:
        raise Refusal("Nothing is different, so change something or cancel.")


def for_faction(game: AnyGame, table: Table, faction: str) -> Table:
    """Give the table with what this faction has typed from its book, which no other is offered.

    A roster that names no faction counts as a faction of its own.
    """
    own = "".join(filter(str.isalnum, fold(faction))) or f"#{game.roster_id}"
    return game.table(replace(game.table(table), id=f"{table.id}/{own}"))
