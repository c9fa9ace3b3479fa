"""An organiser's correction of anything on a Registry."""

from functools import partial

from rules.common.editing import write_answers
from rules.common.forces import editing
from rules.common.forces.editing import Correction, remove_ticked
from rules.common.steps import log_change, options_for
from rules.engine.ask import Ask
from rules.engine.limits import NOTE
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Text, YesNo
from rules.engine.tables import Row, row_called
from rules.engine.text import told_apart
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import BattleHonour, Character, Heresy, Unit
from rules.games.heresy.data.skills import ADVANCED_SKILLS, WARLORD_TRAITS
from rules.games.heresy.roster.casualties import settle_shares
from rules.games.heresy.roster.changes import allegiance_question, edit_type, legion_question
from rules.games.heresy.roster.spending import window_open

_HONOURS = (tables.TRAIT, tables.FORTITUDE, tables.ENHANCEMENT)


def _rows_by_kind(unit: Unit) -> dict[Option, list[Row]]:
    """Every list of rows on a card, by what its entries are called."""
    lists = {Option("armoury", "Armoury item"): unit.armoury}
    for character, name in told_apart(unit.characters):
        id, whose = character.id, "" if unit.lone else f" ({name})"
        lists[Option(f"{id}/scars", f"Battle Scar{whose}")] = character.scars
        lists[Option(f"{id}/skills", f"Advanced Skill{whose}")] = character.skills
        lists[Option(f"{id}/traits", f"Warlord Trait{whose}")] = character.warlord_traits
        lists[Option(f"{id}/promotions", f"Promotion or refit{whose}")] = character.promotions
    return lists


def _add(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    lists = _rows_by_kind(unit)
    kinds = [*(Option(kind, kind) for kind in _HONOURS), *lists]
    which, name, effect, cp, weapon = ask.form(
        "Add to its card",
        Pick("kind", "Kind", kinds),
        Text("name", "Name"),
        Text("effect", "Effect", optional=True, limit=NOTE, hint="Blank takes the table's own."),
        Number("cp", "CP, for an honour, skill or promotion", high=24, default=1),
        Text("weapon", "Weapon, for an Enhancement", optional=True),
    )
    rows = (r for t in (*tables.ALL, *ADVANCED_SKILLS, *WARLORD_TRAITS) for r in game.table(t).rows)
    known, kind = row_called(rows, name) or Row(name=name), which.name
    row = Row(name=known.name, first_name=known.first_name, effect=effect or known.effect, cost=cp)
    if which in lists:
        lists[which].append(row)
    else:
        weapon = weapon if kind == tables.ENHANCEMENT else ""
        unit.honours.append(BattleHonour(kind=kind, rows=[row], cp=cp, weapon=weapon))
    log.unit(unit, f"{kind}: {row.name}")


def _remove(ask: Ask, log: Log, unit: Unit) -> None:
    honours = options_for(unit.honours, lambda one: one.id, lambda one: f"{one.kind}: {one.name}")
    rows = options_for(
        ((kind, held, row) for kind, held in _rows_by_kind(unit).items() for row in held),
        lambda one: f"{one[0].id}/{one[2].id}",
        lambda one: f"{one[0].name}: {one[2].name}",
    )
    for option in ask.one(ask.name_of(unit), Many("gone", "Remove which?", [*honours, *rows])):
        if option in honours:
            unit.honours.remove(honours[option])
        else:
            _, held, row = rows[option]
            held.remove(row)
        log.unit(unit, f"Removed {option.name}")


def _character(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    character: Character = ask.one(ask.name_of(unit), Pick("character", "Which?", unit.characters))
    others = [other for other in game.directory.active if not other.shares_player_with(game.roster)]
    holder = next((other for other in others if other.id == character.captor), None)
    captor = Maybe("captor", "Held by, if captured", others, none="A guest", default=holder)
    questions = (
        Pick("state", "State", ["ready", "captured", "dead"], default=character.state),
        YesNo("shaken", "Shaken", default=character.shaken),
        YesNo("recovering", "In the Apothecarium", default=character.recovering),
        Number("fatalities", "Fatalities so far", high=24, default=character.fatalities),
    )
    ask.form(character.name, *questions, captor)
    write_answers(ask, log, character, unit, *questions)
    holder, name = None, ""
    if character.state == "captured":
        guest = "" if character.captor else character.captor_name
        holder = ask[captor]
        name = game.name_of(holder) if holder else guest or "A guest"
    log_change(log, unit, "Held by", character.captor_name, name)
    character.captor, character.captor_name = holder.id if holder else None, name


def _window(game: Heresy, ask: Ask, log: Log) -> None:
    registry, chapter, was_open = game.roster, game.state.number, window_open(game)
    questions = (
        YesNo("fought", "Has fought in this Chapter", default=registry.chapter_fought == chapter),
        YesNo("done", "Last battle declared", default=registry.has_declared(chapter)),
    )
    fought, done = ask.form("RP window", *questions)
    for question in questions:
        log_change(log, None, question.label, question.default, ask[question])
    registry.chapter_fought = chapter if fought else 0
    registry.chapter_finished, registry.chapter_overrun = chapter if done else 0, 0
    log_change(log, None, "RP window open", was_open, window_open(game))


def _allowances(game: Heresy, ask: Ask, log: Log) -> None:
    registry = game.roster
    fruits = [Option(id, name) for name, id in tables.FRUIT_REQUISITIONS.items()]
    held = next((fruit for fruit in fruits if fruit.id == registry.fruit), None)
    which = Maybe("fruit", "Fruit of Victory to use", fruits, default=held)
    figures = (
        Number("new_rp", "RP that may still be gifted", high=99, default=registry.new_rp),
        Number("drills", "Endless Combat Drills bought", high=99, default=registry.drills),
    )
    fruit, *_ = ask.form(registry.name, which, *figures)
    log_change(log, None, which.label, held and held.name, fruit and fruit.name)
    registry.fruit = fruit.id if fruit else ""
    write_answers(ask, log, registry, None, *figures)


def adjust(game: Heresy, ask: Ask, log: Log) -> None:
    registry = game.roster

    def of_unit(unit: Unit) -> dict[str, Correction]:
        tally = Number("destroyed", "Points destroyed", high=9_999_999, default=unit.destroyed)
        parts: dict[str, Correction] = {
            "XP, tally and owed honours": partial(editing.adjust_xp, ask, log, unit, tally),
            "Points and wargear": partial(editing.adjust_card, ask, log, unit, "Unit entry"),
            "Type and Characters": partial(edit_type, game, ask, log, unit),
            "Add an honour, scar or skill": partial(_add, game, ask, log, unit),
            "Remove honours, scars or skills": partial(_remove, ask, log, unit),
        }
        if held := unit.characters:
            parts["Shaken, captured or dead"] = partial(_character, game, ask, log, unit)
            parts["Remove a Character"] = partial(remove_ticked, ask, log, unit, "Characters", held)
        return parts

    loyalties = allegiance_question(registry.allegiance), legion_question(registry.legion)
    whole: dict[str, Correction] = {
        "RP, supply, Allegiance": partial(editing.adjust_force, ask, log, registry, *loyalties),
        "RP window": partial(_window, game, ask, log),
        "Fruit, gifts and Drills": partial(_allowances, game, ask, log),
    }
    if past := registry.conscripts:
        whole["Past Conscripts"] = partial(remove_ticked, ask, log, None, "Conscripts", past)
    editing.adjust(game, ask, log, whole, of_unit)
    settle_shares(registry)
