"""What becomes of one entry in a replay: it is run again, dropped, carried over or left out."""

import json
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bot.services.corrections.corrector import InTheWay
from bot.services.corrections.recalled import Recalled, Rerun
from bot.services.dice import sealing
from bot.services.saving.commit import AWARDS, NOTES, documents_read
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.corrections.carrying import Clash, as_stored, carried, does_the_same
from rules.corrections.upsets import Treatment, treated
from rules.engine.ask import NeedsAnswers
from rules.engine.log import Note
from rules.engine.recall import Recall
from rules.engine.refusal import Refusal
from rules.games.old_answers import ANSWER_FORMAT
from rules.season.ledger.retelling import Retelling
from storage import journal

if TYPE_CHECKING:
    from bot.services.corrections.replay import Replay

_DROPPED = "Dropped: "


@dataclass
class Revision:
    was: journal.Entry
    entry: journal.Entry
    """The entry as it is to be from now on."""
    wrote: dict[str, Stored] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)
    left_out: bool = False
    chosen: dict[str, str] = field(default_factory=dict)
    """What each choice that has moved here from another entry came to."""
    under_new_rules: list[Note] | None = None
    """If it is now run under rules that have changed, what those would have said of it before."""
    before: dict[str, Stored | None] = field(default_factory=dict)
    """Each document that it now writes, as it finds it."""


async def revise(replay: "Replay", entry: journal.Entry, treatment: Treatment) -> Revision:
    if treatment is Treatment.LEAVE_OUT and replay.undoing:
        return Revision(entry, entry, left_out=True)
    recalled = await replay.recall(entry)
    if recalled is None and (entry.undone or treatment is Treatment.LEAVE_OUT):
        return Revision(entry, entry, left_out=True)
    if recalled is None or (treatment is Treatment.FOLLOW and not recalled.runs):
        return _carried_over(replay, entry)
    (await replay.choices(recalled.inputs.roster)).add(recalled.choices)
    if entry in replay.prizes:
        paying = recalled.inputs.model_copy(update={"payload": replay.prizes[entry]})
        recalled = replace(recalled, inputs=paying)
    if treatment is Treatment.LEAVE_OUT:
        return Revision(entry, _idle(recalled), left_out=True)
    step = await _run(replay, recalled, treatment)
    if step.stop:
        revision = _dropped(replay, recalled)
    else:
        await _review(recalled, step)
        revision = await _ran(replay, recalled, step)
    if replay.undoing and not does_the_same(replay.versions(entry), revision.wrote):
        raise InTheWay(entry)
    return revision


def _carried_over(replay: "Replay", entry: journal.Entry) -> Revision:
    if replay.undoing:
        raise InTheWay(entry)
    try:
        wrote = carried(replay.versions(entry))
    except Clash:
        raise Refusal(
            f"“{entry.title}” (entry {entry.number}) was made by an earlier Warclerk and can't "
            "follow that, so put the rosters right by hand with /organiser adjust."
        ) from None
    return Revision(entry, entry, wrote, replay.past.read[entry.number])


async def _run(replay: "Replay", recalled: Recalled, treatment: Treatment) -> Rerun:
    """Run an entry to its end, or until it is plain that it no longer applies."""
    corrector = replay.corrector
    is_own = recalled.entry.roster == corrector.roster
    ask = treated(corrector.answering(recalled), treatment, is_own=is_own)
    if ask.afresh:
        ask.secrets = {**ask.secrets, **corrector.ask.claimed}
    step = await _with_its_choices(replay, recalled, ask)
    if ask.is_report and isinstance(step.stop, Refusal) and not ask.afresh:
        # A report goes only with its battle, so one that no longer adds up is asked again.
        corrector.take(recalled, step, stops=False)
        ask = ask.doubting(step.stop.question)
        step = await _with_its_choices(replay, recalled, ask)
    if isinstance(step.stop, NeedsAnswers):
        opened = replay.past.opened
        retelling = await opened.read(lambda: Retelling.of(opened.game()))
        step.stop.form = retelling.form(step.stop.form, recalled.entry.at)
    corrector.take(recalled, step, stops=ask.asks_corrector(step.stop))
    return step


async def _with_its_choices(replay: "Replay", recalled: Recalled, ask: Recall) -> Rerun:
    """A rank that now comes sooner takes its choice from the later report that made it."""
    inputs, asked_for = recalled.inputs, set(recalled.inputs.put_off)
    waiting = (await replay.choices(inputs.roster)).waiting
    while True:
        if inputs.choices is not None:
            ask.choices = {key: kept for key, kept in waiting.items() if key not in inputs.put_off}
        step = await recalled.run(replay.changes, ask, stays_bought=not replay.undoing)
        wanted = (step.ask.put_off | step.ask.made_anew) - asked_for - waiting.keys()
        if replay.undoing or not (wanted and await replay.look_ahead(recalled, wanted)):
            return step
        asked_for |= wanted


def _idle(recalled: Recalled, **changed: object) -> journal.Entry:
    """An entry that does nothing for now, with all that it takes to bring it back."""
    inputs = recalled.inputs.model_copy(update={"choices": [], **changed})
    answers = json.dumps(recalled.ask.old, ensure_ascii=False)
    return recalled.entry._replace(answers=answers, inputs=str(inputs))


def _dropped(replay: "Replay", recalled: Recalled) -> Revision:
    """It goes on reading what it wrote, so that any later correction tries it again."""
    was, past = recalled.entry, replay.past
    title = _DROPPED + was.title.removeprefix(_DROPPED)
    entry = _idle(recalled, dropped=True)._replace(title=title, awards="[]", undone_by=None)
    return Revision(was, entry, read=past.wrote[was.number] | past.read[was.number])


async def _review(recalled: Recalled, step: Rerun) -> None:
    """An entry keeps the flags that it had, and gains only those of its own player's amendment."""
    untrue = [sealing.kept_for_later(secret.label) for secret in step.ask.secrets.values()]
    step.log.remarks = [remark for remark in recalled.inputs.remarks if remark not in untrue]
    had = NOTES.validate_json(recalled.entry.notes)
    step.log.is_own_doing = had.__contains__
    if step.ask.reopens:
        before = await recalled.as_it_was()
        await recalled.faces.review(recalled.action, before)
        step.log.is_own_doing = lambda flag: flag in had or flag not in before.log.notes
    await recalled.faces.review(recalled.action, step)


async def _ran(replay: "Replay", recalled: Recalled, step: Rerun) -> Revision:
    was, game, log, ask = recalled.entry, step.game, step.log, step.ask
    inputs = recalled.inputs.model_copy()
    ask.remember_in(inputs)
    inputs.format, inputs.remarks, inputs.dropped = ANSWER_FORMAT, log.remarks, False
    inputs.ids, inputs.named_ids = step.ids.by_roster, inputs.named_ids | step.ids.named
    for roster, ids in inputs.ids.items():
        replay.changes.last_ids[roster] = max(replay.changes.last_ids.get(roster, 0), *ids)
    choices = await replay.choices(inputs.roster)
    choices.settle([*ask.chosen, *ask.given_up])
    if ask.trail:
        replay.learned.append((game.editable().permanent, game.permanent))
    entry = was._replace(
        title=log.title or recalled.action.title,
        notes=NOTES.dump_json(log.notes).decode(),
        awards=AWARDS.dump_json(log.awards).decode(),
        answers=json.dumps({**ask.old, **ask.to_keep}, ensure_ascii=False),
        inputs=str(inputs),
        undone_by=None,
    )
    wrote = {key: now for key, now in game.copies.changes().items() if kinds.is_corrected(key)}
    revision = Revision(was, entry, wrote, documents_read(game) - wrote.keys())
    moved = ask.chosen.keys() - ask.own_choices - choices.spare.answers.keys()
    revision.chosen = {key: name for key, name in ask.chosen.items() if key in moved}
    await replay.past.load(wrote)
    if recalled.today:
        try:
            revision.wrote = as_stored(replay.versions(was, wrote), recalled.today, step, wrote)
            revision.entry = entry._replace(notes=was.notes, awards=was.awards)
        except Clash:
            revision.under_new_rules = recalled.today.log.notes
    return revision
