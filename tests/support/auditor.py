"""The audit, run on whatever each step of a test has changed."""

import sqlite3
from contextlib import closing

from bot.check import faults_in
from storage import inspecting


class Auditor:
    def __init__(self, database):
        self.database = database
        self.is_on = True
        self._entries = None
        self._rosters = {}

    def check(self):
        if not self.is_on:
            return
        with closing(sqlite3.connect(self.database)) as sql:
            entries = dict(sql.execute("SELECT campaign, max(number) FROM journal GROUP BY 1"))
            seen, self._entries = self._entries or {}, entries
            for campaign in inspecting.campaigns(sql):
                if entries.get(campaign.id) != seen.get(campaign.id):
                    faults = [*faults_in(sql, campaign, self._changed_rosters(sql, campaign))]
                    assert not faults, "\n".join(map(str, faults))

    def _changed_rosters(self, sql, campaign):
        query = "SELECT key, body FROM documents WHERE campaign = ? AND key LIKE 'roster/%'"
        now = dict(sql.execute(query, (campaign.id,)))
        was, self._rosters[campaign.id] = self._rosters.get(campaign.id, {}), now
        return [int(key.removeprefix("roster/")) for key in now if now[key] != was.get(key)]
