"""Putting a service's reply on screen, as the answer to one interaction."""

import io
import zipfile
from dataclasses import dataclass

import discord

from bot.services import outbox
from bot.services.request import Asking, Attachment, Public, Quiet, Reply, WithFiles
from bot.ui import forms
from bot.ui.drawing import Drawing, draw, in_full
from bot.ui.markup import markup
from rules.engine.refusal import Refusal
from rules.engine.sheets import Sheet
from storage.database import Database

_LARGEST_FILE = 10 * 2**20


def _fitted(file: Attachment) -> Attachment:
    if len(file.data) <= _LARGEST_FILE:
        return file
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    if packed.tell() > _LARGEST_FILE:
        raise Refusal("That file is too large for Discord, so ask the host for `warclerk backup`.")
    return Attachment(f"{file.name}.zip", packed.getvalue())


@dataclass
class Replier:
    interaction: discord.Interaction
    db: Database

    @property
    def _on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    async def defer(self) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(
                ephemeral=True, thinking=self.interaction.message is None
            )

    async def send(self, reply: Reply, page: int = 0) -> None:
        match reply:
            case Sheet():
                await self._show(draw(reply, page))
            case Asking():
                # A modal has to be the first response, and cannot answer another modal.
                submitted = self.interaction.type is discord.InteractionType.modal_submit
                if not (submitted or self.interaction.response.is_done()) and (
                    modal := forms.modal(reply)
                ):
                    await self.interaction.response.send_modal(modal)
                else:
                    await self._show(forms.message(reply, page))
            case Quiet():
                if self.interaction.message and (reply.stay or not self._on_private_message):
                    await self.defer()
                else:
                    await self._show(draw(reply.sheet))
            case Public():
                await self._publish(reply)
            case WithFiles():
                files = [_fitted(file) for file in reply.files]
                drawing = draw(reply.sheet, page, files=files)
                await self._show(drawing, replacing=bool(reply.sheet.source))

    async def refuse(self, refusal: Refusal) -> None:
        """A message of its own, so that the screen the player was on stays usable."""
        response = self.interaction.response
        if refusal.buttons:
            sheet = Sheet(lines=[refusal.sentence], controls=refusal.buttons)
            await self._show(draw(sheet), replacing=False)
        elif not response.is_done():
            await response.send_message(markup(refusal.sentence), ephemeral=True)
        elif self.interaction.message is None:
            await self.interaction.edit_original_response(content=markup(refusal.sentence))
        else:
            await self.interaction.followup.send(markup(refusal.sentence), ephemeral=True)

    async def _show(self, drawing: Drawing, *, replacing: bool = True) -> None:
        """In place of the private screen that was used, or else as a new private message."""
        interaction, view = self.interaction, drawing.view
        uploads = drawing.uploads()
        replacing = replacing and self._on_private_message
        if not interaction.response.is_done():
            if replacing:
                await interaction.response.edit_message(view=view, attachments=uploads)
            else:
                await interaction.response.send_message(view=view, files=uploads, ephemeral=True)
        elif replacing or interaction.message is None:
            await interaction.edit_original_response(view=view, attachments=uploads)
        else:
            await interaction.followup.send(view=view, files=uploads, ephemeral=True)

    async def _publish(self, reply: Public) -> None:
        """Answer with the post itself if that can be done. If not, the outbox sender takes it."""
        outgoing = outbox.OutboxMessage.model_validate_json(reply.post.body)
        assert outgoing.sheet is not None
        first, *more = in_full(outgoing.sheet)
        if (
            more
            or self.interaction.response.is_done()
            or reply.post.channel != self.interaction.channel_id
        ):
            await outbox.amend(self.db, reply.post._replace(due=0))
            await self._show(draw(Sheet(lines=["It is in the channel."])))
            return
        sent = await self.interaction.response.send_message(view=first.view)
        await outbox.delivered(self.db, reply.post, outgoing, sent.message_id or 0)
