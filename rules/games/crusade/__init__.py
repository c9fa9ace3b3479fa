"""Warhammer 40,000 Crusade, 10th edition."""

from rules.campaign.documents import State
from rules.campaign.system import Action, Grant, Scope, System
from rules.common import actions
from rules.common.forces import supply
from rules.common.forces.sheets import standing
from rules.common.steps import check_reported
from rules.common.transfers.arrival import transfer
from rules.games.crusade.battle import muster, tally_pad
from rules.games.crusade.data import tables
from rules.games.crusade.data.models import PRESETS, CrusadeSettings, CrusadeSide, OrderOfBattle
from rules.games.crusade.report import claims, old_reports, post_battle
from rules.games.crusade.roster import (
    adjust,
    changes,
    datasheets,
    facts,
    honours,
    imports,
    relics,
    requisitions,
    transfers,
)
from rules.games.crusade.views import blanks, sheets
from rules.season.setup.requisitions import EDIT_REQUISITIONS

CRUSADE = System(
    key="crusade",
    title="Warhammer 40,000 Crusade",
    colour=0x3B7A57,
    roster_word="Order of Battle",
    settings=CrusadeSettings,
    state=State,
    roster=OrderOfBattle,
    side=CrusadeSide,
    presets=PRESETS,
    tables=tables.ALL,
    grants=(
        Grant("rp", "Requisition Points", changes.grant_rp),
        Grant("supply", "Supply Limit", supply.grant_supply),
    ),
    settings_changed=supply.settings_changed,
    requisitions=[one.name for one in requisitions.ALL],
    actions=(
        actions.create(imports.create, "New Order of Battle"),
        transfer(transfers.settle, signed=("rp",)),
        actions.import_list(imports.import_list),
        actions.add(changes.add),
        actions.edit(changes.edit),
        actions.remove(supply.remove),
        Action("points", "Points update", supply.update_points),
        Action("datasheet", datasheets.TITLE, datasheets.change_datasheet),
        actions.adjust(adjust.adjust),
        actions.muster(muster.muster, "Mustered"),
        actions.in_battle("blessings", "Blessings", muster.blessings),
        actions.in_battle("tally", "Tally", tally_pad.tally, announce=False),
        actions.post_battle(post_battle.post_battle),
        Action("honours", "Battle Honours", honours.HONOURS.action, only_chooses=True),
        EDIT_REQUISITIONS,
        Action(
            "requisition",
            "Requisition",
            requisitions.requisition,
            buys=True,
            gives_reward=requisitions.has_new_hero,
        ),
        Action("lore", "Relic lore", relics.lore, while_committed=True),
        Action("theft", "Relic theft", relics.theft, Scope.CAMPAIGN, organiser=True),
    ),
    open_side=muster.open_side,
    check_ready=check_reported,
    units=lambda force: force.units,
    unit_columns=("datasheet", "points", "battles", "kills", "xp", "cp", "honours", "scars"),
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    blanks=blanks.for_unit,
    standing=standing,
    owed=sheets.owed,
    facts=facts.facts,
    audit=facts.audit,
    disagreements=claims.disagreements,
    side_panel=sheets.side_panel,
    battle_panel=sheets.battle_panel,
    campaign_panel=sheets.campaign_panel,
    answer_upgrades={"postbattle": old_reports.upgrade_report},
    views={"tally": tally_pad.pad, "relics": relics.relics},
    army_views={"tally": Scope.UNREPORTED},
    tips=(
        "/roster import brings in your army list",
        "/crusade tally counts kills during a game",
        "/crusade requisition spends RP",
        "/crusade honours picks what your units are owed",
    ),
)
