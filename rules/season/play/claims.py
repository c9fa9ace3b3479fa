"""Claims for painting, stories and the like. One counts at once, and can be taken back."""

from functools import partial

from rules.campaign.game import AnyGame
from rules.common.steps import reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import dotted
from rules.season.ledger import current, deeds, granting
from rules.season.ledger.books import Member
from rules.season.ledger.gain_text import log_gains
from rules.season.ledger.kinds import DEED
from rules.season.ledger.totals import Earner
from rules.season.packs import asking
from rules.season.packs.identity import written
from rules.season.packs.models import Pack
from rules.season.packs.preview import award_text
from rules.season.play.joining import ask_alliance
from rules.season.play.places import pick_spoils
from rules.season.play.purse import pay_currency
from rules.season.play.questions import Interview, worded

CLAIM = Button("Claim", do("claim"))


def on_offer(game: AnyGame) -> list[str]:
    pack = current.pack(game)
    if pack is None or current.phase(game) is None:
        return []
    return asking.open_claims(pack, current.phase_number(game))


def _terms(pack: Pack, phase: int, name: str) -> Block:
    return Block(name, [award_text(pack, a) for a in asking.claim_awards(pack, phase, name)])


def claim(game: AnyGame, ask: Ask, log: Log) -> None:
    pack, names, phase = current.pack(game), on_offer(game), current.phase_number(game)
    if pack is None or not names:
        raise Refusal(
            "There is nothing to claim just now, so ask an organiser about /organiser counters."
        )
    as_written = written(pack)
    terms = [_terms(as_written, phase, name) for name in names]
    name = ask.one("Claim", Pick("claim", "Claim what?", names), intro=terms)
    position, books = current.next_position(game), partial(current.books, game)
    deeds.check_not_used_up(pack, name, game.roster_id, phase, position, books)
    awards = asking.claim_awards(pack, phase, name)
    interview = Interview(game, ask, pack, name, awards)
    note = Text("note", "A few words about it", optional=True, limit=200)
    interview.put(asking.claim_questions(pack, phase, name), note)
    units = interview.units(granting.unit_counters(pack, awards, interview.answers))
    member = Member(game.roster_id, game.roster.name, ask_alliance(game, ask, log))

    made = deeds.claim(pack, name, member, interview.answers, phase, position, books, units)
    current.record_deed(game, made, ask[note], position)
    if granting.may_pick(made.earnings):
        side = Earner(member.id, member.alliance)
        made.earnings.picks = pick_spoils(ask, current.ledger(game), position, side, None)
    log.title = f"Claim: {name}"
    for line in filter(None, [ask[note], *worded(pack, interview.answers)]):
        log.line(line)
    notes_before = len(log.notes)
    pay_currency(game, log, made.earnings.paid)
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
    offered = [
        Option(
            id, f"{names[made.roster]}: {made.name}", dotted(record.why, f"phase {record.phase}")
        )
        for id, (record, made) in claims.items()
    ]
    chosen, why = ask.form("Take back a claim", Pick("claim", "Which claim?", offered), reason())
    record, made = claims[chosen.id]
    log.title = f"Taken back: {made.name}"
    log.line(dotted(names[made.roster], record.why))
    log.line(f"Reason: {why}")
    log.strikes = DEED.key(number=record.position)
    log.pings.append(game.directory.rosters[made.roster].player)
