"""A Battlegroup that comes from an export."""

from rules.common.transfers.arrival import OCCASION, tell_progress
from rules.common.transfers.checking import at_most, require
from rules.engine.log import Log
from rules.engine.text import count, dotted
from rules.games.titans.data import weapons
from rules.games.titans.data.classes import CARAPACE, CLASSES, LEFT_CARAPACE, RIGHT_CARAPACE
from rules.games.titans.data.models import Damage, Engine, Service, Titans
from rules.games.titans.data.tables import PATRONS
from rules.games.titans.data.weapons import HAVOC_RACK
from rules.games.titans.roster.changes import enter_figures_buttons
from rules.games.titans.roster.loadout import WEAPON_NAME, objection
from rules.games.titans.roster.record import FIGURES, add_service


def _check_weapons(game: Titans, engine: Engine) -> None:
    kind, armed = engine.kind, dict(engine.weapons)
    halves = (armed.get(LEFT_CARAPACE.id), armed.get(RIGHT_CARAPACE.id))
    require(HAVOC_RACK not in halves, f"{engine.name} has a Havoc Rack on half of its carapace")
    if LEFT_CARAPACE in kind.mounts and armed.get(CARAPACE.id) == HAVOC_RACK:
        armed = dict.fromkeys((LEFT_CARAPACE.id, RIGHT_CARAPACE.id), armed.pop(CARAPACE.id)) | armed
    for mount in kind.mounts:
        name = armed.pop(mount.id, "")
        require(name or mount.optional, f"the {mount.name} of {engine.name} has no weapon")
        at_most(f"a weapon of {engine.name}", len(name), WEAPON_NAME, "letters")
        why = name and objection(kind, mount, weapons.named(name, game.state.imperial))
        require(not why, f"{engine.name} is not legal ({why})")
    require(not armed, f"{engine.name} has a mount that a {kind.name} does not")


def _check_damage(engine: Engine) -> None:
    # A mount keeps its damage when a refit leaves it empty.
    damage, parts = engine.damage, {part.id for part in (*engine.parts, *engine.kind.mounts)}
    require({*damage.levels} <= parts, f"{engine.name} has damage to a part that it lacks")
    at_most(engine.name, damage.shields_destroyed, engine.kind.shields, "shields destroyed")


def settle(game: Titans, log: Log) -> None:
    group = game.roster
    require(group.patron in ("", *PATRONS), "the patron is not one of the gods")
    for engine in group.engines:
        require(engine.engine_class in CLASSES, f"{engine.name} is of no known class")
        _check_weapons(game, engine)
        _check_damage(engine)
        if not game.settings.lasting_damage:
            engine.damage = Damage()
        totals = {figure: engine.total(figure) for figure in FIGURES}
        require(min(totals.values()) >= 0, f"the record of {engine.name} is below 0")
        engine.record = []
        told = [f"{label}: {totals[figure]}" for figure, label in FIGURES.items() if totals[figure]]
        add_service(log, engine, Service(occasion=OCCASION, notes=told, **totals))
    wanted = {b.label: b for engine in group.engines for b in enter_figures_buttons(game, engine)}
    log.offers += wanted.values()
    log.summary = dotted(group.legion.name, count(len(group.engines), "engine"))
    kills = sum(engine.kills for engine in group.engines)
    battles = max((engine.battles for engine in group.engines), default=0)
    tell_progress(log, (battles, "battle"), (kills, "kill"))
