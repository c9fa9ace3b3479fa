"""Targets as `custom_id`s. Old messages live for ever, so this is a stored format.

position:verb:campaign:roster:battle:page:name:subject

The position only keeps ids apart. A menu's own id is `position:menu`, and each of its options holds
a whole id as its value.
"""

import random
import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.refusal import Refusal
from rules.engine.sheets import Target

_LONGEST = 100
_NUMBER = r"([0-9]{1,12})"
_ID = re.compile(rf"[0-9]*:([a-z]+):{_NUMBER}:{_NUMBER}:{_NUMBER}:{_NUMBER}:([^:]*):(.*)", re.S)

STALE = "That control no longer works, so run the command again."


class Address(NamedTuple):
    target: Target
    page: int = 0


@dataclass
class Ids:
    """Makes the ids of one message."""

    source: Target | None
    made: int = 0

    def of(self, target: Target, page: int = 0, *, unique: bool = False) -> str:
        lender = self.source or target
        campaign = target.campaign or lender.campaign
        roster, battle = target.roster or lender.roster, target.battle or lender.battle
        self.made += 1
        position = _unused_position() if unique else self.made
        ids = f"{campaign}:{roster}:{battle}"
        made = f"{position}:{target.verb}:{ids}:{page}:{target.name}:{target.subject}"
        if len(made) > _LONGEST:
            raise ValueError(f"custom_id too long: {made}")
        return made


def _unused_position() -> int:
    """Phones remember a menu's pick and a modal's fields by id, so neither's is sent twice."""
    return random.randrange(10**12)


def menu() -> str:
    return f"{_unused_position()}:menu"


def component_number() -> int:
    """A client may keep a menu's pick under its numeric id, which is otherwise its position."""
    return random.randrange(1_000, 2**31)


def renewed(custom_id: str) -> str:
    return f"{_unused_position()}:{custom_id.partition(':')[2]}"


def is_menu(custom_id: str) -> bool:
    return custom_id.partition(":")[2] == "menu"


def parse(custom_id: str) -> Address:
    found = _ID.fullmatch(custom_id)
    if not found:
        raise Refusal(STALE)
    verb, campaign, roster, battle, page, name, subject = found.groups()
    return Address(Target(verb, name, subject, int(roster), int(battle), int(campaign)), int(page))
