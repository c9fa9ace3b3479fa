"""A pack's part in a battle: its stakes, and what each report asks and earns."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rules.campaign.game import AnyGame
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Question
from rules.engine.sheets import Block
from rules.engine.text import find, listed, signed
from rules.season.battles import scores
from rules.season.ledger import current, granting
from rules.season.ledger.currency import due
from rules.season.ledger.records import Agreed, Earnings, Pay
from rules.season.ledger.totals import Earner
from rules.season.packs import asking
from rules.season.packs.identity import present_names
from rules.season.packs.models import Pack, PackAward
from rules.season.packs.names import key
from rules.season.play.joining import ask_alliance, is_unallied
from rules.season.play.places import pick_spoils
from rules.season.play.purse import pay_currency
from rules.season.play.questions import Interview, worded

_TITLE = "For the campaign"


def open_stakes(game: AnyGame) -> None:
    """A result fixes the battle's phase, its place in the order, and whom each side fought for."""
    if current.phase(game):
        stakes = current.stakes(game)
        if not stakes.phase:
            stakes.order = current.next_position(game)
        _fix_alliances(game)
        for army in (game.directory.rosters[roster] for roster in game.battle.rosters):
            others = [one.id for one in game.directory.armies_of(army.owner) if one != army]
            if others and not army.retired:
                stakes.other_armies.setdefault(army.id, others)


def _fix_alliances(game: AnyGame) -> None:
    joined = current.alliances(game)
    sides = {roster: joined.get(roster, "") for roster in game.battle.rosters}
    granting.open_stakes(current.stakes(game), current.season(game).phase, sides)


def settle_without_reports(game: AnyGame) -> None:
    """A ruling or a forfeit makes a battle count. One from before the pack still pays nothing."""
    pack = current.pack(game)
    if pack and current.stakes(game).phase and not current.stakes(game).position:
        stakes = current.stakes(game)
        open_stakes(game)
        granting.settle_stakes(pack, stakes, current.next_position(game), game.battle)
        if game.battle.forfeit:
            stakes.pays = granting.for_the_winner(stakes.pays)


class _WouldAsk(Exception):
    pass


def _stop_at_a_question(question: Question[Any]) -> None:
    """Stop before its options are drawn up, which for a map means folding the whole ledger."""
    if question.needed:
        raise _WouldAsk


def asks_nothing(game: AnyGame) -> bool:
    """Whether a pack has no question for this side's report, which is found by trying it."""
    if not game.battle.is_played:
        return False
    try:
        report(game.editable(), Ask(before_asking=_stop_at_a_question), Log())
    except _WouldAsk:
        return False
    return True


def _is_between_team_mates(game: AnyGame) -> bool:
    """A battle that counted before format 3 has no `order`, and keeps the place that it took."""
    stakes, teams = current.stakes(game), game.battle.teams
    fought_for = {key(stakes.alliances.get(roster, "")) for roster in game.battle.rosters}
    one_alliance = len(fought_for) == 1 and "" not in fought_for
    return bool(stakes.order) and one_alliance and all(team.rosters for team in teams)


def pays_currency(game: AnyGame) -> bool:
    pack = current.pack(game)
    return bool(pack and any(a.after_battle and granting.is_currency(pack, a) for a in pack.awards))


def report(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = current.pack(game)
    if pack is None:
        return
    if current.phase(game) is None:
        log.private.append(Block(small="The last phase has ended, so this scores nothing."))
        return
    stakes = current.stakes(game)
    if game.battle.confirmed and not stakes.position:  # It counted before the pack came.
        return
    position = current.next_position(game)
    # The stakes are no part of the past that a correction rewrites, so a replay only reads them.
    if not game.replaying:
        _take_sides(game, ask, log)
        granting.settle_stakes(pack, stakes, position, game.battle)
    earnings = _earned(game, ask, pack, position)
    agreed = earnings.agreed or _agreed_before(game, pack)
    for_all = [*stakes.pays, *(agreed.pays if agreed else ())]
    for line in [
        *worded(pack, granting.at_stake(pack, game.battle)),
        *worded(pack, {**(agreed.answers if agreed else {}), **earnings.answers}),
        *_granted(game, pack, [*for_all, *earnings.pays]),
        *(f"Takes {pack.names('places')[place]}" for place in earnings.picks),
        *_unsent(game, pack, earnings.answers),
    ]:
        log.line(line, _TITLE)
    if pack.places and _is_between_team_mates(game):
        log.private.append(Block(small="A game between team-mates takes no place."))
    pay_currency(game, log, earnings.paid)


def _take_sides(game: AnyGame, ask: Ask, log: Log) -> None:
    stakes = current.stakes(game)
    if not stakes.phase:
        open_stakes(game)
    elif not stakes.position:
        _fix_alliances(game)  # A side may have picked one since the result.
    if is_unallied(game) or (current.alliance(game) and game.roster_id not in stakes.alliances):
        stakes.alliances[game.roster_id] = ask_alliance(game, ask, log)


def _agreed_before(game: AnyGame, pack: Pack) -> Agreed | None:
    """Another report is read only if it could matter, since this one then depends on it."""
    if not asking.shared_questions(pack, current.phase_number(game)):
        return None
    theirs = (
        current.earnings(game, s.roster) for s in game.battle.seats if s.roster and s.reported
    )
    return next((earnings.agreed for earnings in theirs if earnings.agreed), None)


def _earned(game: AnyGame, ask: Ask, pack: Pack, position: int) -> Earnings:
    battle, team, phase = game.battle, game.seat.team, current.phase_number(game)
    before, awards = _agreed_before(game, pack), asking.battle_awards(pack, phase)
    shared = [] if before else asking.shared_questions(pack, phase)
    own = asking.own_questions(pack, phase, game.result)
    known = {**before.answers} if before else {}
    intro = [Block("As already reported", worded(pack, known))] if worded(pack, known) else []
    known |= granting.at_stake(pack, battle)
    interview = Interview(game, ask, pack, _TITLE, _payable(game, awards), known, intro)
    # A score that only the standings count is asked for once, and may be left blank.
    needed = scores.needs_a_score(game, battle.ending)
    wanted = needed or (scores.is_counted(game) and not battle.confirmed)
    unscored = battle.score is None and not game.replaying
    score = scores.score_question(game, team, when=unscored and wanted, optional=not needed)
    interview.put([*shared, *own], score)
    if score.when:
        battle.score = scores.read_score(game, team, ask[score], battle.ending)

    answers = interview.answers
    units = interview.units(granting.unit_counters(pack, awards, answers, battle, team))
    earnings = current.earnings(game, game.roster_id)
    if shared:
        given = {question.id: answers[question.id] for question in shared}
        earnings.agreed = granting.agree(pack, phase, given, granting.at_stake(pack, battle))
    earnings.answers = {question.id: answers[question.id] for question in own}
    earnings.pays = granting.earn(pack, phase, answers, units)
    if _is_between_team_mates(game):
        earnings.pays = granting.without_places(pack, earnings.pays)
        if earnings.agreed:
            earnings.agreed.pays = granting.without_places(pack, earnings.agreed.pays)
    books = partial(current.books, game)
    earnings.paid = due(pack, awards, answers, position, game.roster_id, phase, books, battle, team)
    if earnings != Earnings():
        earnings.position = position
    if granting.may_pick(earnings, battle, team):
        earnings.picks = _picks(game, ask, position)
    return earnings


def _payable(game: AnyGame, awards: Sequence[PackAward]) -> list[PackAward]:
    """The awards that this result can pay, to any side."""
    results = {game.battle.result(team.number) for team in game.battle.teams}
    return [award for award in awards if results.intersection(award.results)]


def _picks(game: AnyGame, ask: Ask, position: int) -> tuple[str, ...]:
    ledger, sides = current.ledger_once_reported(game, position), current.stakes(game).alliances
    ours, *theirs = (
        Earner(roster, ledger.alliance_ids[sides.get(roster, "")])
        for roster in (game.roster_id, *(seat.roster for seat in game.enemies))
        if roster
    )
    return pick_spoils(ask, ledger, position, ours, theirs)


def _unsent(game: AnyGame, pack: Pack, answers: asking.Answers) -> Iterator[str]:
    """Warn of each number that was typed for a place that was left blank."""
    for award in asking.battle_awards(pack, current.phase_number(game)):
        typed = isinstance(award.amount, str) and answers.get(award.amount)
        if typed and answers.get(award.at) == "":
            names = pack.names("questions")
            amount, at = names[str(award.amount)], names[award.at]
            yield f"❗ “{amount}” pays nothing, as “{at}” has no place"


def _granted(game: AnyGame, pack: Pack, pays: Sequence[Pay]) -> Iterator[str]:
    """What this side is granted. What that comes to, after caps and limits, is on the card."""
    amounts: dict[tuple[str, str, int], dict[str, int]] = {}
    for pay in pays:
        amount = granting.amount_for(pay, game.battle, game.seat.team)
        if amount and pay.build:
            yield f"{pack.names('places')[pay.place]} becomes “{pay.build}”"
        elif amount and (pay.counter or pay.place not in ("", *pack.safe_places)):
            by_unit = amounts.setdefault((pay.counter, pay.place, pay.first), {})
            by_unit[pay.unit] = by_unit.get(pay.unit, 0) + amount
    name = present_names(pack)
    for (counter_id, place_id, first), by_unit in amounts.items():
        counter, place = name("counters", counter_id), name("places", place_id)
        line = f"{signed(max(by_unit.values()))} {counter}" + (f" at {place}" if place else "")
        if "" not in by_unit:
            held = game.system.units(game.roster)
            line += f" for {listed(game.name_of(find(held, unit)) for unit in by_unit)}"
        limit = "once a phase" if first == 1 else f"the first {first} times a phase"
        yield (line if counter else f"Takes {place}") + (f" (only {limit})" if first else "")
