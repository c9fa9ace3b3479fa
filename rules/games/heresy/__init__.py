"""The Horus Heresy: Bitter Conquest, by Astra Appalachia."""

from rules.campaign.system import Action, Grant, Scope, System
from rules.common import actions
from rules.common.forces import supply
from rules.common.forces.sheets import standing
from rules.common.transfers.arrival import transfer
from rules.games.heresy.battle import chapters, conscripts, liberation, muster, rerolls
from rules.games.heresy.data import skills, tables
from rules.games.heresy.data.models import Chapter, HeresySettings, HeresySide, Registry
from rules.games.heresy.report import claims, kills, post_battle
from rules.games.heresy.roster import (
    adjust,
    changes,
    facts,
    honours,
    imports,
    internment,
    requisitions,
    spending,
    transfers,
)
from rules.games.heresy.views import blanks, sheets
from rules.season.setup.requisitions import EDIT_REQUISITIONS

HERESY = System(
    key="heresy",
    title="Horus Heresy: Bitter Conquest",
    colour=0x8B1E1E,
    roster_word="Battle Company",
    settings=HeresySettings,
    state=Chapter,
    roster=Registry,
    side=HeresySide,
    tables=(*tables.ALL, *skills.WARLORD_TRAITS, *skills.ADVANCED_SKILLS),
    grants=(
        Grant("rp", "Requisition Points", spending.grant_rp),
        Grant("supply", "Supply Limit", supply.grant_supply),
    ),
    settings_changed=supply.settings_changed,
    requisitions=[one.name for one in requisitions.ALL],
    actions=(
        actions.create(imports.create, "New Battle Company"),
        transfer(transfers.settle, signed=("cp", "rp")),
        actions.import_list(imports.import_list),
        actions.add(changes.add),
        actions.edit(changes.edit),
        actions.remove(supply.remove),
        Action("points", "Points update", supply.update_points),
        actions.adjust(adjust.adjust),
        actions.muster(muster.muster, "Mustered"),
        Action("compare", "Levelling the field", rerolls.compare, Scope.UNREPORTED, confirm=False),
        actions.in_battle("reroll", "Underdog re-roll", rerolls.spend_reroll),
        actions.in_battle("give-reroll", "Underdog re-roll", rerolls.give_reroll),
        actions.in_battle("captive", "The captive's fate", liberation.captive_fate),
        actions.post_battle(post_battle.post_battle),
        Action("honours", "Battle Honours", honours.HONOURS.action, only_chooses=True),
        EDIT_REQUISITIONS,
        Action(
            "requisition",
            "Requisition",
            requisitions.requisition,
            buys=True,
            gives_reward=requisitions.has_fruit,
        ),
        Action("gift", "A gift of RP", spending.gift, gives_reward=spending.can_gift),
        Action("last-battle", "Last battle of the Chapter", spending.last_battle),
        Action(
            "enrol",
            "A Conscript enrols",
            conscripts.enrol,
            buys=True,
            gives_reward=conscripts.has_new_unique,
        ),
        Action("liberate", "Liberation", liberation.liberate, undoable=False),
        Action(
            "inter",
            "Internment",
            internment.inter,
            buys=True,
            gives_reward=internment.has_undecided,
        ),
        Action(
            "model-value", "A model's value", kills.work_out_model, Scope.CAMPAIGN, confirm=False
        ),
        Action("chapter", "Next Chapter", chapters.next_chapter, Scope.CAMPAIGN, organiser=True),
    ),
    open_side=muster.open_side,
    check_ready=muster.check_ready,
    at_result=muster.fix_chapter,
    units=lambda registry: registry.units,
    unit_columns=("datasheet", "points", "battles", "xp", "cp", "honours", "characters", "state"),
    tags=lambda registry: registry.tags,
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    blanks=blanks.for_unit,
    standing=lambda game: standing(game, game.roster.allegiance),
    owed=sheets.owed,
    facts=facts.facts,
    audit=facts.audit,
    disagreements=claims.disagreements,
    battle_label=sheets.battle_label,
    side_panel=sheets.side_panel,
    battle_panel=sheets.battle_panel,
    fixes_armies=lambda game: liberation.attacker(game) is not None,
    campaign_panel=sheets.campaign_panel,
    views={"captives": chapters.captives},
    tips=(
        "/roster import brings in your army list",
        "/battle start seals your Agendas",
        "/heresy requisition spends RP as a Chapter starts",
        "/heresy honours rolls what your units are owed",
        "/heresy liberate opens the mission to free a captive",
    ),
)
