"""Asking what happened in a battle."""

from dataclasses import dataclass, field
from typing import Any

from rules.common import latecomers
from rules.common.forces import armies
from rules.common.forces.allowance import Allowance
from rules.common.forces.rewards import check_paid, xp_questions
from rules.common.forces.supply import brief, flag_excess
from rules.engine.ask import Ask
from rules.engine.limits import NAME
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Option, Question, Text
from rules.engine.tables import Row
from rules.games.heresy.battle import conscripts, muster
from rules.games.heresy.data.models import Heresy, Member, Unit
from rules.games.heresy.data.tables import AGENDAS, MARKED_FOR_GREATNESS
from rules.games.heresy.report import claims
from rules.games.heresy.report.kills import Kills, ask_kills
from rules.games.heresy.roster.casualties import must_roll_survival

_CONSCRIPTS = Option("conscripts", "Conscripts fought")
_PAPER = Option("paper", "An Agenda kept on paper")
_REWARD = Option("reward", "The mission gave XP, RP or honours")


@dataclass(frozen=True)
class Reward:
    """What an Agenda or a mission pays."""

    name: str
    units: list[Unit] = field(default_factory=list)
    xp: int = 0
    rp: int = 0
    honoured: list[Unit] = field(default_factory=list)
    marks: int = 0


@dataclass(frozen=True)
class Account:
    army: list[Unit]
    destroyed: list[Unit]
    slain: list[Member]
    kills: dict[str, Kills]
    rewards: list[Reward]
    marked: list[Unit] | None
    """The units Marked for Greatness, or None while that has yet to be asked."""
    allowance: Allowance


def marked_question(key: str, units: list[Unit], marks: int) -> Many[Unit]:
    label, hint = "Marked for Greatness", f"+{MARKED_FOR_GREATNESS} XP"
    if marks > 1:
        label, hint = f"{label}: pick {marks}", f"{hint} each"
    return Many(
        key,
        label,
        units,
        most=marks,
        none="Nobody",
        hint=hint,
        describe=lambda unit: f"{unit.xp} XP · {unit.brief}",
        when=bool(marks),
    )


def _sealed(ask: Ask) -> list[Option]:
    names = muster.sealed_agendas(ask)
    return [Option(f"agenda {name}", f"Achieved: {name}") for name in names]


def _extras_question(game: Heresy, ask: Ask) -> Many[Option]:
    offered = [*(_sealed(ask) or [_PAPER]), _CONSCRIPTS]
    if game.result != "won":
        offered.append(_REWARD)
    return Many("extras", "Anything else?", offered, none="Nothing")


def _losses(
    carded: list[Unit], members: list[Member], destroyed: list[Unit], slain: list[Member]
) -> tuple[list[Unit], list[Member]]:
    """The units destroyed and the Characters slain, with those that follow from the ticked."""
    slain = [m for m in members if m in slain or (m.unit in destroyed and must_roll_survival(m))]
    # A Character who is the whole unit can't be slain without the unit being destroyed.
    return armies.including(destroyed, carded, [m.unit for m in slain if m.unit.lone]), slain


def ask_account(game: Heresy, ask: Ask, log: Log, allowance: Allowance) -> Account:
    side, which = game.side, muster.army_question(game)
    said = claims.said_destroyed(game)
    which.default = armies.including(which.default, which.items, said)
    offered = armies.including(armies.units_to_offer(ask, which), which.items, said)
    carded = [unit for unit in offered if not unit.unique]
    members = [
        Member(unit, character, game.name_of) for unit in carded for character in unit.present
    ]
    hint = "Ticked from your opponent's report. Your word stands." if said else ""
    destroyed_units = Many("destroyed", "Which were destroyed?", carded, default=said, hint=hint)
    hint = "A plain sergeant's roll is optional. Others in a destroyed unit are counted."
    slain_members = Many("slain", "Which Characters were slain?", members, hint=hint)
    killer_units = Many("killers", "Which destroyed enemy models?", carded)
    anything_else = _extras_question(game, ask)
    # Without the army in it, the form has room for the one Mark of a battle that was not won.
    marks = 0 if which.when or game.result == "won" else 1
    mark = marked_question("marked/early", [*filter(allowance.pays, carded)], marks)
    questions: list[Question[Any]] = [which, destroyed_units, slain_members, killer_units]
    ask.form("The battle", *questions, mark, anything_else)
    destroyed, slain = _losses(carded, members, ask[destroyed_units], ask[slain_members])
    killers, extras = ask[killer_units], ask[anything_else]
    army = armies.including(ask[which], offered, destroyed, killers, [m.unit for m in slain])
    if not ask.is_recalled:  # Who fought is a fact, whatever has since been corrected.
        muster.check_fieldable(game, army)
    armies.record_army(game, army)
    latecomers.flag_latecomers(game, log, army)
    flag_excess(log, game.roster)
    side.destroyed = [unit.id for unit in destroyed]
    if _CONSCRIPTS in extras:
        side.conscripts = conscripts.read(game, ask.one("Conscripts", conscripts.question(game)))
    for line in conscripts.describe(side.conscripts, army):
        log.line(line)
    if conscripts.outnumber(side.conscripts, army):
        log.news("❗ Conscripts were half the army or more")

    kills = ask_kills(game, ask, killers)
    rewards = _ask_rewards(game, ask, log, army, extras)
    marked = ask[mark] if mark.when else None
    return Account(army, destroyed, slain, kills, rewards, marked, allowance)


def _ask_rewards(
    game: Heresy, ask: Ask, log: Log, army: list[Unit], ticked: list[Option]
) -> list[Reward]:
    rewards = []
    for option, name in zip(_sealed(ask), muster.sealed_agendas(ask), strict=True):
        # Only now, with the seal broken, may other players be offered its name.
        game.learn(AGENDAS, Row(name=name[:NAME]))
        log.line(f"{name}: {'achieved' if option in ticked else 'not achieved'}", "Agendas")
        if option in ticked:
            log.news(f"🎯 Agenda achieved: {name}")
            rewards.append(_ask_agenda(ask, option.id, name, army))
    if _PAPER in ticked:
        rewards.append(_ask_agenda(ask, _PAPER.id, "", army))
    if _REWARD in ticked:
        rewards.append(ask_mission_reward(ask, army))
    return rewards


def _pay_questions(key: str, army: list[Unit]) -> tuple[Many[Unit], Number, Number]:
    carded = [unit for unit in army if not unit.unique]
    return *xp_questions(key, carded), Number(f"{key}/rp", "Extra RP", high=15, default=0)


def _ask_agenda(ask: Ask, key: str, name: str, army: list[Unit]) -> Reward:
    named = Text(f"{key}/name", "Agenda", default=name[:NAME] or "Agenda", when=not name)
    units, xp, rp = _pay_questions(key, army)
    paid = ask.form(name or "An Agenda", named, units, xp, rp)
    check_paid(ask, units, xp)
    return Reward(*paid)


def ask_mission_reward(ask: Ask, army: list[Unit]) -> Reward:
    units, xp, rp = _pay_questions("reward", army)
    honoured = Many(
        "reward/honours", "A Battle Honour for", units.items, none="Nobody", describe=brief
    )
    marks = Number("reward/marks", "Extra units Marked", high=9, default=0)
    paid = ask.form("The mission's reward", units, xp, rp, honoured, marks)
    check_paid(ask, units, xp)
    return Reward("the mission", *paid)
