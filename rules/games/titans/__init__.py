"""Adeptus Titanicus II: Chaos Titans."""

from collections.abc import Callable
from dataclasses import replace

from rules.campaign.system import Action, AnyAction, Scope, System
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.games.titans import (
    attack,
    live_sheet,
    loadout,
    marks,
    muster,
    post_battle,
    reactor,
    reference,
    repairs,
    roster,
    sheets,
)
from rules.games.titans.models import Armoury, Battlegroup, BattlegroupSide, Titans, TitansSettings
from rules.games.titans.tables import LEGIONS

_Procedure = Callable[[Titans, Ask, Log], None]


def _quiet(name: str, title: str, run: _Procedure, *, at_once: bool = False) -> AnyAction:
    """No confirmation and no post, since the live sheet shows it."""
    return Action(
        name, title, run, Scope.LIVE, confirm=False, announce=False, rolls_at_once=at_once
    )


def _rolled(name: str, title: str, run: _Procedure, *, at_once: bool = False) -> AnyAction:
    """Once rolled it can be resumed, but not cancelled."""
    return Action(name, title, run, Scope.LIVE, confirm=False, binding=True, rolls_at_once=at_once)


TITANS = System(
    key="titans",
    title="Adeptus Titanicus II: Chaos Titans",
    colour=reference.COLOUR,
    roster_word="Battlegroup",
    settings=TitansSettings,
    state=Armoury,
    roster=Battlegroup,
    side=BattlegroupSide,
    tables=(LEGIONS,),
    actions=(
        Action("create", "New Battlegroup", roster.create, Scope.PLAYER),
        Action("legion", "Legion and patron", roster.change_legion),
        Action("add", "Add an engine", roster.add),
        Action("edit", "Refit an engine", roster.edit),
        Action("remove", "Remove an engine", roster.remove),
        Action("profile", "Imperial weapon", loadout.profile),
        Action("adjust", "Adjustment", roster.adjust, organiser=True),
        # An undo would orphan the sheets that it posted. Mustering again corrects it.
        replace(_quiet("muster", "Muster", muster.muster), undoable=False),
        _quiet("mark", "Mark damage", marks.mark),
        _quiet("shield", "Shields", marks.shield),
        _quiet("missile", "Missiles", marks.missile),
        _quiet("correct", "Corrected", marks.correct),
        _quiet("spread", "Catastrophic weapon", marks.spread, at_once=True),
        _quiet("power", "Reactor roll", reactor.power, at_once=True),
        _quiet("move-roll", "Reactor roll to move", reactor.move, at_once=True),
        _rolled("attack", "Attack", attack.attack),
        _rolled("take-hit", "Hits taken", attack.take_hit),
        _rolled("repair", "Repair", repairs.repair, at_once=True),
        _rolled("blast", "Reactor blast", reactor.blast, at_once=True),
        Action("postbattle", "Battle report", post_battle.post_battle, Scope.LIVE),
    ),
    open_side=muster.open_side,
    check_ready=muster.check_ready,
    units=lambda group: group.engines,
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    standing=sheets.standing,
    disagreements=post_battle.disagreements,
    battle_panel=sheets.battle_panel,
    live_sheets=live_sheet.live_sheets,
    views={"armoury": sheets.armoury},
    tips=(
        "/battle start posts a live damage sheet for each engine",
        "/titans weapon, datasheet and damage look things up",
        "/titans profile enters an Imperial weapon",
    ),
)
