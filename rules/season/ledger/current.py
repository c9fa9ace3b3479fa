"""The season as a procedure or a sheet finds it: the pack, the phase, alliances and the ledger.

Only `books` and `ledger` read more than the two documents that every request has loaded.
"""

from dataclasses import replace
from typing import cast

from rules.battle.model import Battle
from rules.campaign.game import AnyGame
from rules.campaign.kinds import BATTLE, DIRECTORY, battle_in, roster_in
from rules.season.ledger.books import Books, Member
from rules.season.ledger.fold import fold, fold_as_far_as
from rules.season.ledger.kinds import DEED, EARNINGS, MEMBERS, SEASON, STAKES
from rules.season.ledger.records import Deed, DeedRecord, Earnings, Members, Season, Stakes
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Pack, Phase
from rules.season.packs.names import key


def season(game: AnyGame) -> Season:
    """The season, only to be read. To change it, take `game.document(SEASON)`."""
    name, loaded = SEASON.key(), game.copies.loaded
    if opened := game.copies.opened.get(name):
        return cast(Season, opened)
    loaded.require(name)
    return loaded.parsed(name, Season) if name in loaded.stored else Season()


def pack(game: AnyGame) -> Pack | None:
    return season(game).pack


def phase_number(game: AnyGame) -> int:
    """The phase, from 1, in which the battle in focus got its result, or else the present one."""
    if game.battle_number and pack(game) and stakes(game).phase:
        return stakes(game).phase
    return season(game).phase


def phase(game: AnyGame) -> Phase | None:
    """The phase of `phase_number`. None with no pack, and once the last has ended."""
    played = pack(game)
    return played.phase(phase_number(game)) if played else None


def has_phases(game: AnyGame) -> bool:
    """Whether to mention phases. A pack that names none is in its first until that is ended."""
    now = season(game)
    return bool(now.pack and (now.pack.phases or now.ended))


def stakes(game: AnyGame) -> Stakes:
    return cast(Stakes, game.document(STAKES, battle=game.battle_number))


def earnings(game: AnyGame, roster: int) -> Earnings:
    return cast(Earnings, game.document(EARNINGS, battle=game.battle_number, roster=roster))


def members(game: AnyGame) -> Members:
    return cast(Members, game.document(MEMBERS))


def alliance_names(game: AnyGame) -> list[str]:
    played = pack(game)
    return played.alliances if played else []


def alliances(game: AnyGame) -> dict[int, str]:
    """The alliance of each roster that is in one of the pack's."""
    spellings = {key(name): name for name in alliance_names(game)}
    joined = members(game).alliances if spellings else {}
    known = {name: spellings.get(key(name)) for name in set(joined.values())}
    return {roster: now for roster, name in joined.items() if (now := known[name])}


def alliance(game: AnyGame) -> str:
    """The alliance of `game.roster`, or "" if it has none."""
    names = alliance_names(game)
    joined = members(game).alliances.get(game.roster_id, "") if names else ""
    return joined if joined in names else next((n for n in names if key(n) == key(joined)), "")


def _stored_books(game: AnyGame) -> Books:
    loaded, reading = game.copies.loaded, game.read_only()
    for wanted in (DIRECTORY.key(), BATTLE.prefix, STAKES.prefix, EARNINGS.prefix, DEED.prefix):
        loaded.require(wanted)
    listed, joined = reading.directory.rosters, members(reading)
    everyone = []
    for id, name in reading.directory.names.items():
        alliance, former = (
            joined.alliances.get(id, ""),
            joined.former_names.get(id, listed[id].name),
        )
        everyone.append(Member(id, name, alliance, listed[id].retired, former, listed[id].player))
    battles = [*loaded.read_all(BATTLE.prefix, Battle).values()]
    staked = {int(battle): one for battle, one in loaded.read_all(STAKES.prefix, Stakes).items()}
    earned = {}
    for side, one in loaded.read_all(EARNINGS.prefix, Earnings).items():
        battle, roster = side.split("/")
        earned[int(battle), int(roster)] = one
    deeds = [*loaded.read_all(DEED.prefix, DeedRecord).values()]
    by_roster_until = reading.directory.by_roster_until
    return Books(season(game), everyone, battles, staked, earned, deeds, by_roster_until)


def books(game: AnyGame) -> Books:
    """Every record, with those that this run has made. No entry depends on having read them."""
    if "books" not in game.copies.memo:
        game.copies.memo["books"] = _stored_books(game)
    stored: Books = game.copies.memo["books"]
    if game.copies.read_only:
        return stored
    staked, earned = {**stored.stakes}, {**stored.earnings}
    deeds = {record.position: record for record in stored.deeds}
    battles = {battle.number: battle for battle in stored.battles}
    for name, document in game.copies.opened.items():
        match document:
            case Stakes():
                staked[battle_in(name)] = document
            case Earnings():
                earned[battle_in(name), roster_in(name)] = document
            case DeedRecord():
                deeds[document.position] = document
            case Battle():
                battles[document.number] = document
    return replace(
        stored,
        season=season(game),
        battles=[*battles.values()],
        stakes=staked,
        earnings=earned,
        deeds=[*deeds.values()],
    )


def ledger(game: AnyGame) -> Ledger:
    """Totals and holders as they now stand, in a campaign with a pack. It folds every record."""
    if not game.copies.read_only:
        return fold(books(game))
    if "ledger" not in game.copies.memo:
        game.copies.memo["ledger"] = fold(books(game))
    return cast(Ledger, game.copies.memo["ledger"])


def ledger_once_reported(game: AnyGame, position: int) -> Ledger:
    """The ledger just after the report in hand, which has this position, takes its place."""
    now, counting = books(game), game.battle.model_copy(deep=True)
    counting.seat(game.roster_id).reported = game.now
    battles = [counting if battle is game.battle else battle for battle in now.battles]
    return fold_as_far_as(replace(now, battles=battles), position)


def next_position(game: AnyGame) -> int:
    """A replay sees the permanent record of its day, and so takes the same number again."""
    game.permanent.positions += 1
    return game.permanent.positions


def record_deed(game: AnyGame, deed: Deed, why: str = "", position: int = 0) -> DeedRecord:
    """Record something that happened outside a battle, in the present phase."""
    position = position or next_position(game)
    record: DeedRecord = game.document(DEED, number=position)
    record.position, record.phase = position, season(game).phase
    record.why, record.deed = why, deed
    return record
