"""One invented army, the Lantern Guard, as each format writes it."""

import io
import json
import zipfile
from xml.sax.saxutils import escape, quoteattr

UNITS = [("Marshal Ysolde", 95), ("Pike Wardens", 120), ("Dûn Crawler", 1100)]
TOTAL = 1315

APP = """\
Lantern Guard (1,315 Points)

Free Cantons
Border Watch
Strike Force (2,000 Points)

CHARACTERS

Marshal Ysolde (95 Points)
  • Warlord
  • 1x Sabre
  • Enhancements: Old Compass

OTHER DATASHEETS

Pike Wardens (120 Points)
  • 1x Warden Elder
     ◦ 1x Sabre
  • 9x Warden
     ◦ 9x Pike

Dûn Crawler (1,100 Points)
  • 2x Mortar

Exported with App Version: v9.9.9 (1), Data Version: v1
"""

APP_IN_GERMAN = """\
Lantern Guard (1.315 Punkte)

Free Cantons
Heerzug (2.000 Punkte)
Border Watch (2 Kontingentspunkte)

Verbundene Einheiten
Verbundene Einheit 1

Marshal Ysolde (95 Punkte)
  • Kriegsherr
  • 1x Sabre
  • Verbesserung: Old Compass

Pike Wardens (120 Punkte)
  • 1x Warden Elder
    • 1x Sabre
      1x Lantern
  • 9x Warden
    • 9x Pike

ANDERE DATENBLÄTTER

Dûn Crawler (1.100 Punkte)
  • 2x Mortar

Exportiert mit App-Version: v9.9.9 (1)
"""

BATTLESCRIBE = """\
++ Army Roster (North - Free Cantons) [60 PL, 1,315pts] ++

+ Configuration +

Battle Size: 2. Strike Force (2000 Point limit)

Lantern Reference

+ Character [5 PL, 95pts] +

Marshal Ysolde [5 PL, -1CP, 95pts]: Sabre [5pts], Warlord

+ Infantry +

Pike Wardens [120pts]
. Categories: Infantry, Wardens
. 9x Warden [99pts]: 9x Pike
. Warden Elder [21pts]: Sabre

+ Vehicle +

Dûn Crawler [1,100pts]: 2x Mortar

++ Total: [60 PL, 1,315pts] ++

Created with BattleScribe
"""

NEW_RECRUIT = """\
North - Free Cantons - Lantern Guard - [1315 pts]

# ++ Army Roster ++ [1315 pts]
## Configuration
Detachment: Border Watch

## Epic Hero [95 pts]
Marshal Ysolde [95 pts]: Sabre

## Infantry [120 pts]
Pike Wardens [120 pts]:
• 1x Warden Elder: Sabre
• 9x Warden: Pike

## Vehicle [1100 pts]
Dûn Crawler [1100 pts]: 2x Mortar
"""

TOURNAMENT = """\
++++++++++++++++++++
+ FACTION KEYWORD: North - Free Cantons
+ TOTAL ARMY POINTS: 1315pts
+
+ WARLORD: Char1: Marshal Ysolde
+ ENHANCEMENT: Old Compass (on Char1: Marshal Ysolde)
+ NUMBER OF UNITS: 3
++++++++++++++++++++

Char1: 1x Marshal Ysolde (95 pts): Sabre
Enhancement: Old Compass (+15 pts)

10x Pike Wardens (120 pts)
• 9x Warden
    9 with Pike
• 1x Warden Elder: Sabre
1x Dûn Crawler (1100 pts)
1 with 2x Mortar
"""

LISTFORGE = """\
Lantern Guard - Free Cantons - Border Watch (1315 Points)

Character:
Marshal Ysolde (95 pts)
  • Sabre
  • E: Old Compass

Infantry:
Pike Wardens (120 pts)
  • Warden Elder
    • Sabre
  • 9x Warden
    • 9x Pike

Vehicle:
Dûn Crawler (1100 pts)
  • 2 mortars
    • 2x Mortar
"""

SHORT = """\
Marshal Ysolde (95pts): Warlord, Sabre

10x Pike Wardens (120pts)
Dûn Crawler (1100pts): 2x Mortar
"""

PLAIN = "Marshal Ysolde, 95\nPike Wardens, 120\nDûn Crawler, 1100\n"

EXPORTS = {
    "app": APP,
    "app in German": APP_IN_GERMAN,
    "BattleScribe": BATTLESCRIBE,
    "New Recruit": NEW_RECRUIT,
    "tournament": TOURNAMENT,
    "ListForge": LISTFORGE,
}
TEXTS = {**EXPORTS, "short": SHORT, "plain": PLAIN}


def pick(name, *children, type="upgrade", pts=0, filed=(), profile="", unit_type="", **more):
    stats = [{"name": "Unit Type", "$text": unit_type}, {"name": "Rule", "$text": "Long & dull."}]
    return {
        "name": name,
        "type": type,
        "number": 1,
        "costs": [{"name": "pts", "value": pts}, {"name": "Crusade Points", "value": 1}],
        "categories": [{"name": category} for category in filed],
        "profiles": [{"typeName": profile, "characteristics": stats}] if profile else [],
        "selections": list(children),
        **more,
    }


def roster(*selections, forces=(), **more):
    force = {"catalogueName": "North - Free Cantons", "selections": list(selections)}
    return {"name": "Lantern Guard", "forces": [{**force, "forces": list(forces)}], **more}


HONOURS = "Crusade::Battle Honours::"
MARSHAL = pick(
    "Marshal Ysolde (Blooded)",
    pick("Experience Points", number=7, group="Crusade"),
    pick("Enemy Units Destroyed", number=4, group="Crusade::Battle Tallies"),
    pick("Sabre", pick("Keen", group="Weapon Modifications"), profile="Melee Weapons"),
    pick("Night Eyes", group=HONOURS + "Battle Traits", profile="Abilities"),
    pick("First Lantern", group=HONOURS + "Crusade Relics::Antiquity Relics"),
    pick("Limp", group="Crusade::Battle Scars"),
    pick("Old Compass", pts=15, group="Enhancements", profile="Abilities"),
    type="model",
    pts=80,
    filed=["Character", "Infantry"],
    customName="The Grey Aunt",
)
WARDENS = pick(
    "Pike Wardens [Legends]",
    pick("Warden Elder", type="model", pts=21, filed=["Character"]),
    pick("Warden", pick("Pike", number=9, profile="Melee Weapons"), type="model", number=9, pts=99),
    type="unit",
    filed=["Infantry"],
)
CRUSADE = roster(
    pick(
        "Order of Battle", pick("Supply Limit", number=1200), pick("Requisition Points", number=3)
    ),
    MARSHAL,
    forces=[{"selections": [WARDENS, pick("Dûn Crawler", type="model", pts=1100)]}],
    costs=[{"name": "pts", "value": TOTAL}],
)


def as_json(tree):
    return json.dumps({"roster": tree}, ensure_ascii=False).encode()


def as_xml(tree):
    namespaced = {**tree, "xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return ('<?xml version="1.0" encoding="UTF-8"?>\n' + element("roster", namespaced)).encode()


def element(tag, entry):
    attributes, inside = "", ""
    for key, value in entry.items():
        if key == "$text":
            inside += escape(value)
        elif isinstance(value, list):
            singular = "category" if key == "categories" else key[:-1]
            inside += f"<{key}>{''.join(element(singular, child) for child in value)}</{key}>"
        else:
            attributes += f" {key}={quoteattr(str(value))}"
    return f"<{tag}{attributes}>{inside}</{tag}>\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


TREES = {
    "ros": as_xml(CRUSADE),
    "rosz": zipped({"any name": as_xml(CRUSADE)}),
    "json": as_json(CRUSADE),
}


def priced(army):
    return [(unit.name, unit.points) for unit in army.units]
