"""A picture as a phone or an editor saves it is kept as an upright JPEG that tells nothing else."""

import io

import pytest
from PIL import ExifTags, Image, ImageCms

from bot.printing import photos
from rules.engine.refusal import Refusal

RED, WHITE = (200, 30, 30), (255, 255, 255)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(mode="RGB", colour=RED, size=(64, 48)):
    return Image.new(mode, size, colour)


def kept(data):
    return Image.open(io.BytesIO(photos.prepared(data)))


def near(colour):
    return pytest.approx(colour, abs=6)


def animation(kind):
    return saved(plain(), kind, save_all=True, append_images=[plain(colour="blue")])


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
    "scan": (lambda: saved(plain("1", 1), "TIFF"), WHITE),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_picture_keeps_its_look_however_it_was_saved(way):
    make, colour = SAVED_AS[way]
    photo = kept(make())
    assert (photo.format, photo.size, photo.getpixel((30, 20))) == ("JPEG", (64, 48), near(colour))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_scaled_and_loses_where_it_was_taken(kind):
    sideways = plain(size=(4000, 1000))
    sideways.paste(WHITE, (0, 0, 2000, 1000))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Secret Phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Secret Street"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"exif": exif, "comment": "Secret", "xmp": b"Secret", "icc_profile": profile}
    data = photos.prepared(saved(sideways, kind, **extras))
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
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (lambda: b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "HEIC"),
        (lambda: saved(Image.effect_noise((200, 200), 60), "JPEG")[:4000], "cut short"),
        (lambda: saved(plain("1", 0, (8000, 7000)), "PNG"), "56.0 megapixels.* 25 at most"),
        (lambda: saved(plain("L", 0, (8000, 7000)), "JPEG"), "56.0 megapixels.* 50 at most"),
        (lambda: saved(plain(size=(4000, 3200)), "WEBP", method=0), "12 at most, or a JPEG"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        photos.prepared(make())


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_fine_detail_in_a_wide_photo_blends_and_makes_no_bands(kind):
    stripes = Image.frombytes("L", (3000, 400), b"\0\xff" * 600_000).convert("RGB")
    darkest, lightest = kept(saved(stripes, kind)).convert("L").crop((9, 9, 999, 99)).getextrema()
    assert lightest - darkest < 20


def test_what_a_phone_calls_50_megapixels_is_taken():
    assert kept(saved(plain("L", 90, (8192, 6144)), "JPEG")).size == (1280, 960)
