"""An arranged game's post in the channel, and the page that each reader has of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.battle import controls, life
from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.campaign.game import AnyGame
from rules.engine.sheets import Block, Button, Line, Moment, Sheet
from rules.engine.text import dotted
from rules.season.battles import naming, unplayed, which_army
from rules.season.battles.challenges import page_of
from rules.season.play import attacks


class Notice(NamedTuple):
    """A post that takes the place of the game's last. With no sheet, that is only taken down."""

    id: str
    sheet: Sheet | None = None
    players: Sequence[int] = ()


def _lines(game: AnyGame, arranged: Arranged) -> list[Line]:
    return [naming.who_plays(game, arranged), naming.when_line(arranged), arranged.note]


def _post(game: AnyGame, arranged: Arranged | None) -> Sheet | None:
    if arranged is None or arranged.is_dropped:
        return None
    offered = controls.for_arranged(arranged)
    title, moves = "A challenge", [Move.ACCEPT, Move.DECLINE]
    if arranged.is_agreed:
        title, moves = arranged.title if arranged.round else "Challenge accepted", [Move.START]
    if arranged.attack:
        title = f"⚔️ {naming.title_of(game, arranged)}"
    if arranged.when and arranged.when.reminded:
        is_named = arranged.round or arranged.attack
        title = dotted("⏰ You play today", naming.title_of(game, arranged) if is_named else "")
    # Start is left to More…, since it takes this post down and a muster's form would go with it.
    buttons = [offered[move][0] for move in moves if move in offered]
    return Sheet(title, _lines(game, arranged), controls=[*buttons, page_of(arranged, "More…")])


def _concerned(game: AnyGame, arranged: Arranged) -> list[int]:
    """The players who are in a game, or who could take it up as its defender."""
    others = (army.id for army in game.directory.active)
    defenders = (army for army in others if attacks.may_defend(game, arranged, army))
    return game.directory.players_of([*arranged.rosters, *defenders])


def notices(game: AnyGame, before: dict[str, Arranged]) -> Iterator[Notice]:
    """What the channel is owed, now that the stored games are no longer as they were before."""
    now = game.arrangements.games
    for id in {**before, **now}:
        old, new = before.get(id), now.get(id)
        if old != new and (sheet := _post(game, new)) != _post(game, old):
            yield Notice(id, sheet, _concerned(game, new) if new and sheet else ())


def page(game: AnyGame) -> Sheet:
    """The game that the subject names, with every move that the reader may make."""
    arranged = unplayed.with_id(game, game.subject)
    mover, buttons = unplayed.mover(game, arranged), list[Button]()
    for move, offered in controls.for_arranged(arranged).items():
        if life.may(arranged, move, mover):
            buttons += offered
    blocks = []
    if arranged.is_queued:
        blocks.append(Block(small="It can be played once another attack there is decided."))
    if arranged.lapses:
        blocks.append(Block(small=("If nobody answers, it lapses on ", Moment(arranged.lapses))))
    if arranged.round and (deadline := game.campaign.rounds[arranged.round - 1].deadline):
        blocks.append(Block(lines=[("Deadline: ", Moment(deadline))]))
    return Sheet(naming.title_of(game, arranged), _lines(game, arranged), blocks, buttons)


def own_page(game: AnyGame) -> Sheet:
    """The reader's only unplayed game, or else a list of theirs."""
    armies = [army.id for army in game.directory.run_by(game.player.id)]
    games = [*{one.id: one for army in armies for one in unplayed.own(game.about(army))}.values()]
    if len(games) == 1:
        playing = which_army.able_to_play(game, games[0], armies)
        return page(replace(game.about(playing[0]), subject=games[0].id))
    blocks = [
        Block(lines=_lines(game, one), button=page_of(one, naming.game_label(game, one)))
        for one in games
    ]
    none = Block(lines=["You have no game to play. /battle challenge arranges one."])
    return Sheet("Your games", blocks=blocks or [none])


def open_challenges(game: AnyGame) -> list[Block]:
    """For the front page. Whoever made one, or has to defend it, has it under what they owe."""
    if game.campaign.ended:
        return []
    blocks, undefended = [], []
    armies = {army.id for army in game.directory.run_by(game.player.id)}
    for arranged in unplayed.every(game):
        if not arranged.is_open or armies.intersection(arranged.rosters):
            continue
        attack, (button,) = arranged.attack, controls.for_arranged(arranged)[Move.ACCEPT]
        if attack and not any(attacks.may_defend(game, arranged, army) for army in armies):
            undefended.append(arranged)
        elif not (attack and attack.defended_by):
            title = naming.title_of(game, arranged) if attack else "Open challenge"
            blocks.append(Block(title, _lines(game, arranged), button=button))
    if undefended:
        blocks.append(Block("⚔️ Waiting for a defender", naming.first_games(game, undefended)))
    return blocks
