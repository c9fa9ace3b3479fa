"""The part of format 3's migration that SQL can't do: turning stored names into references.

Formats 1 and 2 wrote people's names into text. A name becomes a reference where it is stored
beside its id, or in a sentence that those formats are known to have written. A guest had no id,
so their name stays, as does whatever players typed.
"""

import json
import re
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from storage.texts import TEXTS, edited

_MARKS = re.compile("[\ufdda\ufddb]")
_TYPED = ("name", "note", "story", "mission")
_MADE_ORGANISER = r"^{name} (?:is now|was already) an organiser"
_SAME_ALLIANCE = r"^Fights for .*, as {name} did before\.$"
_SENTENCES = {
    "text": (_MADE_ORGANISER, _SAME_ALLIANCE),
    "lines": (
        _MADE_ORGANISER,
        _SAME_ALLIANCE,
        r"^{name} (?:rolls$|has sealed it for )",
        r"^{name} is reporting for {name}\.$",
        r"^Organiser: {name}$",
    ),
    "small": (
        r"(?:^| · ){byline} · (?:entry|Roll) \d+(?: · next seal \w+)?$",
        r"^(?:Shared by )?{byline}$",
    ),
    "about": (r"(?:^| · ){byline}$",),
    "": (r"^Reported by {byline}$", r"^Left unfinished, and closed by {name}\.$"),
}
"""By the field that holds them, or "" for any, the sentences in which Warclerk named people."""


def _reference(user: int) -> str:
    return f"\ufdda{user}\ufddb"


def _parsed(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return None


def _any_of(names: Collection[str]) -> str:
    """A pattern for any of these names, which tries the longest first.

    Names that start alike share a branch, so that a search does not go through every one of them.
    """
    if len(names) == 1:
        return re.escape(*names)
    branches = [
        re.escape(first) + _any_of([name[1:] for name in alike])
        for first, alike in groupby(sorted(names, reverse=True), lambda name: name[:1])
    ]
    return f"(?:{'|'.join(branches)})" if names else "(?!)"


class _People:
    """Everyone whom one server's rows name, under every name that they have had there."""

    def __init__(self, sql: sqlite3.Connection, server: int) -> None:
        self.latest: dict[int, str] = {}
        self.users: dict[str, list[int]] = defaultdict(list)
        self.rosters: dict[str, dict[str, int]] = defaultdict(dict)
        """By a player's name, the name of each roster that was played under it, and their id."""
        for user, name in self._sightings(sql, server):
            if isinstance(user, int) and isinstance(name, str) and user > 0 and name:
                self.latest[user] = _MARKS.sub("", name)
                if user not in self.users[name]:
                    self.users[name].append(user)
        name = _any_of(self.users)
        parts = {"name": f"({name})", "byline": f"({name})(?: for ({name}))?"}
        self._sentences = {
            field: [re.compile(sentence.format(**parts)) for sentence in sentences]
            for field, sentences in _SENTENCES.items()
        }
        self._bracketed = re.compile(rf" \(({name})(?: #\d+)?\)")

    def _sightings(self, sql: sqlite3.Connection, server: int) -> Iterator[tuple[int, str]]:
        """Each id that is stored beside a name, with the latest names last."""
        here = "campaign IN (SELECT id FROM campaigns WHERE server = ?1)"
        for (body,) in sql.execute(
            f"SELECT coalesce(packed, body) FROM journal_documents WHERE {here}"
            " AND (key LIKE 'roster/%' OR key = 'almanac') AND format IS NOT NULL"
            f" UNION ALL SELECT body FROM documents WHERE {here}"
            " AND (key LIKE 'roster/%' OR key IN ('almanac', 'directory'))",
            (server,),
        ):
            with suppress(ValueError, LookupError, TypeError, AttributeError, zlib.error):
                yield from self._in_document(
                    json.loads(zlib.decompress(body) if isinstance(body, bytes) else body)
                )
        for (body,) in sql.execute(f"SELECT body FROM drafts WHERE {here}", (server,)):
            with suppress(LookupError, TypeError, ValueError):
                user, name = _parsed(body)["player"]
                yield user, name
        yield from sql.execute(
            "SELECT user, name FROM rolls WHERE server = ? ORDER BY number", (server,)
        )
        for user, byline, player in sql.execute(
            "SELECT user, byline, (SELECT json_extract(body, '$.player') FROM documents d"
            " WHERE d.campaign = j.campaign AND key = 'roster/' || roster AND json_valid(body))"
            f" FROM journal j WHERE {here} ORDER BY at, number",
            (server,),
        ):
            signer, acted_for = self._split(user, byline)
            yield user, signer
            if player and player != user and acted_for not in self.users:
                yield player, acted_for

    def _in_document(self, document: dict[str, Any]) -> Iterator[tuple[int, str]]:
        for user, name in document.get("organiser_names", {}).items():
            yield int(user), name
        directory = document.get("rosters")
        listed = directory.values() if isinstance(directory, dict) else ()
        for roster in [document] if "player_name" in document else listed:
            self.rosters[roster["player_name"]][str(roster["name"])] = roster["player"]
            yield roster["player"], roster["player_name"]

    def _split(self, user: int, byline: str) -> tuple[str, str]:
        """A byline is "Olive" or "Olive for Sam", but a name may have "for" in it too."""
        if user not in self.users.get(byline, ()):
            for found in re.finditer(" for ", byline):
                signer, player = byline[: found.start()], byline[found.end() :]
                if user in self.users.get(signer, ()) or player in self.users:
                    return signer, player
        return byline, ""

    def _refer(self, name: str, likeliest: int) -> str:
        """Of several people with one name, take the one whose row it is."""
        users = self.users[name]
        return _reference(likeliest if likeliest in users else users[0])

    def byline(self, user: int, byline: str) -> str:
        signer, player = self._split(user, byline)
        by = _reference(user) if user > 0 else signer
        player = self._refer(player, 0) if player in self.users else player
        return f"{by} for {player}" if player else by

    def _after_rosters(self, text: str) -> str:
        """A roster that has a namesake is followed by its player, as in "Ironwatch (Sam)"."""

        def refer(found: re.Match[str]) -> str:
            for roster, player in self.rosters.get(found[1], {}).items():
                if text.endswith(roster, 0, found.start()):
                    return found[0].replace(found[1], _reference(player), 1)
            return found[0]

        return self._bracketed.sub(refer, text)

    def in_text(self, text: str, field: str, user: int) -> str:
        text = _MARKS.sub("", text)
        if field in _TYPED:
            return text
        for sentence in (*self._sentences.get(field, ()), *self._sentences[""]):
            if found := sentence.search(text):
                for group in range(len(found.groups()), 0, -1):
                    if name := found[group]:
                        start, end = found.span(group)
                        text = text[:start] + self._refer(name, user) + text[end:]
                break
        return self._after_rosters(text)

    def _in_standings(self, line: str, heading: str) -> str:
        """In the standings, a line under a roster starts with its player."""
        name, dot, rest = line.partition(" · ")
        for roster, player in self.rosters.get(name, {}).items():
            if roster in heading:
                return _reference(player) + dot + rest
        return line

    def in_value(self, value: Any, field: str, user: int) -> Any:
        if isinstance(value, str):
            return self.in_text(value, field, user)
        if isinstance(value, list):
            if field == "player" and len(value) == 2:  # A draft's id and name.
                return [value[0], _reference(value[0])]
            return [self.in_value(item, field, user) for item in value]
        return self._in_object(value, field, user) if isinstance(value, dict) else value

    def _in_object(self, value: dict[str, Any], field: str, user: int) -> dict[str, Any]:
        if field == "organiser_names":
            return {id: name and _reference(int(id)) for id, name in value.items()}
        fields = {name: self.in_value(held, name, user) for name, held in value.items()}
        if "team" in value and value.get("roster"):  # A seat's name is not typed.
            fields["name"] = self._after_rosters(fields["name"])
        for id, name in (("player", "player_name"), ("user", "name")):
            if isinstance(value.get(id), int) and value.get(name):
                fields[name] = _reference(value[id])
        if isinstance(heading := value.get("heading"), str):
            for line in ("text", "small"):
                if isinstance(value.get(line), str):
                    fields[line] = self._in_standings(fields[line], heading)
            if isinstance(lines := fields.get("lines"), list):
                fields["lines"] = [
                    self._in_standings(one, heading) if isinstance(one, str) else one
                    for one in lines
                ]
        return fields

    def in_column(self, column: str, text: str, user: int) -> str:
        if column == "byline":
            return self.byline(user, text)
        if column == "name":
            return _reference(user)
        if column == "title":
            return self.in_text(text, column, user)
        if column in ("slot", "thread") or (old := _parsed(text)) is None:
            return text
        try:
            new = self.in_value(old, "", user)
        except (LookupError, TypeError, ValueError):  # A damaged document bars no upgrade.
            return text
        return text if new == old else json.dumps(new, ensure_ascii=False, separators=(",", ":"))


def _convert_server(sql: sqlite3.Connection, server: int) -> None:
    people = _People(sql, server)
    names = [(server, user, name) for user, name in people.latest.items()]
    sql.executemany("INSERT INTO people VALUES (?, ?, ?)", names)
    for table, columns, where in TEXTS:
        whose = "user" if table in ("journal", "rolls", "drafts") else "0"
        read = f"SELECT {', '.join(columns)}, {whose} FROM {table} WHERE rowid = ?"
        write = f"UPDATE {table} SET {', '.join(f'{c} = ?' for c in columns)} WHERE rowid = ?"
        found = sql.execute(f"SELECT rowid FROM {table} WHERE {where}", {"server": server})
        for (rowid,) in found.fetchall():
            *old, user = sql.execute(read, (rowid,)).fetchone()
            new = [
                edited(value, partial(people.in_column, column, user=user))
                for column, value in zip(columns, old, strict=True)
            ]
            if new != old:
                sql.execute(write, (*new, rowid))


def convert(sql: sqlite3.Connection) -> None:
    sql.execute("PRAGMA secure_delete = ON")
    servers = sql.execute("SELECT server FROM campaigns UNION SELECT server FROM rolls")
    for (server,) in servers.fetchall():
        _convert_server(sql, server)
