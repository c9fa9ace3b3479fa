"""Putting a service's reply on screen, as the answer to one interaction."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.services.background import deliveries
from bot.services.core.request import Asking, Public, Quiet, Reply, WithFiles
from bot.services.files.fitting import fitted
from bot.services.lore.topics import photo_of
from bot.services.saving import outbox
from bot.ui import forms, modals
from bot.ui.answering import Answering
from bot.ui.cards import BattleAt
from bot.ui.drawing import Drawing, draw, in_full, with_fresh_menus
from bot.ui.markup import markup
from bot.ui.outbox_sender import OutboxSender
from bot.ui.posting import with_files_if_allowed
from rules.engine.refusal import Refusal
from rules.engine.sheets import Sheet, Target
from storage.database import Database

_SECONDS_FOR_POSTS = 6
"""Discord takes five posts in five seconds, so a busy channel can need this long."""
_REDRAWING = ("add", "take", "less", "show", "details")
_NO_FILE = "Discord refused the file on this server, so ask an admin about its upload limits."
_NO_PHOTO = "To see its photo, ask an admin to give me Attach Files in this channel."


@dataclass
class Replier:
    interaction: discord.Interaction
    db: Database
    sender: OutboxSender
    tapped: Target | None = None
    """The target of the control that was used. None for a command."""
    page: int = 0
    posted_in: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.answering = Answering(self.interaction)
        self._said_meanwhile = False
        self._is_buried = False
        """Posts have come under the screen. That still holds for a second try at showing it."""
        self._interim: discord.WebhookMessage | None = None
        message = self.interaction.message
        data: Mapping[str, object] = self.interaction.data or {}
        self._on_private = message is not None and message.flags.ephemeral
        self._from_modal = self.interaction.type is discord.InteractionType.modal_submit
        self._menu_holds_pick = data.get("component_type") == discord.ComponentType.select.value
        """A menu keeps its pick, and ignores the same pick again, until its message is edited."""

    @property
    def _is_quick_tap(self) -> bool:
        """The tap counts or turns a page, so the next may be on its way to the same spot."""
        verb, name = (self.tapped.verb, self.tapped.name) if self.tapped else ("", "")
        return bool(self.page) or verb == "view" or (verb == "flow" and name in _REDRAWING)

    @property
    def _newest(self) -> int:
        """The id of the channel's last post, which may be from before the bot started."""
        at_start = getattr(self.interaction.channel, "last_message_id", None) or 0
        return max(at_start, self.sender.poster.newest.get(self.interaction.channel_id or 0, 0))

    async def send(self, reply: Reply) -> None:
        page = self.page
        match reply:
            case Sheet() if reply.photo:
                await self._show_with_photo(reply, page)
            case Sheet():
                await self._show_next(draw(reply, page))
            case Asking():
                if not await self._pop_up(reply):
                    await self._show_next(forms.message(reply, page))
            case Quiet():
                await self._acknowledge(reply)
            case Public():
                await self._publish(reply)
            case WithFiles():
                await self._upload(reply, page)

    async def meanwhile(self, sheet: Sheet) -> None:
        """Show what there is so far, as slow work begins. The reply takes this screen's place."""
        drawing = draw(sheet, self.page)
        if self.interaction.message is None or (self._on_private and sheet.source):
            await self._show(drawing)
        else:
            await self._reset_menu()
            await self.answering.defer()
            self._interim = await self.answering.follow_up(drawing)
        self._said_meanwhile = True

    async def refuse(self, refusal: Refusal) -> None:
        """Refuse in a message of its own, so that the screen the player was on stays usable."""
        if refusal.buttons or self._said_meanwhile:
            sheet = Sheet(lines=[refusal.sentence], controls=refusal.buttons)
            await self._show(draw(sheet), replacing=False)
            return
        await self._reset_menu()
        await self.answering.say(markup(refusal.sentence))

    async def _show_with_photo(self, sheet: Sheet, page: int) -> None:
        if self.interaction.app_permissions.attach_files:
            drawing = draw(sheet, page, photo=await photo_of(self.db, sheet))
        else:
            drawing = draw(replace(sheet, small=_NO_PHOTO), page)
        await with_files_if_allowed(drawing, self._show_next)

    async def _pop_up(self, asking: Asking) -> bool:
        """A modal has to be the first response, and answers neither a modal nor a menu."""
        if self._menu_holds_pick or self._from_modal:
            return False
        modal = modals.draw(asking)
        return modal is not None and await self.answering.pop_up(modal)

    async def _acknowledge(self, reply: Quiet) -> None:
        if await self._redraw_card():
            return
        if reply.stay and self.interaction.message:
            await self._reset_menu()
            await self.answering.defer()
        else:
            await self._show_next(draw(reply.sheet), wait=reply.posts)

    async def _show_next(self, drawing: Drawing, *, wait: bool = True) -> None:
        """Show the next screen where a phone is looking: under whatever has been posted."""
        interaction, seen = self.interaction, self._newest
        channel = interaction.channel_id or 0
        follows_others = self._from_modal or (wait and not self._is_quick_tap)
        if self._on_private and interaction.message and follows_others:
            seen = interaction.message.id
        if wait and channel in self.posted_in:
            await self._let_posts_land(channel)
        self._is_buried = self._is_buried or self._newest > seen
        if self._is_buried and not self._interim:
            await self._show_at_foot(drawing)
        else:
            await self._show(drawing)

    async def _let_posts_land(self, channel: int) -> None:
        """Wait for the channel's new messages, and meanwhile make any call that has to be first."""
        delivery = self.sender.deliver(channel)
        self.posted_in.remove(channel)
        if self._on_private:
            # With nothing new to post, the screen stays where it is and needs only one call.
            either = [delivery, self.sender.poster.posting_in(channel)]
            await asyncio.wait(either, timeout=_SECONDS_FOR_POSTS, return_when="FIRST_COMPLETED")
            if not delivery.done():
                await self.answering.defer()
        else:
            await self._reset_menu()
        await asyncio.wait([delivery], timeout=_SECONDS_FOR_POSTS)

    async def _show_at_foot(self, drawing: Drawing) -> None:
        """Show a new message, and take down the screen or "thinking" that the posts came under."""
        answering = self.answering
        if self._on_private:
            await answering.defer()
        elif self.interaction.message or not (drawing.files or answering.has_begun):
            await self._show(drawing)
            return
        else:
            # Until "thinking" has been filled in, a follow-up would take its place.
            await answering.say("…")
        await answering.follow_up(drawing)
        await answering.take_down()

    async def _show(self, drawing: Drawing, *, replacing: bool = True) -> None:
        """Show a drawing in place of the private screen that was used, or else as a new one."""
        if self._interim:
            await self.answering.edit(drawing, self._interim)
        elif replacing and self._on_private:
            await self._edit_tapped(drawing)
        else:
            await self._reset_menu()
            await self.answering.show(drawing)

    async def _edit_tapped(self, drawing: Drawing) -> None:
        await self.answering.edit(drawing)
        self._menu_holds_pick = False

    async def _redraw_card(self) -> bool:
        """Redraw a tapped card through this interaction, which spares the channel's edits."""
        message, server, tapped = self.interaction.message, self.interaction.guild_id, self.tapped
        if self._on_private or not (message and server and tapped and tapped.battle):
            return False
        battle = BattleAt(server, tapped.campaign, tapped.battle)
        return await self.sender.cards.redraw_tapped(battle, message.id, self._edit_tapped)

    async def _reset_menu(self) -> None:
        """Free the menu that was picked from, when the reply will not replace its message."""
        interaction = self.interaction
        if not (self._menu_holds_pick and interaction.message) or await self._redraw_card():
            return
        self._menu_holds_pick = False
        await self.answering.edit_controls(with_fresh_menus(interaction.message))

    async def _upload(self, reply: WithFiles, page: int) -> None:
        files = [await asyncio.to_thread(fitted, file) for file in reply.files]
        saying_why_not = partial(draw, replace(reply.sheet, small=_NO_FILE), page)
        drawing = replace(draw(reply.sheet, page, files=files), without_files=saying_why_not)
        show = partial(self._show, replacing=bool(reply.sheet.source))
        await with_files_if_allowed(drawing, show)

    async def _publish(self, reply: Public) -> None:
        """Answer with the post itself if that can be done. If not, the outbox sender takes it."""
        outgoing = outbox.OutboxMessage.model_validate_json(reply.post.body)
        assert outgoing.sheet is not None
        first, *more = in_full(outgoing.sheet)
        if reply.post.channel == self.interaction.channel_id and not more:
            with suppress(discord.HTTPException):
                if message := await self.answering.publish(first):
                    self.sender.poster.note(reply.post.channel, message)
                    await deliveries.delivered(self.db, [reply.post], message, outgoing.seal)
                    return
        await deliveries.amend(self.db, reply.post._replace(due=0))
        await self._show(draw(Sheet(lines=["It is in the channel."])))
