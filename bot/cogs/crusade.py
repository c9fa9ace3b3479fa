from bot.cogs.base import SystemGroup
from bot.cogs.shortcuts import ForAPlayer, Shortcut
from rules.engine.sheets import do, view


class CrusadeCog(SystemGroup, name="crusade", description="Warhammer 40,000 Crusade"):
    requisition = ForAPlayer(do("requisition"), "Spend Requisition Points")
    honours = ForAPlayer(do("honours"), "Pick or roll the Battle Honours that your units are owed")
    tally = ForAPlayer(view("tally"), "Count kills, losses and Agenda XP during a game")
    points = ForAPlayer(do("points"), "A points update: free, and it may pass the Supply Limit")
    datasheet = ForAPlayer(do("datasheet"), "Change a unit's datasheet, keeping its progress")
    relics = Shortcut(view("relics"), "Every relic in the campaign, with its lore and bearers")
    theft = Shortcut(do("theft"), "Organisers: move a relic to another player's unit")
    requisitions = Shortcut(
        do("requisitions"), "Organisers: switch requisitions off, or add your own"
    )
