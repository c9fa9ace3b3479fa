"""Saying which game a screen or a list means: by its opponent and its day."""

from collections.abc import Sequence
from typing import cast

from rules.battle.arranged import Arranged
from rules.battle.model import Battle
from rules.campaign.game import AnyGame
from rules.engine.sheets import Line, Moment, Span
from rules.engine.text import dotted
from rules.season.battles.days import day_text
from rules.season.ledger import current

_MOST_LISTED = 5


def _title(battle: Battle, roster: int) -> str:
    if roster not in battle.rosters:
        return f"{battle.title}: {battle.summary}"
    return f"{battle.title} v {battle.enemy_name(battle.seat(roster).team)}"


def battle_to_name(game: AnyGame) -> Battle | None:
    """A flow names its battle, unless that is the one still on the table."""
    return game.battle if game.battle_number and not game.battle.is_live else None


def day_of(battle: Battle) -> Moment:
    return Moment(battle.opened, day_only=True)


def battle_line(battle: Battle, roster: int) -> tuple[Span, ...]:
    """A battle as this roster would name it, with its day in the reader's own time zone."""
    return f"{_title(battle, roster)}, ", day_of(battle)


def battle_label(game: AnyGame, battle: Battle, roster: int) -> str:
    """The same for a label or a form's title. The day comes first, since the end may be cut."""
    day = day_text(game, battle.opened)
    if roster not in battle.rosters:
        return dotted(day, battle.summary)
    return f"{day} v {battle.enemy_name(battle.seat(roster).team)}"


def place_of(game: AnyGame) -> str:
    """Where `game.battle` was fought, as far as its reports have told a pack."""
    pack = current.pack(game)
    if pack is None:
        return ""
    if game.battle.attack:
        return pack.names("places")[game.battle.attack.place]
    asked = [one.id for one in pack.questions if one.type == "place"]
    for roster in game.battle.rosters if asked else ():
        earnings = current.earnings(game, roster)
        answers = {**(earnings.agreed.answers if earnings.agreed else {}), **earnings.answers}
        if places := [str(answers[id]) for id in asked if answers.get(id)]:
            return pack.names("places")[places[0]]
    return ""


def roster_name(game: AnyGame, roster: int) -> str:
    return game.name_of(game.directory.rosters[roster])


def entrant_names(game: AnyGame) -> dict[int, str]:
    """Whom a round pairs, by roster: the army, or its player if they have several to pick from."""
    memo, directory = game.copies.memo, game.directory
    if "entrants" not in memo:  # A list of games asks for each of them.
        several = (id for ids in directory.by_player.values() if len(ids) > 1 for id in ids)
        players = {id: directory.rosters[id].player_name for id in several}
        memo["entrants"] = directory.names | players
    return cast(dict[int, str], memo["entrants"])


def title_of(game: AnyGame, arranged: Arranged) -> str:
    pack = current.pack(game)
    if not (arranged.attack and pack):
        return arranged.title
    return f"Attack on {pack.names('places')[arranged.attack.place]}"


def missing_side(game: AnyGame, arranged: Arranged) -> str:
    """Whoever has yet to take a game up."""
    if arranged.attack and arranged.attack.defended_by:
        return current.alliance_name(game, arranged.attack.defended_by)
    return "whoever then holds it" if arranged.is_queued else "anyone"


def team_name(game: AnyGame, team: list[int]) -> str:
    return " & ".join(roster_name(game, roster) for roster in team)


def who_plays(game: AnyGame, arranged: Arranged) -> str:
    if arranged.round:
        return " v ".join(entrant_names(game)[roster] for roster in arranged.rosters)
    names = [team_name(game, team) for team in arranged.teams]
    if arranged.is_queued and len(names) > 1:
        return f"{' v '.join(names)}, and any other side that then holds it"
    if arranged.is_open or arranged.is_queued:
        names.append(missing_side(game, arranged))
    return " v ".join(names)


def game_line(game: AnyGame, arranged: Arranged) -> str:
    return f"{title_of(game, arranged)}: {who_plays(game, arranged)}"


def first_games(game: AnyGame, games: Sequence[Arranged]) -> list[str]:
    lines = [game_line(game, one) for one in games[:_MOST_LISTED]]
    return [*lines, f"…and {len(games) - len(lines)} more"] if games[_MOST_LISTED:] else lines


def game_label(game: AnyGame, arranged: Arranged) -> str:
    """For a button, among those of the reader's other arranged games."""
    if arranged.round or arranged.attack:
        return title_of(game, arranged)
    opponent = arranged.opponent_of(game.roster_id)
    return f"Game v {roster_name(game, opponent)}" if opponent else "Your challenge"


def when_line(arranged: Arranged, before: str = "") -> Line:
    """An arranged game's day and time, after some words. With no day, just the words."""
    if arranged.when is None:
        return before
    moment = Moment(arranged.when.starts, day_only=not arranged.when.has_time)
    return (f"{before}, " if before else "", moment)
