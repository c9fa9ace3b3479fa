"""What every campaign has, whatever its game: battles, rounds, standings, packs, an organiser."""

from collections.abc import Callable

from rules.campaign.game import AnyGame
from rules.campaign.system import Action, AnyAction, AnySystem, Scope
from rules.engine.sheets import Sheet
from rules.season.battles import freezing, results, rulings, seating
from rules.season.battles.report import REPORT
from rules.season.play import by_hand, claims, counting, joining, people
from rules.season.rounds import next_round, tasks
from rules.season.setup import alliances, counters, ending, house_rules, loading, phases, places
from rules.season.views.pages import PAGES

_SEAT, _CAMPAIGN = Scope.SEAT, Scope.CAMPAIGN

AMEND: AnyAction = Action("amend", "Amendment", rulings.amend, _SEAT, undoable=False, corrects=True)
SHARED_ACTIONS: tuple[AnyAction, ...] = (
    REPORT,
    AMEND,
    Action(
        "result", "Result", results.change_result, Scope.UNREPORTED, confirm=False, undoable=False
    ),
    Action(
        "withdraw", "Withdraw muster", freezing.withdraw_muster, Scope.UNREPORTED, undoable=False
    ),
    Action("dispute", "Dispute", results.dispute, _SEAT, undoable=False),
    Action("didnt-happen", "Didn't happen", results.didnt_happen, _SEAT, undoable=False),
    Action("ally", "Add ally", seating.add_ally, Scope.UNREPORTED, confirm=False, undoable=False),
    Action(
        "guest", "Add guest", seating.add_guest, Scope.UNREPORTED, confirm=False, undoable=False
    ),
    Action("rename", "Rename", people.rename, while_committed=True),
    Action("retire-own", "Retire", people.retire_own),
    Action(
        "void", "Ruling", rulings.rule_on, _CAMPAIGN, organiser=True, undoable=False, corrects=True
    ),
    Action("setup", "House rules", house_rules.set_up, _CAMPAIGN, organiser=True, confirm=False),
    Action("settings", "House rules", house_rules.edit_setting, _CAMPAIGN, organiser=True),
    Action("copy", "House rules", loading.copy, _CAMPAIGN, organiser=True),
    Action("table", "Table", house_rules.edit_table, _CAMPAIGN, organiser=True),
    Action("grant", "Grant", people.grant, _CAMPAIGN, organiser=True),
    Action("retire", "Retire or reinstate", people.retire, _CAMPAIGN, organiser=True),
    Action("add-organiser", "Organisers", people.add_organiser, _CAMPAIGN, organiser=True),
    Action("next-round", "Next round", next_round.next_round, _CAMPAIGN, organiser=True),
    Action("nudge", "Nudge", tasks.nudge, _CAMPAIGN, organiser=True, confirm=False),
    Action(
        "move",
        "Move the campaign",
        ending.move,
        _CAMPAIGN,
        organiser=True,
        undoable=False,
        any_channel=True,
    ),
    Action("end", "End the campaign", ending.end, _CAMPAIGN, organiser=True, even_ended=True),
    Action("alliance", "Alliance", joining.pick_alliance, while_committed=True),
    Action("claim", "Claim", claims.claim, while_committed=True),
    Action("counter", "Counter", counting.keep_count, while_committed=True),
    Action(
        "take-back",
        "Claim taken back",
        claims.take_back,
        _CAMPAIGN,
        organiser=True,
        undoable=False,
        corrects=True,
    ),
    Action("by-hand", "Adjustment", by_hand.adjust, _CAMPAIGN, organiser=True),
    Action("pack", "Pack", loading.load, _CAMPAIGN, organiser=True),
    Action("first-pack", "Pack", loading.load, _CAMPAIGN, organiser=True, confirm=False),
    Action("alliances", "Alliances", alliances.name_alliances, _CAMPAIGN, organiser=True),
    Action("counters", "Counters", counters.edit_counter, _CAMPAIGN, organiser=True),
    Action("places", "Places", places.edit_places, _CAMPAIGN, organiser=True),
    Action("phases", "Phases", phases.edit_phases, _CAMPAIGN, organiser=True),
    Action("phase", "Next phase", phases.next_phase, _CAMPAIGN, organiser=True),
)


def action_named(system: AnySystem, name: str) -> AnyAction | None:
    """Shared actions come first: the shared `postbattle` wraps the system's own."""
    shared = (action for action in SHARED_ACTIONS if action.name == name)
    action = next(shared, None) or system.action(name)
    return joining.with_alliance(action) if action and action.scope is Scope.PLAYER else action


def view_named(system: AnySystem, name: str) -> Callable[[AnyGame], Sheet] | None:
    return PAGES.get(name) or system.views.get(name)
