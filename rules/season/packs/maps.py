"""Hex maps, and which places adjoin. A hex is `(q, r)`: its column, and its axial row."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from rules.engine.refusal import Refusal
from rules.season.packs import limits
from rules.season.packs.models import Place

_STEPS = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
MOST_COLUMNS = len(ascii_uppercase)
MOST_RINGS = 12
"""That many rings make 469 hexes."""


def hex_grid(columns: int, rows: int) -> list[Place]:
    """A rectangle, with A1 at its top left."""
    if not (1 <= columns <= MOST_COLUMNS and 1 <= columns * rows <= limits.PLACES):
        raise Refusal(
            f"A map has 1 to {MOST_COLUMNS} columns and 1 to {limits.PLACES} hexes, "
            "so choose another size."
        )
    return _lettered([(q, row - q // 2) for row in range(rows)] for q in range(columns))


def hex_rings(rings: int) -> list[Place]:
    """One hex and the rings around it: 7 hexes, then 19, 37, 61."""
    if not 1 <= rings <= MOST_RINGS:
        raise Refusal(f"A round map has 1 to {MOST_RINGS} rings, so choose another size.")
    span = range(-rings, rings + 1)
    return _lettered([(q, r) for r in span if abs(q + r) <= rings] for q in span)


def _lettered(columns: Iterable[list[tuple[int, int]]]) -> list[Place]:
    return [
        Place(name=f"{letter}{number}", hex=hex)
        for letter, column in zip(ascii_uppercase, columns, strict=False)
        for number, hex in enumerate(column, 1)
    ]


def adjoining(places: Sequence[Place], ids: Iterable[str]) -> list[str]:
    """The places next to any of these, in the pack's order. `next_to` holds both ways."""
    wanted = set(ids)
    centres = [place for place in places if place.id in wanted]
    hexes = {(p.hex[0] + q, p.hex[1] + r) for p in centres if p.hex for q, r in _STEPS}
    linked = {name for place in centres for name in place.next_to}
    return [
        place.id
        for place in places
        if place.hex in hexes or place.id in linked or not wanted.isdisjoint(place.next_to)
    ]
