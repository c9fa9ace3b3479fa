"""The write path of an action, from top to bottom, inside the interaction's one transaction."""

from collections.abc import Mapping

from bot.services import commit
from bot.services.actions.run import Flow
from bot.services.battles import refreezing, reports
from bot.services.battles.knock_on import cards_kept_true
from bot.services.corrections import rewriting
from bot.services.corrections.correcting import Corrected
from bot.services.corrections.inputs import Inputs, answers_given
from bot.services.corrections.recalled import ids_between
from bot.services.dice import sealing
from bot.services.lore import keeping
from bot.services.views import maps
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.run import Run
from rules.campaign.system import Scope
from rules.engine.log import grouped
from rules.engine.sheets import Block
from rules.engine.text import dotted
from rules.season import current
from storage import journal, rolls, secrets
from storage.campaigns import has_reported


async def finish(flow: Flow, result: Run) -> journal.Entry | None:
    """Apply a finished run. One that changed and said nothing leaves no entry."""
    opened, game, log = flow.opened, result.game, result.log
    await flow.discard()
    for faces, used in flow.dealt(result):
        await faces.keep(used)
    await _settle_secrets(flow, result)
    remarks = await _remarks(flow) if flow.action.is_report else []
    if flow.action.is_report:
        await opened.fetch(kinds.BATTLE.key(battle=game.battle_number))
        log.headlines += remarks
        game.side.tell(log)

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
    async with cards_kept_true(opened, when=await opened.read(lambda: _reaches_back(flow))):
        made = await _write(flow, result, _entry(flow, result, remarks, ids), changes)
    if game.roster_id and not flow.draft.roster and flow.action.scope is Scope.PLAYER:
        await _inherit(flow, game.roster_id)
        await keeping.bring_along(opened, game, flow.draft.stories)

    await _tell(flow, made, result)
    if current.season(opened.game()).phase > phase:
        await maps.post_after(opened, phase)
    return made


def _reaches_back(flow: Flow) -> bool:
    """Whether it can change how the ledger stood when later battles were folded into it."""
    game, action = flow.game, flow.action
    if action.is_report:
        return current.phase_number(game) < current.season(game).phase
    return action.corrects or action.scope is Scope.SEAT


async def _write(
    flow: Flow, result: Run, made: journal.Entry, changes: Mapping[str, Stored]
) -> journal.Entry:
    opened = flow.opened
    if isinstance(result, Corrected):
        await rewriting.write(result.replay, await journal.next_number(opened.sql, opened.id))
    elif flow.action.scope is not Scope.LIVE:
        await commit.save(opened, await refreezing.follow(opened, changes, even_committed=False))
    return await commit.commit(opened, made, changes, commit.documents_read(result.game))


async def _settle_secrets(flow: Flow, result: Run) -> None:
    """Seal what the run sealed. One that waited joins the battle that its player says or plays."""
    opened, game, ask = flow.opened, result.game, result.ask
    if ask.sealed:
        await sealing.seal(opened, game, await flow.thread(), ask.sealed, flow.seed)
    playing = flow.action.commits and not flow.for_another and game.battle.status == "live"
    if ask.claimed or (playing and opened.system.has_secret_rolls):
        await secrets.attach(opened.sql, opened.id, game.roster_id, game.battle_number)


async def _remarks(flow: Flow) -> list[str]:
    kept = await sealing.waiting(flow.opened, flow.draft.roster, None)
    remarks = [sealing.kept_for_later(secret.label) for secret in kept]
    return [*remarks, f"Reported by {flow.byline}"] if flow.for_another else remarks


def _entry(flow: Flow, result: Run, remarks: list[str], ids: dict[int, list[int]]) -> journal.Entry:
    action, draft, game, log, ask = flow.action, flow.draft, result.game, result.log, result.ask
    told = action.announce or action.is_report or flow.for_another
    made = commit.entry(flow.opened, action.name, log.title or action.title, log.notes, flow.byline)
    made = made._replace(
        roster=0 if action.scope is Scope.CAMPAIGN else game.roster_id,
        battle=game.battle_number,
        slot=flow.slot,
        occurrence=flow.faces.occurrence,
        awards=commit.AWARDS.dump_json(log.awards).decode(),
        undoable=action.undoable,
        minor=action.scope in (Scope.LIVE, Scope.SEAT) and not told,
    )
    if ask.sealed:  # Its answers hold the secret, so they are not kept.
        return made
    inputs = Inputs(
        roster=draft.roster,
        battle=draft.battle,
        subject=draft.subject,
        payload=draft.payload,
        live=action.scope is Scope.LIVE and flow.game.battle.status == "live",
        faces=[throw.key for throw in ask.used],
        ids=ids,
        remarks=remarks,
    )
    return made._replace(answers=answers_given(ask), inputs=str(inputs))


async def _inherit(flow: Flow, heir: int) -> None:
    """Retiring and joining again gives no fresh secret, nor fresh dice with no battle fought."""
    opened, player = flow.opened, flow.draft.player.id
    listed = await opened.read(lambda: opened.game().directory.rosters)
    earlier = [id for id, other in listed.items() if other.player == player and id != heir]
    if not earlier:
        return
    last = max(earlier)
    await secrets.hand_on_rolls(opened.sql, opened.id, last, heir)
    if not await has_reported(opened.sql, opened.id, last):
        await rolls.hand_on_faces(opened.sql, opened.id, f"r{last}", f"r{heir}")


async def _tell(flow: Flow, made: journal.Entry, result: Run) -> None:
    """A report is told by its battle's card, and what happens in mid-game by its side's dice."""
    opened, action, log, joining = flow.opened, flow.action, result.log, []
    if action.is_report or result.ask.claimed:
        joining = await sealing.reveal(opened, flow.game)
    if action.is_report:
        await reports.tell_the_table(opened, flow.game, log)
    elif log.notes and (action.announce or flow.for_another or log.pings):
        if action.scope is Scope.LIVE and not log.pings:
            signed = Block(small=dotted(made.byline, f"entry {made.number}"))
            joining = [*grouped(log.notes, under=made.title), *log.public, signed]
        else:
            await commit.announce(opened, made, log)
    if joining or flow.faces.thrown or flow.draft.rolled:
        await (await flow.thread()).add(joining, slot=flow.slot)
