"""Kings of War Champions."""

from rules.campaign.documents import State
from rules.campaign.system import Action, Grant, Scope, System
from rules.common import actions
from rules.common.transfers.arrival import transfer
from rules.games.champions.battle import muster
from rules.games.champions.data.models import ChampionsSettings, Company, CompanySide
from rules.games.champions.data.tables import BATTLE_DAMAGE, FACTION_ORDERS, SECRET_MISSIONS, SKILLS
from rules.games.champions.report import old_reports, post_battle, routs
from rules.games.champions.roster import changes, facts, transfers, upgrades
from rules.games.champions.views import blanks, sheets

CHAMPIONS = System(
    key="champions",
    title="Kings of War Champions",
    colour=0xC9A227,
    roster_word="Company",
    settings=ChampionsSettings,
    state=State,
    roster=Company,
    side=CompanySide,
    tables=(SECRET_MISSIONS, SKILLS, FACTION_ORDERS, BATTLE_DAMAGE),
    grants=(Grant("honours", "Battle Honours for the Champion", changes.grant_honours),),
    actions=(
        actions.create(changes.create, "New Company"),
        transfer(transfers.settle, signed=("upgrades_taken",)),
        actions.add(changes.add),
        actions.edit(changes.edit),
        actions.remove(changes.remove),
        actions.adjust(changes.adjust),
        actions.muster(muster.muster, "Before the game"),
        Action(
            "secret-mission",
            "Secret Mission",
            muster.secret_mission,
            Scope.UPCOMING,
            confirm=False,
            rolls_at_once=True,
        ),
        actions.in_battle("underdog", "Underdog bonus", muster.spend_underdog),
        actions.post_battle(post_battle.post_battle),
        Action("upgrade", "Upgrades", upgrades.upgrade, only_chooses=True),
    ),
    open_side=muster.open_side,
    check_ready=muster.check_ready,
    units=lambda company: company.units,
    unit_columns=("champion", "honours", "skills", "damage"),
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    blanks=blanks.for_unit,
    standing=sheets.standing,
    owed=sheets.owed,
    facts=facts.facts,
    audit=facts.audit,
    disagreements=routs.disagreements,
    battle_panel=sheets.battle_panel,
    campaign_panel=sheets.campaign_panel,
    planned_rounds=lambda game: game.settings.games,
    views={"orders": sheets.orders},
    answer_upgrades={"postbattle": old_reports.upgrade_report},
    tips=(
        "/roll secret-mission before each game",
        "/champions upgrade rolls what your units are owed",
        "/champions underdog spends a bonus",
    ),
)
