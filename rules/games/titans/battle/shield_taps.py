"""Correcting a shield that was marked down or up by mistake, or was never marked."""

from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.text import find
from rules.games.titans.battle.history import source
from rules.games.titans.data.events import Event, Mark, ShieldTap
from rules.games.titans.data.models import DamageSheet, Titans

_NO_DOWN, _NO_UP = Option("-", "A Shield − is missing"), Option("+", "A Shield + is missing")


def _told(game: Titans, sheet: DamageSheet, event: Event) -> str:
    if isinstance(event, Mark):
        return f"{find(sheet.engine.parts, event.part).name} {event.level.label}"
    return source(game, event)


def correct_shields(game: Titans, ask: Ask, log: Log, sheet: DamageSheet) -> ShieldTap | None:
    """Take a tap out of the sheet's history, or put in a missing one and return it."""
    events, engine = sheet.history, sheet.engine
    told = [_told(game, sheet, event) for event in events]
    after = ["At the start", *(f"After: {text}" for text in told)]
    tapped = [at for at, event in enumerate(events) if isinstance(event, ShieldTap)]
    taps = [Option(str(at), f"Tap {n}: {told[at]}", after[at]) for n, at in enumerate(tapped, 1)]
    which = Pick(f"tap/{engine.id}", "Shields: which tap was wrong?", [*taps, _NO_DOWN, _NO_UP])
    wrong = ask.one(sheet.name, which)
    if wrong in taps:
        log.unit(engine, f"A {source(game, events.pop(int(wrong.id)))} is taken back")
        return None
    moments = [Option(str(at), f"{at + 1}. {text}") for at, text in enumerate(after)]
    when = ask.one(sheet.name, Pick(f"tap-at/{engine.id}", "When was it due?", moments))
    missing = ShieldTap(up=wrong is _NO_UP, counts=False)
    events.insert(int(when.id), missing)
    log.unit(engine, f"A missing {source(game, missing)} is added")
    return missing
