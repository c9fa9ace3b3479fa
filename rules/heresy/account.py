"""Asking what happened in a battle."""

from dataclasses import dataclass, field

from rules.ask import Ask
from rules.forces import armies
from rules.forces.supply import brief
from rules.heresy import conscripts, muster
from rules.heresy.casualties import has_investment
from rules.heresy.kills import Kills, ask_kills
from rules.heresy.models import Heresy, Member, Unit
from rules.heresy.tables import AGENDAS
from rules.limits import NAME
from rules.log import Log
from rules.questions import Many, Number, Option, Text
from rules.tables import Row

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


def ask_account(game: Heresy, ask: Ask, log: Log) -> Account:
    side, which = game.side, muster.army_question(game)
    offered = list(armies.narrow(game, ask, which))
    carded = [unit for unit in offered if not unit.unique]
    members = [Member(unit, character) for unit in carded for character in unit.present]
    sealed = [
        Option(f"agenda{at}", f"Achieved: {n}") for at, n in enumerate(muster.sealed_agendas(ask))
    ]
    more = [*(sealed or [_PAPER]), _CONSCRIPTS, *[_REWARD] * (game.result != "won")]
    army, destroyed, slain, killers, extras = ask.form(
        "The battle",
        which,
        Many("destroyed", "Which were destroyed?", carded),
        Many(
            "slain",
            "Which Characters were slain?",
            members,
            hint="A plain sergeant's roll is optional. Others in a destroyed unit are counted.",
        ),
        Many("killers", "Which destroyed enemy models?", carded),
        Many("extras", "Anything else?", more),
    )
    slain = [m for m in members if m in slain or (m.unit in destroyed and has_investment(m))]
    # A Character who is the whole unit can't be slain without the unit being destroyed.
    destroyed = armies.with_named(destroyed, carded, [m.unit for m in slain if m.unit.lone])
    army = armies.with_named(army, offered, destroyed, killers, [m.unit for m in slain])
    muster.check_fieldable(army)
    armies.field(game, army, Unit.figures)
    if _CONSCRIPTS in extras:
        side.conscripts = conscripts.read(game, ask.one("Conscripts", conscripts.question(game)))
    for line in conscripts.describe(side.conscripts, army):
        log.line(line)

    kills = ask_kills(game, ask, killers)
    rewards = []
    for option in [*sealed, _PAPER]:
        name = option.name.removeprefix("Achieved: ")
        if option in extras:
            rewards.append(_ask_agenda(ask, option.id, "" if option is _PAPER else name, army))
        if option in sealed:
            game.learn(AGENDAS, Row(name=name[:NAME]))
            log.line(f"{name}: {'achieved' if option in extras else 'not achieved'}", "Agendas")
    if _REWARD in extras:
        rewards.append(ask_mission_reward(ask, army))
    return Account(army, destroyed, slain, kills, rewards)


def _pay_questions(key: str, army: list[Unit]) -> tuple[Many[Unit], Number, Number]:
    carded = [unit for unit in army if not unit.unique]
    return (
        Many(f"{key}/units", "XP for", carded, none="Nobody", describe=brief),
        Number(f"{key}/xp", "XP each", low=1, high=24, default=1),
        Number(f"{key}/rp", "Extra RP", high=15, default=0),
    )


def _ask_agenda(ask: Ask, key: str, name: str, army: list[Unit]) -> Reward:
    named = Text(f"{key}/name", "Agenda", default=name[:NAME] or "Agenda", when=not name)
    return Reward(*ask.form(name or "An Agenda", named, *_pay_questions(key, army)))


def ask_mission_reward(ask: Ask, army: list[Unit]) -> Reward:
    units, xp, rp = _pay_questions("reward", army)
    paid = ask.form(
        "The mission's reward",
        units,
        xp,
        rp,
        Many("reward/honours", "A Battle Honour for", units.items, none="Nobody", describe=brief),
        Number("reward/marks", "Extra units Marked", high=9, default=0),
    )
    return Reward("the mission", *paid)
