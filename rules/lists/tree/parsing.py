"""The roster tree of BattleScribe and New Recruit, out of its XML or JSON wrapper."""

import codecs
import json
from functools import cached_property
from typing import Annotated, Any, TypeVar, cast
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, IncrementalParser

from defusedxml.common import DefusedXmlException
from defusedxml.expatreader import create_parser
from pydantic import BaseModel, ConfigDict, FailFast, Field, ValidationError
from pydantic.alias_generators import to_camel

from rules.engine.refusal import Refusal
from rules.lists import bounds
from rules.lists.names import label

T = TypeVar("T")
Many = Annotated[tuple[T, ...], FailFast()]
Number = Annotated[float, Field(ge=-bounds.LARGEST_NUMBER, le=bounds.LARGEST_NUMBER)]

_LISTS = {"forces", "selections", "costs", "categories", "profiles", "characteristics"}
_POINTS = {"pts", "pt", "points", "point", "point(s)"}
_LONGEST_VALUE = 500
_CHUNK = 256 * 1024


class NamedElement(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)
    name: str = ""


class Cost(NamedElement):
    value: Number = 0


class Category(NamedElement):
    primary: bool = False


class Characteristic(NamedElement):
    text: str = Field("", alias="$text")


class Profile(NamedElement):
    type_name: str = ""
    characteristics: Many[Characteristic] = ()


class Costed(NamedElement):
    costs: Many[Cost] = ()

    @property
    def points(self) -> float:
        return sum(cost.value for cost in self.costs if label(cost.name) in _POINTS)


class Selection(Costed):
    type: str = ""
    number: Number = 1
    group: str = ""
    """The path of menus it was picked from, joined by `::`. BattleScribe writes none."""
    custom_name: str = ""
    custom_notes: str = ""
    categories: Many[Category] = ()
    profiles: Many[Profile] = ()
    selections: Many["Selection"] = ()

    @property
    def count(self) -> int:
        return max(0, round(self.number))

    @cached_property
    def total(self) -> float:
        """A cost already covers the selection's `number`, so nothing is multiplied."""
        return self.points + sum(child.total for child in self.selections)


class Force(NamedElement):
    catalogue_name: str = ""
    selections: Many[Selection] = ()
    forces: Many["Force"] = ()


class Tree(Costed):
    game_system_name: str = ""
    custom_notes: str = ""
    forces: Many[Force] = ()


_FIELDS = {
    to_camel(name)
    for model in (Cost, Category, Profile, Selection, Force, Tree)
    for name in model.model_fields
}


def from_json(text: str) -> Tree:
    if sum(map(text.count, "{[,")) > bounds.MOST_JSON_PARTS:
        raise Refusal(bounds.TOO_MUCH)
    try:
        # Numbers stay text, as they are in XML: New Recruit writes a name like 67 unquoted.
        data = json.loads(text, object_hook=_cleaned, parse_int=str, parse_float=str)
    except RecursionError:
        raise Refusal(bounds.TOO_DEEP) from None
    except ValueError:
        raise Refusal(bounds.DAMAGED) from None
    _check_depth(data)
    roster = data.get("roster", data) if isinstance(data, dict) else None
    if not isinstance(roster, dict) or not roster.keys() & {"forces", "gameSystemId"}:
        raise bounds.not_a_list("JSON but not a New Recruit roster")
    return _validated(roster)


def from_xml(data: bytes) -> Tree:
    builder = _Builder()
    parser = cast(IncrementalParser, create_parser(forbid_dtd=True))
    parser.setContentHandler(builder)
    decoder = codecs.getincrementaldecoder("utf-8-sig")()
    try:
        for start in range(0, len(data), _CHUNK):
            before = builder.parts
            parser.feed(decoder.decode(data[start : start + _CHUNK]))
            # Expat reads an unfinished tag afresh with each chunk, so an endless one is stopped.
            if builder.parts == before and start + _CHUNK < len(data):
                raise Refusal(bounds.TOO_MUCH)
        parser.close()
    except DefusedXmlException:
        raise bounds.not_a_list("a web page or other XML with a DOCTYPE") from None
    except UnicodeDecodeError:
        raise Refusal(bounds.NOT_UTF8) from None
    except SAXException:
        raise Refusal(bounds.DAMAGED) from None
    return _validated(builder.roster)


class _Builder(ContentHandler):
    """Gives XML the shape of the JSON export, and keeps only the lists that a `Tree` has."""

    def __init__(self) -> None:
        super().__init__()
        self.roster: dict[str, Any] = {}
        self.parts = self._letters = 0
        self._open: list[dict[str, Any] | list[Any] | None] = []
        self._text: list[str] | None = None

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._count(4 + len(attrs), sum(len(key) + len(value) for key, value in attrs.items()))
        if len(self._open) >= bounds.DEEPEST:
            raise Refusal(bounds.TOO_DEEP)
        tag = name.rpartition(":")[2]
        element: dict[str, Any] | list[Any] | None = None
        if not self._open:
            if tag != "roster":
                raise bounds.not_a_list("a web page, a catalogue or other XML, not a roster")
            element = self.roster = _clipped(attrs)
        elif isinstance(parent := self._open[-1], list):
            element = _clipped(attrs)
            parent.append(element)
            self._text = [] if tag == "characteristic" else None
        elif parent is not None and tag in _LISTS:
            element = parent[tag] = []
        elif parent is not None and tag == "customNotes":
            element, self._text = parent, []
        self._open.append(element)

    def endElement(self, name: str) -> None:
        element = self._open.pop()
        if self._text and isinstance(element, dict):
            key = "customNotes" if name.endswith("customNotes") else "$text"
            element[key] = "".join(self._text)
        self._text = None

    def characters(self, content: str) -> None:
        self._count(1)
        # Only unit types are read, and they are short; the rest is rule text.
        if self._text is not None and len(self._text) < 20:
            self._text.append(content[:_LONGEST_VALUE])
            self._count(0, len(self._text[-1]))

    def processingInstruction(self, target: str, data: str) -> None:
        self._count(4)

    def _count(self, parts: int, letters: int = 0) -> None:
        self.parts += parts
        self._letters += letters
        if self.parts > bounds.MOST_XML_PARTS or self._letters > bounds.MOST_XML_LETTERS:
            raise Refusal(bounds.TOO_MUCH)


def _clipped(attrs: AttributesImpl) -> dict[str, Any]:
    return {name: value[:_LONGEST_VALUE] for name, value in attrs.items() if name in _FIELDS}


def _cleaned(element: dict[str, Any]) -> dict[str, Any]:
    """Drop nulls, and the half of an emoji that JSON can escape and UTF-8 cannot hold."""
    return {
        key: value.encode(errors="ignore").decode() if isinstance(value, str) else value
        for key, value in element.items()
        if value is not None
    }


def _check_depth(data: object) -> None:
    level = [data]
    for _ in range(bounds.DEEPEST):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if not isinstance(child, str)
        ]
    if any(isinstance(child, dict | list) for child in level):
        raise Refusal(bounds.TOO_DEEP)


def _validated(roster: dict[str, Any]) -> Tree:
    # Validation is one long call that holds the GIL, so its size is checked beforehand.
    elements, selections = [roster], 0
    for element in elements:
        for key in _LISTS.intersection(element):
            if isinstance(children := element[key], list):
                elements += (child for child in children if isinstance(child, dict))
                selections += len(children) if key in ("selections", "forces") else 0
        if len(elements) > bounds.MOST_ELEMENTS or selections > bounds.MOST_SELECTIONS:
            raise Refusal(bounds.TOO_MUCH)
    try:
        return Tree.model_validate(roster)
    except ValidationError:
        raise Refusal(bounds.DAMAGED) from None
