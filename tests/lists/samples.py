"""One invented army, the Lantern Guard, as each format writes it."""

import io
import json
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

UNITS = [("Marshal Ysolde", 95), ("Pike Wardens", 120), ("Dûn Crawler", 1100)]
TOTAL = 1315

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


APP, TOURNAMENT, PLAIN = fixture("app.txt"), fixture("tournament.txt"), fixture("typed.txt")
EXPORTS = {
    "app": APP,
    "app in French": fixture("app-french.txt"),
    "app in German": fixture("app-german.txt"),
    "BattleScribe": fixture("battlescribe.txt"),
    "New Recruit": fixture("new-recruit.txt"),
    "tournament": TOURNAMENT,
    "ListForge": fixture("listforge.txt"),
    "pairs": fixture("pairs.txt"),
    "ruled": fixture("ruled.txt"),
    "slots": fixture("slots.txt"),
}
TEXTS = {**EXPORTS, "short": fixture("short.txt"), "plain": PLAIN}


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


def characters(army):
    return [unit.name for unit in army.units if unit.has("Character")]
