"""Which of a pack's questions a report or a claim asks, and what may be answered."""

from collections.abc import Iterable, Mapping

from rules.battle.model import Result
from rules.season.packs.maps import adjoining
from rules.season.packs.models import Pack, PackAward, PackQuestion, Value

Answers = Mapping[str, Value]
"""By the question's id: a tick's bool, a number, an option, or a place's id ("" if blank)."""


def battle_awards(pack: Pack, phase: int) -> list[PackAward]:
    return [award for award in pack.awards if award.after_battle and award.runs_in(phase)]


def claim_awards(pack: Pack, phase: int, claim: str) -> list[PackAward]:
    """The awards of a claim or an order. No claim has an order's name."""
    return [award for award in pack.awards if award.asked_by == claim and award.runs_in(phase)]


def open_in(pack: Pack, phase: int, claims: Iterable[str]) -> list[str]:
    """Those of these claims or orders that a phase has. There are none past the last phase."""
    return [claim for claim in claims if pack.phase(phase) and claim_awards(pack, phase, claim)]


def needs_score(pack: Pack, phase: int, *, drawn: bool = False) -> bool:
    """Whether an award can't be paid without the battle's score."""
    awards = battle_awards(pack, phase)
    return any(a.by_score or (a.margin_over is not None and not drawn) for a in awards)


def shared_questions(pack: Pack, phase: int) -> list[PackQuestion]:
    """The questions asked once a battle, of whoever reports first: the other side may need them."""
    return [q for q in _on_report(pack, battle_awards(pack, phase)) if q.shared]


def own_questions(pack: Pack, phase: int, result: Result) -> list[PackQuestion]:
    """The questions asked of each side, without those that could pay nothing for its result."""
    awards = [award for award in battle_awards(pack, phase) if result in award.results]
    return [question for question in _on_report(pack, awards) if not question.shared]


def claim_questions(pack: Pack, phase: int, claim: str) -> list[PackQuestion]:
    return _in_order(pack, _read_by(claim_awards(pack, phase, claim)))


def _read_by(awards: Iterable[PackAward]) -> set[str]:
    return {name for award in awards for name in award.reads}


def _on_report(pack: Pack, awards: Iterable[PackAward]) -> list[PackQuestion]:
    # A question that no award reads is there for the record, so every report asks it.
    used = _read_by(pack.awards) | {question.next_to for question in pack.questions}
    unread = {question.id for question in pack.questions} - used
    return [q for q in _in_order(pack, _read_by(awards) | unread) if q.id not in pack.targets]


def _in_order(pack: Pack, wanted: set[str]) -> list[PackQuestion]:
    """The pack's order, but with each question after the one that it must be next to."""
    questions = {question.id: question for question in pack.questions}

    def chain(name: str) -> list[str]:
        return [*chain(questions[name].next_to), name] if name else []

    names = dict.fromkeys(link for name in questions if name in wanted for link in chain(name))
    return [questions[name] for name in names]


def next_to_its_anchor(
    pack: Pack, question: PackQuestion, answers: Answers, places: Iterable[str]
) -> list[str]:
    """Those of the places that a question's `next_to` allows."""
    if not question.next_to:
        return [*places]
    near = set(adjoining(pack.places, [str(answers.get(question.next_to, ""))]))
    return [place for place in places if place in near]


def option_for_size(question: PackQuestion, size: int) -> str:
    """The first option that is large enough, or else the largest."""
    sized = zip(question.options, question.sizes, strict=True)
    return next((option for option, most in sized if size <= most), question.options[-1])
