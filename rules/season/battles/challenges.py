"""Making a challenge, answering it, and giving any arranged game its day."""

from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.battle.model import Status
from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, view, whole_number
from rules.season.battles import days, permissions, unplayed
from rules.season.battles.naming import roster_name, title_of, when_line, who_plays
from rules.season.play import attacks

_LONGEST_NOTE = 200


def page_of(arranged: Arranged, label: str) -> Button:
    return Button(label, view("arranged", arranged.id))


def _check_none_between(game: AnyGame, rosters: list[int]) -> None:
    for other in unplayed.own(game):
        if not (other.round or other.attack) and {*other.rosters} == {*rosters}:
            raise Refusal(
                f"There is already a challenge, {who_plays(game, other)}, so see to that first.",
                page_of(other, "Open it"),
            )


def _opponents(game: AnyGame, ask: Ask) -> list[int]:
    """An army of the player that the command named. With none, the challenge is open to anyone."""
    if not (roster := whole_number(game.subject)):
        return []
    named = game.roster_of(roster)
    if named.retired:
        raise Refusal(f"{roster_name(game, roster)} has retired, so pick another opponent.")
    theirs = game.directory.run_by(named.player)
    if not (able := [army for army in theirs if not army.shares_player_with(game.roster)]):
        raise Refusal(permissions.ONE_PLAYERS if theirs[1:] else permissions.NOT_YOURSELF)
    return [ask.one("Challenge", Pick("army", "Which of their armies?", able)).id]


def challenge(game: AnyGame, ask: Ask, log: Log) -> None:
    rosters = [game.roster_id, *_opponents(game, ask)]
    _check_none_between(game, rosters)
    waiting = [one for one in unplayed.own(game) if one.lapses and one.rosters[0] == game.roster_id]
    if len(waiting) >= limits.CHALLENGES_A_PLAYER:
        raise Refusal(
            f"You have {len(waiting)} challenges that nobody has answered, so withdraw one first."
        )
    note = Text("note", "Note", hint="Size, place or a taunt", optional=True, limit=_LONGEST_NOTE)
    title = f"Challenge {roster_name(game, rosters[1])}" if rosters[1:] else "Challenge anyone"
    day, time, typed = ask.form(title, *days.questions(game), note)
    arranged = Arranged(
        id=unplayed.new_challenge_id(game),
        status=Status.PROPOSED if rosters[1:] else Status.OPEN,
        rosters=rosters,
        made=game.now,
        note=typed,
        when=days.when(game, ask, log, day, time),
    )
    game.arrangements.games[arranged.id] = arranged
    log.line(f"{who_plays(game, arranged)}.")
    log.offers.append(page_of(arranged, "Change or withdraw"))


def accept(game: AnyGame, ask: Ask, log: Log) -> None:
    arranged = unplayed.with_id(game, game.subject)
    if arranged.attack and arranged.is_open:
        if not attacks.may_defend(game, arranged, game.roster_id):
            raise Refusal("Your side is not the one attacked, so leave that game to those who are.")
    elif arranged.is_open and game.roster_id not in arranged.rosters:
        if game.roster.shares_player_with(game.directory.rosters[arranged.rosters[0]]):
            raise Refusal(permissions.ONE_PLAYERS)
        _check_none_between(game, [*arranged.rosters, game.roster_id])
    unplayed.make(game, arranged, Move.ACCEPT)
    if game.roster_id not in arranged.rosters:
        arranged.rosters.append(game.roster_id)
    unplayed.skip_a_past_reminder(game, arranged)
    log.title = title_of(game, arranged) if arranged.attack else ""
    log.line(f"{who_plays(game, arranged)}.")
    if arranged.when:
        log.private.append(Block(lines=[when_line(arranged)]))
    log.offers.append(page_of(arranged, "Open the game"))


def decline(game: AnyGame, ask: Ask, log: Log) -> None:
    arranged = unplayed.with_id(game, game.subject)
    unplayed.make(game, arranged, Move.DECLINE)
    log.line(f"{who_plays(game, arranged)} is off.")
    log.pings += game.directory.players_of(arranged.rosters[:1])


def withdraw(game: AnyGame, ask: Ask, log: Log) -> None:
    arranged = unplayed.with_id(game, game.subject)
    log.line(f"{who_plays(game, arranged)} is off.")
    unplayed.make(game, arranged, Move.WITHDRAW_CHALLENGE)


def set_day(game: AnyGame, ask: Ask, log: Log) -> None:
    arranged = unplayed.with_id(game, game.subject)
    unplayed.check(game, arranged, Move.SET_DAY)
    day, time = ask.form(who_plays(game, arranged), *days.questions(game, arranged.when))
    when = days.when(game, ask, log, day, time)
    if when is None and arranged.when is None:
        raise Refusal("That is no day, so pick one or cancel.", question="day")
    unplayed.make(game, arranged, Move.SET_DAY)
    arranged.when = when
    unplayed.skip_a_past_reminder(game, arranged)
    agreed = " ".join(filter(None, [day.name, time])) if day else "no day yet"
    log.line(f"{who_plays(game, arranged)}: {agreed}.")
    log.offers.append(page_of(arranged, "Open the game"))
