"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
from pathlib import Path
from typing import Annotated, Self

from dotenv import dotenv_values, set_key
from pydantic import AnyUrl, BaseModel, SecretStr, UrlConstraints

ENV_FILE = Path(".env")

HttpsLink = Annotated[AnyUrl, UrlConstraints(max_length=512, allowed_schemes=["https"])]
"""No longer than Discord allows in a button."""


class Config(BaseModel):
    discord_token: SecretStr = SecretStr("")
    warclerk_database: Path = Path("warclerk.db")
    warclerk_privacy_url: HttpsLink | None = None

    @classmethod
    def read(cls) -> Self:
        """The environment wins, and a blank is no setting."""
        given = [*dotenv_values(ENV_FILE, encoding="utf-8-sig").items(), *os.environ.items()]
        return cls.model_validate({name.lower(): value for name, value in given if value})


def save_token(token: str) -> None:
    ENV_FILE.touch(0o600)
    set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    ENV_FILE.chmod(0o600)
