"""The tally pad: kills, losses and XP, kept one tap at a time during the game."""

from dataclasses import dataclass

from rules.common.forces.armies import fielded
from rules.common.steps import labels
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Control, Menu, Sheet, do, report, view, whole_number
from rules.engine.text import count, dotted, find
from rules.games.crusade.models import Crusade, Tallies, Unit

_UNITS_A_PAD = 25
_MOST = 99


@dataclass(frozen=True)
class Counter:
    """Something that is counted for each unit."""

    id: str
    name: str
    counts: dict[str, int]
    pays_xp: bool = True
    """Each mark is 1 XP, and so means nothing to a unit that gains none."""


def counters(game: Crusade, tallies: Tallies) -> list[Counter]:
    found = [Counter("kills", "Kills", tallies.kills, pays_xp=False)]
    found += [
        Counter(f"agenda{at}", game.side.agenda(at), counts)
        for at, counts in enumerate(tallies.agendas)
    ]
    if game.settings.mission_focussed:
        found.append(Counter("actions", "Mission Focussed", tallies.actions))
    return found


def may_be_marked(unit: Unit) -> bool:
    return unit.gains_xp and not unit.shamed_by


def _line(game: Crusade, unit: Unit) -> str:
    tallies = game.side.tallies
    marks = [
        f"{counter.name} +{number}" if counter.pays_xp else count(number, "kill")
        for counter in counters(game, tallies)
        if (number := counter.counts.get(unit.id))
    ]
    return dotted(
        *marks, "destroyed" * (unit.id in tallies.destroyed), "Marked" * (unit.id == tallies.marked)
    )


def so_far(game: Crusade) -> list[Block]:
    names = labels(game.roster.units)
    return [Block(names[u.id], [line]) for u in game.roster.units if (line := _line(game, u))]


def _in_battle(game: Crusade) -> Crusade:
    """The game with the battle in focus that the pad is for."""
    waiting = [battle.number for battle in game.unreported]
    if not waiting or game.battle_number not in (0, *waiting):
        raise Refusal("You have no side to tally there, so open a battle with /battle start.")
    return game.about(game.roster_id, game.battle_number or waiting[-1])


def pad(game: Crusade) -> Sheet:
    """The subject is the first unit shown, after a minus sign while taking tallies back."""
    game = _in_battle(game)
    back, first = game.subject.startswith("-"), whole_number(game.subject.lstrip("-"))
    army, battle, names = fielded(game), game.battle_number, labels(game.roster.units)
    shown, sign = army[first : first + _UNITS_A_PAD], "-" * back

    def menu(prompt: str, what: str, units: list[Unit]) -> Menu:
        return Menu(
            prompt,
            [
                Button(
                    names[unit.id],
                    do("tally", f"{what} {unit.id} {sign}{first}", battle=battle),
                    hint=_line(game, unit),
                )
                for unit in units
            ],
        )

    tallies, step = game.side.tallies, "−1" if back else "+1"
    controls: list[Control] = [
        menu(
            f"{step} XP: {counter.name}" if counter.pays_xp else f"{step} kill",
            counter.id,
            [
                unit
                for unit in shown
                if (counter.counts.get(unit.id) if back else unit.gains_xp or not counter.pays_xp)
            ],
        )
        for counter in counters(game, tallies)
    ]
    changing = [unit for unit in shown if (unit.id in tallies.destroyed) == back]
    controls.insert(1, menu("Not destroyed" if back else "Destroyed", "destroyed", changing))
    marks = [u for u in shown if (u.id == tallies.marked if back else may_be_marked(u))]
    controls.append(menu("Not Marked" if back else "Marked for Greatness", "marked", marks))
    flip = view("tally", f"{'' if back else '-'}{first}", battle=battle)
    controls.append(Button("Back to adding" if back else "Take one back", flip))
    if len(army) > _UNITS_A_PAD:
        then = first + _UNITS_A_PAD if first + _UNITS_A_PAD < len(army) else 0
        controls.append(Button("Other units", view("tally", f"{sign}{then}", battle=battle)))
    controls.append(Button("Game over", report(battle), "primary"))
    blocks = so_far(game) or [Block(lines=["Pick a unit each time it happens."])]
    return Sheet(f"Tally: {game.battle.title}", blocks=blocks, controls=controls)


def tally(game: Crusade, ask: Ask, log: Log) -> None:
    """One tap on the pad. The subject is what happened, to whom, and the pad to go back to."""
    what, unit_id, place = (*game.subject.split(" "), "", "")[:3]
    log.then = view("tally", place)
    if not unit_id:
        return
    unit, back, tallies = find(game.roster.units, unit_id), place.startswith("-"), game.side.tallies
    if what == "destroyed":
        others = [other for other in tallies.destroyed if other != unit.id]
        tallies.destroyed = others if back else [*others, unit.id]
    elif what == "marked":
        tallies.marked = "" if back else unit.id
    else:
        counts = find(counters(game, tallies), what, "tally").counts
        counts[unit.id] = min(counts.get(unit.id, 0) + (-1 if back else 1), _MOST)
        if counts[unit.id] <= 0:
            del counts[unit.id]
    log.unit(unit, _line(game, unit) or "Nothing tallied")
