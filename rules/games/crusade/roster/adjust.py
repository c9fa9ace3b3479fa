"""An organiser's correction of anything on an Order of Battle."""

from functools import partial

from rules.common.editing import write_answers
from rules.common.forces import editing
from rules.common.forces.editing import Correction, adjust_card, adjust_xp, remove_ticked
from rules.common.steps import log_change, once_each
from rules.engine.ask import Ask
from rules.engine.limits import NOTE
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Pick, Text, YesNo
from rules.engine.tables import Row
from rules.engine.text import listed
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import BattleHonour, Crusade, Enhancement, Unit
from rules.games.crusade.roster.changes import faction_question, keywords_question
from rules.games.crusade.roster.honours import relic_of


def _add_honour(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    kinds = [tables.TRAIT, tables.WEAPON, *(f"{tier} relic" for tier in tables.RELICS)]
    kind, name, effect, weapon = ask.form(
        "Add an honour",
        Pick("kind", "Kind", kinds),
        Text("name", "Name"),
        Text("effect", "Effect", optional=True, limit=NOTE),
        Text("weapon", "Weapon, if it is on one", optional=True),
    )
    row, tier = Row(name=name, effect=effect), kind.removesuffix(" relic")
    relic = relic_of(game, unit, row, tier) if tier in tables.RELICS else None
    honour = relic or BattleHonour(kind=kind, rows=[row])
    honour.weapon = weapon
    unit.honours.append(honour)
    log.unit(unit, f"{honour.kind}: {honour.name}")


def _scars(game: Crusade, ask: Ask, log: Log, unit: Unit) -> None:
    rows = once_each([*game.table(tables.BATTLE_SCARS).rows, *unit.scars])
    question = Many("scars", "Battle Scars", rows, default=unit.scars)
    scars = ask.one(ask.name_of(unit), question)
    before, after = (listed(sorted(row.name for row in held)) for held in (unit.scars, scars))
    log_change(log, unit, "Battle Scars", before, after)
    unit.scars = scars


def _enhancement(ask: Ask, log: Log, unit: Unit) -> None:
    held = unit.enhancement or Enhancement(name="")
    flags = (
        YesNo("veteran", "Legendary Veterans", default=unit.veteran),
        YesNo("promoted", "Just gained a rank", default=unit.promoted),
        YesNo("refit", "May change wargear or size, free", default=unit.refit),
    )
    name, points, *_ = ask.form(
        ask.name_of(unit),
        Text(
            "enhancement", "Enhancement", default=held.name, optional=True, hint="Blank for none."
        ),
        Number("cost", "Its points", default=held.points, hint="The unit's points don't change."),
        *flags,
    )
    log_change(log, unit, "Enhancement", held.name, name)
    log_change(log, unit, "Enhancement's points", held.points, points if name else 0)
    unit.enhancement = Enhancement(name=name, points=points) if name else None
    write_answers(ask, log, unit, unit, *flags)


def adjust(game: Crusade, ask: Ask, log: Log) -> None:
    force = game.roster

    def of_unit(unit: Unit) -> dict[str, Correction]:
        kills = Number("kills", "Kills", high=9_999, default=unit.kills)
        keywords = keywords_question(game, unit.keywords)
        return {
            "XP, kills and owed honours": partial(adjust_xp, ask, log, unit, kills),
            "Points, wargear and keywords": partial(
                adjust_card, ask, log, unit, "Datasheet", keywords
            ),
            "Add an honour": partial(_add_honour, game, ask, log, unit),
            "Remove honours": partial(remove_ticked, ask, log, unit, "honours", unit.honours),
            "Battle Scars": partial(_scars, game, ask, log, unit),
            "Enhancement and veterans": partial(_enhancement, ask, log, unit),
        }

    figures = partial(editing.adjust_force, ask, log, force, faction_question(force.faction))
    editing.adjust(game, ask, log, {"Name, RP, supply, faction": figures}, of_unit)
