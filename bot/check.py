"""`warclerk check`: the audit, over every campaign in a database file."""

import sqlite3
from collections.abc import Collection, Iterator
from datetime import UTC, datetime

from bot.services.corrections.auditing import history
from rules.campaign import kinds
from rules.campaign.copies import LoadedDocuments, Stored, Unreadable, WorkingCopies
from rules.campaign.facts import Fault
from rules.campaign.game import AnyGame, Game, Person
from rules.corrections import audit
from rules.games.registry import SYSTEMS
from storage import inspecting


def faults_in(
    sql: sqlite3.Connection, campaign: inspecting.Campaign, only: Collection[int] | None = None
) -> Iterator[Fault]:
    """A campaign's faults. With `only`, those of other rosters are not looked for."""
    stored = {key: Stored(*body) for key, body in inspecting.documents(sql, campaign.id).items()}
    copies = WorkingCopies(LoadedDocuments(stored), read_only=True)
    game: AnyGame = Game(SYSTEMS[campaign.system], copies, datetime.now(UTC), Person(0, ""))
    try:
        for roster in copies.numbered(kinds.ROSTER.prefix) if only is None else only:
            entries = inspecting.entries_of(
                sql, campaign.id, roster, kinds.ROSTER.key(roster=roster)
            )
            yield from audit.of_roster(game.about(roster), history(roster, entries))
        yield from audit.of_season(game)
    except Unreadable as damage:
        yield Fault(campaign.name, "has a record that can't be read", str(damage))
