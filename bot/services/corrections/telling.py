"""Telling what a finished replay changes, for its preview, its post and its entry."""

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

Reason = tuple[int, str, str]
"""A roster, one of its units or "", and what to say of it."""


def tell(replay: Replay, was: AnyGame, now: AnyGame, log: Log, corrected: Collection[int]) -> None:
    """`corrected` are the entries that were put right, and that the rest have followed."""
    reasons: dict[tuple[int, str], list[str]] = {}
    moved = {(one.was.roster, key) for one in replay.revisions for key in one.chosen}
    for revision in replay.revisions:
        recalled, roster = replay.recalled.get(revision.was.number), revision.was.roster
        is_made_elsewhere = recalled and any((roster, key) in moved for key in recalled.choices)
        found = [*(() if is_made_elsewhere else _fate(was, revision))]
        found += _moved_choices(now, revision)
        if revision.was.number in corrected and not (revision.left_out or revision.was.undone):
            found = [*_earned(revision), *found]
        for roster, unit, reason in found:
            reasons.setdefault((roster, unit), []).append(reason)
    own = len(log.notes)
    log.brief = [*log.notes]
    for roster in replay.rosters:
        changes.tell_roster(was.about(roster), now.about(roster), reasons, log)
    changes.tell_campaign(was, now, log)
    attack_news.tell(was, now, log)
    is_all_wording, retelling = len(log.notes) == own, Retelling.of(was)
    for revision in replay.revisions:
        entry, notes = revision.was, NOTES.validate_json(revision.was.notes)
        title = dotted(was.directory.names.get(entry.roster, ""), entry.title)
        if revision.under_new_rules:
            newer = _was_and_now(notes, revision.under_new_rules, f"Newer rules: {title}")
            log.brief += newer
            log.notes += newer
        if entry.number in corrected and not (revision.left_out or entry.undone):
            lines = _was_and_now(notes, NOTES.validate_json(revision.entry.notes), title)
            log.notes += retelling.notes(lines, entry.at)
            log.brief += retelling.notes(lines, entry.at) if is_all_wording else []


def _was_and_now(was: Sequence[Note], now: Sequence[Note], heading: str) -> list[Note]:
    old, new = as_lines(was), as_lines(now)
    lines = [f"Was: {line}" for line in old if line not in new]
    lines += [f"Now: {line}" for line in new if line not in old]
    return [Note(text=line, heading=heading) for line in lines]


def _earned(revision: Revision) -> Iterator[Reason]:
    """Why each unit's experience differs in a report."""
    old, new = (
        [
            (award.unit, reason)
            for award in AWARDS.validate_json(e.awards)
            for reason in award.reasons
        ]
        for e in (revision.was, revision.entry)
    )
    for unit in dict.fromkeys(unit for unit, _ in [*old, *new]):
        gained = listed(why for id, why in new if id == unit and (id, why) not in old)
        lost = listed(why for id, why in old if id == unit and (id, why) not in new)
        if gained or lost:
            yield revision.was.roster, unit, f"now {gained}" if gained else f"no longer {lost}"


def _moved_choices(now: AnyGame, revision: Revision) -> Iterator[Reason]:
    entry = revision.entry
    for key, name in revision.chosen.items() if not revision.was.undone else ():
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
    notes = NOTES.validate_json(entry.notes)
    note = next(
        (note for note in notes if note.unit), notes[0] if notes else Note(text=entry.title)
    )
    fate = "no longer applies, and is " + ("refunded" if action.buys else "dropped")
    yield (
        note.roster or entry.roster,
        note.unit,
        f"“{note.text}” {fate if now.dropped else 'applies again'}",
    )
