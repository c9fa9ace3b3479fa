"""Which engines get a damage sheet, and finding those sheets during the battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from rules.campaign.documents import Seat
from rules.common.reports import sides_of
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import dotted, find
from rules.games.titans.models import (
    Battlegroup,
    BattlegroupSide,
    Damage,
    DamageSheet,
    Engine,
    Listed,
    Titans,
)
from rules.games.titans.tables import MOST_SHEETS


def fit_to_fight(group: Battlegroup) -> list[Engine]:
    return [engine for engine in group.engines if not engine.wrecked]


def usual_engines(group: Battlegroup) -> list[Engine]:
    """The same as last time or, in a small battlegroup's first battle, all of them."""
    engines = fit_to_fight(group)
    last = [engine for engine in engines if engine.id in group.last_fielded]
    if last:
        return last
    return engines if len(engines) <= MOST_SHEETS else []


def listed(engine: Engine) -> Listed:
    return Listed(id=engine.id, name=engine.name, engine_class=engine.engine_class)


def open_side(game: Titans) -> BattlegroupSide:
    return BattlegroupSide(engines=[*map(listed, fit_to_fight(game.roster))])


def check_ready(game: Titans) -> None:
    check_reported(game)
    if not fit_to_fight(game.roster):
        raise Refusal(
            f"{game.roster.name} has no engine fit to fight, so add one first.",
            Button("Add an engine", do("add"), "primary"),
        )


def check_live(game: Titans) -> None:
    if game.battle.status != "live":
        raise Refusal(f"{game.battle.title} is over, so go on to /postbattle.")


def _new_sheet(game: Titans, engine: Engine) -> DamageSheet:
    copy = engine.model_copy(deep=True)
    copy.record = []
    copy.damage = copy.damage if game.settings.lasting_damage else Damage()
    return DamageSheet(roster=game.roster_id, engine=copy)


def muster(game: Titans, ask: Ask, log: Log) -> None:
    """Mustering again keeps every mark, and takes up a change of name or weapons."""
    check_live(game)
    check_ready(game)
    side, engines = game.side, fit_to_fight(game.roster)
    fielded = [sheet.engine for sheet in side.fielded]
    chosen = ask.one(
        "Muster",
        Many(
            "engines",
            "Which engines fight?",
            engines,
            hint=f"Each gets a live damage sheet, {MOST_SHEETS} at most.",
            default=fielded or usual_engines(game.roster)[:MOST_SHEETS],
            least=1,
            most=MOST_SHEETS,
            describe=lambda engine: engine.kind.name,
        ),
    )
    sheets = {sheet.engine.id: sheet for sheet in side.sheets}
    for sheet in side.sheets:
        sheet.fielded = False
    for engine in chosen:
        if engine.id not in sheets:
            sheets[engine.id] = _new_sheet(game, engine)
            side.sheets.append(sheets[engine.id])
        sheet = sheets[engine.id]
        sheet.fielded, sheet.engine.name, sheet.engine.weapons = True, engine.name, engine.weapons
        log.unit(engine, "Its sheet is in the channel.")


def sheets_of(game: Titans, seats: Iterable[Seat]) -> list[DamageSheet]:
    return [sheet for side in sides_of(game, seats) for sheet in side.fielded]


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


def any_own_sheet(game: Titans, ask: Ask, title: str) -> DamageSheet:
    """The sheet that the command or control named, or else the one that the player picks."""
    sheets = game.side.fielded
    if not sheets:
        muster = Button("Muster", do("muster"), "primary")
        raise Refusal("You have no damage sheet in this battle, so muster first.", muster)
    if wanted := SheetSubject.parse(game.subject).engine:
        engine = find([sheet.engine for sheet in sheets], wanted, "mustered engine")
        return next(sheet for sheet in sheets if sheet.engine is engine)
    return ask.one(title, Pick("engine", "Which engine?", sheets, describe=outline))


def own_sheet(game: Titans, ask: Ask, title: str) -> DamageSheet:
    """The sheet of an engine that is still fighting."""
    check_live(game)
    sheet = any_own_sheet(game, ask, title)
    if sheet.engine.destroyed:
        raise Refusal(f"{sheet.name} is destroyed, so use Correct on its sheet if that is wrong.")
    return sheet


def blast_button(wreck: DamageSheet) -> Button:
    return Button("Roll the blast", do("blast", wreck.engine.id, roster=wreck.roster), "danger")


def note(game: Titans, log: Log, sheet: DamageSheet, text: str) -> None:
    """Log a line under an engine of any battlegroup."""
    owner = None if sheet.roster == game.roster_id else game.roster_of(sheet.roster)
    log.unit(sheet.engine, text, of=owner)
