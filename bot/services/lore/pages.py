"""Showing lore: its start on a card, and the whole of it on a page of its own."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.lore.topics import WRITE, Topic, target_of
from rules.engine.sheets import Block, Button, Sheet
from rules.engine.text import shortened

REMOVE_STORY, REMOVE_PHOTO, SHARE = "remove-story", "remove-photo", "share"
_LETTERS_ON_A_CARD = 160


def opening(story: str, letters: int = _LETTERS_ON_A_CARD) -> str:
    """A story's start, cut between words unless that would lose most of it."""
    if len(story) <= letters:
        return story
    start = shortened(story, letters)
    words = start.rpartition(" ")[0].rstrip(",.;:")
    return f"{words}…" if len(words) > letters / 2 else start


def on_card(sheet: Sheet, topic: Topic) -> Sheet:
    """The sheet under its photo and the start of its story."""
    story, photo = topic.told
    if not story:
        return replace(sheet, photo=photo) if photo else sheet
    begun = opening(story)
    read = Button("Read", target_of(topic.subject)) if begun != story else None
    return replace(sheet, blocks=[Block(lines=[begun], button=read), *sheet.blocks], photo=photo)


def write_buttons(opened: OpenCampaign, topic: Topic) -> list[Button]:
    """The owner gets the button. An organiser gets it only if there is something to take down."""
    if any(topic.told) and topic.open_to(opened):
        return [Button("Story and photo", target_of(topic.subject))]
    return [Button("Add a story", target_of(topic.subject, WRITE))] if topic.is_own else []


def in_full(story: str) -> list[Block]:
    """A block a paragraph, since the longest story takes more than one page."""
    return [Block(lines=paragraph.splitlines()) for paragraph in story.split("\n\n")]


def for_anyone(opened: OpenCampaign, topic: Topic) -> Sheet:
    told = topic.told
    blocks = in_full(told.story) if any(told) else [Block(lines=["No story or photo yet."])]
    sheet = Sheet(topic.title, [topic.about], blocks, photo=told.photo)
    return opened.for_campaign(sheet, target_of(topic.subject))


def page(opened: OpenCampaign, topic: Topic, *notices: str) -> Sheet:
    told, offers = topic.told, {}
    if topic.open_to(opened):
        offers = {WRITE: "Edit" if told.story else "Write the story"}
        if any(told):
            offers[SHARE] = "Share"
        if told.photo:
            offers[REMOVE_PHOTO] = "Remove photo"
        if told.story:
            offers[REMOVE_STORY] = "Remove story"
    buttons = [Button(label, target_of(topic.subject, name)) for name, label in offers.items()]
    sheet = for_anyone(opened, topic)
    return replace(sheet, lines=[*sheet.lines, *notices], controls=[*buttons, topic.back])
