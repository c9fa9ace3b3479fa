"""A picture as a phone or an editor saves it is kept as an upright JPEG that tells nothing else."""

import io
import random
import struct
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from bot.printing import photos
from rules.engine.refusal import Refusal

RED, WHITE = (200, 30, 30), (255, 255, 255)
pillow_heif.register_heif_opener()


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(mode="RGB", colour=RED, size=(64, 48)):
    return Image.new(mode, size, colour)


def prepared(data):
    with TemporaryDirectory() as folder:
        (file := Path(folder, "upload")).write_bytes(data)
        return photos.prepared(file)


def kept(data):
    return Image.open(io.BytesIO(prepared(data)))


def near(colour):
    return pytest.approx(colour, abs=6)


def animation(kind):
    return saved(plain(), kind, save_all=True, append_images=[plain(colour="blue")])


def progressive(mode, size, subsampling):
    return saved(plain(mode, size=size), "JPEG", progressive=True, subsampling=subsampling)


SAVED_AS = {
    "progressive": (lambda: saved(plain(), "JPEG", progressive=True), RED),
    "with a depth map": (lambda: animation("MPO"), RED),
    "motion photo": (lambda: saved(plain(), "JPEG") + b"\0\0\0\x18ftypmp42", RED),
    "cmyk": (lambda: saved(plain().convert("CMYK"), "JPEG"), RED),
    "broken profile": (lambda: saved(plain(), "JPEG", icc_profile=b"nonsense"), RED),
    "palette": (lambda: saved(plain().quantize(), "PNG"), RED),
    "clear palette": (lambda: saved(plain().quantize(), "PNG", transparency=0), WHITE),
    "cut out": (lambda: saved(plain("RGBA", (0, 0, 0, 0)), "PNG"), WHITE),
    "half-clear grey": (lambda: saved(plain("LA", (0, 128)), "PNG"), (127,) * 3),
    "16-bit": (lambda: saved(plain("I;16", 0x8000), "PNG"), (128,) * 3),
    "animated gif": (lambda: animation("GIF"), RED),
    "animated webp": (lambda: animation("WEBP"), RED),
    "avif": (lambda: saved(plain(), "AVIF"), RED),
    "heic": (lambda: saved(plain(), "HEIF"), RED),
    "heic burst": (lambda: animation("HEIF"), RED),
    "heic cut out": (lambda: saved(plain("RGBA", (0, 0, 0, 0)), "HEIF"), WHITE),
    "scan": (lambda: saved(plain("1", 1), "TIFF"), WHITE),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_picture_keeps_its_look_however_it_was_saved(way):
    make, colour = SAVED_AS[way]
    photo = kept(make())
    assert (photo.format, photo.size, photo.getpixel((30, 20))) == ("JPEG", (64, 48), near(colour))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_is_turned_upright_and_scaled_and_loses_where_it_was_taken(kind):
    sideways = plain(size=(4000, 1000))
    sideways.paste(WHITE, (0, 0, 2000, 1000))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Secret Phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Secret Street"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif.tobytes(), "comment": "Secret", "xmp": b"Secret", "icc_profile": profile}
    data = prepared(saved(sideways, kind, **extras))
    photo = Image.open(io.BytesIO(data))
    assert (photo.size, photo.getpixel((9, 9))) == ((320, 1280), near(WHITE))
    assert photo.getpixel((9, 1270)) == near(RED)
    assert b"Secret" not in data and [name for name, _ in photo.applist] == ["APP0"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a picture"),
        (lambda: b"%PDF-1.7 my army list", "not a picture"),
        (lambda: saved(plain(), "EPS"), "not a picture"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "damaged"),
        (lambda: b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "damaged"),
        (lambda: saved(Image.effect_noise((200, 200), 60), "HEIF")[:4000], "cut short"),
        (lambda: progressive("RGB", (6000, 5000), 0), "progressive JPEG has 30.0 .* 25 at most"),
        (lambda: progressive("CMYK", (5000, 4000), 0), "progressive JPEG has 20.0 .* 12 at most"),
        (lambda: saved(Image.effect_noise((200, 200), 60), "JPEG")[:4000], "cut short"),
        (lambda: saved(plain("1", 0, (8000, 7000)), "PNG"), "56.0 megapixels.* 25 at most"),
        (lambda: saved(plain("L", 0, (8000, 7000)), "JPEG"), "56.0 megapixels.* 50 at most"),
        (lambda: saved(plain(size=(4000, 3200)), "WEBP", method=0), "12 at most, or a plain"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        prepared(make())


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_fine_detail_in_a_wide_photo_blends_and_makes_no_bands(kind):
    stripes = Image.frombytes("L", (3000, 400), b"\0\xff" * 600_000).convert("RGB")
    darkest, lightest = kept(saved(stripes, kind)).convert("L").crop((9, 9, 999, 99)).getextrema()
    assert lightest - darkest < 20


def test_what_a_phone_calls_50_megapixels_is_taken():
    assert kept(saved(plain("L", 90, (8192, 6144)), "JPEG")).size == (1280, 960)


def marked():
    """A wide picture whose stored top left quarter is white."""
    image = plain()
    image.paste(WHITE, (0, 0, 32, 24))
    return image


def white_corner(photo):
    corners = {
        "top left": (5, 5),
        "top right": (-5, 5),
        "foot left": (5, -5),
        "foot right": (-5, -5),
    }
    (corner,) = [name for name, at in corners.items() if photo.getpixel(at)[1] > 200]
    return corner


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_each_of_the_eight_orientations_is_applied_once(kind):
    upright = ["top left", "top right", "foot right", "foot left"] * 2
    for orientation, corner in enumerate(upright, 1):
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = orientation
        photo = kept(saved(marked(), kind, exif=exif.tobytes()))
        size = (64, 48) if orientation < 5 else (48, 64)
        assert (orientation, photo.size, white_corner(photo)) == (orientation, size, corner)


TEXT, SHORT, LONG, FLOAT = 2, 3, 4, 11
TURNED = (ExifTags.Base.Orientation, SHORT, 1, b"\6\0\0\0")


def exif_of(*tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in sorted(tags))
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


@pytest.mark.parametrize(
    "tags",
    [
        [TURNED, (ExifTags.Base.XResolution, TEXT, 3, b"72\0\0")],
        [TURNED, (ExifTags.Base.ResolutionUnit, TEXT, 3, b"cm\0\0")],
        [TURNED, (ExifTags.Base.Make, FLOAT, 1, b"\0\0\x80?")],
        [TURNED, (ExifTags.IFD.GPSInfo, TEXT, 2, b"N\0\0\0")],
        [(ExifTags.Base.Orientation, TEXT, 2, b"6\0\0\0")],
        [(ExifTags.Base.Orientation, LONG, 1, b"\6\0\0\0")],
    ],
)
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_with_a_mistyped_tag_is_still_turned(kind, tags):
    assert white_corner(kept(saved(marked(), kind, exif=exif_of(*tags)))) == "top right"


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_damage_to_its_tags_costs_a_photo():
    rng, sound = random.Random(1), exif_of(TURNED, (ExifTags.Base.XResolution, LONG, 1, b"H"))
    for _ in range(300):
        tags = bytearray(sound)
        tags[rng.randrange(6, len(tags))] = rng.choice([0, 1, 2, 5, 7, 11, 255])
        assert sorted(kept(saved(marked(), "JPEG", exif=bytes(tags))).size) == [48, 64]


def in_a_child(file, first=""):
    """The start of the kept photo or of the refusal, and the most megabytes that were in use."""
    script = f"""
import pathlib, sys
{first}
from bot.printing import photos
try:
    print(photos.prepared_in_bounded_memory(pathlib.Path(sys.argv[1]))[6:10])
except photos.Refusal as refusal:
    print(refusal)
print(int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) // 1024)
"""
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", script, file], cwd=root, text=True)
    outcome, megabytes = printed.splitlines()
    return outcome, int(megabytes)


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@on_linux
@pytest.mark.parametrize(
    "make",
    [
        lambda: progressive("RGB", (8192, 6144), 2),
        lambda: progressive("RGB", (6000, 4160), 0),
        lambda: saved(plain(size=(4096, 3072)), "WEBP", method=0),
    ],
)
def test_the_heaviest_photos_fit_in_the_memory_that_the_guide_gives(tmp_path, make):
    (file := tmp_path / "upload").write_bytes(make())
    outcome, megabytes = in_a_child(file)
    assert (outcome, megabytes < 300) == ("b'JFIF'", True)


@on_linux
@pytest.mark.parametrize(
    ("mode", "bytes_a_pixel", "exif"), [("RGB", 3, exif_of(TURNED)), ("RGB;16", 6, None)]
)
def test_an_iphones_24_megapixels_fit_too(tmp_path, mode, bytes_a_pixel, exif):
    heic = pillow_heif.from_bytes(mode, (5712, 4284), bytes(5712 * 4284 * bytes_a_pixel))
    file = tmp_path / "upload"
    heic.save(file, exif=exif, tile_size=512, enc_params={"preset": "ultrafast"})
    outcome, megabytes = in_a_child(file)
    assert (outcome, megabytes < 300) == ("b'JFIF'", True)


@on_linux
def test_a_picture_that_takes_more_than_its_size_suggests_is_stopped(tmp_path):
    (file := tmp_path / "upload").write_bytes(progressive("CMYK", (8192, 6144), 0))
    outcome, megabytes = in_a_child(file, "import bot.printing.photos as p; p._MOST_SAMPLES *= 9")
    assert ("too heavy" in outcome, megabytes < 300) == (True, True)


@on_linux
def test_without_the_extra_a_heic_is_refused_by_name(tmp_path):
    (file := tmp_path / "upload").write_bytes(saved(plain(), "HEIF"))
    assert "HEIC reader" in in_a_child(file, "sys.modules['pillow_heif'] = None")[0]
