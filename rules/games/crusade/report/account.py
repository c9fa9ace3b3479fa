"""Asking what happened in a battle. Whatever was tallied live is already filled in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.common.forces import armies
from rules.common.forces.reports import Allowance
from rules.common.forces.supply import brief
from rules.engine.ask import Ask
from rules.engine.questions import Counts, Many, Maybe, Option, Raw, TickOne
from rules.engine.text import find
from rules.games.crusade.battle import tally_pad
from rules.games.crusade.battle.tally_pad import ACTIONS, DESTROYED, KILLS, MARKED, TallyCounter
from rules.games.crusade.data.models import Crusade, Unit
from rules.games.crusade.data.tables import MARKED_FOR_GREATNESS
from rules.games.crusade.report.agendas import xp_counters, xp_options
from rules.games.crusade.report.claims import reminders
from rules.games.crusade.report.later_tallies import TalliedQuestion
from rules.games.crusade.report.old_reports import kills_as_ticked
from rules.games.crusade.report.victory import VictoryBonus, ask_bonus
from rules.season.ledger import current

_CORRECT = Option("correct", "Correct the tallies")
_BONUS = Option("bonus", "A victory bonus")
_ARMY = Option("army", "Not the army that I mustered")
_CHANGED_ARMY = "army/changed"
_ROLL_ON = "Roll, with scars and traits"


def allowance(game: Crusade) -> Allowance:
    return Allowance(str(current.phase_number(game)), game.settings.paid_battles)


def marked_question(game: Crusade, key: str, units: Sequence[Unit]) -> Maybe[Unit]:
    paid, marked = allowance(game), game.side.tallies.marked
    eligible = [unit for unit in units if unit.may_be_marked and paid.pays(unit)]
    hint = f"+{MARKED_FOR_GREATNESS} XP, even if it was destroyed."
    usual = next((unit for unit in eligible if unit.id == marked), None)
    label = "Marked for Greatness"
    return TickOne(key, label, eligible, none="Nobody", hint=hint, default=usual, describe=brief)


def ask_account(game: Crusade, ask: Ask) -> tuple[list[Unit], VictoryBonus]:
    """Who fought, and any bonus. The rest of what happened is put in the side's tallies."""
    side, extras = game.side, [_CORRECT]
    army = _with_tallied(game, armies.army_question(game).default)
    if side.tallies.units and not side.tallied_late:
        army, extras = _ask_as_tallied(game, ask, army)
    elif marked := ask.answers.get(_tallied(game, "tallied/marked", MARKED).key):
        side.tallies.marked = str(marked)  # It was given before the pad was emptied.
    if _CORRECT in extras:
        army, extras = _ask_everything(game, ask, army, ticked=extras)
    army = _with_tallied(game, army)
    return army, ask_bonus(ask, army) if _BONUS in extras else VictoryBonus()


def _bonus_on_offer(game: Crusade) -> list[Option]:
    return [_BONUS] if game.result == "won" and allowance(game).pays(game.roster) else []


def _and_named(game: Crusade, units: Sequence[Unit], ids: Iterable[str]) -> list[Unit]:
    return game.roster.with_ids([*(unit.id for unit in units), *ids])


def _with_tallied(game: Crusade, army: Sequence[Unit]) -> list[Unit]:
    return _and_named(game, army, [*game.side.tallies.units, game.side.tallies.marked])


def _tallied(game: Crusade, name: str, tally: str) -> TalliedQuestion:
    return TalliedQuestion(name, game.side.taps.get(tally, []))


def _army_question(game: Crusade, ask: Ask, usual: list[Unit]) -> Many[Unit]:
    """A muster has said who fought. A report that was asked all the same keeps its answer."""
    which: Many[Unit] = armies.army_question(game)
    which.default = usual
    which.when = not game.side.army_known or ask.entered(which.key) is not None
    return which


def _ask_as_tallied(game: Crusade, ask: Ask, usual: list[Unit]) -> tuple[list[Unit], list[Option]]:
    side, which = game.side, _army_question(game, ask, usual)
    which.when = not side.army_known
    offered = _with_tallied(game, armies.units_to_offer(ask, which)) if which.when else usual
    key = _tallied(game, "tallied/marked", MARKED).key
    mark = marked_question(game, key, offered)
    mark.when = mark.default is None or ask.entered(key) is not None
    xp = xp_options(game, even_tallied=True)
    more = [_CORRECT, *xp, *_bonus_on_offer(game)]
    anything_else = Many("tallied/extras", "Anything else?", more, none="Nothing")
    intro = tally_pad.so_far(game)
    army, marked, extras = ask.form(
        "As tallied", which, mark, anything_else, intro=intro, inline=True, roll_on=_roll_on(game)
    )
    side.tallies.marked = marked.id if marked else ""
    army = _with_tallied(game, army)
    if _CORRECT not in extras and any(option in xp for option in extras):
        _ask_counts(game, ask, army, xp_counters(game, ask, anything_else, only_ticked=True))
    return army, extras


def _ask_everything(
    game: Crusade, ask: Ask, usual: list[Unit], *, ticked: list[Option]
) -> tuple[list[Unit], list[Option]]:
    force, tallies, which = game.roster, game.side.tallies, _army_question(game, ask, usual)
    other_army = [] if which.when else [_ARMY]
    offered = _with_tallied(game, armies.units_to_offer(ask, which))
    offered = _and_named(game, offered, ask.entered(_CHANGED_ARMY) or ())
    lost = _tallied(game, "destroyed", DESTROYED)
    so_far = force.with_ids(lost.ticks(ask, tallies.destroyed))
    more = [*xp_options(game), *_bonus_on_offer(game), *other_army]
    anything_else = Many("extras", "Anything else?", more, default=ticked, none="Nothing")
    mark_key = _tallied(game, "marked", MARKED).key
    army, destroyed, marked, extras = ask.form(
        "The battle",
        which,
        Many(lost.key, "Which were destroyed?", offered, default=so_far, hint=reminders(game)[0]),
        marked_question(game, mark_key, offered),
        anything_else,
    )
    if _ARMY in extras:
        army = ask.one("The army", replace(which, key=_CHANGED_ARMY, when=True))
    tallies.destroyed, tallies.marked = [unit.id for unit in destroyed], marked.id if marked else ""
    army = _and_named(game, army, [*tallies.destroyed, tallies.marked])
    kills = find(tally_pad.counters(game), KILLS)
    _ask_counts(game, ask, army, [kills, *xp_counters(game, ask, anything_else)])
    return army, extras


def _roll_on(game: Crusade) -> str:
    """A correction chooses for nobody."""
    return _ROLL_ON if game.side.tallies.destroyed and not game.replaying else ""


def _ticked_killers(game: Crusade, ask: Ask) -> Raw | None:
    """A report from before format 3 ticked its killers, which could add them to its army."""
    return ask.entered(_tallied(game, "killers", KILLS).key)


def _count_question(
    game: Crusade, ask: Ask, army: list[Unit], counter: TallyCounter
) -> Counts[Unit]:
    tallied = _tallied(game, f"count/{counter.id}", counter.id)
    so_far = tallied.counts(ask, counter.counts)
    if counter.pays_xp:
        earning = [unit for unit in _and_named(game, army, so_far) if unit.gains_xp]
        hint = "A shared action pays one unit." if counter.id == ACTIONS else "A tap adds 1 XP."
        return Counts(tallied.key, f"XP from {counter.name}", earning, default=so_far, hint=hint)
    so_far = kills_as_ticked(_ticked_killers(game, ask), so_far)
    hint = f"Tap a unit once for each enemy unit that it destroyed. {reminders(game)[1]}"
    killers = _and_named(game, army, so_far)
    return Counts(tallied.key, "Kills", killers, default=so_far, hint=hint.strip(), often_none=True)


def _ask_counts(game: Crusade, ask: Ask, army: list[Unit], counters: list[TallyCounter]) -> None:
    army = _and_named(game, army, _ticked_killers(game, ask) or ())
    questions = [_count_question(game, ask, army, counter) for counter in counters]
    given = ask.form("How many?", *questions, roll_on=_roll_on(game))
    for counter, counts in zip(counters, given, strict=True):
        counter.counts.clear()
        counter.counts.update(counts)
