"""Whether this Warclerk can read the documents in a database file. Storage knows no game."""

from pathlib import Path

from rules.campaign.kinds import KINDS, Loads, kind_of
from rules.games.registry import SYSTEMS
from storage import files, inspecting
from storage.schema import damaged, too_new

_IN_EVERY_CAMPAIGN = {
    kind.key() for kind in KINDS.values() if kind.loads is Loads.ALWAYS and not kind.blank_if_absent
}


def none_is_newer(database: Path) -> None:
    """Refuse a newer format. This runs at every start, so it ignores damaged documents."""
    for system, kind, stored_format in files.formats_in(database):
        known = system in SYSTEMS and kind in KINDS
        if not known or stored_format > KINDS[kind].model(SYSTEMS[system]).format():
            raise too_new(database)


def all_load(database: Path) -> None:
    """Load every document but the journal's copies, which may hold damage since repaired."""
    none_is_newer(database)
    with files.opened(database) as sql:
        for id, _, system, name in inspecting.campaigns(sql):
            documents = inspecting.documents(sql, id)
            if missing := _IN_EVERY_CAMPAIGN - documents.keys():
                raise damaged(database, f"{name} has no {min(missing)} document")
            for key, stored in documents.items():
                try:
                    kind_of(key).model(SYSTEMS[system]).load(*stored)
                except Exception as error:  # An upgrade step may raise anything on the wrong shape.
                    raise damaged(database, f"{key} of {name} cannot be read") from error
