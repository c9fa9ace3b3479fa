"""Making a file small enough for Discord."""

import io
import zipfile

from bot.services.core.request import Attachment
from rules.engine.refusal import Refusal

_LARGEST_FILE = 10 * 2**20


def fitted(file: Attachment) -> Attachment:
    """The file as it is, or else zipped. One that is still too large is refused."""
    if len(file.data) <= _LARGEST_FILE:
        return file
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    if packed.tell() > _LARGEST_FILE:
        raise Refusal("That file is too large for Discord, so ask the host for `warclerk backup`.")
    return Attachment(f"{file.name}.zip", packed.getvalue())
