"""Any game that Warclerk has no rules for. A report is the result, and whatever the pack asks."""

from rules.campaign.documents import Settings, Side, State
from rules.campaign.system import Standing, System
from rules.common import actions
from rules.common.transfers.arrival import transfer
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.games.other.data.models import Army, Other
from rules.games.other.roster import changes, imports
from rules.games.other.views import sheets
from rules.season.battles import stakes


def post_battle(game: Other, ask: Ask, log: Log) -> None:
    log.line(f"{game.battle.summary}.")


OTHER = System(
    key="other",
    title="Any other game",
    colour=0x5865F2,
    roster_word="Army",
    settings=Settings,
    state=State,
    roster=Army,
    side=Side,
    actions=(
        actions.create(changes.create, "New army"),
        transfer(changes.settle),
        actions.import_list(imports.import_list),
        actions.add(changes.add, "Add units"),
        actions.edit(changes.edit),
        actions.remove(changes.remove),
        actions.adjust(changes.adjust),
        actions.post_battle(post_battle),
    ),
    open_side=lambda game: Side(),
    report_is_empty=stakes.asks_nothing,
    units=lambda army: army.units,
    unit_columns=("note", "points"),
    roster_sheet=sheets.roster_sheet,
    unit_sheet=sheets.unit_sheet,
    standing=lambda game: Standing(0, ""),
    has_commands=False,
    tips=("/roster import or add lists your units, if you like", "/roster counter keeps any tally"),
)
