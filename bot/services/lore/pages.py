"""Showing lore: its start on a card, and the whole of it on a page of its own."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.lore.topics import WRITE, Topic, target_of
from rules.engine.sheets import Block, Button, Sheet
from rules.engine.text import shortened
from storage.lore import Lore, Subject

REMOVE_STORY, REMOVE_PHOTO, SHARE = "remove-story", "remove-photo", "share"
_LETTERS_ON_A_CARD = 160


def opening(story: str, letters: int = _LETTERS_ON_A_CARD) -> str:
    """A story's start, cut between words unless that would lose most of it."""
    if len(story) <= letters:
        return story
    start = shortened(story, letters)
    words = start.rpartition(" ")[0].rstrip(",.;:")
    return f"{words}…" if len(words) > letters / 2 else start


def on_card(sheet: Sheet, subject: Subject, told: Lore) -> Sheet:
    """The sheet under its photo and the start of its story."""
    if not told.story:
        return replace(sheet, photo=told.photo) if told.photo else sheet
    begun = opening(told.story)
    read = Button("Read", target_of(subject)) if begun != told.story else None
    start = Block(lines=[begun], button=read)
    return replace(sheet, blocks=[start, *sheet.blocks], photo=told.photo)


def write_button(subject: Subject, told: Lore) -> Button:
    """The button that leads to a story, for someone who may write it."""
    if any(told):
        return Button("Story and photo", target_of(subject))
    return Button("Add a story", target_of(subject, WRITE))


def write_buttons(
    opened: OpenCampaign, subject: Subject, told: Lore, *, is_own: bool
) -> list[Button]:
    """The owner gets the button. An organiser gets it only if there is something to take down."""
    return [write_button(subject, told)] if is_own or (any(told) and opened.is_organiser) else []


def in_full(story: str) -> list[Block]:
    """A block a paragraph, since the longest story takes more than one page."""
    return [Block(lines=paragraph.splitlines()) for paragraph in story.split("\n\n")]


def for_anyone(opened: OpenCampaign, topic: Topic, told: Lore) -> Sheet:
    blocks = in_full(told.story) if any(told) else [Block(lines=["No story or photo yet."])]
    sheet = Sheet(topic.title, [topic.about], blocks, photo=told.photo)
    return opened.for_campaign(sheet, target_of(topic.subject))


def page(opened: OpenCampaign, topic: Topic, told: Lore, *notices: str) -> Sheet:
    offers = {}
    if topic.open_to(opened):
        offers = {WRITE: "Edit" if told.story else "Write the story"}
        if any(told):
            offers[SHARE] = "Share"
        if told.photo:
            offers[REMOVE_PHOTO] = "Remove photo"
        if told.story:
            offers[REMOVE_STORY] = "Remove story"
    buttons = [Button(label, target_of(topic.subject, name)) for name, label in offers.items()]
    sheet = for_anyone(opened, topic, told)
    return replace(sheet, lines=[*sheet.lines, *notices], controls=[*buttons, topic.back])
