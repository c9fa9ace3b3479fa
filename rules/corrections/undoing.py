"""What stands in the way of an undo, beyond the later entries that depend on it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from rules.campaign import commitment, kinds
from rules.campaign.copies import Stored
from rules.campaign.game import AnyGame, is_erased
from rules.campaign.system import AnyAction, Scope
from rules.corrections.carrying import Clash
from rules.engine.refusal import Refusal
from rules.season.ledger import current
from rules.season.ledger.held import held_by_removed
from rules.season.ledger.kinds import STAKES
from rules.season.packs.models import ANY, Pack
from rules.season.packs.names import key
from rules.season.play.joining import fought_for, last_alliance, pick_alliance
from rules.season.play.people import retire_own


def is_within_its_battle(action: AnyAction, game: AnyGame) -> bool:
    """Whether the entry is a muster, a tally or the like, in a battle that is still unreported."""
    return action.scope is Scope.UNREPORTED and not game.seat.reported


def what_goes_with_it(was: AnyGame, after: AnyGame) -> list[str]:
    """What is held by the alliances, counters and places that an undo takes out of the pack."""
    old, new = current.pack(was), current.pack(after)
    if old is None or old == new:
        return []
    return held_by_removed(current.ledger(was), new or Pack(name=old.name, system=ANY))


def check_commitments(
    action: AnyAction, game: AnyGame, undone: Mapping[str, Stored], made_at: datetime
) -> None:
    """Refuse if the documents, as the undo would leave them, upset a battle that is in hand."""
    if action.organiser or is_within_its_battle(action, game):
        return
    game = game.editable()
    for name, stored in undone.items():
        game.copies.opened[name] = kinds.kind_of(name).model(game.system).load(*stored)
    if action.gives_reward(game) and commitment.was_already_held(game, made_at):
        return
    if action.needs_a_free_roster:
        commitment.check_free(game.editable())
    commitment.check_changes(game)


def check_nobody_returns(game: AnyGame, undone: Mapping[str, Stored]) -> None:
    """A roster's retirement is not undone once its player has been erased."""
    for name, stored in undone.items():
        if kinds.kind_of(name) is kinds.ROSTER:
            roster = game.system.listing(stored)
            if is_erased(roster.player) and not roster.retired:
                raise Refusal(f"The player of {roster.name} has been erased, so it stays retired.")


def check_rounds(game: AnyGame, rounds_left: int) -> None:
    """A round is not undone beneath a battle that belongs to it."""
    if rounds_left >= len(game.campaign.rounds):
        return
    for battle in game.battles_not_void:
        if battle.round and battle.round > rounds_left:
            raise Refusal(
                f"{battle.title} belongs to round {battle.round}, so void it first, "
                "or open the next round."
            )


def check_phases(game: AnyGame, phase_left: int, ended_at: datetime) -> None:
    """A phase is not reopened beneath a battle that had its result after that phase ended."""
    if phase_left >= current.season(game).phase:
        return
    seals = current.seals(game)
    if seals.revealed_in > phase_left or (seals.rosters and seals.phase > phase_left):
        raise Refusal("Orders have been given since that phase ended, so play on in this one.")
    game.copies.loaded.require(STAKES.prefix)
    for battle in game.battles_not_void:
        later_phase = current.stakes(game.about(0, battle.number)).phase > phase_left
        if later_phase or (battle.result_given and battle.result_given > ended_at):
            raise Refusal(
                f"{battle.title} was fought after that phase ended, so void it first, "
                "or play on in this one."
            )


def keep_alliance(action: AnyAction, game: AnyGame, undone: AnyGame) -> list[str]:
    """A player's pick of an alliance is not undone beneath a battle that they fought for it.

    A report or claim that asked for the pick is undone without it, and the lines say so.
    """
    alliance, roster = current.alliance(game), game.roster_id
    if action.run is retire_own and (last := last_alliance(game, game.roster)) != alliance:
        raise Refusal(
            f"You have since joined {current.alliance_name(game, last)}, "
            "so ask an organiser to reinstate this roster."
        )
    if action.organiser or current.alliance(undone.about(roster)) == alliance:
        return []
    battle = next((b for name, b in fought_for(game, roster) if key(name) == key(alliance)), None)
    if battle is None:
        return []
    called = current.alliance_name(game, alliance)
    if action.run is pick_alliance:
        raise Refusal(
            f"You fought for {called} in {battle.title}, so ask an organiser if you want to change."
        )
    current.members(undone).alliances[roster] = alliance
    return [f"You still fight for {called}."]


def put_back(before: Any, after: Any, now: Any) -> Any:
    """Undo, key by key, a change to the house rules or the like. A change of another is no bar."""
    if before == after:
        return now
    if now == after:
        return before
    if not all(isinstance(version, dict) for version in (before, after, now)):
        raise Clash
    versions = (before, after, now)
    kept = {key: put_back(*(v.get(key, ...) for v in versions)) for key in {**now, **before}}
    return {key: value for key, value in kept.items() if value is not ...}


def check_settings(game: AnyGame, undone: AnyGame) -> None:
    """What the campaign had to agree before anyone could join is not unset beneath them."""
    unset = (getattr(undone.settings, name) is None for name in game.system.asked_at_creation)
    if game.permanent.rosters and undone.settings != game.settings and any(unset):
        raise Refusal("Players have joined under those rules, so use /organiser settings instead.")
