"""Before a battle: the army, its Agendas, and the underdog's Blessings."""

from rules.common.forces import armies
from rules.common.forces.supply import NO_UNITS
from rules.common.reports import sides_of
from rules.common.seat_figures import team_totals
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do, view
from rules.engine.tables import Row, Table
from rules.engine.text import count, listed
from rules.games.crusade.battle.naming_agendas import name_at_muster
from rules.games.crusade.data.models import Crusade, CrusadeSide, Tallies, Unit
from rules.games.crusade.data.tables import AGENDAS, BLESSINGS


def open_side(game: Crusade) -> CrusadeSide:
    force = game.roster
    side = CrusadeSide(tallies=Tallies(agendas=[{} for _ in range(game.settings.agendas)]))
    return armies.freeze(game, side, force.units, force.usual_army)


def _rows_question(game: Crusade, table: Table, most: int, held: list[Row]) -> Many[Row]:
    return Many(
        table.id,
        f"{table.name}: pick {most}",
        game.table(table).rows,
        default=held[:most],
        most=most,
        none="Not listed",
        hint="You can type any that are not listed next.",
        describe=lambda row: row.effect,
        when=bool(most),
    )


def _with_typed(game: Crusade, ask: Ask, table: Table, picked: list[Row], wanted: int) -> list[Row]:
    word = table.name.removesuffix("s")
    typed = [Text(f"{table.id}/{at}", f"{word} {at + 1}") for at in range(len(picked), wanted)]
    rows = [*picked, *(game.learn(table, Row(name=n)) for n in ask.form(table.name, *typed))]
    if len(set(rows)) < len(rows):
        raise Refusal(f"The same {word} is there twice, so name a different one.")
    return rows


def muster(game: Crusade, ask: Ask, log: Log) -> None:
    force, side = game.roster, game.side
    check_reported(game)
    if not force.units:
        raise Refusal(NO_UNITS)
    which: Many[Unit] = armies.army_question(game)
    which.label, which.least = "Which units fight?", 1
    usual = side.detachment or force.detachment
    army, size, detachment, agendas = ask.form(
        "Muster",
        which,
        armies.size_question(game),
        Text("detachment", "Detachment", default=usual, optional=True),
        _rows_question(game, AGENDAS, side.agendas_due, side.agendas),
    )
    armies.check_size(sum(unit.points for unit in army), size)
    name_at_muster(game, ask, log, _with_typed(game, ask, AGENDAS, agendas, side.agendas_due))
    for unit in force.with_ids([*side.tallies.units, side.tallies.marked]):
        if unit not in army:
            side.tallies.forget(unit.id)
            log.line(f"{game.name_of(unit)} is left out, so its tallies are cleared.")
    side.size, side.detachment, side.cp_stated = size, detachment, []
    armies.record_army(game, army)
    for line in armies.army_lines(game):
        log.line(line)
    if side.agendas:
        log.line(f"Agendas: {listed(agenda.name for agenda in side.agendas)}")
    if due := own_blessings(game):
        log.line(f"You are the underdog: {count(due, 'Blessing')}.")
        log.offers.append(Button("Choose Blessings", do("blessings")))
    log.offers.append(Button("Tally", view("tally"), "primary"))


def blessings_due(game: Crusade) -> int | None:
    """How many this side's team gets, or None while a side's Crusade Points are unknown."""
    gap, rules = armies.FIELDED_CP.behind(game), game.settings
    if gap is None:
        return None
    steps = (rules.one_blessing, rules.two_blessings, rules.three_blessings, rules.four_blessings)
    return max((blessings for blessings, least in enumerate(steps, 1) if gap >= least), default=0)


def own_blessings(game: Crusade) -> int | None:
    """How many Blessings this side may hold. If a team has too many, its last seat gives way."""
    due, team = blessings_due(game), game.team.seats
    if due is None:
        return None
    earlier = sum(len(side.blessings) for side in sides_of(game, team[: team.index(game.seat)]))
    taken = sum(len(side.blessings) for side in sides_of(game, game.allies))
    return max(0, due - taken, min(len(game.side.blessings), due - earlier))


def blessings(game: Crusade, ask: Ask, log: Log) -> None:
    ours, theirs = team_totals(game, armies.FIELDED_CP.ask(game, ask))
    log.line(f"{ours} CP against {theirs}")
    due = own_blessings(game)
    if not due:
        game.side.blessings = []
        by_ally = "Your ally has chosen your side's Blessings."
        log.line(by_ally if blessings_due(game) else "No Blessings for you.")
        return
    picked = ask.one("Underdog", _rows_question(game, BLESSINGS, due, game.side.blessings[:due]))
    game.side.blessings = _with_typed(game, ask, BLESSINGS, picked, due)
    for blessing in game.side.blessings:
        log.line(str(blessing))
