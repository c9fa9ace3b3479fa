"""What a receipt leads on to, since the sheets are soon far up the channel."""

from rules.engine.log import Log
from rules.engine.sheets import Block, Button, Target, do, view
from rules.games.titans.battle import damage
from rules.games.titans.battle.in_play import on_sheet, report_button, sheets_of
from rules.games.titans.data.models import DamageSheet, Titans

MY_ENGINES = Button("My engines", view("sheet"))
"""It is for whoever taps it, so one button serves every player."""
_MOST_NAMED = 3


def in_private(sheet: DamageSheet) -> Target:
    return view("sheet", sheet.engine.id, roster=sheet.roster)


def blast_button(wreck: DamageSheet) -> Button:
    return Button("Roll the blast", do("blast", wreck.engine.id, roster=wreck.roster), "danger")


def offer_spread(log: Log, sheet: DamageSheet) -> None:
    if not sheet.engine.destroyed:
        hint = "Its damage spreads. Roll that location here, or mark it yourself."
        log.private.append(Block(lines=[hint]))
        log.offers.append(Button("Roll the location", do("spread", sheet.engine.id), "primary"))


def _enemies_left(game: Titans) -> bool:
    """A side with no sheets may have any number, and a wreck counts until its blast is rolled."""
    sides = (sheets_of(game, [seat]) for seat in game.enemies)
    return any(not sheets or any(s.blast_due or not s.absence for s in sheets) for sheets in sides)


def offer_next(game: Titans, log: Log, *buttons: Button) -> None:
    """Offer any blast that is due. Then offer these buttons, repairs and engines, or the report."""
    log.offers += [blast_button(sheet) for sheet in game.side.fielded if sheet.blast_due]
    standing = [sheet for sheet in game.side.fielded if not sheet.absence]
    if not (game.battle.is_live and standing and _enemies_left(game)):
        log.offers.append(report_button(game))
        return
    damaged = [*filter(damage.can_repair, standing)]
    repairs = [Button(f"Repair {s.name}", on_sheet(s, "repair"), "success") for s in damaged]
    engines = [Button(sheet.name, in_private(sheet)) for sheet in standing]
    log.offers += buttons
    log.offers += engines if len(engines) <= _MOST_NAMED else [MY_ENGINES]
    log.offers += repairs if len(repairs) <= _MOST_NAMED else [Button("Repair", do("repair"))]
