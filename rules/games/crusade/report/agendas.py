"""Which of a battle's XP the report has to count: each Agenda's, and Mission Focussed."""

from collections.abc import Sequence

from rules.common.forces.armies import fielded
from rules.engine.ask import Ask
from rules.engine.questions import Many, Option
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.engine.text import count
from rules.games.crusade.battle.naming_agendas import name_on_report
from rules.games.crusade.battle.tally_pad import ACTIONS, TallyCounter, counters
from rules.games.crusade.data.models import Crusade
from rules.games.crusade.data.tables import AGENDAS

OTHERS = "agendas"
_MOST_LISTED = 20
"""This many Agendas and the other extras fill one menu."""


def _option(agenda: Row) -> Option:
    return Option(f"agenda {agenda.id}", f"Agenda: {agenda.name}")


def _was_tallied(game: Crusade, counter: TallyCounter) -> bool:
    """Even if the pad has since taken it all back, as the report may have added to it."""
    tapped = {tap[1:] for tap in game.side.taps.get(counter.id, ())}
    return bool(counter.counts) or any(unit.id in tapped for unit in fielded(game))


def xp_options(game: Crusade, *, even_tallied: bool = False) -> list[Option]:
    """The XP sources that “Anything else?” offers. One that was tallied needs no tick."""
    side, options = game.side, []
    if side.agendas_due and not side.agendas:
        rows = game.table(AGENDAS).rows[:_MOST_LISTED]
        options += [*map(_option, rows), Option(OTHERS, "Another Agenda" if rows else "Agenda XP")]
    for counter in counters(game):
        if not counter.pays_xp or (_was_tallied(game, counter) and not even_tallied):
            continue
        if counter.id == ACTIONS:
            options.append(Option(ACTIONS, "Mission Focussed XP", "For actions that scored"))
        elif side.agendas:
            options.append(Option(counter.id, f"Agenda: {counter.name}"))
    return options


def _name_agendas(game: Crusade, ask: Ask, ticked: Sequence[Option], key: str) -> list[str]:
    """Ask for the Agendas that no muster named, and give the ids of their counters."""
    rows, due = game.table(AGENDAS).rows, game.side.agendas_due
    named = [row for row in rows if _option(row) in ticked]
    if len(named) > due:
        raise Refusal(
            f"A battle has {count(due, 'Agenda')} and you ticked {len(named)}, so untick some.",
            question=key,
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
    name_on_report(game, ask, ask.one("Agendas", which))
    return [tally.id for tally in game.side.agenda_tallies if others or tally.row]


def xp_counters(
    game: Crusade, ask: Ask, extras: Many[Option], *, only_ticked: bool = False
) -> list[TallyCounter]:
    """The counters to ask about: those that are ticked, and any that were tallied."""
    wanted = {option.id for option in ask[extras]}
    if not game.side.agendas:
        wanted.update(_name_agendas(game, ask, ask[extras], extras.key))
    return [
        counter
        for counter in counters(game)
        if counter.pays_xp
        if counter.id in wanted or (_was_tallied(game, counter) and not only_ticked)
    ]
