"""Knowing a Character by its attachment: only a Character leads another unit."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from rules.engine.text import fold
from rules.lists.models import ListedUnit
from rules.lists.text import words
from rules.lists.text.lines import Line
from rules.lists.text.links import Link

_LARGEST_GROUP = 3
"""A leader, a supporting Character and their bodyguard."""


@dataclass
class Member:
    unit: ListedUnit
    group: Line | None
    heading: list[str]
    """The keywords that its heading gives it."""
    links: list[Link] = field(default_factory=list)
    is_led: bool = False

    @property
    def is_character(self) -> bool:
        return "Character" in self.heading or self.unit.has("Character")

    @property
    def may_lead(self) -> bool:
        name = fold(self.unit.name)
        if self.is_led or words.TRANSPORT.search(name):
            return False
        return (self.unit.models or 1) == 1 or "command" in name

    def lead(self) -> None:
        if "Character" not in self.unit.keywords:
            self.unit.keywords.insert(0, "Character")

    def follow(self) -> None:
        """A bodyguard may be listed under its leader's heading."""
        self.is_led = True
        if "Character" in self.heading:
            self.heading = []


def mark(members: list[Member], warlord: str) -> None:
    """Mark the units that lead as Characters. `warlord` is the name in the list's header."""
    by_name = defaultdict(list)
    groups = defaultdict(list)
    for member in members:
        by_name[fold(member.unit.name)].append(member)
        if member.group:
            groups[member.group.number, member.group.text].append(member)
    for member in by_name.get(_plain(fold(warlord)), []):
        member.lead()
    joined = []
    for at, member in enumerate(members):
        for link in member.links:
            others = members[at + 1 : at + 2] if link.other == "" else _named(link, by_name)
            member.unit.keywords += link.keywords
            if link.relation == "is joined":
                joined.append((member, others[:1]))
            else:
                _mark_link(member, others, leads=link.relation == "leads")
    for member, others in joined:
        _mark_group([member, *others])
    for (_, heading), group in groups.items():
        if len(group) in range(2, _LARGEST_GROUP + 1):
            led_by = re.search(r"\bled by\b", heading, re.I)
            _mark_group(group[::-1] if led_by else group)


def _plain(name: str) -> str:
    """A name as it is referred to, without a slot, a count or a mark that tells twins apart."""
    return re.sub(r"^(?:the |\d+ ?[x×]? )| ?[(\[#].*", "", name.rpartition(":")[2].strip())


def _named(link: Link, by_name: dict[str, list[Member]]) -> list[Member]:
    other = link.other or ""
    parts = [other, *re.split(r", | ?[+&] ?| and ", other)[:_LARGEST_GROUP]]
    return [m for part in dict.fromkeys(parts) for m in by_name.get(_plain(part), [])[:20]]


def _mark_link(member: Member, others: list[Member], *, leads: bool) -> None:
    leading, led = ([member], others) if leads else (others, [member])
    for each in leading:
        each.lead()
    for each in led:
        each.follow()


def _mark_group(group: list[Member]) -> None:
    """All but the bodyguard lead. That is the largest of them, and otherwise comes last."""
    if len(group) == 1:
        if group[0].may_lead:
            group[0].lead()
        return
    riders = [member for member in group if not words.TRANSPORT.search(fold(member.unit.name))]
    if len(riders) < 2:
        return
    bodyguard = max(reversed(riders), key=_likeness_to_a_bodyguard)
    if not bodyguard.unit.has("Character"):
        bodyguard.follow()
    for member in riders:
        if member.may_lead and member.unit.name != bodyguard.unit.name:
            member.lead()


def _likeness_to_a_bodyguard(member: Member) -> tuple[bool, bool, int]:
    return member.is_led, not member.unit.has("Character"), member.unit.models or 1
