"""The pages that lie behind a campaign's front page and its standings."""

from collections.abc import Callable, Mapping

from rules.campaign.game import AnyGame
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Line, Moment, Sheet, Target, do, report, view
from rules.engine.text import count, dotted
from rules.season.battles import unplayed
from rules.season.battles.naming import entrant_names, roster_name
from rules.season.ledger import current
from rules.season.ledger.records import Holder
from rules.season.ledger.totals import Ledger
from rules.season.packs.models import Pack, Place
from rules.season.packs.preview import preview
from rules.season.play import non_players
from rules.season.rounds import next_round, tasks
from rules.season.setup import house_rules, tables
from rules.season.standings import atlas, scored, wins
from rules.season.views import arranged_card

_UNHELD = "Held by nobody"
_STANDINGS = Button("Standings", Target("standings"))
_FRONT_PAGE = Button("Campaign", Target("campaign"))
JOIN = Button("Join", do("create"), "success")
REPORT_A_GAME = Button("Report", report())
IN_FORCE = Button("Rules", view("season-in-force"))
OWED = Button("Who owes what", view("season-owed"))
_PLACES = Button("Places", view("season-places"))
_COUNTERS = Button("Counters", view("season-counters"))
_RULES = Button("How it scores", view("season-rules"))
_HONOURS = Button("Honours", view("season-honours"))


def _pack(game: AnyGame) -> Pack:
    pack = current.pack(game)
    if pack is None:
        raise Refusal("This campaign has no pack, so see Rules under /campaign show.")
    return pack


def this_round(game: AnyGame, *, paired: bool = True) -> list[Block]:
    if not (now := game.campaign.current_round):
        return []
    lines: list[Line] = [f"Scenario: {now.scenario}"] if now.scenario else []
    if paired:
        names = entrant_names(game)
        lines += [f"{names[a]} v {names[b]}" for a, b in now.pairs]
        lines += [f"Bye: {roster_name(game, now.bye)}"] if now.bye else []
    if now.deadline:
        lines.append(("Deadline: ", Moment(now.deadline)))
    return [Block(next_round.round_title(game, now.number), lines)] if lines else []


def _owed(game: AnyGame) -> Sheet:
    owing = tasks.by_player(game, tasks.all_tasks(game))
    nudge = [Button("Nudge", do("nudge"))] if owing and game.is_organiser else []
    if game.is_organiser and unplayed.every(game):
        nudge.append(Button("Settle a game", do("settle")))
    blocks = [*this_round(game), *(owing or [Block(lines=["Nobody owes anything."])])]
    return Sheet("Who owes what", (), blocks, [*nudge, _FRONT_PAGE])


def _in_force(game: AnyGame) -> Sheet:
    own = [f"{t.name}: own table" for t in tables.every(game) if t.id in game.campaign.tables]
    blocks = [Block("House rules", [*house_rules.in_force(game.settings), *own])]
    joined, names = current.alliances(game), game.directory.names
    for alliance in current.alliance_ids(game):
        rosters = [names[r.id] for r in game.directory.active if joined.get(r.id) == alliance]
        blocks.append(
            Block(current.alliance_name(game, alliance), [", ".join(rosters) or "Nobody yet"])
        )
    scoring = [_RULES] if current.pack(game) else []
    return Sheet("Rules in force", [game.campaign.name], blocks, [*scoring, _FRONT_PAGE])


def beside_standings(game: AnyGame) -> list[Button]:
    """The pages that hold what the table leaves out."""
    pack = current.pack(game)
    if pack is None:
        return []
    buttons = [_PLACES] if pack.places else []
    if scored.is_scored(game):
        return [*buttons, _HONOURS]
    return [*buttons, _COUNTERS] if pack.counters else buttons


def _rules(game: AnyGame) -> Sheet:
    about, *parts = preview(current.written_pack(game) or _pack(game), game.system)
    return Sheet(about.heading, blocks=[Block(lines=about.lines), *parts], controls=[_STANDINGS])


def _place(ledger: Ledger, place: Place, title: str, holder: Holder | None) -> Block:
    lines = [_UNHELD if holder is None else f"🚩 {ledger.name_of(holder)}"]
    for counter in (counter for counter in ledger.pack.counters if counter.per_place):
        if figures := ledger.figures(counter, place.id):
            sides = ", ".join(f"{ledger.name_of(side)} {n:,}" for side, n in figures.items())
            lines.append(f"{counter.name}: {sides}")
    return Block(dotted(title, ledger.kinds[place.id]), lines, place.note)


def _places(game: AnyGame) -> Sheet:
    """A block for each place that has something to tell, and the rest by holder."""
    pack = _pack(game)
    ledger = current.ledger(game)
    holders, blocks, plain = ledger.holders, [], dict[str, list[str]]()
    labels = atlas.labels(pack.places)
    for place in pack.places:
        title = atlas.titled(place, labels[place.id])
        block = _place(ledger, place, title, holders.get(place.id))
        if place.note or len(block.lines) > 1:
            blocks.append(block)
        else:
            whose = str(block.lines[0])
            kind = ledger.kinds[place.id]
            plain.setdefault(whose, []).append(f"{title} ({kind})" if kind else title)
    if blocks and plain:
        blocks.append(Block("The rest", section=True))
    blocks += [
        Block(whose, [", ".join(names)])
        for whose, names in sorted(plain.items(), key=lambda pair: pair[0] == _UNHELD)
    ]
    lines = [f"{len(holders)} of {count(len(pack.places), 'place')} held"]
    return Sheet("Places", lines, blocks, [Button("Map", Target("map")), _STANDINGS])


def _counters(game: AnyGame) -> Sheet:
    pack = _pack(game)
    ledger = current.ledger(game)
    blocks = []
    for counter in pack.counters:
        if counter.holder != "unit":
            sides = ledger.sides(counter.holder)
            lines = [f"{ledger.name_of(side)}: {ledger.total(counter, side):,}" for side in sides]
            blocks.append(Block(counter.name, lines))
    return Sheet("Counters", (), blocks, [_STANDINGS], "A unit's counters are on its card.")


def damaged_rosters(game: AnyGame) -> list[Block]:
    """What a list of every roster has had to leave out."""
    return [Block(lines=[f"❗ {why.sentence}"], button=why.buttons[0]) for why in game.damaged]


def _honours(game: AnyGame) -> Sheet:
    blocks = [*damaged_rosters(game), *wins.honours(wins.placings(game), sides=False)]
    return Sheet("Honours", (), blocks or [Block(lines=["None yet."])], [_STANDINGS])


PAGES: Mapping[str, Callable[[AnyGame], Sheet]] = {
    "arranged": arranged_card.page,
    non_players.PAGE.name: non_players.page,
    next_round.MY_GAME.target.name: arranged_card.own_page,
    IN_FORCE.target.name: _in_force,
    OWED.target.name: _owed,
    _RULES.target.name: _rules,
    _PLACES.target.name: _places,
    _COUNTERS.target.name: _counters,
    _HONOURS.target.name: _honours,
}
