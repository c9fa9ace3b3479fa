"""What every campaign has, whatever its game: battles, rounds, standings, packs, an organiser."""

from collections.abc import Callable
from functools import partial

from rules.campaign.game import AnyGame
from rules.campaign.system import Action, AnyAction, AnySystem, Scope
from rules.engine.sheets import Sheet
from rules.season.battles import challenges, forfeits, freezing, results, rulings, seating
from rules.season.battles.changing_army import CHANGE_ARMY
from rules.season.battles.report import REPORT
from rules.season.play import by_hand, claims, counting, joining, non_players, orders, people
from rules.season.rounds import next_round, tasks
from rules.season.setup import alliances, counters, ending, house_rules, loading, phases, places
from rules.season.setup.table_forms import edit_table
from rules.season.views.pages import PAGES

_SEAT = Scope.SEAT
_organisers = partial(Action, scope=Scope.CAMPAIGN, organiser=True)
_before_report = partial(Action, scope=Scope.UNREPORTED, undoable=False)
_arranging = partial(Action, confirm=False, announce=False, undoable=False, while_committed=True)

AMEND: AnyAction = Action("amend", "Amendment", rulings.amend, _SEAT, undoable=False, corrects=True)
SHARED_ACTIONS: tuple[AnyAction, ...] = (
    REPORT,
    AMEND,
    CHANGE_ARMY,
    _before_report("result", "Result", results.change_result, confirm=False),
    _before_report("withdraw", "Withdraw muster", freezing.withdraw_muster),
    Action("dispute", "Dispute", results.dispute, _SEAT, undoable=False),
    Action("didnt-happen", "Didn't happen", results.didnt_happen, _SEAT, undoable=False),
    _before_report("ally", "Add ally", seating.add_ally, confirm=False),
    _before_report("guest", "Add guest", seating.add_guest, confirm=False),
    _before_report("side", "Add a side", seating.add_side, confirm=False),
    _arranging("challenge", "Challenge", challenges.challenge),
    _arranging("accept", "Challenge accepted", challenges.accept),
    _arranging("decline", "Challenge declined", challenges.decline),
    _arranging("unchallenge", "Challenge withdrawn", challenges.withdraw),
    _arranging("set-day", "A day for a game", challenges.set_day),
    _arranging("concede", "Concede", forfeits.concede, confirm=True),
    _organisers("settle", "Settle a game", forfeits.settle, undoable=False),
    _arranging("ask-organiser", "Ask an organiser", rulings.ask_organiser, announce=True),
    Action("rename", "Rename", people.rename, while_committed=True),
    Action("retire-own", "Retire", people.retire_own),
    _organisers("void", "Ruling", rulings.rule_on, undoable=False, corrects=True),
    _organisers("setup", "House rules", house_rules.set_up, confirm=False),
    _organisers("settings", "House rules", house_rules.edit_setting),
    _organisers("copy", "House rules", loading.copy),
    _organisers("table", "Table", edit_table),
    _organisers("grant", "Grant", people.grant, for_named_army=True),
    Action("hand-on", "Army handed on", non_players.hand_on, organiser=True),
    _organisers("retire", "Retire or reinstate", people.retire),
    _organisers("add-organiser", "Organisers", people.add_organiser),
    _organisers("next-round", "Next round", next_round.next_round),
    _organisers("nudge", "Nudge", tasks.nudge, confirm=False),
    _organisers("move", "Move the campaign", ending.move, undoable=False, any_channel=True),
    _organisers("end", "End the campaign", ending.end, even_ended=True),
    Action("alliance", "Alliance", joining.pick_alliance, while_committed=True),
    Action("claim", "Claim", claims.claim, while_committed=True, why_final=claims.WHY_FINAL),
    orders.ORDER,
    orders.REVEAL,
    _organisers("split", "Attack split", forfeits.split, undoable=False),
    Action("counter", "Counter", counting.keep_count, while_committed=True),
    _organisers("take-back", "Claim taken back", claims.take_back, undoable=False, corrects=True),
    _organisers("by-hand", "Adjustment", by_hand.adjust),
    _organisers("pack", "Pack", loading.load),
    _organisers("first-pack", "Pack", loading.load, confirm=False),
    _organisers("alliances", "Alliances", alliances.name_alliances),
    _organisers("counters", "Counters", counters.edit_counter),
    _organisers("places", "Places", places.edit_places),
    _organisers("phases", "Phases", phases.edit_phases),
    _organisers("phase", "Next phase", phases.next_phase, why_final=phases.WHY_FINAL),
)


def action_named(system: AnySystem, name: str) -> AnyAction | None:
    """Shared actions come first: the shared `postbattle` wraps the system's own."""
    shared = (action for action in SHARED_ACTIONS if action.name == name)
    action = next(shared, None) or system.action(name)
    if action and action.scope is Scope.PLAYER:
        return joining.with_alliance(action)
    if name.startswith(non_players.PREFIX):
        plain = system.action(name.removeprefix(non_players.PREFIX))
        if plain and plain.scope is Scope.PLAYER:
            return non_players.founding(joining.with_alliance(plain))
    return action


def view_named(system: AnySystem, name: str) -> Callable[[AnyGame], Sheet] | None:
    return PAGES.get(name) or system.views.get(name)
