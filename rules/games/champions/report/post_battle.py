"""After a game: Battle Honours, the Secret Mission, upgrades and Battle Damage."""

from rules.common import latecomers
from rules.common.experience import Earned
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Option, Pick, YesNo
from rules.engine.tables import row_called
from rules.engine.text import signed
from rules.games.champions.data import tables
from rules.games.champions.data.models import Champions, Unit
from rules.games.champions.report.routs import Account, ask_account
from rules.games.champions.roster.upgrades import roll_upgrades

_SURVIVED = (tables.SURVIVED, "survived")
_ROUTED_A_UNIT = (tables.ROUTED_A_UNIT, "Routed a unit")
_ROUTED_THE_CHAMPION = (tables.ROUTED_THE_CHAMPION, "Routed the Champion")


def post_battle(game: Champions, ask: Ask, log: Log) -> None:
    company, before = game.roster, game.roster.honours
    account = ask_account(game, ask)
    latecomers.flag_latecomers(game, log, account.army)
    # On a screen of its own, a short list is buttons, and so one tap.
    mission_hero = victory_hero = None
    if _secret_mission(game, ask, log, account):
        label = f"Secret Mission: +{tables.SECRET_MISSION} BH to"
        mission_hero = ask.one("Honours", Pick("hero/mission", label, account.army))
    if game.result == "won":
        label = f"Victory: +{tables.VICTORY} BH to"
        victory_hero = ask.one("Honours", Pick("hero/victory", label, account.army))

    for unit in account.army:
        earned = [] if unit in account.routed else [_SURVIVED]
        routs = [of_champion for victor, of_champion in account.victors if victor is unit]
        earned += [_ROUTED_THE_CHAMPION if of_champion else _ROUTED_A_UNIT for of_champion in routs]
        if unit is victory_hero:
            earned.append((tables.VICTORY, "victory"))
        if unit is mission_hero:
            earned.append((tables.SECRET_MISSION, "Secret Mission"))
        _award(game, log, unit, earned)
        if unit.damage:
            log.unit(unit, f"Recovers from {unit.damage.name}")
            unit.damage = None

    roll_upgrades(game, ask, log)

    for unit in account.routed:
        _roll_damage(game, ask, log, unit)
    company.games += 1
    log.summary = f"{signed(company.honours - before)} BH"


def _award(game: Champions, log: Log, unit: Unit, earned: Earned) -> None:
    reasons = [f"+{honours} {why}" for honours, why in earned]
    total = sum(honours for honours, _ in earned)
    unit.honours += total
    if earned:
        plain = reasons[0] if earned == [_SURVIVED] else ""
        log.award(unit, game.occasion, total, reasons)
        log.unit(unit, f"{', '.join(reasons)}: now {unit.honours} BH", plain=plain)


def _roll_damage(game: Champions, ask: Ask, log: Log, unit: Unit) -> None:
    damage = ask.roll(f"damage/{unit.id}", game.table(tables.BATTLE_DAMAGE), unit)
    log.unit(unit, f"Routed. {damage}")
    if not damage.known_as([tables.NO_DAMAGE.name]):
        unit.damage = damage
        log.news(f"🩹 {game.name_of(unit)}: {damage.name}")


def _completed(game: Champions, account: Account, mission: str) -> bool | None:
    """Whether the report shows that a mission was completed, or None where it cannot tell."""
    champion = game.roster.champion
    return {
        "Remove the Head": any(of_champion for _, of_champion in account.victors),
        "Battle Rage": len(account.victors) > len(account.routed),
        "Veteran": any(victor is champion for victor, _ in account.victors),
        "Live to Fight Another Day": champion not in account.routed,
    }.get(mission)


def _paper_missions(game: Champions, account: Account) -> dict[Option, tuple[str, bool]]:
    """Each mission that could have been rolled on paper, with each way it could have ended."""
    options = {}
    for row in tables.can_come_up(game.table(tables.SECRET_MISSIONS)):
        known = _completed(game, account, row.id)
        for done in (True, False) if known is None else (known,):
            label = f"{row.name}: {'completed' if done else 'failed'}"
            options[Option(f"mission {row.id}/{done}", label, row.effect)] = row.name, done
    return options


def _secret_mission(game: Champions, ask: Ask, log: Log, account: Account) -> bool:
    """Whether one was completed. It is never rolled after the game."""
    if mission := ask.secret("mission"):
        row = row_called(game.table(tables.SECRET_MISSIONS).rows, mission)
        done = _completed(game, account, row.id if row else mission)
        if done is None:
            done = ask.one("Secret Mission", YesNo("completed", f"Did you complete {mission}?"))
    elif game.settings.table_dice:
        missions = _paper_missions(game, account)
        label = "A Secret Mission rolled on paper?"
        paper = ask.one("Secret Mission", Maybe("paper", label, [*missions], none="No mission"))
        if paper is None:
            return False
        name, done = missions[paper]
        mission = f"{name} (rolled on paper)"
    else:
        log.line("None was rolled before the game.", "Secret Mission")
        return False
    log.line(f"{mission}: {'completed' if done else 'failed'}", "Secret Mission")
    if done:
        log.news(f"🎯 {mission}: completed")
    return done
