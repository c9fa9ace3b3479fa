"""Showing what a list would do to a force, and taking the player's changes to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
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
from rules.engine.text import Named, count, dotted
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

    force: Force[U]
    army: ArmyList
    importer: Importer[U]
    held: list[U]
    """The force's units before the import."""
    matched: list[U] = field(default_factory=list)
    updated: list[U] = field(default_factory=list)
    rebuilt: bool = False
    """A unit already held costs more with another size or other wargear."""
    new: list[U] = field(default_factory=list)
    replaces: dict[str, str] = field(default_factory=dict)
    """By id, the new units that may be only a dead one still in the list, with that one's name."""
    joining: list[U] = field(default_factory=list)
    """The new units that the player takes."""
    leaving: list[U] = field(default_factory=list)
    """The unlisted units that the player drops."""
    trackers: dict[str, dict[str, int]] = field(default_factory=dict)
    """The trackers that the list gives each new unit, by the unit's id."""

    @property
    def unlisted(self) -> list[U]:
        matched = {unit.id for unit in self.matched}
        return [unit for unit in self.held if unit.id not in matched and not unit.is_dead]

    @property
    def left_out(self) -> int:
        return len(self.new) - len(self.joining)

    def describe(self, unit: U) -> str:
        dead = self.replaces.get(unit.id)
        return dotted(f"A new recruit in place of {dead}" if dead else "", brief(unit))

    @property
    def fits(self) -> bool:
        """Only a points update may pass the Supply Limit."""
        return not (self.force.excess and (self.joining or self.rebuilt))

    @property
    def rp_to_fit(self) -> int:
        """The RP that would buy enough supply, or 0 if none is on sale."""
        points = self.importer.supply_an_rp
        return ceil(self.force.excess / points) if points else 0


def review(game: ForceGame[U], ask: Ask, log: Log, proposal: Proposal[U]) -> None:
    """Show the force as it would be, and take the player's changes until they import it."""
    force, importer = proposal.force, proposal.importer
    changes = [Block(note.heading, [note.text]) for note in log.notes if note.unit]
    for step in range(_MOST_CHANGES):
        force.units = [u for u in proposal.held if u not in proposal.leaving] + proposal.joining
        staying = [game.name_of(unit) for unit in proposal.unlisted if unit not in proposal.leaving]
        taken = {unit.id for unit in proposal.joining}
        dead = [name for id, name in proposal.replaces.items() if id not in taken]
        intro = [
            _summary(proposal),
            *changes,
            *(Block(unit.name, [unit.brief], importer.describe(unit)) for unit in proposal.joining),
            Block("Dead, so left out", dead, _REPLACE) if dead else Block(),
            Block("Not in the list, and kept" if staying else "", staying),
            Block(NOT_BROUGHT_IN if proposal.army.unread else "", proposal.army.unread),
        ]
        choice = ask.one("What I read", _question(game, ask, step, proposal), intro=intro)
        if choice == _BUY and (cost := proposal.rp_to_fit):
            importer.pay(game, log, INCREASE_SUPPLY, cost)
            raise_limit(force, cost * importer.supply_an_rp, log)
        if choice in (_IMPORT, _EXCESS, _BUY):
            return
        _change(ask, step, choice, proposal)
    raise Refusal("That is a lot of changes, so make them in your list and import it again.")


def _change(ask: Ask, step: int, choice: str, proposal: Proposal[U]) -> None:
    joining, importer = proposal.joining, proposal.importer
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


def _question(game: ForceGame[U], ask: Ask, step: int, proposal: Proposal[U]) -> Pick[str]:
    force, fits, key, label = game.roster, proposal.fits, f"review/{step}", "Is that right?"
    on_offer = {
        _IMPORT: not force.excess,
        _EXCESS: force.excess and (fits or game.is_organiser),
        _CHOOSE: proposal.new,
        _BUY: not fits and 0 < proposal.rp_to_fit <= force.rp,
        proposal.importer.correct_label: proposal.joining,
        _REMOVE: proposal.unlisted,
    }
    choices = [choice for choice, is_offered in on_offer.items() if is_offered]
    if game.stays_bought:  # What was chosen then stands, even if it would not be offered now.
        chosen = str(ask.earlier(key) or _IMPORT)
        return Pick(key, label, [*dict.fromkeys([*choices, chosen])], default=chosen)
    if fits:
        way_out = "A points update may be, but nothing can grow until it fits."
    elif len(choices) > 1:
        buy = f", buy supply for {proposal.rp_to_fit} RP" if _BUY in choices else ""
        way_out = f"Choose units that fit{buy} or have an organiser import it for you."
    else:  # A lone choice is taken without asking, and none of these may be.
        raise Refusal(
            f"That list's changes take you {over_limit(force)}, "
            f"so raise it with /{game.system.key} requisition or remove a unit."
        )
    hint = f"❗ {over_limit(force)}. {way_out}" if force.excess else ""
    return Pick(key, label, choices, default=choices[0] if fits else None, hint=hint)


def _summary(proposal: Proposal[U]) -> Block:
    force, army, left_out = proposal.force, proposal.army, proposal.left_out
    lines = [
        total_check(army),
        f"{len(proposal.matched)} already yours, with progress kept." if proposal.matched else "",
        f"{left_out} left out." if left_out else "",
        f"Supply: {force.points:,} of {force.supply_limit:,}",
    ]
    return Block(f"{count(len(army.units), 'unit')} · {army.points:,} pts", lines)
