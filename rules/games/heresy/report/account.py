"""Asking what happened in a battle."""

from dataclasses import dataclass
from typing import Any

from rules.common.forces import armies
from rules.common.forces.reports import Allowance, report_army
from rules.engine.ask import Ask
from rules.engine.limits import NAME
from rules.engine.log import Log
from rules.engine.questions import Many, Option, Question, Text
from rules.engine.tables import Row
from rules.games.heresy.battle import conscripts, muster
from rules.games.heresy.data.models import Heresy, Member, Unit
from rules.games.heresy.data.tables import AGENDAS, MARKED_FOR_GREATNESS
from rules.games.heresy.report import claims, idols
from rules.games.heresy.report.kills import Kills, ask_kills
from rules.games.heresy.report.rewards import (
    Reward,
    ask_mission_reward,
    ask_reward,
    award_honours,
    honours_question,
)
from rules.games.heresy.roster.casualties import must_roll_survival
from rules.season.ledger import current

_CONSCRIPTS = Option("conscripts", "Conscripts fought")
_PAPER = Option("paper", "An Agenda kept on paper")
_REWARD = Option("reward", "The mission gave XP, RP or honours")
_WRONG_CP = Option("cp", "The CP that I gave for them was wrong")


@dataclass(frozen=True)
class Account:
    army: list[Unit]
    destroyed: list[Unit]
    slain: list[Member]
    kills: dict[str, Kills]
    rewards: list[Reward]
    marked: list[Unit] | None
    """The units Marked for Greatness, or None while that has yet to be asked."""


def allowance(game: Heresy) -> Allowance:
    """A new Chapter begins the count again, and so does a new phase."""
    phase = f"{game.side.chapter}.{current.phase_number(game)}"
    return Allowance(phase, game.settings.paid_battles)


def marked_question(ask: Ask, key: str, units: list[Unit], marks: int) -> Many[Unit]:
    """If a correction changes the number of Marks, it starts from those first given."""
    first = ask.earlier("marked") or ask.earlier("marked/early") or ()
    label, hint = "Marked for Greatness", f"+{MARKED_FOR_GREATNESS} XP"
    if marks > 1:
        label, hint = f"{label}: pick {marks}", f"{hint} each"
    return Many(
        key,
        label,
        units,
        default=[unit for unit in units if unit.id in first][:marks],
        most=marks,
        none="Nobody",
        hint=hint,
        describe=lambda unit: f"{unit.xp} XP · {unit.brief}",
        when=bool(marks),
    )


def _sealed(ask: Ask) -> dict[Option, str]:
    names = muster.sealed_agendas(ask)
    return {Option(f"agenda {name}", f"Achieved: {name}"): name for name in names}


def _extras_question(game: Heresy, ask: Ask) -> Many[Option]:
    offered = [*(_sealed(ask) or [_PAPER]), _CONSCRIPTS]
    if game.result != "won":
        offered.append(_REWARD)
    elif game.side.cp_stated and armies.FIELDED_CP.is_stated(game):
        offered.append(_WRONG_CP)
    return Many("extras", "Anything else?", offered, none="Nothing")


def _slain(members: list[Member], ticked: list[Member], destroyed: list[Unit]) -> list[Member]:
    """The Characters who were ticked, and those who fell with their units and have to roll."""
    return [m for m in members if m in ticked or (m.unit in destroyed and must_roll_survival(m))]


def ask_account(game: Heresy, ask: Ask, log: Log) -> Account:
    side, which = game.side, muster.army_question(game)
    said = claims.said_destroyed(game)
    which.default = armies.including(which.default, which.items, said)
    offered = armies.including(armies.units_to_offer(ask, which), which.items, said)
    carded = [unit for unit in offered if not unit.unique]
    members = [
        Member(unit, character, game.name_of) for unit in carded for character in unit.present
    ]
    hint = "Ticked from your opponent's report. Your word stands." if said else ""
    if not said and any(unit.lone for unit in carded):
        hint = "Include any lone Character who was slain."
    destroyed_units = Many("destroyed", "Which were destroyed?", carded, default=said, hint=hint)
    # A Character who is the whole unit is slain just when it is destroyed.
    in_squads = [member for member in members if not member.unit.lone]
    hint = "A plain sergeant's roll is optional. Others in a destroyed unit are counted."
    slain_members = Many("slain", "Which Characters were slain?", in_squads, hint=hint)
    killer_units = Many("killers", "Which destroyed enemy models?", carded)
    anything_else = _extras_question(game, ask)
    # Without the army in it, the form has room for the one Mark of a battle that was not won.
    marks = 0 if which.when or game.result == "won" else 1
    mark = marked_question(ask, "marked/early", [*filter(allowance(game).pays, carded)], marks)
    questions: list[Question[Any]] = [which, destroyed_units, slain_members, killer_units]
    ask.form("The battle", *questions, mark, anything_else)
    destroyed = ask[destroyed_units]
    slain = _slain(members, ask[slain_members], destroyed)
    killers, extras = ask[killer_units], ask[anything_else]
    army = armies.including(ask[which], offered, destroyed, killers, [m.unit for m in slain])
    if not ask.is_recalled:  # Who fought is a fact, whatever has since been corrected.
        muster.check_fieldable(game, army)
    report_army(game, log, army)
    side.destroyed = [unit.id for unit in destroyed]

    kills, rewards = _ask_details(game, ask, log, army, killers, extras)
    for line in conscripts.describe(side.conscripts, army):
        log.line(line)
    if conscripts.outnumber(side.conscripts, army):
        log.news("❗ Conscripts were half the army or more")
    _log_agendas(game, ask, log, rewards)
    marked = ask[mark] if mark.when else None
    return Account(army, destroyed, slain, kills, [*rewards.values()], marked)


def _ask_details(
    game: Heresy, ask: Ask, log: Log, army: list[Unit], killers: list[Unit], extras: list[Option]
) -> tuple[dict[str, Kills], dict[Option, Reward]]:
    """Amounts are tapped in on the message, whose Next then opens one form for all the rest."""
    agendas = _sealed(ask) | {_PAPER: "An Agenda"}
    rewards = {o: ask_reward(ask, o.id, name, army) for o, name in agendas.items() if o in extras}
    called_up = [conscripts.question(game)] if _CONSCRIPTS in extras else []
    paper = Text("paper/name", "The Agenda on paper", default="Agenda", when=_PAPER in extras)
    figures = idols.cp_questions(game, again=_WRONG_CP in extras)
    others: list[Question[Any]] = [*called_up, paper, *figures]
    if _REWARD in extras:
        rewards[_REWARD] = ask_mission_reward(ask, army)
        others.append(honours_question(rewards[_REWARD], army))
    kills = ask_kills(game, ask, killers, others)
    if _REWARD in extras:
        award_honours(ask, log, rewards[_REWARD], army)
    if figures:
        armies.FIELDED_CP.ask(game, ask, again=True)
    if called_up:
        game.side.conscripts = conscripts.read(game, ask[called_up[0]])
    if paper.when:
        rewards[_PAPER].name = ask[paper]
    return kills, rewards


def _log_agendas(game: Heresy, ask: Ask, log: Log, rewards: dict[Option, Reward]) -> None:
    for option, name in _sealed(ask).items():
        # Only now, with the seal broken, may other players be offered its name.
        game.learn(AGENDAS, Row(name=name[:NAME]))
        log.line(f"{name}: {'achieved' if option in rewards else 'not achieved'}", "Agendas")
        if option in rewards:
            log.news(f"🎯 Agenda achieved: {name}")
    for option, reward in rewards.items():
        if option is not _REWARD and reward.is_empty:
            log.line(f"❗ {reward.name} pays nothing, since no XP or RP was entered.", "Agendas")
