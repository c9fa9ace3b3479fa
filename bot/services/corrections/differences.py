"""What a correction changes, as before and after, in the words of the game's own cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.saving.commit import NOTES
from rules.campaign import kinds
from rules.campaign.copies import Stored
from rules.campaign.documents import Awards
from rules.campaign.game import AnyGame
from rules.engine.log import Log, as_lines
from rules.engine.sheets import Sheet, plain_text
from rules.engine.text import Named
from storage import journal


def _was_and_now(was: Sequence[str], now: Sequence[str]) -> Iterator[str]:
    yield from (f"Was: {line}" for line in was if line not in now)
    yield from (f"Now: {line}" for line in now if line not in was)


def _lines(sheet: Sheet) -> list[str]:
    """A sheet's lines, without the blocks that open a card, which is compared by itself."""
    lines = [*map(plain_text, sheet.lines)]
    for block in sheet.blocks:
        if not (block.entry or block.section):
            lines += [block.heading, *map(plain_text, block.lines)]
    return [line for line in lines if line]


def _card(game: AnyGame, unit: Named | None) -> list[str]:
    if unit is None:
        return ["not on the roster"]
    return [unit.name, *_lines(game.system.unit_sheet(replace(game, subject=str(unit.id))))]


def _roster(game: AnyGame) -> list[str]:
    fallen = [f"💀 {unit.name}: {unit.fate}" for unit in game.roster.fallen]
    owed = [plain_text(block.lines[0]) for block in game.system.owed(game)]
    return [*_lines(game.system.roster_sheet(game)), *owed, *fallen]


def _compare(was: AnyGame, now: AnyGame, log: Log) -> None:
    for line in _was_and_now(_roster(was), _roster(now)):
        log.roster(now.roster, line)
    old, new = ({unit.id: unit for unit in game.system.units(game.roster)} for game in (was, now))
    for id, unit in (old | new).items():
        if old.get(id) != new.get(id):
            for line in _was_and_now(_card(was, old.get(id)), _card(now, new.get(id))):
                log.unit(unit, line, of=now.roster)


async def of_rosters(opened: OpenCampaign, documents: Mapping[str, Stored]) -> Log:
    rosters = sorted(
        kinds.roster_in(key) for key in documents if kinds.kind_of(key) is kinds.ROSTER
    )
    # The reasons for a unit's experience are the report's to give.
    bare = {kinds.AWARDS.key(roster=roster): Stored.of(Awards()) for roster in rosters}

    def compare() -> Log:
        was, now = opened.game_with(bare), opened.game_with({**documents, **bare})
        log = Log(name_of=now.name_of)
        for roster in rosters:
            _compare(was.about(roster), now.about(roster), log)
            log.pings.append(now.roster_of(roster).player)
        return log

    return await opened.read(compare)


def of_report(was: journal.Entry, now: journal.Entry) -> list[str]:
    return [*_was_and_now(*(as_lines(NOTES.validate_json(e.notes)) for e in (was, now)))]
