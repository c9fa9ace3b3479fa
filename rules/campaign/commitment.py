"""A roster is committed to its battle from its muster, or the result, until its report.

Whatever the battle depends on then stays as it is, by whichever road a change comes.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from rules.battle import seats
from rules.battle.seats import SeatMove, SeatStatus
from rules.campaign.documents import Roster, unit_number
from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target, do
from rules.engine.text import N

_FIELDS: TypeAdapter[Any] = TypeAdapter(Any)
_FREE = {"lore", "note"}
"""No battle depends on these fields, wherever they are, nor on the name of anything with an id."""


def seat_status(game: AnyGame) -> SeatStatus:
    """Where `game.roster` stands in `game.battle`."""
    # Only a live battle's side is opened, since an entry depends on whatever it opens.
    mustered = game.battle.is_live and game.side.ids_when_mustered is not None
    return seats.status_of(game.battle, game.seat, has_mustered=mustered)


def check_seat_move(game: AnyGame, move: SeatMove) -> None:
    seats.check(game.battle, game.seat, seat_status(game), move)


def mark_mustered(game: AnyGame) -> None:
    if game.side.ids_when_mustered is None:
        game.side.ids_when_mustered = game.roster.ids_made


def bind(game: AnyGame, rosters: Sequence[int]) -> None:
    """A result, or dice, commit these rosters for good."""
    for roster in rosters:
        seat = game.battle.seat(roster)
        if seat.ids_when_bound is None:
            seat.ids_when_bound = game.side_of(roster).ids_when_mustered
        if seat.ids_when_bound is None:
            seat.ids_when_bound = game.roster_of(roster).ids_made


def bind_by_dice(game: AnyGame) -> None:
    """Dice bind whoever rolled or has mustered, or withdrawing would be a way to roll again."""
    sides = {roster: game.side_of(roster) for roster in game.battle.rosters}
    mustered = [roster for roster, side in sides.items() if side.ids_when_mustered is not None]
    bind(game, [game.roster_id, *mustered])


def added_since(game: AnyGame, units: Sequence[N]) -> list[N]:
    """The units that joined the roster after it was committed to this battle."""
    ids_made = game.seat.ids_when_bound
    if ids_made is None:
        ids_made = game.side.ids_when_mustered
    if ids_made is None:
        return []
    return [unit for unit in units if unit_number(str(unit.id)) > ids_made]


def is_committed(game: AnyGame) -> bool:
    """Whether `game.roster` is held by `game.battle`."""
    return seat_status(game) in (SeatStatus.MUSTERED, SeatStatus.BOUND)


def _refusal(game: AnyGame) -> Refusal:
    battle, roster = game.battle, game.roster_id
    buttons = [Button("Report", Target("report", roster=roster, battle=battle.number), "primary")]
    if seat_status(game) is SeatStatus.MUSTERED:
        withdraw = do("withdraw", roster=roster, battle=battle.number)
        buttons.append(Button("Withdraw muster", withdraw))
    return Refusal(
        f"{game.seat.name} is committed to {battle.title}, so report that first: "
        "until then, only names can change and units be added.",
        *buttons,
    )


def holding(game: AnyGame) -> list[AnyGame]:
    """The battles that `game.roster` is committed to, each as a view of the game."""
    views = (game.about(game.roster_id, battle.number) for battle in game.reports_owed)
    return [view for view in views if is_committed(view)]


def check_free(game: AnyGame) -> None:
    if not game.replaying and (battles := holding(game)):
        raise _refusal(battles[0])


def is_at_the_table(game: AnyGame) -> bool:
    """Whether the roster is committed to a battle that has no result yet."""
    return any(view.battle.is_live for view in holding(game))


def was_already_held(game: AnyGame, moment: datetime) -> bool:
    """Whether each battle that holds the roster already had its result at this moment."""
    results = [view.battle.result_given for view in holding(game)]
    return all(given and given <= moment for given in results)


def _without_lore(value: object) -> object:
    if isinstance(value, dict):
        free = {*_FREE, "name"} if "id" in value else _FREE
        return {key: _without_lore(held) for key, held in value.items() if key not in free}
    return [_without_lore(held) for held in value] if isinstance(value, list) else value


def _units(game: AnyGame, roster: Roster) -> dict[str, object]:
    units = game.system.units(roster)
    return {str(u.id): _without_lore(_FIELDS.dump_python(u, exclude={"name"})) for u in units}


def _changes_what_fought(before: AnyGame, after: Roster) -> bool:
    was = before.roster
    if after.retired and not was.retired:
        return True
    held, now = _units(before, was), _units(before, after)
    free = {str(unit.id) for unit in added_since(before, before.system.units(was))}
    return any(now.get(unit) != fields for unit, fields in held.items() if unit not in free)


def check_changes(game: AnyGame) -> None:
    """Refuse working copies that change what the battle of any committed roster depends on."""
    before = game.read_only()
    for key, roster in [*game.copies.opened.items()]:
        is_new = key not in game.copies.loaded.stored
        if isinstance(roster, Roster) and not is_new and roster != before.roster_of(roster.id):
            for bound in holding(before.about(roster.id)):
                if _changes_what_fought(bound, roster):
                    raise _refusal(bound)
