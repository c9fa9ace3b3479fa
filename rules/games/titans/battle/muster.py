"""Which engines get a damage sheet."""

from collections.abc import Sequence

from rules.common.latecomers import in_time
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.games.titans.battle.in_play import check_live
from rules.games.titans.data.models import (
    BattlegroupSide,
    Damage,
    DamageSheet,
    Engine,
    Listed,
    Titans,
)
from rules.games.titans.data.tables import MOST_SHEETS


def lost_earlier(game: Titans, fought: Sequence[Engine] = ()) -> list[str]:
    """A correction of an earlier battle can wreck an engine that has a sheet here, or `fought`."""
    mustered = {sheet.engine.id for sheet in game.side.fielded} - {*game.side.lost}
    return [
        f"❗ {game.name_of(engine)} was lost in an earlier battle, and does not count in this one"
        for engine in game.roster.engines
        if engine.wrecked and (engine.id in mustered or engine in fought)
    ]


def usual_engines(game: Titans) -> list[Engine]:
    """The engines fielded last time or, in a small battlegroup's first battle, all of them."""
    engines = in_time(game, game.roster.fit_to_fight)
    last = [engine for engine in engines if engine.id in game.roster.last_fielded]
    return last or (engines if len(engines) <= MOST_SHEETS else [])


def as_listed(game: Titans, engine: Engine) -> Listed:
    return Listed(id=engine.id, name=game.name_of(engine), engine_class=engine.engine_class)


def open_side(game: Titans) -> BattlegroupSide:
    engines = [as_listed(game, engine) for engine in game.roster.fit_to_fight]
    return BattlegroupSide(engines=engines, totalled=True)


def saw_action(sheet: DamageSheet, engine: Engine) -> bool:
    """Whether it has rolled or been damaged here. `engine` is the roster's."""
    return bool(sheet.rolled) or sheet.damage not in (Damage(), engine.damage)


def check_ready(game: Titans) -> None:
    check_reported(game)
    if not game.roster.fit_to_fight:
        raise Refusal(
            f"{game.roster.marked_name} has no engine fit to fight, so add one first.",
            Button("Add an engine", do("add"), "primary"),
        )


def _new_sheet(game: Titans, engine: Engine) -> DamageSheet:
    copy = engine.model_copy(deep=True)
    copy.record = []
    copy.damage = copy.damage if game.settings.lasting_damage else Damage()
    sheet = DamageSheet(roster=game.roster_id, engine=copy)
    sheet.start = sheet.condition
    return sheet


def muster(game: Titans, ask: Ask, log: Log) -> None:
    """Mustering again keeps every mark, and takes up a change of name."""
    check_live(game)
    check_ready(game)
    side, engines = game.side, game.roster.fit_to_fight
    fielded = [sheet.engine for sheet in side.fielded]
    which = Many(
        "engines",
        "Which engines fight?",
        engines,
        hint=f"Each gets a live damage sheet, {MOST_SHEETS} at most.",
        default=fielded or usual_engines(game)[:MOST_SHEETS],
        least=1,
        most=MOST_SHEETS,
        describe=lambda engine: engine.kind.name,
    )
    chosen = ask.one("Muster", which)
    sheets = {sheet.engine.id: sheet for sheet in side.sheets}
    for sheet in side.sheets:
        sheet.fielded = False
    for engine in chosen:
        if engine.id not in sheets:
            sheets[engine.id] = _new_sheet(game, engine)
            side.sheets.append(sheets[engine.id])
        sheet = sheets[engine.id]
        sheet.fielded, sheet.engine.name = True, game.name_of(engine)
        # An engine added since the battle began is free to be refitted, until it has fought.
        if not saw_action(sheet, engine):
            sheet.engine.weapons = engine.weapons
        log.unit(engine, "Its sheet is in the channel.")
    for engine in engines:
        if engine not in chosen and engine.id in sheets and saw_action(sheets[engine.id], engine):
            log.unit(engine, "Leaves the table. It has fought, so it stays in the report.")
    side.engines = []
