"""Every game that Warclerk can run."""

import rules.season.ledger.kinds  # noqa: F401  (whoever reads any game's documents meets these too)
from rules.campaign.system import AnySystem
from rules.games.champions import CHAMPIONS
from rules.games.crusade import CRUSADE
from rules.games.heresy import HERESY
from rules.games.knights import KNIGHTS
from rules.games.other import OTHER
from rules.games.titans import TITANS

_ALL: tuple[AnySystem, ...] = (CHAMPIONS, CRUSADE, HERESY, KNIGHTS, TITANS, OTHER)
SYSTEMS = {system.key: system for system in _ALL}
