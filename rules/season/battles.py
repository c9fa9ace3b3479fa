"""A battle's header: who fought, who won, and what happens when the players disagree."""

from rules.campaign import commitment
from rules.campaign.documents import Battle, Result
from rules.campaign.game import AnyGame
from rules.common.steps import check_reported
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do, report

RESULTS: dict[Result, str] = {"won": "I won", "lost": "I lost", "draw": "A draw"}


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
    own.run(game, ask, log)
    game.seat.reported, battle.on_record = game.now, True
    log.offers.append(Button("Add a story", do("story")))


def winner_if(result: Result, team: int) -> int | None:
    return {"won": team, "lost": 1 - team, "draw": None}[result]


def decide(game: AnyGame) -> None:
    """The battle has a result, so it is too late to change a roster or roll a secret for it."""
    game.battle.decided = game.battle.decided or game.now
    commitment.make_final(game, game.battle.rosters)


def claim(game: AnyGame, result: Result, log: Log, *, amending: bool = False) -> None:
    """Take one side's word for the result, or call the organiser if it contradicts the other's."""
    battle, team = game.battle, game.seat.team
    winner = winner_if(result, team)
    relied_on = any(s.reported and not (amending and s is game.seat) for s in battle.seats)
    if battle.status == "live":
        battle.status, battle.winner, battle.claimed_by = "played", winner, team
        decide(game)
    elif winner == battle.winner:
        if battle.disputed_by == team:
            _withdraw(battle, log)
    elif battle.claimed_by == team and not relied_on:
        battle.status, battle.winner, battle.disputed_by = "played", winner, None
        log.title = f"{battle.title}: result corrected"
        log.line(f"{battle.summary}.")
    elif battle.status != "disputed":
        says = "it was a draw" if result == "draw" else f"they {result}"
        _call_organisers(game, f"{game.seat.name} says {says}.", log)


def change_result(game: AnyGame, ask: Ask, log: Log) -> None:
    claim(game, ask_result(game, ask), log)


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
    log.title = f"{game.battle.title}: an ally"
    log.line(f"{game.name_of(ally)} fights beside {team.name}.")
    log.pings.append(ally.player)


def add_guest(game: AnyGame, ask: Ask, log: Log) -> None:
    name, team = ask.form("Add guest", Text("guest", "Guest's name"), _team(game))
    game.take_seat(name, int(team.id))
    log.title = f"{game.battle.title}: a guest"
    log.line(f"{name} (guest) fights beside {team.name}.")


def story(game: AnyGame, ask: Ask, log: Log) -> None:
    battle = game.battle
    battle.mission, battle.story = ask.form(
        battle.title,
        Text("mission", "Mission", default=battle.mission, optional=True),
        Text("story", "Story", default=battle.story, optional=True, lines=True, limit=limits.NOTE),
    )
    log.title = f"{battle.title}: story"
    for line in (battle.mission, battle.story):
        if line:
            log.line(line)
