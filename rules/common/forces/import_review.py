"""Showing what a list would do to a force, and taking the player's changes to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic

from rules.common.forces.models import Force, ForceGame, U
from rules.common.forces.supply import (
    INCREASE_SUPPLY,
    Pay,
    brief,
    over_limit,
    raise_limit,
    spend_rp,
)
from rules.common.importing import NOT_BROUGHT_IN, total_check
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import Named, count, dotted, listed
from rules.lists import ArmyList, ListedUnit

_IMPORT, _EXCESS, _BUY = "Import", "Import with the excess", "Buy supply and import"
_CHOOSE, _REMOVE = "Choose units", "Remove the unlisted"
_REPLACE = f"If your list means a new recruit, tick it under {_CHOOSE}."
_MOST_CHANGES = 50


@dataclass(frozen=True, kw_only=True)
class Importer(Generic[U]):
    """A game's own part in an import: how it makes and updates its units from a list."""

    make: Callable[[ListedUnit], U]
    describe: Callable[[U], str]
    """The keywords that the player should check."""
    correct: Callable[[Ask, str, Sequence[U]], None]
    """Ask again for some units' keywords, under question keys that start with the given text."""
    start_counter: Callable[[str, int, Named | None], bool]
    """Keep a tracker's figure for a unit or the force, or say that it can't be kept."""
    correct_label: str = "Correct keywords"
    ask_about_joining: Callable[[Sequence[U]], None] = lambda units: None
    """Ask whatever the list left open about the units that join."""
    progress: Callable[[U], Sequence[str]] = lambda unit: ()
    """What a unit brings with it, for the public post."""
    price: Callable[[U, ListedUnit], int] = lambda unit, listed: listed.points
    """What a unit already held costs now, where the list may not know all that it has become."""
    fill_in: Callable[[U, ListedUnit], None] = lambda unit, listed: None
    """Give a unit already held whatever else its card lacks."""
    to_change_datasheet: str
    """What to do instead of listing a unit as something else."""
    supply_an_rp: int
    """What 1 RP adds to the Supply Limit, or 0 while that can't be bought."""
    pay: Pay[Any] = spend_rp


@dataclass
class Proposal(Generic[U]):
    """What a list would do to a force, as the player has reviewed it so far."""

    army: ArmyList
    held: list[U]
    """The force's units before the import."""
    matched: int
    updated: list[U]
    rebuilt: bool
    """A unit already held costs more with another size or other wargear."""
    unlisted: list[U]
    new: list[U]
    replaces: dict[str, str]
    """By id, the new units that may be only a dead one still in the list, with that one's name."""
    joining: list[U]
    """The new units that the player takes."""
    leaving: list[U]
    """The unlisted units that the player drops."""
    trackers: dict[str, dict[str, int]]
    """The trackers that the list gives each new unit, by the unit's id."""

    @property
    def left_out(self) -> int:
        return len(self.new) - len(self.joining)

    @property
    def units(self) -> list[U]:
        return [*(unit for unit in self.held if unit not in self.leaving), *self.joining]

    def describe(self, unit: U) -> str:
        dead = self.replaces.get(unit.id)
        return dotted(f"A new recruit in place of {dead}" if dead else "", brief(unit))

    def fits(self, force: Force[U]) -> bool:
        """Only a points update may pass the Supply Limit."""
        return not (force.excess and (self.joining or self.rebuilt))


def review(
    game: ForceGame[U], ask: Ask, log: Log, proposal: Proposal[U], importer: Importer[U]
) -> None:
    """Show the force as it would be, and take the player's changes until they import it."""
    force = game.roster
    changes = [Block(note.heading, [note.text]) for note in log.notes if note.unit]
    for step in range(_MOST_CHANGES):
        force.units = proposal.units
        staying = [game.name_of(unit) for unit in proposal.unlisted if unit not in proposal.leaving]
        taken = {unit.id for unit in proposal.joining}
        dead = [name for id, name in proposal.replaces.items() if id not in taken]
        intro = [
            _summary(force, proposal),
            *changes,
            *(Block(unit.name, [unit.brief], importer.describe(unit)) for unit in proposal.joining),
            Block("Dead, so left out", dead, _REPLACE) if dead else Block(),
            Block("Not in the list, and kept" if staying else "", staying),
            Block(NOT_BROUGHT_IN if proposal.army.unread else "", proposal.army.unread),
        ]
        question = _question(game, ask, step, proposal, importer)
        choice = ask.one("What I read", question, intro=intro)
        if choice == _BUY and (cost := _rp_to_fit(force, importer)):
            importer.pay(game, log, INCREASE_SUPPLY, cost)
            raise_limit(force, cost * importer.supply_an_rp, log)
        if choice in (_IMPORT, _EXCESS, _BUY):
            return
        _change(ask, step, choice, proposal, importer)
    raise Refusal("That is a lot of changes, so make them in your list and import it again.")


def _change(ask: Ask, step: int, choice: str, proposal: Proposal[U], importer: Importer[U]) -> None:
    joining = proposal.joining
    if choice == _CHOOSE:
        keep = Many(f"keep/{step}", "Which join?", proposal.new, default=joining)
        keep.describe = proposal.describe
        proposal.joining = ask.one(choice, keep)
    elif choice == _REMOVE:
        hint, unlisted = "Their progress goes with them.", proposal.unlisted
        drop = Many(f"drop/{step}", "Which leave?", unlisted, default=proposal.leaving, hint=hint)
        proposal.leaving = ask.one(choice, drop)
    else:
        which = Many(f"fix/{step}", "Of which units?", joining, describe=importer.describe)
        importer.correct(ask, f"fix/{step}", ask.one(choice, which))


def _rp_to_fit(force: Force[U], importer: Importer[U]) -> int:
    """The RP that would buy enough supply, or 0 if none is on sale."""
    return ceil(force.excess / importer.supply_an_rp) if importer.supply_an_rp else 0


def _question(
    game: ForceGame[U], ask: Ask, step: int, proposal: Proposal[U], importer: Importer[U]
) -> Pick[str]:
    force, key, label = game.roster, f"review/{step}", "Is that right?"
    fits = proposal.fits(force)
    choices = [] if force.excess else [_IMPORT]
    if force.excess and (fits or game.is_organiser):
        choices.append(_EXCESS)
    if proposal.new:
        choices.append(_CHOOSE)
    if not fits and 0 < _rp_to_fit(force, importer) <= force.rp:
        choices.append(_BUY)
    if proposal.joining:
        choices.append(importer.correct_label)
    if proposal.unlisted:
        choices.append(_REMOVE)
    if game.stays_bought:  # What was chosen then stands, even if it would not be offered now.
        chosen = str(ask.earlier(key) or _IMPORT)
        return Pick(key, label, [*dict.fromkeys([*choices, chosen])], default=chosen)
    # A lone choice is taken without asking, and none of these may be.
    if not fits and len(choices) < 2:
        raise Refusal(
            f"That list's changes take you {over_limit(force)}, "
            f"so raise it with /{game.system.key} requisition or remove a unit."
        )
    hint = f"❗ {over_limit(force)}. {_way_out(force, proposal, importer)}" if force.excess else ""
    usual = choices[0] if fits else None
    return Pick(key, label, choices, default=usual, hint=hint)


def _way_out(force: Force[U], proposal: Proposal[U], importer: Importer[U]) -> str:
    if proposal.fits(force):
        return "A points update may be, but nothing can grow until it fits."
    ways = ["Choose units that fit"]
    if 0 < (cost := _rp_to_fit(force, importer)) <= force.rp:
        ways.append(f"buy supply for {cost} RP")
    return f"{listed([*ways, 'have an organiser import it for you'], 'or')}."


def _summary(force: Force[U], proposal: Proposal[U]) -> Block:
    army, matched, left_out = proposal.army, proposal.matched, proposal.left_out
    lines = [
        total_check(army),
        f"{matched} already yours, with progress kept." if matched else "",
        f"{left_out} left out." if left_out else "",
        f"Supply: {force.points:,} of {force.supply_limit:,}",
    ]
    return Block(f"{count(len(army.units), 'unit')} · {army.points:,} pts", lines)
