"""From hits to damage: shields, then a location and a damage roll each, then the levels."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.ask import Ask
from rules.engine.dice import D6
from rules.engine.log import Log
from rules.engine.questions import Number, Option, Pick
from rules.engine.sheets import Block
from rules.engine.text import count, signed
from rules.games.titans.battle import damage, in_play
from rules.games.titans.battle.in_play import blast_button, note
from rules.games.titans.battle.rolls import Rolls
from rules.games.titans.data.classes import PARTS_HIT, Part, Spot
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import GENERATORS, Level

_ANOTHER_LEVEL = Option("another", "Another level")


@dataclass(frozen=True, slots=True)
class Hit:
    rolls: Rolls
    number: int
    target: DamageSheet
    spot: Spot
    strength: int
    die: int
    least: Level

    @property
    def key(self) -> str:
        """The key names the target, so that a level given for one engine never marks another."""
        return f"{self.target.id}/{self.number}"

    @property
    def margin(self) -> int:
        return self.die + self.strength - self.spot.armour

    @property
    def parts(self) -> list[Part]:
        """The parts that the hit can land on, which never include an empty mount."""
        return [part for part in self.target.engine.parts if part.id in PARTS_HIT[self.spot.name]]


def past_shields(game: Titans, ask: Ask, log: Log, target: DamageSheet, hits: int) -> int:
    """Drop shields for shooting or blast hits, and give the number of hits that get through."""
    stopped = dropped = min(hits, target.shields_up)
    if stopped and game.settings.shields == "players say":
        stopped, dropped = ask.form(
            f"{in_play.label(game, target)}: shields",
            Number(f"stopped/{target.id}", "Hits stopped", high=hits, default=stopped),
            Number(f"dropped/{target.id}", "Shields down", high=target.shields_up, default=dropped),
            intro=[Block(lines=[count(hits, "hit"), damage.shields_text(target)])],
            inline=True,
        )
    drop_shields(game, log, target, dropped)
    return hits - stopped


def drop_shields(game: Titans, log: Log, target: DamageSheet, number: int) -> None:
    if number:
        target.shields_down += number
        note(game, log, target, f"{count(number, 'shield')} down, {target.shields_up} still up")


def roll_hits(
    game: Titans,
    rolls: Rolls,
    target: DamageSheet,
    facing: str,
    strengths: Sequence[int],
    least: Level = Level.NONE,
) -> list[Hit]:
    """D6 on the facing's table, then D6 + Strength - Armour, for each hit."""
    name = in_play.label(game, target)

    def spot(faces: Sequence[int]) -> Spot:
        return target.engine.kind.spot(facing, faces[0])

    def read_location(faces: Sequence[int]) -> str:
        return f"{spot(faces).name} {spot(faces).armour}"

    def roll(number: int, strength: int) -> Hit:
        at, label = rolls.under(str(number)), f"Hit {number} on {name}"
        where = spot(at.dice("location", D6, f"{label} · {facing}", read=read_location))
        bonus = strength - where.armour
        (die,) = at.dice(
            "damage", D6, f"{label} · Damage", read=lambda f: f"margin {signed(f[0] + bonus)}"
        )
        return Hit(at, number, target, where, strength, die, least)

    return [roll(number, strength) for number, strength in enumerate(strengths, 1)]


def _results(hit: Hit) -> dict[Option, tuple[Part, Level]]:
    """Each level that a hit may be, on each part that it may land on."""
    results = {}
    for part in hit.parts:
        for level in (level for level in Level if level >= hit.least):
            option = Option(level.name.lower(), level.label)
            if len(hit.parts) > 1 and level:
                option = Option(f"{part.id}/{option.id}", f"{part.short}: {option.name}")
            results[option] = part, level
    return results


def _working(game: Titans, hit: Hit) -> Block:
    lines = [
        in_play.label(game, hit.target),
        f"D6 {hit.die} + Str {hit.strength} − Armour {hit.spot.armour}",
    ]
    for part in hit.parts:
        if now := hit.target.damage.level(part.id):
            lines.append(f"{part.name} is {now.label} already")
    return Block(f"{hit.spot.name}: margin {signed(hit.margin)}", lines)


def _ask_result(game: Titans, ask: Ask, hit: Hit, title: str) -> tuple[Part, Level]:
    """One answer gives both the level and, where there is a choice, the closest weapon."""
    results, intro = _results(hit), [_working(game, hit)]
    by_margins = game.settings.level_for(hit.margin)
    level = None if by_margins is None else max(by_margins, hit.least)
    likely = [option for option, result in results.items() if result[1] is level]
    label = "Closest weapon, and what level?" if len(hit.parts) > 1 else "What level?"
    # Under many dice the working can be on a later page, but the hint is on every one.
    margin = f"{hit.spot.name} at {signed(hit.margin)}"
    hint = f"{margin}: see your rulebook." if level is None else f"{margin}: {level.label}."
    if len(likely) > 1:
        closest = Pick(f"closest/{hit.key}", label, [*likely, _ANOTHER_LEVEL], hint=hint)
        if (chosen := ask.one(title, closest, intro=intro)) is not _ANOTHER_LEVEL:
            return results[chosen]
    default = likely[0] if len(likely) == 1 else None
    question = Pick(f"level/{hit.key}", label, [*results], default=default, hint=hint)
    return results[ask.one(title, question, intro=intro)]


def resolve_hits(game: Titans, ask: Ask, log: Log, hits: Sequence[Hit], by: str = "") -> None:
    """Take each hit's level, and then roll together the dice that those levels call for."""
    results = []
    for number, hit in enumerate(hits, 1):
        target = hit.target
        if target.engine.destroyed:
            continue
        part, level = _ask_result(game, ask, hit, f"Hit {number} of {len(hits)}")
        text = damage.inflict(target, part, level) if level else f"{hit.spot.name}: no damage"
        note(game, log, target, text)
        results.append((hit, part, level))
        if target.engine.destroyed:
            target.destroyed_by = by
            note(game, log, target, "💥 Destroyed")
        if target.blast_due and target.roster == game.roster_id:
            log.offers.append(blast_button(target))
        elif target.blast_due:
            note(game, log, target, "Its player rolls the blast, from its sheet.")
    for hit, part, level in results:
        if hit.target.engine.destroyed:
            continue
        if part.id == GENERATORS and level is Level.MAJOR:
            note(game, log, hit.target, damage.roll_generators(hit.rolls, hit.target))
        elif damage.is_weapon(part.id) and level is Level.CATASTROPHIC:
            note(game, log, hit.target, damage.roll_spread(hit.rolls, hit.target, part.id))
