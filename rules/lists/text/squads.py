"""Telling a unit's models from its wargear, in the lines beneath it."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from rules.engine.text import fold
from rules.lists import names
from rules.lists.text import labels, words
from rules.lists.text.lines import Line
from rules.lists.text.unit_lines import COUNTED, UnitLines

_SERGEANT = r"(?:brother-)?(?:sergeant|sergent|sargento|sergente|sgt\.?|feldwebel)"
_RANKED = re.compile(
    rf"(?:\w+ )?{_SERGEANT}(?: .*)?|(?:.* )?(?:{_SERGEANT}|champion|superior|prime|alpha|princeps"
    "|exarch|nob|leader|commander|chieftain|watchmaster|elder|apothecary|techmarine)"
)
_RANK_AND_FILE = re.compile(
    r"(?:legionar(?:y|ies)|legionnaires?|marines?|troopers?|guardsm[ae]n|veterans?|warriors?"
    r"|terminators?)$"
)
_NO_MODEL = re.compile(r"\b(?:wargear|options?|upgrades?|equipment|additional|extra|of the)\b")
_COLLECTIVE = {"squad", "squadron", "team", "unit", "mob", "pack", "brood", "legion"}
_EQUIPPED = re.compile(r" with | w/|[:,(\[]| [-–—] ", re.I)


def lost_indentation(units: Iterable[UnitLines]) -> bool:
    """Whether this is the app's export that bullets only the first of a model's weapons, flush."""
    return any(
        above.bullet and not below.bullet and above.depth == below.depth
        for unit in units
        for above, below in pairwise(filter(_is_multiplied, unit.details))
    )


class Squad:
    def __init__(self, name: str, lines: list[Line], *, flush: bool) -> None:
        self._name = fold(name)
        noun = re.split(" with | on | in ", self._name)[0]
        self._stems = [_stem(word) for word in noun.split() if word not in _COLLECTIVE]
        self._lines = lines
        self._holders = {above.number for above, below in pairwise(lines) if _holds(above, below)}
        outermost = min((line.depth for line in lines), default=0)
        top = [line for line in lines if line.depth == outermost]
        self.models = (_paired(top) if flush and not self._holders else []) or self._pick(top)

    def _pick(self, top: list[Line]) -> list[Line]:
        """The lines that carry wargear, and those that are named as models are."""
        carriers = {line.number for line in top if self._carries(line)}
        named = {line.number for line in top if self._is_named_as_a_model(line)}
        # Models come first, so a squad that opens with a name not known here has more of them.
        if not carriers and top and top[0].number not in named:
            return []
        return [line for line in top if line.number in carriers or line.number in named]

    def _carries(self, line: Line) -> bool:
        if not line.bullet or not (": " in line.text or line.number in self._holders):
            return False
        name, count = _model(line.text)
        is_transport = words.TRANSPORT.search(fold(name)) and not words.TRANSPORT.search(self._name)
        return not is_transport and (count is not None or not _NO_MODEL.search(fold(name)))

    def _is_named_as_a_model(self, line: Line) -> bool:
        name = fold(_model(line.text)[0])
        return not _NO_MODEL.search(name) and (has_rank(name) or self._is_rank_and_file(name))

    def _is_rank_and_file(self, name: str) -> bool:
        """Of "Pike Wardens", a Warden is a model and a Pike is not."""
        stems = [_stem(word) for word in name.split()]
        if stems and stems[-1:] == self._stems[-1:] and set(stems) <= set(self._stems):
            return True
        return bool(_RANK_AND_FILE.search(name))

    def count(self) -> int | None:
        counts = [self._number(line) for line in self.models]
        # With no "4x" among them, the lines may be bundles of weapons and not models.
        if not any(counts):
            return None
        # A list that writes "1x" counts every model so.
        return sum(count or (0 if 1 in counts else 1) for count in counts)

    def _number(self, line: Line) -> int | None:
        """With no "x", "9 Legionaries" are models and "2 magma cutters" are a bundle of weapons."""
        name, count = _model(line.text)
        return count if COUNTED.match(line.text) or self._is_rank_and_file(fold(name)) else None

    def wargear(self) -> Iterable[str]:
        models = {line.number for line in self.models}
        for line in self._lines:
            _, colon, carried = line.text.partition(": ")
            if colon:
                yield carried
            elif line.number in self._holders:
                continue
            elif line.number not in models or " with " in line.text:
                yield line.text

    def characters(self, inline: Sequence[str]) -> list[str]:
        """The models that have a rank, or else those that stand alone beside the rank and file."""
        every = [_model(text)[0] for text in (*inline, *(line.text for line in self._lines))]
        if ranked := [name for name in every if has_rank(fold(name))]:
            return names.unique(ranked)
        models = [(_model(line.text)[0], self._number(line), line) for line in self.models]
        many = [fold(name) for name, count, _ in models if count and count > 1]
        return names.unique(
            name
            for name, count, line in models
            if many and count in (None, 1) and self._stands_out(fold(name), line, many)
        )

    def _stands_out(self, name: str, line: Line, many: list[str]) -> bool:
        is_variant = any(_stem(name) == _stem(other) for other in many)
        is_equipped = re.search(" with | w/", line.text.partition(":")[0], re.I)
        return not (is_variant or is_equipped or len(name) < 3 or self._is_rank_and_file(name))


def _model(text: str) -> tuple[str, int | None]:
    """The name and number in a line such as "9x Warden w/ pike [90 pts]"."""
    return labels.without_count(_EQUIPPED.split(names.head(text), maxsplit=1)[0].strip())


def has_rank(folded: str) -> bool:
    return bool(_RANKED.fullmatch(folded)) and not _NO_MODEL.search(folded)


def _stem(word: str) -> str:
    return re.sub(r"(?:ers?|ies|y|e?s|e|z)$", "", word)


def _holds(above: Line, below: Line) -> bool:
    if not above.bullet or below.depth <= above.depth:
        return False
    counted = COUNTED.match(below.text)
    return bool(below.bullet or (counted and counted[2]))


def _is_multiplied(line: Line) -> bool:
    counted = COUNTED.match(line.text)
    return bool(counted and not counted[2])


def _paired(lines: list[Line]) -> list[Line]:
    """Each model's bullet is followed by that of its first weapon. An odd one is the unit's own."""
    models = []
    for bulleted, run in groupby(filter(_is_multiplied, lines), key=lambda line: bool(line.bullet)):
        if bulleted:
            bullets = list(run)
            models += bullets[len(bullets) % 2 :: 2]
    return models
