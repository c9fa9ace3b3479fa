"""Finding the units in a roster tree."""

import re
from collections.abc import Iterable, Iterator

from rules.engine.refusal import Refusal
from rules.lists import bounds, games, names
from rules.lists.models import ArmyList, ListedEnhancement, ListedUnit
from rules.lists.names import label
from rules.lists.tree.parsing import Force, Profile, Selection, Tree
from rules.lists.tree.progress import Place, Progress
from rules.lists.tree.trackers import ForceOptions, Leftovers

_MODEL_PROFILES = {"unit", "model", "profile", "vehicle", "walker", "flyer", "knights and titans"}
_GRANTED = {"character", "epic hero", "warlord", "psyker", "jump pack", "walker", "titanic"}
_NOT_A_UNIT = re.compile("configuration|stratagem|order of battle")
_ATTACHED = re.compile("dedicated transport|retinue")
_HAS_ENHANCEMENTS = re.compile(r"40,?000.{0,3}1\dth")


def read_tree(tree: Tree) -> ArmyList:
    forces = list(_forces(tree.forces))
    chosen: list[Selection] = []
    options: list[Selection] = []
    for selection in (each for force in forces for each in force.selections):
        (chosen if _is_unit(selection) else options).append(selection)
        bounds.check_units(len(chosen))
    if not chosen:
        raise Refusal("That list has no units in it, so add some and export it again.")
    leftovers = Leftovers()
    force_options = ForceOptions(options, leftovers)
    game = games.of_system(tree.game_system_name, (force.catalogue_name for force in forces))
    reader = _Reader(tree.game_system_name, game, leftovers)
    units = [reader.unit(selection) for selection in chosen]
    counters = force_options.counters.by_name(leftovers)
    figures = {label(option.name): option.count for option in _all(options)}
    written = _players_words(tree, chosen, [*units, *reader.nested])
    return ArmyList(
        name=names.short(tree.name),
        faction=names.faction(next((f.catalogue_name for f in forces if f.selections), "")),
        game=game.key,
        game_name=game.name,
        units=units,
        total=round(tree.points) or None,
        supply_limit=figures.get("supply limit"),
        requisition_points=figures.get("requisition points", figures.get("requisition point")),
        crusade_book=force_options.book,
        counters=counters,
        unread=names.unread([*leftovers.names(), *written]),
    )


def _players_words(tree: Tree, chosen: list[Selection], units: list[ListedUnit]) -> Iterator[str]:
    """What the player wrote in the file, besides their names for units."""
    selections = _all(chosen)
    if tree.custom_notes.strip() or any(each.custom_notes.strip() for each in selections):
        yield "Your notes"
    named = {names.short(each.custom_name) for each in selections}
    if named - {"", *(unit.custom_name for unit in units)}:
        yield "Your names for models and wargear"


class _Reader:
    def __init__(self, system: str, game: games.DetectedGame, leftovers: Leftovers) -> None:
        self._has_enhancements = bool(_HAS_ENHANCEMENTS.search(names.head(system)))
        # The Mechanicum's Maniples are squads of automata.
        self._maniples_hold_titans = game.key != "heresy"
        self._leftovers = leftovers
        self.nested: list[ListedUnit] = []
        """Every unit so far that is inside another."""

    def unit(self, top: Selection) -> ListedUnit:
        unit = ListedUnit(
            name=names.datasheet(top.name),
            custom_name=names.short(top.custom_name),
            points=0,
            legends=names.is_legends(top.name) or "legends" in map(label, _categories(top)),
        )
        parts: list[Selection] = []
        progress = Progress(unit, self._leftovers)
        unit.models = self._gather(progress, top, top, Place(), parts) or None
        unit.counters = progress.counters.by_name(self._leftovers)
        unit.points = round(top.total)
        if not unit.name or not 0 <= unit.points <= bounds.LARGEST_NUMBER:
            raise Refusal(bounds.DAMAGED)
        _describe(unit, top, parts)
        enhancement = next((part for part in parts if self._is_enhancement(part, unit)), None)
        if enhancement:
            name, points = names.short(enhancement.name), round(enhancement.total)
            unit.enhancement = ListedEnhancement(name=name, points=points)
        unit.wargear = names.unique(
            part.name for part in parts if _is_wargear(part) and part is not enhancement
        )
        return unit

    def _gather(
        self,
        progress: Progress,
        top: Selection,
        parent: Selection,
        at: Place,
        parts: list[Selection],
    ) -> int:
        """Sort what `parent` holds into nested units, progress and `parts`; count its models."""
        models = 0
        for child in parent.selections:
            if _is_nested(child, top, maniples=self._maniples_hold_titans):
                self.nested.append(inner := self.unit(child))
                bounds.check_units(len(self.nested))
                progress.unit.nested.append(inner)
            elif inside := progress.record(child, at):
                # What an honour holds is its own, but a mere menu may hold an Enhancement.
                self._gather(progress, top, child, inside, parts if inside.path else [])
            else:
                parts.append(child)
                weapon = child.name if _is_weapon(child) else at.weapon
                models += self._gather(progress, top, child, Place(at.menu, weapon), parts)
        # A model with no profile of its own that holds others, as a Centurion holds his Consul,
        # is only a wrapper.
        counts = parent.type == "model" and _has_stats(parent) if models else _is_model(parent)
        return models + (parent.count if counts else 0)

    def _is_enhancement(self, part: Selection, unit: ListedUnit) -> bool:
        if part.type != "upgrade" or label(part.name) in ("enhancement", "enhancements"):
            return False
        if part.group:
            return "enhancement" in label(part.group)
        # BattleScribe names no groups, but since 10th edition a Character pays for nothing else.
        return (
            self._has_enhancements
            and part.points > 0
            and not _is_model(part)
            and any(label(profile.type_name) == "abilities" for profile in part.profiles)
            and unit.has("Character")
        )


def _describe(unit: ListedUnit, top: Selection, parts: list[Selection]) -> None:
    models = [part for part in parts if _is_model(part)]
    granted = (name for part in parts for name in _categories(part) if label(name) in _GRANTED)
    keywords = [name for model in [top, *models] for name in _categories(model)]
    unit.keywords = names.keywords([*keywords, *granted])
    unit.keywords_complete = bool(keywords)
    unit.unit_types = names.unique(kind for part in [top, *parts] for kind in _types(part))
    unit.characters = names.unique(model.name for model in models if _is_character(model))


def _forces(forces: Iterable[Force]) -> Iterator[Force]:
    for force in forces:
        yield force
        yield from _forces(force.forces)


def _all(selections: Iterable[Selection]) -> list[Selection]:
    found = list(selections)
    for selection in found:
        found += selection.selections
    return found


def _categories(selection: Selection) -> list[str]:
    ordered = sorted(selection.categories, key=lambda category: not category.primary)
    return [names.head(category.name).rstrip(": ") for category in ordered[: names.MOST_NAMES]]


def _filed_under(selection: Selection) -> str:
    return " ".join(_categories(selection)).lower()


def _is_unit(selection: Selection) -> bool:
    # Catalogues type some units as upgrades, and whatever costs points must not go missing.
    if selection.total > 0:
        return True
    if _NOT_A_UNIT.search(_filed_under(selection)):
        return False
    return selection.type == "unit" or any(map(_is_model, _all([selection])))


def _is_nested(child: Selection, top: Selection, *, maniples: bool) -> bool:
    if label(child.name) == label(top.name):
        return False
    filed = _filed_under(child)
    if maniples and "maniple" in label(top.name):
        apart = child.type != "upgrade" or "titan" in filed.split()
    elif child.type == "unit":
        apart = bool(filed or _ATTACHED.search(label(child.group)))
    else:
        apart = bool(_ATTACHED.search(f"{filed} {label(child.group)}")) or (
            child.type == "upgrade" and "transport" in filed and _has_stats(child)
        )
        # A vehicle or a retinue may hold its own model, filed just as it is.
        own = [*top.categories[:20], top]
        own_labels = " ".join([*(label(each.name) for each in own), label(top.group)])
        apart = apart and not re.search("transport|retinue", own_labels)
    return apart and child.total > 0


def _is_model(selection: Selection) -> bool:
    return selection.type == "model" or _has_stats(selection)


def _has_stats(selection: Selection) -> bool:
    return any(map(_is_stats, selection.profiles))


def _is_stats(profile: Profile) -> bool:
    return label(profile.type_name) in _MODEL_PROFILES


def _types(selection: Selection) -> Iterator[str]:
    for profile in selection.profiles:
        wanted = ("unit type", "type") if _is_stats(profile) else ("unit type",)
        yield from (stat.text for stat in profile.characteristics if label(stat.name) in wanted)


def _is_character(model: Selection) -> bool:
    # Heresy's third edition has no Character sub-type, but Sergeant and Command.
    said = [*filter(names.is_keyword, _categories(model)), *_types(model)]
    return any(
        re.search(r"character|(?:sergeant|command)(?: model|[,)])", label(text)) for text in said
    )


def _is_weapon(selection: Selection) -> bool:
    return any("weapon" in label(profile.type_name) for profile in selection.profiles)


def _is_wargear(part: Selection) -> bool:
    """An upgrade with no profile is a choice, such as Warlord, or a wrapper for others."""
    return bool(part.profiles) and not _is_model(part)
