"""Correct rewrites a wrong mark or shield tap, and the sheet is then worked out again."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.common.steps import check_changed
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Option, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.engine.text import count, distinct, find
from rules.games.titans.battle import damage, history
from rules.games.titans.battle.in_play import any_own_sheet, sheets_of
from rules.games.titans.battle.levels import LEVELS, level_question, rewrite
from rules.games.titans.battle.offers import offer_next, offer_spread
from rules.games.titans.battle.rolls import next_rolls
from rules.games.titans.data.classes import Part
from rules.games.titans.data.events import Event, Mark, Repair, ShieldTap, Volley, marks_in
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import GENERATORS, HEAD, REACTOR, Level

_MISSING = Option("missing", "None: one is missing")
_SHIELDS = Part("shields", "Shields", "Shields")
_NO_DOWN, _NO_UP = Option("-", "A Shield − is missing"), Option("+", "A Shield + is missing")


class _Fault(NamedTuple):
    """A mark to rewrite. One that is missing has no event, and says No damage so far."""

    part: Part
    mark: Mark
    event: Event | None = None


def _told(game: Titans, sheet: DamageSheet, event: Event) -> str:
    """Say what an event was, for a player who has to find it again."""
    match event:
        case Mark():
            return f"{find(sheet.engine.parts, event.part).name} {event.level.label}"
        case Volley():
            names = {other.id: other.name for other in sheets_of(game, game.battle.seats)}
            return f"{count(len(event.hits), 'hit')} from {names.get(event.by, 'another engine')}"
        case ShieldTap():
            return "Shield +" if event.up else "Shield −"
        case Repair():
            return "Repairs"
    return "Reactor roll"


def _which_mark(game: Titans, ask: Ask, sheet: DamageSheet, part: Part) -> _Fault | None:
    """Find what was wrong on a location, and ask if that is in doubt. None is how it began."""
    began, now = history.start_of(sheet).damage, sheet.damage.level(part.id)
    faults: dict[Option, _Fault | None] = {}
    levels: dict[Option, Level] = {}
    if began.level(part.id) or (part.id == HEAD and began.head_gun_lost) or not sheet.history:
        start = Option("start", f"At the start: {began.level(part.id).label}")
        faults[start], levels[start] = None, began.level(part.id)
    marked = [(event, mark) for event in sheet.history for mark in marks_in(event)]
    marked = [(event, mark) for event, mark in marked if mark.part == part.id and mark.counts]
    ids = distinct([f"{mark.level.name} {event.at}" for event, mark in marked])
    for number, (id, (event, mark)) in enumerate(zip(ids, marked, strict=True), 1):
        source = "Marked by hand" if isinstance(event, Mark) else _told(game, sheet, event)
        option = Option(id, f"Mark {number}: {mark.level.label}", source)
        faults[option], levels[option] = _Fault(part, mark, event), mark.level
    likely = [option for option, level in levels.items() if level is now]
    if len(faults) > 1 or not likely:
        faults[_MISSING] = _Fault(part, Mark(part=part.id, level=Level.NONE))
    key, label = f"mark/{sheet.engine.id}/{part.id}", f"{part.name}: which mark was wrong?"
    question = Pick(key, label, [*faults], default=likely[-1] if likely else None)
    return faults[ask.one(sheet.name, question)]


def _rewrite_start(ask: Ask, sheet: DamageSheet, parts: Sequence[Part]) -> None:
    """The start has no history, so it is written as the player says, and made to add up."""
    start = history.start_of(sheet)
    was, engine = start.damage.model_copy(deep=True), sheet.engine.model_copy()
    engine.damage = start.damage
    rewrite(ask, engine, parts, is_wrong=True)
    level = start.damage.level
    newly_destroyed = max(0, start.damage.shields_destroyed - was.shields_destroyed)
    start.shields_down = max(0, start.shields_down - newly_destroyed)
    raised = [p.id for p in parts if damage.is_weapon(p.id) and was.level(p.id) < level(p.id)]
    start.spreading = [w for w in (*start.spreading, *raised) if level(w) is Level.CATASTROPHIC]
    if level(REACTOR) < Level.SUPERFICIAL:
        start.unpowered = []
    if level(REACTOR) is not Level.MAJOR:
        start.may_move = None
    if not engine.destroyed:
        start.destroyed_by = ""


def _ask_d3(ask: Ask, sheet: DamageSheet, mark: Mark) -> int:
    key, faces = f"d3/{sheet.engine.id}", ("1", "2", "3")
    d3 = Maybe(key, "Its D3 of shields", faces, none="Roll it for me", default=str(mark.d3))
    return int(ask.one(sheet.name, d3) or 0)


def _ask_spread(ask: Ask, sheet: DamageSheet, weapon: Part) -> Mark | None:
    """It is rolled before the sheet is worked out, since a later repair may go to it."""
    key, label = f"spread/{sheet.engine.id}/{weapon.id}", f"{weapon.name}: its damage spreads"
    roll = YesNo(key, label, default=True, yes="Roll where", no="I mark that myself")
    ask.form(sheet.name, roll, inline=True)
    if not ask[roll]:
        return None
    return damage.roll_spread(next_rolls(ask, sheet, "spread"), sheet, weapon.id)


def _rewrite_marks(ask: Ask, log: Log, sheet: DamageSheet, faults: Sequence[_Fault]) -> None:
    """A missing mark goes beside one that was wrong, as when the wrong location was tapped."""
    questions = [level_question(sheet.engine, f.part, f.mark.level, is_wrong=True) for f in faults]
    levels = [LEVELS[label] for label in ask.form(sheet.name, *questions)]
    wrong = [at for at, event in enumerate(sheet.history) if any(event is f.event for f in faults)]
    for (part, mark, event), level in zip(faults, levels, strict=True):
        was = mark.model_copy()
        mark.level = level
        if part.id == GENERATORS and level is Level.MAJOR:
            mark.d3 = _ask_d3(ask, sheet, mark)
        elif damage.spreads(mark) and mark != was and not isinstance(event, Volley):
            mark.spread = mark.spread or _ask_spread(ask, sheet, part)
        if event is None and level:
            sheet.history.insert(wrong[0] + 1 if wrong else len(sheet.history), mark)
        # The sheet's own change is told later. A mark under a worse one may make none.
        if mark != was and was.level is not sheet.damage.level(part.id):
            log.unit(sheet.engine, f"{part.name}, one mark: {was.level.label} → {level.label}")


def _correct_shields(game: Titans, ask: Ask, log: Log, sheet: DamageSheet) -> ShieldTap | None:
    """Take a tap out of the sheet's history, or put in a missing one and return it."""
    events, engine = sheet.history, sheet.engine
    ids = distinct([f"{event.kind} {event.at}" for event in events])
    told = [_told(game, sheet, event) for event in events]
    after = ["At the start", *(f"After: {text}" for text in told)]
    tapped = [at for at, event in enumerate(events) if isinstance(event, ShieldTap)]
    taps = {
        Option(ids[at], f"Tap {n}: {told[at]}", after[at]): at for n, at in enumerate(tapped, 1)
    }
    which = Pick(f"tap/{engine.id}", "Shields: which tap was wrong?", [*taps, _NO_DOWN, _NO_UP])
    wrong = ask.one(sheet.name, which)
    if wrong in taps:
        del events[taps[wrong]]
        log.unit(engine, f"A {told[taps[wrong]]} is taken back")
        return None
    moments = [Option(id, f"{at + 1}. {after[at]}") for at, id in enumerate(["start", *ids])]
    when = ask.one(sheet.name, Pick(f"tap-at/{engine.id}", "When was it due?", moments))
    missing = ShieldTap(up=wrong is _NO_UP, counts=False)
    events.insert(moments.index(when), missing)
    log.unit(engine, f"A missing {_told(game, sheet, missing)} is added")
    return missing


def _which_locations(sheet: DamageSheet) -> Many[Part]:
    engine = sheet.engine

    def describe(part: Part) -> str:
        return "A wrong or missing tap" if part is _SHIELDS else engine.damage.level(part.id).label

    parts = [*engine.parts, _SHIELDS] if engine.kind.shields else engine.parts
    return Many(f"parts/{engine.id}", "Correct which locations?", parts, least=1, describe=describe)


def correct(game: Titans, ask: Ask, log: Log) -> None:
    """Correct a sheet, even a destroyed engine's, until this side has reported."""
    sheet = any_own_sheet(game, ask, "Correct a sheet")
    spreading, recorded = {*history.start_of(sheet).spreading}, sheet.model_copy(deep=True).history
    parts = ask.one(sheet.name, _which_locations(sheet))
    faults = {part: _which_mark(game, ask, sheet, part) for part in parts if part is not _SHIELDS}
    _rewrite_start(ask, sheet, [part for part, fault in faults.items() if fault is None])
    _rewrite_marks(ask, log, sheet, [fault for fault in faults.values() if fault])
    added = _correct_shields(game, ask, log, sheet) if _SHIELDS in parts else None
    history.work_out_again(game, ask, log, sheet)
    if added and not added.counts:
        lacked = "down" if added.up else "up"
        raise Refusal(f"{sheet.name} had no shield {lacked} then, so pick another moment.")
    if sheet.history != recorded and not log.notes:
        log.unit(sheet.engine, "A mark is corrected, and the sheet comes out the same.")
    check_changed(log)
    if not {*history.start_of(sheet).spreading} <= spreading:
        offer_spread(log, sheet)
    offer_next(game, log)
