"""What becomes of one entry in a replay: it is run again, dropped, carried over or left out."""

import json
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from bot.services.corrections.corrector import InTheWay
from bot.services.corrections.recalled import Recalled
from bot.services.dice import sealing
from bot.services.saving.commit import AWARDS, NOTES, documents_read
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.run import Run
from rules.corrections.carrying import Clash, as_stored, carry, facts_of, outline
from rules.corrections.upsets import Treatment
from rules.engine.ask import NeedsAnswers, NeedsDice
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
    """What each choice that has moved here came to."""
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
        if replay.undoing:
            raise InTheWay(entry)
        try:
            return Revision(entry, entry, _carried(replay, entry), replay.past.read[entry.number])
        except Clash:
            raise Refusal(
                f"“{entry.title}” (entry {entry.number}) was made by an earlier Warclerk and can't "
                "follow that, so put the rosters right by hand with /organiser adjust."
            ) from None
    await replay.choices.take_from(recalled)
    if entry in replay.prizes:
        paying = recalled.inputs.model_copy(update={"payload": replay.prizes[entry]})
        recalled = replace(recalled, inputs=paying)
    if treatment is Treatment.LEAVE_OUT:
        return Revision(entry, _idle(recalled), left_out=True)
    step = await _run(replay, recalled, treatment)
    revision = _dropped(replay, recalled) if step.stop else await _ran(replay, recalled, step)
    if replay.undoing and (recalled.today or not _is_unchanged(replay, revision)):
        raise InTheWay(entry)
    return revision


async def _run(replay: "Replay", recalled: Recalled, treatment: Treatment) -> Run:
    """Run an entry to its end, or until it is plain that it no longer applies."""
    corrector, inputs = replay.corrector, recalled.inputs
    ask = replace(corrector.answering(recalled), own_choices=inputs.choices or ())
    if ask.is_report and treatment is not Treatment.FOLLOW:
        ask.take_defaults = False
    if treatment is Treatment.ASK_AGAIN:
        ask.secrets = {**ask.secrets, **corrector.ask.claimed}
        ask.afresh, ask.binding = True, None
        ask.reopened = ask.own_choices if recalled.entry.roster == corrector.roster else ()
    step = await _with_its_choices(replay, recalled, ask)
    if ask.is_report and isinstance(step.stop, Refusal) and not ask.afresh:
        # A report goes only with its battle, so one that no longer adds up is asked again.
        corrector.take(recalled, step, stops=False)
        ask = replace(ask, afresh=True, take_defaults=False)
        step = await _with_its_choices(replay, recalled, ask)
    if isinstance(step.stop, NeedsAnswers):
        opened = replay.past.opened
        retelling = await opened.read(lambda: Retelling.of(opened.game()))
        step.stop.form = retelling.form(step.stop.form, recalled.entry.at)
    is_set_by_hand = isinstance(step.stop, NeedsAnswers) and recalled.action.sets_values
    is_put = ask.is_report or isinstance(step.stop, NeedsDice) or (is_set_by_hand and ask.set_by)
    corrector.take(recalled, step, stops=bool(is_put))
    return step


async def _with_its_choices(replay: "Replay", recalled: Recalled, ask: Recall) -> Run:
    """A rank that now comes sooner takes its choice from the later report that made it."""
    inputs, asked_for = recalled.inputs, set(recalled.inputs.put_off)
    while True:
        waiting = await replay.choices.take_from(recalled)
        if inputs.choices is not None:
            ask.choices = {key: kept for key, kept in waiting.items() if key not in inputs.put_off}
        step = await recalled.run(
            replay.changes, ask, stays_bought=not replay.undoing, last_id=replay.last_id
        )
        wanted = step.ask.put_off - asked_for - waiting.keys()
        if replay.undoing or not (wanted and await replay.look_ahead(recalled, wanted)):
            return step
        asked_for |= wanted


def _idle(recalled: Recalled, **changed: object) -> journal.Entry:
    """An entry that does nothing for now, with all that it takes to bring it back."""
    ask = recalled.ask
    learned = {"shown": ask.shown, "faces": None if ask.binding is None else [*ask.binding]}
    inputs = recalled.inputs.model_copy(update={**learned, "choices": [], **changed})
    answers = json.dumps(ask.old, ensure_ascii=False)
    return recalled.entry._replace(answers=answers, inputs=str(inputs))


def _dropped(replay: "Replay", recalled: Recalled) -> Revision:
    """It goes on reading what it wrote, so that any later correction tries it again."""
    was, past = recalled.entry, replay.past
    title = _DROPPED + was.title.removeprefix(_DROPPED)
    entry = _idle(recalled, dropped=True)._replace(title=title, awards="[]", undone_by=None)
    return Revision(was, entry, read=past.wrote[was.number] | past.read[was.number])


async def _ran(replay: "Replay", recalled: Recalled, step: Run) -> Revision:
    was, inputs, game, log, ask = recalled.entry, recalled.inputs, step.game, step.log, step.ask
    assert isinstance(ask, Recall)
    untrue = [sealing.kept_for_later(secret.label) for secret in ask.secrets.values()]
    log.remarks = [remark for remark in inputs.remarks if remark not in untrue]
    await _flag_own_doing(replay, recalled, step)
    if ask.trail:
        replay.learned.append((game.editable().permanent, game.permanent))
    left_for_later = ask.put_off & {*ask.reopened}
    replay.choices.settle(inputs.roster, [*ask.chosen, *left_for_later])
    ids = replay.note_ids(recalled.last_named)
    binding = [throw.key for throw in ask.used] if ask.binding is None else [*ask.binding]
    inputs = inputs.model_copy(
        update={
            "format": ANSWER_FORMAT,
            "faces": binding,
            "ids": ids,
            "remarks": log.remarks,
            "choices": [*ask.chosen],
            "put_off": sorted({*inputs.put_off, *left_for_later}),
            "shown": {**ask.shown, **ask.now_shown},
            "ticks_shown": inputs.ticks_shown if ask.take_defaults else ask.ticks_asked,
            "named_ids": inputs.named_ids | recalled.last_named,
            "dropped": False,
        }
    )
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
    revision.chosen = {key: name for key, name in ask.chosen.items() if key not in ask.own_choices}
    if recalled.today and not replay.undoing:
        await replay.past.load(wrote)
        _under_its_own_rules(replay, recalled.today, step, revision)
    return revision


async def _flag_own_doing(replay: "Replay", recalled: Recalled, step: Run) -> None:
    """An entry keeps the flags that it had, and gains only those of its own player's amendment."""
    had = NOTES.validate_json(recalled.entry.notes)
    step.log.is_own_doing = had.__contains__
    if recalled.entry.number == replay.amended and recalled.entry.roster == replay.corrector.roster:
        before = await recalled.as_it_was()
        await recalled.faces.review(recalled.action, before)
        step.log.is_own_doing = lambda flag: flag in had or flag not in before.log.notes
    await recalled.faces.review(recalled.action, step)


def _under_its_own_rules(replay: "Replay", today: Run, step: Run, revision: Revision) -> None:
    """Today's rules would give another result. It stays as stored, unless the facts bear on it."""
    past, was, made = replay.past, revision.was, today.game.copies.changes()
    wrote = dict(revision.wrote)
    try:
        if outline(step) != outline(today):
            raise Clash
        for key in past.wrote[was.number] | wrote.keys():
            before, stored = past.before(key, was.number), past.after(key, was.number)
            now = wrote.get(key) or replay.found(key, was)
            if before and stored and now:
                wrote[key] = as_stored(past.model(key), made.get(key, before), stored, now)
    except Clash:
        revision.under_new_rules = today.log.notes
        return
    revision.wrote = wrote
    revision.entry = revision.entry._replace(notes=was.notes, awards=was.awards)


def _is_unchanged(replay: "Replay", revision: Revision) -> bool:
    """Whether an entry does just what it did, in all but wording."""
    wrote, now = replay.past.wrote[revision.was.number], revision.wrote
    try:
        expected = _carried(replay, revision.was)
    except Clash:
        return False
    return now.keys() <= wrote and all(
        (left := now.get(key) or replay.found(key, revision.was))
        and facts_of(replay.past.model(key), left) == facts_of(replay.past.model(key), stored)
        for key, stored in expected.items()
    )


def _carried(replay: "Replay", entry: journal.Entry) -> dict[str, Stored]:
    """An entry's stored changes, made to the documents as it now finds them."""
    past, wrote = replay.past, {}
    for key in past.wrote[entry.number]:
        before, after = past.before(key, entry.number), past.after(key, entry.number)
        if after and (found := replay.found(key, entry)):
            wrote[key] = carry(past.model(key), before or found, after, found)
        elif after:
            wrote[key] = after
    return wrote
