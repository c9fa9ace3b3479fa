"""A damaged reactor's rolls, and the blast of one that explodes."""

from collections.abc import Sequence

from rules.engine.ask import Ask
from rules.engine.dice import D6
from rules.engine.log import Log
from rules.engine.questions import Maybe, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import count, told_apart
from rules.games.titans import damage
from rules.games.titans.hits import past_shields, roll_hits, settle
from rules.games.titans.models import DamageSheet, Titans
from rules.games.titans.muster import check_live, note, own_sheet, sheets_of
from rules.games.titans.rolls import Rolls, next_rolls
from rules.games.titans.tables import (
    BLAST_RADIUS,
    BLAST_STRENGTH,
    FACINGS,
    REACTOR,
    REACTOR_HOLDS_ON,
    Level,
)


def _holds(rolls: Rolls, sheet: DamageSheet, key: str, label: str, yes: str, no: str) -> bool:
    def read(faces: Sequence[int]) -> str:
        return yes if faces[0] >= REACTOR_HOLDS_ON else no

    return read(rolls.dice(key, D6, f"{sheet.name} · {label}", read=read)) == yes


def power(game: Titans, ask: Ask, log: Log) -> None:
    """At the start of a turn, each weapon needs a 4+ to be used in it."""
    sheet = own_sheet(game, ask, "Reactor roll")
    if sheet.damage.level(REACTOR) < Level.SUPERFICIAL:
        raise Refusal("Weapons roll for power only with a damaged reactor, so use them as normal.")
    mounts = [mount for mount in sheet.engine.mounts if not damage.weapon_lost(sheet, mount.id)]
    if not mounts:
        raise Refusal(f"{sheet.name} has lost every weapon, so skip the reactor roll.")
    sheet.unpowered, sheet.may_move = [], None
    rolls = next_rolls(ask, sheet, "power")
    for mount in mounts:
        powered = _holds(rolls, sheet, mount.id, mount.name, "has power", "no power")
        if not powered:
            sheet.unpowered.append(mount.id)
        log.unit(sheet.engine, f"{mount.name}: {'has power' if powered else 'no power'} this turn")


def move(game: Titans, ask: Ask, log: Log) -> None:
    """Major damage: each Movement or Assault phase needs its own 4+ to move."""
    sheet = own_sheet(game, ask, "Roll to move")
    if sheet.damage.level(REACTOR) is not Level.MAJOR:
        raise Refusal("Only Major reactor damage calls for a roll to move, so move without one.")
    rolls = next_rolls(ask, sheet, "move")
    sheet.may_move = _holds(rolls, sheet, "move", "To move", "may move", "stalls")
    log.unit(sheet.engine, "May move this phase" if sheet.may_move else "Stalls this phase")


def blast(game: Titans, ask: Ask, log: Log) -> None:
    """One 4D6 cm radius, then D6 Strength 7 hits on each engine inside.

    Only the wreck's owner rolls it: dice belong to a roster, so anyone else would get new ones.
    """
    check_live(game)
    sheets = sheets_of(game, game.battle.seats)
    due = [
        sheet
        for sheet in game.side.fielded
        if sheet.blast_due and game.subject in ("", sheet.engine.id)
    ]
    if not due:
        raise Refusal(
            "A reactor explodes once and none of yours is waiting to, so carry on with the battle."
        )
    wreck = ask.one("Reactor blast", Pick("wreck", "Whose reactor?", due))
    wreck.blast_rolled = True
    rolls = next_rolls(ask, wreck, "blast")
    radius = sum(
        rolls.dice(
            "radius",
            BLAST_RADIUS,
            f"{wreck.name} · Radius",
            read=lambda faces: f"{sum(faces)} cm",
        )
    )
    log.title = f"{wreck.name} explodes"
    log.line(f"The blast reaches {radius} cm.")

    others = [sheet for sheet in sheets if not sheet.engine.destroyed]
    facings = ask.form(
        f"Who is within {radius} cm?",
        *(
            Maybe(f"inside/{sheet.id}", name, FACINGS, none="Outside the blast")
            for sheet, name in told_apart(others)
        ),
        intro=[
            Block(lines=["For each engine inside, pick the facing that it turns to the blast."])
        ],
        inline=True,
    )
    hits = []
    for sheet, facing in zip(others, facings, strict=True):
        if facing:
            theirs = rolls.under(sheet.id)
            (number,) = theirs.dice("hits", D6, f"{sheet.name} · Hits")
            note(game, log, sheet, f"{count(number, 'hit')} at Strength {BLAST_STRENGTH}")
            through = past_shields(game, ask, log, sheet, number)
            hits += roll_hits(theirs, sheet, facing, [BLAST_STRENGTH] * through)
    settle(game, ask, log, hits, wreck.id)
    if any(not sheets_of(game, [seat]) for seat in game.battle.seats):
        log.line(f"An engine inside with no sheet takes D6 Strength {BLAST_STRENGTH} hits.")
