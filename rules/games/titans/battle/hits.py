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
from rules.games.titans.battle.in_play import note
from rules.games.titans.battle.rolls import Rolls
from rules.games.titans.data.classes import PARTS_HIT, Part, Spot
from rules.games.titans.data.events import Hit, Mark, Volley
from rules.games.titans.data.models import DamageSheet, Titans
from rules.games.titans.data.tables import Level

_ANOTHER_LEVEL = Option("another", "Another level")


@dataclass(frozen=True, slots=True)
class Landed:
    """A hit that is past the shields, and has its location and damage dice."""

    rolls: Rolls
    number: int
    target: DamageSheet
    volley: Volley
    hit: Hit

    def key(self, question: str) -> str:
        """The key names the target, so that a level given for one engine never marks another."""
        return self.rolls.question(f"{question}/{self.target.id}/{self.number}")

    @property
    def spot(self) -> Spot:
        return self.target.engine.kind.spot(self.volley.facing, self.hit.location)

    @property
    def margin(self) -> int:
        return self.hit.die + self.hit.strength - self.spot.armour

    @property
    def parts(self) -> list[Part]:
        """The parts that the hit can land on, which never include an empty mount."""
        return [part for part in self.target.engine.parts if part.id in PARTS_HIT[self.spot.name]]


def new_volley(game: Titans, rolls: Rolls, facing: str, strength: int, hits: list[Hit]) -> Volley:
    said: dict[int, tuple[int, int]] | None = {} if game.settings.shields == "players say" else None
    key = f"{game.roster_id}.{rolls.key}"
    return Volley(key=key, facing=facing, strength=strength, said=said, hits=hits)


def _drop_shields(game: Titans, log: Log, target: DamageSheet, number: int) -> None:
    if number:
        target.shields_down += number
        note(game, log, target, f"{count(number, 'shield')} down, {target.shields_up} still up")


def _past_shields(game: Titans, rolls: Rolls, log: Log, target: DamageSheet, volley: Volley) -> int:
    """Drop shields for shooting or blast hits, and give the number of hits that get through."""
    hits, up = len(volley.hits), target.shields_up
    stopped = dropped = min(hits, up) if volley.shielded else 0
    if stopped and volley.said is not None:
        if up not in volley.said:
            stops, drops = (rolls.question(f"{key}/{target.id}") for key in ("stopped", "dropped"))
            volley.said[up] = rolls.ask.form(
                f"{in_play.label(game, target)}: shields",
                Number(stops, "Hits stopped", high=hits, default=stopped),
                Number(drops, "Shields down", high=up, default=dropped),
                intro=[Block(lines=[count(hits, "hit"), damage.shields_text(target)])],
                inline=True,
            )
        stopped, dropped = volley.said[up]
    _drop_shields(game, log, target, dropped)
    return hits - stopped


def _roll_hit(game: Titans, landed: Landed) -> None:
    """D6 on the facing's table, then D6 + Strength - Armour."""
    hit, facing, rolls = landed.hit, landed.volley.facing, landed.rolls
    label = f"Hit {landed.number} on {in_play.label(game, landed.target)}"

    def read_location(faces: Sequence[int]) -> str:
        spot = landed.target.engine.kind.spot(facing, faces[0])
        return f"{spot.name} {spot.armour}"

    def read_damage(faces: Sequence[int]) -> str:
        return f"margin {signed(faces[0] + hit.strength - landed.spot.armour)}"

    (hit.location,) = rolls.dice("location", D6, f"{label} · {facing}", read=read_location)
    (hit.die,) = rolls.dice("damage", D6, f"{label} · Damage", read=read_damage)


def land(game: Titans, rolls: Rolls, log: Log, target: DamageSheet, volley: Volley) -> list[Landed]:
    """Take a volley against the shields, and roll for each hit that gets through."""
    # A whip strips shields, and what is left of its D3 adds to Strength.
    surplus = max(0, volley.whip - target.shields_up)
    _drop_shields(game, log, target, volley.whip - surplus)
    if surplus:
        note(game, log, target, f"+{surplus} Strength on the hits that were not 6s")
    landed, through = [], _past_shields(game, rolls, log, target, volley)
    for number, hit in enumerate(volley.hits[:through], 1):
        landed.append(Landed(rolls.under(str(number)), number, target, volley, hit))
        strength = volley.strength + (0 if hit.six else surplus)
        if strength != hit.strength:
            hit.strength, hit.result = strength, None
        if not hit.die:
            _roll_hit(game, landed[-1])
    return landed


def _results(landed: Landed) -> dict[Option, Mark]:
    """Each level that a hit may be, on each part that it may land on."""
    results = {}
    for part in landed.parts:
        for level in (level for level in Level if level >= landed.volley.least):
            option = Option(level.name.lower(), level.label)
            if len(landed.parts) > 1 and level:
                option = Option(f"{part.id}/{option.id}", f"{part.short}: {option.name}")
            results[option] = Mark(part=part.id, level=level)
    return results


def _working(game: Titans, landed: Landed) -> Block:
    lines = [
        in_play.label(game, landed.target),
        f"D6 {landed.hit.die} + Str {landed.hit.strength} − Armour {landed.spot.armour}",
    ]
    for part in landed.parts:
        if now := landed.target.damage.level(part.id):
            lines.append(f"{part.name} is {now.label} already")
    return Block(f"{landed.spot.name}: margin {signed(landed.margin)}", lines)


def _ask_result(game: Titans, ask: Ask, landed: Landed, title: str) -> Mark:
    """One answer gives both the level and, where there is a choice, the closest weapon."""
    results, intro = _results(landed), [_working(game, landed)]
    by_margins = game.settings.level_for(landed.margin)
    level = None if by_margins is None else max(by_margins, landed.volley.least)
    likely = [option for option, result in results.items() if result.level is level]
    label = "Closest weapon, and what level?" if len(landed.parts) > 1 else "What level?"
    margin = f"{landed.spot.name} at {signed(landed.margin)}"
    hint = f"{margin}: see your rulebook." if level is None else f"{margin}: {level.label}."

    def pick(key: str, options: list[Option]) -> Option:
        default = likely[0] if len(likely) == 1 else None
        question = Pick(landed.key(key), label, options, default=default, hint=hint)
        # The working has this hit's dice, and every other hit's would push the buttons away.
        question.shows_dice = lambda key: key.endswith("/hit:d6")
        return ask.one(title, question, intro=intro)

    chosen = pick("closest", [*likely, _ANOTHER_LEVEL]) if len(likely) > 1 else _ANOTHER_LEVEL
    return results[pick("level", [*results]) if chosen is _ANOTHER_LEVEL else chosen]


def resolve(game: Titans, ask: Ask, log: Log, hits: Sequence[Landed]) -> None:
    """Take each hit's level, and then roll together the dice that those levels call for."""
    for number, landed in enumerate(hits, 1):
        target, hit = landed.target, landed.hit
        if target.engine.destroyed:
            continue
        hit.result = hit.result or _ask_result(game, ask, landed, f"Hit {number} of {len(hits)}")
        text = damage.inflict(target, hit.result)
        note(game, log, target, text if hit.result.level else f"{landed.spot.name}: no damage")
        if target.engine.destroyed:
            target.destroyed_by = landed.volley.by
            note(game, log, target, "💥 Destroyed")
        if target.blast_due and target.roster != game.roster_id:
            note(game, log, target, "Its player rolls the blast, from My engines.")
    for landed in hits:
        if landed.hit.result and not landed.target.engine.destroyed:
            for line in damage.follow_up(ask, landed.target, landed.hit.result, landed.rolls):
                note(game, log, landed.target, line)
