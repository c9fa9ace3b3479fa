"""After a battle: kills and losses go on each engine's record, and damage clears or stays."""

from collections.abc import Iterator
from dataclasses import dataclass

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
    claims = (game.side_of(seat.roster).claimed for seat in game.enemies if seat.roster)
    return {s.id for s in game.side.fielded if s.engine.destroyed}.union(*claims)


def _is_ours(game: Titans, enemy: Enemy) -> bool:
    """Whether to suggest a kill. With allies, one that no sheet credits is left to claim."""
    if enemy.by:
        return any(sheet.id == enemy.by for sheet in game.side.fielded)
    return enemy.destroyed and not game.allies


def _ask_account(game: Titans, ask: Ask) -> Account:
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
    guests = [seat.name for seat in game.enemies if not seat.roster]
    guest_kills = Number(
        "guest-kills",
        "Guest's engines you destroyed",
        high=2 * MOST_SHEETS,
        default=0,
        when=bool(guests and engines),
    )
    unmarked = game.settings.lasting_damage and not mustered
    damaged = Many("damaged", "Which took lasting damage?", engines, when=unmarked)
    ask.form("The battle", fought, lost, any_kills if many else victims, guest_kills, damaged)

    killed = ask.one("The battle", victims) if not many or ask[any_kills] else []
    killed += [
        Enemy(f"guest/{number}", f"an engine of {' & '.join(guests)}")
        for number in range(ask[guest_kills])
    ]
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
        lost = engine.id in side.lost
        victims = [victim.name for killer, victim in kills if killer is engine]
        notes = [f"Kill: {name}" for name in victims]
        if not game.settings.lasting_damage:
            engine.damage = Damage()
            notes.append("Destroyed, and rebuilt" if lost else "Survived")
        elif lost:
            set_wrecked(group, engine, True, f"destroyed in {game.occasion}")
            notes.append("Destroyed: lost for good")
        else:
            _keep_damage(game, ask, engine, unmarked=engine in account.damaged)
            notes += ["Survived", *(f"Lasting: {line}" for line in damage.summary(engine))]
        engine.record.append(
            Service(
                occasion=dotted(game.occasion, game.result),
                battles=1,
                victories=game.result == "won",
                kills=len(victims),
                losses=lost,
                notes=notes,
            )
        )
        for line in notes:
            log.unit(engine, line)
    if not account.fought:
        log.line("No engine's record changes.")


def _keep_damage(game: Titans, ask: Ask, engine: Engine, *, unmarked: bool) -> None:
    for sheet in game.side.fielded:
        if sheet.engine.id == engine.id:
            engine.damage = sheet.damage
    parts = ask.one(engine.name, which_parts(engine, "Damaged where?", least=1, when=unmarked))
    rewrite(ask, engine, parts)
    engine.damage = damage.lasting(engine.damage)


def disagreements(game: Titans) -> Iterator[str]:
    """Kills that an engine's owner has not reported. The owner's word on it stands."""
    reported = [(seat, seat.roster) for seat in game.battle.seats if seat.roster and seat.reported]
    for owner, roster in reported:
        for engine in _listed(game, roster):
            for enemy, theirs in reported:
                claimed = engine_ref(roster, engine.id) in game.side_of(theirs).claimed
                if claimed and engine.id not in game.side_of(roster).lost:
                    yield f"{engine.name}: destroyed, says {enemy.name}. Not so, says {owner.name}."
