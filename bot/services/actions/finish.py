"""The write path of an action, from top to bottom, inside the interaction's one transaction."""

from collections.abc import Mapping

from bot.services.actions.flow import Flow
from bot.services.corrections import prizes, rewriting
from bot.services.corrections.correcting import Corrected
from bot.services.corrections.inputs import Inputs, answers_given
from bot.services.corrections.past import ids_between
from bot.services.dice import sealing
from bot.services.lore import keeping
from bot.services.saving import commit, refreezing
from bot.services.saving.later_cards import redrawing_later_cards
from bot.services.views import maps
from rules.battle.secrets import takes_waiting_secrets
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.run import Run
from rules.campaign.system import Scope
from rules.corrections import undoing, upsets
from rules.games.old_answers import ANSWER_FORMAT
from rules.season.ledger import current
from rules.season.ledger.kinds import RENAMES
from rules.season.play import orders
from storage import journal, rolls, secrets
from storage.campaigns import has_reported


async def finish(flow: Flow, result: Run) -> journal.Entry | None:
    """Apply a finished run. One that changed and said nothing leaves no entry."""
    opened, game, log = flow.opened, result.game, result.log
    await flow.discard()
    for faces, used in flow.dealt(result):
        await faces.keep(used)
    await _settle_secrets(flow, result)
    if result.ask.used and flow.action.scope is Scope.UNREPORTED:
        # Typed faces bind too. And this run's copy of the battle may be from before its own roll.
        await opened.read(lambda: flow.action.after_dice(game))
    changes = await opened.read(game.copies.changes)
    if not (changes or log.notes or result.ask.used or isinstance(result, Corrected)):
        return None
    ids = {
        kinds.roster_in(key): new
        for key, stored in changes.items()
        if kinds.kind_of(key) is kinds.ROSTER
        and (new := ids_between(opened.loaded.stored.get(key), stored))
    }
    phase = current.season(flow.game).phase
    reaches_back = await opened.read(lambda: upsets.reaches_back(flow.action, flow.game))
    renames = RENAMES.key() in changes
    may_move_prizes = reaches_back and not isinstance(result, Corrected)
    paying = await prizes.upset_by(opened, changes) if may_move_prizes else {}
    async with redrawing_later_cards(opened, when=reaches_back or renames):
        made = await _write(flow, result, _entry(flow, result, ids), changes)
    await prizes.move(opened, paying)
    if game.roster_id and not flow.draft.roster and flow.action.scope is Scope.PLAYER:
        await _hand_on_dice(flow, game.roster_id)
        await keeping.keep_imported_stories(opened, game, flow.draft.stories)

    await flow.announce(made, result)
    if current.season(opened.game()).phase > phase:
        await maps.post_after(opened, phase)
    return made


async def _write(
    flow: Flow, result: Run, made: journal.Entry, changes: Mapping[str, Stored]
) -> journal.Entry:
    opened, read = flow.opened, commit.documents_read(result.game)
    if isinstance(result, Corrected):
        return await rewriting.write(result.replay, made, changes, read)
    if not undoing.is_within_its_battle(flow.action, result.game):
        await commit.save(opened, await refreezing.follow(opened, changes, corrected=False))
    return await commit.write_entry(opened, made, changes, read)


async def _settle_secrets(flow: Flow, result: Run) -> None:
    """Store new secrets. Attach one rolled before the battle, if it is claimed, or on a muster."""
    opened, game, ask = flow.opened, result.game, result.ask
    if flow.action in (orders.ORDER, orders.REVEAL):
        result.log.public += await sealing.settle_orders(opened, game, ask.sealed)
    elif ask.sealed:
        await sealing.seal(await flow.thread(), game, ask.sealed, flow.roller)
    musters = opened.system.has_secret_rolls and flow.action.commits_roster and not flow.for_another
    if ask.claimed or (musters and takes_waiting_secrets(game.battle)):
        await secrets.attach(opened.sql, opened.id, game.roster_id, game.battle_number)


def _entry(flow: Flow, result: Run, ids: dict[int, list[int]]) -> journal.Entry:
    action, draft, game, log, ask = flow.action, flow.draft, result.game, result.log, result.ask
    made = commit.entry(flow.opened, action.name, log.title or action.title, log.notes, flow.byline)
    made = made._replace(
        roster=0 if action.scope is Scope.CAMPAIGN else game.roster_id,
        battle=game.battle_number,
        slot=flow.slot,
        occurrence=flow.faces.occurrence,
        awards=commit.AWARDS.dump_json(log.awards).decode(),
        undoable=action.undoable and not log.is_final,
        minor=action.scope in (Scope.UNREPORTED, Scope.SEAT) and not flow.tells(log),
    )
    if ask.sealed or action is orders.ORDER:  # Its answers hold the secret, so they are not kept.
        return made
    inputs = Inputs(
        format=ANSWER_FORMAT,
        roster=draft.roster,
        battle=draft.battle,
        subject=draft.subject,
        payload=draft.payload,
        live=upsets.is_mid_game(action, flow.game),
        faces=[throw.key for throw in ask.used],
        ids=ids,
        remarks=log.remarks,
    )
    return made._replace(answers=answers_given(ask), inputs=str(inputs))


async def _hand_on_dice(flow: Flow, heir: int) -> None:
    """Retiring and joining again gives no fresh secret, nor fresh dice with no battle fought."""
    opened, game = flow.opened, flow.opened.game(heir)
    earlier = {*await opened.read(lambda: game.directory.with_retired(game.roster))} - {heir}
    if not earlier:
        return
    last = max(earlier)
    await secrets.hand_on_rolls(opened.sql, opened.id, last, heir)
    if not await has_reported(opened.sql, opened.id, last):
        await rolls.hand_on_faces(opened.sql, opened.id, f"r{last}", f"r{heir}")
