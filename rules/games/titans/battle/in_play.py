"""Finding a damage sheet during the battle, naming it, and what its player may do next."""

from collections.abc import Iterable

from rules.battle.model import Seat
from rules.campaign.documents import unit_number
from rules.common import steps
from rules.common.reports import sides_of
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Target, do, report
from rules.engine.text import dotted, find
from rules.games.titans.battle.rolls import unfinished
from rules.games.titans.data.models import DamageSheet, Titans


def report_button(game: Titans) -> Button:
    return Button("Report my side", report(game.battle_number), "primary")


def check_live(game: Titans, *, finishing: bool = False) -> None:
    """Nothing begins after the result, but what has rolled is finished."""
    if not finishing:
        over = f"{game.battle.title} is over, so report it, or mend a sheet with /titans correct."
        steps.check_live(game, over, "Report my side")


def sheets_of(game: Titans, seats: Iterable[Seat]) -> list[DamageSheet]:
    return [sheet for side in sides_of(game, seats) for sheet in side.fielded]


def label(game: Titans, sheet: DamageSheet) -> str:
    """An engine's name, and its battlegroup's if another in the battle has one of that name."""
    sheets = (other for side in sides_of(game, game.battle.seats) for other in side.sheets)
    if any(other.name == sheet.name and other.roster != sheet.roster for other in sheets):
        return f"{sheet.name} ({game.battle.seat(sheet.roster).name})"
    return sheet.name


def outline(sheet: DamageSheet) -> str:
    return dotted(sheet.engine.kind.name, sheet.absence)


def on_sheet(sheet: DamageSheet, action: str, detail: str = "") -> Target:
    """Its subject is such as `u3/arm-l`. The detail is a part, a weapon or a direction."""
    return do(action, f"{sheet.engine.id}/{detail}", roster=sheet.roster)


def _subject(game: Titans) -> tuple[str, str]:
    """The engine and the detail. A command gives no detail, and may give any name as typed."""
    engine, _, detail = game.subject.partition("/")
    return (engine, detail) if unit_number(engine) else (game.subject, "")


def detail_named(game: Titans) -> str:
    return _subject(game)[1]


def sheet_named(game: Titans) -> DamageSheet | None:
    """The player's sheet that the command or control named, if it named one."""
    sheets, (wanted, _) = game.side.fielded, _subject(game)
    if not wanted:
        return None
    engine = find([sheet.engine for sheet in sheets], wanted, "mustered engine")
    return next(sheet for sheet in sheets if sheet.engine is engine)


def any_own_sheet(game: Titans, ask: Ask, title: str) -> DamageSheet:
    """The sheet that the command or control named, or else the one that the player picks."""
    sheets = game.side.fielded
    if not sheets:
        check_live(game)
        muster = Button("Muster", do("muster"), "primary")
        raise Refusal("You have no damage sheet in this battle, so muster first.", muster)
    which = Pick("engine", "Which engine?", sheets, describe=outline)
    return sheet_named(game) or ask.one(title, which)


def own_sheet(game: Titans, ask: Ask, title: str, *, may_finish: bool = False) -> DamageSheet:
    """The sheet of an engine that is still fighting."""
    finishing = may_finish and any(unfinished(ask, sheet) for sheet in game.side.fielded)
    check_live(game, finishing=finishing)
    sheet = any_own_sheet(game, ask, title)
    if sheet.engine.destroyed:
        raise Refusal(f"{sheet.name} is destroyed, so use Correct on its sheet if that is wrong.")
    return sheet


def note(game: Titans, log: Log, sheet: DamageSheet, text: str) -> None:
    """Log a line under an engine of any battlegroup."""
    owner = Option(str(sheet.roster), game.battle.seat(sheet.roster).name)
    log.unit(sheet.engine, text, of=None if sheet.roster == game.roster_id else owner)
