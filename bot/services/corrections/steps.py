"""What becomes of one entry in a replay: it is run again, carried over, or left out."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import TYPE_CHECKING

from pydantic import JsonValue, ValidationError

from bot.services.corrections.corrector import NeedsDecision
from bot.services.corrections.inputs import Inputs, answers_given, answers_of
from bot.services.corrections.recalled import Recalled, ids_made, ids_of
from bot.services.saving import commit
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Roster, Side
from rules.campaign.kinds import kind_of
from rules.campaign.merging import Clash, merge, try_merge
from rules.campaign.run import Run
from rules.engine import limits
from rules.engine.ask import NeedsAnswers
from rules.engine.questions import Option
from rules.engine.recall import Recall
from rules.engine.refusal import Refusal
from rules.engine.sheets import plain_text
from rules.games.old_answers import ANSWER_FORMAT
from rules.season.battles.report import REPORT
from rules.season.ledger.retelling import Retelling
from storage import journal

if TYPE_CHECKING:
    from bot.services.corrections.replay import Replay

_WITHOUT = Option("without", "Go on without that")
_AFRESH = Option("afresh", "Answer it again")
_LEAVE_OUT = Option("out", "Leave it out")
_CARRY = Option("carry", "Keep what it did")
_SETTLE: dict[Option, Callable[[Clash], JsonValue]] = {
    Option("shift", "Make the same change", "A number moves by as much"): attrgetter("shifted"),
    Option("its", "Keep its figures"): attrgetter("after"),
    Option("corrected", "Keep the corrected figures"): attrgetter("other"),
}
_CLASHES_SHOWN = 10


@dataclass
class Replayed:
    entry: journal.Entry
    wrote: dict[str, Stored] = field(default_factory=dict)
    read: set[str] = field(default_factory=set)
    left_out: bool = False


def left_out(replay: "Replay", entry: journal.Entry) -> Replayed:
    return Replayed(_with_its_ids(replay, entry), left_out=True)


def _with_its_ids(replay: "Replay", entry: journal.Entry) -> journal.Entry:
    """Only the journal's copies tell a format 1 report's ids, and only while it stands."""
    if entry.inputs or not (inputs := Inputs.of(entry)):
        return entry
    inputs.ids = ids_of(replay.past, entry)
    answers = json.dumps(answers_of(entry, replay.past.opened.system), ensure_ascii=False)
    return entry._replace(answers=answers, inputs=str(inputs))


async def _recall(replay: "Replay", entry: journal.Entry) -> Recalled | None:
    if entry.number not in replay.recalled:
        replay.recalled[entry.number] = await Recalled.of(replay.past, entry)
    return replay.recalled[entry.number]


async def follow(replay: "Replay", entry: journal.Entry) -> Replayed:
    recalled = await _recall(replay, entry)
    if recalled and recalled.reproduced:
        replayed = await again(replay, entry, afresh=False, intended=False)
        if replay.undoing and not _does_the_same(replay, entry, replayed):
            raise NeedsDecision(entry)
        return replayed
    if replay.undoing:
        raise NeedsDecision(entry)
    return _carried(replay, entry)


async def again(
    replay: "Replay", entry: journal.Entry, *, afresh: bool, intended: bool = True
) -> Replayed:
    """`intended` is for the entry being corrected, whose lost answers are what was asked for."""
    recalled = await _recall(replay, entry)
    if recalled is None:  # Never a report.
        _record(replay, entry, ["It can't be run again, and stays left out"])
        return left_out(replay, entry)
    if entry.number == replay.amended:
        recalled = recalled.with_secrets(replay.corrector.ask.claimed)
    prefix = f"{entry.number}{'+' if afresh else ''}|"
    ask = replay.corrector.answering(recalled.ask, prefix)
    ask = replace(ask, afresh=afresh, unbound=() if afresh else ask.unbound)
    planned = _planned_ids(replay, recalled)
    step = await recalled.run(replay.changes, ask, planned)
    if isinstance(step.stop, NeedsAnswers):
        hints = replay.hints(entry)
        for question in step.stop.form.questions:
            if question.suggested is None:
                question.suggested = hints.get(question.key)
        opened = replay.past.opened
        retelling = await opened.read(lambda: Retelling.of(opened.game()))
        step.stop.form = retelling.form(step.stop.form, entry.at)
    replay.corrector.take_step(entry, step, recalled.faces, prefix)
    way = None if afresh else _ask_about_trouble(replay, entry, step, intended=intended)
    if way is _AFRESH:
        return await again(replay, entry, afresh=True)
    if way is _CARRY:
        return _carried(replay, entry)
    if way is _LEAVE_OUT:
        return left_out(replay, entry)
    return await _replayed(replay, recalled, step, planned)


def _decide(
    replay: "Replay", entry: journal.Entry, trouble: Sequence[str], *ways: Option
) -> Option:
    """A report goes only with its battle, so it is never left out by itself."""
    offered = [*ways] if entry.action == REPORT.name else [*ways, _LEAVE_OUT]
    way = replay.corrector.decide(entry, trouble, offered)
    _record(replay, entry, [*trouble, f"Decided: {way.name.lower()}"])
    return way


def _record(replay: "Replay", entry: journal.Entry, lines: Sequence[str]) -> None:
    for line in lines:
        replay.log.line(line, f"Entry {entry.number}: {entry.title}")


def _ask_about_trouble(
    replay: "Replay", entry: journal.Entry, step: Run, *, intended: bool
) -> Option | None:
    if isinstance(step.stop, Refusal):
        trouble = [f"It no longer works: {plain_text(step.stop.sentence)}"]
        # What an entry did is known only while it stands.
        return _decide(replay, entry, trouble, *([_AFRESH] if entry.undone else [_AFRESH, _CARRY]))
    assert isinstance(step.ask, Recall)
    lost = [question for question in step.ask.lost if question.key not in replay.newly_answered]
    trouble = [f"No longer asked: {q.label} ({q.worded(step.ask.old[q.key])})" for q in lost]
    if lost and not intended:
        return _decide(replay, entry, trouble, _WITHOUT, _AFRESH)
    _record(replay, entry, trouble)
    return None


def _planned_ids(replay: "Replay", recalled: Recalled) -> dict[int, list[int]]:
    """The ids that it first made and then, for any more, ids that no later entry has taken."""
    planned = {}
    for roster, first in recalled.ids.items():
        now = ids_made(replay.past.now(kinds.ROSTER.key(roster=roster)))
        last = replay.last_ids.get(roster, now)
        planned[roster] = [*first, *range(last + 1, last + 1 + limits.UNITS)]
    return planned


async def _replayed(
    replay: "Replay", recalled: Recalled, step: Run, planned: dict[int, list[int]]
) -> Replayed:
    entry, game, log, action = recalled.entry, step.game, step.log, recalled.action
    replay.newly_answered |= step.ask.given.keys() - recalled.ask.old.keys()
    log.remarks = recalled.inputs.remarks
    await recalled.faces.review(action, step)
    if step.ask.trail:
        replay.learned.append((game.editable().permanent, game.permanent))
    ids = {}
    for number, offered in planned.items():
        roster: Roster = game.roster_of(number)
        ids[number] = offered[: len(offered) - len(roster.planned_ids)]
        if len(ids[number]) > len(recalled.ids[number]):
            replay.last_ids[number] = ids[number][-1]
    changes, first_wrote = game.copies.changes(), replay.past.wrote[entry.number]
    wrote = {key: stored for key, stored in changes.items() if kinds.is_corrected(key)}
    for key in {*wrote, *first_wrote}:
        if replay.stays_as_played(entry, key):
            wrote.pop(key, None)
            if key in first_wrote and (played := replay.past.after(key, entry.number)):
                wrote[key] = played
    faces = [throw.key for throw in step.ask.used]
    inputs = recalled.inputs.model_copy(
        update={"format": ANSWER_FORMAT, "faces": faces, "ids": ids}
    )
    revised = entry._replace(
        title=log.title or action.title,
        notes=commit.NOTES.dump_json(log.notes).decode(),
        awards=commit.AWARDS.dump_json(log.awards).decode(),
        answers=answers_given(step.ask),
        inputs=str(inputs),
        undone_by=None,
    )
    return Replayed(revised, wrote, commit.documents_read(game) - wrote.keys())


def _fields(replay: "Replay", key: str, stored: Stored | None) -> JsonValue:
    """A document's fields in today's format, so that versions from different releases compare."""
    model = kind_of(key).model(replay.past.opened.system)
    return (model.load(*stored) if stored else model()).model_dump(mode="json")


def _versions(
    replay: "Replay", entry: journal.Entry, key: str
) -> tuple[JsonValue, JsonValue, JsonValue]:
    """A document before and after an entry, and as the entry now finds it."""
    past, number = replay.past, entry.number
    stored = (past.before(key, number), past.after(key, number), replay.found(key, entry))
    before, after, found = (_fields(replay, key, version) for version in stored)
    return before, after, found


def _carried(replay: "Replay", entry: journal.Entry) -> Replayed:
    """Carry over the changes of an entry that cannot be run again, asking about any clash."""
    past = replay.past
    wrote = {
        key: stored for key in past.wrote[entry.number] if (stored := past.after(key, entry.number))
    }
    changed = sorted(wrote.keys() & replay.changes.documents.keys())
    versions = {key: _versions(replay, entry, key) for key in changed}
    way = next(iter(_SETTLE))
    clashes = [clash for three in versions.values() for clash in try_merge(*three)[1]]
    if clashes:
        trouble = ["It can't be run again, and the correction changes what it changed."]
        way = _decide(replay, entry, [*trouble, *map(str, clashes[:_CLASHES_SHOWN])], *_SETTLE)
        if way is _LEAVE_OUT:
            return left_out(replay, entry)
    for key, three in versions.items():
        fields = merge(*three, _SETTLE[way])
        try:
            wrote[key] = Stored.of(kind_of(key).model(past.opened.system).model_validate(fields))
        except ValidationError:
            raise Refusal(
                f"Entry {entry.number} can't be kept that way, so choose another."
            ) from None
    return Replayed(entry._replace(undone_by=None), wrote, past.read[entry.number])


def _does_the_same(replay: "Replay", entry: journal.Entry, replayed: Replayed) -> bool:
    def facts(fields: JsonValue) -> JsonValue:
        assert isinstance(fields, dict)
        ignored = {*Side.TELLING, "ids_made"}
        return {name: value for name, value in fields.items() if name not in ignored}

    return replayed.wrote.keys() <= replay.past.wrote[entry.number] and all(
        facts(merge(*_versions(replay, entry, key), lambda clash: clash.shifted))
        == facts(_fields(replay, key, replayed.wrote.get(key) or replay.found(key, entry)))
        for key in replay.past.wrote[entry.number]
    )
