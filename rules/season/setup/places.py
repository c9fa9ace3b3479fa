"""`/organiser places`: a pasted list or a hex map, how places are won, and what they pay."""

import re
from collections.abc import Sequence

from rules.campaign.game import AnyGame
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block
from rules.engine.text import tidy, typed_names
from rules.season.ledger import current
from rules.season.packs.maps import hex_grid, hex_rings
from rules.season.packs.models import (
    ANY,
    ByResult,
    Counter,
    Pack,
    PackAward,
    PackQuestion,
    Place,
    Term,
)
from rules.season.packs.names import key
from rules.season.setup.adopting import edit, own_pack
from rules.season.setup.renaming import retyped

_TAKEN = Option("taken", "The winner takes the place fought over")
_HOMES = Option("homes", "Choose safe homes", "Each side starts with a place that nobody can take")
_REMOVE = Option("remove", "Remove every place")
_FOUGHT_AT = PackQuestion(name="Fought at", type="place", shared=True)
_WINNER_TAKES = PackAward(take="here", at=_FOUGHT_AT.name, amount=ByResult(won=1))
_ATTACKS = Option("attacks", "Sealed attacks on neighbours", "Only an attack then takes a place")
_TARGET = PackQuestion(name="Target", type="place", held=["enemy", "nobody"])
_ATTACKING = (
    PackAward(order="Attack", attack="here", at=_TARGET.name, first=1),
    PackAward(order="Attack", take="here", at=_TARGET.name),
    PackAward(take="here", at=_TARGET.name, amount=ByResult(won=1)),
)
_NO_START = (
    "An attack starts next to a side's own place, and no side has one. Tick “Choose safe homes” "
    "in this form, or hand out places with /organiser adjust."
)
_EACH_PLACE = Term(places=ANY)
_GRID = re.compile(r"([0-9]{1,4}) ?(?:[x×*]|by) ?([0-9]{1,4})(?: hex(?:es)?)?", re.IGNORECASE)
_RINGS = re.compile(r"([0-9]{1,4}) rings?", re.IGNORECASE)


def _listed(pack: Pack) -> str:
    """A map is not retyped hex by hex, and nor is a list too long for its box."""
    text = "\n".join(place.name for place in pack.places)
    return "" if len(text) > limits.PASTE or any(place.hex for place in pack.places) else text


def _hexes(typed: str) -> list[Place]:
    """The map of the size typed, or nothing if what was typed is no size."""
    if grid := _GRID.fullmatch(tidy(typed)):
        return hex_grid(*map(int, grid.groups()))
    rings = _RINGS.fullmatch(tidy(typed))
    return hex_rings(int(rings[1])) if rings else []


def _places(pack: Pack, typed: str) -> list[Place]:
    """The places as typed. One that was there before keeps its kind, note and first holder."""
    if not typed:
        return pack.places
    known = {key(place.name): place for place in pack.places}
    if hexes := _hexes(typed):
        return [known.get(key(new.name), new).edited(hex=new.hex, next_to=()) for new in hexes]
    names = typed_names(typed)
    kept, places = set(map(key, names)), []
    for name in names:
        place = known.get(key(name), Place(name=name))
        links = tuple(other for other in place.next_to if key(other) in kept)
        places.append(place.edited(name=name, next_to=links))
    return places


def _with_homes(game: AnyGame, ask: Ask, pack: Pack, places: Sequence[Place]) -> list[Place]:
    """The places, with the one that each side picks as its own from the start, and safe."""
    sides = [alliance.name for alliance in pack.alliances]
    if pack.places_held_by == "roster":
        sides = [game.name_of(roster) for roster in game.directory.active]
    if not sides:
        raise Refusal(
            "There is no side to give a home yet, so untick that until there are alliances "
            "or players."
        )
    options = {place.name: Option(place.name, place.name) for place in places}
    old = {key(place.holder): options[place.name] for place in places if place.safe}
    questions = [
        Maybe(f"home/{n}", side, [*options.values()], none="No home", default=old.get(key(side)))
        for n, side in enumerate(sides)
    ]
    given_up = (old[key(side)].id for side in sides if key(side) in old)
    holders = dict.fromkeys(given_up, "")
    for side, home in zip(sides, ask.form("Safe homes", *questions), strict=True):
        if home and holders.get(home.id):
            raise Refusal(f"{home.name} can be home to only one side, so pick another for {side}.")
        if home:
            holders[home.id] = side
    return [
        place.edited(holder=holders[place.name], safe=bool(holders[place.name]))
        if place.name in holders
        else place
        for place in places
    ]


def _is_any_held(game: AnyGame, places: Sequence[Place]) -> bool:
    return any(place.holder for place in places) or bool(current.ledger(game).holders)


def _remove(game: AnyGame, log: Log, pack: Pack) -> None:
    if counter := next((counter for counter in pack.counters if counter.per_place), None):
        raise Refusal(
            f"{counter.name} is kept at each place, so remove it with /organiser counters first."
        )
    asked = {question.name for question in pack.questions if question.type == "place"}
    awards = [award for award in pack.awards if not (award.take or award.reads & asked)]
    awards = [award for award in awards if not (award.for_each and award.for_each.places)]
    score = [term for term in pack.score if not term.places]
    questions = [question for question in pack.questions_for(awards) if question.name not in asked]
    tiebreak = [term for term in pack.tiebreak if score and not term.places]
    edit(game, log, places=[], questions=questions, awards=awards, score=score, tiebreak=tiebreak)


def _with_taking(pack: Pack, ticked: Sequence[Option]) -> Pack:
    """The pack with whichever of the form's two ways to take a place is ticked."""
    wanted: Sequence[PackAward] = [_WINNER_TAKES] if _TAKEN in ticked else []
    asked = _FOUGHT_AT
    if _ATTACKS in ticked:
        any_adjoin = any(place.hex or place.next_to for place in pack.places)
        wanted, asked = _ATTACKING, _TARGET.edited(next_to_us=any_adjoin)
    ours = [_WINNER_TAKES, *_ATTACKING] if _ATTACKING[0] in pack.awards else [_WINNER_TAKES]
    awards = [award for award in pack.awards if award in wanted or award not in ours]
    questions = pack.questions_for(awards)
    awards += [award for award in wanted if award not in awards]
    if wanted and all(question.name != asked.name for question in questions):
        questions.append(asked)
    return pack.edited(awards=awards, questions=questions)


def _with_income(pack: Pack, old: PackAward | None, amount: int, name: str) -> Pack:
    """The pack with this income for each place held. A counter that it lacks is added."""
    counters = pack.counters
    is_known = (old and old.counter == name) or key(name) in (key(one.name) for one in counters)
    if amount and not is_known:
        counters = [*counters, Counter(name=name, holder=pack.places_held_by)]
    new = [PackAward(counter=name, for_each=_EACH_PLACE, amount=amount)] if amount else []
    awards = [award for award in pack.awards if award != old or award in new]
    awards += [award for award in new if award not in awards]
    return pack.edited(counters=counters, awards=awards)


def _plain_income(pack: Pack) -> PackAward | None:
    plain = (award for award in pack.awards if not award.phases and award.per == 1)
    return next((award for award in plain if award.for_each == _EACH_PLACE), None)


def edit_places(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = own_pack(game)
    held = next((term for term in pack.score if term.places == ANY), None)
    taken = _WINNER_TAKES in pack.awards
    # A pack from a file may have its own way of winning places, which the form leaves alone.
    own_way = any(a.take for a in pack.awards) or any(c.per_place for c in pack.counters)
    attacked, income = _ATTACKING[0] in pack.awards, _plain_income(pack)
    ticks = [_TAKEN, _ATTACKS] if taken or attacked or not own_way else []
    typed, ticked, worth, earns, paid_in = ask.form(
        "Places",
        Text(
            "places",
            "Places",
            hint="One a line. Or a hex map's size, as in 8x6 or 3 rings."
            + (" Blank keeps them." if pack.places else ""),
            default=_listed(pack),
            optional=bool(pack.places),
            lines=True,
            limit=limits.PASTE,
        ),
        Many(
            "ticks",
            "Tick what applies",
            [*ticks, _HOMES, _REMOVE] if pack.places else [*ticks, _HOMES],
            default=[_ATTACKS] if attacked else [_TAKEN] if taken or not pack.places else [],
        ),
        Number(
            "worth",
            "Each place held scores",
            hint="It is added to the standings. 0 for nothing.",
            low=-limits.FIGURE,
            high=limits.FIGURE,
            default=held.worth if held else 0 if pack.places else 1,
        ),
        Number(
            "income",
            "Each place held earns",
            hint="It is paid as each phase ends. 0 for nothing.",
            low=-limits.FIGURE,
            high=limits.FIGURE,
            default=income.figures[0] if income else 0,
        ),
        Text("paid-in", "That income is paid in", default=income.counter if income else "Gold"),
    )
    if _REMOVE in ticked:
        _remove(game, log, pack)
        return
    if typed == _listed(pack):
        typed = ""
    if typed and not _hexes(typed):
        pack = retyped(ask, pack, "places", typed_names(typed))
    places = _places(pack, typed)
    if _HOMES in ticked:
        places = _with_homes(game, ask, pack, places)
    new = pack.edited(places=places)
    new = _with_income(_with_taking(new, ticked), income, earns, paid_in)
    term = Term(places=ANY, worth=worth)
    score = [term if one == held else one for one in pack.score] if held else [*pack.score, term]
    score = [one for one in score if one is not term or worth]
    changes = {name: getattr(new, name) for name in ("places", "questions", "awards", "counters")}
    edit(game, log, pack, **changes, score=score, tiebreak=pack.tiebreak if score else [])
    if any(one.next_to_us for one in new.questions) and not _is_any_held(game, places):
        log.private.append(Block("❗ Nobody can attack yet", [_NO_START]))
