"""Sealed rolls and choices. They are kept out of documents, the journal and exports."""

import json
from collections.abc import Collection
from typing import NamedTuple

from storage.database import Sql, fetch_all

ORDERS = -1
"""In place of a battle: the secret is an order."""


class SecretRow(NamedTuple):
    battle: int
    """The battle is 0 while the secret waits for the game that it was rolled for."""
    roster: int
    name: str
    label: str
    value: str
    seal: str
    key: str
    roll: int | None = None
    revealed: bool = False
    sealed_at: float = 0

    @property
    def public_value(self) -> str | None:
        return self.value if self.revealed else None


_SELECT = f"SELECT {', '.join(SecretRow._fields)} FROM secrets WHERE campaign = ?"


async def add(sql: Sql, campaign: int, secret: SecretRow) -> None:
    await sql.execute(
        "INSERT INTO secrets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (campaign, *secret)
    )


async def of_battle(sql: Sql, campaign: int, battle: int, roster: int = 0) -> list[SecretRow]:
    query = f"{_SELECT} AND battle = ? AND ?3 IN (0, roster)"
    return await fetch_all(sql, SecretRow, query, campaign, battle, roster)


async def of_roster(sql: Sql, campaign: int, roster: int) -> list[SecretRow]:
    return await fetch_all(
        sql, SecretRow, f"{_SELECT} AND roster = ? AND battle >= 0", campaign, roster
    )


async def forget_orders(sql: Sql, campaign: int, but: Collection[str]) -> None:
    """A withdrawn order is never shown, and the journal has the proof of a revealed one."""
    await sql.execute(
        "DELETE FROM secrets WHERE campaign = ? AND battle = ?"
        " AND name NOT IN (SELECT value FROM json_each(?))",
        (campaign, ORDERS, json.dumps([*but])),
    )


async def attach(sql: Sql, campaign: int, roster: int, battle: int) -> None:
    await sql.execute(
        "UPDATE OR IGNORE secrets SET battle = ? WHERE campaign = ? AND battle = 0 AND roster = ?",
        (battle, campaign, roster),
    )


async def detach_rolls(sql: Sql, campaign: int, battle: int) -> None:
    """Carry unrevealed rolls over to the next battle, so that voiding one is no re-roll."""
    await sql.execute(
        "UPDATE OR IGNORE secrets SET battle = 0"
        " WHERE campaign = ? AND battle = ? AND roll IS NOT NULL AND NOT revealed",
        (campaign, battle),
    )


async def hand_on_rolls(sql: Sql, campaign: int, roster: int, heir: int) -> None:
    """Give a roster's unrevealed rolls to its player's next, so that retiring is no re-roll."""
    await sql.execute(
        "UPDATE OR IGNORE secrets SET battle = 0, roster = ?"
        " WHERE campaign = ? AND roster = ? AND roll IS NOT NULL AND NOT revealed",
        (heir, campaign, roster),
    )


async def reveal(sql: Sql, server: int, campaign: int, secret: SecretRow) -> None:
    await sql.execute(
        "UPDATE secrets SET revealed = 1"
        " WHERE campaign = ? AND battle = ? AND roster = ? AND name = ?",
        (campaign, secret.battle, secret.roster, secret.name),
    )
    await sql.execute(
        "UPDATE rolls SET hidden = 0 WHERE server = ? AND number = ?", (server, secret.roll)
    )
