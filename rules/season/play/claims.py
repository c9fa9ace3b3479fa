"""Claims for painting, building and the like. One counts at once, and can be taken back."""

from rules.campaign.game import AnyGame
from rules.common.steps import reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import dotted
from rules.season.ledger import current, granting
from rules.season.ledger.gain_text import log_gains
from rules.season.ledger.kinds import DEED
from rules.season.ledger.records import Claim
from rules.season.packs import asking
from rules.season.packs.models import Pack
from rules.season.play import attacks
from rules.season.play.joining import ask_alliance
from rules.season.play.places import pick_spoils
from rules.season.play.purse import pay_currency
from rules.season.play.questions import worded
from rules.season.play.resolving import Resolution, leave_to_battle, on_the_map, terms

CLAIM = Button("Claim", do("claim"))
WHY_FINAL = "is final because it arranged a battle, so ask an organiser to take it back"


def on_offer(game: AnyGame) -> list[str]:
    pack = current.pack(game)
    return asking.open_in(pack, current.phase_number(game), pack.claims) if pack else []


def claim(game: AnyGame, ask: Ask, log: Log) -> None:
    pack, names, phase = current.pack(game), on_offer(game), current.phase_number(game)
    if pack is None or not names:
        raise Refusal(
            "There is nothing to claim just now, so ask an organiser about /organiser counters."
        )
    name = ask.one("Claim", Pick("claim", "Claim what?", names), intro=terms(game, pack, names))
    position = current.next_position(game)
    resolution = Resolution(game, pack, position)
    note = Text("note", "A few words about it", optional=True, limit=200)
    if any(award.at and not award.counter for award in asking.claim_awards(pack, phase, name)):
        note.when = bool(ask.earlier(note.key))  # A move on the map speaks for itself.
    ask_alliance(game, ask, log)
    made = resolution.add(game.roster_id, resolution.ask_for(ask, name, note))
    if not game.replaying:
        resolution.arrange_battles()
    elif first_made := game.attached(Claim):  # Whether a battle arose is a fact.
        made.needs, made.unpaid = first_made.needs, first_made.unpaid
        leave_to_battle(made, first_made.fought_for)
    current.record_deed(game, made, ask[note], position)
    if granting.may_pick(made.earnings):
        picks = pick_spoils(ask, current.ledger(game), position, current.earner(game), None)
        made.earnings.picks = picks
        if not game.replaying:
            made.needs += resolution.not_from_other_armies(game.roster_id, picks)
    _carry_out(game, log, pack, made, ask[note])


def _carry_out(game: AnyGame, log: Log, pack: Pack, made: Claim, note: str) -> None:
    position = made.earnings.position
    log.title = f"Claim: {made.name}"
    for line in filter(None, [note, *worded(pack, made.earnings.answers)]):
        log.line(line)
    notes_before = len(log.notes)
    for line in on_the_map(pack, made):
        log.line(line)
    log.is_final = bool(made.fought_for)
    pay_currency(game, log, made.paid)
    if made.earnings.pays:
        log_gains(game, log, current.ledger(game), [position])
    if len(log.notes) == notes_before:
        log.line("It adds nothing just now.")
    log.buttons.append(Button("Take back (organisers)", do("take-back", str(position))))


def take_back(game: AnyGame, ask: Ask, log: Log) -> None:
    """The claim's entry is struck out, so whatever it paid for is worked out again."""
    claims = {
        str(record.position): (record, made)
        for record, made in (current.books(game).claims if current.pack(game) else [])
        if game.subject in ("", str(record.position))
    }
    if not claims:
        raise Refusal("No such claim stands, so there is nothing to take back.")
    names = game.directory.names
    offered = []
    for id, (record, made) in claims.items():
        hint = dotted(record.why, f"phase {record.phase}")
        offered.append(Option(id, f"{names[made.roster]}: {made.name}", hint))
    chosen, why = ask.form("Take back a claim", Pick("claim", "Which claim?", offered), reason())
    record, made = claims[chosen.id]
    log.title = f"Taken back: {made.name}"
    log.line(dotted(names[made.roster], record.why))
    log.line(f"Reason: {why}")
    attacks.call_off(game, record.position)
    log.strikes = DEED.key(number=record.position)
    log.pings.append(game.directory.rosters[made.roster].player)
