"""Every game that Warclerk can run."""

from rules.campaign.system import AnySystem
from rules.games.champions import CHAMPIONS
from rules.games.crusade import CRUSADE
from rules.games.heresy import HERESY
from rules.games.knights import KNIGHTS
from rules.games.titans import TITANS

_ALL: tuple[AnySystem, ...] = (
    CHAMPIONS,
    CRUSADE,
    HERESY,
    KNIGHTS,
    TITANS,
)
SYSTEMS = {system.key: system for system in _ALL}
