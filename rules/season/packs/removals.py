"""What loading one pack over another would take from a campaign."""

from rules.campaign.system import AnySystem
from rules.season.packs.models import Pack
from rules.season.packs.names import key
from rules.season.packs.preview import award_text, first_few, table_names, term_text


def removals(old: Pack, new: Pack, system: AnySystem) -> list[str]:
    """What a campaign would lose by changing its pack, a line for each sort of thing."""
    lines, after = [], _contents(new, system)
    for label, before in _contents(old, system).items():
        kept_names = set(map(key, after[label]))
        if gone := [name for name in dict.fromkeys(before) if key(name) not in kept_names]:
            lines.append(f"{label}: {first_few(gone)}")
    now = {key(counter.name): counter for counter in new.counters}
    for was in old.counters:
        kept = now.get(key(was.name), was)
        if (kept.holder, kept.per_place) != (was.holder, was.per_place):
            lines.append(f"What each {was.holder} has of {was.name}, which is kept another way")
    if old.places and new.places and old.places_held_by != new.places_held_by:
        lines.append(f"Each {old.places_held_by}'s hold on its places")
    return lines


def _contents(pack: Pack, system: AnySystem) -> dict[str, list[str]]:
    return {
        "Alliances": [alliance.name for alliance in pack.alliances],
        "Counters": [counter.name for counter in pack.counters],
        "Places": [place.name for place in pack.places],
        "Phases": [phase.name for phase in pack.phases],
        "Questions": [question.name for question in pack.questions],
        "Claims": pack.claims,
        "Orders": pack.orders,
        "Future awards": [f"“{award_text(pack, a)}”" for a in pack.awards if not a.asked_by],
        "Scoring": [term_text(term) for term in [*pack.score, *pack.tiebreak]],
        "Tables": table_names(pack, system),
        "Requisitions": [requisition.name for requisition in pack.requisitions],
    }
