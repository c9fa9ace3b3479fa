"""The words that text lists use for what is not a unit. All are matched against folded text."""

import re

from rules.lists.text import roles

POINTS = r"(?:points?|pts?|punkte?|pkt|puntos|ptos|punti|pontos|punten|punkt[oó]w)"
MODELS = r"(?:models?|figurines?|figs?|modelle?|miniaturas?|modelos?|modell[io]|minis)"
UNITS = r"(?:units?|unit[eé]s?|einheit(?:en)?|unidad(?:es)?|unit[aà])"

SETUP = re.compile("configuration|allegiance|rite of war|stratagems|order of battle")
_JOINED = (
    r"(?:attached|joined|combined|led|attachees?|angeschlossene|verbundene"
    r"|(?:adjunt|unid|agregad|anexad)as?|(?:aggregat|unit|annesse?)[ae])"
)
ATTACHED_UNITS = re.compile(rf"{_JOINED} (?:{UNITS}|squads|characters)|{UNITS} {_JOINED}")
_MARK = r" ?#?(?:\d{1,2}|(?<= )[a-z]|(?<= )[ivx]{2,4})"
ATTACHED_UNIT = re.compile(
    rf"{_JOINED} (?:{UNITS}|squad|group){_MARK}|{UNITS}{_MARK} {_JOINED}|{UNITS} {_JOINED}{_MARK}"
)
_SECTION = re.compile(
    rf"{SETUP.pattern}|other(?: datasheets| units)?|(?:allied|unattached) units|allies|units"
    rf"|{ATTACHED_UNITS.pattern}|{ATTACHED_UNIT.pattern}"
    "|autres (?:fiches techniques|unites)|unites alliees"
    "|(?:andere|weitere|sonstige) (?:datenblatter|einheiten)|verbundete einheiten"
    "|otras (?:hojas de datos|unidades)|unidades aliadas"
    "|altre (?:schede(?: tecniche)?|unita)|unita alleate"
)
GROUP = re.compile(
    r"(?:(?:primary|allied|auxiliary|main|battle|strike|first|second|third) ?)?"
    r"(?:group[e]?|gruppe|grupo|gruppo|detache?ment|destacamento|kontingent|formation|wave)\b"
)
BATTLE_SIZE = re.compile(
    r"(?:\d\. )?(?:combat patrol|incursion|strike force|onslaught|boarding (?:patrol|actions?)"
    "|patrouille|force de frappe|offensive|kampfpatrouille|scharmutzel|einsatzverband|grossangriff"
    "|patrulla(?: de combate)?|fuerza de (?:choque|ataque)|incursione|forza d'attacco)"
)
GAME_SIZE_STEP = 250
"""The size of a game is a multiple of this many points."""
DISPOSITION = re.compile("take and hold|purge the foe|reconnaissance|priority assets|disruption")
TOTAL = re.compile(
    rf"(?:(?:grand|army|list|{POINTS}) )?(?:totale?s?|sum|summe|gesamt(?:punkte)?)"
    rf"(?: (?:army|list|cost|(?:des? |d'armee ?)?{POINTS}))*|{POINTS}(?: used)?|supply used"
)
DETACHMENT = re.compile("detache?ments?|kontingent|destacamento|distaccamento")
NOTE = re.compile(
    rf"sub-? ?total|totals?[,;\t].*|(?:{POINTS} )?limit|(?:{POINTS}|supply) (?:left|remaining)"
    "|remaining|battle (?:size|tally)|battles(?: won| lost)?|wins|draws|losses|round"
    "|rank|cp|crusade points|exported"
    rf"|(?:{DETACHMENT.pattern})(?: choice| rules?| used)?|(?:player|team)(?: name)?"
    "|joueur|spieler|jugador|giocatore|date|notes?|page|version|victories"
    "|number of units|secondary|force dispositions?|show/hide options|total command points"
)
FACTION = re.compile("factions?(?: keywords?| used)?|army|armee|fraktion|faccion|fazione")
FOOTER = re.compile(
    r"(?:export(?:ed|e|iert|ad[ao]|ato)|esportat[ao]|created|generated) "
    r"(?:with|avec|mit|con|by|on|at|from)\b|https?://|sep=$"
)
# A Force Commander, a Librarian with a force axe and an Army Standard Bearer are units.
ARMY = re.compile(
    r"\b(?:army|list|roster|crusade|force|order of battle|campaign|40k|30k)\b"
    r"(?! (?:commander|standard|weapon|sword|axe|maul|stave|staff|halberd|rod|field)s?\b)"
)
ENHANCEMENT = re.compile(
    "e|enh|enhancements?|optimisations?|verbesserung(?:en)?|mejoras?|potenziament[oi]"
)
WARGEAR = re.compile("weapons?|wargear|selections|equipment|loadout|armes|equipement|waffen")
RULES = re.compile("rules|abilities|unit|(?:ranged|melee) weapons?|profiles")
HONOURS = re.compile(
    r"(?:battle )?(?:honou?rs?|traits?)|(?:crusade |artificer |antiquity |legendary )?relics?"
    r"|weapon (?:mod(?:ification)?|enhancement)s?|honneurs?|ehrungen|honores|onori"
)
SCARS = re.compile("(?:battle )?scars?|sequelles?|(?:kampf)?narben|cicatrices|cicatrici")
TRANSPORT = re.compile(
    r"\b(?:transport|carrier|rhino|razorback|drop pod|land raider|spartan|termite|dreadclaw"
    r"|impulsor|repulsor|chimera|taurox|immolator|trukk|battlewagon|devilfish|wave serpent"
    r"|ghost ark|sagitaur)s?\b"
)


def is_heading(folded: str) -> bool:
    return roles.is_only_a_role(folded) or bool(_SECTION.fullmatch(folded))
