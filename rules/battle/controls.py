"""The controls on a battle's card. Everyone sees one card, so it offers what anyone may do."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple

from rules.battle import life
from rules.battle.arranged import Arranged
from rules.battle.life import Move
from rules.battle.model import Battle
from rules.battle.pointer import Pointer
from rules.engine.sheets import Button, Target, battle_story, do, report, repost

ASK_RESULT = "result"
"""The subject of an amendment that starts by asking for the result."""

REPORT_MY_SIDE = Button("Report my side", report(), "primary")
MUSTER = Button("Muster", do("muster"))
CHANGE_ARMY = Button("Change army", do("change-army"), hint="If you fought with another")
_WITHDRAW_MUSTER = Button("Withdraw muster", do("withdraw"), hint="Before any dice or result")


def amend_button(roster: int, battle: int = 0) -> Button:
    return Button("Amend", Target("amend", roster=roster, battle=battle))


class Offer(NamedTuple):
    button: Button
    move: Move | None = None
    """The button is offered while the battle's table has a row for this move."""
    when: Callable[[Battle], object] = lambda battle: True
    """A further condition, where the button would be of no use without it."""


_IS_LIVE, _IS_DISPUTED = attrgetter("is_live"), attrgetter("is_disputed")
_WAITS_FOR_A_REPORT, _HAS_A_REPORT = attrgetter("waiting"), attrgetter("confirmed")

_BUTTONS = (
    Offer(REPORT_MY_SIDE, Move.GIVE_RESULT),
    Offer(REPORT_MY_SIDE, Move.REPORT, _WAITS_FOR_A_REPORT),
    Offer(MUSTER, when=_IS_LIVE),
    Offer(Button("Rule", do("void"), "primary"), Move.RULE_ON_RESULT, _IS_DISPUTED),
    Offer(Button("Details", Target("details")), when=lambda battle: not battle.is_live),
)

_MENU = (
    Offer(Button("Withdraw dispute", do("dispute")), Move.WITHDRAW_DISPUTE),
    Offer(Button("Amend", Target("amend"), hint="Correct a report"), Move.AMEND, _HAS_A_REPORT),
    Offer(Button("Change result", Target("amend", subject=ASK_RESULT)), Move.AMEND, _HAS_A_REPORT),
    Offer(Button("Change result", do("result")), Move.CORRECT_RESULT, lambda b: not b.confirmed),
    Offer(CHANGE_ARMY, Move.CHANGE_ARMY),
    Offer(Button("Add ally", do("ally")), Move.ADD_SEAT),
    Offer(Button("Add guest", do("guest")), Move.ADD_SEAT),
    Offer(Button("Add a side", do("side"), hint="For three sides or more"), Move.ADD_SEAT),
    Offer(Button("Dispute", do("dispute"), hint="Call an organiser"), Move.DISPUTE),
    Offer(Button("Didn't happen", do("didnt-happen")), Move.DIDNT_HAPPEN, _WAITS_FOR_A_REPORT),
    Offer(Button("Mission and story", battle_story())),
    Offer(_WITHDRAW_MUSTER, when=_IS_LIVE),
    Offer(Button("Bring this card down", repost("")), when=_IS_LIVE),
)


def _offered(battle: Battle, offers: Iterable[Offer]) -> list[Button]:
    possible = (o for o in offers if o.move is None or life.anyone_may(battle, o.move))
    return [offer.button for offer in possible if offer.when(battle)]


def buttons(battle: Battle, *, game_has_musters: bool) -> list[Button]:
    return [b for b in _offered(battle, _BUTTONS) if game_has_musters or b is not MUSTER]


def menu(battle: Battle, *, armies_may_change: bool = False) -> list[Button]:
    """The entries of More…. A void battle has none, and is restored from its Details."""
    if battle.is_void:
        return []
    entries = [b for b in _offered(battle, _MENU) if armies_may_change or b is not CHANGE_ARMY]
    if life.anyone_may(battle, Move.REPORT):
        for seat in battle.waiting:
            close = Target("close", roster=seat.roster or 0)
            entries.append(Button(f"Close with defaults: {seat.name}", close, hint="Organisers"))
    return [*entries, Button("Change or void", do("void"), hint="Organisers")]


def for_arranged(arranged: Arranged) -> dict[Move, list[Button]]:
    """The buttons for each move that an arranged game's table has a row for."""
    named = str(Pointer(arranged=arranged.id))
    accept = "I'll play" if arranged.is_open else "Accept"
    accept = "I'll defend" if arranged.attack else accept
    day = "Change day" if arranged.when else "Set a day"
    every = {
        Move.ACCEPT: [Button(accept, do("accept", arranged.id), "success")],
        Move.DECLINE: [Button("Decline", do("decline", arranged.id))],
        Move.START: [
            Button("Report", Target("report", subject=named), "primary"),
            Button("Start", Target("start", subject=named)),
        ],
        Move.SET_DAY: [Button(day, do("set-day", arranged.id))],
        Move.WITHDRAW_CHALLENGE: [Button("Withdraw", do("unchallenge", arranged.id))],
        Move.CONCEDE: [Button("Concede", do("concede", arranged.id))],
        Move.DROP: [Button("Settle", do("settle", arranged.id))],
    }
    if arranged.sides > 2:
        every[Move.SPLIT] = [Button("Split", do("split", arranged.id))]
    return {move: buttons for move, buttons in every.items() if life.anyone_may(arranged, move)}
