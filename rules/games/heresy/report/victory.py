"""The victor's due: Fruits of Victory and Casting Down Idols."""

from dataclasses import dataclass

from rules.common.reports import sides_of
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Option, Pick
from rules.engine.text import find
from rules.games.heresy.battle import liberation
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy, Member
from rules.games.heresy.report import idols
from rules.games.heresy.report.account import Account, allowance
from rules.games.heresy.report.rewards import ask_mission_reward, award_honours
from rules.games.heresy.roster import casualties
from rules.games.heresy.roster.requisitions import ALL
from rules.season.play import for_forces

_ROLL = Option("roll", "Roll the table")
_OWN = Option("own", "The mission's reward", "XP, RP, honours or Marks from its briefing")
_HEAL = Option("heal", "The Apothecarium", "The captive heals a scar for each battle they sit out")
_MARK_ALL = Option("all", "Mark every survivor")
_SLEW = Option("all", "Mark every survivor", "Only if you slew the captive after they were freed")


@dataclass
class Spoils:
    """What a battle pays before any Agenda. A loss or a draw pays these defaults."""

    rp: int = tables.RP_A_BATTLE
    marks: int = 1
    mark_survivors: bool = False
    idols: bool = False


def _rewards(game: Heresy, ask: Ask, freed: Member | None) -> list[Option]:
    attacker = liberation.attacker(game)
    if attacker is None:
        return [_ROLL, _OWN]
    if any(side is attacker for side in sides_of(game, game.enemies)):
        return [_ROLL, _SLEW]
    # A correction that takes away the scar makes that reward needless. It picks no other.
    if (freed and freed.character.scars) or ask.earlier("fruits") == _HEAL.id:
        return [_HEAL, _MARK_ALL, _ROLL]
    return [_MARK_ALL, _ROLL]


def _roll_fruit(game: Heresy, ask: Ask, log: Log, spoils: Spoils) -> None:
    fruit = ask.roll("fruit", game.table(tables.FRUITS))
    log.line(str(fruit), tables.FRUITS.name)
    log.news(f"🏆 Fruit of Victory: {fruit.name}")
    spoils.marks = tables.FRUIT_MARKS.get(fruit.known_as(tables.FRUIT_MARKS), spoils.marks)
    won = tables.FRUIT_REQUISITIONS.get(fruit.known_as(tables.FRUIT_REQUISITIONS), "")
    if won and not for_forces.sells(game, find(ALL, won).name):
        log.line("That requisition is switched off here.", tables.FRUITS.name)
    else:
        game.roster.fruit = won
    if fruit.known_as([tables.SPOILS]):
        question = Number("victory-points", "Your Victory Points", high=99, default=0)
        spoils.rp = max(tables.LEAST_FRUIT_RP, (ask.one(tables.FRUITS.name, question) + 1) // 2)


def spoils_of(game: Heresy, ask: Ask, log: Log, account: Account, freed: Member | None) -> Spoils:
    spoils = Spoils()
    if game.result != "won":
        return spoils
    pays_rp = allowance(game).pays(game.roster)
    spoils.idols = idols.cast_down(game, ask, log, pays_rp=pays_rp)
    if not pays_rp:
        return spoils
    options = [_ROLL] if ask.rolled_on("fruit") else _rewards(game, ask, freed)
    attacker = liberation.attacker(game)
    slew = _SLEW in options and attacker and attacker.captive_end == liberation.FREED_THEN_SLAIN.id
    usual = _SLEW if slew else options[0]
    which = Pick("fruits", "Which Fruits of Victory?", options, default=usual)
    choice = ask.one(tables.FRUITS.name, which)
    if choice is _ROLL:
        _roll_fruit(game, ask, log, spoils)
    elif choice is _OWN:
        reward = ask_mission_reward(ask, account.army)
        award_honours(ask, log, reward, account.army)
        account.rewards.append(reward)
    elif choice is not _HEAL:
        spoils.mark_survivors, game.side.slew_captive = True, choice is _SLEW
        log.line("Every surviving unit is Marked for Greatness", tables.FRUITS.name)
    elif freed and freed.character.scars:
        freed.character.recovering = True
        casualties.log_member(
            log, freed, "To the Apothecarium: a scar heals for each battle sat out"
        )
    return spoils
