"""Telling what a finished replay changes, for its preview, its post and its entry."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from bot.services.corrections.inputs import Inputs
from bot.services.corrections.replay import Replay
from bot.services.corrections.steps import Revision
from bot.services.saving.commit import AWARDS, NOTES
from rules.campaign.facts import Facts
from rules.campaign.game import AnyGame
from rules.corrections import changes
from rules.engine.log import Log, Note, as_lines
from rules.engine.text import dotted, listed
from rules.season import action_named
from rules.season.ledger.retelling import Retelling
from rules.season.views import attack_news
from storage.journal import Entry

Reason = tuple[int, str, str]
"""A roster, one of its units or "", and what to say of it."""


def tell(
    replay: Replay, was: AnyGame, now: AnyGame, log: Log, corrected: Collection[Entry] = ()
) -> None:
    """`corrected` are the entries that were put right, and that the rest have followed."""
    standing = (one.was for one in replay.revisions if not (one.left_out or one.was.undone))
    amended = {entry for entry in standing if entry in corrected}
    reasons, own = _reasons(replay, was, now, amended), len(log.notes)
    log.brief = [*log.notes]
    for roster in replay.rosters:
        changes.tell_roster(was.about(roster), now.about(roster), reasons, log)
    changes.tell_campaign(was, now, log)
    attack_news.tell(was, now, log)
    is_all_wording, retelling = len(log.notes) == own, Retelling.of(was)
    for revision in replay.revisions:
        entry = revision.was
        title = dotted(was.directory.names.get(entry.roster, ""), revision.entry.title)
        if revision.under_new_rules:
            newer = _was_and_now(entry, revision.under_new_rules, f"Newer rules: {title}")
            log.brief += newer
            log.notes += newer
        if entry in amended:
            lines = _was_and_now(entry, NOTES.validate_json(revision.entry.notes), title)
            log.notes += retelling.notes(lines, entry.at)
            log.brief += retelling.notes(lines, entry.at) if is_all_wording else []


def _reasons(replay: Replay, was: AnyGame, now: AnyGame, amended: set[Entry]) -> changes.Reasons:
    found: list[Reason] = []
    moved = {(one.was.roster, key) for one in replay.revisions for key in one.chosen}
    for revision in replay.revisions:
        entry, recalled = revision.was, replay.recalled.get(revision.was.number)
        if entry in amended:
            found += _earned(revision)
        if not (recalled and any((entry.roster, key) in moved for key in recalled.choices)):
            found += _fate(was, revision)
        if not entry.undone:
            found += _moved_choices(now, revision)
    reasons = defaultdict[tuple[int, str], list[str]](list)
    for roster, unit, reason in found:
        reasons[roster, unit].append(reason)
    return reasons


def _was_and_now(was: Entry, now: Sequence[Note], heading: str) -> list[Note]:
    old, new = as_lines(NOTES.validate_json(was.notes)), as_lines(now)
    lines = [f"Was: {line}" for line in old if line not in new]
    lines += [f"Now: {line}" for line in new if line not in old]
    return [Note(text=line, heading=heading) for line in lines]


def _earned(revision: Revision) -> Iterator[Reason]:
    """Why each unit's experience differs in a report."""
    awards = (AWARDS.validate_json(entry.awards) for entry in (revision.was, revision.entry))
    old, new = ([(one.unit, why) for one in given for why in one.reasons] for given in awards)
    for unit in dict.fromkeys(unit for unit, _ in [*old, *new]):
        gained = listed(why for id, why in new if id == unit and (id, why) not in old)
        lost = listed(why for id, why in old if id == unit and (id, why) not in new)
        if gained or lost:
            yield revision.was.roster, unit, f"now {gained}" if gained else f"no longer {lost}"


def _moved_choices(now: AnyGame, revision: Revision) -> Iterator[Reason]:
    entry = revision.entry
    for key, name in revision.chosen.items():
        unit, where = key.split("/")[1], f", now from battle {entry.battle}" if entry.battle else ""
        facts = now.system.facts(now.about(entry.roster)).get(unit, Facts())
        if any(name in held for held in facts.holds):
            yield entry.roster, unit, f"keeps {name}{where}"


def _fate(game: AnyGame, revision: Revision) -> Iterator[Reason]:
    """Say that a step is dropped, or applies again. One that only chose is told by its unit."""
    entry, action = revision.was, action_named(game.system, revision.was.action)
    was, now = (Inputs.of(version) or Inputs() for version in (entry, revision.entry))
    if was.dropped == now.dropped or not action or action.only_chooses:
        return
    notes = NOTES.validate_json(entry.notes) or [Note(text=entry.title)]
    note = next((note for note in notes if note.unit), notes[0])
    gone = "refunded" if action.buys else "dropped"
    fate = f"no longer applies, and is {gone}" if now.dropped else "applies again"
    yield note.roster or entry.roster, note.unit, f"“{note.text}” {fate}"
