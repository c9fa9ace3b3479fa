"""After a battle: kills and losses go on each engine's record, and damage clears or stays."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.common.reports import confirmed, denied, sides_of
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Number, Pick, YesNo
from rules.engine.text import dotted, told_apart
from rules.games.titans import damage
from rules.games.titans.classes import CLASSES
from rules.games.titans.corrections import rewrite, which_parts
from rules.games.titans.models import Damage, Engine, Listed, Service, Titans, engine_ref
from rules.games.titans.muster import fit_to_fight, listed, usual_engines
from rules.games.titans.roster import set_wrecked
from rules.games.titans.tables import MOST_SHEETS


@dataclass(frozen=True, slots=True)
class Enemy:
    id: str
    name: str
    hint: str = ""
    destroyed: bool = False
    """By its sheet or its owner's report."""
    by: str = ""


@dataclass(frozen=True, slots=True)
class Account:
    fought: list[Engine]
    lost: list[Engine]
    damaged: list[Engine]
    """Those with lasting damage that no sheet shows."""
    victims: list[Enemy]


def _listed(game: Titans, roster: int) -> list[Listed]:
    """A battlegroup's engines when the battle opened, and any that were added to it late."""
    side, engines = game.side_of(roster), game.roster_of(roster).engines
    frozen = {known.id for known in side.engines}
    late = [e for e in engines if e.id not in frozen and (not e.wrecked or e.id in side.lost)]
    return [*side.engines, *map(listed, late)]


def _enemies(game: Titans) -> Iterator[Enemy]:
    for seat in game.enemies:
        if not seat.roster:
            continue
        side = game.side_of(seat.roster)
        for sheet in side.fielded:
            engine = sheet.engine
            destroyed = engine.destroyed or engine.id in side.lost
            yield Enemy(sheet.id, engine.name, engine.kind.name, destroyed, sheet.destroyed_by)
        for known in [] if side.fielded else _listed(game, seat.roster):
            ref, kind = engine_ref(seat.roster, known.id), CLASSES[known.engine_class]
            yield Enemy(ref, known.name, kind.name, known.id in side.lost)


def _known_lost(game: Titans) -> set[str]:
    """The `engine_ref` of each engine that a sheet or an enemy's report shows destroyed."""
    claims = (side.claimed for side in sides_of(game, game.enemies))
    return {s.id for s in game.side.fielded if s.engine.destroyed}.union(*claims)


def _is_ours(game: Titans, enemy: Enemy) -> bool:
    """Whether to suggest a kill. With allies, one that no sheet credits is left to claim."""
    if enemy.by:
        return any(sheet.id == enemy.by for sheet in game.side.fielded)
    return enemy.destroyed and not game.allies


def _fought_question(game: Titans) -> tuple[Many[Engine], list[Engine]]:
    """A muster has already answered it. Also gives those of its engines known to be lost."""
    group, mustered = game.roster, [sheet.engine.id for sheet in game.side.fielded]
    engines = [e for e in group.engines if e.id in mustered] if mustered else fit_to_fight(group)
    destroyed = _known_lost(game)
    known_lost = [engine for engine in engines if engine_ref(group.id, engine.id) in destroyed]
    fought = Many(
        "fought",
        "Which engines fought?",
        engines,
        default=engines if mustered or len(engines) == 1 else [*usual_engines(group), *known_lost],
        when=not mustered and len(engines) > 1,
    )
    return fought, known_lost


def _guest_victims(game: Titans, kills: int) -> list[Enemy]:
    """A guest has no roster, so their engines are counted and not named."""
    guests = " & ".join(seat.name for seat in game.enemies if not seat.roster)
    return [Enemy(f"guest/{number}", f"an engine of {guests}") for number in range(kills)]


def _ask_account(game: Titans, ask: Ask) -> Account:
    fought, known_lost = _fought_question(game)
    engines = fought.items
    if len(engines) > limits.SHORT_LIST:
        engines = ask.one("The battle", fought)

    enemies = list(_enemies(game)) if engines else []
    suggested = [enemy for enemy in enemies if _is_ours(game, enemy)]
    many = len(enemies) > limits.SHORT_LIST
    lost = Many("lost", "Which of yours were destroyed?", engines, default=known_lost)
    victims = Many(
        "victims",
        "Which of theirs did you destroy?",
        enemies,
        default=suggested,
        describe=lambda enemy: enemy.hint,
    )
    any_kills = YesNo("kills", "Did you destroy any of theirs?", default=bool(suggested))
    guest_kills = Number(
        "guest-kills",
        "Guest's engines you destroyed",
        high=2 * MOST_SHEETS,
        default=0,
        when=bool(engines) and any(not seat.roster for seat in game.enemies),
    )
    unmarked = game.settings.lasting_damage and not game.side.fielded
    damaged = Many("damaged", "Which took lasting damage?", engines, when=unmarked)
    ask.form("The battle", fought, lost, any_kills if many else victims, guest_kills, damaged)

    killed = ask.one("The battle", victims) if not many or ask[any_kills] else []
    killed += _guest_victims(game, ask[guest_kills])
    took_part = {engine.id for engine in (*ask[fought], *ask[lost], *ask[damaged])}
    return Account([e for e in engines if e.id in took_part], ask[lost], ask[damaged], killed)


def _ask_killers(game: Titans, ask: Ask, account: Account) -> list[Engine]:
    """The engine that made each kill."""
    by_ref = {engine_ref(game.roster_id, engine.id): engine for engine in account.fought}
    questions = [
        Pick(
            f"by/{victim.id}",
            f"Who destroyed {name}?",
            account.fought,
            default=by_ref.get(victim.by),
        )
        for victim, name in told_apart(account.victims)
    ]
    return list(ask.form("Kills", *questions))


def post_battle(game: Titans, ask: Ask, log: Log) -> None:
    group, side = game.roster, game.side
    account = _ask_account(game, ask)
    kills = list(zip(_ask_killers(game, ask, account), account.victims, strict=True))
    side.lost = [engine.id for engine in account.lost]
    side.claimed = [victim.id for victim in account.victims]
    group.last_fielded = [engine.id for engine in account.fought]

    for engine in account.fought:
        victims = [victim.name for killer, victim in kills if killer is engine]
        fate = _settle_fate(game, ask, engine, unmarked=engine in account.damaged)
        service = Service(
            occasion=dotted(game.occasion, game.result),
            battles=1,
            victories=1 if game.result == "won" else 0,
            kills=len(victims),
            losses=1 if engine.id in side.lost else 0,
            notes=[*(f"Kill: {name}" for name in victims), *fate],
        )
        engine.record.append(service)
        for line in service.notes:
            log.unit(engine, line)
    if not account.fought:
        log.line("No engine's record changes.")


def _settle_fate(game: Titans, ask: Ask, engine: Engine, *, unmarked: bool) -> list[str]:
    """Clear or keep an engine's damage, and say what became of it."""
    lost = engine.id in game.side.lost
    if not game.settings.lasting_damage:
        engine.damage = Damage()
        return ["Destroyed, and rebuilt" if lost else "Survived"]
    if lost:
        set_wrecked(game.roster, engine, True, f"destroyed in {game.occasion}")
        return ["Destroyed: lost for good"]
    _keep_damage(game, ask, engine, unmarked=unmarked)
    return ["Survived", *(f"Lasting: {line}" for line in damage.summary(engine))]


def _keep_damage(game: Titans, ask: Ask, engine: Engine, *, unmarked: bool) -> None:
    for sheet in game.side.fielded:
        if sheet.engine.id == engine.id:
            engine.damage = sheet.damage
    parts = ask.one(engine.name, which_parts(engine, "Damaged where?", least=1, when=unmarked))
    rewrite(ask, engine, parts)
    engine.damage = damage.lasting(engine.damage)


def disagreements(game: Titans) -> Iterator[str]:
    """Kills that an engine's owner has not reported. The owner's word on it stands."""
    reports = confirmed(game, game.battle.seats)
    for owner in reports:
        for engine in _listed(game, owner.roster):
            for enemy in reports:
                claimed = engine_ref(owner.roster, engine.id) in enemy.side.claimed
                if claimed and engine.id not in owner.side.lost:
                    yield denied(f"{engine.name}: destroyed", enemy, owner)
