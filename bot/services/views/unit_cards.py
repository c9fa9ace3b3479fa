"""A roster as cards to print and take to the table."""

from collections.abc import Mapping
from dataclasses import replace

from bot.printing.documents import Document
from bot.printing.items import Card, Heading
from rules.campaign.game import AnyGame
from rules.engine.text import dotted, shortened
from storage.lore import Lore, Subject

_LETTERS_OF_STORY = 240
_TO_TICK = (("Fielded", 1), ("Lost", 1), ("Kills", 8))

Counters = Mapping[str, Mapping[str, int]]
"""By a unit's id, or "" for the roster's own, and then by name."""


def _card(game: AnyGame, lore: Lore, counters: Mapping[str, int]) -> Card:
    sheet = game.system.unit_sheet(game)
    return Card(
        sheet.title,
        sheet.lines,
        story=shortened(lore.story, _LETTERS_OF_STORY),
        blocks=sheet.blocks,
        photo=lore.photo,
        boxes=[*_TO_TICK, *((f"{name} {value:,} →", 0) for name, value in counters.items())],
    )


def cards(game: AnyGame, lore: Mapping[Subject, Lore], counters: Counters) -> Document:
    roster = game.roster
    lines = [
        dotted(roster.player_name, game.campaign.name),
        *game.system.roster_sheet(game).lines,
        dotted(*(f"{name} {value:,}" for name, value in counters.get("", {}).items())),
    ]
    head = Heading(roster.name, lines, photo=lore.get(Subject(roster.id), Lore()).photo)
    units = [
        _card(
            replace(game, subject=id),
            lore.get(Subject(roster.id, id), Lore()),
            counters.get(id, {}),
        )
        for id in (str(unit.id) for unit in game.system.units(roster))
    ]
    return Document("cards", roster.name, [head, *units])
