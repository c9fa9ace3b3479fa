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
from rules.season.packs import models
from rules.season.packs.game_rules import currency
from rules.season.packs.maps import hex_grid, hex_rings
from rules.season.packs.models import ANY, ByResult, Pack, PackAward, PackQuestion, Place, Term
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
    sides = {f"home/of/{alliance.name}": alliance.name for alliance in pack.alliances}
    if pack.places_held_by == "roster":
        sides = {f"home/of/{roster.id}": game.name_of(roster) for roster in game.directory.active}
    if not sides:
        raise Refusal(
            "There is no side to give a home yet, so untick that until there are alliances "
            "or players."
        )
    options = {place.name: Option(place.name, place.name) for place in places}
    old = {key(place.holder): options[place.name] for place in places if place.safe}
    questions = [
        Maybe(asked, side, [*options.values()], none="No home", default=old.get(key(side)))
        for asked, side in sides.items()
    ]
    given_up = (old[key(side)].id for side in sides.values() if key(side) in old)
    holders = dict.fromkeys(given_up, "")
    for side, home in zip(sides.values(), ask.form("Safe homes", *questions), strict=True):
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


def _without_places(pack: Pack) -> Pack:
    if counter := next((counter for counter in pack.counters if counter.per_place), None):
        raise Refusal(
            f"{counter.name} is kept at each place, so remove it with /organiser counters first."
        )
    asked = {question.name for question in pack.questions if question.type == "place"}
    awards = [award for award in pack.awards if not (award.take or award.reads & asked)]
    pack = pack.with_awards([one for one in awards if not (one.for_each and one.for_each.places)])
    return pack.edited(
        places=[],
        questions=[question for question in pack.questions if question.name not in asked],
        score=[term for term in pack.score if not term.places],
        tiebreak=[term for term in pack.tiebreak if not term.places],
    )


def _with_taking(pack: Pack, ticked: Sequence[Option]) -> Pack:
    """The pack with whichever of the form's two ways to take a place is ticked."""
    wanted: Sequence[PackAward] = [_WINNER_TAKES] if _TAKEN in ticked else []
    asked = _FOUGHT_AT
    if _ATTACKS in ticked:
        wanted, asked = _ATTACKING, _TARGET.edited(next_to_us=pack.has_adjoining_places)
    ours = [_WINNER_TAKES, *_ATTACKING] if _ATTACKING[0] in pack.awards else [_WINNER_TAKES]
    pack = pack.replacing(ours, wanted)
    if wanted and all(question.name != asked.name for question in pack.questions):
        return pack.edited(questions=[*pack.questions, asked])
    return pack


def _with_income(game: AnyGame, pack: Pack, amount: int, name: str) -> Pack:
    """The pack with this income for each place held. A counter that it lacks is added."""
    is_known = currency(game.system, name) or key(name) in (key(c.name) for c in pack.counters)
    if amount and not is_known:
        added = models.Counter(name=name, holder=pack.places_held_by)
        pack = pack.edited(counters=[*pack.counters, added])
    new = [PackAward(counter=name, for_each=_EACH_PLACE, amount=amount)] if amount else []
    return pack.replacing([_plain_income(pack)], new)


def _plain_income(pack: Pack) -> PackAward | None:
    plain = (award for award in pack.awards if not award.phases and award.per == 1)
    return next((award for award in plain if award.for_each == _EACH_PLACE), None)


def _for_each_place(question: str, does: str, hint: str, usual: int) -> Number:
    label, hint, most = f"Each place held {does}", f"{hint} 0 for nothing.", limits.FIGURE
    return Number(question, label, hint=hint, low=-most, high=most, default=usual)


def edit_places(game: AnyGame, ask: Ask, log: Log) -> None:
    pack = own_pack(game)
    held = next((term for term in pack.score if term.places == ANY), None)
    taken = _WINNER_TAKES in pack.awards
    # A pack from a file may have its own way of winning places, which the form leaves alone.
    own_way = any(a.take for a in pack.awards) or any(c.per_place for c in pack.counters)
    attacked, income = _ATTACKING[0] in pack.awards, _plain_income(pack)
    ticks = [_TAKEN, _ATTACKS] if taken or attacked or not own_way else []
    usual_worth = held.worth if held else 0 if pack.places else 1
    usual_income = income.figures[0] if income else 0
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
        _for_each_place("worth", "scores", "It is added to the standings.", usual_worth),
        _for_each_place("income", "earns", "It is paid as each phase ends.", usual_income),
        Text("paid-in", "That income is paid in", default=income.counter if income else "Gold"),
    )
    if _REMOVE in ticked:
        edit(game, log, pack, _without_places(pack))
        return
    if typed == _listed(pack):
        typed = ""
    if typed and not _hexes(typed):
        pack = retyped(ask, pack, "places", typed_names(typed))
    places = _places(pack, typed)
    if _HOMES in ticked:
        places = _with_homes(game, ask, pack, places)
    new = _with_income(game, _with_taking(pack.edited(places=places), ticked), earns, paid_in)
    term = Term(places=ANY, worth=worth)
    score = [term if one == held else one for one in pack.score] if held else [*pack.score, term]
    edit(game, log, pack, new.edited(score=[one for one in score if one is not term or worth]))
    needs_a_start = any(question.next_to_us for question in new.questions)
    if needs_a_start and not (any(p.holder for p in places) or current.ledger(game).holders):
        log.private.append(Block("❗ Nobody can attack yet", [_NO_START]))
