"""A unit that becomes another datasheet and keeps its progress, as some codexes allow."""

from rules.common.editing import edit_fields, write_answers
from rules.common.forces import supply
from rules.common.forces.editing import models_question, wargear_question
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Text
from rules.engine.refusal import Refusal
from rules.engine.text import count, fold
from rules.games.crusade.data.models import Crusade, Unit
from rules.games.crusade.roster import changes, unit_keywords
from rules.games.crusade.roster.requisitions import replace_weapons

TITLE = "A new datasheet"


def change_datasheet(game: Crusade, ask: Ask, log: Log) -> None:
    unit = supply.pick(game, ask, TITLE)
    before, called = unit.model_copy(), game.name_of(unit)
    hint = f"Now {unit.datasheet}. It keeps its progress, and the change is posted."
    datasheet = Text("datasheet", "New datasheet", hint=hint)
    points = supply.points_question(label="New points")
    if unit.enhancement:
        points.hint = f"With its Enhancement, {unit.enhancement.name}."
    name = Text("name", "Its name", default=unit.name)
    keywords = changes.keywords_question(game, unit.keywords)
    keywords.hint = "Those of the new datasheet."
    wargear = wargear_question(unit.wargear)
    ask.form(called, datasheet, points, name, keywords, wargear)
    if fold(ask[datasheet]) == fold(unit.datasheet):
        raise Refusal(
            "That is the datasheet it has, so use a points update or a requisition instead.",
            question=datasheet.key,
        )
    log.unit(unit, f"Datasheet: {unit.datasheet} → {ask[datasheet]}")
    unit.former_datasheets.append(unit.datasheet)
    unit.datasheet = ask[datasheet]
    supply.reprice(game, log, unit, ask[points])
    write_answers(ask, log, unit, unit, keywords, wargear, name)
    edit_fields(ask, log, called, unit, unit, models_question(unit.models, when=bool(unit.models)))
    replace_weapons(ask, log, unit)
    unit.keywords_partial = True
    unit_keywords.remember_stated(game, unit)
    changes.note_first_characters(game.roster, [unit])
    log.unit(unit, _progress_kept(unit))
    supply.log_supply(log, game.roster)
    log.summary = f"{called}: {before.datasheet} → {unit.datasheet}"
    log.news(f"{before.points:,} → {unit.points:,} pts. {_progress_kept(unit)}")


def _progress_kept(unit: Unit) -> str:
    honours, scars = count(len(unit.honours), "honour"), count(len(unit.scars), "scar")
    return f"Keeps {unit.xp} XP, {honours} and {scars}."
