"""From a pack's awards and a player's answers to the records of a battle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from zlib import crc32

from rules.battle.model import Battle
from rules.season.ledger.records import Agreed, Earnings, Pay, Stakes
from rules.season.packs.asking import Answers, battle_awards
from rules.season.packs.models import RESULTS, Pack, PackAward, Value
from rules.season.packs.names import key

Units = Mapping[str, Sequence[str]]
"""For each counter that units hold, the ids of those that earn it."""


def open_stakes(stakes: Stakes, phase: int, alliances: Mapping[int, str]) -> None:
    """Fix a battle's phase and each roster's alliance. What is already fixed stays."""
    stakes.phase = stakes.phase or phase
    known = {roster: alliance for roster, alliance in alliances.items() if alliance}
    stakes.alliances = known | stakes.alliances


def at_stake(pack: Pack, battle: Battle) -> dict[str, Value]:
    """The answers that a battle has before any report: the place attacked, or else blanks."""
    attack = battle.attack
    return {q: attack.place if attack and q in attack.questions else "" for q in pack.targets}


def settle_stakes(pack: Pack, stakes: Stakes, position: int, battle: Battle) -> None:
    """Grant what needs only the result and the place at stake, the first time that it counts."""
    if not stakes.position:
        stakes.position = position
        stakes.pays = _for_result(pack, stakes.phase, at_stake(pack, battle))


def for_the_winner(pays: Iterable[Pay]) -> tuple[Pay, ...]:
    return tuple(pay._replace(draw=None, lost=None) for pay in pays if pay.margin_over is None)


def without_places(pack: Pack, pays: Iterable[Pay]) -> tuple[Pay, ...]:
    """Leave out whatever takes a place, or moves a counter that decides who holds one."""
    deciding = {counter.id for counter in pack.counters if counter.holds_at or counter.tug}
    return tuple(pay for pay in pays if not pay.takes and pay.counter not in deciding)


def for_bye(pack: Pack, phase: int) -> tuple[Pay, ...]:
    """What a win pays with no score and no report."""
    pays = _for_result(pack, phase, {})
    return tuple(pay for pay in pays if pay.won is not None and pay.margin_over is None)


def _for_result(pack: Pack, phase: int, answers: Answers) -> tuple[Pay, ...]:
    awards = [award for award in _for_everyone(pack, phase) if award.reads <= pack.targets]
    return tuple(grant(pack, awards, answers))


def agree(pack: Pack, phase: int, shared: Answers, staked: Answers | None = None) -> Agreed:
    """Grant what needs the shared answers too."""
    awards = [award for award in _for_everyone(pack, phase) if award.reads - pack.targets]
    pays = grant(pack, awards, {**shared, **(staked or {})})
    return Agreed(answers=dict(shared), pays=tuple(pays))


def earn(pack: Pack, phase: int, answers: Answers, units: Units | None = None) -> tuple[Pay, ...]:
    """Grant a side the rest, but for currency. `answers` are its own and the shared."""
    awards = [
        award
        for award in battle_awards(pack, phase)
        if not _pays_unreported(pack, award) and not is_currency(pack, award)
    ]
    return tuple(grant(pack, awards, answers, units))


def _for_everyone(pack: Pack, phase: int) -> list[PackAward]:
    return [award for award in battle_awards(pack, phase) if _pays_unreported(pack, award)]


def is_currency(pack: Pack, award: PackAward) -> bool:
    return bool(award.counter) and pack.counter(award.counter) is None


def _pays_unreported(pack: Pack, award: PackAward) -> bool:
    counter = pack.counter(award.counter)
    is_on_the_map = award.take == "here" or award.build
    if not is_on_the_map and (counter is None or counter.holder == "unit"):
        return False
    return award.reads <= pack.targets | {q.id for q in pack.questions if q.shared}


def grant(
    pack: Pack, awards: Iterable[PackAward], answers: Answers, units: Units | None = None
) -> Iterator[Pay]:
    """The awards whose answers hold. Whether their other conditions do is left to the fold."""
    for award in awards:
        if not award.holds_for(answers):
            continue
        place = str(answers.get(award.at, ""))
        won, draw, lost = (_amount(award, result, answers) for result in RESULTS)
        if (award.at and not place) or not (won or draw or lost):
            continue
        counter = pack.counter(award.counter)
        earners: Sequence[str] = [""]
        if counter and counter.holder == "unit":
            earners = (units or {}).get(counter.id, ())
        first = award.first or 0
        identity = identity_of(pack, award) if first or award.take else 0
        for unit in earners:
            yield Pay(
                counter=award.counter,
                place=place,
                unit=unit,
                won=won,
                draw=draw,
                lost=lost,
                margin_over=award.margin_over,
                first=first,
                award=identity,
                per_score=award.per if award.by_score else 0,
                price=award.is_price,
                build=award.build,
                attack=bool(award.attack),
            )


def _amount(award: PackAward, result: str, answers: Answers) -> int | None:
    amount = award.amount_on(result)
    assert not isinstance(amount, list)
    if award.by_score:
        return 1
    figure = int(answers.get(amount, 0)) if isinstance(amount, str) else amount
    return None if figure is None else figure // award.per


def identity_of(pack: Pack, award: PackAward) -> int:
    """What an award is for, and not how much, so that editing it gives nobody a fresh `first`."""

    def purpose(one: PackAward) -> str:
        what = one.counter or one.build
        words = (what, one.take, one.asked_by, one.at, one.margin_over, *one.answers.items())
        return key(str(words))

    ours = purpose(award)
    before = pack.awards[: next(at for at, one in enumerate(pack.awards) if one is award)]
    twins = sum(bool(one.first or one.take) and purpose(one) == ours for one in before)
    return crc32(f"{ours}{twins}".encode())


def amount_for(pay: Pay, battle: Battle | None, team: int) -> int | None:
    """What it pays a team by the battle's present result. None if it does not apply."""
    amount = _by_result(pay, battle, team)
    if amount and pay.per_score:
        return battle.score[team] // pay.per_score if battle and battle.score else 0
    return amount


def _by_result(pay: Pay, battle: Battle | None, team: int) -> int | None:
    if battle is None:
        return pay.won
    if battle.winner != team:
        if pay.margin_over is not None:
            return None
        return pay.draw if battle.result(team) == "draw" else pay.lost
    if pay.margin_over is None:
        return pay.won
    margin = battle.margin(team)
    return pay.won if margin is not None and margin > pay.margin_over else None


def unit_counters(
    pack: Pack,
    awards: Iterable[PackAward],
    answers: Answers,
    battle: Battle | None = None,
    team: int = 0,
) -> list[str]:
    """The counters for which a report or claim must ask which units earn them."""
    anyone = {counter.id: ["?"] for counter in pack.counters if counter.holder == "unit"}
    pays = grant(pack, (award for award in awards if award.counter in anyone), answers, anyone)
    return list(dict.fromkeys(pay.counter for pay in pays if amount_for(pay, battle, team)))


def may_pick(earnings: Earnings, battle: Battle | None = None, team: int = 0) -> bool:
    """Whether a record may pick places. `Ledger.unpicked`, which takes a fold, says how many."""
    picking = (pay for pay in earnings.pays if pay.takes and not pay.place)
    return any(amount_for(pay, battle, team) for pay in picking)
