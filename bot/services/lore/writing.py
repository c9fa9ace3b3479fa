"""Every command and control of a story or photo."""

import hashlib
from base64 import b64decode, b64encode
from dataclasses import replace

from bot.services.core.armies import SeveralArmies
from bot.services.core.open_campaign import OpenCampaign, reading, writing
from bot.services.core.request import Asking, Reply, Request, Upload
from bot.services.lore import keeping, pages
from bot.services.lore.pages import REMOVE_PHOTO, REMOVE_STORY, SHARE
from bot.services.lore.topics import WRITE, Topic, target_of, topic_of
from bot.services.saving import commit, outbox
from rules.battle.model import Battle
from rules.engine import limits
from rules.engine.log import Log
from rules.engine.questions import Form, Picture, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target
from storage import lore
from storage.lore import Lore

SAVE = "save"
_WRITE_OR_READ = "open"
_STORY = Text("story", "Story", optional=True, lines=True, limit=limits.STORY)
_MISSION = Text("mission", "Mission", optional=True)


def _version(text: str) -> str:
    """Names the text that a form was opened on, since two people may write at once."""
    return hashlib.blake2s(text.encode(), digest_size=6).hexdigest()


def _texts(topic: Topic) -> list[Text]:
    return [_MISSION, _STORY] if topic.battle else [_STORY]


def _form(opened: OpenCampaign, topic: Topic) -> Asking:
    told = topic.told
    hint = "Leave it empty to keep the one that is there." if told.photo else ""
    questions = [*_texts(topic), Picture("photo", "Photo", hint=hint)]
    mission = topic.battle.mission if topic.battle else ""

    def step(operation: str, argument: str) -> Target:
        save = f"{SAVE}.{_version(told.story)}.{_version(mission)}"
        return target_of(topic.subject, save if operation == "answer" else WRITE)

    sheet = opened.for_campaign(Sheet(topic.title), target_of(topic.subject))
    filled = {"mission": mission, "story": told.story, "photo": None}
    return Asking(sheet, Form(topic.title, questions), filled, (), step, may_pop_up=True)


async def _announce(opened: OpenCampaign, topic: Topic) -> Lore:
    """Give the lore as it now is. The channel hears if an organiser has changed another's."""
    subject, before = topic.subject, topic.told
    after = await lore.of(opened.sql, opened.id, subject)
    if after != before and subject.battle:
        await outbox.redraw(opened, subject.battle)
    if after != before and not topic.is_own:
        what, left = (
            ("Story", after.story) if after.story != before.story else ("Photo", after.photo)
        )
        line = f"{what} {'changed' if left else 'removed'} by an organiser."
        game = opened.game(subject.roster, subject.battle)
        await commit.commit_notice(opened, "moderated", game, topic.title, line)
    return after


async def _name_mission(opened: OpenCampaign, battle: Battle, mission: str) -> None:
    if mission != battle.mission:
        game, log = opened.game(0, battle.number).editable(), Log(f"{battle.title}: mission")
        game.battle.mission = mission
        log.line(mission or "It has no name.")
        await commit.record(opened, "mission", game, log, minor=True)


def _reconciled(typed: str, stored: str, opened_on: str) -> str | None:
    """The story to keep, or None if both are new and too long to join."""
    if _version(stored) == opened_on or stored in typed:
        return stored if _version(typed) == opened_on else typed
    if _version(typed) == opened_on:
        return stored
    both = f"{stored}\n\n{typed}".strip()
    return both if len(both) <= limits.STORY else None


def _unsaved_story(opened: OpenCampaign, topic: Topic, typed: str) -> Sheet:
    sheet = pages.for_anyone(opened, replace(topic, told=Lore(typed)))
    said = "⚠️ Not saved: the story changed while you wrote. Copy yours, and work it in."
    return replace(sheet, lines=[said], controls=[Button("Edit", target_of(topic.subject, WRITE))])


async def _photo_sent(request: Request) -> bytes | Refusal:
    """The photo that came with the request, or waited for it, or else why it can't be had."""
    if request.upload is None:
        return b64decode(request.payload)
    try:
        return await keeping.prepared(request, request.upload)
    except Refusal as refusal:
        return refusal


async def _save(request: Request, target: Target) -> Sheet:
    """A photo that is refused does not cost the story that was typed with it."""
    jpeg = await _photo_sent(request)
    async with writing(request, target.campaign, even_ended=True) as opened:
        topic = await topic_of(opened, target)
        topic.require_open(opened)
        subject, before = topic.subject, topic.told
        given = {field.question: "".join(field.values) for field in request.fields}
        typed = {q.key: q.read(given[at]) for at, q in enumerate(_texts(topic)) if at in given}
        story_shown, _, mission_shown = target.name.partition(".")[2].partition(".")
        story: str | None = before.story
        if _STORY.key in typed:
            story = _reconciled(typed[_STORY.key], before.story, story_shown)
        if story is not None and story != before.story:
            await lore.set_story(opened.sql, opened.id, subject, opened.user, story)
        notices = ["✓ Saved"]
        try:
            if isinstance(jpeg, Refusal):
                raise jpeg
            if jpeg:
                await keeping.keep(opened, subject, jpeg)
        except Refusal as refusal:
            if story == before.story:
                raise
            notices = ["✓ Story saved", f"⚠️ {refusal.sentence}"]
        mission = typed.get(_MISSION.key)
        if topic.battle and mission is not None and _version(mission) != mission_shown:
            await _name_mission(opened, topic.battle, mission)
        after = await _announce(opened, topic)
        if story is None:
            return _unsaved_story(opened, topic, typed[_STORY.key])
        return pages.page(opened, replace(await topic_of(opened, target), told=after), *notices)


async def _remove(request: Request, target: Target, what: str) -> Sheet:
    async with writing(request, target.campaign, even_ended=True) as opened:
        topic = await topic_of(opened, target)
        topic.require_open(opened)
        if what == REMOVE_PHOTO:
            await lore.set_photo(opened.sql, opened.id, topic.subject, opened.user, b"")
        else:
            await lore.set_story(opened.sql, opened.id, topic.subject, opened.user, "")
        return pages.page(opened, replace(topic, told=await _announce(opened, topic)), "✓ Removed")


def _confirm_removal(opened: OpenCampaign, topic: Topic, what: str) -> Sheet:
    noun, subject = "photo" if what == REMOVE_PHOTO else "story", topic.subject
    buttons = [
        Button("Remove it", target_of(subject, f"{what}.sure"), "danger"),
        Button("Keep it", target_of(subject)),
    ]
    sheet = Sheet(f"Remove the {noun}?", [topic.title], (), buttons, "This can't be undone.")
    return opened.for_campaign(sheet, target_of(subject))


async def follow(opened: OpenCampaign, target: Target) -> Reply:
    operation, _, confirmed = target.name.partition(".")
    topic = await topic_of(opened, target)
    if operation == SHARE:
        return await outbox.share(opened, pages.for_anyone(opened, topic))
    # With no card to lead to its page, the command does.
    if operation == _WRITE_OR_READ and topic.is_own and topic.has_card:
        operation = WRITE
    if operation not in (WRITE, SAVE, REMOVE_PHOTO, REMOVE_STORY):
        return pages.page(opened, topic)
    topic.require_open(opened)
    if operation == WRITE:
        return _form(opened, topic)
    if operation == SAVE:
        return await _save(opened.request, target)
    if confirmed:
        return await _remove(opened.request, target, operation)
    return _confirm_removal(opened, topic, operation)


async def command(request: Request, target: Target, upload: Upload | None) -> Reply:
    """Keep an attached picture. With none, open the form on one's own, and show anyone else's."""
    opened, request.upload = await reading(request), upload
    try:
        return await follow(opened, replace(target, name=SAVE if upload else _WRITE_OR_READ))
    except SeveralArmies:
        if upload:  # The picture has to wait for the answer.
            request.payload = b64encode(await keeping.prepared(request, upload)).decode()
        raise
