"""After a game: Battle Honours, the Secret Mission, upgrades and Battle Damage."""

from rules.common.experience import Earned, log_award
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Maybe, Option, Pick, YesNo
from rules.games.champions import tables
from rules.games.champions.models import Champions, Unit
from rules.games.champions.routs import Account, ask_account
from rules.games.champions.upgrades import choose_orders, roll_upgrades


def post_battle(game: Champions, ask: Ask, log: Log) -> None:
    company = game.roster
    account = ask_account(game, ask)
    mission_hero, victory_hero = _ask_awards(game, ask, log, account)

    for unit in company.units:
        earned = []
        if unit not in account.routed:
            earned.append((tables.SURVIVED, "survived"))
        earned += [
            (tables.ROUTED_THE_CHAMPION, "Routed the Champion")
            if champion
            else (tables.ROUTED_A_UNIT, "Routed a unit")
            for victor, champion in account.victors
            if victor is unit
        ]
        if unit is victory_hero:
            earned.append((tables.VICTORY, "victory"))
        if unit is mission_hero:
            earned.append((tables.SECRET_MISSION, "Secret Mission"))
        _award(game, log, unit, earned)
        if unit.damage:
            log.unit(unit, f"Recovers from {unit.damage.name}")
            unit.damage = None

    roll_upgrades(game, ask, log, choose_orders(game, ask, log))

    for unit in account.routed:
        damage = ask.roll(f"damage/{unit.id}", game.table(tables.BATTLE_DAMAGE), unit.name)
        unit.damage = None if damage.name == tables.NO_DAMAGE else damage
        log.unit(unit, f"Routed. {damage}")
    company.games += 1


def _award(game: Champions, log: Log, unit: Unit, earned: Earned) -> None:
    if earned:
        reasons = [f"+{honours} {why}" for honours, why in earned]
        total = sum(honours for honours, _ in earned)
        unit.honours += total
        log_award(log, unit, game.occasion, total, reasons, f"Now {unit.honours} BH")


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
    for row in game.table(tables.SECRET_MISSIONS).rollable:
        known = _completed(game, account, row.name)
        for done in (True, False) if known is None else (known,):
            label = f"{row.name}: {'completed' if done else 'failed'}"
            options[Option(f"{row.low}/{done}", label, row.effect)] = row.name, done
    return options


def _ask_awards(
    game: Champions, ask: Ask, log: Log, account: Account
) -> tuple[Unit | None, Unit | None]:
    """The units that take the Secret Mission's honours and the victory's, if they were earned."""
    units, won = game.roster.units, game.result == "won"
    victory = Pick("hero/victory", f"Victory: +{tables.VICTORY} BH to", units, when=won)
    reward = f"Secret Mission: +{tables.SECRET_MISSION} BH to"
    hero: Unit | None = None

    if mission := ask.secret("mission"):
        done = _completed(game, account, mission)
        if done is None:
            done = ask.one("Secret Mission", YesNo("completed", f"Did you complete {mission}?"))
    else:
        # A mission is never rolled after the game. A winner has a form to fill in anyway.
        missions = _paper_missions(game, account)
        paper, hero, _ = ask.form(
            "Honours",
            Maybe("paper", "A Secret Mission rolled on paper?", [*missions], none="No mission"),
            Maybe("hero/paper", reward, units, none="Nobody", hint="If completed.", when=won),
            victory,
        )
        name, done = missions[paper] if paper else ("", False)
        mission = name and f"{name} (rolled on paper)"

    if mission:
        log.line(f"{mission}: {'completed' if done else 'failed'}", "Secret Mission")
    picked, _ = ask.form(
        "Honours", Pick("hero/mission", reward, units, when=done and not hero), victory
    )
    return (hero or picked) if done else None, ask[victory] if won else None
