"""The season's own pages, and its part of `/campaign show`."""

from collections.abc import Callable, Mapping

from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Sheet, Target, view
from rules.engine.text import count, dotted
from rules.season import current, debts, standings
from rules.season.ledger import phases
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Pack, Place
from rules.season.packs.preview import preview
from rules.season.play import claims
from rules.season.views import table

_UNHELD = "Held by nobody"
_STANDINGS = Button("Standings", Target("standings"))
_PLACES = Button("Places", view("season-places"))
_COUNTERS = Button("Counters", view("season-counters"))
_RULES = Button("How it scores", view("season-rules"))
_HONOURS = Button("Honours", view("season-honours"))


def _pack(game: AnyGame) -> Pack:
    pack = current.pack(game)
    if pack is None:
        raise Refusal("This campaign has no pack, so see /campaign show for its rules.")
    return pack


def phase_title(game: AnyGame) -> str:
    """Nothing, in a campaign that has no phases."""
    pack, phase = current.pack(game), current.phase(game)
    if pack is None or not current.has_phases(game):
        return ""
    if phase is None:
        return "The last phase has ended"
    number = current.phase_number(game)
    return f"{phase.name} ({number} of {len(pack.phases)})" if pack.phases else phase.name


def phase_notes(game: AnyGame) -> list[str]:
    """The present phase's: those for everyone, and then each alliance's under its name."""
    phase = current.phase(game)
    if phase is None:
        return []
    led = current.ledger(game).leader if any(n.led is not None for n in phase.notes) else None
    return phases.notes_for_all(phase, led, game.directory.names if led else {}, _pack(game))


def panel(game: AnyGame) -> Sheet:
    pack = current.pack(game)
    if pack is None:
        return Sheet()
    blocks = [Block(phase_title(game), phase_notes(game))] if current.has_phases(game) else []
    joined, names = current.alliances(game), game.directory.names
    for alliance in pack.alliances:
        rosters = [names[r.id] for r in game.directory.active if joined.get(r.id) == alliance]
        blocks.append(Block(alliance, [", ".join(rosters) or "Nobody yet"]))
    claim = [claims.CLAIM] if game.roster_id and claims.on_offer(game) else []
    controls = [
        *([] if game.campaign.ended else claim),
        *([_PLACES] if pack.places else []),
        _RULES,
    ]
    return Sheet(blocks=blocks, controls=controls)


def beside_standings(game: AnyGame) -> list[Button]:
    """The pages that hold what the table leaves out."""
    pack = current.pack(game)
    if pack is None:
        return []
    buttons = [_PLACES] if pack.places else []
    if table.is_scored(game):
        return [*buttons, _HONOURS]
    return [*buttons, _COUNTERS] if pack.counters else buttons


def _rules(game: AnyGame) -> Sheet:
    about, *parts = preview(_pack(game), game.system)
    return Sheet(about.heading, blocks=[Block(lines=about.lines), *parts], controls=[_STANDINGS])


def _place(ledger: Ledger, place: Place, holder: Holder | None) -> Block:
    lines = [_UNHELD if holder is None else f"🚩 {ledger.name_of(holder)}"]
    for counter in (counter for counter in ledger.pack.counters if counter.per_place):
        if figures := ledger.figures(counter, place.name):
            sides = ", ".join(f"{ledger.name_of(side)} {n:,}" for side, n in figures.items())
            lines.append(f"{counter.name}: {sides}")
    return Block(dotted(place.name, ledger.kinds[place.name]), lines, place.note)


def _places(game: AnyGame) -> Sheet:
    """A block for each place that has something to tell, and the rest by holder."""
    pack = _pack(game)
    ledger = current.ledger(game)
    holders, blocks, plain = ledger.holders, [], dict[str, list[str]]()
    for place in pack.places:
        holder = holders.get(place.name)
        block = _place(ledger, place, holder)
        if place.note or len(block.lines) > 1:
            blocks.append(block)
        else:
            whose = str(block.lines[0])
            kind = ledger.kinds[place.name]
            plain.setdefault(whose, []).append(f"{place.name} ({kind})" if kind else place.name)
    if blocks and plain:
        blocks.append(Block("The rest", section=True))
    blocks += [
        Block(whose, [", ".join(names)])
        for whose, names in sorted(plain.items(), key=lambda pair: pair[0] == _UNHELD)
    ]
    lines = [f"{len(holders)} of {count(len(pack.places), 'place')} held"]
    return Sheet("Places", lines, blocks, [_STANDINGS])


def _counters(game: AnyGame) -> Sheet:
    pack = _pack(game)
    ledger = current.ledger(game)
    blocks = [
        Block(
            counter.name,
            [
                f"{ledger.name_of(side)}: {ledger.total(counter, side):,}"
                for side in ledger.sides(counter.holder)
            ],
        )
        for counter in pack.counters
        if counter.holder != "unit"
    ]
    return Sheet("Counters", (), blocks, [_STANDINGS], "A unit's counters are on its card.")


def _honours(game: AnyGame) -> Sheet:
    blocks = [*debts.damage(game), *standings.honours(standings.places(game), sides=False)]
    return Sheet("Honours", (), blocks or [Block(lines=["None yet."])], [_STANDINGS])


def whole_standings(game: AnyGame) -> list[Block]:
    """The table and the honours, by the pack's score if it has one."""
    ranked = standings.places(game)
    if table.is_scored(game):
        return [*table.blocks(game), *standings.honours(ranked, sides=False)]
    return [*standings.table(ranked), *standings.honours(ranked)]


PAGES: Mapping[str, Callable[[AnyGame], Sheet]] = {
    _RULES.target.name: _rules,
    _PLACES.target.name: _places,
    _COUNTERS.target.name: _counters,
    _HONOURS.target.name: _honours,
}
