"""Forming Lances: three Household Banners, two of them of one type."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from rules.engine.ask import Ask
from rules.engine.questions import Many, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import find
from rules.games.knights.data.descriptions import summary
from rules.games.knights.data.models import Army, Household, Lance
from rules.games.knights.data.tables import BANNERS_A_LANCE
from rules.games.knights.data.units import Banner

IRREGULAR = "No Lance orders or Coordinated Strike"
_RULE = "three Household Banners, two of one type and no Freeblades"


def is_legal(banners: Sequence[Banner]) -> bool:
    return (
        len(banners) == BANNERS_A_LANCE
        and len({banner.type for banner in banners}) < BANNERS_A_LANCE
        and not any(banner.freeblade for banner in banners)
    )


def _legal_trios(banners: Sequence[Banner]) -> list[list[Banner]]:
    """Find a legal Lance for each type: its first two Banners and the first other one."""
    sworn = [banner for banner in banners if not banner.freeblade]
    trios = []
    for kind in dict.fromkeys(banner.type for banner in sworn):
        pair = [banner for banner in sworn if banner.type == kind][:2]
        third = [banner for banner in sworn if all(banner is not other for other in pair)][:1]
        if len(pair) == 2 and third:
            trios.append(pair + third)
    return trios


def can_form_legal(roster: Household, level: int) -> bool:
    """Whether a legal Lance fits the points level, along with the Seneschal who must lead."""
    leaders: list[Banner | None] = [b for b in roster.banners if roster.commander_of(b)]
    for leader in leaders or [None]:
        cheapest = sorted(roster.banners, key=lambda b: 0 if b is leader else b.cost)
        for trio in _legal_trios(cheapest):
            force = {banner.id: banner.cost for banner in [*trio, leader] if banner}
            if sum(force.values()) <= level:
                return True
    return False


def _lance(roster: Household, banners: Sequence[Banner]) -> Lance:
    """Make a Lance, led by a Banner that could supply a Seneschal if there is one."""
    scion = min(banners, key=lambda b: (b.freeblade, bool(roster.commander_of(b))))
    ids = [banner.id for banner in banners]
    return Lance(banners=ids, high_scion=scion.id, irregular=not is_legal(banners))


def _propose_lances(roster: Household, fielded: Sequence[Banner]) -> list[Lance]:
    """Keep last time's Lances where they still stand, then make as many more as can be made."""
    free = {banner.id: banner for banner in fielded}
    lances = []
    for lance in roster.last_force.lances:
        if is_legal([free[id] for id in lance.banners if id in free]):
            lances.append(lance)
            free = {id: banner for id, banner in free.items() if id not in lance.banners}
    while True:
        # A type's odd Banner goes first as a third, which leaves the pairs whole.
        types = Counter(banner.type for banner in free.values())
        trios = _legal_trios(sorted(free.values(), key=lambda b: -(types[b.type] % 2)))
        if not trios:
            return lances
        lances.append(_lance(roster, [b for b in fielded if b in trios[0]]))
        free = {id: banner for id, banner in free.items() if id not in lances[-1].banners}


def lance_blocks(army: Army, lances: Sequence[Lance]) -> list[Block]:
    names, blocks = army.names, []
    for number, lance in enumerate(lances, 1):
        # A correction of an earlier battle can destroy a Banner that is mustered for this one.
        called = {id: names.get(id, "❗ Lost in an earlier battle") for id in lance.banners}
        called[lance.high_scion] += " (High Scion)"
        lines = [*called.values()]
        if lance.irregular:
            blocks.append(Block(f"Irregular Lance {number}", [*lines, IRREGULAR]))
        else:
            blocks.append(Block(f"Lance {number}", lines))
    return blocks


def form_lances(roster: Household, ask: Ask, fielded: list[Banner], level: int) -> list[Lance]:
    lances = _propose_lances(roster, fielded)
    irregular = not lances
    if irregular and (not fielded or can_form_legal(roster, level)):
        raise Refusal(f"A force needs a Lance of {_RULE}, so field Banners that make one.")
    if irregular:
        lances = [_lance(roster, fielded[:BANNERS_A_LANCE])]
    keep = YesNo("lances", "Are these your Lances?", default=True, no="Change them")
    if ask.one("Lances", keep, intro=lance_blocks(roster, lances)):
        return lances
    return _ask_lances(roster, ask, fielded, lances, irregular=irregular)


def _ask_lances(
    roster: Household, ask: Ask, fielded: list[Banner], proposed: list[Lance], *, irregular: bool
) -> list[Lance]:
    free = [banner for banner in fielded if irregular or not banner.freeblade]
    size = min(BANNERS_A_LANCE, len(free))
    lances: list[Lance] = []
    for at in count():
        was = proposed[at] if at < len(proposed) else Lance(banners=[], high_scion="")
        title, usual = f"Lance {at + 1}", [banner for banner in free if banner.id in was.banners]
        which = Many(
            f"lance/{at}",
            "Which Banners?",
            free,
            default=usual,
            least=0 if at else size,  # Any Lance but the first may be left empty.
            most=size,
            none="No more Lances",
            describe=summary,
        )
        banners = ask.one(title, which)
        if not banners:
            break
        if not irregular and not is_legal(banners):
            raise Refusal(f"A Lance is {_RULE}, so pick again.")
        lance = _lance(roster, banners)
        scion = find(
            banners, was.high_scion if was.high_scion in lance.banners else lance.high_scion
        )
        key, label = f"scion/{'+'.join(lance.banners)}", "Which has the High Scion?"
        lance.high_scion = ask.one(title, Pick(key, label, banners, default=scion)).id
        lances.append(lance)
        free = [banner for banner in free if banner not in banners]
        if irregular or not _legal_trios(free):
            break
    return lances
