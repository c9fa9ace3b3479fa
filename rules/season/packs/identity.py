"""A pack has two forms, and this file turns each into the other.

As *written*, in a file or a form, its parts refer to one another by name. As *played*, they do so
by id, like every record, so that a rename changes nothing but the part's `name`.
"""

from collections.abc import Callable, Mapping
from functools import cache

from rules.engine.refusal import Refusal
from rules.season.packs.models import SORTS, Pack, PackAward, Part, Phase, Place, Sort, Term, Value
from rules.season.packs.names import key, quoted

Respell = Callable[[Sort, str], str]
"""Gives what to call a part of some sort instead."""


def with_parts(pack: Pack, change: Callable[[Sort, Part], Mapping[str, str]]) -> Pack:
    """A copy in which each part has the fields that `change` gives it."""
    parts: dict[str, list[Part]] = {
        sort: [part.edited(**change(sort, part)) for part in pack.parts(sort)] for sort in SORTS
    }
    return pack.edited(**parts)


def respelled_answers(pack: Pack, answers: Mapping[str, Value], to: Respell) -> dict[str, Value]:
    asks_a_place = {question.id for question in pack.questions if question.type == "place"}
    return {
        to("questions", asked): to("places", str(answer)) if asked in asks_a_place else answer
        for asked, answer in answers.items()
    }


def respelled_term(term: Term, to: Respell) -> Term:
    return term.edited(counter=to("counters", term.counter))


def _with_references(pack: Pack, to: Respell) -> Pack:
    """A copy with every reference to a part respelled."""
    held_by_alliances = pack.places_held_by == "alliance"

    def place(one: Place) -> Place:
        holder = to("alliances", one.holder) if held_by_alliances else one.holder
        links = tuple(to("places", other) for other in one.next_to)
        return one.edited(holder=holder, next_to=links)

    def award(one: PackAward) -> PackAward:
        return one.edited(
            for_each=one.for_each and respelled_term(one.for_each, to),
            counter=to("counters", one.counter),
            rank_by=to("counters", one.rank_by),
            at=to("questions", one.at),
            amount=to("questions", one.amount) if isinstance(one.amount, str) else one.amount,
            answers=respelled_answers(pack, one.answers, to),
        )

    def phase(one: Phase) -> Phase:
        notes = [note.edited(alliance=to("alliances", note.alliance)) for note in one.notes]
        return one if isinstance(one.note, str) else one.edited(note=notes)

    return pack.edited(
        places=[*map(place, pack.places)],
        awards=[*map(award, pack.awards)],
        phases=[*map(phase, pack.phases)],
        questions=[one.edited(next_to=to("questions", one.next_to)) for one in pack.questions],
        score=[respelled_term(one, to) for one in pack.score],
        tiebreak=[respelled_term(one, to) for one in pack.tiebreak],
        requisitions=[one.edited(counter=to("counters", one.counter)) for one in pack.requisitions],
    )


def present_names(pack: Pack) -> Respell:
    """Turns the id of any of a played pack's parts into its name."""
    names = cache(pack.names)
    return lambda sort, id: id and names(sort)[id]


def written(pack: Pack, names: Respell | None = None) -> Pack:
    """A played pack as an organiser would write it, with its present names or else these."""
    name = names or present_names(pack)
    pack = _with_references(pack, name).edited(removed={})
    return with_parts(pack, lambda sort, p: {"name": name(sort, p.id), "kept_as": "", "was": ""})


def renamed(pack: Pack, sort: Sort, new_names: Mapping[str, str]) -> Pack:
    """A written pack in which some parts of one sort have new names, and say what they were."""

    def to(of: Sort, name: str) -> str:
        return new_names.get(name, name) if of == sort else name

    def change(of: Sort, part: Part) -> dict[str, str]:
        name = to(of, part.name)
        return {} if name == part.name else {"name": name, "was": part.name}

    return with_parts(_with_references(pack, to), change)


def forerunners(old: Pack, new: Pack, sort: Sort) -> dict[str, Part]:
    """By name, the part of `old` that each of a written pack's is: by its `was`, or else name."""
    unclaimed = {key(part.name): part for part in old.parts(sort)}
    found = {}
    for part in new.parts(sort):
        if key(part.was) in unclaimed:
            found[part.name] = unclaimed.pop(key(part.was))
    for part in new.parts(sort):
        if part.name not in found and key(part.name) in unclaimed:
            found[part.name] = unclaimed.pop(key(part.name))
    return found


def played(pack: Pack, old: Pack | None, position: int) -> Pack:
    """A checked pack as it is played in place of `old`, from a position that no other pack has."""
    old = old or Pack(name=pack.name, system=pack.system)
    before = {sort: forerunners(old, pack, sort) for sort in SORTS}
    ids: dict[Sort, dict[str, str]] = {}
    removed = {}
    for sort in SORTS:
        known = old.names(sort)
        taken = set(map(key, known))
        ids[sort] = {name: part.id for name, part in before[sort].items()}
        kept = set(ids[sort].values())
        if gone := {id: name for id, name in known.items() if id not in kept}:
            removed[sort] = gone
        for part in pack.parts(sort):
            if part.name not in ids[sort]:
                ids[sort][part.name] = _unused(part.name, taken, position)
    _check_currencies(pack, ids["counters"])

    def identity(sort: Sort, part: Part) -> dict[str, str]:
        id, earlier = ids[sort][part.name], before[sort].get(part.name, part)
        was = earlier.was if earlier.name == part.name else earlier.name
        return {"kept_as": "" if id == part.name else id, "was": was}

    by_id = _with_references(pack, lambda sort, name: ids[sort].get(name, name))
    return with_parts(by_id, identity).edited(removed=removed)


def _unused(name: str, taken: set[str], position: int) -> str:
    """Take a new part's id: its name, unless another part of its sort has ever had that id."""
    id = name
    while key(id) in taken:
        id, position = f"{name} #{position}", position + 1
    taken.add(key(id))
    return id


def _check_currencies(pack: Pack, counter_ids: Mapping[str, str]) -> None:
    """A counter that began under a currency's name would be taken for that currency."""
    paid = {one.counter for one in pack.awards} | {one.counter for one in pack.requisitions}
    for name, id in counter_ids.items():
        if id in paid and id not in counter_ids:
            raise Refusal(
                f"{quoted(name)} began as {quoted(id)}, which the pack also uses for the game's "
                "own currency, so make it a new counter."
            )
