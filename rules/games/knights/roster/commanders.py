"""Seneschals and crews: appointing them, their Qualities, and moving them out of reserve."""

from collections.abc import Sequence

from rules.common.steps import check_changed, log_change, pick_unit
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.dice import Keep
from rules.engine.log import Log
from rules.engine.questions import Maybe, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.tables import Row, Table
from rules.engine.text import fold
from rules.games.knights.data import tables
from rules.games.knights.data.descriptions import summary
from rules.games.knights.data.households import OWN_QUALITIES, UNNAMED_QUALITIES
from rules.games.knights.data.models import Commander, Crew, Household, Knights
from rules.games.knights.data.units import Banner, Unit


def check_cap(roster: Household) -> None:
    if roster.legion:
        raise Refusal("Only a Knight Household has Seneschals, so give your Titans crews instead.")
    if len(roster.seneschals) >= tables.MOST_SENESCHALS:
        raise Refusal(
            "A Household has two Seneschals at most, reserves included, so keep to those you have."
        )


def _check_may_lead(game: Knights, banner: Banner) -> None:
    if banner.freeblade:
        raise Refusal("A Freeblade Banner can't have a Seneschal, so pick a Household Banner.")
    if commander := game.roster.commander_of(banner):
        raise Refusal(
            f"A Banner has one commander, and {game.name_of(banner)} has "
            f"{game.name_of(commander)}, so pick another."
        )


def may_nominate(roster: Household) -> bool:
    room = max(roster.nominated, len(roster.seneschals)) < tables.MOST_SENESCHALS
    return roster.founding and room and bool(roster.leaderless)


def own_qualities(game: Knights) -> Table:
    """Find the Household's own table, even if its name was typed as "House terryn"."""
    house = fold(game.roster.house).removeprefix("house ")
    own = (table for name, table in OWN_QUALITIES.items() if fold(name) == house)
    return game.table(next(own, UNNAMED_QUALITIES))


def name_question(roster: Household, key: str = "commander") -> Text:
    name = roster.unused_name("Seneschal", roster.commanders)
    return Text(key, "Seneschal's name", default=name)


def ask_name_and_table(
    game: Knights, ask: Ask, key: str, name_key: str = "commander"
) -> tuple[str, Table]:
    """Ask a name, and the table for the Quality rolled under `key` unless that is rolled."""
    general, own = game.table(tables.QUALITIES), own_qualities(game)
    rolled_on = ask.rolled_on(key)
    which = Pick(
        "table",
        "Roll their Quality on",
        [general, own],
        default=general if rolled_on in (None, general.id) else own,
        describe=lambda table: str(table.dice),
        when=rolled_on is None,
    )
    return ask.form("New Seneschal", name_question(game.roster, name_key), which)


def roll_quality(ask: Ask, key: str, table: Table, name: str, *, keep: Keep = "action") -> Row:
    row = ask.roll(key, table, name, keep=keep)
    if table.id == UNNAMED_QUALITIES.id:
        called, effect = ask.form(name, *quality_questions(row, f"Name of result {row.low}"))
        return Row(name=called, effect=effect)
    return row


def quality_questions(quality: Row, label: str = "Quality") -> tuple[Text, Text]:
    return (
        Text("quality", label, default=quality.name),
        Text("effect", "Its effect", default=quality.effect, optional=True, limit=limits.NOTE),
    )


def appoint(roster: Household, log: Log, commander: Commander, banner: Banner) -> None:
    commander.unit = banner.id
    roster.commanders.append(commander)
    log.unit(commander, f"Seneschal of {log.name_of(banner)}")
    log.unit(commander, f"{commander.level.name}, {commander.xp} XP")
    log.unit(commander, str(commander.quality))


def nominate(game: Knights, ask: Ask, log: Log) -> None:
    """A founding Seneschal rolls a starting level and a Quality."""
    roster = game.roster
    check_cap(roster)
    if not (roster.founding or game.stays_bought) or roster.nominated >= tables.MOST_SENESCHALS:
        raise Refusal(
            "Two Seneschals may be nominated before the first battle and the rest rise by "
            "succession, so promote a High Scion in /postbattle."
        )
    banners = roster.banners if game.subject else roster.leaderless
    none = "A Seneschal leads a Household Banner, never Freeblades, so buy one with /roster add."
    banner = pick_unit(game, ask, "New Seneschal", banners, describe=summary, none=none)
    _check_may_lead(game, banner)
    key = f"seneschal/{roster.nominated}"
    name, table = ask_name_and_table(game, ask, f"{key}/quality")
    row = ask.roll(f"{key}/level", game.table(tables.STARTING_LEVEL), name, keep="roster")
    # An organiser's own row gives the XP in its brackets, as in "6 Prodigy [20]".
    named = (level for level in tables.LEVELS if row.known_as([level.name]))
    level = next(named, tables.GREEN)
    quality = roll_quality(ask, f"{key}/quality", table, name, keep="roster")
    xp = max(0, row.cost) or level.xp
    commander = Commander(id=roster.new_id(), name=name, quality=quality, xp=xp)
    appoint(roster, log, commander, banner)
    log.award(commander, "Founding", commander.xp, [f"Rolled {row.name}"])
    roster.nominated += 1
    if may_nominate(roster):
        log.offers.append(Button("Nominate another", do("nominate")))


def assign(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    pilots = [pilot for pilot in roster.pilots if not pilot.unit or game.subject]
    none = "Only those in reserve are assigned, so come back when someone escapes a wreck."
    pilot = pick_unit(game, ask, "Assign", pilots, describe=lambda p: f"{p.xp} XP", none=none)
    if (present := roster.unit(pilot.unit)) and not roster.founding:
        raise Refusal(
            f"Commanders and crews are assigned from reserve, and {game.name_of(pilot)} is with "
            f"{game.name_of(present)}, so ask an organiser to move them."
        )
    crew = isinstance(pilot, Crew)
    free: Sequence[Unit] = roster.titans if crew else roster.leaderless
    places = [unit for unit in free if unit is not present]
    if not places:
        needs = "a Titan" if crew else "a Household Banner with no commander, never Freeblades"
        raise Refusal(
            f"{game.name_of(pilot)} needs {needs}, so buy one first.", Button("Buy", do("add"))
        )
    unit = ask.one(game.name_of(pilot), Pick("place", "Joins which?", places, describe=summary))
    if relieved := roster.crew_of(unit):
        relieved.unit = pilot.unit
        log.unit(relieved, f"Goes to {game.name_of(present) if present else 'reserve'}")
    pilot.unit = unit.id
    log.unit(pilot, f"Joins {game.name_of(unit)}, with {pilot.xp} XP")


def enthrone(roster: Household, log: Log, king: Commander | None) -> None:
    for commander in roster.commanders:
        before = commander.title
        commander.high_king = commander is king
        log_change(log, commander, "Title", before, commander.title)
    if len(roster.seneschals) > tables.MOST_SENESCHALS:
        raise Refusal(
            "That would leave three Seneschals, so crown another, "
            "or first strike one off with /organiser adjust.",
            question="extras",
        )


def crown(game: Knights, ask: Ask, log: Log) -> None:
    """An organiser names a Household's one High King."""
    commanders = game.roster.commanders
    if not commanders:
        raise Refusal("High King is a title for a Seneschal, so wait until this roster has one.")
    king = next((commander for commander in commanders if commander.high_king), None)
    question = Maybe("king", "Who is High King?", commanders, none="Nobody", default=king)
    enthrone(game.roster, log, ask.one(game.name_of(game.roster), question))
    check_changed(log)
