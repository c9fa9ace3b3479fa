"""Founding and changing a Regimental Registry."""

from collections.abc import Sequence

from rules.common.editing import write_answers
from rules.common.forces import supply
from rules.common.forces.editing import edit_card, models_question, wargear_question
from rules.common.steps import for_faction, log_change, pick_or_type
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import fold, listed, typed_names
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Character, Heresy, Registry, Unit
from rules.games.heresy.data.skills import PUBLISHED_TRAITS

MOST_CHARACTERS = 12
_CARD, _RENAME, _TRAIT = "Its card", "Characters' names", "Warlord Trait"


def allegiance_question(default: str | None = None) -> Pick[str]:
    return Pick("allegiance", "Allegiance", tables.ALLEGIANCES, default=default)


def legion_question(default: str = "") -> Text:
    return Text("legion", "Legion, Cohort or other", default=default, optional=True)


def type_question(default: str = tables.INFANTRY, key: str = "type") -> Pick[str]:
    return Pick(key, "Type", [*tables.TYPES], default=default)


def sub_types_question(default: Sequence[str] = (), key: str = "keywords") -> Many[str]:
    return Many(key, "Sub-types", tables.SUB_TYPES, default=default)


def characters_question(key: str = "characters", default: str = "") -> Text:
    hint = "Such as Sergeant, with commas between. An Independent Character needs none."
    return Text(key, "Characters in it", default=default, optional=True, limit=400, hint=hint)


def add_characters(registry: Registry, unit: Unit, names: Sequence[str]) -> None:
    if not (names or unit.characters) and tables.INDEPENDENT in unit.keywords:
        names = [unit.name]
    if len(unit.characters) + len(names) > MOST_CHARACTERS:
        raise Refusal(f"A unit holds {MOST_CHARACTERS} Characters, so name fewer.")
    unit.characters += [Character(id=registry.new_id(unit.id), name=name) for name in names]


def check_not_barred(game: Heresy, name: str, chapter: int) -> None:
    for conscript in game.roster.barred_in(chapter):
        if fold(conscript.name) == fold(name) and not game.stays_bought:
            raise Refusal(
                f"{conscript.name} is a Unique that you conscripted in this Chapter, "
                "so wait for the next or enrol them with /heresy enrol.",
                question="datasheet",
            )


def ask_card(game: Heresy, ask: Ask, entry: str = "", points: int | None = None) -> Unit:
    """A new Roster Card, not yet on the Registry."""
    registry = game.roster
    questions = (
        Text("datasheet", "Unit entry", default=entry, when=not entry),
        supply.points_question(points),
        type_question(),
        sub_types_question(),
        characters_question(),
    )
    datasheet, points, kind, keywords, characters = ask.form("Add a unit", *questions)
    supply.check_fits(game, datasheet, points)
    name, models, wargear = ask.form(
        datasheet,
        Text("name", "Its own name", optional=True),
        models_question(),
        wargear_question(),
    )
    unit = Unit(
        id=registry.new_id(),
        name=name or datasheet,
        datasheet=datasheet,
        points=points,
        models=models,
        wargear=wargear,
        type=kind,
        keywords=keywords,
    )
    add_characters(registry, unit, typed_names(characters))
    return unit


def join(game: Heresy, log: Log, unit: Unit) -> None:
    supply.join(game.roster, log, unit, unit.type, *unit.keywords)


def add(game: Heresy, ask: Ask, log: Log) -> None:
    unit = ask_card(game, ask)
    check_not_barred(game, unit.datasheet, game.state.number)
    join(game, log, unit)
    log.offers.append(Button("Add another", do("add")))


def _edit_card(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    lone, why = unit.lone, "The rest of its card is locked: see its requisitions."
    edit_card(game, ask, log, unit, locked=unit.has_history, why=why)
    if lone:
        lone.name = unit.name


def edit_type(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    kinds = (type_question(unit.type), sub_types_question(unit.keywords))
    more = characters_question()
    more.label = "Characters to add"
    was_named = tables.UNIQUE in unit.keywords
    ask.form(game.name_of(unit), *kinds, more)
    write_answers(ask, log, unit, unit, *kinds)
    if was_named and tables.UNIQUE not in unit.keywords and unit.characters:
        # Only a named Character has a trait for nothing.
        traits = unit.characters[0].warlord_traits
        log_change(log, unit, _TRAIT, listed(trait.name for trait in traits), "")
        traits.clear()
    name_characters(game, log, unit, typed_names(ask[more]))


def name_characters(game: Heresy, log: Log, unit: Unit, names: Sequence[str]) -> None:
    before = len(unit.characters)
    add_characters(game.roster, unit, names)
    for character in unit.characters[before:]:
        log.unit(unit, f"Character: {character.name}")


def _missing_characters(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    """A sergeant is one of the models that it has, so a locked card can still record them."""
    typed = ask.one(game.name_of(unit), characters_question())
    name_characters(game, log, unit, typed_names(typed))


def _rename_characters(ask: Ask, log: Log, unit: Unit) -> None:
    questions = [Text(f"name/{c.id}", c.name, default=c.name) for c in unit.characters]
    names = ask.form(ask.name_of(unit), *questions)
    for character, name in zip(unit.characters, names, strict=True):
        log_change(log, unit, "Character", character.name, name)
        character.name = name


def _printed_trait(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    """A named Character comes with a Warlord Trait, and pays nothing for it."""
    if not unit.characters:
        add_characters(game.roster, unit, [unit.name])
    table = for_faction(game, PUBLISHED_TRAITS, game.roster.legion)
    trait = pick_or_type(game, ask, "trait", "The trait on its profile", table)
    unit.characters[0].warlord_traits = [trait]
    log.unit(unit, f"Warlord Trait: {trait.name}")


def edit(game: Heresy, ask: Ask, log: Log) -> None:
    unit = supply.pick(game, ask, "Edit a unit")
    parts = {_CARD: lambda: _edit_card(game, ask, log, unit)}
    if not unit.has_history:
        parts["Type and Characters"] = lambda: edit_type(game, ask, log, unit)
    elif not unit.lone:
        parts["Add a Character"] = lambda: _missing_characters(game, ask, log, unit)
    if unit.characters and not unit.lone:
        parts[_RENAME] = lambda: _rename_characters(ask, log, unit)
    if tables.UNIQUE in unit.keywords:
        parts[_TRAIT] = lambda: _printed_trait(game, ask, log, unit)
    part = ask.one(game.name_of(unit), Pick("part", "Change what?", [*parts], default=_CARD))
    epitaphs = {member: member.epitaph for member in game.roster.members("dead", game.name_of)}
    parts[part]()
    # Internment takes a Character off the roll of the fallen by name, so the roll has to follow.
    for member, before in epitaphs.items():
        if namesakes := [fallen for fallen in game.roster.fallen if fallen.name == before]:
            namesakes[-1].name = member.epitaph
