"""Adeptus Titanicus II: Chaos Titans."""

from functools import partial
from typing import Any

from rules.campaign.game import AnyGame
from rules.campaign.system import Action, AnyAction, Scope, System
from rules.common import actions
from rules.common.transfers.arrival import transfer
from rules.engine.sheets import Button, do
from rules.games.titans.battle import attack, corrections, marking, muster, reactor, repairs
from rules.games.titans.battle.offers import MY_ENGINES
from rules.games.titans.data.models import Armoury, Battlegroup, BattlegroupSide, TitansSettings
from rules.games.titans.data.tables import LEGIONS
from rules.games.titans.report import post_battle
from rules.games.titans.roster import changes, facts, loadout, transfers
from rules.games.titans.views import blanks, live_sheet, own_engines, reference, sheets

_Procedure = actions.Procedure[TitansSettings, Armoury, Battlegroup, BattlegroupSide]


class _Marks(Action[TitansSettings, Armoury, Battlegroup, BattlegroupSide]):
    """It marks the player's own sheet, which they can correct until they report."""

    def instead_of_undo(self, game: AnyGame) -> tuple[str, list[Button]] | None:
        correct = do("correct", roster=game.roster_id, battle=game.battle_number)
        can_correct = game.seat in game.battle.waiting
        return ("use Correct", [Button("Correct", correct)]) if can_correct else None


class _Strikes(Action[TitansSettings, Armoury, Battlegroup, BattlegroupSide]):
    """It marks its target's sheet, which only that engine's player can correct."""

    def instead_of_undo(self, game: AnyGame) -> tuple[str, list[Button]] | None:
        can_correct = any(seat in game.battle.waiting for seat in game.enemies)
        return ("ask the target's player to tap Correct on its sheet", []) if can_correct else None


def _mid_game(
    name: str, title: str, run: _Procedure, kind: type[AnyAction] = Action, **options: Any
) -> AnyAction:
    return kind(name, title, run, Scope.UNREPORTED, confirm=False, commits_roster=True, **options)


_quiet = partial(_mid_game, announce=False)
"""Its outcome is not posted, since the live sheet shows it."""
_rolled = partial(_mid_game, binding=True)
"""Once rolled it can be resumed, but not cancelled."""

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
        actions.create(changes.create, "New Battlegroup"),
        transfer(transfers.settle, signed=("record",)),
        Action("legion", "Legion and patron", changes.change_legion, while_committed=True),
        actions.add(changes.add, "Add an engine"),
        actions.edit(changes.edit, "Refit an engine"),
        actions.remove(changes.remove, "Remove an engine"),
        Action("profile", "Imperial weapon", loadout.profile, while_committed=True),
        actions.adjust(changes.adjust),
        # An undo would orphan the sheets that it posted. Mustering again corrects it.
        actions.muster(muster.muster, undoable=False),
        _quiet("mark", "Mark damage", marking.mark, _Marks),
        _quiet("shield", "Shields", marking.shield, _Marks),
        _quiet("missile", "Missiles", marking.missile),
        _mid_game("correct", "Corrected", corrections.correct, _Marks),
        _quiet("spread", "Catastrophic weapon", marking.spread, _Marks, rolls_at_once=True),
        _quiet("power", "Reactor roll", reactor.power, rolls_at_once=True),
        _quiet("move-roll", "Reactor roll to move", reactor.move, rolls_at_once=True),
        _rolled("attack", "Attack", attack.attack, _Strikes),
        _rolled("take-hit", "Hits taken", attack.take_hit, _Marks),
        _rolled("repair", "Repair", repairs.repair, rolls_at_once=True),
        _rolled("blast", "Reactor blast", reactor.blast, _Strikes, rolls_at_once=True),
        actions.post_battle(post_battle.post_battle),
    ),
    open_side=muster.open_side,
    check_ready=muster.check_ready,
    units=lambda group: group.engines,
    unit_columns=("engine_class", "weapons", "battles", "kills", "wrecked"),
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    blanks=blanks.for_unit,
    facts=facts.facts,
    audit=facts.audit,
    standing=sheets.standing,
    disagreements=post_battle.disagreements,
    battle_panel=sheets.battle_panel,
    live_sheets=live_sheet.live_sheets,
    way_back=MY_ENGINES,
    views={"armoury": sheets.armoury, "sheet": own_engines.own_engines},
    army_views={"sheet": Scope.UNREPORTED},
    tips=(
        "/battle start posts a live damage sheet for each engine",
        "/titans sheet, or My engines on any post, opens yours in private",
        "/titans weapon, datasheet and damage look things up",
        "/titans profile enters an Imperial weapon",
    ),
)
