"""Checking a pack's counters, places, questions and notes."""

from rules.engine.people import unmarked
from rules.engine.refusal import Refusal
from rules.engine.text import listed, tidy
from rules.season.packs import limits, names
from rules.season.packs.models import ANY, US, Counter, Pack, PackQuestion, Place
from rules.season.packs.names import Names, entry, key, quoted


def check_counters(pack: Pack) -> None:
    deciding = ""
    for number, counter in enumerate(pack.counters, 1):
        where = entry("counter", number, counter.name)
        if problem := _range_problem(counter) or _holding_problem(pack, counter):
            raise Refusal(f"{where} {problem}.")
        if counter.holds_at and deciding:
            raise Refusal(f"{where} has holds_at and {deciding} has too, so keep it on just one.")
        if counter.holds_at:
            deciding = quoted(counter.name)


def _range_problem(counter: Counter) -> str:
    if counter.max is not None and counter.max < counter.min:
        return "has a max below its min, so raise the max"
    if counter.start < counter.min:
        return f"starts at {counter.start:,}, below its min, so give it a higher start"
    if counter.max is not None and counter.start > counter.max:
        return f"starts at {counter.start:,}, above its max, so give it a lower start"
    if counter.holds_at and counter.max is not None and counter.holds_at > counter.max:
        return "has a holds_at above its max, which nobody could reach, so lower it"
    if counter.holds_at and counter.holds_at <= counter.start:
        return "has a holds_at that everyone starts on, so raise it"
    if (counter.tug or counter.pool) and (counter.start or counter.min):
        return "is fought over from 0, so leave out its start and min"
    return ""


def _holding_problem(pack: Pack, counter: Counter) -> str:
    contests = [word for word in ("holds_at", "tug", "pool") if getattr(counter, word)]
    if len(contests) > 1 and counter.pool:
        return f"has {listed(contests)}, so keep just one of them"
    if len(contests) > 1 and counter.reset:
        return "has tug and holds_at, so leave out reset, which would empty the map"
    if contests and not counter.per_place:
        return f"has {contests[0]}, which works place by place, so add per_place = true"
    if counter.holder == "alliance" and not pack.alliances:
        return "is held by alliances and the pack has none, so name the alliances first"
    if counter.per_place and not pack.places:
        return "is per_place and the pack has no places, so add the places first"
    if counter.per_place and counter.holder == "unit":
        return "is per_place, which a unit's counter can't be, so give it to rosters"
    return ""


def kinds_of(pack: Pack) -> Names:
    """The kinds that places start with, and those that can be built."""
    kinds = [*(place.kind for place in pack.places), *(tidy(a.build) for a in pack.awards)]
    spellings: dict[str, str] = {}
    return Names("kind of place", (spellings.setdefault(key(k), k) for k in kinds if k))


def with_places(pack: Pack) -> Pack:
    known = Names("place", (place.name for place in pack.places))
    alliances = Names("alliance", pack.alliance_ids) if pack.places_held_by == "alliance" else None
    kinds: dict[str, str] = {}
    hexes: dict[tuple[int, int], str] = {}
    places = []
    for number, place in enumerate(pack.places, 1):
        where = entry("place", number, place.name)
        kind = place.kind and names.checked_name(place.kind, where, "kind")
        if key(kind) == ANY:
            raise Refusal(f"{where} has the kind “any”, which means every kind, so rename it.")
        if place.hex and hexes.setdefault(place.hex, place.name) != place.name:
            raise Refusal(f"{where} is on the hex of {quoted(hexes[place.hex])}, so move one.")
        holder = place.holder and names.checked_name(place.holder, where, "holder", limits.HOLDER)
        if holder == unmarked(place.holder):  # A roster with a namesake refers to its player.
            holder = place.holder
        kind = kinds.setdefault(key(kind), kind)
        holder = alliances.find(holder, where) if alliances and holder else holder
        note, links = names.checked_text(place.note, where), _links(place, known, where)
        places.append(place.edited(kind=kind, holder=holder, note=note, next_to=links))
    return pack.edited(places=places)


def _links(place: Place, known: Names, where: str) -> tuple[str, ...]:
    if place.hex and place.next_to:
        raise Refusal(f"{where} has both hex and next_to, so keep just one of them.")
    links = tuple(dict.fromkeys(known.find(other, where) for other in place.next_to))
    if place.name in links:
        raise Refusal(f"{where} is next_to itself, so take it out of that list.")
    return links


def with_questions(pack: Pack) -> Pack:
    kinds = kinds_of(pack)
    questions: list[PackQuestion] = []
    for number, question in enumerate(pack.questions, 1):
        where = entry("ask", number, question.name)
        if key(question.next_to) == US and US not in (key(one.name) for one in pack.questions):
            question = question.edited(next_to="", next_to_us=True)
        if problem := _question_problem(pack, question):
            raise Refusal(f"{where} {problem}.")
        names.check_count(question.options, limits.ENTRIES, "options", where)
        options = names.distinct_names(question.options, "option", where)
        kind = question.kind and kinds.find(question.kind, where)
        anchor = question.next_to and _anchor(pack, question, where)
        questions.append(question.edited(options=options, kind=kind, next_to=anchor))
    _check_no_circle(questions)
    return pack.edited(questions=questions)


def _question_problem(pack: Pack, question: PackQuestion) -> str:
    if question.type == "choice" and len(question.options) < 2:
        return "is a choice, so give it two options or more"
    if question.type != "choice" and question.options:
        return 'has options, so make it type = "choice"'
    if question.sizes and len(question.sizes) != len(question.options):
        return "needs one size for each option of a choice, so correct its sizes"
    if question.sizes != sorted({*question.sizes}):
        return "has its sizes out of order, so list them and the options from small to large"
    if question.max and question.type != "number":
        return 'has a max, so make it type = "number"'
    return _place_question_problem(pack, question)


def _place_question_problem(pack: Pack, question: PackQuestion) -> str:
    if question.type != "place" and question.held:
        return 'has held, so make it type = "place"'
    if question.type != "place" and (question.reads_the_map or question.next_to):
        return 'has a kind or next_to, so make it type = "place"'
    if question.shared and (question.next_to_us or {*question.held} - {"nobody"}):
        return "offers each side its own places, so leave out shared"
    if question.type == "place" and not pack.places:
        return "asks for a place and the pack has none, so add the places first"
    if (question.next_to or question.next_to_us) and not pack.has_adjoining_places:
        return "has next_to and no places adjoin, so give them each a hex or next_to"
    return ""


def _anchor(pack: Pack, question: PackQuestion, where: str) -> str:
    asked = {other.name: other for other in pack.questions if other.type == "place"}
    anchor = asked[Names("place question", asked).find(question.next_to, where)]
    if question.shared and not anchor.shared:
        raise Refusal(f"{where} is shared and {quoted(anchor.name)} is not, so share both.")
    return anchor.name


def _check_no_circle(questions: list[PackQuestion]) -> None:
    anchors = {question.name: question.next_to for question in questions}
    for number, question in enumerate(questions, 1):
        anchor = question.next_to
        for _ in questions:
            if anchor == question.name:
                where = entry("ask", number, question.name)
                raise Refusal(f"{where} is next_to its own answer, so name another question.")
            anchor = anchors.get(anchor, "")


def with_notes(pack: Pack) -> Pack:
    alliances = Names("alliance", pack.alliance_ids)
    phases = []
    for number, phase in enumerate(pack.phases, 1):
        where = entry("phase", number, phase.name)
        if isinstance(phase.note, str):
            phases.append(phase.edited(note=names.checked_text(phase.note, where)))
            continue
        names.check_count(phase.note, limits.ENTRIES, "notes", where)
        notes = []
        for note in phase.note:
            text = names.checked_text(note.text, where)
            alliance = note.alliance and alliances.find(note.alliance, where)
            notes.append(note.edited(text=text, alliance=alliance))
        if number == 1 and any(note.led for note in notes):
            raise Refusal(f"{where} has a note for who led and no phase before it, so move it.")
        phases.append(phase.edited(note=notes))
    return pack.edited(phases=phases)
