"""`warclerk check`: the audit, over every campaign in a database file."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.services.corrections.auditing import history
from rules.campaign import kinds
from rules.campaign.copies import LoadedDocuments, Stored, Unreadable, WorkingCopies
from rules.campaign.facts import Fault
from rules.campaign.game import AnyGame, Game, Person
from rules.corrections import audit
from rules.engine.people import NAMES, named
from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.games.registry import SYSTEMS
from storage import files, inspecting
from storage.schema import connected


def faults_in(
    sql: sqlite3.Connection, campaign: inspecting.Campaign, only: Collection[int] | None = None
) -> list[Fault]:
    """A campaign's faults. With `only`, those of other rosters are not looked for."""
    stored = {key: Stored(*body) for key, body in inspecting.documents(sql, campaign.id).items()}
    copies = WorkingCopies(LoadedDocuments(stored), read_only=True)
    game: AnyGame = Game(SYSTEMS[campaign.system], copies, datetime.now(UTC), Person(0, ""))
    found: list[Fault] = []

    @contextmanager
    def noting_damage() -> Iterator[None]:
        try:
            yield
        except Unreadable as damage:
            found.append(Fault(campaign.name, "has a record that can't be read", str(damage)))

    for roster in copies.numbered(kinds.ROSTER.prefix) if only is None else only:
        entries = inspecting.entries_of(sql, campaign.id, roster, kinds.ROSTER.key(roster=roster))
        with noting_damage():
            found += audit.of_roster(game.about(roster), history(roster, entries))
    with noting_damage():
        found += audit.of_season(game)
    return [*dict.fromkeys(found)]  # Several audits may meet one damaged record.


def _reports(sql: sqlite3.Connection, campaign: inspecting.Campaign) -> Iterator[str]:
    NAMES.set(inspecting.names(sql, campaign.server))
    for fault in faults_in(sql, campaign):
        yield named(f"{campaign.name} (server {campaign.server}): {fault}.\n  {fault.remedy}")


def check(database: Path) -> None:
    """Print each fault with its remedy. It reads a copy, so the bot may be running."""
    with files.converted_copy(database) as copy, connected(copy) as sql:
        campaigns = inspecting.campaigns(sql)
        found = [report for one in campaigns for report in _reports(sql, one)]
    for report in found:
        print(report)
    if found:
        raise Refusal(f"Found {count(len(found), 'fault')}. The campaigns can still be played.")
    print(f"Found no fault in {count(len(campaigns), 'campaign')}.")
