"""Checking what a pack pays, and how it scores."""

from rules.campaign.system import AnySystem
from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.season.packs.check_entries import kinds_of
from rules.season.packs.game_rules import currency, payable
from rules.season.packs.models import ANY, ByResult, Pack, PackAward, PackQuestion, Term, Value
from rules.season.packs.names import Names, checked_name, entry, key, quoted

_NOT_AT_PHASE_END = ("claim", "at", "answers", "margin_over", "first")


def with_awards(pack: Pack, system: AnySystem) -> Pack:
    claims: dict[str, str] = {}
    places = Names("place", (place.name for place in pack.places))
    phases = Names("phase", (phase.name for phase in pack.phases))
    awards = []
    for number, award in enumerate(pack.awards, 1):
        where = entry("award", number, award.counter)
        claim = award.claim and checked_name(award.claim, where, "claim")
        amount = award.amount
        if isinstance(amount, str):
            if not any(map(str.isalpha, amount)) and amount not in (q.name for q in pack.questions):
                raise Refusal(
                    f"{where} has its amount in quotes, so write it as in 3 "
                    "or { won = 3, draw = 1, lost = 0 }."
                )
            amount = _question(pack, amount, where, "number").name
        tidied = {
            "counter": award.counter and payable(pack, system, award.counter, where),
            "at": award.at and _question(pack, award.at, where, "place").name,
            "amount": amount,
            "answers": _answers(pack, award, places, where),
            "phases": sorted({_phase(phases, phase, where) for phase in award.phases}),
            "claim": claims.setdefault(key(claim), claim),
            "rank_by": award.rank_by and _counter(pack, system, award.rank_by, where),
        }
        awards.append(award.model_copy(update=tidied))
        if problem := _award_problem(pack, awards[-1]):
            raise Refusal(f"{where} {problem}.")
    return pack.model_copy(update={"awards": awards})


def _counter(pack: Pack, system: AnySystem, typed: str, where: str) -> str:
    counters = Names("counter", (counter.name for counter in pack.counters))
    if counters.get(typed) is None and currency(system, typed):
        raise Refusal(
            f"{where} ranks by {quoted(typed)}, which the game keeps and players spend, "
            "so use a counter of the pack's."
        )
    return counters.find(typed, where)


def _question(pack: Pack, typed: str, where: str, wanted: str = "") -> PackQuestion:
    questions = {question.name: question for question in pack.questions}
    question = questions[Names("question", questions).find(typed, where)]
    if wanted and question.type != wanted:
        raise Refusal(
            f"{where} needs a {wanted} and {quoted(question.name)} is a {question.type}, "
            f"so name a {wanted} question."
        )
    return question


def _answers(pack: Pack, award: PackAward, places: Names, where: str) -> dict[str, Value]:
    answers: dict[str, Value] = {}
    for typed, value in award.answers.items():
        question = _question(pack, typed, where)
        name = quoted(question.name)
        if question.name in answers:
            raise Refusal(f"{where} has two answers to {name}, so make them two awards.")
        if question.type == "tick" and not isinstance(value, bool):
            raise Refusal(f"{where} reads the tick {name}, so write true or false, unquoted.")
        if question.type == "number" and type(value) is not int:
            raise Refusal(f"{where} reads the number {name}, so write a whole number, unquoted.")
        if question.type == "choice":
            value = Names("option", question.options, owner=name).find(str(value), where)
        if question.type == "place":
            value = places.find(str(value), where)
        answers[question.name] = value
    return answers


def _phase(phases: Names, phase: int | str, where: str) -> int:
    names = phases.names
    if isinstance(phase, str):
        return names.index(phases.find(phase, where)) + 1
    if not 1 <= phase <= len(names):
        raise Refusal(
            f"{where} names phase {str(phase)[:9]} and the pack has {count(len(names), 'phase')}, "
            "so correct the number or add the phase."
        )
    return phase


def _award_problem(pack: Pack, award: PackAward) -> str:
    if award.counter and award.take:
        return "has both counter and take, so make them two awards"
    if not award.counter and not award.take:
        return "pays nothing, so give it a counter or a take"
    if award.take and not pack.places:
        return "takes a place and the pack has none, so add the places first"
    if award.take and min(award.figures, default=0) < 0:
        return "takes fewer than no places, so make its amount 0 or more"
    if award.counter and not pack.counter(award.counter) and min(award.figures, default=0) < 0:
        return "takes away what the game keeps and players spend, so make its amount 0 or more"
    if award.per > 1 and award.figures and not any(one // award.per for one in award.figures):
        return "has a per that rounds its amount down to 0, so name a number question as its amount"
    if award.rank_by:
        return _ranking_problem(pack, award)
    return _amount_problem(award) or _place_problem(pack, award)


def _ranking_problem(pack: Pack, award: PackAward) -> str:
    ranked, paid = pack.counter(award.rank_by), pack.counter(award.counter)
    assert ranked is not None
    for word in _NOT_AT_PHASE_END:
        if getattr(award, word) not in (None, "", {}):
            return f"has {word}, and rank_by pays at a phase's end, so remove one of the two"
    if not isinstance(award.amount, list) or not award.amount:
        return "has rank_by, so give an amount for each position, as in amount = [2, 1]"
    if ranked.holder == "unit" or (paid and paid.holder == "unit"):
        return "has rank_by with a unit's counter, so use a roster's or an alliance's"
    if award.take == "pick":
        return 'has rank_by, and nobody picks at a phase\'s end, so use take = "here"'
    if (award.take or (paid and paid.per_place)) and not ranked.per_place:
        return "pays place by place, so rank it by a per_place counter"
    if award.take and ranked.holder == "alliance" and pack.places_held_by == "roster":
        return "ranks alliances and rosters hold the places, so rank by a roster's counter"
    if award.take and any(award.amount[1:]):
        return "gives one place to several positions, so use amount = [1]"
    return ""


def _amount_problem(award: PackAward) -> str:
    if isinstance(award.amount, list):
        return "has a list for its amount, so add rank_by or write { won = 3, draw = 1, lost = 0 }"
    if award.claim and (isinstance(award.amount, ByResult) or award.margin_over is not None):
        return "is a claim, which has no result or margin, so give it a plain amount alone"
    if not award.results and award.margin_over is not None:
        return "has margin_over and pays nothing for a win, so give won an amount"
    if not award.results:
        return "has an empty amount, so give it won, draw or lost"
    return ""


def _place_problem(pack: Pack, award: PackAward) -> str:
    counter = pack.counter(award.counter)
    needs_place = award.take == "here" or bool(counter and counter.per_place)
    if needs_place and not award.at:
        return 'pays at a place, so ask a question of type = "place" and name it with at'
    if award.at and not needs_place:
        return 'has at, which is for a per_place counter or take = "here", so leave it out'
    if award.take == "here" and max(award.figures, default=1) > 1:
        return 'takes several places “here”, so use take = "pick" or an amount of 1'
    shared = {question.name for question in pack.questions if question.shared}
    if award.take == "here" and award.after_battle and award.reads <= shared:
        amount = award.amount
        takers = {
            r for r in award.results if not isinstance(amount, ByResult) or getattr(amount, r)
        }
        if "draw" in takers or takers == {"won", "lost"}:
            return "gives one place to both sides, so use amount = { won = 1 }"
    return ""


def with_terms(pack: Pack, system: AnySystem) -> Pack:
    if pack.tiebreak and not pack.score:
        raise Refusal("The pack has a tiebreak and no score, so add a score.")
    terms = {
        word: [
            _term(pack, system, term, entry(word, number, term.counter))
            for number, term in enumerate(listed, 1)
        ]
        for word, listed in (("score", pack.score), ("tiebreak", pack.tiebreak))
    }
    return pack.model_copy(update=terms)


def _term(pack: Pack, system: AnySystem, term: Term, where: str) -> Term:
    if sum(map(bool, (term.counter, term.places, term.scores))) != 1:
        raise Refusal(f"{where} must count a counter, places or scores, so give it just one.")
    if not term.counter and (term.at_least or term.kind):
        counted = "places held" if term.places else "the battles' scores"
        raise Refusal(f"{where} counts {counted}, so leave out at_least and kind.")
    if term.scores:
        return term
    if term.places:
        if not pack.places:
            raise Refusal(f"{where} counts places and the pack has none, so add the places first.")
        kind = ANY if key(term.places) == ANY else kinds_of(pack).find(term.places, where)
        return term.model_copy(update={"places": kind})
    counter = pack.counter(_counter(pack, system, term.counter, where))
    assert counter is not None
    if (term.at_least or term.kind) and not counter.per_place:
        raise Refusal(f"{where} has at_least or kind, so name a per_place counter.")
    if term.at_least and counter.max is not None and term.at_least > counter.max:
        raise Refusal(f"{where} has an at_least above the counter's max, so lower it.")
    kind = "" if key(term.kind) in ("", ANY) else kinds_of(pack).find(term.kind, where)
    return term.model_copy(update={"counter": counter.name, "kind": kind})
