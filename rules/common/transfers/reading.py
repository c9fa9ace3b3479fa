"""Reading the file that `/roster export` gave."""

import json
import re
from typing import Annotated

from pydantic import BaseModel, Field, JsonValue, ValidationError

from rules.campaign.documents import Army, Roster
from rules.campaign.system import AnySystem
from rules.engine import limits
from rules.engine.refusal import Refusal
from rules.engine.text import shortened, tidy, visible
from rules.lists import bounds

EXPORT_FORMAT = 1
LARGEST_EXPORT = bounds.MEGABYTE
_MOST_PARTS = 50_000
"""Size alone does not bound the work, since every `{}` is a mistake for each field it lacks."""
_AGAIN = "so send a file from /roster export as it came"
# No list builder's file has both of these keys.
_ENVELOPE = re.compile(rb'"format"\s*:'), re.compile(rb'"system"\s*:')
_OF_THE_OLD_CAMPAIGN = {*Army.model_fields, "player_text", "planned_ids"} - {"name"}
_Story = Annotated[str, Field(max_length=limits.STORY)]


class Stories(BaseModel):
    """The story of a roster, and those of its units by id."""

    roster: _Story = ""
    units: dict[str, _Story] = {}


class _Export(BaseModel):
    format: int
    system: str
    roster: dict[str, JsonValue] | None = None
    stories: Stories = Stories()


def is_export(data: bytes) -> bool:
    return all(key.search(data) for key in _ENVELOPE)


def read_export(data: bytes, system: AnySystem) -> Roster:
    """Read an export's roster. The game's rules are checked later, as it arrives."""
    export = _envelope(data, system)
    if export.format > EXPORT_FORMAT:
        raise Refusal("That file is from a newer Warclerk, so ask this one's host to upgrade.")
    if export.system != system.key:
        raise Refusal(
            f"That roster is for {shortened(export.system, 20).title()} and this campaign plays "
            f"{system.title}, so import one for this game."
        )
    if export.roster is None:
        raise Refusal(f"That file is a whole campaign and not one roster, {_AGAIN}.")
    fields = {k: v for k, v in export.roster.items() if k not in _OF_THE_OLD_CAMPAIGN}
    model: type[Roster] = system.roster
    try:
        return model.model_validate_json(json.dumps(_tidied(fields)))
    except ValidationError as error:
        raise _wrong(error, "roster") from None


def read_stories(data: bytes, system: AnySystem) -> dict[str, str]:
    """Read the stories as a form would have kept them, by unit id, or "" for the roster's."""
    stories = _envelope(data, system).stories
    told = stories.units | {"": stories.roster}
    return {unit: visible("\n".join(story.splitlines())).strip() for unit, story in told.items()}


def _tidied(value: JsonValue, key: str = "") -> JsonValue:
    """Text as it would be stored if it were typed into a form."""
    if isinstance(value, dict):
        return {visible(name): _tidied(held, name) for name, held in value.items()}
    if isinstance(value, list):
        return [_tidied(held, key) for held in value]
    if isinstance(value, str):
        return tidy(value) if key in ("name", "keywords") else visible(value)
    return value


def _wrong(error: ValidationError, *under: str) -> Refusal:
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    if where := shortened(".".join(map(str, (*under, *first["loc"]))), 80):
        return Refusal(f"In that file, {where} is wrong ({first['msg']}), {_AGAIN}.")
    return Refusal(f"That file is cut off or damaged ({first['msg']}), {_AGAIN}.")


def _envelope(data: bytes, system: AnySystem) -> _Export:
    if not is_export(data):
        raise Refusal(
            f"{system.title} reads no army lists, only a UTF-8 file from /roster export, "
            "so add units with /roster add."
        )
    if len(data) > LARGEST_EXPORT:
        raise Refusal(f"That file is over 1 MB, which is more than one roster holds, {_AGAIN}.")
    if sum(map(data.count, b"{[,")) > _MOST_PARTS:
        raise Refusal(f"That file has far more entries than one roster holds, {_AGAIN}.")
    try:
        return _Export.model_validate_json(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text, so save it as UTF-8.") from None
    except ValidationError as error:
        raise _wrong(error) from None
