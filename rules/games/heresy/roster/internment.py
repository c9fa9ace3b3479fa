"""After a Fatality: a Cortus chassis, Even in Death I Still Serve, or rest."""

from rules.campaign.commitment import check_free
from rules.common.forces import supply
from rules.common.forces.editing import wargear_question
from rules.common.steps import check_room, forget_fallen
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import count
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy, Member, Registry, Unit
from rules.games.heresy.roster import spending
from rules.games.heresy.roster.casualties import log_member, members_meant
from rules.season.play import for_forces

EVEN_IN_DEATH, COST = "Even in Death I Still Serve", 2
OLD_INTERNMENT = "old-internment"
"""An answer that marks an entry of format 2, so that a correction runs it as it was made."""
_CORTUS = Option("cortus", tables.CORTUS, "No RP, the first time only")
_REST = Option("rest", "Let them rest", "You can still inter them at a Chapter's start")


def undecided(game: Heresy) -> list[Member]:
    """The dead who fell since the Company's last battle began, and wait for their player's word."""
    dead = game.roster.members("dead", game.name_of)
    return [member for member in dead if member.character.fell_after == game.roster.battles]


def has_undecided(game: Heresy) -> bool:
    return bool(undecided(game))


def _card_for(registry: Registry, ask: Ask, log: Log, member: Member) -> Unit:
    """A lone Character keeps their card. A squad's leaves with their share of what it earned."""
    squad, character = member.unit, member.character
    is_old = ask.earlier(OLD_INTERNMENT) is not None
    if squad.lone:
        if not is_old:
            squad.former_datasheets.append(squad.datasheet)
        return squad
    share = squad.share if is_old else character.left_with or squad.share
    check_room(len(registry.units))
    squad.characters.remove(character)
    unit = Unit(id=registry.new_id(), name=character.name, datasheet="", points=0, **dict(share))
    unit.characters = [character]
    registry.units.append(unit)
    log.award(unit, f"With {squad.name}", share.xp)
    return unit


def _decide(game: Heresy, ask: Ask, log: Log, dead: list[Member]) -> None:
    registry = game.roster
    if not dead:
        raise Refusal(
            "None of your Characters has suffered a Fatality, so there is no one to inter."
        )
    member = ask.one("Internment", Pick("character", "Which Character?", dead))
    character, at_once = member.character, member.character.fell_after == registry.battles
    if not at_once:
        check_free(game)
        spending.check_window(game, EVEN_IN_DEATH)
    options = [_CORTUS] if character.fatalities == 1 else []
    if for_forces.sells(game, EVEN_IN_DEATH):
        options += [
            Option(name, name, f"{COST} RP · {who}") for name, who in tables.CHASSIS.items()
        ]
    if at_once:
        options.append(_REST)
    if not options:
        raise Refusal(f"{EVEN_IN_DEATH} is switched off here, so let {member.name} rest.")
    chassis = ask.one(member.name, Pick("chassis", "Which chassis?", options))
    character.fell_after = None
    if chassis is _REST:
        log_member(log, member, "Is laid to rest.")
        return
    if chassis is not _CORTUS:
        spending.pay(game, log, EVEN_IN_DEATH, COST)
    points, wargear = ask.form(chassis.name, supply.points_question(), wargear_question())
    supply.check_fits(game, f"{member.name}'s chassis", points)
    forget_fallen(registry, member.epitaph)
    unit = _card_for(registry, ask, log, member)
    unit.datasheet, unit.type, unit.models = chassis.name, tables.DREADNOUGHT, 1
    unit.points, unit.wargear, unit.invested = points, wargear, True
    unit.keywords = [keyword for keyword in unit.keywords if keyword in tables.PSYCHIC]
    character.state, character.scars, character.left_with = "ready", [], None
    log.unit(unit, f"Returns in a new chassis: {chassis.name}, {points:,} pts")
    log.unit(unit, f"Keeps {unit.xp} XP and every honour. No scars remain.")
    if unit.honours_owed:
        log.unit(unit, f"{count(unit.honours_owed, 'honour')} to roll before the next battle")
        log.offers.append(Button("Roll honours", do("honours"), "primary"))
    supply.log_supply(log, registry)


def inter_from(game: Heresy, ask: Ask, log: Log, unit: Unit) -> None:
    dead = game.roster.members("dead", game.name_of)
    _decide(game, ask, log, [member for member in dead if member.unit is unit])


def inter(game: Heresy, ask: Ask, log: Log) -> None:
    _decide(game, ask, log, members_meant(game, "dead"))
