"""The map, as the data that map.typ draws for the channel and for the book."""

from collections import Counter
from pathlib import Path

from bot.printing import map_layout
from bot.printing.typesetting import Data, png
from rules.season.standings.atlas import Atlas, MapSide, Site

_KIND_SIGNS = "●▲■◆★▼♦♣♠♥"
_MOST_AS_A_TABLE = 6


def _side(side: MapSide) -> Data:
    return {"name": side.name, "initials": side.initials, "number": side.number}


def _signs(atlas: Atlas) -> dict[str, str]:
    """A sign for each kind of place but the commonest, which is told by having none."""
    kinds = Counter(site.kind for site in atlas.sites)
    plain = "" if "" in kinds else kinds.most_common(1)[0][0]
    return dict(zip(sorted(kinds.keys() - {plain}), _KIND_SIGNS, strict=False))


def _site(site: Site, spot: map_layout.Spot, sign: str) -> Data:
    return {
        **spot._asdict(),
        "name": site.place.name,
        "label": site.label,
        "title": site.title,
        "kind": site.kind,
        "sign": sign,
        "holder": site.holder and _side(site.holder),
        "news": site.news,
        "attacked": site.attacked,
        "figures": {
            counter: [_side(side) | {"figure": figure} for side, figure in figures.items()]
            for counter, figures in site.figures.items()
        },
    }


def data(atlas: Atlas, counter: str = "") -> Data:
    """A place has room for the figures of one counter: the first, unless another is named."""
    places = [site.place for site in atlas.sites]
    spots, signs, held = map_layout.spots(places), _signs(atlas), atlas.held
    counted = {side for site in atlas.sites for by in site.figures.values() for side in by}
    sides = sorted({*held, *counted}, key=lambda side: (-held[side], side.number))
    return {
        "width": map_layout.WIDTH,
        "height": map_layout.bottom(spots),
        "sites": [_site(s, spots[s.place.id], signs.get(s.kind, "")) for s in atlas.sites],
        "links": [[spots[end]._asdict() for end in link] for link in map_layout.links(places)],
        "sides": [_side(side) | {"held": held[side]} for side in sides],
        "signs": signs,
        "counter": counter or next(iter(atlas.counters), ""),
        "as_table": is_a_table(atlas),
    }


def is_a_table(atlas: Atlas) -> bool:
    """A few places with no geography are drawn as rows, which have room for every counter."""
    loose = not any(site.place.hex or site.place.next_to for site in atlas.sites)
    return loose and len(atlas.sites) <= _MOST_AS_A_TABLE


def picture(folder: Path, atlas: Atlas, counter: str = "") -> bytes:
    return png("map_picture", data(atlas, counter), folder)
