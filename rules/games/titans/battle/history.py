"""A sheet is its starting point and what has happened since, so it can be worked out again.

An event has the same effect when it happens and when it is gone through again. Either way it asks
for whatever dice and choices it needs and has not had.
"""

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.text import count
from rules.games.titans.battle import damage, hits, upkeep
from rules.games.titans.battle.in_play import label, note
from rules.games.titans.battle.rolls import Rolls, late_rolls
from rules.games.titans.data import events
from rules.games.titans.data.events import Event, marks_in
from rules.games.titans.data.models import Condition, DamageSheet, Titans
from rules.games.titans.data.tables import REACTOR, Level

_MOST_EVENTS = 60
"""Beyond this the oldest becomes part of the starting point, so that a side stays small."""


def start_of(sheet: DamageSheet) -> Condition:
    """A sheet that an older format stored starts from how it stands."""
    if sheet.start is None:
        sheet.start = sheet.condition
    return sheet.start


def record(game: Titans, ask: Ask, sheet: DamageSheet, event: Event) -> None:
    """Add an event to the history, before it has any effect."""
    start_of(sheet)
    if len(sheet.history) >= _MOST_EVENTS:
        then = sheet.model_copy(update={"history": [sheet.history.pop(0)]}).model_copy(deep=True)
        _go_through(game, ask, then)
        sheet.start = then.condition
    event.at = game.now
    sheet.history.append(event)


def happen(
    game: Titans, ask: Ask, log: Log, sheet: DamageSheet, event: Event, rolls: Rolls | None = None
) -> None:
    record(game, ask, sheet, event)
    for line in _apply(game, ask, log, sheet, event, rolls):
        note(game, log, sheet, line)


def _apply(
    game: Titans, ask: Ask, log: Log, sheet: DamageSheet, event: Event, rolls: Rolls | None
) -> list[str]:
    """Give an event its effect. With no `rolls`, any dice that it lacks are a correction's."""
    match event:
        case events.Mark():
            return [damage.inflict(sheet, event), *damage.follow_up(ask, sheet, event)]
        case events.Volley():
            rolls = rolls or late_rolls(ask, sheet, event.key)
            hits.resolve(game, ask, log, hits.land(game, rolls, log, sheet, event))
        case events.ShieldTap():
            event.counts = bool(sheet.shields_down if event.up else sheet.shields_up)
            if event.counts:
                sheet.shields_down += -1 if event.up else 1
            return [damage.shields_text(sheet)]
        case events.Repair():
            rolls = rolls or late_rolls(ask, sheet, event.key)
            return upkeep.make_repairs(rolls, sheet, event, is_own=sheet.roster == game.roster_id)
        case events.PowerRoll():
            upkeep.route_power(rolls or late_rolls(ask, sheet, event.key), sheet, event)
        case events.MoveRoll():
            if sheet.damage.level(REACTOR) is Level.MAJOR:
                sheet.may_move = event.holds
    return []


def _go_through(game: Titans, ask: Ask, sheet: DamageSheet) -> None:
    sheet.condition = start_of(sheet)
    for event in sheet.history:
        for mark in marks_in(event):
            mark.counts = False
        if not sheet.engine.destroyed:
            _apply(game, ask, Log(), sheet, event, None)


def work_out_again(game: Titans, ask: Ask, log: Log, sheet: DamageSheet) -> None:
    """Bring a sheet into line with a changed history, and say what is different."""
    for event in sheet.history:
        event.at = event.at or game.now  # It has just been put in.
    before = sheet.model_copy(deep=True)
    _go_through(game, ask, sheet)
    for line in _differences(before, sheet):
        note(game, log, sheet, line)
    if before.engine.destroyed != sheet.engine.destroyed:
        announce_fate(game, log, sheet)
    if sheet.blast_rolled and sheet.damage.level(REACTOR) is not Level.CATASTROPHIC:
        _take_back_blast(game, ask, log, sheet)


def _differences(before: DamageSheet, sheet: DamageSheet) -> list[str]:
    lines = []
    for part in sheet.engine.parts:
        was, now = before.damage.level(part.id), sheet.damage.level(part.id)
        if was is not now:
            lines.append(f"{part.name} corrected: {was.label} → {now.label}")
    if damage.shields_text(before) != damage.shields_text(sheet):
        lines.append(damage.shields_text(sheet))
    if before.damage.head_gun_lost != sheet.damage.head_gun_lost:
        lines.append("Head gun lost" if sheet.damage.head_gun_lost else "Head gun restored")
    if before.unpowered != sheet.unpowered:
        lines.append(upkeep.power_text(sheet))
    if before.may_move is not None and sheet.may_move is None:
        lines.append("Its roll to move no longer counts")
    if (through := _hits_not_stopped(sheet) - _hits_not_stopped(before)) > 0:
        lines.append(f"No shield was up for {count(through, 'hit')} marked by hand: use Take a hit")
    return lines


def _hits_not_stopped(sheet: DamageSheet) -> int:
    taps = (event for event in sheet.history if isinstance(event, events.ShieldTap))
    return sum(not (tap.up or tap.counts) for tap in taps)


def _take_back_blast(game: Titans, ask: Ask, log: Log, wreck: DamageSheet) -> None:
    """Take its hits off every side that has not reported. Its dice would come back the same."""
    wreck.blast_rolled = False
    wreck.rolled["blast"] = wreck.rolled.get("blast", 1) - 1
    note(game, log, wreck, "Its blast is taken back. Correct any of its hits that still show.")
    for seat in game.battle.waiting:
        for sheet in game.side_of(seat.roster or 0).sheets:
            kept = [event for event in sheet.history if not _is_blast_of(wreck, event)]
            if len(kept) < len(sheet.history):
                sheet.history = kept
                work_out_again(game, ask, log, sheet)


def _is_blast_of(wreck: DamageSheet, event: Event) -> bool:
    return isinstance(event, events.Volley) and event.key.startswith(f"{wreck.id}/blast/")


def announce_fate(game: Titans, log: Log, sheet: DamageSheet) -> None:
    """A kill that is given or taken away by hand is a post, which calls the other players."""
    if not log.pings:
        fate = "is destroyed" if sheet.engine.destroyed else "is not destroyed"
        log.title = f"{label(game, sheet)} {fate}"
        log.pings += game.battle.players
