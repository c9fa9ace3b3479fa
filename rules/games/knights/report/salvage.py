"""Salvaging the battlefield: which wrecks there are, and what each is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules.battle.model import Seat
from rules.common.reports import sides_of
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, YesNo
from rules.games.knights.data import catalogue, tables
from rules.games.knights.data.catalogue import BannerType
from rules.games.knights.data.models import Knights
from rules.games.knights.data.units import Knight, Titan
from rules.games.knights.report import casualties
from rules.games.knights.report.account import Account, disabled_questions
from rules.games.knights.report.casualties import Casualty, LossQuestions
from rules.games.knights.roster import armoury, outfitting
from rules.games.knights.roster.outfitting import OVERWRITE

_LEADER = Option("leader", "The leader was among them")


@dataclass(frozen=True, slots=True)
class Wreck:
    unit: str
    part: str
    cost: int
    percent: int

    @property
    def worth(self) -> Decimal:
        return Decimal(self.cost * self.percent) / 100


def _wreck(unit: str, model: Knight | Titan, percent: int) -> Wreck:
    """A Knight counts with its weapons, and a Titan without them."""
    if isinstance(model, Titan):
        return Wreck(unit, "Titan", model.hull, percent)
    return Wreck(unit, model.name, model.cost, percent)


def ask_wrecks(game: Knights, ask: Ask, account: Account) -> list[Wreck]:
    """A Household salvages if it has active units, and the enemy's wrecks if they have none."""
    if not account.may_salvage:
        return []
    allied, _ = _ask_losses(game, ask, "allied", game.allies)
    wrecks = _friendly(game, ask, [*account.lost, *allied])
    game.side.salvaged = [casualty.id for casualty in (*account.lost, *allied)]
    if account.held == "ours":
        enemy, unlisted = _ask_losses(game, ask, "enemy", game.enemies)
        game.side.claimed = list(dict.fromkeys([*game.side.claimed, *(c.id for c in enemy)]))
        game.side.salvaged += [casualty.id for casualty in enemy]
        wrecks += [_wreck(f"enemy {c.unit_name}", c.model, tables.ENEMY_WRECK) for c in enemy]
        wrecks += _from_catalogue(ask) if unlisted else []
    return wrecks


def _ask_losses(
    game: Knights, ask: Ask, key: str, seats: Sequence[Seat]
) -> tuple[list[Casualty], bool]:
    """Wrecks picked from other rosters, and whether more are to come from the catalogue."""
    units, whose = casualties.units_of_seats(game, seats), key.title()
    # Allies share wrecks as they agree, so beside one only this side's own kills are ticked.
    shared = any(seat.roster for seat in game.allies)
    said = {*game.side.claimed, *(() if shared else casualties.reported_lost(game))}
    losses = LossQuestions(key, whose, units, said)
    if shared:
        losses.destroyed.hint = "Leave out what an ally salvages."
    elif any(side.provisional for side in sides_of(game, seats)):
        losses.destroyed.hint = (
            "Only what fell in this battle. This list may still hold earlier losses."
        )
    label, likely = "Any wrecks not on their roster?", not units or any(not s.roster for s in seats)
    unlisted = YesNo(f"{key}/unlisted", label, default=likely, when=key == "enemy" and bool(units))
    ask.form(f"{whose} wrecks you salvage", losses.destroyed, losses.mauled, unlisted)
    return losses.casualties(ask, {}), ask[unlisted]


def _friendly(game: Knights, ask: Ask, lost: Sequence[Casualty]) -> list[Wreck]:
    disabled = disabled_questions(lost)
    ask.form("Titan weapons", *disabled.values())
    takes_disabled = game.settings.salvaged_weapons == "disabled"
    wrecks = []
    for casualty in lost:
        name, model = casualty.unit_name, casualty.model
        if isinstance(model, Knight):
            wrecks.append(_wreck(name, model, tables.FRIENDLY_KNIGHT))
            continue
        wrecks.append(_wreck(name, model, tables.FRIENDLY_TITAN))
        mounts = [option.id for option in ask[disabled[casualty.id]]]
        wrecks += [
            Wreck(name, weapon.name, weapon.cost, tables.TITAN_WEAPON)
            for weapon in model.weapons
            if weapon.cost and (weapon.id in mounts) == takes_disabled
        ]
    return wrecks


def _from_catalogue(ask: Ask) -> Iterator[Wreck]:
    """Enemy wrecks that are on no roster."""
    for at in range(limits.UNITS):
        key, label = f"wreck/{at}", "Another enemy wreck?" if at else "Which enemy wreck?"
        none = "No more" if at else "None"
        kind = ask.one("Enemy wrecks", Maybe(key, label, catalogue.CATALOGUE, none=none))
        if kind is None:
            return
        name, key = f"enemy {kind.name}", f"{key}/{kind.id}"  # The details are this kind's.
        if isinstance(kind, BannerType):
            yield from (_wreck(name, k, tables.ENEMY_WRECK) for k in _knights(ask, key, kind))
        else:
            hull = ask.one(kind.name, outfitting.hull_question(f"{key}/cost", kind.hull))
            yield Wreck(name, "Titan", hull, tables.ENEMY_WRECK)


def _knights(ask: Ask, key: str, kind: BannerType) -> list[Knight]:
    number, arms, options, extras = ask.form(
        kind.name,
        Number(f"{key}/number", "How many were destroyed?", low=1, high=kind.most, default=1),
        outfitting.arms_question(f"{key}/arms", "Weapons, for each Knight", kind),
        outfitting.options_question(f"{key}/options", "Options, for each Knight", kind.options),
        Many(f"{key}/extras", "Anything else?", [_LEADER, OVERWRITE]),
    )
    first = 1 if _LEADER in extras or number == kind.most else 2
    knights = [outfitting.new_knight(kind, first + n, arms, options) for n in range(number)]
    if OVERWRITE in extras:
        outfitting.overwrite_knights(ask, kind.name, knights, f"{key}/cost")
    return knights


def collect(game: Knights, log: Log, account: Account, wrecks: Sequence[Wreck]) -> None:
    """Wrecks are summed exactly, and rounded down once."""
    by_unit: dict[str, Decimal] = {}
    for wreck in wrecks:
        sums = f"{wreck.percent}% of {wreck.cost:,} = {_shown(wreck.worth)}"
        log.line(f"{wreck.part}: {sums}", f"Salvage: {wreck.unit}")
        by_unit[wreck.unit] = by_unit.get(wreck.unit, Decimal()) + wreck.worth
    if account.held == "lost" and account.lost:
        log.line("None, with no active units left", "Salvage")
    exact = sum(by_unit.values(), Decimal())
    details = [f"{_shown(worth)} from {unit}" for unit, worth in by_unit.items()]
    rounding = f"{_shown(exact)}, rounded down" if exact != int(exact) else ""
    if rounding:
        details.append(f"In all {rounding}")
    what = f"Salvage, battle {game.battle_number}"
    armoury.credit(game.roster, log, what, int(exact) + account.salvage, details)
    if rounding:
        log.line(f"({rounding})", armoury.HEADING)


def _shown(points: Decimal) -> str:
    return f"{points.normalize():,f}"
