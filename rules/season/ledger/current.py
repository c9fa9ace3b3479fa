"""The season as a procedure or a sheet finds it: the pack, the phase, alliances and the ledger.

Only `books` and `ledger` read more than the documents that every request has loaded.
"""

from dataclasses import replace
from typing import cast

from rules.battle.model import Battle
from rules.campaign.game import AnyGame
from rules.campaign.kinds import BATTLE, DIRECTORY, battle_in, roster_in
from rules.season.ledger import records
from rules.season.ledger.books import Books, Member
from rules.season.ledger.fold import fold, fold_as_far_as
from rules.season.ledger.kinds import DEED, EARNINGS, MEMBERS, RENAMES, SEALS, SEASON, STAKES
from rules.season.ledger.records import Deed, DeedRecord, Earnings, Members, Season, Stakes
from rules.season.ledger.totals import Earner, Ledger
from rules.season.packs.identity import written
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


def written_pack(game: AnyGame) -> Pack | None:
    """The pack as an organiser would write it today, with the present name of each holder too."""
    played = pack(game)
    if played is None:
        return None
    as_written, places = written(played), []
    starting = starting_holders(game)
    rosters = game.directory.names if starting else {}
    for kept, place in zip(played.places, as_written.places, strict=True):
        holder = rosters[starting[kept.id]] if kept.id in starting else place.holder
        is_same = key(holder) == key(place.holder)
        places.append(place if is_same else place.edited(holder=holder))
    return as_written.edited(places=places)


def _named_holders(game: AnyGame) -> dict[str, str]:
    """By place, the `key` of the roster's name that the pack gives as its starting holder."""
    played = pack(game)
    places = played.places if played and played.places_held_by == "roster" else []
    return {place.id: key(place.holder) for place in places if place.holder}


def starting_holders(game: AnyGame) -> dict[str, int]:
    """By place, the roster that starts with it: the one bound to it, or the first of that name."""
    if not (named := _named_holders(game)):
        return {}
    kept, directory = members(game), game.directory
    if named.keys() == kept.starting.keys():
        return {**kept.starting}
    newest_first = sorted(directory.rosters.values(), key=lambda roster: -roster.id)
    shown = directory.names
    # A pack from another campaign may tell a roster from a namesake that has not joined this one.
    rosters = {key(f"{r.name} ({r.player_name})"): r.id for r in newest_first}
    rosters |= {key(shown[r.id]): r.id for r in newest_first}
    rosters |= {key(kept.former_names.get(r.id, r.name)): r.id for r in newest_first}
    found = {place: kept.starting.get(place) or rosters.get(name) for place, name in named.items()}
    return {place: roster for place, roster in found.items() if roster}


def bind_starting_holders(game: AnyGame) -> None:
    """Tie each starting `holder` to its roster for good, even one that this run has just named."""
    bound = starting_holders(game)
    for place, name in _named_holders(game).items():
        if game.roster_id and name == key(game.roster.name):
            bound.setdefault(place, game.roster_id)
    if bound:
        members(game).starting = bound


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


def seals(game: AnyGame) -> records.Seals:
    return cast(records.Seals, game.document(SEALS))


def renames(game: AnyGame) -> list[records.Renaming]:
    return cast(records.Renames, game.document(RENAMES)).made


def alliance_names(game: AnyGame) -> list[str]:
    played = pack(game)
    return [alliance.name for alliance in played.alliances] if played else []


def alliance_ids(game: AnyGame) -> list[str]:
    played = pack(game)
    return played.alliance_ids if played else []


def alliance_name(game: AnyGame, id: str) -> str:
    played = pack(game)
    return played.names("alliances")[id] if played else id


def alliances(game: AnyGame) -> dict[int, str]:
    """The id of the alliance of each roster that is in one of the pack's."""
    spellings = {key(id): id for id in alliance_ids(game)}
    joined = members(game).alliances if spellings else {}
    known = {id: spellings.get(key(id)) for id in set(joined.values())}
    return {roster: now for roster, id in joined.items() if (now := known[id])}


def alliance(game: AnyGame) -> str:
    """The id of the alliance of `game.roster`, or "" if it has none."""
    ids = alliance_ids(game)
    joined = members(game).alliances.get(game.roster_id, "") if ids else ""
    return joined if joined in ids else next((id for id in ids if key(id) == key(joined)), "")


def earner(game: AnyGame) -> Earner:
    return Earner(game.roster_id, alliance(game))


def stored_deeds(game: AnyGame) -> list[DeedRecord]:
    return [*game.copies.loaded.read_all(DEED.prefix, DeedRecord).values()]


def _stored_books(game: AnyGame) -> Books:
    loaded, reading = game.copies.loaded, game.read_only()
    for wanted in (DIRECTORY.key(), BATTLE.prefix, STAKES.prefix, EARNINGS.prefix, DEED.prefix):
        loaded.require(wanted)
    names, joined = reading.directory.names, members(reading)
    everyone = [
        Member(id, names[id], joined.alliances.get(id, ""), one.retired, one.owner, one.non_player)
        for id, one in sorted(reading.directory.rosters.items())
    ]
    battles = [*loaded.read_all(BATTLE.prefix, Battle).values()]
    staked = {int(battle): one for battle, one in loaded.read_all(STAKES.prefix, Stakes).items()}
    earned = {}
    for side, one in loaded.read_all(EARNINGS.prefix, Earnings).items():
        battle, roster = side.split("/")
        earned[int(battle), int(roster)] = one
    deeds = stored_deeds(game)
    by_roster_until, starting = reading.directory.by_roster_until, starting_holders(reading)
    return Books(season(game), everyone, battles, staked, earned, deeds, by_roster_until, starting)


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
    starting = starting_holders(game) if SEASON.key() in game.copies.opened else stored.starting
    return replace(
        stored,
        starting=starting,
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
