"""Which reports a ruling or an amendment upsets, and how a past entry sees its battle."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from rules.battle.model import Battle, Status
from rules.campaign import kinds
from rules.campaign.game import AnyGame
from rules.campaign.system import AnyAction, Scope
from rules.engine.recall import Recall
from rules.season.ledger import current


class Treatment(Enum):
    """What a correction does with a past entry."""

    LEAVE_OUT = auto()
    ASK_AGAIN = auto()
    """Its questions go to whoever is correcting, with the old answers filled in."""
    RUN_AGAIN = auto()
    """It runs with its own answers, whether or not it stands and whatever it gave before."""
    FOLLOW = auto()
    """It runs again only if something that it read or wrote has changed."""


def treated(ask: Recall, treatment: Treatment, *, is_own: bool) -> Recall:
    """How an entry is answered. `is_own` is for one of the corrector's own roster."""
    if treatment is Treatment.ASK_AGAIN:
        memory = ask.memory.model_copy(update={"faces": None})  # They have seen every face by now.
        return replace(ask, memory=memory, afresh=True, take_defaults=False, reopens=is_own)
    return replace(ask, take_defaults=treatment is Treatment.FOLLOW or not ask.is_report)


def awaits_a_ruling(battle: Battle) -> bool:
    """A dispute upsets nothing until an organiser has ruled on it."""
    return battle.is_disputed


def reports_upset(
    was: Battle, now: Battle, *, standing: Collection[int], struck: Collection[int], amended: int
) -> dict[int, Treatment]:
    """By roster, what becomes of its report when a battle changes.

    `standing` are the rosters whose reports stand, and `struck` those whose reports a void took
    away. `amended` is the roster whose report is being amended, or 0 for a ruling.
    """
    if now.is_void:
        return dict.fromkeys(standing, Treatment.LEAVE_OUT)
    if not now.is_played:
        return {}
    result_changed = now.ending != was.ending
    ruled_again = not amended and not was.is_disputed
    upset = dict.fromkeys(standing, Treatment.RUN_AGAIN) if result_changed or ruled_again else {}
    if amended in standing:
        upset[amended] = Treatment.ASK_AGAIN
    if was.is_void:
        upset |= {roster: Treatment.RUN_AGAIN for roster in struck if roster not in standing}
    return upset


def reads_that_matter(
    is_report: bool, wrote: Collection[str], read: Collection[str], *, undoing: bool
) -> set[str]:
    """The documents whose change makes an entry follow, besides those that it wrote.

    A muster, a tally or a mark is a fact, which no correction works out again. An undo only checks
    that it does not depend on the rest of its battle, or on what that was fought under.
    """
    if is_report or not wrote or not all(map(kinds.battle_in, wrote)):
        return {*read}
    return {k for k in read if undoing and (kinds.battle_in(k) or kinds.kind_of(k) is kinds.STATE)}


def reaches_back(action: AnyAction, game: AnyGame) -> bool:
    """Whether an action can change how the ledger stood when later battles were folded into it."""
    in_an_earlier_phase = current.phase_number(game) < current.season(game).phase
    return action.corrects or action.scope is Scope.SEAT or in_an_earlier_phase


def is_mid_game(action: AnyAction, game: AnyGame) -> bool:
    """Whether an action is part of a battle with no result yet. Its entry has to remember that."""
    return action.scope is Scope.UNREPORTED and game.battle.is_live


def wind_back(battle: Battle, reported: Collection[int], *, is_own: bool, mid_game: bool) -> None:
    """Make a battle as a past entry found it, but with its present result.

    `reported` are the rosters that had reported by then. `is_own` is for the entry's own battle.
    """
    for seat in battle.seats:
        seat.reported = (seat.reported or battle.opened) if seat.roster in reported else None
    if is_own:
        battle.status = Status.LIVE if mid_game else Status.PLAYED
