"""Every game that Warclerk can run."""

from rules.champions import CHAMPIONS
from rules.crusade import CRUSADE
from rules.heresy import HERESY
from rules.knights import KNIGHTS
from rules.system import AnySystem
from rules.titans import TITANS

_ALL: tuple[AnySystem, ...] = (
    CHAMPIONS,
    CRUSADE,
    HERESY,
    KNIGHTS,
    TITANS,
)
SYSTEMS = {system.key: system for system in _ALL}
