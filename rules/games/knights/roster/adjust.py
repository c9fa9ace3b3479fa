"""An organiser's correction of anything on a roster. Only its own entry touches the Armoury."""

from rules.common.editing import write_answers
from rules.common.experience import set_xp
from rules.common.steps import check_room, forget_fallen, log_change, once_each, reason
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.tables import Row
from rules.engine.text import find, listed
from rules.games.knights.data.descriptions import knight_line, summary
from rules.games.knights.data.models import ALLEGIANCES, Commander, Crew, Household, Knights, Pilot
from rules.games.knights.data.tables import QUALITIES
from rules.games.knights.data.units import Banner, Titan, Unit
from rules.games.knights.roster import armoury, commanders
from rules.games.knights.roster.buying import choose_crew, damage_question
from rules.games.knights.roster.changes import refit
from rules.games.knights.roster.outfitting import OVERWRITE, REARM

_ROSTER = Option("roster", "The Armoury and the roster", "Points, House, allegiance, battles")
_RESTORE = Option("restore", "Bring back a destroyed unit")
_SENESCHAL = Option("seneschal", "Add a Seneschal")
_CREW = Option("crew", "Add a Titan crew")

_STRIKE = Option("strike", "Strike off the roster")
_VETERAN = Option("veteran", "Veteran")
_FREEBLADES = Option("freeblade", "Freeblades")
_HIGH_KING = Option("king", "High King")
_TYPE_QUALITY = Option("typed", "Type the Quality")
_CHANGES = (REARM, OVERWRITE, _STRIKE)


def adjust(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    general = [_ROSTER]
    if roster.wrecked:
        general.append(_RESTORE)
    if not roster.legion:
        general.append(_SENESCHAL)
    offered: list[Option | Unit | Pilot] = [*general, _CREW, *roster.units_and_pilots]
    if game.subject:
        what = find(offered, game.subject)
    else:
        what = ask.one("Adjust", Pick("what", "Correct what?", offered))
    if what is _ROSTER:
        _adjust_roster(roster, ask, log)
    elif what is _RESTORE:
        _restore(roster, ask, log)
    elif isinstance(what, Option):
        _add_pilot(game, ask, log, seneschal=what is _SENESCHAL)
    elif isinstance(what, Pilot):
        _adjust_pilot(game, ask, log, what)
    else:
        _adjust_unit(roster, ask, log, what)


def _adjust_roster(roster: Household, ask: Ask, log: Log) -> None:
    details = (
        Text("house", "Legion" if roster.legion else "Household", default=roster.house),
        Pick("allegiance", "Allegiance", ALLEGIANCES, default=roster.allegiance),
        Number("battles", "Battles fought", default=roster.battles, hint="At 0 it is founding."),
    )
    most = 999_999_999
    balance = Number("armoury", "Armoury points", low=-most, high=most, default=roster.armoury)
    points, *_, because = ask.form(log.name_of(roster), balance, *details, reason())
    write_answers(ask, log, roster, None, *details)
    if points != roster.armoury:
        armoury.credit(roster, log, "Adjusted", points - roster.armoury, [because])
        armoury.log_balance(roster, log)


def _restore(roster: Household, ask: Ask, log: Log) -> None:
    check_room(len(roster.cards))
    newest_first = roster.wrecked[::-1]
    which = Pick("unit", "Which?", newest_first, describe=summary)
    unit, _ = ask.form("Bring back", which, reason())
    roster.wrecked.remove(unit)
    forget_fallen(roster, unit.name, unit.id)
    if isinstance(unit, Banner):
        roster.banners.append(unit)
    else:
        roster.titans.append(unit)
        choose_crew(roster, ask, log, unit)
    log.unit(unit, "Back on the roster.")


def _add_pilot(game: Knights, ask: Ask, log: Log, *, seneschal: bool) -> None:
    roster = game.roster
    pilot: Pilot
    if seneschal:
        commanders.check_cap(roster)
        name = ask.one("Adjust", commanders.name_question(roster))
        pilot = Commander(id=roster.new_id(), name=name, quality=game.table(QUALITIES).rows[0])
        roster.commanders.append(pilot)
        forget_fallen(roster, name)
    else:
        check_room(len(roster.cards))
        name = ask.one("Adjust", Text("name", "Crew's name"))
        pilot = Crew(id=roster.new_id(), name=name)
        roster.crews.append(pilot)
    log.unit(pilot, "Joins the roster.")
    _adjust_pilot(game, ask, log, pilot)


def _adjust_pilot(game: Knights, ask: Ask, log: Log, pilot: Pilot) -> None:
    roster = game.roster
    commander = pilot if isinstance(pilot, Commander) else None
    present = roster.unit(pilot.unit)
    free = roster.leaderless if commander else roster.titans
    places = [unit for unit in roster.units if unit is present or unit in free]
    extras = [_HIGH_KING, _TYPE_QUALITY, _STRIKE] if commander else [_STRIKE]
    held = [_HIGH_KING] if commander and commander.high_king else []
    xp, place, quality, ticked, _ = ask.form(
        log.name_of(pilot),
        Number("xp", "XP", high=9_999, default=pilot.xp),
        Maybe("place", "Where are they?", places, none="In reserve", default=present),
        _quality_question(game, commander),
        Many("extras", "Tick what applies", extras, default=held),
        reason(),
    )
    if _STRIKE in ticked:
        _strike(roster, log, pilot)
        return
    set_xp(log, pilot, xp, "Adjusted")
    if place is not present:
        _move(roster, log, pilot, place)
    if commander:
        _adjust_commander(roster, ask, log, commander, quality or commander.quality, ticked)


def _quality_question(game: Knights, commander: Commander | None) -> Maybe[Row]:
    """A crew has no Quality, so is offered none."""
    held = commander.quality if commander else None
    rows = [*game.table(QUALITIES).rows, *commanders.own_qualities(game).rows, held] if held else []
    return Maybe("listed", "Quality", once_each(rows), none="As it is", default=held)


def _move(roster: Household, log: Log, pilot: Pilot, place: Unit | None) -> None:
    if place and (relieved := roster.crew_of(place)):
        relieved.unit = None
        log.unit(relieved, "Goes to reserve")
    pilot.unit = place.id if place else None
    log.unit(pilot, f"Joins {log.name_of(place)}" if place else "Goes to reserve")


def _adjust_commander(
    roster: Household, ask: Ask, log: Log, commander: Commander, quality: Row, ticked: list[Option]
) -> None:
    if _TYPE_QUALITY in ticked:
        name, effect = ask.form(log.name_of(commander), *commanders.quality_questions(quality))
        quality = Row(name=name, effect=effect)
    log_change(log, commander, "Quality", str(commander.quality), str(quality))
    commander.quality = quality
    if commander.high_king != (_HIGH_KING in ticked):
        commanders.enthrone(roster, log, None if commander.high_king else commander)


def _adjust_unit(roster: Household, ask: Ask, log: Log, unit: Unit) -> None:
    if isinstance(unit, Titan):
        damage = damage_question("damage", "Lasting damage", unit)
        extras = Many("extras", "Tick what applies", _CHANGES)
        _, ticked, _ = ask.form(log.name_of(unit), damage, extras, reason())
        write_answers(ask, log, unit, unit, damage)
    else:
        ticked = _adjust_banner(roster, ask, log, unit)
    if _STRIKE in ticked:
        _strike(roster, log, unit)
    else:
        refit(ask, log, unit, ticked)


def _adjust_banner(roster: Household, ask: Ask, log: Log, banner: Banner) -> list[Option]:
    held = [_VETERAN] if banner.veteran else []
    if banner.freeblade:
        held.append(_FREEBLADES)
    label, was = "Knights standing", banner.standing
    knights = Many("standing", label, banner.knights, default=was, least=1, describe=knight_line)
    extras = Many("extras", "Tick what applies", [_VETERAN, _FREEBLADES, *_CHANGES], default=held)
    standing, ticked, _ = ask.form(log.name_of(banner), knights, extras, reason())
    if _FREEBLADES in ticked and roster.commander_of(banner):
        raise Refusal("A Freeblade Banner can't have a Seneschal, so move them to reserve first.")
    log_change(
        log, banner, "Standing", listed(k.name for k in was), listed(k.name for k in standing)
    )
    log_change(log, banner, "Veteran", banner.veteran, _VETERAN in ticked)
    log_change(log, banner, "Freeblades", banner.freeblade, _FREEBLADES in ticked)
    banner.veteran, banner.freeblade = _VETERAN in ticked, _FREEBLADES in ticked
    for knight in banner.knights:
        knight.lost = knight not in standing
    return ticked


def _strike(roster: Household, log: Log, gone: Unit | Pilot) -> None:
    log.unit(gone, "Struck off the roster.")
    if not isinstance(gone, Pilot):
        if aboard := roster.commander_of(gone) or roster.crew_of(gone):
            log.unit(aboard, "Goes to reserve")
        roster.keep_wreck(gone)
    roster.strike(gone)
