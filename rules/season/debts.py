"""Who owes what: reports, choices, rulings and unplayed pairings."""

from dataclasses import dataclass

from rules.campaign.game import AnyGame
from rules.engine.sheets import Block, Button, Mention, Target, do, report


@dataclass(frozen=True, slots=True)
class Debt:
    player: int
    text: str
    button: Button | None


def unplayed(game: AnyGame) -> list[tuple[int, int]]:
    """This round's pairings that have no battle yet."""
    if not game.campaign.rounds:
        return []
    current = game.campaign.rounds[-1]
    fought = [b.rosters for b in game.battles if b.round == current.number and b.status != "void"]
    active = {roster.id for roster in game.rosters}
    return [
        (a, b)
        for a, b in current.pairs
        if {a, b} <= active and not any(a in rosters and b in rosters for rosters in fought)
    ]


def debts(game: AnyGame) -> list[Debt]:
    found = []
    for battle in game.unfinished:
        for seat in battle.waiting:
            roster = game.roster_of(seat.roster or 0)
            if battle.status != "disputed" and not roster.retired:
                text = f"Report battle {battle.number} v {battle.team_name(1 - seat.team)}"
                found.append(Debt(roster.player, text, Button("Report", report(battle.number))))
    for roster in game.rosters:
        for owed in game.system.owed(game.about(roster.id)):
            found.append(Debt(roster.player, str(owed.lines[0]), owed.button))
    for two in unplayed(game):
        for ours, theirs in (two, two[::-1]):
            start = Button("Start", Target("start", subject=str(theirs)))
            text = f"Play {game.name_of(game.roster_of(theirs))}"
            found.append(Debt(game.roster_of(ours).player, text, start))
    for battle in game.battles:
        if battle.status == "disputed":
            rule = Button("Rule", do("void", battle=battle.number))
            text = f"Rule on disputed battle {battle.number}"
            found += [Debt(organiser, text, rule) for organiser in game.campaign.organisers]
    return found


def by_player(game: AnyGame, owed: list[Debt]) -> list[Block]:
    names = dict(game.organisers) | {
        roster.player: roster.player_name for roster in game.directory.active
    }
    texts: dict[int, list[str]] = {}
    for debt in owed:
        texts.setdefault(debt.player, []).append(debt.text)
    return [
        Block(lines=[(Mention(player, names[player]),), *lines]) for player, lines in texts.items()
    ]
