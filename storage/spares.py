"""A second copy of a document, as it was last saved."""

import zlib
from collections.abc import Mapping

from storage.database import Sql, for_each
from storage.journal_copies import Body
from storage.texts import pack


async def keep(sql: Sql, campaign: int, documents: Mapping[str, Body]) -> None:
    rows = [(campaign, key, body[0], pack(body[1])) for key, body in documents.items()]
    await for_each(sql, "INSERT OR REPLACE INTO spares VALUES (?, ?, ?, ?)", rows)


async def of(sql: Sql, campaign: int, key: str) -> Body | None:
    query = "SELECT format, body FROM spares WHERE campaign = ? AND key = ?"
    for stored_format, body in await sql.execute_fetchall(query, (campaign, key)):
        return stored_format, body if isinstance(body, str) else zlib.decompress(body).decode()
    return None
