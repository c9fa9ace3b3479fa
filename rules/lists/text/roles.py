"""Keywords and battlefield roles, as headings, slots and tags spell them. All text is folded."""

import re

_KEYWORDS = {
    "Character": "characters?|leaders?|hero(?:es)?|personnages?|meneurs?|charaktere?|anfuhrer"
    "|charaktermodelle?|personajes?|lider(?:es)?|personaggio?|personage(?:m|ns)|postac(?:ie)?",
    "Epic Hero": "epic hero(?:es)?|named characters?|heros epiques?|epischer? held(?:en)?"
    "|heroes? epicos?|ero[ei] epic[oi]",
    "Battleline": "battle ?line|lignes?(?: de bataille)?|linie(?:ntruppen?)?"
    "|linea(?: de batalla| di battaglia)?|linha de batalha",
    "Dedicated Transport": "dedicated transports?|transports? (?:assigne|dedie)s?"
    "|(?:angeschlossene|zugeordnete)[rs]? transport(?:er|fahrzeuge?)"
    "|transportes? (?:asignad|dedicad)os?|trasport[oi] (?:apposit|dedicat)[oi]",
    "Fortification": "fortifications?|befestigung(?:en)?|fortificacion(?:es)?|fortificazion[ei]",
    "Infantry": "infantry|infanterie|infanteria|fanteria|infantaria|piechota",
    "Mounted": "mounted|montee?s?|beritten(?:e)?|montad[ao]s?",
    "Beast": "beasts?|betes?|bestien?|bestias?",
    "Monster": "monsters?|monstres?|monstruos?|mostr[oi]|monstros?|potwory",
    "Vehicle": "vehicles?|vehicules?|fahrzeuge?|vehiculos?|veicol[oi]|veiculos?|pojazdy?",
    "Swarm": "swarms?|nuees?|schwarme?|enjambres?|sciam[ei]",
    "Aircraft": "aircraft|aerodynes?|flugzeuge?|aeronaves?",
    "Titanic": "titanic|titanesques?|titanisch|titanic[ao]s?",
    "Psyker": "psykers?|psioniker|psiquicos?|psionic[oi]",
    "Jump Pack": "jump ?packs?|reacteurs? dorsa(?:l|ux)|sprungmodule?",
    "Walker": "walkers?|marcheurs?|laufer|bipodes?|camminator[ei]",
}
_SLOTS = {
    "Cavalry": "cavalry",
    "HQ": "hqs?|qg|headquarters",
    "Troops": "troops?|troupes?|truppen?|tropas?",
    "Elites": "elites?",
    "Fast Attack": "fast attack|attaque rapide|ataque rapido",
    "Heavy Support": "heavy support|soutien|unterstutzung|apoyo pesado",
    "Flyer": "fl[yi]ers?",
    "Lord of War": "lords? of war",
    "Primarch": "primarchs?",
    "High Command": "high command",
    "Command": "command",
    "Retinue": "retinues?",
    "Heavy Assault": "heavy assault",
    "Support": "support",
    "War-engine": "war[- ]engines?",
    "Transport": "transports?|transporter|transportes?|trasport[oi]",
    "Heavy Transport": "heavy transports?",
    "Armour": "armour",
    "Recon": "recon",
}
_ROLES = {**_KEYWORDS, **_SLOTS}
_ROLE = re.compile("|".join(f"({spellings})" for spellings in _ROLES.values()))
_QUALIFIER = re.compile(
    r"^(?:(?:un|non-)?attached|other|solo|lone|allied|autres|andere|weitere|otr[ao]s|altr[ei]) "
    r"| (?:units?|models|datasheets|choices|(?:non )?attachee?s?)$"
)
_ALSO_A_NAME = re.compile("psyker|walker|jump ?packs?|leader|hero|anfuhrer|meneur|lider")
_SHORT = {"char": "character", "perso": "character", "bl": "battleline", "veh": "vehicle"}
_WARLORD = re.compile(
    "warlord|seigneur de guerre|kriegsherr|senor de la guerra|signore della guerra"
)


def of(folded: str) -> list[str]:
    """The keywords that a heading gives to the units under it."""
    match = _ROLE.fullmatch(folded) or _ROLE.fullmatch(_QUALIFIER.sub("", folded))
    if not match or not match.lastindex:
        return []
    role = list(_ROLES)[match.lastindex - 1]
    return [role, "Character"] if role == "Epic Hero" else [role]


def is_only_a_role(folded: str) -> bool:
    """Whether it is a role that no unit, model or wargear is called too, as "Jump Pack" is."""
    return bool(of(folded)) and not _ALSO_A_NAME.fullmatch(folded) and not folded.endswith(" unit")


def is_warlord(folded: str) -> bool:
    return bool(_WARLORD.fullmatch(folded))


def of_label(folded: str) -> list[str]:
    """The keywords that a label or a cell gives to its own unit: "Char", "Infantry Psyker"."""
    if is_warlord(folded):
        return ["Character", "Warlord"]
    if whole := of(_SHORT.get(folded, folded)):
        return whole
    found = [match[0] for match in re.finditer(rf"\b(?:{_ROLE.pattern})\b", folded)]
    return [role for word in found for role in of(word)] if " ".join(found) == folded else []


def of_tag(folded: str) -> list[str]:
    """The keywords that a bracket in a name gives. "(Command)" may be part of the name."""
    given = of_label(folded)
    return given if set(given) - set(_SLOTS) or given == ["HQ"] else []
