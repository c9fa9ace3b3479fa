"""Checking what a pack pays, and how it scores."""

from rules.campaign.system import AnySystem
from rules.engine.refusal import Refusal
from rules.engine.text import count
from rules.season.packs import models
from rules.season.packs.check_entries import kinds_of
from rules.season.packs.game_rules import currency, payable
from rules.season.packs.models import ANY, SCORE, ByResult, Pack, PackAward, Term, Value
from rules.season.packs.names import Names, checked_name, entry, key, quoted

_NOT_AT_PHASE_END = ("claim", "order", "build", "attack", "at", "answers", "margin_over", "first")


def with_awards(pack: Pack, system: AnySystem) -> Pack:
    claims: dict[str, str] = {}
    places = Names("place", (place.name for place in pack.places))
    phases = Names("phase", (phase.name for phase in pack.phases))
    asks_for_score = SCORE in (key(question.name) for question in pack.questions)
    awards = []
    for number, award in enumerate(pack.awards, 1):
        where = entry("award", number, award.counter)
        claim = award.claim and checked_name(award.claim, where, "claim")
        order = award.order and checked_name(award.order, where, "order")
        build = award.build and checked_name(award.build, where, "build")
        if key(build) == ANY:
            raise Refusal(f"{where} builds “any”, which means every kind, so name one kind.")
        amount, by_score = award.amount, award.by_score
        if isinstance(amount, str) and key(amount) == SCORE and not asks_for_score:
            amount, by_score = 1, True
        if isinstance(amount, str):
            if not any(map(str.isalpha, amount)) and amount not in (q.name for q in pack.questions):
                raise Refusal(
                    f"{where} has its amount in quotes, so write it as in 3 "
                    "or { won = 3, draw = 1, lost = 0 }."
                )
            amount = _question(pack, amount, where, "number").name
        award = award.edited(
            counter=award.counter and payable(pack, system, award.counter, where),
            at=award.at and _question(pack, award.at, where, "place").name,
            amount=amount,
            answers=_answers(pack, award, places, where),
            phases=sorted({_phase(phases, phase, where) for phase in award.phases}),
            claim=claims.setdefault(key(claim), claim),
            order=claims.setdefault(key(order), order),
            build=build and kinds_of(pack).find(build, where),
            for_each=award.for_each and _term(pack, system, award.for_each, where),
            by_score=by_score,
            rank_by=award.rank_by and _counter(pack, system, award.rank_by, where),
        )
        if problem := _words_problem(award) or _award_problem(pack, award):
            raise Refusal(f"{where} {problem}.")
        awards.append(award)
    pack = pack.edited(awards=awards)
    for number, award in enumerate(awards, 1):
        if problem := _problem_among_others(pack, award):
            raise Refusal(f"{entry('award', number, award.counter)} {problem}.")
    return pack


def _counter(pack: Pack, system: AnySystem, typed: str, where: str) -> str:
    counters = Names("counter", (counter.name for counter in pack.counters))
    if counters.get(typed) is None and currency(system, typed):
        raise Refusal(
            f"{where} ranks by {quoted(typed)}, which the game keeps and players spend, "
            "so use a counter of the pack's."
        )
    return counters.find(typed, where)


def _question(pack: Pack, typed: str, where: str, wanted: str = "") -> models.PackQuestion:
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


def _given(award: PackAward, *words: str) -> list[str]:
    return [word for word in words if getattr(award, word) not in (None, "", {})]


def _words_problem(award: PackAward) -> str:
    does = _given(award, "counter", "take", "build", "attack")
    if len(does) > 1:
        return f"has both {does[0]} and {does[1]}, so make them two awards"
    if not does:
        return "pays nothing, so give it a counter, a take, a build or an attack"
    if award.claim and award.order:
        return "has both claim and order, so keep just one of them"
    if award.by_score and not (award.after_battle and award.counter):
        return "pays a battle's score, so use it only for a counter, after a battle"
    return ""


def _award_problem(pack: Pack, award: PackAward) -> str:
    if award.take and not pack.places:
        return "takes a place and the pack has none, so add the places first"
    if award.take and min(award.figures, default=0) < 0:
        return "takes fewer than no places, so make its amount 0 or more"
    if award.counter and not pack.counter(award.counter) and min(award.figures, default=0) < 0:
        return "takes away what the game keeps and players spend, so make its amount 0 or more"
    if award.for_each:
        return _income_problem(pack, award)
    rounds_to_0 = award.figures and not any(one // award.per for one in award.figures)
    if rounds_to_0 and award.per > 1 and not award.by_score:
        return "has a per that rounds its amount down to 0, so name a number question as its amount"
    if award.rank_by:
        return _ranking_problem(pack, award)
    return _amount_problem(award) or _place_problem(pack, award)


def _income_problem(pack: Pack, award: PackAward) -> str:
    if words := _given(award, *_NOT_AT_PHASE_END, "take", "rank_by"):
        return f"has {words[0]}, and for_each pays a counter at a phase's end, so remove one"
    paid = pack.counter(award.counter)
    if not isinstance(award.amount, int):
        return "has for_each, so give it a plain number as its amount"
    if paid and (paid.per_place or paid.holder == "unit"):
        return "has for_each, so pay a roster's or an alliance's counter that is not per_place"
    return ""


def _ranking_problem(pack: Pack, award: PackAward) -> str:
    ranked, paid = pack.counter(award.rank_by), pack.counter(award.counter)
    assert ranked is not None
    if words := _given(award, *_NOT_AT_PHASE_END):
        return f"has {words[0]}, and rank_by pays at a phase's end, so remove one of the two"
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
    if award.asked_by and (isinstance(award.amount, ByResult) or award.margin_over is not None):
        what = "a claim" if award.claim else "an order"
        return f"is {what}, which has no result or margin, so give it a plain amount alone"
    if award.attack and not award.asked_by:
        return "has an attack, which a player has to make, so give it a claim or an order"
    if award.order and award.take == "pick":
        return 'is an order, which names its place when it is given, so use take = "here"'
    if not award.results and award.margin_over is not None:
        return "has margin_over and pays nothing for a win, so give won an amount"
    if not award.results:
        return "has an empty amount, so give it won, draw or lost"
    return ""


def _place_problem(pack: Pack, award: PackAward) -> str:
    counter = pack.counter(award.counter)
    is_on_the_map = award.take == "here" or award.build or award.attack
    needs_place = is_on_the_map or (counter and counter.per_place)
    if needs_place and not award.at:
        return 'pays at a place, so ask a question of type = "place" and name it with at'
    if award.at and not needs_place:
        return 'has at, which is for a per_place counter or take = "here", so leave it out'
    if award.take == "here" and max(award.figures, default=1) > 1:
        return 'takes several places “here”, so use take = "pick" or an amount of 1'
    return ""


def _problem_among_others(pack: Pack, award: PackAward) -> str:
    if award.order in pack.claims:
        return f"is the order {quoted(award.order)} and a claim has that name, so rename one"
    shared = pack.targets | {question.name for question in pack.questions if question.shared}
    if award.take == "here" and award.after_battle and award.reads <= shared:
        takers = {result for result in award.results if award.amount_on(result)}
        if "draw" in takers or takers == {"won", "lost"}:
            return "gives one place to both sides, so use amount = { won = 1 }"
    return ""


def with_terms(pack: Pack, system: AnySystem) -> Pack:
    if pack.tiebreak and not pack.score:
        raise Refusal("The pack has a tiebreak and no score, so add a score.")
    terms: dict[str, list[Term]] = {"score": [], "tiebreak": []}
    for word, checked in terms.items():
        for number, term in enumerate(getattr(pack, word), 1):
            checked.append(_term(pack, system, term, entry(word, number, term.counter)))
    return pack.edited(**terms)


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
        return term.edited(places=kind)
    counter = pack.counter(_counter(pack, system, term.counter, where))
    assert counter is not None
    if (term.at_least or term.kind) and not counter.per_place:
        raise Refusal(f"{where} has at_least or kind, so name a per_place counter.")
    if term.at_least and counter.max is not None and term.at_least > counter.max:
        raise Refusal(f"{where} has an at_least above the counter's max, so lower it.")
    kind = "" if key(term.kind) in ("", ANY) else kinds_of(pack).find(term.kind, where)
    return term.edited(counter=counter.name, kind=kind)
