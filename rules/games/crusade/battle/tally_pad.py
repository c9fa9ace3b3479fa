"""The tally pad: kills, losses and XP, kept one tap at a time during the game."""

from dataclasses import dataclass, replace
from typing import Self

from rules.common.forces.armies import fielded
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Control, Menu, Sheet, do, report, view, whole_number
from rules.engine.text import count, dotted, find
from rules.games.crusade.data.models import Crusade, Unit
from rules.season.battles.permissions import not_in_a_battle

KILLS, ACTIONS, DESTROYED, MARKED = "kills", "actions", "destroyed", "marked"
_UNITS_A_PAD = 25
_MOST = 99
_MOST_TAPS = 500


@dataclass(frozen=True)
class TallyCounter:
    """Something that is counted for each unit."""

    id: str
    name: str
    counts: dict[str, int]
    pays_xp: bool = True
    """Each mark is 1 XP, and so means nothing to a unit that gains none."""


@dataclass(frozen=True, slots=True)
class Pad:
    """The subject of the `tally` view, such as `25`, or `-25` while taking tallies back."""

    first: int
    """The place in the army of the first unit shown."""
    back: bool

    @classmethod
    def parse(cls, subject: str) -> Self:
        return cls(whole_number(subject.lstrip("-")), back=subject.startswith("-"))

    def __str__(self) -> str:
        return f"-{self.first}" if self.back else str(self.first)


@dataclass(frozen=True, slots=True)
class Tap:
    """The subject of the `tally` action, such as `kills u3 -25`."""

    what: str
    """A counter's id, `destroyed` or `marked`."""
    unit: str
    pad: Pad
    """The pad that was tapped, which is shown again afterwards."""

    @classmethod
    def parse(cls, subject: str) -> Self:
        what, unit, pad = (*subject.split(" "), "", "")[:3]
        return cls(what, unit, Pad.parse(pad))

    def __str__(self) -> str:
        return f"{self.what} {self.unit} {self.pad}"


def counters(game: Crusade) -> list[TallyCounter]:
    tallies = game.side.tallies
    found = [TallyCounter(KILLS, "Kills", tallies.kills, pays_xp=False)]
    found += [TallyCounter(one.id, one.name, one.counts) for one in game.side.agenda_tallies]
    if game.settings.mission_focussed:
        found.append(TallyCounter(ACTIONS, "Mission Focussed", tallies.actions))
    return found


def _line(game: Crusade, unit: Unit) -> str:
    tallies = game.side.tallies
    marks = [
        f"{counter.name} +{number}" if counter.pays_xp else count(number, "kill")
        for counter in counters(game)
        if (number := counter.counts.get(unit.id))
    ]
    if unit.id in tallies.destroyed:
        marks.append("destroyed")
    if unit.id == tallies.marked:
        marks.append("Marked")
    return dotted(*marks)


def so_far(game: Crusade) -> list[Block]:
    """Show the tallies with one line a unit, so that the controls under them stay in view."""
    lines = [f"{game.name_of(u)}: {line}" for u in game.roster.units if (line := _line(game, u))]
    return [Block(lines=lines)] if lines else []


def _in_battle(game: Crusade) -> Crusade:
    """Turn the game to the battle that the pad is for."""
    waiting = [battle.number for battle in game.unreported]
    if not (waiting or game.battle_number):
        raise not_in_a_battle(game)
    if game.battle_number not in (0, *waiting):
        raise Refusal("You have no side to tally there, so open a battle with /battle start.")
    return game.about(game.roster_id, game.battle_number or waiting[-1])


def _menu(game: Crusade, page: Pad, prompt: str, what: str, units: list[Unit]) -> Menu:
    buttons = []
    for unit in units:
        tap = do("tally", str(Tap(what, unit.id, page)), battle=game.battle_number)
        buttons.append(Button(game.name_of(unit), tap, hint=_line(game, unit)))
    return Menu(prompt, buttons)


def _counter_menu(game: Crusade, page: Pad, counter: TallyCounter, shown: list[Unit]) -> Menu:
    if page.back:
        step, units = "−1", [unit for unit in shown if counter.counts.get(unit.id)]
    else:
        step, units = "+1", [unit for unit in shown if unit.gains_xp or not counter.pays_xp]
    prompt = f"{step} XP: {counter.name}" if counter.pays_xp else f"{step} kill"
    return _menu(game, page, prompt, counter.id, units)


def _menus(game: Crusade, page: Pad, shown: list[Unit]) -> list[Menu]:
    tallies, back = game.side.tallies, page.back
    kills, *xp = (_counter_menu(game, page, counter, shown) for counter in counters(game))
    changing = [unit for unit in shown if (unit.id in tallies.destroyed) == back]
    marks = [u for u in shown if (u.id == tallies.marked if back else u.may_be_marked)]
    return [
        kills,
        _menu(game, page, "Not destroyed" if back else "Destroyed", DESTROYED, changing),
        *xp,
        _menu(game, page, "Not Marked" if back else "Marked for Greatness", MARKED, marks),
    ]


def pad(game: Crusade) -> Sheet:
    game, page = _in_battle(game), Pad.parse(game.subject)
    army, battle, end = fielded(game), game.battle_number, page.first + _UNITS_A_PAD
    controls: list[Control] = [*_menus(game, page, army[page.first : end])]
    flip = view("tally", str(replace(page, back=not page.back)), battle=battle)
    controls.append(Button("Back to adding" if page.back else "Take one back", flip))
    if len(army) > _UNITS_A_PAD:
        others = replace(page, first=end if end < len(army) else 0)
        controls.append(Button("Other units", view("tally", str(others), battle=battle)))
    controls.append(Button("Game over", report(battle), "primary"))
    blocks = so_far(game) or [Block(lines=["Pick a unit each time it happens."])]
    return Sheet(f"Tally: {game.battle.title}", blocks=blocks, controls=controls)


def tally(game: Crusade, ask: Ask, log: Log) -> None:
    """Record one tap on the pad."""
    tap = Tap.parse(game.subject)
    log.then = view("tally", str(tap.pad))
    if not tap.unit:
        return
    side, unit, back = game.side, find(game.roster.units, tap.unit), tap.pad.back
    tallies = side.tallies
    if sum(map(len, side.taps.values())) >= _MOST_TAPS:
        raise Refusal("The pad is full, so put the rest in your report.")
    side.tallied_late |= not game.battle.is_live and not tallies.units
    if tap.what == DESTROYED:
        others = [other for other in tallies.destroyed if other != unit.id]
        tallies.destroyed = others if back else [*others, unit.id]
    elif tap.what == MARKED:
        tallies.marked = "" if back else unit.id
    else:
        counts = find(counters(game), tap.what, "tally").counts
        counts[unit.id] = min(counts.get(unit.id, 0) + (-1 if back else 1), _MOST)
        if counts[unit.id] <= 0:
            del counts[unit.id]
    side.taps.setdefault(tap.what, []).append(f"{'-' if back else '+'}{unit.id}")
    log.unit(unit, _line(game, unit) or "Nothing tallied")
