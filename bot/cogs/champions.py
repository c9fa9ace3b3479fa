from bot.cogs.base import SystemGroup
from bot.cogs.shortcuts import ForAPlayer, Shortcut
from rules.engine.sheets import do, view


class ChampionsCog(SystemGroup, name="champions", description="Kings of War Champions"):
    upgrade = ForAPlayer(
        do("upgrade"), "Roll the skills or Faction Orders that your units are owed"
    )
    underdog = ForAPlayer(do("underdog"), "Spend an Underdog bonus: +2 Nerve for one test")
    orders = Shortcut(view("orders"), "The Faction Orders that each Company has unlocked")
