"""Giving names to the references in text, and keeping those names up to date."""

from collections import ChainMap

from bot.services.core.request import Request
from rules.battle.pointer import Pointer
from rules.engine.people import NAMES, user_in
from rules.engine.refusal import Refusal
from storage import people
from storage.database import Database


async def use_names_of(db: Database, server: int, met: dict[int, str] | None = None) -> None:
    """For the rest of this task, draw people as this server calls them. `met` are the freshest."""
    NAMES.set(ChainMap(met or {}, await people.names(db, server)))


async def keep_guests(request: Request, refusal: Refusal) -> None:
    """Keep the name of anyone whom a refusal offers as a guest, since a button holds only an id."""
    guests = {user_in(Pointer.parse(b.target.subject).guest or "") for b in refusal.buttons}
    if names := {user: name for user, name in request.met.items() if user in guests}:
        async with request.db.write() as sql:
            await people.keep(request.db, sql, request.actor.server, names)
