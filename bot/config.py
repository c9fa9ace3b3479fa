"""The host's settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path
from typing import Annotated

from dotenv import set_key
from pydantic import AnyUrl, SecretStr, UrlConstraints
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")

HttpsLink = Annotated[AnyUrl, UrlConstraints(max_length=512, allowed_schemes=["https"])]
"""No longer than Discord allows in a button."""


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    warclerk_database: Path = Path("warclerk.db")
    warclerk_privacy_url: HttpsLink | None = None


def save_token(token: str) -> None:
    ENV_FILE.touch(0o600)
    set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    ENV_FILE.chmod(0o600)
