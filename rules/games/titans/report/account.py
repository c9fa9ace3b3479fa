"""What a player says of a battle: who fought, who fell, and who made each kill."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.common.latecomers import in_time
from rules.common.reports import sides_of
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.engine.text import listed, told_apart
from rules.games.titans.battle.muster import as_listed, saw_action, usual_engines
from rules.games.titans.data.classes import CLASSES
from rules.games.titans.data.models import (
    BattlegroupSide,
    DamageSheet,
    Engine,
    Listed,
    Titans,
    engine_ref,
)
from rules.games.titans.data.tables import MOST_SHEETS

_Sheets = Mapping[str, DamageSheet]


@dataclass(frozen=True, slots=True)
class Enemy:
    id: str
    name: str
    hint: str = ""
    destroyed: bool = False
    """Whether its sheet or its owner's report shows it destroyed."""
    by: str = ""


@dataclass(frozen=True, slots=True)
class Account:
    fought: list[Engine]
    """One is already wrecked if a correction has since had it lost in an earlier battle."""
    lost: list[Engine]
    damaged: list[Engine]
    """The engines with lasting damage that no sheet shows."""
    victims: list[Enemy]


def known_engines(game: Titans, roster: int) -> list[Listed]:
    """A side's sheets or, with none, its engines when the battle opened and any added late."""
    side = game.side_of(roster)
    if side.sheets:
        return [as_listed(game, sheet.engine) for sheet in side.sheets]
    engines, frozen = game.roster_of(roster).engines, {known.id for known in side.engines}
    late = [e for e in engines if e.id not in frozen and (not e.wrecked or e.id in side.lost)]
    return [*side.engines, *(as_listed(game, engine) for engine in late)]


def own_sheets(game: Titans, of: Sequence[Engine]) -> _Sheets:
    """This side's sheets by engine. One that has fought counts, even if a muster left it out."""
    engines = {engine.id: engine for engine in of}
    held = (sheet for sheet in game.side.sheets if sheet.engine.id in engines)
    return {s.engine.id: s for s in held if s.fielded or saw_action(s, engines[s.engine.id])}


def _enemies(game: Titans) -> list[Enemy]:
    """A name that another battlegroup here also has is followed by its owner's."""
    known = {roster: known_engines(game, roster) for roster in game.battle.rosters}
    owners = Counter(name for engines in known.values() for name in {e.name for e in engines})
    enemies = []
    for seat in game.enemies:
        if not seat.roster:
            continue
        side = game.side_of(seat.roster)
        sheets = {sheet.engine.id: sheet for sheet in side.sheets}
        for engine in known[seat.roster]:
            sheet = sheets.get(engine.id)
            destroyed = engine.id in side.lost or bool(sheet and sheet.engine.destroyed)
            if sheet is None or sheet.fielded or sheet.rolled or destroyed:
                name = f"{engine.name} ({seat.name})" if owners[engine.name] > 1 else engine.name
                ref, kind = engine_ref(seat.roster, engine.id), CLASSES[engine.engine_class]
                by = sheet.destroyed_by if sheet else ""
                enemies.append(Enemy(ref, name, kind.name, destroyed, by))
    return enemies


def _claimed_by(game: Titans, side: BattlegroupSide, engines: Sequence[Engine]) -> list[Engine]:
    return [engine for engine in engines if engine_ref(game.roster_id, engine.id) in side.claimed]


def _known_lost(game: Titans, engines: Sequence[Engine], sheets: _Sheets) -> list[Engine]:
    """A sheet is its owner's word, so an enemy's claim stands in only where there is none."""
    if sheets:
        return [engine for engine in engines if sheets[engine.id].engine.destroyed]
    return [e for side in sides_of(game, game.enemies) for e in _claimed_by(game, side, engines)]


def _claims_hint(game: Titans, engines: Sequence[Engine], sheets: _Sheets) -> str:
    """Name the claims that no sheet of the player's bears out."""
    known_lost, hints = _known_lost(game, engines, sheets), []
    unproven = [engine for engine in engines if not (sheets and engine in known_lost)]
    for seat in game.enemies:
        if seat.roster and (claimed := _claimed_by(game, game.side_of(seat.roster), unproven)):
            doubt = ", but your sheet disagrees" if sheets else ""
            hints.append(f"{seat.name} claims {listed(map(game.name_of, claimed))}{doubt}.")
    return " ".join(hints)


def _is_ours(game: Titans, enemy: Enemy, sheets: _Sheets) -> bool:
    """Whether to suggest a kill. With more than two seats, one that no sheet credits is left.

    So is one whose killer has left the roster, which must not pass to another engine unasked.
    """
    if enemy.by:
        return any(sheet.id == enemy.by for sheet in sheets.values())
    return enemy.destroyed and not game.allies and len(game.battle.teams) == 2


def _fit_on_the_day(game: Titans, ask: Ask) -> list[Engine]:
    """The engines that a report first had to pick from, and any that an amendment added to it."""
    ids = ask.on_the_day("fit", " ".join(e.id for e in game.roster.fit_to_fight)).split()
    ids += [id for key in ("fought", "lost", "damaged") for id in ask.earlier(key) or ()]
    return [engine for engine in game.roster.engines if engine.id in ids]


def _fought_question(game: Titans, ask: Ask) -> tuple[Many[Engine], _Sheets]:
    """Ask who fought, unless a muster has said, and give that muster's sheets.

    It is a fact, so only an amendment of this report is offered an engine that has come back since.
    """
    label, were_fit = "Which engines fought?", _fit_on_the_day(game, ask)
    engines = [e for e in game.roster.engines if e in were_fit or not e.wrecked]
    if sheets := own_sheets(game, engines):
        mustered = [engine for engine in engines if engine.id in sheets]
        return Many("fought", label, mustered, default=mustered, when=False), sheets
    engines = were_fit if ask.is_recalled else engines
    was_alone = len(were_fit) == len(in_time(game, were_fit)) == 1 and ask.earlier("fought") is None
    usual = were_fit if was_alone else [*usual_engines(game), *_known_lost(game, engines, sheets)]
    settled = was_alone and len(engines) == 1
    return Many("fought", label, engines, default=usual, when=not settled), sheets


def _guest_victims(game: Titans, kills: int) -> list[Enemy]:
    """A guest has no roster, so their engines are counted and not named."""
    guests = " & ".join(seat.name for seat in game.enemies if not seat.roster)
    return [Enemy(f"guest/{number}", f"an engine of {guests}") for number in range(kills)]


def _about_wrecks(ask: Ask, key: str, sides: Iterable[BattlegroupSide]) -> str:
    """A key that names the wrecks on the sheets, so that an answer does not outlive one of them."""
    if ask.earlier(key) is not None:  # Formats 1 and 2 always used the plain key.
        return key
    sheets = (sheet for side in sides for sheet in side.sheets)
    return "/".join([key, *(sheet.id for sheet in sheets if sheet.engine.destroyed)])


def ask_account(game: Titans, ask: Ask) -> Account:
    fought, sheets = _fought_question(game, ask)
    engines, known_lost = fought.items, _known_lost(game, fought.items, sheets)
    if len(engines) > limits.SHORT_LIST:
        engines = ask.one("The battle", fought)

    enemies = _enemies(game) if engines else []
    suggested = [enemy for enemy in enemies if _is_ours(game, enemy, sheets)]
    many = len(enemies) > limits.SHORT_LIST
    ours, theirs = [game.side], sides_of(game, game.enemies)
    label, hint = "Which of yours were destroyed?", _claims_hint(game, engines, sheets)
    lost = Many(_about_wrecks(ask, "lost", ours), label, engines, default=known_lost, hint=hint)
    key, label = _about_wrecks(ask, "victims", theirs), "Which of theirs did you destroy?"
    victims = Many(key, label, enemies, default=suggested, describe=lambda enemy: enemy.hint)
    key, label = _about_wrecks(ask, "kills", theirs), "Did you destroy any of theirs?"
    # A correction can lengthen a list that the report was given without this question.
    any_kills = YesNo(key, label, default=bool(suggested or ask.earlier(victims.key)))
    guests = bool(engines) and any(not seat.roster for seat in game.enemies)
    guest_kills = Number(
        "guest-kills", "Guest's engines you destroyed", high=2 * MOST_SHEETS, default=0, when=guests
    )
    unmarked = game.settings.lasting_damage and not sheets
    damaged = Many("damaged", "Which took lasting damage?", engines, when=unmarked)
    ask.form("The battle", fought, lost, any_kills if many else victims, guest_kills, damaged)

    killed = ask.one("The battle", victims) if not many or ask[any_kills] else []
    killed += _guest_victims(game, ask[guest_kills])
    took_part = {engine.id for engine in (*ask[fought], *ask[lost], *ask[damaged])}
    if killed and not took_part:
        raise Refusal("A kill needs an engine that fought, so tick one.", question="fought")
    return Account([e for e in engines if e.id in took_part], ask[lost], ask[damaged], killed)


def ask_killers(game: Titans, ask: Ask, account: Account) -> list[Engine]:
    """The engine that made each kill."""
    by_ref = {engine_ref(game.roster_id, engine.id): engine for engine in account.fought}
    questions = [
        Pick(f"by/{v.id}", f"Who destroyed {name}?", account.fought, default=by_ref.get(v.by))
        for v, name in told_apart(account.victims)
    ]
    return list(ask.form("Kills", *questions))
