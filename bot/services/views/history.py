"""The journal, read back: a campaign's chronicle, and a roster's or unit's history."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign
from bot.services.core.request import Reply
from bot.services.lore.pages import opening
from bot.services.saving.commit import NOTES
from rules.campaign import kinds
from rules.engine.log import as_lines, grouped
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Line, Moment, Sheet, Target, whole_number
from rules.engine.text import count, dotted, find, shortened
from rules.season import action_named
from rules.season.battles.report import REPORT
from rules.season.ledger.retelling import Retelling
from storage import journal, lore
from storage.lore import Lore, Subject

_WINDOW = 100
_LINES_IN_BRIEF = 4
_LETTERS_IN_BRIEF = 200
_NEWEST = 2**62


def in_present_names(entry: journal.Entry, retelling: Retelling) -> journal.Entry:
    if not retelling.renames:
        return entry
    notes = retelling.notes(NOTES.validate_json(entry.notes), entry.at)
    title = retelling.text(entry.title, entry.at)
    return entry._replace(title=title, notes=NOTES.dump_json(notes).decode())


async def retold(opened: OpenCampaign, entries: Sequence[journal.Entry]) -> list[journal.Entry]:
    """Entries to be shown, with the present name of each part of the pack that they mention."""
    retelling = await opened.read(lambda: Retelling.of(opened.game()))
    return [in_present_names(entry, retelling) for entry in entries]


def _signature(entry: journal.Entry) -> Line:
    when = Moment(datetime.fromtimestamp(entry.at, UTC))
    return (f"Entry {entry.number} · {entry.byline} · ", when, " · undone" if entry.undone else "")


def _block(entry: journal.Entry, lines: Sequence[str]) -> Block:
    hidden = len(lines) - _LINES_IN_BRIEF
    if entry.undoes:
        lines = [f"Entry {entry.undoes} no longer stands."]
    elif hidden > 1:
        lines = [*lines[:_LINES_IN_BRIEF], f"…and {count(hidden, 'more line')} in the entry"]
    lines = [shortened(line, _LETTERS_IN_BRIEF) for line in lines]
    opens = Button(f"{entry.number}. {entry.title}", Target("entry", subject=str(entry.number)))
    return Block(entry.title, lines, _signature(entry), entry=opens)


def in_brief(entry: journal.Entry) -> Block:
    """A report's lines are a tap away, in its entry or its battle's Details."""
    notes = [] if entry.action == REPORT.name else NOTES.validate_json(entry.notes)
    return _block(entry, as_lines(notes))


def _before(target: Target) -> int:
    return whole_number(target.name) or _NEWEST


def _sheet(title: str, entries: list[journal.Entry], blocks: list[Block], source: Target) -> Sheet:
    controls = []
    if len(entries) == _WINDOW:
        controls.append(Button("Older", replace(source, name=str(entries[-1].number))))
    blocks = blocks or [Block(lines=["Nothing has happened yet."])]
    return Sheet(title, ["Newest first"], blocks, controls, menu_prompt="Open an entry")


def _battle_item(
    opened: OpenCampaign, first: journal.Entry, within: list[journal.Entry], told: Lore
) -> Block:
    """A battle as one item, naming whatever an organiser did in it."""
    battle = opened.game().battle_of(first.battle)
    lines = [battle.summary_with_score, opening(told.story)]
    for entry in (entry for entry in within if entry.battle == battle.number):
        action = action_named(opened.system, entry.action)
        if action and (action.organiser or action.corrects):
            lines.append(f"Entry {entry.number} · {entry.byline} · {action.title}")
    details = Button(f"{battle.title}: {battle.summary}", Target("details", battle=battle.number))
    heading = dotted(battle.title, battle.mission, battle.status_note)
    return Block(heading, lines, _signature(first), entry=details)


def _one_a_battle(entries: list[journal.Entry]) -> list[journal.Entry]:
    """Each battle is told by its report that stands or, failing that, by its latest entry."""
    telling: dict[int, journal.Entry] = {}
    for entry in entries:
        if entry.battle not in telling or (entry.action == REPORT.name and not entry.undone):
            telling[entry.battle] = entry
    return [entry for entry in entries if not entry.battle or telling[entry.battle] is entry]


async def chronicle(opened: OpenCampaign, target: Target) -> Reply:
    entries = await journal.chronicle(opened.sql, opened.id, _before(target), _WINDOW)
    battles = [entry.battle for entry in entries if entry.battle]
    span = (opened.sql, opened.id, min(battles, default=0), max(battles, default=0))
    within = await journal.of_battle(*span) if battles else []
    told = await lore.of_battles(*span) if opened.row.has_lore else {}
    await opened.fetch(kinds.BATTLE.prefix)
    blocks = [
        _battle_item(opened, entry, within, told.get(Subject(battle=entry.battle), Lore()))
        if entry.battle
        else in_brief(entry)
        for entry in await retold(opened, entries)
    ]
    return opened.for_campaign(_sheet(opened.row.name, entries, blocks, target), target)


async def of_roster(opened: OpenCampaign, target: Target) -> Reply:
    roster = await armies.roster_meant(opened, target)
    unit = find(opened.system.units(roster), target.subject) if target.subject else None
    unit_id = str(unit.id) if unit else ""
    key, before = kinds.ROSTER.key(roster=roster.id), _before(target)
    entries = await journal.of_roster(
        opened.sql, opened.id, roster.id, key, before, _WINDOW, unit=unit_id
    )
    blocks = []
    for entry in await retold(opened, _one_a_battle(entries)):
        notes = NOTES.validate_json(entry.notes)
        own = [note for note in notes if (note.roster or entry.roster) in (0, roster.id)]
        lines = [note.text for note in own if note.unit == unit_id] if unit else as_lines(own)
        blocks.append(_block(entry, lines))
    source = replace(target, roster=roster.id, subject=unit_id)
    sheet = _sheet(f"History: {(unit or roster).name}", entries, blocks, source)
    return opened.for_campaign(sheet, source)


async def entry(opened: OpenCampaign, target: Target) -> Reply:
    found = await journal.numbered(opened.sql, opened.id, target.number)
    if found is None:
        raise Refusal("There is no such entry, so look through /campaign history.")
    (found,) = await retold(opened, [found])
    blocks = grouped(NOTES.validate_json(found.notes))
    return opened.for_campaign(Sheet(found.title, blocks=blocks, small=_signature(found)), target)
