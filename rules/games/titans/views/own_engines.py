"""A player's own sheets, in private, so that nobody scrolls up the channel for one."""

from dataclasses import replace

from rules.battle.controls import MUSTER, REPORT_MY_SIDE
from rules.engine.sheets import Button, Control, Menu, NewRow, Sheet
from rules.games.titans.battle.in_play import on_sheet, outline, sheet_named
from rules.games.titans.battle.offers import in_private
from rules.games.titans.data.models import Titans
from rules.games.titans.views.live_sheet import drawn
from rules.season.battles.permissions import not_in_a_battle

_MOST_BUTTONS = 2


def _at_the_table(game: Titans) -> Titans:
    """Turn the game to the player's own seat, whichever post or battle the button was on.

    A control that names an engine has named its roster too, as when an organiser plays for another.
    """
    waiting = [(battle, seat) for battle in game.unfinished for seat in battle.waiting]
    meant = [(battle, seat) for battle, seat in waiting if seat.roster == game.roster_id]
    own = [(battle, seat) for battle, seat in waiting if seat.player == game.player.id]
    names_a_sheet = game.subject and game.battle_number
    picked_an_army = game.is_organiser and not (own or game.battle_number)
    seats = [
        (b.number == game.battle_number, (b, seat) in meant, b.is_live, b.number, seat.roster or 0)
        for b, seat in (meant if names_a_sheet or picked_an_army else own)
    ]
    if not seats:
        raise not_in_a_battle(game)
    *_, battle, roster = max(seats)
    return game.about(roster, battle)


def _for_seat(game: Titans, button: Button) -> Button:
    target = replace(button.target, roster=game.roster_id, battle=game.battle_number)
    return replace(button, target=target)


def _all_for_seat(game: Titans, control: Control) -> Control:
    if isinstance(control, Menu):
        return replace(control, entries=[_for_seat(game, entry) for entry in control.entries])
    return _for_seat(game, control) if isinstance(control, Button) else control


def own_engines(game: Titans) -> Sheet:
    """Show the engine named, or else the first that has something to do, and lead to the others."""
    game = _at_the_table(game)
    sheets, live = game.side.fielded, game.battle.is_live
    if not sheets:
        way_on = _for_seat(game, MUSTER if live else REPORT_MY_SIDE)
        line = f"You have no damage sheets in {game.battle.title}."
        return Sheet(lines=[line], controls=[way_on])
    shown = sheet_named(game) or min(sheets, key=lambda s: (not s.blast_due, s.engine.destroyed))
    page = drawn(game, shown, shown.name, public=False)
    controls = [*page.controls]
    if not live:
        controls += [Button("Correct", on_sheet(shown, "correct")), REPORT_MY_SIDE]
    others = [Button(s.name, in_private(s), hint=outline(s)) for s in sheets if s is not shown]
    controls.append(NewRow())
    controls += others if len(others) <= _MOST_BUTTONS else [Menu("Another engine", others)]
    return replace(page, controls=[_all_for_seat(game, control) for control in controls])
