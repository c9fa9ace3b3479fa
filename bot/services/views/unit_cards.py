"""A roster as cards to print and take to the table."""

from collections.abc import Mapping
from dataclasses import replace

from bot.printing.documents import Printout
from bot.printing.items import Card, Heading
from bot.services.lore.pages import opening
from rules.campaign.game import AnyGame
from rules.campaign.system import Blank
from rules.engine.text import dotted
from rules.season.views.rosters import counters
from storage.lore import Lore, Subject

_LETTERS_OF_STORY = 240


def _card(game: AnyGame, lore: Lore) -> Card:
    sheet = game.system.unit_sheet(game)
    to_update = (Blank(f"{counter} →", 0) for counter in counters(game, game.subject))
    return Card(
        sheet.title,
        sheet.lines,
        story=opening(" ".join(lore.story.split()), _LETTERS_OF_STORY),
        blocks=sheet.blocks,
        photo=lore.photo,
        blanks=[*game.system.blanks(game), *to_update],
    )


def cards(game: AnyGame, lore: Mapping[Subject, Lore]) -> Printout:
    roster = game.roster
    lines = [
        dotted(roster.player_name, game.campaign.name),
        *game.system.roster_sheet(game).lines,
        dotted(*counters(game)),
    ]
    head = Heading(roster.marked_name, lines, photo=lore.get(Subject(roster.id), Lore()).photo)
    units = [
        _card(replace(game, subject=id), lore.get(Subject(roster.id, id), Lore()))
        for id in (str(unit.id) for unit in game.system.units(roster))
    ]
    return Printout("cards", roster.marked_name, [head, *units])
