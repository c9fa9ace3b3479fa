"""The host's settings, from the environment or a `.env` file in the working folder."""

import io
import os
import re
from pathlib import Path
from typing import Annotated, Self

from dotenv import dotenv_values, set_key
from dotenv.parser import parse_stream
from pydantic import (
    AnyUrl,
    BaseModel,
    BeforeValidator,
    SecretStr,
    StringConstraints,
    UrlConstraints,
    ValidationError,
    field_validator,
)

from rules.engine.text import count
from storage import servers, shards
from storage.shards import Shards

ENV_FILE = Path(".env")

HttpsLink = Annotated[AnyUrl, UrlConstraints(max_length=512, allowed_schemes=["https"])]
"""A link no longer than Discord allows in a button."""
Contact = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\n]{0,200}$")]

_NO_PATH = re.compile(r"""^['‘~$%]|["“”\x00-\x1f]""")
"""Left-over quotes or variables, or a Windows path whose `\\t` was read as a tab."""

_WANTED = {
    "WARCLERK_DATABASE": "a file's path with no quotes, such as /media/usb/warclerk.db",
    "WARCLERK_PRIVACY_URL": "a link that starts with https://",
    "WARCLERK_CONTACT": "one line of up to 200 characters, such as an email address",
    "WARCLERK_SHARDS": shards.EXAMPLE,
}


class BadSetting(Exception):
    """A mistake in the settings. Its text never quotes the file, which holds the token."""


class Config(BaseModel):
    discord_token: SecretStr = SecretStr("")
    warclerk_database: Path = Path("warclerk.db")
    warclerk_privacy_url: HttpsLink | None = None
    warclerk_contact: Contact = ""
    warclerk_shards: Annotated[Shards, BeforeValidator(Shards.parse)] | None = None
    """None is all of them, and as many as Discord asks for."""

    @field_validator("warclerk_database")
    @classmethod
    def _as_a_shell_reads_it(cls, typed: Path) -> Path:
        if typed.is_file():  # Whatever it looks like, the campaigns are there.
            return typed
        path = Path(os.path.expanduser(os.path.expandvars(typed)))  # noqa: PTH111
        if _NO_PATH.search(str(path)) or path.is_dir():
            raise ValueError
        return path

    @classmethod
    def read(cls) -> Self:
        """The environment wins, and a blank is no setting."""
        given = [*_in_file().items(), *os.environ.items()]
        try:
            return cls.model_validate({name.lower(): value for name, value in given if value})
        except ValidationError as invalid:
            name = str(invalid.errors()[0]["loc"][0]).upper()
            raise BadSetting(f"{name} must be {_WANTED[name]}, so correct or remove it.") from None

    def require_own_servers(self, database: Path) -> None:
        """Two processes that both held a server would both send its posts and reminders."""
        ours = self.warclerk_shards
        if ours and (others := [s for s in servers.stored_in(database) if not ours.hold(s)]):
            raise BadSetting(
                f"{database} holds {count(len(others), 'server')} outside WARCLERK_SHARDS={ours}, "
                f"so correct that, or restore what `warclerk backup --shards {ours} FILE` makes."
            )


def _in_file() -> dict[str, str | None]:
    """Read `.env` strictly: a skipped line could start the bot on a new, empty database."""
    try:
        text = ENV_FILE.read_text("utf-8-sig") if ENV_FILE.is_file() else ""
    except UnicodeDecodeError:
        raise BadSetting(f"{ENV_FILE} is not UTF-8 text, so save it again as UTF-8.") from None
    for name, value, (written, first_line), unreadable in parse_stream(io.StringIO(text)):
        blank_lines = written[: -len(written.lstrip())].count("\n")
        where = f"Line {first_line + blank_lines} of {ENV_FILE}"
        if unreadable or (name and (value is None or not name.isprintable())):
            raise BadSetting(f"{where} can't be read, so write it as NAME=value, with no quotes.")
        if name and name.upper().startswith("WARCLERK") and name.upper() not in _WANTED:
            raise BadSetting(f"{where} names no setting, so use one of {', '.join(_WANTED)}.")
    return dotenv_values(stream=io.StringIO(text))


def save_token(token: str) -> None:
    ENV_FILE.touch(0o600)
    set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    ENV_FILE.chmod(0o600)
