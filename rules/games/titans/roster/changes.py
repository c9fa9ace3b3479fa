"""Founding and changing a battlegroup."""

from rules.campaign.documents import Fallen
from rules.common import steps
from rules.common.steps import log_change
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Number, Option, Pick, Text, YesNo
from rules.engine.sheets import Button, do
from rules.engine.tables import Row
from rules.engine.text import count, dotted
from rules.games.titans.battle import damage
from rules.games.titans.battle.levels import rewrite_lasting, which_parts
from rules.games.titans.data import weapons
from rules.games.titans.data.classes import CLASSES, PARTS_HIT, EngineClass
from rules.games.titans.data.models import Battlegroup, Engine, Service, Titans
from rules.games.titans.data.tables import LEGIONS, PATRONS, Level
from rules.games.titans.roster.loadout import ask_engine
from rules.games.titans.roster.record import FIGURES, add_service

_ANOTHER = Row(name="Another Legion", effect="Type its name and colours")
_GODS = [Option(god, god, colours) for god, colours in PATRONS.items()]


def _allegiance(game: Titans, held: Battlegroup | None) -> tuple[Pick[Row], Maybe[Option]]:
    legion, patron = (held.legion, held.patron) if held else (None, "")
    legions = steps.once_each(filter(None, [*game.table(LEGIONS).rows, legion, _ANOTHER]))
    return (
        Pick("legion", "Legion", legions, default=legion, describe=lambda row: row.effect),
        Maybe("patron", "Patron", _GODS, none="No one god", default=Option(patron, patron)),
    )


def _ask_own_legion(game: Titans, ask: Ask, legion: Row) -> Row:
    if legion is not _ANOTHER:
        return legion
    name, colours = ask.form(
        "Your Legion", Text("legion/name", "Legion name"), Text("colours", "Colours", optional=True)
    )
    return game.learn(LEGIONS, Row(name=name, effect=colours))


def create(game: Titans, ask: Ask, log: Log) -> None:
    questions = steps.roster_name(game), *_allegiance(game, None)
    name, legion, patron = ask.form("Your Battlegroup", *questions)
    legion = _ask_own_legion(game, ask, legion)
    group = game.enrol(Battlegroup(name=name, legion=legion, patron=patron.name if patron else ""))
    log.summary = dotted(group.legion.name, group.patron)
    log.line(log.summary)
    log.offers.append(Button("Add an engine", do("add"), "primary"))


def change_legion(game: Titans, ask: Ask, log: Log) -> None:
    group = game.roster
    legion, god = ask.form("Legion and patron", *_allegiance(game, group))
    legion, patron = _ask_own_legion(game, ask, legion), god.name if god else ""
    log_change(log, None, "Legion", group.legion.name, legion.name)
    log_change(log, None, "Patron", group.patron, patron)
    steps.check_changed(log)
    group.legion, group.patron = legion, patron


def _pick(game: Titans, ask: Ask, title: str) -> Engine:
    none = "This battlegroup has no engines, so add one with /roster add."
    engines = game.roster.engines
    return steps.pick_unit(game, ask, title, engines, describe=lambda e: e.kind.name, none=none)


def enter_figures_buttons(game: Titans, engine: Engine) -> list[Button]:
    """Offer a button for each of an engine's weapons that has no figures yet."""
    return [
        Button(f"Enter {name}", do("profile", name))
        for name in dict.fromkeys(engine.weapons.values())
        if not weapons.named(name, game.state.imperial).profiles
    ]


def _outline(kind: EngineClass) -> str:
    fixed = all(mount.fixed for mount in kind.mounts)
    return dotted(
        f"{kind.speed} cm", count(kind.shields, "shield"), "fixed weapons" if fixed else ""
    )


def add(game: Titans, ask: Ask, log: Log) -> None:
    group = game.roster
    classes = Pick("class", "Which class?", [*CLASSES.values()], describe=_outline)
    kind = ask.one("Add an engine", classes)
    name, armed = ask_engine(game, ask, log, kind, "", {})
    engine = Engine(id=group.new_id(), name=name, engine_class=kind.id, weapons=armed)
    group.engines.append(engine)
    log.summary = dotted(name, kind.name)
    log.unit(engine, f"A {kind.name} joins.")
    for mount in engine.mounts:
        log.unit(engine, f"{mount.name}: {armed[mount.id]}")
    log.offers += [Button("Add another", do("add")), *enter_figures_buttons(game, engine)]


def edit(game: Titans, ask: Ask, log: Log) -> None:
    engine = _pick(game, ask, "Refit an engine")
    before = engine.model_copy(deep=True)
    name, armed = ask_engine(game, ask, log, engine.kind, engine.name, engine.weapons)
    engine.name, engine.weapons = name, armed
    log_change(log, engine, "Name", before.name, engine.name)
    for mount in {mount.id: mount for mount in (*before.mounts, *engine.mounts)}.values():
        was, now = before.weapons.get(mount.id), engine.weapons.get(mount.id)
        log_change(log, engine, mount.name, was, now)
    _carry_carapace_damage(before, engine)
    log.offers += enter_figures_buttons(game, engine)


def _carry_carapace_damage(before: Engine, engine: Engine) -> None:
    """Lasting damage stays on the carapace when a Havoc Rack joins or parts its two mounts."""
    carapace = PARTS_HIT["Carapace"]
    was_cracked = any(part in before.damage.cracked for part in carapace)
    for part in carapace:
        if part not in engine.weapons:
            engine.damage.write(part, Level.NONE)
            engine.damage.cracked = [other for other in engine.damage.cracked if other != part]
        elif part not in before.weapons:
            engine.damage.write(part, max(map(before.damage.level, carapace)))
            if was_cracked:
                engine.damage.cracked.append(part)


def remove(game: Titans, ask: Ask, log: Log) -> None:
    engine = _pick(game, ask, "Remove an engine")
    game.roster.engines.remove(engine)
    log.unit(engine, f"Leaves the battlegroup, with {count(engine.kills, 'kill')}.")


def set_wrecked(group: Battlegroup, engine: Engine, wrecked: bool, fate: str) -> None:
    """A wreck stays on the roster for its record, and is listed among the fallen."""
    if wrecked and not engine.wrecked:
        group.fallen.append(Fallen(name=engine.name, fate=fate, unit=engine.id))
    elif engine.wrecked and not wrecked:
        steps.forget_fallen(group, engine.name, engine.id)
    engine.wrecked = wrecked


def adjust(game: Titans, ask: Ask, log: Log) -> None:
    """An organiser's correction of an engine's record and lasting damage."""
    engine = _pick(game, ask, "Adjust")
    before, lasting = damage.summary(engine), game.settings.lasting_damage
    numbers = {
        figure: Number(figure, label, high=9_999, default=engine.total(figure))
        for figure, label in FIGURES.items()
    }
    why = steps.reason()
    ask.form(game.name_of(engine), *numbers.values(), why)
    wrecked, parts = ask.form(
        game.name_of(engine),
        YesNo("wrecked", "Lost for good?", default=engine.wrecked, when=lasting or engine.wrecked),
        which_parts(engine, "Change lasting damage to", when=lasting or bool(before)),
    )
    rewrite_lasting(ask, log, engine, parts)

    changes = {figure: ask[number] - engine.total(figure) for figure, number in numbers.items()}
    for figure, number in numbers.items():
        log_change(log, engine, number.label, engine.total(figure), ask[number])
    log_change(log, engine, "Lost for good", engine.wrecked, wrecked)
    log_change(log, engine, "Lasting damage", ", ".join(before), ", ".join(damage.summary(engine)))
    notes = [*(note.text for note in log.notes), ask[why]]
    add_service(log, engine, Service(occasion="Adjusted", notes=notes, **changes))
    set_wrecked(game.roster, engine, wrecked, ask[why])
