"""Every game that Warclerk can run."""

from rules.champions import CHAMPIONS
from rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {system.key: system for system in (CHAMPIONS,)}
