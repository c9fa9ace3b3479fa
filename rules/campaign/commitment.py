"""A roster is committed to its battle from its muster, or the result, until its report.

Whatever the battle depends on then stays as it is, by whichever road a change comes.
"""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target, do
from rules.engine.text import N

_FIELDS: TypeAdapter[Any] = TypeAdapter(Any)
_FREE = {"lore", "note"}
"""Fields that no battle depends on, wherever they are. So is the name of whatever has an id."""


def commit(game: AnyGame) -> None:
    if game.side.committed is None:
        game.side.committed = game.roster.ids_made


def make_final(game: AnyGame, rosters: Sequence[int]) -> None:
    """A result, or dice, commit these rosters for good."""
    for seat in map(game.battle.seat, rosters):
        if seat.roster and seat.committed is None:
            mustered = game.side_of(seat.roster).committed
            seat.committed = game.roster_of(seat.roster).ids_made if mustered is None else mustered


def added_since(game: AnyGame, units: Sequence[N]) -> list[N]:
    """Those of these units that joined after the roster was committed to this battle."""
    ids_made = game.side.committed if game.seat.committed is None else game.seat.committed
    if ids_made is None:
        return []
    return [unit for unit in units if game.roster.made_after(unit, ids_made)]


def is_committed(game: AnyGame) -> bool:
    """Whether `game.roster` is bound by `game.battle`, which it has yet to report."""
    if game.battle.status != "live" or game.seat.committed is not None:
        return True
    return game.side.committed is not None


def _refusal(game: AnyGame) -> Refusal:
    battle, roster = game.battle, game.roster_id
    buttons = [Button("Report", Target("report", roster=roster, battle=battle.number), "primary")]
    if battle.status == "live" and game.seat.committed is None:
        buttons.append(
            Button("Withdraw muster", do("withdraw", roster=roster, battle=battle.number))
        )
    return Refusal(
        f"{game.seat.name} is committed to {battle.title}, so report that first: "
        "until then, only names can change and units be added.",
        *buttons,
    )


def check_free(game: AnyGame) -> None:
    for battle in game.unreported:
        if is_committed(bound := game.about(game.roster_id, battle.number)):
            raise _refusal(bound)


def _without_lore(value: object) -> object:
    if isinstance(value, dict):
        free = {*_FREE, "name"} if "id" in value else _FREE
        return {key: _without_lore(held) for key, held in value.items() if key not in free}
    return [_without_lore(held) for held in value] if isinstance(value, list) else value


def _units(game: AnyGame, roster: Roster) -> dict[str, object]:
    units = game.system.units(roster)
    return {str(u.id): _without_lore(_FIELDS.dump_python(u, exclude={"name"})) for u in units}


def _upsets(before: AnyGame, after: Roster) -> bool:
    was = before.roster
    if after.retired and not was.retired:
        return True
    held, now = _units(before, was), _units(before, after)
    free = {str(unit.id) for unit in added_since(before, before.system.units(was))}
    return any(now.get(unit) != fields for unit, fields in held.items() if unit not in free)


def check_changes(game: AnyGame) -> None:
    """Refuse working copies that change what the battle of any committed roster depends on."""
    before = game.looking()
    for key, roster in [*game.copies.opened.items()]:
        if (
            isinstance(roster, Roster)
            and key in game.copies.loaded.stored
            and roster != before.roster_of(roster.id)
        ):
            for battle in before.about(roster.id).unreported:
                bound = before.about(roster.id, battle.number)
                if is_committed(bound) and _upsets(bound, roster):
                    raise _refusal(bound)
