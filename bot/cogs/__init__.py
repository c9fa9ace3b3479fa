"""Slash commands. Each parses its options and hands them to the router."""

from bot.cogs.base import Cog
from bot.cogs.battle import BattleCog, PlayCog
from bot.cogs.campaign import CampaignCog
from bot.cogs.champions import ChampionsCog
from bot.cogs.crusade import CrusadeCog
from bot.cogs.heresy import HeresyCog
from bot.cogs.knights import KnightsCog
from bot.cogs.organiser import OrganiserCog
from bot.cogs.roll import RollCog
from bot.cogs.roster import RosterCog
from bot.cogs.titans import TitansCog

COGS: tuple[type[Cog], ...] = (
    CampaignCog,
    RosterCog,
    BattleCog,
    PlayCog,
    RollCog,
    OrganiserCog,
    ChampionsCog,
    CrusadeCog,
    HeresyCog,
    KnightsCog,
    TitansCog,
)
