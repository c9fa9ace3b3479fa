"""A damaged reactor's rolls, and the blast of one that explodes."""

from rules.engine.ask import Ask
from rules.engine.dice import D6
from rules.engine.log import Log
from rules.engine.questions import Maybe, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import count, distinct
from rules.games.titans.battle import history, hits, in_play, upkeep
from rules.games.titans.battle.in_play import check_live, note, own_sheet, sheets_of
from rules.games.titans.battle.offers import offer_next
from rules.games.titans.battle.rolls import next_rolls, rolls_once_per, unfinished
from rules.games.titans.data import tables
from rules.games.titans.data.events import Hit, MoveRoll, PowerRoll
from rules.games.titans.data.models import Titans
from rules.games.titans.data.tables import BLAST_STRENGTH, FACINGS, REACTOR, Level


def power(game: Titans, ask: Ask, log: Log) -> None:
    """At the start of a turn, each weapon needs a 4+ to be used in it."""
    sheet = own_sheet(game, ask, "Reactor roll")
    if sheet.damage.level(REACTOR) < Level.SUPERFICIAL:
        raise Refusal("Weapons roll for power only with a damaged reactor, so use them as normal.")
    if not upkeep.needing_power(sheet):
        raise Refusal(f"{sheet.name} has lost every weapon, so skip the reactor roll.")
    rolls = rolls_once_per("turn", ask, sheet, "power", "for power")
    history.happen(game, ask, log, sheet, PowerRoll(key=rolls.key), rolls)
    log.unit(sheet.engine, upkeep.power_text(sheet))
    offer_next(game, log)


def move(game: Titans, ask: Ask, log: Log) -> None:
    """Major damage: each Movement or Assault phase needs its own 4+ to move."""
    sheet = own_sheet(game, ask, "Roll to move")
    if sheet.damage.level(REACTOR) is not Level.MAJOR:
        raise Refusal("Only Major reactor damage calls for a roll to move, so move without one.")
    rolls = rolls_once_per("phase", ask, sheet, "move", "to move")
    holds = upkeep.holds(rolls, sheet, "move", "To move", "may move", "stalls")
    history.happen(game, ask, log, sheet, MoveRoll(holds=holds))
    log.unit(sheet.engine, "May move this phase" if sheet.may_move else "Stalls this phase")
    offer_next(game, log)


def blast(game: Titans, ask: Ask, log: Log) -> None:
    """One 4D6 cm radius, then D6 Strength 7 hits on each engine inside.

    Only the wreck's owner rolls it: dice belong to a roster, so anyone else would get new ones.
    The last blow of a game can set one off, so it is rolled after the result too, until a report.
    """
    begun = any("blast" in unfinished(ask, sheet) for sheet in game.side.fielded)
    check_live(game, finishing=begun or not game.battle.confirmed)
    sheets = sheets_of(game, game.battle.seats)
    due = [s for s in game.side.fielded if s.blast_due and game.subject in ("", s.engine.id)]
    if not due:
        raise Refusal(
            "A reactor explodes once and none of yours is waiting to, so carry on with the battle."
        )
    wreck = ask.one("Reactor blast", Pick("wreck", "Whose reactor?", due))
    wreck.blast_rolled = True
    rolls = next_rolls(ask, wreck, "blast")
    label = f"{wreck.name} · Radius"
    radius = sum(rolls.dice("radius", tables.BLAST_RADIUS, label, read=lambda f: f"{sum(f)} cm"))
    log.title = f"{in_play.label(game, wreck)} explodes"
    log.line(f"The blast reaches {radius} cm.")

    others = [sheet for sheet in sheets if not sheet.engine.destroyed]
    names = distinct([in_play.label(game, sheet) for sheet in others])
    inside = [
        Maybe(f"inside/{sheet.id}", name, FACINGS, none="Outside the blast")
        for sheet, name in zip(others, names, strict=True)
    ]
    intro = [Block(lines=["For each engine inside, pick the facing that it turns to the blast."])]
    facings = ask.form(f"Who is within {radius} cm?", *inside, intro=intro, inline=True)
    landed = []
    for sheet, name, facing in zip(others, names, facings, strict=True):
        if facing:
            theirs = rolls.under(sheet.id)
            (number,) = theirs.dice("hits", D6, f"{name} · Hits")
            note(game, log, sheet, f"{count(number, 'hit')} at Strength {BLAST_STRENGTH}")
            scored = [Hit() for _ in range(number)]
            volley = hits.new_volley(game, theirs, facing, BLAST_STRENGTH, scored)
            volley.by = wreck.id
            history.record(game, ask, sheet, volley)
            landed += hits.land(game, theirs, log, sheet, volley)
    hits.resolve(game, ask, log, landed)
    if any(not sheets_of(game, [seat]) for seat in game.battle.seats):
        log.line(f"An engine inside with no sheet takes D6 Strength {BLAST_STRENGTH} hits.")
    offer_next(game, log)
