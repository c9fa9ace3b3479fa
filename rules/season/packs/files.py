"""A pack as a TOML file. The reader and writer load on first use, since few requests need them."""

import io

from rules.engine.people import named
from rules.engine.refusal import Refusal
from rules.season.packs import limits, toml_errors
from rules.season.packs.models import FORMAT, LISTS, SCORE, US, Pack
from rules.season.packs.shape import shaped

MOST_BYTES = limits.KILOBYTES * 1024


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"A pack may be {limits.KILOBYTES} KB at most, so shorten this one.")


def read(data: bytes) -> Pack:
    """The pack in a file, in the right shape but not yet `checked`."""
    import tomllib

    check_size(len(data))
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not plain UTF-8 text, so save the pack again as UTF-8."
        ) from None
    toml_errors.check_keys(text)
    try:
        return shaped(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise toml_errors.mistake(str(error), text) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has a value too long or too deep to read, so remove it.") from None


def write(pack: Pack) -> bytes:
    import tomli_w

    words = {field: word for word, (field, _) in LISTS.items()}
    fields = pack.model_dump(mode="json", exclude_defaults=True)
    for place in fields.get("places", ()):
        if "holder" in place:
            place["holder"] = named(place["holder"])
    for award in fields.get("awards", ()):
        if award.pop("by_score", False):
            award["amount"] = SCORE
    for question in fields.get("questions", ()):
        if question.pop("next_to_us", False):
            question["next_to"] = US
    data = {"format": FORMAT} | {words.get(name, name): value for name, value in fields.items()}
    return tomli_w.dumps(data, multiline_strings=True).encode()
