import pytest

from bot import cli
from bot.config import Config


@pytest.fixture
def warclerk(tmp_path, monkeypatch, capsys):
    """Run the command with no token, and give its status and what it printed."""
    monkeypatch.chdir(tmp_path)
    for name in Config.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr("discord.utils.setup_logging", lambda level: None)
    return lambda *arguments: (cli.main(arguments), "".join(capsys.readouterr()))
