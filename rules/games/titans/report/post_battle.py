"""After a battle: kills and losses go on each engine's record, and damage clears or stays."""

from collections.abc import Iterator

from rules.common.latecomers import flag_latecomers
from rules.common.reports import denied, opposed
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.text import count, dotted, listed
from rules.games.titans.battle import damage
from rules.games.titans.battle.levels import rewrite_lasting, which_parts
from rules.games.titans.battle.muster import lost_earlier
from rules.games.titans.data.models import Damage, DamageSheet, Engine, Service, Titans, engine_ref
from rules.games.titans.report.account import ask_account, ask_killers, known_engines, own_sheets
from rules.games.titans.roster.changes import set_wrecked
from rules.games.titans.roster.record import add_service

_SURVIVED = "Survived"


def post_battle(game: Titans, ask: Ask, log: Log) -> None:
    group, side = game.roster, game.side
    account = ask_account(game, ask)
    claims = zip(ask_killers(game, ask, account), account.victims, strict=True)
    for line in lost_earlier(game, account.fought):
        log.line(line)
        log.news(line)
    fought = [engine for engine in account.fought if not engine.wrecked]
    kills = [(killer, victim) for killer, victim in claims if killer in fought]
    sheets = own_sheets(game, fought)
    side.lost = [engine.id for engine in account.lost if engine in fought]
    side.claimed = [victim.id for _, victim in kills]
    group.last_fielded = [engine.id for engine in fought]

    for engine in fought:
        victims = [victim.name for killer, victim in kills if killer is engine]
        if victims:
            log.news(f"💥 {game.name_of(engine)} destroyed {_named(victims)}")
        if engine.id in side.lost:
            outcome = [_lose(game, log, engine)]
        else:
            unmarked = engine in account.damaged
            outcome = _survive(game, ask, log, engine, sheets.get(engine.id), unmarked=unmarked)
        service = Service(
            occasion=dotted(game.occasion, game.result),
            battles=1,
            victories=1 if game.result == "won" else 0,
            kills=len(victims),
            losses=1 if engine.id in side.lost else 0,
            notes=[*(f"Kill: {name}" for name in victims), *outcome],
        )
        if side.totalled:
            add_service(log, engine, service)
        else:
            engine.record.append(service)
        for line in service.notes:
            log.unit(engine, line, plain=line if line == _SURVIVED else "")
    flag_latecomers(game, log, fought)
    if not fought:
        log.line("No engine's record changes.")
    log.summary = dotted(
        count(len(kills), "kill") if kills else "",
        count(len(side.lost), "loss", "losses") if side.lost else "no losses",
    )


def _named(victims: list[str]) -> str:
    """A guest's engines have no names to tell them apart."""
    return listed(victims) if len({*victims}) == len(victims) else count(len(victims), "engine")


def _lose(game: Titans, log: Log, engine: Engine) -> str:
    if not game.settings.lasting_damage:
        engine.damage = Damage()
        log.news(f"🔧 {game.name_of(engine)} fell, and is rebuilt")
        return "Destroyed, and rebuilt"
    set_wrecked(game.roster, engine, True, f"destroyed in {game.occasion}")
    log.news(f"💀 {game.name_of(engine)} is lost for good")
    return "Destroyed: lost for good"


def _survive(
    game: Titans, ask: Ask, log: Log, engine: Engine, sheet: DamageSheet | None, *, unmarked: bool
) -> list[str]:
    """Clear or keep an engine's damage, and say what it is left with."""
    name, before = game.name_of(engine), damage.summary(engine)
    if sheet and sheet.engine.destroyed:
        log.news(f"❗ {name} survives, though its sheet shows it destroyed")
    if not game.settings.lasting_damage:
        engine.damage = Damage()
        return [_SURVIVED]
    if sheet:
        engine.damage = sheet.damage.model_copy(deep=True)
    parts = ask.one(name, which_parts(engine, "Damaged where?", least=1, when=unmarked))
    rewrite_lasting(ask, log, engine, parts)
    lasting = damage.summary(engine)
    if new := [line for line in lasting if line not in before]:
        log.news(f"🩹 {name}: {', '.join(line.replace(':', '') for line in new)}")
    return [_SURVIVED, *(f"Lasting: {line}" for line in lasting)]


def disagreements(game: Titans) -> Iterator[str]:
    """Kills that an engine's owner has not reported. The owner's word on it stands."""
    for owner, enemy in opposed(game):
        for engine in known_engines(game, owner.roster):
            claimed = engine_ref(owner.roster, engine.id) in enemy.side.claimed
            if claimed and engine.id not in owner.side.lost:
                yield denied(f"{engine.name}: destroyed", enemy, owner)
