"""Asking what happened in a battle. Whatever was tallied live is already filled in."""

from dataclasses import dataclass, field

from rules.common.forces import armies
from rules.common.forces.supply import brief
from rules.common.steps import labels
from rules.engine.ask import Ask
from rules.engine.questions import Many, Maybe, Number, Option
from rules.games.crusade.claims import reminders
from rules.games.crusade.models import Crusade, Tallies, Unit
from rules.games.crusade.tables import AGENDAS, MARKED_FOR_GREATNESS
from rules.games.crusade.tallies import counters, may_be_marked, so_far

_CORRECT = Option("correct", "Correct the tallies")
_AGENDAS = Option("agendas", "Agenda XP")
_ACTIONS = Option("actions", "Mission Focussed XP", "For actions that scored")
_BONUS = Option("bonus", "A victory bonus")
_MOST_PICKED = 24


@dataclass
class VictoryBonus:
    units: list[Unit] = field(default_factory=list)
    xp: int = 0
    rp: int = 0
    supply: int = 0
    refit: Unit | None = None


@dataclass
class Account:
    army: list[Unit]
    tallies: Tallies
    bonus: VictoryBonus


def marked_question(key: str, units: list[Unit], default: str = "", hint: str = "") -> Maybe[Unit]:
    eligible = [unit for unit in units if may_be_marked(unit)]
    return Maybe(
        key,
        "Marked for Greatness",
        eligible,
        none="Nobody",
        hint=hint or f"+{MARKED_FOR_GREATNESS} XP, even if it was destroyed.",
        default=next((unit for unit in eligible if unit.id == default), None),
        describe=brief,
    )


def ask_account(game: Crusade, ask: Ask) -> Account:
    force, side, won = game.roster, game.side, game.result == "won"
    tallies, extras = side.tallies, [_CORRECT]
    named = [*tallies.destroyed, *(u for c in counters(game, tallies) for u in c.counts)]
    usual = force.among(side.army) if side.army_known else force.usual_army
    army = armies.with_named(usual, force.units, force.among([*named, tallies.marked]))
    if named:
        offered = [_CORRECT, _BONUS] if won else [_CORRECT]
        marked, extras = ask.form(
            "As tallied",
            marked_question("tallied/marked", army, tallies.marked),
            Many("tallied/extras", "Anything else?", offered, none="Nothing"),
            intro=so_far(game),
            inline=True,
        )
        tallies.marked = marked.id if marked else ""
    if _CORRECT in extras:
        army, extras = _ask_everything(game, ask, army, bonus=_BONUS in extras)
    return Account(army, tallies, _ask_bonus(ask, army) if _BONUS in extras else VictoryBonus())


def _ask_everything(
    game: Crusade, ask: Ask, usual: list[Unit], *, bonus: bool
) -> tuple[list[Unit], list[Option]]:
    force, tallies = game.roster, game.side.tallies
    which = armies.army_question(game, usual)
    offered = list(armies.narrow(ask, which))
    more = {_AGENDAS: any(tallies.agendas)}
    if game.settings.mission_focussed:
        more[_ACTIONS] = bool(tallies.actions)
    if game.result == "won":
        more[_BONUS] = bonus

    their_kills, their_losses = reminders(game)

    def units(key: str, label: str, default: list[str], hint: str) -> Many[Unit]:
        return Many(key, label, offered, default=force.among(default), hint=hint)

    army, destroyed, killers, marked, extras = ask.form(
        "The battle",
        which,
        units("destroyed", "Which were destroyed?", tallies.destroyed, their_kills),
        units("killers", "Which destroyed enemy units?", [*tallies.kills], their_losses),
        marked_question("marked", offered, tallies.marked),
        Many("extras", "Anything else?", [*more], default=[o for o in more if more[o]]),
    )
    army = armies.with_named(army, offered, destroyed, killers, [marked] if marked else [])
    tallies.destroyed, tallies.marked = [unit.id for unit in destroyed], marked.id if marked else ""
    _ask_amounts(game, ask, {"kills": killers} | _ask_earners(game, ask, army, extras))
    return army, extras


def _ask_earners(
    game: Crusade, ask: Ask, army: list[Unit], extras: list[Option]
) -> dict[str, list[Unit]]:
    """The units that earned XP from each Agenda and from scoring actions."""
    side, rows = game.side, game.table(AGENDAS).rows
    earning = [unit for unit in army if unit.gains_xp]
    which = Many(
        "agendas",
        "Your Agendas",
        rows,
        most=len(side.tallies.agendas),
        none="Leave them unnamed",
        when=_AGENDAS in extras and not side.agendas,
    )
    side.agendas = side.agendas or ask.one("Agendas", which)
    questions = {
        counter.id: Many(
            counter.id,
            f"XP from {counter.name}",
            earning,
            default=game.roster.among([*counter.counts]),
            hint="A shared action pays one unit." if counter.id == "actions" else "",
            none="Nobody",
            describe=brief,
        )
        for counter in counters(game, side.tallies)
        if counter.pays_xp and (_ACTIONS if counter.id == "actions" else _AGENDAS) in extras
    }
    return dict(zip(questions, ask.form("Who earned XP?", *questions.values()), strict=True))


def _ask_amounts(game: Crusade, ask: Ask, earners: dict[str, list[Unit]]) -> None:
    names, all_counters = labels(game.roster.units), counters(game, game.side.tallies)
    questions = [
        (
            counter,
            unit,
            Number(
                f"{counter.id}/{unit.id}",
                f"{'XP' if counter.pays_xp else 'Kills'}: {names[unit.id]}",
                hint=f"From {counter.name}" if counter.pays_xp else "",
                low=1,
                high=max(_MOST_PICKED, counter.counts.get(unit.id, 0)),
                default=counter.counts.get(unit.id, 1),
            ),
        )
        for counter in all_counters
        for unit in earners.get(counter.id, [])
    ]
    ask.form("How many?", *(question for _, _, question in questions))
    for counter in all_counters:
        counter.counts.clear()
    for counter, unit, question in questions:
        counter.counts[unit.id] = ask[question]


def _ask_bonus(ask: Ask, army: list[Unit]) -> VictoryBonus:
    earning = [unit for unit in army if unit.gains_xp]
    return VictoryBonus(
        *ask.form(
            "Victory bonus",
            Many("bonus/units", "XP for", earning, none="Nobody", describe=brief),
            Number("bonus/xp", "XP each", low=1, high=_MOST_PICKED, default=1),
            Number("bonus/rp", "Extra RP", high=_MOST_PICKED, default=0),
            Number("bonus/supply", "Extra Supply Limit", default=0),
            Maybe("bonus/refit", "A free change of wargear or size for", army, none="Nobody"),
        )
    )
