"""`/organiser counters`: a counter, who holds it, what pays it and whether it ranks.

The form shows a counter's plain awards. Those with conditions come from a file, and are kept.
"""

import re

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.text import tidy, tidy_name
from rules.season.ledger import current
from rules.season.packs.identity import renamed
from rules.season.packs.models import RESULTS, ByResult, Counter, Pack, PackAward, Term
from rules.season.packs.names import key, quoted
from rules.season.setup.adopting import edit, own_pack

_NEW = Option("", "A new counter")
_ROSTER = Option("roster", "Each player")
_ALLIANCE = Option("alliance", "Each alliance")
_UNIT = Option("unit", "Each unit")
_RANKS = Option("ranks", "It ranks the standings")
_RESETS = Option("resets", "It starts again each phase")
_REMOVE = Option("remove", "Remove this counter")

_FIGURE = r"([-+]?[0-9]{1,6})"
_THREE_FIGURES = re.compile(r"(?: ?[/,;] ?| |(?<=[0-9])-)".join([_FIGURE] * 3))
_CLAIM = re.compile(
    rf"(.+?)(?:(?: ?[:=,] ?| [-–] | ){_FIGURE}(?: (?:points?|pts?))?)?"
    r"(?:,? (?:(once)|(twice)|([0-9]{1,3})(?: times)?) (?:a|per|each) phase)?",
    re.IGNORECASE,
)


def _is_plain(award: PackAward) -> bool:
    conditional = award.reads or award.phases or award.rank_by or award.margin_over is not None
    return not (conditional or award.order or award.for_each or award.by_score) and award.per == 1


def _results_text(award: PackAward | None) -> str:
    return "/".join(str(award.amount_on(result) or 0) for result in RESULTS) if award else ""


def _for_results(counter: str, typed: str, old: PackAward | None) -> list[PackAward]:
    if typed == _results_text(old) or not typed:
        return [old] if old and typed else []
    found = _THREE_FIGURES.fullmatch(typed.replace("−", "-"))
    if not found:
        raise Refusal("A win, a draw and a loss need three numbers, so type them as in 3/1/0.")
    won, draw, lost = map(int, found.groups())
    amount = ByResult(won=won, draw=draw, lost=lost)
    award = (old or PackAward(counter=counter)).edited(amount=amount)
    return [award] if won or draw or lost else []


def _claim_text(award: PackAward) -> str:
    return f"{award.claim}: {award.amount}" + (f", {award.first} a phase" if award.first else "")


def _for_claim(counter: str, line: str) -> PackAward:
    found = _CLAIM.fullmatch(line)
    assert found, "any line is at least a name"
    name, amount, once, twice, times = found.groups()
    first = 1 if once else 2 if twice else int(times) if times else None
    if first == 0 or (amount and not int(amount)) or ":" in name:
        raise Refusal(f"I can't read {quoted(line)}, so write it as in Unit painted: 1, 2 a phase.")
    return PackAward(counter=counter, claim=tidy_name(name), amount=int(amount or 1), first=first)


def _without(pack: Pack, name: str) -> Pack:
    awards = [
        award
        for award in pack.awards
        if name not in (award.counter, award.rank_by, award.for_each and award.for_each.counter)
    ]
    return pack.with_awards(awards).edited(
        counters=[counter for counter in pack.counters if counter.name != name],
        score=[term for term in pack.score if term.counter != name],
        tiebreak=[term for term in pack.tiebreak if term.counter != name],
        requisitions=[one for one in pack.requisitions if one.counter != name],
    )


def _which(game: AnyGame, ask: Ask, pack: Pack) -> Counter | None:
    """The written pack's counter that is to be edited, or None for a new one."""
    played = current.pack(game) or pack
    offered = [*(Option(counter.id, counter.name) for counter in played.counters), _NEW]
    chosen = ask.one("Counters", Pick("counter", "Which counter?", offered))
    return None if chosen is _NEW else pack.counter(chosen.name)


def _plain_awards(pack: Pack, counter: str) -> tuple[PackAward | None, list[PackAward]]:
    """The awards that the form shows: the one for a result, and the claims."""
    plain = [a for a in pack.awards if counter and a.counter == counter and _is_plain(a)]
    by_result = next((award for award in plain if award.after_battle), None)
    return by_result, [award for award in plain if award.claim]


def _ticked(pack: Pack, old: Counter | None) -> list[Option]:
    if old is None:
        return [_RANKS]
    ticked = [_RANKS] if any(term.counter == old.name for term in pack.score) else []
    return [*ticked, _RESETS] if old.reset else ticked


def edit_counter(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = own_pack(game)
    old = _which(game, ask, pack)
    by_result, claims = _plain_awards(pack, old.name if old else "")
    holders = [_ALLIANCE, _ROSTER, _UNIT] if pack.alliances else [_ROSTER, _UNIT]
    first, paid_plainly = not pack.counters, not (old and old.per_place)
    usual_name = "Points" if first else ""
    held_by = next(option for option in holders if old is None or option.id == old.holder)
    ticks = [_RANKS, _RESETS, _REMOVE] if old else [_RANKS, _RESETS]
    name, holder, results, claimed, ticked = ask.form(
        old.name if old else "A new counter",
        Text("name", "Its name", default=old.name if old else usual_name),
        Pick("holder", "Who has one?", holders, default=held_by),
        Text(
            "results",
            "A win, a draw and a loss pay",
            hint="As in 3/1/0. Blank if battles pay none.",
            default="3/1/0" if first else _results_text(by_result),
            optional=True,
            when=paid_plainly,
        ),
        Text(
            "claims",
            "Players may claim it for, or spend it on",
            hint="One a line, as in Story: 2, once a phase. A price is below 0, as in Spy: -3",
            default="\n".join(map(_claim_text, claims)),
            optional=True,
            lines=True,
            limit=limits.PASTE,
            when=paid_plainly,
        ),
        Many("ticks", "Tick what applies", ticks, default=_ticked(pack, old)),
    )
    log.title = f"Counter: {name}"
    if old and _REMOVE in ticked:
        edit(game, log, pack, _without(pack, old.name))
        return
    if any(key(other.name) == key(name) for other in pack.counters if other is not old):
        raise Refusal(f"There is already a counter called {name}, so give this one another name.")
    if old:
        pack = renamed(pack, "counters", {old.name: name})
        old, (by_result, claims) = pack.counter(name), _plain_awards(pack, name)
    counter = (old or Counter(name=name)).edited(holder=holder.id, reset=_RESETS in ticked)
    as_shown = {_claim_text(award): award for award in claims}
    lines = filter(None, map(tidy, claimed.splitlines()))
    awards = [
        *_for_results(name, results, by_result),
        *(as_shown.get(line) or _for_claim(name, line) for line in lines),
    ]
    score = [term for term in pack.score if term.counter != name or _RANKS in ticked]
    if _RANKS in ticked and not any(term.counter == name for term in score):
        score.append(Term(counter=name))
    counters = [counter if one is old else one for one in pack.counters]
    if old is None:
        counters.append(counter)
    new = pack.replacing([*claims, by_result], awards).edited(counters=counters, score=score)
    edit(game, log, pack, new)
