"""Finding a damage sheet during the battle, naming it, and what its player may do next."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rules.battle.model import Seat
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
    if not game.battle.is_live and not finishing:
        raise Refusal(
            f"{game.battle.title} is over, so report it, or mend a sheet with /titans correct.",
            report_button(game),
        )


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


@dataclass(frozen=True, slots=True)
class SheetSubject:
    """The subject of an action on a damage sheet, such as `u3/arm-l`, or only an engine."""

    engine: str
    detail: str = ""
    """What the control named on that sheet: a part, a weapon or a direction."""

    @classmethod
    def parse(cls, subject: str) -> Self:
        engine, _, detail = subject.partition("/")
        return cls(engine, detail)

    def __str__(self) -> str:
        return f"{self.engine}/{self.detail}"


def on_sheet(sheet: DamageSheet, action: str, detail: str = "") -> Target:
    return do(action, str(SheetSubject(sheet.engine.id, detail)), roster=sheet.roster)


def any_own_sheet(game: Titans, ask: Ask, title: str) -> DamageSheet:
    """The sheet that the command or control named, or else the one that the player picks."""
    sheets = game.side.fielded
    if not sheets:
        check_live(game)
        muster = Button("Muster", do("muster"), "primary")
        raise Refusal("You have no damage sheet in this battle, so muster first.", muster)
    if wanted := SheetSubject.parse(game.subject).engine:
        engine = find([sheet.engine for sheet in sheets], wanted, "mustered engine")
        return next(sheet for sheet in sheets if sheet.engine is engine)
    return ask.one(title, Pick("engine", "Which engine?", sheets, describe=outline))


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
