"""Non-player armies. Each belongs to the campaign, and one organiser at a time runs it."""

from dataclasses import replace

from rules.campaign.game import AnyGame, Person, is_erased
from rules.campaign.system import AnyAction
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target, do, view

PAGE = view("non-players")
PREFIX = "non-player-"
"""Before the name of a game's action that founds a roster, it names one that founds these."""


def founding(action: AnyAction) -> AnyAction:
    def run(game: AnyGame, ask: Ask, log: Log) -> None:
        game.enrols_non_player = True
        action.run(game, ask, log)

    return replace(action, name=PREFIX + action.name, run=run, organiser=True, founds=True)


def give(game: AnyGame, log: Log, army: int, organiser: Person) -> None:
    roster = game.roster_of(army)
    roster.player, roster.player_name = organiser
    log.line(f"{game.name_of(roster)} is now run by {organiser.name}.")
    log.pings.append(organiser.id)


def seat_its_runner(game: AnyGame) -> None:
    """An army's battles follow whoever runs it, however that has changed."""
    for battle in game.own_battles:
        battle.seat(game.roster_id).player = game.directory.rosters[game.roster_id].player


def hand_on(game: AnyGame, ask: Ask, log: Log) -> None:
    if not game.roster.non_player:
        raise Refusal("That army is a player's own, so it can't be handed on.")
    others = {Option(str(p.id), p.name): p for p in game.organisers if p.id != game.roster.player}
    if not others:
        raise Refusal("There is no other organiser, so name one with /organiser add-organiser.")
    chosen = ask.one("Hand on", Pick("organiser", "Who runs it now?", [*others]))
    give(game, log, game.roster_id, others[chosen])


def page(game: AnyGame) -> Sheet:
    game.require_organiser("do that")
    blocks = [
        Block(
            army.name,
            small="Nobody runs it" if is_erased(army.player) else f"Run by {army.player_name}",
            button=Button("Open", Target("roster", roster=army.id)),
        )
        for army in game.directory.active
        if army.non_player
    ]
    about = "They fight, advance and hold places, but are never paired or ranked."
    controls = [Button("New army", do(PREFIX + "create"), "primary")]
    if game.system.action("import"):
        controls.append(Button("Paste a list", do(PREFIX + "import")))
    return Sheet("Non-player armies", [about], blocks or [Block(lines=["None yet."])], controls)
