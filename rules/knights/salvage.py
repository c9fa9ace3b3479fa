"""Salvaging the battlefield: which wrecks there are, and what each is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules import limits
from rules.ask import Ask
from rules.documents import Seat
from rules.knights import armoury, catalogue, outfitting, tables
from rules.knights.account import Account
from rules.knights.casualties import Casualty, LossQuestions, said_lost, seated
from rules.knights.catalogue import BannerType
from rules.knights.models import Knights, Titan
from rules.knights.outfitting import OVERWRITE
from rules.log import Log
from rules.questions import Many, Maybe, Number, Option, YesNo

HEADING = "Salvage"
_LEADER = Option("leader", "The leader was among them")


@dataclass(frozen=True, slots=True)
class Wreck:
    name: str
    cost: int
    percent: int

    @property
    def worth(self) -> Decimal:
        return Decimal(self.cost * self.percent) / 100

    def __str__(self) -> str:
        return f"{self.name} · {self.percent}% of {self.cost} = {self.worth:,}"


def ask_wrecks(game: Knights, ask: Ask, account: Account) -> list[Wreck]:
    """A Household salvages if it has active units, and the enemy's wrecks if they have none."""
    if account.held not in ("both", "ours"):
        return []
    allied, _ = _ask_losses(game, ask, "allied", "Allied", game.allies)
    wrecks = _friendly(game, ask, [*account.lost, *allied])
    if account.held == "ours":
        enemy, unlisted = _ask_losses(game, ask, "enemy", "Enemy", game.enemies)
        game.side.claimed = list(dict.fromkeys([*game.side.claimed, *(c.id for c in enemy)]))
        found = [
            (c.name, c.model.hull if isinstance(c.model, Titan) else c.model.cost) for c in enemy
        ]
        found += _from_catalogue(ask) if unlisted else []
        wrecks += [Wreck(f"Enemy {name}", cost, tables.ENEMY_WRECK) for name, cost in found]
    return wrecks


def _ask_losses(
    game: Knights, ask: Ask, key: str, whose: str, seats: Sequence[Seat]
) -> tuple[list[Casualty], bool]:
    """Wrecks picked from other rosters, and whether more are to come from the catalogue."""
    units, enemy = seated(game, seats), key == "enemy"
    # Allies share their wrecks as they agree, so none is ticked for them.
    losses = LossQuestions(
        key, whose, units, {*said_lost(game), *game.side.claimed} if enemy else set()
    )
    unlisted = YesNo(
        f"{key}/unlisted",
        "Any wrecks not on their roster?",
        default=not units or any(not seat.roster for seat in seats),
        when=enemy and bool(units),
    )
    ask.form(f"{whose} wrecks you salvage", losses.destroyed, losses.mauled, unlisted)
    return losses.casualties(ask, {}), ask[unlisted]


def _friendly(game: Knights, ask: Ask, lost: Sequence[Casualty]) -> list[Wreck]:
    disabled = {
        casualty.id: Many(
            f"disabled/{casualty.id}",
            f"Disabled on {casualty.name}",
            [Option(w.id, w.name, w.mount) for w in casualty.model.weapons if w.cost],
            none="None was disabled",
            hint="Weapons that were disabled when it fell.",
        )
        for casualty in lost
        if isinstance(casualty.model, Titan)
    }
    ask.form("Titan weapons", *disabled.values())
    wrecks = []
    for casualty in lost:
        model = casualty.model
        if not isinstance(model, Titan):
            wrecks.append(Wreck(casualty.name, model.cost, tables.FRIENDLY_KNIGHT))
            continue
        wrecks.append(Wreck(casualty.name, model.hull, tables.FRIENDLY_TITAN))
        mounts = [option.id for option in ask[disabled[casualty.id]]]
        wrecks += [
            Wreck(f"{casualty.name}: {weapon.name}", weapon.cost, tables.TITAN_WEAPON)
            for weapon in model.weapons
            if weapon.cost
            and (weapon.id in mounts) == (game.settings.salvaged_weapons == "disabled")
        ]
    return wrecks


def _from_catalogue(ask: Ask) -> Iterator[tuple[str, int]]:
    """The name and cost of each wreck that is on no roster."""
    for at in range(limits.UNITS):
        key, label = f"wreck/{at}", "Another enemy wreck?" if at else "Which enemy wreck?"
        none = "No more" if at else "None"
        kind = ask.one("Enemy wrecks", Maybe(key, label, catalogue.CATALOGUE, none=none))
        if kind is None:
            return
        if isinstance(kind, BannerType):
            yield from _knights(ask, key, kind)
        else:
            yield kind.name, ask.one(kind.name, outfitting.hull_question(f"{key}/cost", kind.hull))


def _knights(ask: Ask, key: str, kind: BannerType) -> list[tuple[str, int]]:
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
    return [(f"{kind.name}: {knight.name}", knight.cost) for knight in knights]


def collect(game: Knights, log: Log, account: Account, wrecks: Sequence[Wreck]) -> None:
    """Wrecks are summed exactly, and rounded down once."""
    exact = sum((wreck.worth for wreck in wrecks), Decimal())
    lines = [str(wreck) for wreck in wrecks]
    if exact != int(exact):
        lines.append(f"{exact.normalize():,}, rounded down")
    if account.held == "lost" and account.lost:
        lines.append("None, with no active units on the field")
    for line in lines:
        log.line(line, HEADING)
    what = f"Salvage, battle {game.battle_number}"
    armoury.credit(game.roster, log, what, int(exact) + account.salvage, lines)
