"""Before a battle: the Engagement Force and its sealed Agendas."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from rules.common.forces import armies
from rules.common.forces.supply import NO_UNITS
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Option, Question, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.tables import Row
from rules.engine.text import count, dotted, tidy
from rules.games.heresy.battle import conscripts
from rules.games.heresy.battle.rerolls import rerolls_left
from rules.games.heresy.data.models import Heresy, HeresySide, Member, Unit
from rules.games.heresy.data.tables import AGENDAS, REROLL_USES
from rules.games.heresy.roster.honours import units_owed

SEAL = "agendas"
_BETWEEN = "; "


def _chapter(game: Heresy) -> int:
    """A battle belongs to the Chapter in which it had its result, whenever a seat was taken."""
    others = [roster for roster in game.battle.rosters if roster != game.roster_id]
    if others and not game.battle.is_live:
        return game.side_of(others[0]).chapter
    return game.state.number


def fix_chapter(game: Heresy) -> None:
    game.side.chapter = game.state.number


def open_side(game: Heresy) -> HeresySide:
    registry, side = game.roster, HeresySide(chapter=_chapter(game))
    # The enemy picks its kills from these figures, and can't have fought the dead or a captive.
    ready = [unit for unit in registry.units if unit.state == "ready"]
    return armies.freeze(game, side, ready, registry.usual_army)


def check_may_fight(game: Heresy) -> None:
    check_reported(game)
    if owed := sum(unit.honours_owed for unit in units_owed(game, game.roster.units)):
        raise Refusal(
            f"Battle Honours are rolled before the next battle and you are owed {owed}, "
            "so roll first.",
            Button("Roll honours", do("honours"), "primary"),
        )


def _check_not_declared(game: Heresy, chapter: int, *buttons: Button) -> None:
    if game.roster.has_declared(chapter):
        raise Refusal(
            "You declared your last battle of this Chapter played, "
            "so wait for the next or ask an organiser to use /organiser adjust.",
            *buttons,
        )


def check_ready(game: Heresy) -> None:
    check_may_fight(game)
    _check_not_declared(game, game.state.number)


def army_question(game: Heresy) -> Many[Unit]:
    def describe(unit: Unit) -> str:
        return dotted("Captured" if unit.state == "captured" else "", unit.brief)

    return armies.army_question(game, describe)


def check_fieldable(game: Heresy, army: Sequence[Unit]) -> None:
    for unit in army:
        if unit.state == "captured":
            raise Refusal(
                f"{game.name_of(unit)} is captured and can't be fielded until a Liberation is "
                "fought, so leave them out.",
                question="army",
            )


def sealed_agendas(ask: Ask) -> list[str]:
    return [name for name in (ask.secret(SEAL) or "").split(_BETWEEN) if name]


def _warlords(game: Heresy) -> dict[Option, Member]:
    """Each Character with each trait that it could use, since one is active in a battle."""
    return {
        Option(
            f"{member.id}/trait {trait.id}", f"{member.name}: {trait.name}", trait.effect
        ): member
        for member in game.roster.members("ready", game.name_of)
        for trait in member.character.warlord_traits
    }


def _agenda_questions(game: Heresy, ask: Ask) -> tuple[Many[Row], Text]:
    secret, rows = "Sealed until you report, and final.", game.table(AGENDAS).rows
    may_seal = SEAL not in ask.secrets and game.battle.is_live
    effect = attrgetter("effect")
    picked = Many("agendas", "Agendas", rows, hint=secret, describe=effect, when=may_seal, most=5)
    label = "Other Agendas" if rows else "Agendas"
    hint = f"From the mission, with ; between. {secret}"
    return picked, Text("typed", label, hint=hint, optional=True, limit=200, when=may_seal)


def _seal_agendas(ask: Ask, log: Log, picked: Sequence[Row], typed: str) -> None:
    names = [row.name.replace(";", ",") for row in picked]
    names += filter(None, map(tidy, typed.split(";")))
    if names:
        ask.seal(SEAL, "Agendas", _BETWEEN.join(dict.fromkeys(names)))
    if names := names or sealed_agendas(ask):
        log.private.append(Block("🔒 Your Agendas", names, "Only you can see them."))


def _log_army(game: Heresy, log: Log, army: Sequence[Unit]) -> None:
    for line in [*armies.army_lines(game), *conscripts.describe(game.side.conscripts, army)]:
        log.line(line)
    for unit in army:
        for character in unit.characters:
            if character.state == "captured":
                log.unit(unit, f"Fights without {character.name}, who is captured")
            elif character.shaken:
                log.unit(unit, f"{character.name} is Shaken: Ld −1")


def muster(game: Heresy, ask: Ask, log: Log) -> None:
    side, warlords = game.side, _warlords(game)
    check_may_fight(game)
    if not any(game.side_of(roster).captive for roster in game.battle.rosters):
        strike_out = Button("Didn't happen", do("didnt-happen", battle=game.battle_number))
        _check_not_declared(game, side.chapter, strike_out)
    if not game.roster.living:
        raise Refusal(NO_UNITS)
    which = army_question(game)
    which.label = "Which units fight?"
    only_trait = next(iter(warlords)) if len(warlords) == 1 else None
    usual = next((option for option in warlords if option.name == side.warlord), only_trait)
    size, called_up = armies.size_question(game), conscripts.question(game)
    trait = Maybe("warlord", "Warlord Trait", [*warlords], default=usual)
    picked, typed = _agenda_questions(game, ask)
    # A sixth question takes a second screen, where only a menu can be answered in place.
    questions: list[Question[Any]] = [which, size, called_up, picked, typed, trait]
    ask.form("Muster", *questions)
    army, warlord = ask[which], ask[trait]
    check_fieldable(game, army)
    if warlord and warlords[warlord].unit not in army:
        raise Refusal(
            f"{warlords[warlord].name} is not in this army, so pick another Warlord Trait."
        )
    side.conscripts, side.cp_stated = conscripts.read(game, ask[called_up]), []
    side.size, hired = ask[size], sum(conscript.points for conscript in side.conscripts)
    armies.check_size(sum(unit.points for unit in army) + hired, side.size)
    side.warlord = warlord.name if warlord else ""
    armies.record_army(game, army)
    _log_army(game, log, army)
    _seal_agendas(ask, log, ask[picked], ask[typed])
    if (left := rerolls_left(game) or 0) > 0:
        log.private.append(Block(f"Underdog: {count(left, 're-roll')}", small=REROLL_USES))
