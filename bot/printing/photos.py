"""Photos, as Pillow makes them fit to keep and to print. It is for a child process to load."""

import io
import math
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rules.engine.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1_280
_PIXELS = {50: 8_192 * 6_144, 25: 25_000_000, 12: 4_096 * 3_072}
"""The largest picture that a phone calls so many megapixels."""
_FORMATS = {"JPEG": 50, "PNG": 25, "GIF": 25, "TIFF": 25, "BMP": 25, "WEBP": 12, "AVIF": 12}
"""With the most megapixels. Only a JPEG decodes at reduced size, and the last two take several
whole copies. Pillow knows dozens more, and runs other programs for some."""
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SMALLEST_PRINT = 96


def _unreadable(data: bytes) -> Refusal:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return Refusal("That is a HEIC photo, which I can't read, so send a JPEG or a screenshot.")
    return Refusal("That file is not a picture that I can read, so send a JPEG, PNG, WebP or GIF.")


def _check_size(image: "Image") -> None:
    kind = "JPEG" if image.format == "MPO" else str(image.format)
    most, pixels = _FORMATS[kind], image.width * image.height
    if pixels > _PIXELS[most]:
        other = "" if kind == "JPEG" else f", or a JPEG of up to {_FORMATS['JPEG']}"
        raise Refusal(
            f"That {kind} has {pixels / 1e6:,.1f} megapixels, so send one of {most} at most{other}."
        )


def _decoded(data: bytes) -> "Image":
    """The first frame, with no more pixels than scaling it down well needs."""
    from PIL import Image, UnidentifiedImageError

    Image.MAX_IMAGE_PIXELS = None  # Ours is stricter, and can name the size.
    Image.init()
    try:
        image: Image.Image = Image.open(
            io.BytesIO(data), formats=[name for name in _FORMATS if name in Image.OPEN]
        )
    except UnidentifiedImageError:
        raise _unreadable(data) from None
    _check_size(image)
    scale = LONGEST_SIDE / max(image.size)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    if image.mode == "RGB":
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    else:  # Anything smoother would first make a second copy at full size.
        image.thumbnail((2 * LONGEST_SIDE,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    image.load()
    return image


def _in_srgb(image: "Image") -> "Image":
    """The image on white and in sRGB, which a file with no profile is taken to have."""
    from PIL import Image, ImageCms

    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError):  # A broken profile costs only a shade.
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            image = converted or image
    return image.convert("RGB")


def _jpeg(image: "Image", side: int, quality: int) -> bytes:
    image.thumbnail((side, side))
    image.info = {}  # Pillow would carry a comment over.
    saved = io.BytesIO()
    image.save(saved, "JPEG", quality=quality, optimize=True)
    return saved.getvalue()


def prepared(data: bytes) -> bytes:
    """An upright JPEG of the pixels alone, since a phone records where each photo was taken."""
    from PIL import ImageOps

    try:
        image = _decoded(data)
        ImageOps.exif_transpose(image, in_place=True)
        return _jpeg(_in_srgb(image), LONGEST_SIDE, quality=85)
    except Refusal:
        raise
    except Exception:  # A decoder may raise anything on a broken file.
        raise Refusal("That picture is damaged or cut short, so send it again.") from None


def shrink(file: Path, side: int, most_bytes: int) -> tuple[int, int]:
    """Rewrite a copy of a kept photo at the largest size within both limits, and give that size."""
    from PIL import Image

    image = Image.open(io.BytesIO(file.read_bytes()))
    data = _jpeg(image, side, quality=75)
    while len(data) > most_bytes and max(image.size) > _SMALLEST_PRINT:
        scale = min(0.9, (max(0, most_bytes) / len(data)) ** 0.5)
        data = _jpeg(image, max(_SMALLEST_PRINT, int(max(image.size) * scale)), quality=75)
    file.write_bytes(data)
    return image.size
