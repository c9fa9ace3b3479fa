"""The words that text lists use for what is not a unit. All are matched against folded text."""

import re

POINTS = r"(?:points?|pts?|punkte?|pkt|puntos|ptos|punti|pontos)"

_ROLES = {
    "Character": "characters?|personnages?|charaktere?|charaktermodelle?|personajes?|personaggi",
    "Epic Hero": "epic hero(?:es)?|heros epiques?|epische helden|heroes epicos|eroi epici",
    "Battleline": "battleline|ligne|linie(?:ntruppen)?|linea(?: de batalla| di battaglia)?",
    "Dedicated Transport": "dedicated transports?|transports? assignes?"
    "|(?:angeschlossene|zugeordnete) transport(?:er|fahrzeuge)|transportes? (?:asignad|dedicad)os?"
    "|trasport[oi] apposit[oi]",
    "Fortification": "fortifications?|befestigung(?:en)?|fortificaciones|fortificazioni",
    "Infantry": "infantry",
    "Mounted": "mounted",
    "Beast": "beasts?",
    "Monster": "monsters?",
    "Vehicle": "vehicles?",
    "Swarm": "swarms?",
    "Aircraft": "aircraft",
    "Titanic": "titanic",
    "Cavalry": "cavalry",
    "HQ": "hqs?",
    "Troops": "troops?",
    "Elites": "elites?",
    "Fast Attack": "fast attack",
    "Heavy Support": "heavy support",
    "Flyer": "fl[yi]ers?",
    "Lord of War": "lords? of war",
    "Primarch": "primarchs?",
    "High Command": "high command",
    "Command": "command",
    "Retinue": "retinues?",
    "Heavy Assault": "heavy assault",
    "Support": "support",
    "War-engine": "war[- ]engines?",
    "Transport": "transports?",
    "Heavy Transport": "heavy transports?",
    "Armour": "armour",
    "Recon": "recon",
}
_ROLE = re.compile("|".join(f"({spellings})" for spellings in _ROLES.values()))

SETUP = re.compile("configuration|allegiance|rite of war|stratagems|order of battle")
SECTION = re.compile(
    rf"{SETUP.pattern}|other(?: datasheets| units)?|allied units|allies|units|heroes|leaders"
    r"|attached units?(?: \d+)?|unites?(?: \d+)? attachees?(?: \d+)?|autres fiches techniques"
)
BATTLE_SIZE = re.compile(
    r"(?:\d\. )?(?:combat patrol|incursion|strike force|onslaught|boarding (?:patrol|actions?)"
    "|patrouille|force de frappe|offensive|kampfpatrouille|scharmutzel|einsatzverband|grossangriff"
    "|patrulla(?: de combate)?|fuerza de (?:choque|ataque)|incursione|forza d'attacco)"
)
TOTAL = re.compile(
    rf"(?:(?:grand|army|list|{POINTS}) )?(?:totale?s?|sum|summe|gesamt(?:punkte)?)"
    rf"(?: (?:army|list|cost|{POINTS}))*|{POINTS}(?: used)?|supply used"
)
NOTE = re.compile(
    rf"sub-? ?total|(?:{POINTS} )?limit|{POINTS} (?:left|remaining)|remaining|battle (?:size|tally)"
    "|detachments?(?: choice| rules?)?|(?:player|team)(?: name)?|date|notes?|page|version|victories"
    "|number of units|secondary|force dispositions?|show/hide options|total command points"
)
FACTION = re.compile("factions?(?: keywords?| used)?|army")
FOOTER = re.compile(
    r"(?:export(?:ed|e|iert|ado|ato)|esportato|created|generated) "
    r"(?:with|avec|mit|con|by|on|at|from)\b|https?://|sep=$"
)
ARMY = re.compile(r"\b(?:army|list|roster|crusade|force|order of battle|campaign|40k|30k)\b")
ENHANCEMENT = re.compile(
    "e|enhancements?|optimisations?|verbesserung(?:en)?|mejoras?|potenziament[oi]"
)
WARLORD = re.compile(
    "warlord|seigneur de guerre|kriegsherr|senor de la guerra|signore della guerra"
)
ATTACHED = re.compile("attached (?:as|to)|attachee? en tant que|leading|led by")
RULES = re.compile("rules|abilities|unit|weapons?|(?:ranged|melee) weapons?|profiles")


def roles(folded: str) -> list[str]:
    """The keywords that a heading gives to the units under it."""
    match = _ROLE.fullmatch(folded)
    if not match or not match.lastindex:
        return []
    role = list(_ROLES)[match.lastindex - 1]
    return [role, "Character"] if role == "Epic Hero" else [role]


def is_heading(folded: str) -> bool:
    return bool(_ROLE.fullmatch(folded) or SECTION.fullmatch(folded))
