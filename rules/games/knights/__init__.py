"""Adeptus Titanicus: Knight Households."""

from rules.campaign.documents import State
from rules.campaign.system import Action, Grant, Scope, System
from rules.common import actions
from rules.common.transfers.arrival import transfer
from rules.games.knights.battle import muster
from rules.games.knights.data.households import HOUSEHOLDS, OWN_QUALITIES
from rules.games.knights.data.models import Household, HouseholdSide, KnightsSettings
from rules.games.knights.data.tables import QUALITIES, STARTING_LEVEL
from rules.games.knights.report import casualties, old_reports, post_battle
from rules.games.knights.roster import (
    adjust,
    armoury,
    buying,
    changes,
    commanders,
    facts,
    transfers,
)
from rules.games.knights.views import battle_card, blanks, sheets

KNIGHTS = System(
    key="knights",
    title="Adeptus Titanicus: Knight Households",
    colour=0x2F6FB5,
    roster_word="Roster",
    settings=KnightsSettings,
    state=State,
    roster=Household,
    side=HouseholdSide,
    asked_at_creation=("armoury", "income"),
    tables=(QUALITIES, STARTING_LEVEL, HOUSEHOLDS, *OWN_QUALITIES.values()),
    grants=(Grant("armoury", "Armoury points", armoury.grant),),
    actions=(
        actions.create(changes.create, "New roster"),
        transfer(transfers.settle, signed=("statement",)),
        actions.add(buying.add, "Purchase"),
        Action("refill", "Refill a Banner", buying.refill, buys=True),
        Action("repair", "Repairs", buying.repair, buys=True),
        actions.edit(changes.edit, "Edit"),
        actions.remove(changes.remove, "Remove"),
        Action("allegiance", "Change sides", changes.change_sides, while_committed=True),
        Action("nominate", "New Seneschal", commanders.nominate),
        Action("assign", "Assignment", commanders.assign),
        Action("crown", "High King", commanders.crown, organiser=True),
        actions.adjust(adjust.adjust),
        actions.muster(muster.muster),
        actions.in_battle("reroll", "Re-roll", muster.spend_reroll, announce=False),
        actions.post_battle(post_battle.post_battle),
    ),
    open_side=muster.open_side,
    check_ready=muster.check_ready,
    units=lambda household: household.cards,
    unit_columns=("type", "cost", "title", "quality", "xp"),
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    blanks=blanks.for_unit,
    exported=transfers.exported,
    standing=sheets.standing,
    owed=sheets.owed,
    facts=facts.facts,
    audit=facts.audit,
    disagreements=casualties.disagreements,
    battle_panel=battle_card.battle_panel,
    campaign_panel=sheets.campaign_panel,
    views={"armoury": armoury.statement},
    army_views={"armoury": Scope.ROSTER},
    answer_upgrades={"postbattle": old_reports.upgrade_report},
    tips=(
        "/roster add buys a Banner or Titan",
        "/knights seneschal before your first battle",
        "/knights refill replaces lost Knights",
        "/knights armoury shows every point spent",
    ),
)
