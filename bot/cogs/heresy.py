from bot.cogs.base import SystemGroup
from bot.cogs.shortcuts import ForAPlayer, Shortcut
from rules.engine.sheets import do, view


class HeresyCog(SystemGroup, name="heresy", description="Horus Heresy: Bitter Conquest"):
    requisition = ForAPlayer(do("requisition"), "Spend Requisition Points")
    honours = ForAPlayer(do("honours"), "Roll the Battle Honours that your units are owed")
    gift = ForAPlayer(do("gift"), "Give newly gained RP to a Company of your Allegiance")
    last_battle = ForAPlayer(
        do("last-battle"), "Declare your last battle of this Chapter played, to spend RP"
    )
    enrol = ForAPlayer(do("enrol"), "Bring a past Conscript into your Registry")
    liberate = ForAPlayer(do("liberate"), "Open the mission to free a captured Character")
    inter = ForAPlayer(do("inter"), "Return a dead Character in a Dreadnought")
    points = ForAPlayer(do("points"), "A points update: free, and it may pass the Supply Limit")
    captives = Shortcut(view("captives"), "Who is held, and by whom")
    model_value = Shortcut(do("model-value"), "Work out what one model is worth")
    chapter = Shortcut(do("chapter"), "Organisers: end this Chapter and open the next")
    requisitions = Shortcut(
        do("requisitions"), "Organisers: switch requisitions off, or add your own"
    )
