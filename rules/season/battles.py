"""A battle's header: who fought, who won, and what happens when the players disagree."""

from rules.campaign import commitment
from rules.campaign.documents import Battle, Result
from rules.campaign.game import AnyGame
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, battle_story, do, report
from rules.season import outcomes
from rules.season.outcomes import RESULTS, Outcome, Score
from rules.season.play import reporting


def post_battle(game: AnyGame, ask: Ask, log: Log) -> None:
    """What every report has in common, around the system's own `postbattle`."""
    battle = game.battle
    check_reported(game)
    if battle.status == "live":
        raise Refusal(f"{battle.title} has no result yet, so give it with /postbattle.")
    if battle.status == "disputed":
        raise Refusal(f"{battle.title} is disputed, so report it once an organiser has ruled.")
    log.title = f"{battle.title}: {game.result} v {battle.team_name(1 - game.seat.team)}"
    own = game.system.action("postbattle")
    assert own is not None
    ask.claim_waiting_secrets(game.occasion)
    # The pack asks last, unless it pays a currency that the game's own summary has to include.
    steps = [own.run, reporting.report]
    for step in reversed(steps) if reporting.pays_currency(game) else steps:
        step(game, ask, log)
    game.seat.reported, battle.on_record = game.now, True
    log.offers.append(Button("Add a story", battle_story()))


def decide(game: AnyGame) -> None:
    """The battle has a result, so it is too late to change a roster or roll a secret for it."""
    if game.battle.decided is None:
        reporting.open_stakes(game)
    game.battle.decided = game.battle.decided or game.now
    commitment.make_final(game, game.battle.rosters)


def claim(
    game: AnyGame, result: Result, log: Log, score: Score | None = None, *, amending: bool = False
) -> None:
    """Take one side's word for the result, or call the organiser if it contradicts the other's.

    `score` has this side's first.
    """
    battle, team = game.battle, game.seat.team
    winner, score = Outcome(result).winner(team), outcomes.turned(score, team)
    relied_on = any(s.reported and not (amending and s is game.seat) for s in battle.seats)
    if battle.status == "live":
        battle.status, battle.winner, battle.claimed_by = "played", winner, team
        battle.score = score
        decide(game)
    elif winner == battle.winner:
        if battle.disputed_by == team:
            _withdraw(battle, log)
        if score and score != battle.score:
            _rescore(battle, score, log, theirs=battle.claimed_by != team or relied_on)
    elif battle.claimed_by == team and not relied_on:
        battle.status, battle.winner, battle.disputed_by = "played", winner, None
        battle.score = score
        log.title = f"{battle.title}: result corrected"
        log.line(f"{battle.summary_with_score}.")
    elif battle.status != "disputed":
        says = "it was a draw" if result == "draw" else f"they {result}"
        _call_organisers(game, f"{game.seat.name} says {says}.", log)


def _rescore(battle: Battle, score: Score, log: Log, *, theirs: bool) -> None:
    if battle.score and theirs:
        raise Refusal(
            f"The card says that {battle.summary_with_score}, so leave out your score, "
            "or dispute it.",
            Button("Report my side", report(battle.number), "primary"),
            Button("Dispute", do("dispute", battle=battle.number)),
        )
    corrected, battle.score = bool(battle.score), score
    if corrected:
        log.title = f"{battle.title}: score corrected"
        log.line(f"{battle.summary_with_score}.")


def change_result(game: AnyGame, ask: Ask, log: Log) -> None:
    result = ask_result(game, ask)
    claim(game, result, log, ask_score(game, ask, result, when=bool(game.battle.score)))


def ask_score(game: AnyGame, ask: Ask, result: Result, *, when: bool) -> Score | None:
    """This side's first. It has to be given where a margin pays."""
    needed = result != "draw" and outcomes.margin_matters(game)
    question = outcomes.score_question(game, game.seat.team, when=when, optional=not needed)
    if result != game.result:
        question.default = ""
    return outcomes.answered(ask.one(game.battle.title, question), result).score


def ask_result(game: AnyGame, ask: Ask) -> Result:
    chosen = ask.one(game.battle.title, Pick("result", "How did it end?", [*RESULTS.values()]))
    return next(result for result, label in RESULTS.items() if label == chosen)


def withdraw_muster(game: AnyGame, ask: Ask, log: Log) -> None:
    battle = game.battle
    if battle.status != "live" or game.seat.committed is not None:
        raise Refusal(
            f"{battle.title} has a result or dice, so report it, or ask an organiser to void it.",
            Button("Report", report(battle.number), "primary"),
        )
    if game.side.committed is None:
        raise Refusal(f"You have not mustered for {battle.title}, so there is nothing to withdraw.")
    game.freeze_side()
    log.title = f"{battle.title}: muster withdrawn"
    log.line(f"{game.seat.name} is free to change. Its muster and tallies are cleared.")
    if game.system.action("muster"):
        log.offers.append(Button("Muster", do("muster")))


def dispute(game: AnyGame, ask: Ask, log: Log) -> None:
    battle = game.battle
    if battle.status == "live":
        raise Refusal(
            f"{battle.title} has no result to dispute yet, so give yours with /postbattle."
        )
    if battle.status == "played":
        _call_organisers(game, f"{game.seat.name} disputes it.", log)
    elif battle.disputed_by == game.seat.team:
        _withdraw(battle, log)
    else:
        raise Refusal(f"{battle.title} is already disputed, so wait for an organiser to rule.")


def didnt_happen(game: AnyGame, ask: Ask, log: Log) -> None:
    battle = game.battle
    if battle.status == "disputed":
        raise Refusal(f"{battle.title} is already disputed, so wait for an organiser to rule.")
    if battle.on_record:
        _call_organisers(game, f"{game.seat.name} says it didn't happen.", log)
        return
    battle.status = "void"
    log.title = f"{battle.title} didn't happen"
    log.line(f"{battle.summary} is struck out.")


def _call_organisers(game: AnyGame, why: str, log: Log) -> None:
    battle = game.battle
    battle.status, battle.disputed_by = "disputed", game.seat.team
    log.title = f"{battle.title} is disputed"
    log.line(f"The card says that {battle.summary}.")
    log.line(why)
    log.public.append(
        Block(lines=["An organiser keeps, changes or voids it."], button=Button("Rule", do("void")))
    )
    log.pings += game.campaign.organisers


def _withdraw(battle: Battle, log: Log) -> None:
    battle.status, battle.disputed_by = "played", None
    log.title = f"{battle.title}: dispute withdrawn"
    log.line(f"{battle.summary}.")


def _team(game: AnyGame) -> Pick[Option]:
    if game.battle.confirmed:
        raise Refusal("A report is already confirmed, so have it undone before adding anyone.")
    ours, battle = game.seat.team, game.battle
    teams = [Option(str(team), battle.team_name(team)) for team in (ours, 1 - ours)]
    return Pick("team", "Fighting beside", teams, default=teams[0])


def add_ally(game: AnyGame, ask: Ask, log: Log) -> None:
    free = [roster for roster in game.directory.active if roster.id not in game.battle.rosters]
    if not free:
        raise Refusal("Every roster is already in this battle, so use Add guest for a visitor.")
    who = Pick("ally", "Who joins?", free, describe=lambda roster: roster.player_name)
    ally, team = ask.form("Add ally", who, _team(game))
    game.take_seat(game.roster_of(ally.id), int(team.id))
    if game.battle.status != "live":
        commitment.make_final(game, [ally.id])
        reporting.open_stakes(game)
    log.title = f"{game.battle.title}: an ally"
    log.line(f"{game.name_of(ally)} fights beside {team.name}.")
    log.pings.append(ally.player)


def add_guest(game: AnyGame, ask: Ask, log: Log) -> None:
    name, team = ask.form("Add guest", Text("guest", "Guest's name"), _team(game))
    game.take_seat(name, int(team.id))
    log.title = f"{game.battle.title}: a guest"
    log.line(f"{name} (guest) fights beside {team.name}.")
