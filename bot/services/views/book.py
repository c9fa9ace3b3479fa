"""The chronicle: a campaign told as a book. The ledger behind it stays in the JSON."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from bot.printing.documents import Printout
from bot.printing.items import Article, Chapter, Cover, Item, MapPage, Portrait, RacePage, Table
from rules.battle.model import Battle
from rules.campaign.game import AnyGame
from rules.engine.sheets import Block
from rules.engine.text import count, dotted, told_apart
from rules.season.battles.days import zone_of
from rules.season.ledger import current, history, scores
from rules.season.ledger.books import Books
from rules.season.ledger.fold import fold
from rules.season.ledger.gain_text import handover_text
from rules.season.ledger.totals import Ledger
from rules.season.setup import house_rules
from rules.season.standings import race, wins
from rules.season.standings.atlas import atlas
from rules.season.views.pages import damaged_rosters
from storage.lore import AllLore, Lore, Subject

_HEROES = 3
_LETTERS_ON_THE_COVER = 400


def _day(game: AnyGame, battle: Battle) -> datetime:
    return battle.opened.astimezone(zone_of(game))


def _cover(game: AnyGame, battles: Sequence[Battle], premise: Lore) -> Iterator[Item]:
    months = [f"{_day(game, battle):%B %Y}" for battle in (*battles[:1], *battles[-1:])]
    armies = count(len(game.directory.rosters), "army", "armies")
    lines = [
        game.system.game_name,
        " to ".join(dict.fromkeys(months)),
        dotted(armies, count(len(battles), "battle")),
    ]
    fits = len(premise.story) <= _LETTERS_ON_THE_COVER and premise.story.count("\n") < 3
    yield Cover(game.campaign.name, lines, story=premise.story if fits else "", photo=premise.photo)
    if not fits:
        yield from (Chapter("The premise"), Article("", story=premise.story))


def _battle(
    campaign: AnyGame, battle: Battle, lore: AllLore, ledger: Ledger | None = None
) -> Article:
    game = campaign.editable()  # So that the sides of a thousand battles are never all in memory.
    news = []
    for seat in sorted(battle.seats, key=lambda seat: seat.team):
        if seat.roster and seat.reported:
            side = game.about(seat.roster, battle.number).side
            if side.summary or side.news:
                news.append(Block(dotted(seat.name, side.summary), side.news))
    if ledger:
        taken = ledger.changed_hands(battle=battle.number)
        news.append(Block(lines=[handover_text(ledger, handover) for handover in taken]))
    told, day = lore.get(Subject(battle=battle.number), Lore()), _day(campaign, battle)
    round_ = f"Round {battle.round}" if battle.round else ""
    small = dotted(f"{day.day} {day:%B %Y}", round_, battle.status_note)
    title = dotted(battle.title, battle.mission)
    lines = [battle.summary_with_score]
    return Article(title, lines, small=small, story=told.story, blocks=news, photo=told.photo)


def _scores(ledger: Ledger, title: str) -> Iterator[Table]:
    """The score's tables: by alliance, if any, and by army where armies have their own score."""

    def rows(ranked: Sequence[scores.Ranked]) -> list[list[str]]:
        return [[str(row.position), row.name, f"{row.score:,}"] for row in ranked]

    pack = ledger.pack
    if pack.ranks and pack.alliances:
        yield Table(title, ["", "Alliance", "Score"], rows(scores.standings(ledger, "alliance")))
    if pack.ranks == "roster":
        heading = "" if pack.alliances else title
        yield Table(heading, ["", "Army", "Score"], rows(scores.standings(ledger, "roster")))


def _phases(
    game: AnyGame, battles: Sequence[Battle], lore: AllLore, books: Books, now: Ledger
) -> Iterator[Item]:
    states, pack = history.as_phases_ended(books), books.pack
    ended = len(states)
    if pack.phase(ended + 1):
        states.append(now)
    fought, today = defaultdict(list), "at the end" if game.campaign.ended else "today"
    for battle in battles:
        stakes = books.stakes.get(battle.number)
        fought[min(max(1, stakes.phase if stakes else 1), len(states))].append(battle)
    for number, ledger in enumerate(states, 1):
        if number > ended > 0 and not fought[number]:
            break  # The phase has only just opened.
        phase = pack.phase(number)
        name = phase.name if phase else f"Phase {number}"
        notes = phase.notes_for("", led=False) if phase else []
        yield Chapter(name if pack.phases or ended else "The battles", notes)
        yield from (_battle(game, battle, lore, now) for battle in fought[number])
        when = f"as {name} ended" if number <= ended else today
        if pack.places:
            yield MapPage(f"The map {when}", atlas(ledger, whole_phase=True))
        if number <= ended:
            yield from _scores(ledger, f"The standings {when}")


def _records(ranked: Sequence[wins.Placing]) -> Table:
    rows = [
        [
            str(wins.position(placing, ranked)),
            dotted(placing.name, placing.standing.allegiance),
            *(str(placing.record[result]) for result in ("won", "draw", "lost")),
            placing.standing.score_text,
        ]
        for placing in ranked
    ]
    return Table("On the battlefield", ["", "Army", "Won", "Drawn", "Lost", ""], rows)


def _army(game: AnyGame, placing: wins.Placing, lore: AllLore) -> Iterator[Item]:
    roster = placing.roster
    heroes = sorted((h for h in placing.standing.heroes if h.merit > 0), key=lambda h: -h.merit)
    sections = {
        "Heroes": [dotted(hero.name, hero.detail) for hero in heroes[:_HEROES]],
        "Commended": roster.commendations,
        "The fallen": [f"{unit.name}: {unit.fate}" for unit in roster.fallen],
    }
    told = lore.get(Subject(roster.id), Lore())
    record, retired = wins.record_text(placing.record), "retired" if roster.retired else ""
    about = dotted(roster.player_name, placing.standing.allegiance, record, retired)
    blocks = [Block(heading, lines) for heading, lines in sections.items() if lines]
    yield Article(placing.name, small=about, story=told.story, blocks=blocks, photo=told.photo)
    details = {hero.name: hero.detail for hero in heroes}
    captions = {gone.unit: (gone.name, gone.fate) for gone in roster.fallen if gone.unit}
    for unit, name in told_apart(game.system.units(roster)):
        captions[str(unit.id)] = name, details.get(name, "")
    portraits = [
        Portrait(name, small=small, story=own.story, photo=own.photo)
        for unit_id, (name, small) in captions.items()
        if (own := lore.get(Subject(roster.id, unit_id)))
    ]
    yield from sorted(portraits, key=lambda portrait: not portrait.story)


def _items(game: AnyGame, lore: AllLore, books: Books | None) -> Iterator[Item]:
    ranked = wins.placings(game)
    battles = game.battles_not_void
    ledger = fold(books) if books else None
    yield from _cover(game, battles, lore.get(Subject(), Lore()))
    if books and ledger:
        yield from _phases(game, battles, lore, books, ledger)
    elif battles:
        yield Chapter("The battles")
        yield from (_battle(game, battle, lore) for battle in battles)
    yield Chapter("Standings", [line for block in damaged_rosters(game) for line in block.lines])
    if ledger:
        yield from _scores(ledger, "The campaign's score")
    scored = race.by_score(books, ledger) if books and ledger and books.pack.ranks else None
    if run := scored or race.by_wins(game, ranked):
        yield RacePage(run, current.alliance_names(game))
    if ranked:
        yield from (_records(ranked), Chapter("The armies"))
        for placing in (*ranked, *wins.placings(game, non_player=True)):
            yield from _army(game, placing, lore)
    yield Chapter("House rules", house_rules.in_force(game.settings))


def chronicle(game: AnyGame, lore: AllLore, books: Books | None) -> Printout:
    """`books` are the season's, if the campaign has a pack."""
    return Printout("book", game.campaign.name, [*_items(game, lore, books)], game.system.colour)
