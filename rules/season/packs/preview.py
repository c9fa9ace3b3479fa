"""A pack in plain words."""

from collections import Counter as Tally
from collections.abc import Iterable, Mapping

from rules.campaign.documents import Settings
from rules.campaign.system import AnySystem
from rules.engine.sheets import Block
from rules.engine.text import count, listed, signed
from rules.season.packs import models
from rules.season.packs.models import ANY, ByResult, Counter, Pack, PackAward, Phase

_MOST_NAMED = 12
_WRAPPING = ("Counters", "Questions", "After a battle", "Claims", "Orders", "As a phase ends")
"""These sections get bullets, or on a phone their lines would run into one another."""
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_RESULTS = {"won": "a win", "draw": "a draw", "lost": "a loss"}
_HELD = {"us": "the side itself", "enemy": "an enemy", "nobody": "nobody"}
_SCORES_MEAN = {
    "for": "“Scores for” adds up a side's own scores in its battles.",
    "difference": "“Score difference” is a side's own scores, less its best enemy's each time.",
}


def preview(pack: Pack, system: AnySystem) -> list[Block]:
    """What a written pack does, a block for each part that it has."""
    awards = pack.awards
    sections = {
        "Alliances": _alliances([alliance.name for alliance in pack.alliances]),
        "Phases": [line for phase in pack.phases for line in _phase(phase, system)],
        "Places": _places(pack),
        "Counters": [_counter(pack, counter) for counter in pack.counters],
        "Questions": [_question(question) for question in pack.questions],
        "After a battle": [award_text(pack, a) for a in awards if a.after_battle],
        "Claims": [f"{a.claim}: {award_text(pack, a)}" for a in awards if a.claim],
        "Orders": [f"{a.order}: {award_text(pack, a)}" for a in awards if a.order],
        "As a phase ends": _phase_ends(pack),
        "Standings": _standings(pack),
        "House rules": setting_lines(system.settings, pack.settings),
        "Tables": _tables(pack, system),
        "Requisitions": [
            *(f"{name} is switched off" for name in pack.requisitions_off),
            *map(_requisition, pack.requisitions),
        ],
    }
    for heading in _WRAPPING:
        sections[heading] = [f"• {line}" for line in sections[heading]]
    blocks = [Block(heading, lines) for heading, lines in sections.items() if lines]
    return [Block(pack.name, pack.about.splitlines()), *blocks]


def first_few(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return f"{', '.join(names[:_MOST_NAMED])} and {len(names) - _MOST_NAMED} more"


def _alliances(names: list[str]) -> list[str]:
    if len(names) == 1:
        return [f"Only one: {names[0]}"]
    return [listed(names)] if names else []


def setting_title(settings: type[Settings], name: str) -> str:
    return settings.model_fields[name].title or name


def setting_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return f"{value:,}"
    return models.NOT_SET if value is None else str(value)


def setting_lines(settings: type[Settings], values: Mapping[str, object]) -> list[str]:
    return [f"{setting_title(settings, n)}: {setting_text(value)}" for n, value in values.items()]


def labelled(label: str, text: object) -> str:
    """A question's own mark stands in for the colon."""
    return f"{label} {text}" if label.endswith(("?", ":")) else f"{label}: {text}"


def _phase(phase: Phase, system: AnySystem) -> list[str]:
    details = [*setting_lines(system.settings, phase.settings), *map(_note, phase.notes)]
    return [phase.name, *(f"– {detail}" for detail in details)]


def _note(note: models.PhaseNote) -> str:
    lead = {None: "", True: "after leading", False: "after not leading"}[note.led]
    whom = ", ".join(filter(None, [note.alliance, lead]))
    text = " ".join(note.text.split())
    return f"{whom[0].upper()}{whom[1:]}: {text}" if whom else text


def _counted(names: Iterable[str]) -> list[str]:
    return [f"{name} ({times})" for name, times in Tally(names).items() if name]


def _places(pack: Pack) -> list[str]:
    places = pack.places
    if not places:
        return []
    size = count(len(places), "place")
    if all(place.hex for place in places):
        size = count(len(places), "hex", "hexes")
    lines = [f"{size}: {first_few([place.name for place in places])}"]
    if kinds := _counted(place.kind for place in places):
        lines.append(f"Kinds: {first_few(kinds)}")
    if held := _counted(place.holder for place in places):
        whose = "" if pack.places_held_by == "alliance" else ", by rosters of these names"
        lines.append(f"Held at the start{whose}: {first_few(held)}")
    if safe := [place.name for place in places if place.safe]:
        lines.append(f"Safe from enemies: {first_few(safe)}")
    if linked := {name for p in places if p.hex or p.next_to for name in (p.name, *p.next_to)}:
        apart = [place.name for place in places if place.name not in linked]
        lines += [f"Next to no other: {first_few(apart)}"] if apart else []
    return lines


def _counter(pack: Pack, counter: Counter) -> str:
    whom = "player" if counter.holder == "roster" else counter.holder
    lost = any(one < 0 for a in pack.awards if a.counter == counter.name for one in a.figures)
    parts = [f"for each {whom}" + (" at each place" if counter.per_place else "")]
    if counter.start:
        parts.append(f"starts at {counter.start:,}")
    if counter.min or lost:
        parts.append(f"never below {counter.min:,}")
    if counter.max is not None:
        parts.append(f"at most {counter.max:,}")
    if counter.reset:
        parts.append("starts again each phase")
    if counter.holds_at and counter.tug:
        parts.append(f"a side holds the place only while it has {counter.holds_at:,}")
    elif counter.holds_at:
        parts.append(f"the first to {counter.holds_at:,} holds the place until another is higher")
    if counter.tug:
        parts.append("a gain first cancels the opponent's")
    if counter.pool:
        parts.append(f"shares of {counter.pool:,}, won from the unclaimed and then the opponent")
    return f"{counter.name}: {'; '.join(parts)}"


def _question(question: models.PackQuestion) -> str:
    answer = listed(question.options, "or") or f"a {question.type}"
    if question.kind:
        answer += f" ({question.kind})"
    if question.next_to:
        answer += f" next to “{question.next_to}”"
    if question.next_to_us:
        answer += " next to the side's own"
    if question.held:
        answer += f", held by {listed((_HELD[whom] for whom in question.held), 'or')}"
    if question.max:
        answer += f" up to {question.max:,}"
    if question.sizes:
        answer += ", going by the muster's size if there is one"
    if question.shared:
        answer += ", one answer for both sides"
    return labelled(question.name, answer)


def _phase_ends(pack: Pack) -> list[str]:
    lines = [award_text(pack, award) for award in pack.awards if award.rank_by]
    if lines:
        lines.append("Tied sides all drop one position. A side on 0 gets nothing.")
    return [*lines, *(award_text(pack, award) for award in pack.awards if award.for_each)]


def award_text(pack: Pack, award: PackAward) -> str:
    parts = [_payment(award)]
    counter = pack.counter(award.counter)
    if counter and counter.holder == "unit":
        parts.append("to each unit that the player names")
    conditions = [_condition(name, value) for name, value in award.answers.items()]
    if award.margin_over is not None:
        conditions.insert(0, f"won by more than {award.margin_over:,}")
    if award.after_battle and award.margin_over is None and isinstance(award.amount, int):
        parts.append("whatever the result")
    if award.take and any(a.attack and a.asked_by == award.asked_by for a in pack.awards):
        conditions.append("no battle arises")
    if conditions:
        parts.append(f"if {listed(conditions)}")
    if award.phases:
        parts.append(f"in {listed(pack.phases[int(n) - 1].name for n in award.phases)}")
    if award.first:
        times = "once" if award.first == 1 else f"the first {award.first:,} times"
        parts.append(f"{times} for each player in a phase")
    ranked = pack.counter(award.rank_by)
    if ranked and ranked.per_place:
        parts.append("at each place")
    return ", ".join(parts)


def _payment(award: PackAward) -> str:
    amount = award.amount
    if award.for_each and isinstance(amount, int):
        return _income(award, award.for_each, amount)
    if award.by_score:
        each = f"every {award.per:,} points" if award.per > 1 else "each point"
        return f"{_paid(award, 1)} for {each} of the side's own score"
    if isinstance(amount, str):
        each = f"for every {award.per:,} of" if award.per > 1 else "for each of"
        return f"{_paid(award, 1)} {each} “{amount}”"
    if isinstance(amount, int):
        cost = f"Costs {-(amount // award.per):,} {award.counter}{_at(award)}"
        return cost if award.is_price else _paid(award, amount // award.per)
    if isinstance(amount, ByResult):
        figures = {_RESULTS[r]: getattr(amount, r) // award.per for r in award.results}
        if not award.counter:
            return listed(f"{_paid(award, n)} for {result}" for result, n in figures.items() if n)
        by_result = listed(f"{signed(n)} for {result}" for result, n in figures.items())
        return f"{award.counter}{_at(award)}: {by_result}"
    if award.take:
        return f"The most {award.rank_by} takes the place"
    by_position = listed(
        f"{signed(figure // award.per)} for {_ordinal(position)}"
        for position, figure in enumerate(amount, 1)
        if figure // award.per
    )
    return f"{award.counter}: {by_position or 'nothing for any position'} in {award.rank_by}"


def _income(award: PackAward, each: models.Term, amount: int) -> str:
    if award.per > 1:
        counted = term_name(each) if each.worth == 1 else f"{term_name(each)} × {each.worth:,}"
        return f"{_paid(award, amount)} for every {award.per:,} of a side's {counted}"
    paid = _paid(award, amount * each.worth)
    if each.places:
        return f"{paid} for each {'place' if each.places == ANY else each.places} held"
    return f"{paid} for each of a side's {term_name(each)}"


def _ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{_ENDINGS.get(last, 'th')}"


def _paid(award: PackAward, amount: int) -> str:
    if award.attack:
        return f"Attack the place given as “{award.at}”"
    if award.build:
        return f"The place given as “{award.at}” becomes “{award.build}”"
    if award.take == "pick":
        return f"Pick {count(amount, 'place')} to take"
    if award.take:
        return f"Take the place given as “{award.at}”"
    return f"{signed(amount)} {award.counter}{_at(award)}"


def _at(award: PackAward) -> str:
    return f" at “{award.at}”" if award.at else ""


def _condition(name: str, value: models.Value) -> str:
    if isinstance(value, bool):
        return f"“{name}” is ticked" if value else f"“{name}” is not ticked"
    return f"“{name}” is {value}"


def _standings(pack: Pack) -> list[str]:
    if not pack.score:
        return ["By wins, then draws"]
    whom = "Alliances" if pack.ranks == "alliance" else "Players"
    lines = [f"{whom} score {listed(map(term_text, pack.score))}"]
    if pack.tiebreak:
        lines.append(f"Ties go by {', then '.join(map(term_text, pack.tiebreak))}")
    words = dict.fromkeys(term.scores for term in (*pack.score, *pack.tiebreak))
    lines += [_SCORES_MEAN[word] for word in words if word]
    if pack.counts_scores:
        lines.append("A battle counts 0 for that, unless its score is given.")
    return lines


def term_name(term: models.Term) -> str:
    """What an entry of the score counts, as a label for its figure."""
    if term.scores:
        return "score difference" if term.scores == "difference" else "scores for"
    if term.places:
        return "places held" if term.places == ANY else f"{term.places} places held"
    if term.at_least:
        return f"{term.kind} places with {term.counter} {term.at_least:,} or more".lstrip()
    return f"{term.counter} at each {term.kind}" if term.kind else term.counter


def term_text(term: models.Term) -> str:
    place = term.kind or ("place" if term.places in ("", ANY) else term.places)
    if term.places:
        return f"{term.worth:,} for each {place} held"
    if term.at_least:
        return f"{term.worth:,} for each {place} with {term.counter} {term.at_least:,} or more"
    return term_name(term) if term.worth == 1 else f"{term.worth:,} × {term_name(term)}"


def table_names(pack: Pack, system: AnySystem) -> list[str]:
    names = {table.id: table.name for table in system.all_tables}
    return [name if table.beside else names.get(name, name) for name, table in pack.tables.items()]


def _tables(pack: Pack, system: AnySystem) -> list[str]:
    lines = []
    for name, table in zip(table_names(pack, system), pack.tables.values(), strict=True):
        parts = [count(len(table.rows), "row"), *_for_whom(table)]
        if not table.numbered:
            parts.append("rolled evenly")
        if table.beside == models.NOTHING:
            parts.append("for /roll table")
        lines.append(f"{name}: {', '.join(parts)}")
    return lines


def _for_whom(limited: models.ForKeywords) -> list[str]:
    sides = (("for", limited.keywords), ("not for", limited.without))
    return [f"{word} {listed(keywords, 'or')}" for word, keywords in sides if keywords]


def _requisition(requisition: models.PackRequisition) -> str:
    if requisition.cost is None:
        return f"{requisition.name}: the player types its cost in {requisition.counter}"
    return f"{requisition.name}: {requisition.cost:,} {requisition.counter}"
