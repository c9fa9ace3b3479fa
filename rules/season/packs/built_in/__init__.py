"""The packs that come with Warclerk: every TOML file in this folder."""

from dataclasses import dataclass
from functools import cache
from importlib import resources

from rules.season.packs import files
from rules.season.packs.models import ANY, Pack


@dataclass(frozen=True, slots=True)
class BuiltIn:
    id: str
    pack: Pack
    """The pack as read. It is `checked` against the game like any other."""

    @property
    def name(self) -> str:
        return self.pack.name


@cache
def _all() -> list[BuiltIn]:
    return [
        BuiltIn(file.name.removesuffix(".toml"), files.read(file.read_bytes()))
        for file in resources.files(__name__).iterdir()
        if file.name.endswith(".toml")
    ]


def built_in(system_key: str) -> list[BuiltIn]:
    """The game's own packs, and then those for any game."""
    fitting = [one for one in _all() if one.pack.system in (system_key, ANY)]
    return sorted(fitting, key=lambda one: (one.pack.system == ANY, one.name))
