"""Photos, as Pillow makes them fit to keep and to print. It is for a child process to load."""

import io
import math
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rules.engine.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1_280
_PIXELS = {50: 8_192 * 6_144, 25: 25_000_000, 12: 4_096 * 3_072}
"""The largest picture that a phone calls so many megapixels."""
_FORMATS = {
    "JPEG": 50,
    **dict.fromkeys(("PNG", "GIF", "TIFF", "BMP"), 25),
    **dict.fromkeys(("WEBP", "AVIF"), 12),
    "HEIF": 25,
}
"""With the most megapixels. Only a JPEG decodes at reduced size, and WebP and AVIF take several
whole copies. Pillow knows dozens more, and runs other programs for some."""
_MOST_SAMPLES = _PIXELS[50] * 3 // 2
"""A progressive JPEG is held whole as it decodes, at two bytes a sample. A phone's JPEG has one
and a half samples a pixel, and an editor's may have three or four."""
_MOST_MEMORY = 300 * 2**20
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SMALLEST_PRINT = 96


def _is_heic(file: Path) -> bool:
    with file.open("rb") as opened:
        start = opened.read(12)
    return start[4:8] == b"ftyp" and start[8:] in _HEIC_BRANDS


def _opened(file: Path) -> "Image":
    from PIL import AvifImagePlugin, Image, UnidentifiedImageError

    Image.MAX_IMAGE_PIXELS = None  # Ours is stricter, and can name the size.
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # Each thread's stack counts towards `_MOST_MEMORY`.
    Image.init()
    if is_heic := _is_heic(file):
        with suppress(ImportError):  # It is an extra, since its wheels are under the GPL.
            import pillow_heif

            pillow_heif.register_heif_opener(decode_threads=1)
    try:
        return Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN])
    except UnidentifiedImageError:
        if not is_heic:
            raise Refusal(
                "That file is not a picture that I can read, so send a JPEG, PNG, WebP or GIF."
            ) from None
        if "HEIF" not in Image.OPEN:
            raise Refusal(
                "The host has not installed my HEIC reader, so send a JPEG or a screenshot."
            ) from None
        raise


def _size_limit(image: "Image") -> tuple[str, int]:
    """What this kind of picture is called, and the most megapixels that it may have."""
    from PIL.JpegImagePlugin import JpegImageFile

    if not isinstance(image, JpegImageFile):
        kind = str(image.format)
        return kind.replace("HEIF", "HEIC"), _FORMATS[kind]
    if not image.info.get("progressive"):
        return "JPEG", _FORMATS["JPEG"]
    samples = [across * down for _, across, down, _ in image.layer]
    fitting = _MOST_SAMPLES * max(samples) / sum(samples)
    return "progressive JPEG", max(most for most, pixels in _PIXELS.items() if pixels <= fitting)


def _decoded(image: "Image") -> "Image":
    """The first frame, with no more pixels than scaling it down well needs."""
    from PIL import Image

    (kind, most), pixels = _size_limit(image), image.width * image.height
    if pixels > _PIXELS[most]:
        other = f", or a plain JPEG of up to {_FORMATS['JPEG']}" if most < _FORMATS["JPEG"] else ""
        raise Refusal(
            f"That {kind} has {pixels / 1e6:,.1f} megapixels, so send one of {most} at most{other}."
        )
    scale = LONGEST_SIDE / max(image.size)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    if image.mode == "RGB":
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    else:  # Anything smoother would first make a second copy at full size.
        image.thumbnail((2 * LONGEST_SIDE,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    image.load()
    return image


def _upright(image: "Image") -> "Image":
    """Pillow's `exif_transpose` also writes the other tags back, and fails on a mistyped one."""
    from PIL import ExifTags
    from PIL.Image import Transpose

    turns = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    try:
        turn = turns[int(image.getexif()[ExifTags.Base.Orientation])]
    except Exception:  # It is upright, or its tags are too broken to say.
        return image
    return image.transpose(turn)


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


def prepared(file: Path) -> bytes:
    """An upright JPEG of the pixels alone, since a phone records where each photo was taken."""
    try:
        with _opened(file) as image:
            return _jpeg(_in_srgb(_upright(_decoded(image))), LONGEST_SIDE, quality=85)
    except Refusal:
        raise
    except Exception:  # A decoder may raise anything on a broken file, or when memory runs out.
        raise Refusal(
            "That picture is damaged, cut short or too heavy to open, "
            "so send it again or send a screenshot."
        ) from None


def prepared_in_bounded_memory(file: Path) -> bytes:
    """A picture's size does not always tell what it takes to decode, so limit this process too."""
    if sys.platform == "linux":  # No other system counts a decoder's memory towards the limit.
        import resource

        with suppress(ValueError):  # The host has set a lower one.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    return prepared(file)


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
