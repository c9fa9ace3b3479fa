"""Asking what happened in a battle. Whatever was tallied live is already filled in."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.common.forces import armies, rewards
from rules.common.forces.allowance import Allowance
from rules.common.forces.supply import brief
from rules.engine.ask import Ask
from rules.engine.questions import Counts, Many, Maybe, Number, Option
from rules.engine.refusal import Refusal
from rules.games.crusade.battle import tally_pad
from rules.games.crusade.battle.tally_pad import ACTIONS, DESTROYED, KILLS, MARKED, TallyCounter
from rules.games.crusade.data.models import Crusade, Tallies, Unit
from rules.games.crusade.data.tables import MARKED_FOR_GREATNESS
from rules.games.crusade.report.agendas import xp_counters, xp_options
from rules.games.crusade.report.claims import reminders
from rules.games.crusade.report.later_tallies import TalliedQuestion

_CORRECT = Option("correct", "Correct the tallies")
_BONUS = Option("bonus", "A victory bonus")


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
    allowance: Allowance


def marked_question(
    key: str, units: Sequence[Unit], default: str = "", hint: str = ""
) -> Maybe[Unit]:
    eligible = [unit for unit in units if tally_pad.may_be_marked(unit)]
    hint = hint or f"+{MARKED_FOR_GREATNESS} XP, even if it was destroyed."
    usual = next((unit for unit in eligible if unit.id == default), None)
    label = "Marked for Greatness"
    return Maybe(key, label, eligible, none="Nobody", hint=hint, default=usual, describe=brief)


def ask_account(game: Crusade, ask: Ask, paid: Allowance) -> Account:
    side, extras = game.side, [_CORRECT]
    army = _with_tallied(game, armies.army_question(game, game.roster.usual_army).default)
    if side.tallies.units and not side.tallied_late:
        army, extras = _ask_as_tallied(game, ask, army, paid)
    elif marked := ask.answers.get(_tallied(game, "tallied/marked", MARKED).key):
        side.tallies.marked = str(marked)  # It was given before the pad was emptied.
    if _CORRECT in extras:
        army, extras = _ask_everything(game, ask, army, paid, bonus=_BONUS in extras)
    army = _with_tallied(game, army)
    bonus = _ask_bonus(ask, army) if _BONUS in extras else VictoryBonus()
    return Account(army, side.tallies, bonus, paid)


def _bonus_on_offer(game: Crusade, paid: Allowance) -> list[Option]:
    return [_BONUS] if game.result == "won" and paid.pays_rp else []


def _with_tallied(game: Crusade, army: Sequence[Unit]) -> list[Unit]:
    force, tallies = game.roster, game.side.tallies
    return armies.including(army, force.units, force.with_ids([*tallies.units, tallies.marked]))


def _tallied(game: Crusade, name: str, tally: str) -> TalliedQuestion:
    return TalliedQuestion(name, game.side.taps.get(tally, []))


def _army_question(game: Crusade, usual: list[Unit]) -> Many[Unit]:
    which = armies.army_question(game, usual)
    which.default = usual
    return which


def _ask_as_tallied(
    game: Crusade, ask: Ask, usual: list[Unit], paid: Allowance
) -> tuple[list[Unit], list[Option]]:
    side, which = game.side, _army_question(game, usual)
    which.when = not side.army_known
    offered = _with_tallied(game, armies.units_to_offer(ask, which)) if which.when else usual
    more = [_CORRECT, *_bonus_on_offer(game, paid)]
    key = _tallied(game, "tallied/marked", MARKED).key
    mark = marked_question(key, [*filter(paid.pays, offered)], side.tallies.marked)
    anything_else = Many("tallied/extras", "Anything else?", more, none="Nothing")
    intro = tally_pad.so_far(game)
    army, marked, extras = ask.form(
        "As tallied", which, mark, anything_else, intro=intro, inline=True
    )
    side.tallies.marked = marked.id if marked else ""
    return _with_tallied(game, army), extras


def _ask_everything(
    game: Crusade, ask: Ask, usual: list[Unit], paid: Allowance, *, bonus: bool
) -> tuple[list[Unit], list[Option]]:
    force, tallies, which = game.roster, game.side.tallies, _army_question(game, usual)
    offered = _with_tallied(game, armies.units_to_offer(ask, which))
    more = [*xp_options(game), *_bonus_on_offer(game, paid)]
    their_kills, their_losses = reminders(game)

    def units(tallied: TalliedQuestion, label: str, ids: list[str], hint: str) -> Many[Unit]:
        default = force.with_ids(tallied.ticks(ask, ids))
        return Many(tallied.key, label, offered, default=default, hint=hint)

    kills = _kills_so_far(game, ask)
    lost, killed = _tallied(game, "destroyed", DESTROYED), _tallied(game, "killers", KILLS)
    mark_key = _tallied(game, "marked", MARKED).key
    army, destroyed, killers, marked, extras = ask.form(
        "The battle",
        which,
        units(lost, "Which were destroyed?", tallies.destroyed, their_kills),
        units(killed, "Which destroyed enemy units?", [*kills], their_losses),
        marked_question(mark_key, [*filter(paid.pays, offered)], tallies.marked),
        Many("extras", "Anything else?", more, default=[_BONUS] if bonus else [], none="Nothing"),
    )
    army = armies.including(army, offered, destroyed, killers, [marked] if marked else [])
    tallies.destroyed, tallies.marked = [unit.id for unit in destroyed], marked.id if marked else ""
    _ask_amounts(game, ask, army, killers, xp_counters(game, ask, extras))
    return army, extras


def _kills_so_far(game: Crusade, ask: Ask) -> dict[str, int]:
    return _tallied(game, f"count/{KILLS}", KILLS).counts(ask, game.side.tallies.kills)


def _kills_question(game: Crusade, ask: Ask, killers: list[Unit]) -> Counts[Unit]:
    key = _tallied(game, f"count/{KILLS}", KILLS).key
    kills = {unit.id: 1 for unit in killers} | _kills_so_far(game, ask)
    return Counts(key, "Kills", killers, default=kills, hint="A tap adds one.")


def _xp_question(game: Crusade, ask: Ask, army: list[Unit], counter: TallyCounter) -> Counts[Unit]:
    force, tallied = game.roster, _tallied(game, f"count/{counter.id}", counter.id)
    xp = tallied.counts(ask, counter.counts)
    earning = [u for u in armies.including(army, force.units, force.with_ids([*xp])) if u.gains_xp]
    hint = "A shared action pays one unit." if counter.id == ACTIONS else "A tap adds 1 XP."
    return Counts(tallied.key, f"XP from {counter.name}", earning, default=xp, hint=hint)


def _ask_amounts(
    game: Crusade, ask: Ask, army: list[Unit], killers: list[Unit], paying: list[TallyCounter]
) -> None:
    kills = _kills_question(game, ask, killers)
    questions = {KILLS: kills} | {c.id: _xp_question(game, ask, army, c) for c in paying}
    given = dict(zip(questions, ask.form("How many?", *questions.values()), strict=True))
    for unit in killers:
        if unit.id not in ask[kills]:
            raise Refusal(
                f"{game.name_of(unit)} is ticked as making a kill and has none, "
                "so tap it, or go Back and untick it.",
                question=kills.key,
            )
    for counter in tally_pad.counters(game):
        counter.counts.clear()
        counter.counts.update(given.get(counter.id, {}))


def _ask_bonus(ask: Ask, army: list[Unit]) -> VictoryBonus:
    units, xp = rewards.xp_questions("bonus", [unit for unit in army if unit.gains_xp])
    rp = Number("bonus/rp", "Extra RP", high=rewards.MOST_PAID, default=0)
    supply = Number("bonus/supply", "Extra Supply Limit", default=0)
    refit = Maybe("bonus/refit", "A free change of wargear or size for", army, none="Nobody")
    answers = ask.form("Victory bonus", units, xp, rp, supply, refit)
    rewards.check_paid(ask, units, xp)
    return VictoryBonus(*answers)
