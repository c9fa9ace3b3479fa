"""The Households, and the names on each one's own table of Knightly Qualities."""

from rules.engine.tables import Row, Table
from rules.engine.text import fold

_QUALITIES = {
    "Caesarean": ("Urban Fighter", "Lightning Assault", "Esteemed Ancestry"),
    "Coldshroud": ("Skirmisher", "Vanguard Leader", "Esteemed Ancestry"),
    "Col’Khak": ("Consecrated Autosimulacra", "Child of the Omnissiah", "Bombard Commander"),
    "Devine": ("Serpent Cultist", "Prideful Hunter", "Old Guard"),
    "Donar": ("Guardian Preceptor", "Kush Veteran", "Beast Killer"),
    "Gotrith": ("Destroyer of Civilisations", "Furious Assault", "Urban Fighter"),
    "Hyboras": ("Boastful Hunter", "Savage Fighter", "Legacy of Blood"),
    "Indra": ("Dancing Blade", "Forsaken Indarii", "Banner of the High King"),
    "Ioeden": ("Hidden Loyalties", "Dishonourable", "From the Shadows"),
    "Kaska": ("Drunken Lord", "Lord of Rain and Ruin", "Scion of the Storm"),
    "Kaushik": ("Stoneblind", "Iron of the Earth", "Hardened Soul"),
    "Krast": ("Vengeance Above All", "Charismatic Leader", "Unwavering"),
    "Malinax": ("Elusive", "Trusted Bearer", "Favoured Scion"),
    "Mamaragon": ("Sea Lord", "Prince of the Waves", "Reaver Lord"),
    "Morbidia": ("Blackhearted", "Devoid of Virtue", "Rule through Fear"),
    "Mordred": ("Ancestral Pride", "Tapestry of Deeds", "Aggression Unbound"),
    "Moritain": (
        "Iron Lord of Conquered Dreams",
        "The Blade that Rends all who Defy",
        "One who Walks Unshackled by Reality",
    ),
    "Orhlacc": ("Shadow Fighter", "Indecipherable Commander", "Independent Warriors"),
    "Oroborn": ("All But Dead", "Noxious", "Last of their Line"),
    "Perdaxia": ("Devoted Scion", "Chosen Warlord", "Ritualistic"),
    "Procon Vi": ("Shared Lineage", "Ancient Bulwark", "Swift Hunter"),
    "Sidus": ("Bombard Commander", "Scion of Ryza", "Favoured Scion"),
    "Taranis": ("Grace of the Omnissiah", "Resolute Brotherhood", "Master at Arms"),
    "Tazkhar": ("Dervish Lord", "Kharii Savage", "Vizier of Blades"),
    "Terryn": ("Glory Hound", "Peerless Leader", "Resolute"),
    "Vextrix": ("Dauntless", "Soul of Decay", "Implacable Foe"),
    "Vornherr": ("Survivalist", "Unto Death", "Figure of Legend"),
    "Vyronii": ("Independent Spirit", "Resolute", "Lord of Felweather"),
    "Zavora": ("Progeny of Mars", "Sacred Armament", "Broken Soul"),
    "Ærthegn": ("Methodical Butcher", "Bloodlust", "Furious Assault"),
    "Questoris Imperialis": ("Master of War", "Hunter of Traitors", "Courting Death"),
    "Questoris Mechanicus": ("Survivor of Betrayal", "Favoured by Mars", "Faithful Servant"),
    "Questoris Oblitus": ("Giant Killer", "Xenos Sympathiser", "Freeblade King"),
    "Questoris Traitorus": ("From Darkness Born", "Battle Madness", "Warmaster’s Chosen"),
}

HOUSEHOLDS = Table.of("households", "Households", *_QUALITIES)

OWN_QUALITIES = {
    house: Table.of(f"qualities-{fold(house)}", f"{house} Qualities", *names)
    for house, names in _QUALITIES.items()
}

UNNAMED_QUALITIES = Table(
    "qualities-own",
    "Household Qualities",
    [Row(name=f"Household Quality {roll}", low=roll, high=roll) for roll in (1, 2, 3)],
)
"""The D3 of a Household that is not listed. The player names the result from their book."""
