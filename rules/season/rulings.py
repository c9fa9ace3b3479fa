"""Changing a battle that has been reported. Services then run again whatever that upsets."""

from rules.campaign.game import AnyGame
from rules.common.steps import check_changed, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.season.battles import RESULTS, ask_result, claim, decide, winner_if

ASK_RESULT = "result"
"""A subject of `amend`. It may also be a result itself, or nothing if that stays."""


def amend(game: AnyGame, ask: Ask, log: Log) -> None:
    """The part of an amendment that is not the report: whether it may be made, and the result."""
    battle, before = game.battle, game.battle.summary
    if battle.status != "played":
        raise Refusal(
            f"{battle.title} is {battle.status}, so amend it after an organiser has ruled."
        )
    if not game.seat.reported:
        raise Refusal(
            f"{game.seat.name} has no report in {battle.title}, so make one with /postbattle."
        )
    result = next((result for result in RESULTS if result == game.subject), game.result)
    if game.subject == ASK_RESULT:
        result = ask_result(game, ask)
    if result != game.result and game.player.id != game.actor:
        battle.winner, battle.claimed_by = winner_if(result, game.seat.team), None
    elif result != game.result:
        claim(game, result, log, amending=True)
    if battle.status == "played":
        log.title, log.notes = f"{battle.title}: {game.seat.name} amended", []
        if battle.summary != before:
            log.line(f"Was: {before}", "The result")
            log.line(f"Now: {battle.summary}", "The result")


def rule_on(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser keeps, changes or voids a result, or restores a void battle."""
    if not game.battle_number:
        game.battle_number = _pick_battle(game, ask)
    battle = game.battle
    rulings = [Option(str(team), f"{battle.team_name(team)} won") for team in (0, 1)]
    rulings += [Option("draw", "A draw"), Option("void", "Void it")]
    if battle.status == "disputed":
        rulings.insert(0, Option("keep", "Keep the result"))
    before = f"{battle.summary} ({battle.status})"
    ruling, why = ask.form(
        battle.title, Pick("ruling", "Ruling", rulings), reason(), intro=[Block(lines=[before])]
    )
    battle.status = "void" if ruling.id == "void" else "played"
    if ruling.id in ("0", "1", "draw"):
        battle.winner = None if ruling.id == "draw" else int(ruling.id)
    battle.claimed_by, battle.disputed_by, battle.on_record = None, None, True
    if battle.status == "played":
        decide(game)
    log.title = f"{battle.title}: ruling"
    # Format 1 could leave a report standing that a ruling had upset, which ruling again mends.
    if f"{battle.summary} ({battle.status})" != before or battle.confirmed:
        log.line(f"Was: {before}")
        log.line(
            f"Now: {battle.summary} is void." if ruling.id == "void" else f"Now: {battle.summary}."
        )
    check_changed(log)
    log.line(f"Reason: {why}")
    log.pings += [seat.player for seat in battle.seats if seat.player]


def _pick_battle(game: AnyGame, ask: Ask) -> int:
    battles = sorted(game.looking().battles, key=lambda b: (b.status != "disputed", -b.number))
    if not battles:
        raise Refusal("No battle has been fought here, so there is nothing to rule on.")
    options = [Option(str(b.number), f"{b.number}: {b.summary}", b.status) for b in battles]
    return int(ask.one("Ruling", Pick("battle", "Which battle?", options)).id)
