"""Telling which game a list is for. A game may refuse another's list, so doubt means unknown."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.engine.text import fold
from rules.lists.models import ListedGame
from rules.lists.names import fold_head, short, unique


class DetectedGame(NamedTuple):
    key: ListedGame
    name: str


UNKNOWN = DetectedGame("unknown", "")
_40K = DetectedGame("40k", "Warhammer 40,000")
_HERESY = DetectedGame("heresy", "The Horus Heresy")

_LEGIONS = (
    "dark angels|emperor's children|iron warriors|white scars|space wolves|imperial fists"
    "|night lords|blood angels|iron hands|world eaters|ultramarines|death guard|thousand sons"
    "|sons of horus|word bearers|salamanders|raven guard|alpha legion"
)
_40K_FACTIONS = (
    "adepta sororitas|adeptus mechanicus|aeldari|agents of the imperium|astra militarum"
    "|chaos knights|chaos space marines|craftworlds|deathwatch|drukhari|genestealer cults"
    "|grey knights|imperial agents|imperial knights|leagues of votann|necrons|orks|t'?au empire"
    "|empire t'au|tyranid(?:s|es|en|os|i)|black templars"
)
_HERESY_FACTIONS = "legiones astartes|solar auxilia|mechanicum|questoris household|sons of horus"
_FACTION = re.compile(
    f"{_LEGIONS}|{_40K_FACTIONS}|{_HERESY_FACTIONS}|space marines|adeptus custodes|chaos daemons"
)

# Several of these carry "Horus Heresy" or "40,000" in their full titles, so they are tried first.
_OTHERS = {
    "Age of Sigmar": r"age of sigmar|^general's regiment|^(?:battle formation|grand strategy)",
    "The Old World": r"warhammer:? the old world|old world builder|old-world-builder",
    "Legions Imperialis": "legions? imperialis",
    "Adeptus Titanicus": r"^adeptus titanicus(?::| 20)|\bbattlegroup\b.*titanicus",
    "Kings of War": "kings of war",
    "Kill Team": r"40,?000:? kill team|^kill team \(?20\d\d",
}
_SPIN_OFF = re.compile(r"imperialis|titanicus|kill team|apocalypse|\bepic\b|gothic|necromunda")
_NAMES = {
    _HERESY: r"horus heresy|age of darkness|\b30(?:k|,?000)\b"
    rf"|\b[ivx]{{1,5}} ?[:-] (?:{_LEGIONS})",
    _40K: r"\b(?:wh ?)?40(?:k|[,. ]?000)\b|(?:^|[(:] ?)(?:imperium|xenos|chaos|aeldari) - ",
}
_SIGNS = {
    _HERESY: r"^rites? of war|^allegiance\W+(?:loyalist|traitor)|crusade force organi[sz]ation"
    rf"|crusade primary detachment|^(?:high command|war-engine)s?\b|{_HERESY_FACTIONS}",
    _40K: rf"^(?:{_40K_FACTIONS})$|^(?:battleline|epic hero(?:es)?|other datasheets)\b"
    r"|^force dispositions?|^faction keyword|\b(?:strike force|incursion|onslaught) \(\d"
    r"|^e[sx]port.*(?:\bapp.{0,3} ?versi|versi.{0,12}\bapp)|^char\d+ ?:|^enhancements? ?:",
}


def is_faction(text: str) -> bool:
    return bool(_FACTION.fullmatch(fold_head(text)))


def of_system(system: str, catalogues: Iterable[str]) -> DetectedGame:
    """The game of a roster file, which nearly always names its system."""
    if not (name := short(system)):
        return of_text("", unique(catalogues))
    if not _SPIN_OFF.search(fold(name)):
        for game, pattern in _NAMES.items():
            if re.search(pattern, fold(name)):
                return game
    return DetectedGame("other", name)


def of_text(title: str, clues: Iterable[str]) -> DetectedGame:
    """Detect the game from a list's headings and other `clues`, or else from its title.

    A player may call a list anything, so the title comes last.
    """
    for texts, tables in ((clues, (_NAMES, _SIGNS)), ([title], (_NAMES,))):
        text = "\n".join(fold_head(line) for line in texts)
        for name, pattern in _OTHERS.items():
            if re.search(pattern, text, re.M):
                return DetectedGame("other", name)
        shown = {game for table in tables for game in table if re.search(table[game], text, re.M)}
        if shown:
            return shown.pop() if len(shown) == 1 else UNKNOWN
    return UNKNOWN
