"""A battle's header: who fought, who won, and what happens when the players disagree."""

from rules.campaign import commitment
from rules.campaign.documents import Battle, Result
from rules.campaign.game import AnyGame
from rules.common.steps import check_changed, check_reported, reason
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do, report
from rules.engine.text import listed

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
    own.run(game, ask, log)
    game.seat.reported, battle.on_record = game.now, True
    log.offers.append(Button("Add a story", do("story")))


def claim(game: AnyGame, result: Result, log: Log) -> None:
    """Take one side's word for the result, or call the organiser if it contradicts the other's."""
    battle, team = game.battle, game.seat.team
    winner = {"won": team, "lost": 1 - team, "draw": None}[result]
    if battle.status == "live":
        battle.status, battle.winner, battle.claimed_by = "played", winner, team
        commitment.make_final(game, battle.rosters)
    elif winner == battle.winner:
        if battle.disputed_by == team:
            _withdraw(battle, log)
    elif battle.claimed_by == team and not battle.confirmed:
        battle.status, battle.winner, battle.disputed_by = "played", winner, None
        log.title = f"{battle.title}: result corrected"
        log.line(f"{battle.summary}.")
    elif battle.status != "disputed":
        says = "it was a draw" if result == "draw" else f"they {result}"
        _call_organisers(game, f"{game.seat.name} says {says}.", log)


def change_result(game: AnyGame, ask: Ask, log: Log) -> None:
    chosen = ask.one(game.battle.title, Pick("result", "How did it end?", [*RESULTS.values()]))
    claim(game, next(result for result, label in RESULTS.items() if label == chosen), log)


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
    free = [roster for roster in game.rosters if roster.id not in game.battle.rosters]
    if not free:
        raise Refusal("Every roster is already in this battle, so use Add guest for a visitor.")
    who = Pick("ally", "Who joins?", free, describe=lambda roster: roster.player_name)
    ally, team = ask.form("Add ally", who, _team(game))
    game.take_seat(ally, int(team.id))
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


def rule_on(game: AnyGame, ask: Ask, log: Log) -> None:
    """An organiser keeps, changes or voids a result. Services take back the reports it upsets."""
    if not game.battle_number:
        game.battle_number = _pick_battle(game, ask)
    battle = game.battle
    rulings = [Option(str(team), f"{battle.team_name(team)} won") for team in (0, 1)]
    rulings += [Option("draw", "A draw"), Option("void", "Void it")]
    if battle.status == "disputed":
        rulings.insert(0, Option("keep", "Keep the result"))
    before = (battle.status, battle.winner)
    now = Block(lines=[f"{battle.summary} ({battle.status})"])
    ruling, why = ask.form(battle.title, Pick("ruling", "Ruling", rulings), reason(), intro=[now])
    battle.status = "void" if ruling.id == "void" else "played"
    if ruling.id in ("0", "1", "draw"):
        battle.winner = None if ruling.id == "draw" else int(ruling.id)
    battle.claimed_by, battle.disputed_by, battle.on_record = None, None, True
    commitment.make_final(game, battle.rosters)
    log.title = f"{battle.title}: ruling"
    if (battle.status, battle.winner) != before:
        log.line(f"{battle.summary} is void." if ruling.id == "void" else f"{battle.summary}.")
    check_changed(log)
    log.line(f"Reason: {why}")
    reporters = [seat.name for seat in battle.seats if seat.reported]
    if reporters and (ruling.id == "void" or battle.winner != before[1]):
        log.line(
            f"Reports by {listed(reporters)} are taken back, unless later changes rest on them."
        )
    log.pings += [seat.player for seat in battle.seats if seat.player]


def _pick_battle(game: AnyGame, ask: Ask) -> int:
    battles = sorted(game.battles, key=lambda b: (b.status != "disputed", -b.number))
    if not battles:
        raise Refusal("No battle has been fought here, so there is nothing to rule on.")
    options = [Option(str(b.number), f"{b.number}: {b.summary}", b.status) for b in battles]
    return int(ask.one("Ruling", Pick("battle", "Which battle?", options)).id)
