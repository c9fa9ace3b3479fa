"""Taking the one list out of a `.rosz` or any other zip."""

import io
import zipfile
import zlib

from rules.engine.refusal import Refusal
from rules.lists import bounds

_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 1
_SEVERAL = "That zip holds several files, so send the list on its own."


def unzip(data: bytes) -> bytes:
    # Opening a zip reads its whole directory, so that is sized up first.
    if data.count(_DIRECTORY_ENTRY) > bounds.MOST_ZIPPED_FILES:
        raise Refusal(_SEVERAL)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = _member(archive)
            with archive.open(member) as file:
                # Asking for a size keeps a zip that understates it from unpacking any further.
                return file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError):
        raise Refusal(bounds.DAMAGED) from None


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise Refusal(
            "That file is a document or spreadsheet, so save it as .txt or .csv, or paste the list."
        )
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith(("/", ".DS_Store")) and "__MACOSX/" not in member.filename
    ]
    if not members:
        raise Refusal("That zip is empty, so export the list again.")
    if len(members) > 1:
        raise Refusal(_SEVERAL)
    (member,) = members
    if member.file_size > bounds.LARGEST_UNZIPPED:
        raise Refusal(
            f"That file unzips to more than {bounds.LARGEST_UNZIPPED // bounds.MEGABYTE} MB, "
            "so export one army on its own."
        )
    if member.flag_bits & _ENCRYPTED:
        raise Refusal("That zip has a password, so unzip it and send the list inside.")
    # The other methods unpack with no limit on size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("That zip is packed in an unusual way, so unzip it and send the list inside.")
    return member
