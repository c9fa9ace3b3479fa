"""`/roster counter`: a player keeps counters of their own, in public."""

from rules.campaign import own_counters
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Option, Pick, Text, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import find, signed
from rules.season.play import purse

_NEW = Option("", "A new counter")


def keep_count(game: AnyGame, ask: Ask, log: Log) -> None:
    roster = game.roster
    unit = find(game.system.units(roster), game.subject) if game.subject else None
    unit_id, title = str(unit.id) if unit else "", game.name_of(unit or roster)
    held = own_counters.of(roster, unit_id)
    offered = [*(Option(counter.name, counter.name) for counter in held), _NEW]
    now = Block(lines=[f"{counter.name}: {counter.value:,}" for counter in held])
    chosen = ask.one(title, Pick("counter", "Which counter?", offered), intro=[now])
    known = own_counters.named(roster, chosen.id, unit_id)
    hint = f"It is at {known.value:,}. Type -2 to take 2 away." if known else ""
    most, usual = limits.FIGURE, 1 if known else 0
    name, amount, why, remove = ask.form(
        known.name if known else "A new counter",
        Text("name", "Its name", default=chosen.id, when=not known),
        Number("amount", "Add how many?", low=-most, high=most, default=usual, hint=hint),
        Text("why", "What for?", optional=True, limit=200),
        YesNo("remove", "Remove this counter?", default=False, when=bool(known)),
    )
    log.title = f"Counter: {name}"
    if not known and purse.pack_counter(game, name):
        raise Refusal(f"The campaign itself keeps {name}, so give yours another name.")
    if not known and own_counters.named(roster, name, unit_id):
        raise Refusal(f"You already keep {name} here, so go back and pick it.")
    if known and remove:
        roster.own_counters.remove(known)
        purse.log_about(log, unit, f"{name} is removed, at {known.value:,}")
    elif known and not amount:
        raise Refusal("Adding 0 changes nothing, so give another amount or cancel.")
    else:
        counter = own_counters.add(roster, name, amount, unit_id)
        moved = f"{signed(amount)} {name}, now" if known else f"{name} starts at"
        purse.log_about(log, unit, f"{moved} {counter.value:,}")
    if why:
        purse.log_about(log, unit, why)
    log.offers.append(Button("Counters", do("counter", unit_id)))
