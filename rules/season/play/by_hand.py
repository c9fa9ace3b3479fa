"""What an organiser changes by hand: a counter, a player's alliance, a place's holder or kind."""

from collections.abc import Sequence
from zlib import crc32

from rules.campaign.game import AnyGame
from rules.common.steps import reason
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Menu, Sheet, do, whole_number
from rules.season.ledger import current, deeds
from rules.season.ledger.gain_text import log_gains
from rules.season.ledger.records import Deed, Holder, UnitHolder
from rules.season.packs.models import Counter, Pack
from rules.season.play.places import described

_ALLIANCE = Option("alliance", "A player's alliance")
_HOLDER = Option("holder", "Who holds a place")
_KIND = Option("place-kind", "A place's kind")
_NOBODY_YET = "Nobody has joined yet, so wait for a player to tap Join."


def _counters(pack: Pack) -> dict[str, Counter]:
    """Each counter under a short form of its id, which has to fit in a control."""
    return {f"counter-{crc32(counter.id.encode()):x}": counter for counter in pack.counters}


def choices(game: AnyGame) -> list[Option]:
    """What an organiser can change by hand. There is nothing in a campaign with no pack."""
    pack = current.pack(game)
    if pack is None:
        return []
    offered = [Option(id, c.name, f"Each {c.holder}'s") for id, c in _counters(pack).items()]
    if pack.alliances:
        offered.append(_ALLIANCE)
    return [*offered, _HOLDER, _KIND] if pack.places else offered


def menu(game: AnyGame) -> Sheet | None:
    """What `/organiser adjust` offers, if there is more to change than the named roster."""
    pack, roster = current.pack(game), game.roster_id
    entries = [
        Button(choice.name, do("by-hand", f"{choice.id}/{roster}"), hint=choice.hint)
        for choice in choices(game)
    ]
    if pack and pack.claims:
        entries.append(Button("Take back a claim", do("take-back")))
    if not entries:
        return None
    if not roster:
        small = "For a roster or a unit, name its player in the command."
        return Sheet("Adjust what?", controls=[Menu("Choose…", entries)], small=small)
    own = Button("The roster or a unit", do("adjust", game.subject[:40], roster=roster), "primary")
    name = game.directory.names[roster]
    return Sheet("Adjust what?", [name], controls=[own, Menu("Or in the campaign…", entries)])


def adjust(game: AnyGame, ask: Ask, log: Log) -> None:
    """The subject, such as `holder/7`, says what to change and for which roster."""
    what, _, roster = game.subject.partition("/")
    if what not in (choice.id for choice in choices(game)):
        raise Refusal("The campaign has no such thing to change, so use /organiser adjust again.")
    log.title = f"Adjustment: {change(game, ask, log, what, whole_number(roster))}"


def change(game: AnyGame, ask: Ask, log: Log, what: str, roster: int) -> str:
    """Make one of the `choices`, for a roster or with 0 for any, and give the reason for it."""
    pack = current.pack(game)
    assert pack is not None
    if what == _ALLIANCE.id:
        return _alliance(game, ask, log, pack, roster)
    if what == _HOLDER.id:
        return _holder(game, ask, log, pack, roster)
    if what == _KIND.id:
        return _kind(game, ask, log)
    return _counter(game, ask, log, pack, _counters(pack)[what], roster)


def _record(game: AnyGame, log: Log, made: Sequence[Deed], why: str) -> None:
    positions = [current.record_deed(game, deed, why).position for deed in made]
    log_gains(game, log, current.ledger(game), positions)


def _alliance(game: AnyGame, ask: Ask, log: Log, pack: Pack, named: int) -> str:
    rosters = [roster for roster in game.directory.active if named in (0, roster.id)]
    if not rosters:
        raise Refusal(_NOBODY_YET)
    names = pack.names("alliances")
    joined = {roster: names[id] for roster, id in current.alliances(game).items()}
    who = Many("rosters", "Who?", rosters, least=1, describe=lambda r: joined.get(r.id, "None yet"))
    chosen, alliance, why = ask.form(
        "Alliance", who, Pick("alliance", "Fights for", pack.alliances), reason()
    )
    moving = [roster for roster in chosen if joined.get(roster.id) != alliance.name]
    if not moving:
        raise Refusal(
            f"They already fight for {alliance.name}, so pick another alliance or cancel."
        )
    for roster in moving:
        current.members(game).alliances[roster.id] = alliance.id
        log.roster(roster, f"Fights for {alliance.name}.")
        if was := joined.get(roster.id):
            log.roster(roster, f"What it earned for {was} stays with them.")
        log.pings.append(roster.player)
    return why


def _sides(game: AnyGame, pack: Pack, level: str) -> dict[Option, str | int]:
    if level == "alliance":
        return {Option(one.id, one.name): one.id for one in pack.alliances}
    names = game.directory.names
    return {Option(f"r{r.id}", names[r.id], r.player_name): r.id for r in game.directory.active}


def _own_side(game: AnyGame, sides: dict[Option, str | int], roster: int) -> list[Option]:
    theirs = (roster, current.alliances(game).get(roster))
    return [option for option, side in sides.items() if side in theirs]


def _holder(game: AnyGame, ask: Ask, log: Log, pack: Pack, roster: int) -> str:
    ledger, sides = current.ledger(game), _sides(game, pack, pack.places_held_by)
    default = next(iter(_own_side(game, sides, roster)), None)
    places, side, why = ask.form(
        "Hand over",
        Many("places", "Which places?", described(ledger, [*ledger.kinds]), least=1),
        Maybe("holder", "Held by", [*sides], none="Nobody", default=default),
        reason(),
    )
    holder = sides[side] if side else None
    moving = [place for place in places if ledger.holder_of(place.id) != holder] or places
    _record(game, log, [deeds.new_holder(ledger, place.id, holder) for place in moving], why)
    return why


def _kind(game: AnyGame, ask: Ask, log: Log) -> str:
    ledger = current.ledger(game)
    known = ", ".join(dict.fromkeys(filter(None, ledger.kinds.values())))
    place, typed, why = ask.form(
        "A place's kind",
        Pick("place", "Which place?", described(ledger, [*ledger.kinds])),
        Text("new-kind", "Its new kind", optional=True, hint=known and f"Such as {known}"),
        reason(),
    )
    deed = deeds.new_kind(ledger, place.id, typed)
    current.record_deed(game, deed, why)
    name = ledger.place_names[place.id]
    log.line(f"{name}: {ledger.kinds[place.id] or 'no kind'} → {deed.new_kind or 'no kind'}")
    return why


def _earners(
    game: AnyGame, ask: Ask, pack: Pack, counter: Counter, roster: int
) -> tuple[dict[Option, Holder], list[Option]]:
    """Who may be given a counter, and who comes ticked."""
    sides = _sides(game, pack, counter.holder)
    own = _own_side(game, sides, roster)
    if not sides:
        raise Refusal(_NOBODY_YET)
    if counter.holder != "unit":
        return {option: sides[option] for option in own or sides}, own
    owner = int(sides[ask.one(counter.name, Pick("owner", "Whose units?", own or [*sides]))])
    reading = game.read_only()
    units = reading.system.units(reading.roster_of(owner))
    if not units:
        raise Refusal("That roster has no units, so ask its player to use /roster add.")
    return {Option(str(u.id), reading.name_of(u)): UnitHolder(owner, str(u.id)) for u in units}, []


def _counter(game: AnyGame, ask: Ask, log: Log, pack: Pack, counter: Counter, roster: int) -> str:
    earners, ticked = _earners(game, ask, pack, counter, roster)
    places = [Option(p.id, p.name) for p in pack.places] if counter.per_place else [Option("", "")]
    hint = "Type -2 to take 2 away."
    place, chosen, amount, why = ask.form(
        counter.name,
        Pick("place", "Where?", places),
        Many("earners", "To whom?", [*earners], default=ticked, least=1),
        Number("amount", "Add how many?", low=-limits.FIGURE, high=limits.FIGURE, hint=hint),
        reason(),
    )
    ledger, holders = current.ledger(game), [earners[option] for option in chosen]
    moving = [one for one in holders if deeds.would_move(ledger, counter, one, amount, place.id)]
    made = [deeds.change(ledger, counter, one, amount, place.id) for one in moving or holders]
    _record(game, log, made, why)
    return why
