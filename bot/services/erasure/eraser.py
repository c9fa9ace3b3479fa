"""Taking one person's id and names out of stored text, and nothing that merely reads the same."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from pydantic import JsonValue

from storage.erasure import NOBODY

_OPENS = r"(?:^|(?<= · )|(?<= for )|(?<= by )|(?<=Organiser: ))"
_CLOSES = r"(?=\.?$| · | for | rolls$| has sealed | is reporting | (is now|was already) an org)"
_BOT_WRITTEN = {"text", "lines", "small", "about", "news", "remarks", "byline"}
"""The fields in which Warclerk signs with a person's name. The rest are the players' own words."""
_OF_BATTLES = {
    *_BOT_WRITTEN,
    *("title", "occasion", "reasons", "notes", "fate", "label", "what", "details"),
}
"""The fields in which Warclerk names a battle's sides, as in "Battle 3 v Sam"."""
_GUEST_OPENS = (
    r"(^|(?:[:·,]| (?:&|and|ahead of|v|beat|drew with|fights beside|attacks|goes to|says"
    r"|says that|→)|Held by|an engine of) |\()"
)
_GUEST_CLOSES = (
    r"(?=$|[.,;)]| (?:[·&(→]|\d+-\d"
    r"|(?:v|and|fights|beat|drew with|won|is struck|is void|to free)\b))"
)


@dataclass
class Eraser:
    id: int
    stand_in: int
    """The id that replaces theirs. It is below zero, where no one on Discord is."""
    names: Collection[str]
    rosters: Collection[str]
    """Their rosters' names, which are followed by theirs where two rosters share one."""
    as_guest: Collection[str]
    """The guests' seats that bear one of their names."""

    @cached_property
    def _id(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\d){self.id}(?!\d)")

    @cached_property
    def _any_name(self) -> str:
        return "(?:" + "|".join(map(re.escape, sorted(self.names, key=len, reverse=True))) + ")"

    def _without_names(self, text: str, field: str) -> str:
        for roster in self.rosters:
            text = re.sub(rf"(?<={re.escape(roster)} \(){self._any_name}(?=\)| #)", NOBODY, text)
        for name in self.as_guest:
            if field.startswith("captor"):
                text = re.sub(rf"^(\d+\. )?{re.escape(name)}$", rf"\1{NOBODY}", text)
            elif field in _OF_BATTLES and text != name:  # Alone, it may as well be a unit's.
                text = re.sub(_GUEST_OPENS + re.escape(name) + _GUEST_CLOSES, rf"\1{NOBODY}", text)
        if field in _BOT_WRITTEN:
            return re.sub(_OPENS + self._any_name + _CLOSES, NOBODY, text)
        return text

    def _walked(self, value: JsonValue, field: str) -> JsonValue:
        if isinstance(value, str):
            return self._without_names(value, field)
        if isinstance(value, list):
            return [self._walked(item, field) for item in value]
        if not isinstance(value, dict):
            return value
        fields = {name: self._walked(held, name) for name, held in value.items()}
        if value.get("player") == self.id and "player_name" in value:
            fields["player_name"] = NOBODY
        guest = "team" in value and not value.get("roster") and value.get("name") in self.as_guest
        if guest or (value.get("user") == self.id and "name" in value):
            fields["name"] = NOBODY
        if str(self.id) in value:
            fields[str(self.id)] = NOBODY
        return fields

    def erased_from(self, column: str, text: str) -> str:
        if any(
            json.dumps(name, ensure_ascii=False)[1:-1] in text or name in text
            for name in self.names
        ):
            if column in ("byline", "title"):
                text = self._without_names(text, column)
            elif column not in ("slot", "thread"):
                text = self._in_json(text)
        return self._id.sub(str(self.stand_in), text)

    def _in_json(self, text: str) -> str:
        try:
            value = json.loads(text)
        except ValueError:  # A damaged document has no fields to go by.
            return re.sub(self._any_name, NOBODY, text)
        return json.dumps(self._walked(value, ""), ensure_ascii=False, separators=(",", ":"))
