"""`/undo`: taking back a person's latest change, unless something really depends on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from pydantic import ValidationError

from bot.services.core.armies import name_if_in_doubt
from bot.services.core.open_campaign import OpenCampaign, require_active, writing
from bot.services.core.request import Reply, Request
from bot.services.corrections import prizes, rewriting
from bot.services.corrections.corrector import InTheWay
from bot.services.corrections.past import Past
from bot.services.corrections.recalled import ids_of
from bot.services.corrections.replay import Replay
from bot.services.dice import faces
from bot.services.dice.messages import DiceThread
from bot.services.saving import commit
from bot.services.saving.later_cards import redrawing_later_cards
from bot.services.views.history import retold
from rules.campaign.copies import Stored
from rules.campaign.documents import PermanentRecord, unit_id
from rules.campaign.game import AnyGame
from rules.campaign.kinds import InThePast, kind_of
from rules.campaign.system import AnyAction
from rules.corrections import changes, undoing
from rules.corrections.carrying import Clash
from rules.corrections.upsets import Treatment
from rules.engine.log import Log, grouped
from rules.engine.refusal import Refusal
from rules.engine.sheets import CANCEL, Block, Button, Sheet, Target
from rules.engine.text import dotted
from rules.season import AMEND, action_named
from rules.season.battles import which_army
from rules.season.battles.report import REPORT
from rules.season.battles.rulings import for_an_organiser
from rules.season.ledger import current
from rules.season.ledger.retelling import note_renames
from storage import journal, journal_copies, lore, secrets


@dataclass(frozen=True)
class _UndoPlan:
    entry: journal.Entry
    replay: Replay
    changes: Mapping[str, Stored]
    """The documents that change besides the replay's: house rules, the campaign, a seat."""
    offers: Sequence[Button]
    within_its_battle: bool
    stays: Sequence[str]
    """What the entry did that the undo leaves."""
    lost: Sequence[str]


async def undo(request: Request, target: Target) -> Reply:
    """Preview the actor's latest change, or the one in `target.subject`, and then undo it."""
    async with writing(request, target.campaign, even_ended=True) as opened:
        if not target.number and (question := await _which_army(opened)):
            return question
        try:
            entry, action = await _entry_meant(opened, target.number)
            plan = await _plan_unless_blocked(opened, entry, action)
        except Refusal:
            # Why some earlier change has to stay is no answer to someone who meant their last.
            if not target.number and (why := _why_final(opened, await _final_since(opened))):
                raise Refusal(why) from None
            raise
        if target.name != "confirm":
            return await _preview(opened, plan, skips=not target.number)
        paying = await prizes.upset_by(opened, {**plan.replay.documents, **plan.changes})
        async with redrawing_later_cards(opened):
            await _apply(opened, plan)
        await prizes.move(opened, paying)
        lines = ["✓ Undone", *plan.stays]
        sheet = Sheet(entry.title, lines, controls=plan.offers)
        return opened.for_campaign(sheet, roster=entry.roster)


async def _which_army(opened: OpenCampaign) -> Sheet | None:
    """Each army has a latest change of its own. An organiser's to anything else comes first."""
    sql, user, latest = opened.sql, opened.actor.person.id, {}
    newest = await journal.latest_by(sql, opened.id, user, undoable=True)
    if not (newest and newest.roster) or (await opened.roster(newest.roster)).player != user:
        return None
    # The newest may be the retirement of an army, which is then no longer among theirs.
    for army in {*await opened.armies(opened.actor.person), newest.roster}:
        if entry := await journal.latest_to_undo(sql, opened.id, user, army):
            latest[army] = entry.number
    if len(latest) < 2:
        return None
    ways = {army: Target("undo", subject=str(number)) for army, number in latest.items()}
    armies = sorted(latest, key=lambda army: -latest[army])
    sheet = await opened.read(
        lambda: which_army.question(opened.game(), armies, ways.__getitem__, "Undo for which army?")
    )
    return opened.for_campaign(sheet)


async def _final_since(opened: OpenCampaign) -> journal.Entry | None:
    """The actor's latest entry, if it is one that can't be undone."""
    user = opened.actor.person.id
    final = await journal.latest_by(opened.sql, opened.id, user, undoable=False)
    other = await journal.latest_by(opened.sql, opened.id, user, undoable=True)
    return None if final and other and other.number > final.number else final


def _why_final(opened: OpenCampaign, final: journal.Entry | None) -> str:
    action = action_named(opened.system, final.action) if final else None
    return f"“{final.title}” {action.why_final}." if final and action and action.why_final else ""


async def _entry_meant(opened: OpenCampaign, number: int) -> tuple[journal.Entry, AnyAction]:
    user = opened.actor.person.id
    if number:
        entry = await journal.numbered(opened.sql, opened.id, number)
    else:
        entry = await journal.latest_by(opened.sql, opened.id, user, undoable=True)
    action = action_named(opened.system, entry.action) if entry else None
    if entry is None or action is None or entry.user != user or not entry.undoable:
        raise Refusal(
            "You have no change here to undo, and battles, rolls and joining never are, "
            "so ask an organiser to correct those."
        )
    if entry.undone:
        raise Refusal("That is already undone, so use /undo again to go further back.")
    if not action.even_ended:
        require_active(opened)
    if action.organiser or (entry.roster and (await opened.roster(entry.roster)).player != user):
        opened.require_organiser("undo that")
    for amendment in await _amendments(opened, entry):
        if amendment.user != user:
            raise _blocked_by(amendment, entry, action, opened)
    return entry, action


async def _amendments(opened: OpenCampaign, entry: journal.Entry) -> list[journal.Entry]:
    if entry.action != REPORT.name:
        return []
    return [
        later
        for later in await journal.of_battle(opened.sql, opened.id, entry.battle)
        if (later.action, later.roster) == (AMEND.name, entry.roster)
        and later.number > entry.number
    ]


def _blocked_by(
    later: journal.Entry, entry: journal.Entry, action: AnyAction, opened: OpenCampaign
) -> Refusal:
    cause = f"Entry {later.number} ({later.title}, by {later.byline}) depends on “{entry.title}”"
    is_own = later.undoable and later.user == entry.user
    if instead := action.instead_of_undo(opened.game(entry.roster, entry.battle)):
        way, buttons = instead
        first = "undo that first, or " if is_own and action is not REPORT else ""
        return Refusal(f"{cause}, so {first}{way}, which keeps what came after.", *buttons)
    if not opened.is_organiser and not is_own:
        return for_an_organiser(cause, entry.battle)
    way_out = "undo that first or " if later.undoable else ""
    who = "" if opened.is_organiser else "ask an organiser to "
    return Refusal(f"{cause}, so {way_out}{who}use /organiser adjust.")


async def _plan_unless_blocked(
    opened: OpenCampaign, entry: journal.Entry, action: AnyAction
) -> _UndoPlan:
    try:
        return await _plan(opened, entry, action)
    except InTheWay as depends:
        blocked = partial(_blocked_by, depends.entry, entry, action, opened)
        raise await opened.read(blocked) from None


async def _plan(opened: OpenCampaign, entry: journal.Entry, action: AnyAction) -> _UndoPlan:
    replay = Replay(Past(opened, entry.number), undoing=True)
    await replay.run({entry: Treatment.LEAVE_OUT})
    put_back = await _settings_put_back(opened, replay.past, entry)
    stays = await opened.read(
        lambda: undoing.keep_alliance(action, opened.game(entry.roster), put_back)
    )
    stays += await _secrets_that_stay(opened, entry)

    def undone() -> _UndoPlan:
        game, log = opened.game(entry.roster, entry.battle).editable(), Log()
        undoing.check_nobody_returns(game, replay.documents)
        undoing.check_commitments(
            action, game, replay.documents, datetime.fromtimestamp(entry.at, UTC)
        )
        in_battle = undoing.is_within_its_battle(action, game)
        action.undo(game, log)
        also = put_back.copies.changes() | game.copies.changes()
        after = opened.game_with(replay.documents | also).read_only()
        if not action.organiser and (short := changes.new_shortfall(opened.game(), after, ())):
            raise for_an_organiser(f"That would leave {short}", entry.battle)
        lost = undoing.what_goes_with_it(opened.game().read_only(), after)
        return _UndoPlan(entry, replay, also, log.offers, in_battle, stays, lost)

    return await opened.read(undone)


async def _settings_put_back(opened: OpenCampaign, past: Past, entry: journal.Entry) -> AnyGame:
    """The game with its settings and the like put back. A change of another field is no bar."""
    game = opened.game().editable()
    copies = await journal_copies.of_entry(opened.sql, opened.id, entry.number)
    keys = [copy.key for copy in copies if kind_of(copy.key).past is InThePast.OF_ITS_DAY]
    await past.load(keys)
    for key in keys:
        await opened.fetch(key)
        model = kind_of(key).model(opened.system)
        versions = (past.before(key, entry.number), past.after(key, entry.number), past.now(key))
        before, after, now = (model.load(*stored) for stored in versions if stored)
        if isinstance(before, PermanentRecord) and isinstance(after, PermanentRecord):
            game.permanent.learn_from(before, unless_in=after)  # What was forgotten comes back.
            continue
        try:
            if kind_of(key).undone_whole and now != after:
                raise Clash
            fields = undoing.put_back(*(v.model_dump(mode="json") for v in (before, after, now)))
            game.copies.opened[key] = model.model_validate(fields)
        except Clash:
            later = await journal.touching(opened.sql, opened.id, key, entry.number)
            raise InTheWay(later[0] if later else entry) from None
        except ValidationError:
            raise Refusal(
                "That no longer fits the other house rules, so change them instead."
            ) from None
    undoing.check_settings(opened.game(), game)
    await opened.read(lambda: undoing.check_rounds(opened.game(), len(game.campaign.rounds)))
    phase, made_at = current.season(game).phase, datetime.fromtimestamp(entry.at, UTC)
    await opened.read(lambda: undoing.check_phases(opened.game(), phase, made_at))
    note_renames(game, current.pack(opened.game()))
    return game


async def _secrets_that_stay(opened: OpenCampaign, entry: journal.Entry) -> list[str]:
    held = (
        await secrets.of_battle(opened.sql, opened.id, entry.battle, entry.roster)
        if entry.battle
        else []
    )
    return [f"{s.label}: still {'revealed' if s.revealed else 'sealed'}." for s in held]


async def _preview(opened: OpenCampaign, plan: _UndoPlan, *, skips: bool) -> Sheet:
    (entry,) = await retold(opened, [plan.entry])
    blocks = grouped(commit.NOTES.validate_json(entry.notes))
    final, amendments = await _final_since(opened), await _amendments(opened, entry)
    if plan.lost:
        blocks.insert(0, Block("❗ This removes", plan.lost))
    if amendments:
        blocks.insert(0, Block(lines=["❗ This is the report as you amended it. All of it goes."]))
    if skips and final and final not in amendments:
        stays = f"❗ Your later “{final.title}” can't be undone, and stays."
        blocks.insert(0, Block(lines=[stays], small=_why_final(opened, final)))
    source = Target("undo", subject=str(entry.number))
    buttons = [Button("Undo", replace(source, name="confirm"), "danger"), CANCEL]
    small = " ".join(["Any dice that Warclerk rolled will come back the same.", *plan.stays])
    army = await name_if_in_doubt(opened, entry.roster) if entry.roster else ""
    return opened.for_campaign(
        Sheet("Undo this?", [dotted(army, entry.title)], blocks, buttons, small), source
    )


async def _let_go_of_units(opened: OpenCampaign, past: Past, entry: journal.Entry) -> None:
    """The units that the entry made are gone for good. Their lore goes, and their dice pass on."""
    for roster, numbers in ids_of(past, entry).items():
        if numbers:
            await lore.remove_units(opened.sql, opened.id, roster, [*map(unit_id, numbers)])
            made = past.ids_made(roster)
            await faces.pass_to_next_units(opened, roster, numbers, made)


async def _apply(opened: OpenCampaign, plan: _UndoPlan) -> None:
    (entry,) = await retold(opened, [plan.entry])
    await _let_go_of_units(opened, plan.replay.past, entry)
    made = commit.entry(
        opened, "undo", f"Undone: {entry.title}", commit.NOTES.validate_json(entry.notes)
    )
    made = made._replace(
        roster=entry.roster, battle=entry.battle, minor=entry.minor, undoes=entry.number
    )
    made = await rewriting.write(plan.replay, made, plan.changes)
    gone = f"Entry {entry.number} no longer stands."
    if plan.within_its_battle and not entry.minor:
        thread = await DiceThread.of_side(opened, entry.battle, entry.roster)
        await thread.add([Block(made.title, [gone], made.byline)])
    elif not entry.minor:
        log = Log()
        log.line(gone)
        await commit.announce(opened, made, log)
