"""A relic's lore, its bearers, and its theft."""

from typing import NamedTuple

from rules.common.forces.honours import in_place_of
from rules.common.steps import check_changed, log_change
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, do
from rules.engine.text import dotted
from rules.games.crusade.data.models import BattleHonour, Crusade, OrderOfBattle, Unit
from rules.games.crusade.data.tables import RELIC
from rules.games.crusade.roster.honours import bearer, held_by, make_room, may_bear_relics


class HeldRelic(NamedTuple):
    id: str
    name: str
    force: OrderOfBattle
    unit: Unit
    relic: BattleHonour


def _held(forces: list[OrderOfBattle]) -> list[HeldRelic]:
    return [
        HeldRelic(f"{force.id}/{unit.id}/{option.id}", honour.rows[0].name, force, unit, honour)
        for force in forces
        for unit in force.units
        for option, honour in held_by(unit).items()
        if honour.kind == RELIC
    ]


def _pick(game: Crusade, ask: Ask, title: str, relics: list[HeldRelic]) -> HeldRelic:
    if not relics:
        raise Refusal("There is no relic to pick, so wait until a unit takes one as an honour.")
    which = Pick("relic", "Which relic?", relics)
    which.describe = lambda held: bearer(game.about(held.force.id), held.unit)
    return ask.one(title, which)


def lore(game: Crusade, ask: Ask, log: Log) -> None:
    relics = [held for held in _held([game.roster]) if game.subject in ("", held.unit.id)]
    held = _pick(game, ask, "Relic lore", relics)
    text = Text("lore", "Lore", default=held.relic.lore, optional=True, limit=limits.NOTE)
    written = ask.one(held.name, text)
    log_change(log, held.unit, held.name, held.relic.lore, written)
    check_changed(log)
    held.relic.lore = written


def theft(game: Crusade, ask: Ask, log: Log) -> None:
    """An organiser moves a relic to another player's unit, in one entry."""
    if not game.settings.relic_theft:
        raise Refusal("Relic theft is off here, so switch it on in /organiser settings first.")
    held = _pick(game, ask, "Relic theft", _held(game.rosters))
    rivals = [
        force
        for force in game.rosters
        if not force.shares_player_with(held.force)
        and any(may_bear_relics(game, unit) for unit in force.units)
    ]
    if not rivals:
        raise Refusal("No other force has a unit that may bear a relic, so wait until one does.")
    thieves = ask.one(held.name, Pick("force", "Which force takes it?", rivals))
    bearers = [unit for unit in thieves.units if may_bear_relics(game, unit)]
    thief, story = ask.form(
        held.name,
        Pick("thief", "Its new bearer", bearers, describe=lambda unit: unit.brief),
        Text("story", "How was it taken?", optional=True, limit=200, hint="Added to its lore."),
    )
    relic = held.relic
    held.unit.honours.remove(relic)
    replaced = make_room(ask, thief, "theft")
    relic.weapon, relic.lore = "", f"{relic.lore} {story}".strip()[-limits.NOTE :]
    relic.bearers.append(bearer(game.about(thieves.id), thief))
    thief.honours.append(relic)
    log.title = f"{held.name} is stolen"
    if story:
        log.line(story)
    log.unit(held.unit, f"Loses {held.name}", of=held.force)
    log.unit(thief, in_place_of(f"Takes {held.name}", replaced), of=thieves)
    log.pings += [held.force.player, thieves.player]


def story_of(relic: BattleHonour) -> list[str]:
    return [relic.lore, f"Bearers: {' → '.join(relic.bearers)}" if relic.bearers else ""]


def relics(game: Crusade) -> Sheet:
    held = _held(game.rosters)
    blocks = [
        Block(dotted(one.name, one.relic.tier), [*one.relic.effects, *story_of(one.relic)])
        for one in held
    ]
    controls = []
    if any(one.force.id == game.roster_id for one in held):
        controls.append(Button("Write lore", do("lore")))
    if held and game.settings.relic_theft and game.is_organiser:
        controls.append(Button("Theft", do("theft")))
    return Sheet("Relics", [], blocks or [Block(lines=["No unit bears one yet."])], controls)
