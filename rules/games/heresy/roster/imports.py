"""An army list as a Registry: each unit's type is suggested, and retinues can be split out."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter

from rules.common.forces import imports, supply
from rules.common.forces.import_review import Importer
from rules.common.import_matching import match, was_once
from rules.common.importing import ask_to_join, given_list
from rules.common.steps import options_for
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Option, Text
from rules.engine.text import dotted, fold, typed_names
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy, Registry, Unit
from rules.games.heresy.roster import changes, spending
from rules.lists import ArmyList, ListedUnit
from rules.season.play import for_forces

# The first that a unit's types, keywords or name mention. A Knight is also a Vehicle, so it leads.
_TYPE_WORDS = {
    "Titan": "titan",
    "Armiger": "armiger",
    "Knight": "knight",
    tables.DREADNOUGHT: "dreadnought|walker|contemptor|leviathan|deredeo",
    "Automata": "automata",
    tables.INFANTRY: "infantry|primarch",
    "Cavalry": "cavalry|jetbike|bike|outrider|sky-hunter|speeder",
    "Vehicle": "vehicle|tank|flyer|transport|rhino|land raider|predator|sicaran|drop pod|gunship",
}
_SUB_TYPE_WORDS = {
    tables.INDEPENDENT: "independent character|primarch",
    tables.UNIQUE: "unique|primarch",
    tables.SUPER_HEAVY: "super-heavy|super heavy|gargantuan",
    **{sub_type: sub_type for sub_type in tables.PSYCHIC},
}
_TITLE = "Your Battle Company"
_ON_FOOT = (tables.INFANTRY, "Cavalry")
_OFFICERS = (
    "praetor|centurion|consul|archmagos|chaplain|librarian|moritat|vigilator|delegatus|praevian"
    "|esoterist|mortifactor|forge lord|primus medicae|master of signals|siege breaker"
)
_SQUADS = (
    "squad|squadron|section|cadre|retinue|bodyguard|honour guard|detachment|cabal|conclave"
    "|covenant|maniple|tercio|team"
)
# The third edition has no Character sub-type. Its leaders are Command models and Paragons.
_LEADER_TYPES = "command|paragon"
_LEADER_SLOTS = ("HQ", "High Command", "Command")


def _mentions(words: str, texts: Sequence[str]) -> bool:
    return any(re.search(rf"\b({words})s?\b(?!'s)", fold(text), re.I) for text in texts)


def suggest_type(listed: ListedUnit) -> str:
    """Guess a unit's type. A profile is surer than a keyword, and a keyword than a name."""
    for texts in (listed.unit_types, listed.keywords, [listed.name]):
        for kind, words in _TYPE_WORDS.items():
            if _mentions(words, texts):
                return kind
    return tables.INFANTRY


def _may_be_alone(listed: ListedUnit) -> bool:
    """Where a list gives no size, the name shows a squad. "Praetor with retinue" is a Praetor."""
    if listed.models:
        return listed.models == 1
    return not _mentions(_SQUADS, re.split(r" with | w/|[+&]", listed.name)[:1])


def _is_leader(listed: ListedUnit) -> bool:
    """Whether it is an officer who can join other units, in any edition's words."""
    commands = _mentions(_LEADER_TYPES, listed.unit_types) or any(map(listed.has, _LEADER_SLOTS))
    by_role = commands and suggest_type(listed) in _ON_FOOT
    return _may_be_alone(listed) and (by_role or _mentions(_OFFICERS, [listed.name]))


def _make(game: Heresy, listed: ListedUnit) -> Unit:
    unit = Unit(**imports.card(game.roster, listed).model_dump(), type=suggest_type(listed))
    said = [*listed.unit_types, *listed.keywords]
    sub_types = {sub_type for sub_type, words in _SUB_TYPE_WORDS.items() if _mentions(words, said)}
    if _is_leader(listed):
        sub_types.add(tables.INDEPENDENT)
    unit.keywords = [sub_type for sub_type in tables.SUB_TYPES if sub_type in sub_types]
    commands = unit.type != "Vehicle" and _mentions(_LEADER_TYPES, listed.unit_types)
    marked = commands or _mentions("character|sergeant", said)
    # A heading or an attachment marks the unit itself, but full keywords include a sergeant's.
    if marked and _may_be_alone(listed) and not (listed.characters or listed.keywords_complete):
        unit.models = 1
    names = listed.characters[: changes.MOST_CHARACTERS] or (["Sergeant"] if marked else [])
    if tables.INDEPENDENT in sub_types or (names and unit.models == 1):
        names = [unit.name]
    changes.add_characters(game.roster, unit, names)
    return unit


def _find_the_interred(units: Sequence[Unit], army: ArmyList) -> list[Unit]:
    """Put each interred Character as they are now on the entry that lists them as they were."""
    found = []
    for at, unit in match(units, army.units, attrgetter("is_dead")).items():
        if was_once(unit, army.units[at].name) and not unit.is_dead:
            points = army.units[at].points
            army.units[at] = ListedUnit(name=unit.datasheet, custom_name=unit.name, points=points)
            found.append(unit)
    return found


def _price(log: Log, unit: Unit, listed: ListedUnit, as_they_were: Sequence[Unit]) -> int:
    """A list that still has an interred Character on foot says nothing of their chassis."""
    interred = unit.datasheet in (tables.CORTUS, *tables.CHASSIS) and unit.lone
    on_foot = suggest_type(listed) in _ON_FOOT and fold(listed.name) != fold(unit.datasheet)
    if unit in as_they_were or (interred and on_foot):
        log.unit(unit, f"Listed as they were, but now a {unit.datasheet}: left as is.")
        return unit.points
    return listed.points


def _fill_in(game: Heresy, log: Log, unit: Unit, listed: ListedUnit) -> None:
    """A squad that has no Character takes those of its list."""
    if listed.characters and listed.models != 1 and not unit.characters:
        changes.name_characters(game, log, unit, listed.characters[: changes.MOST_CHARACTERS])


def _describe(unit: Unit) -> str:
    characters = [character.name for character in unit.characters]
    if unit.lone:
        characters = [] if tables.INDEPENDENT in unit.keywords else ["Character"]
    return dotted(unit.type, *unit.keywords, *characters)


def _correct(game: Heresy, ask: Ask, key: str, units: Sequence[Unit]) -> None:
    for unit in units:
        was_alone, names = bool(unit.lone), [character.name for character in unit.characters]
        shown = ", ".join(names)[:400]
        unit.type, unit.keywords, typed = ask.form(
            unit.name,
            changes.type_question(unit.type, f"{key}/{unit.id}/type"),
            changes.sub_types_question(unit.keywords, f"{key}/{unit.id}/sub-types"),
            changes.characters_question(f"{key}/{unit.id}/characters", shown),
        )
        # A name that was left alone may have a comma in it, as "Sergeant, Legion" does.
        if typed != shown:
            names = typed_names(typed)
        elif was_alone and tables.INDEPENDENT not in unit.keywords:
            unit.models = unit.models or 1
        unit.characters = []
        changes.add_characters(game.roster, unit, names)


def _with_paths(units: Sequence[ListedUnit], path: str) -> Iterator[tuple[str, ListedUnit]]:
    """A listed unit has no id yet, so it is known by its name and those of the units it is in."""
    for option, unit in options_for(units, attrgetter("name"), attrgetter("name")).items():
        yield f"{path}/{option.id}", unit


def _nested(unit: ListedUnit, path: str) -> Iterator[Option]:
    inside = [*_with_paths(unit.nested, path)]
    for id, inner in inside:
        yield Option(id, inner.name, f"{inner.points} pts, with {unit.name}")
    for id, inner in inside:
        yield from _nested(inner, id)


def _split(unit: ListedUnit, path: str, chosen: set[str]) -> list[ListedUnit]:
    """The unit without the parts that were chosen, followed by those parts."""
    parts = []
    for id, inner in _with_paths(unit.nested, path):
        first, *rest = _split(inner, id, chosen)
        parts += [first, *rest] if id in chosen else rest
    points = unit.points - sum(part.points for part in parts)
    return [unit.model_copy(update={"points": points}), *parts]


def _found(game: Heresy, log: Log, name: str, allegiance: str, legion: str) -> str:
    """Enrol a new Registry, and give the line that says whose side it is on."""
    game.enrol(Registry.founded(game.settings, name=name, allegiance=allegiance, legion=legion))
    log.line(dotted(allegiance, legion))
    return dotted(allegiance, legion)


def create(game: Heresy, ask: Ask, log: Log) -> None:
    allegiance, legion = changes.allegiance_question(), changes.legion_question()
    name, army = ask_to_join(game, ask, _TITLE, allegiance, legion, of="heresy")
    if army:
        log.news(_found(game, log, name, ask[allegiance], ask[legion] or army.faction))
        _bring_in(game, ask, log, army)
    else:
        _found(game, log, name, ask[allegiance], ask[legion])
        supply.welcome(log, game.roster)


def import_list(game: Heresy, ask: Ask, log: Log) -> None:
    army = given_list(game, ask, of="heresy")
    if not game.roster_id:
        named = Text("name", "Battle Company name", default=army.name)
        allegiance, legion = changes.allegiance_question(), changes.legion_question(army.faction)
        log.news(_found(game, log, *ask.form(_TITLE, named, allegiance, legion)))
        log.title = f"{game.name_of(game.roster)} joins"
    _bring_in(game, ask, log, army)


def _bring_in(game: Heresy, ask: Ask, log: Log, army: ArmyList) -> None:
    if any(unit.xp or unit.honours or unit.scars for unit in army.units):
        army.unread.append("XP, honours and scars, which an organiser can add")
    listed = [*_with_paths(army.units, "")]
    nested = [option for path, unit in listed for option in _nested(unit, path)]
    question = Many(
        "split",
        "Give these cards of their own?",
        nested,
        default=nested,
        none="Keep them together",
        hint="Retinues and transports fight, and earn XP, as separate units.",
    )
    chosen = {option.id for option in ask.one("Retinues and transports", question)}
    army.units = [part for path, unit in listed for part in _split(unit, path, chosen)]
    may_spend = spending.window_open(game) or game.stays_bought
    sells_supply = may_spend and for_forces.sells(game, supply.INCREASE_SUPPLY)
    as_they_were = _find_the_interred(game.roster.units, army)
    importer = Importer[Unit](
        start_counter=partial(for_forces.start_counter, game),
        make=partial(_make, game),
        describe=_describe,
        correct=partial(_correct, game),
        correct_label="Correct types",
        price=lambda unit, listed: _price(log, unit, listed, as_they_were),
        fill_in=lambda unit, listed: _fill_in(game, log, unit, listed),
        to_change_datasheet="That takes a requisition, or an organiser.",
        supply_an_rp=tables.SUPPLY_INCREASE if sells_supply else 0,
        pay=spending.pay,
    )
    proposal = imports.propose(game.roster, ask, log, army, importer)
    imports.bring_in(game, ask, log, proposal)
    for unit in proposal.joining:
        changes.check_not_barred(game, unit.datasheet, game.state.number)
    imports.summarise_force(log, game.roster)
