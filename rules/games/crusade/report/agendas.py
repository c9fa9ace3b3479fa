"""Which of a battle's XP the report has to count: each Agenda's, and Mission Focussed."""

from collections.abc import Sequence

from rules.engine.ask import Ask
from rules.engine.questions import Many, Option
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.engine.text import count
from rules.games.crusade.battle.tally_pad import ACTIONS, TallyCounter, counters
from rules.games.crusade.data.models import Crusade
from rules.games.crusade.data.tables import AGENDAS

OTHERS = "agendas"
_MOST_LISTED = 20
"""This many Agendas and the other extras fill one menu."""


def _option(agenda: Row) -> Option:
    return Option(f"agenda {agenda.name}", f"Agenda: {agenda.name}")


def xp_options(game: Crusade) -> list[Option]:
    """The XP sources that “Anything else?” offers. One with a tally is counted without a tick."""
    side, options = game.side, []
    if side.agendas_due and not side.agendas:
        rows = game.table(AGENDAS).rows[:_MOST_LISTED]
        options += [*map(_option, rows), Option(OTHERS, "Another Agenda" if rows else "Agenda XP")]
    for counter in counters(game, side.tallies):
        if not counter.pays_xp or counter.counts:
            continue
        if counter.id == ACTIONS:
            options.append(Option(ACTIONS, "Mission Focussed XP", "For actions that scored"))
        elif side.agendas:
            options.append(Option(counter.id, f"Agenda: {counter.name}"))
    return options


def _name_agendas(game: Crusade, ask: Ask, ticked: Sequence[Option]) -> list[str]:
    """Ask for the Agendas that no muster named, and give the ids of their counters."""
    rows, due = game.table(AGENDAS).rows, game.side.agendas_due
    named = [row for row in rows if _option(row) in ticked]
    if len(named) > due:
        raise Refusal(
            f"A battle has {count(due, 'Agenda')} and you ticked {len(named)}, so untick some.",
            question="extras",
        )
    others = any(option.id == OTHERS for option in ticked)
    which = Many(
        OTHERS,
        "Your Agendas",
        rows,
        default=named,
        most=due,
        none="Leave them unnamed",
        hint="One that is not listed stays unnamed, and still pays.",
        when=others,
    )
    game.side.agendas = ask.one("Agendas", which)
    return [f"agenda{at}" for at in range(due if others else len(named))]


def xp_counters(game: Crusade, ask: Ask, ticked: Sequence[Option]) -> list[TallyCounter]:
    wanted = {option.id for option in ticked}
    if not game.side.agendas:
        wanted.update(_name_agendas(game, ask, ticked))
    paying = (counter for counter in counters(game, game.side.tallies) if counter.pays_xp)
    return [counter for counter in paying if counter.counts or counter.id in wanted]
