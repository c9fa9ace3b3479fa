"""What becomes of a slain Character: the Casualty Survival table, scars, capture and death."""

from collections.abc import Sequence

from rules.battle.model import Seat
from rules.campaign.documents import Fallen
from rules.common.steps import one_of
from rules.engine.ask import Ask
from rules.engine.dice import D6, Keep
from rules.engine.limits import NAME
from rules.engine.log import Log
from rules.engine.questions import Many, Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.text import count, signed
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Character, Heresy, Member, Registry

DIED_A_CAPTIVE = "Died a captive"
"""How a fate begins, on the roll of the fallen."""


def must_roll_survival(member: Member) -> bool:
    """Whether a slain Character has to roll. A plain sergeant is simply replaced."""
    c = member.character
    return bool(
        member.unit.lone or member.unit.armoury or c.warlord_traits or c.skills or c.promotions
    )


def members_meant(game: Heresy, state: str) -> list[Member]:
    """The Characters in this state, or only the one that a button named."""
    members = game.roster.members(state, game.name_of)
    meant = [member for member in members if game.subject in ("", member.id)]
    if members and not meant:
        raise Refusal(f"That Character is no longer {state}, so see who is with /roster show.")
    return meant


def log_member(log: Log, member: Member, text: str, *, of: Registry | None = None) -> None:
    log.unit(member.unit, text if member.unit.lone else f"{member.character.name}: {text}", of=of)


def scar_modifier(character: Character) -> int:
    return len(character.scars) // tables.SCARS_A_MODIFIER


def demise_question(member: Member, default: Sequence[str] = ()) -> Many[str]:
    scars, extra = len(member.character.scars), scar_modifier(member.character)
    return Many(
        f"demise/{member.id}",
        f"How did {member.name} fall?",
        [*tables.DEMISES],
        default=default,
        none="None of these",
        hint=f"{signed(extra)} for {count(scars, 'scar')} is already counted." if extra else "",
        describe=lambda demise: signed(tables.DEMISES[demise]),
    )


def result_of(roll: int) -> str:
    results = tables.CASUALTY_SURVIVAL.items()
    return next((result for least, result in results if roll >= least), tables.SURVIVED)


def roll_survival(
    ask: Ask, log: Log, key: str, member: Member, demises: Sequence[str], *, keep: Keep = "action"
) -> int:
    """Roll for Casualty Survival, and give the modified roll. High is bad."""
    modifier = sum(tables.DEMISES[demise] for demise in demises) + scar_modifier(member.character)

    def read(faces: Sequence[int]) -> str:
        total = faces[0] + modifier
        return f"{signed(modifier)} = {total}, {result_of(total)}" if modifier else result_of(total)

    faces = ask.dice(key, D6, f"{member.name} · Casualty Survival", read=read, keep=keep)
    log_member(log, member, f"Casualty roll {faces[0]}{' ' if modifier else ': '}{read(faces)}")
    return faces[0] + modifier


def kill(registry: Registry, member: Member, fate: str) -> None:
    character, unit = member.character, member.unit
    character.state, character.captor, character.captor_name = "dead", None, ""
    character.shaken = character.recovering = False
    character.fatalities += 1
    character.fell_after = registry.battles
    card = unit.id if unit.lone else ""
    registry.fallen.append(Fallen(name=member.epitaph, fate=fate, unit=card))
    if not unit.lone:
        # The squad keeps its card, and one of its own steps up.
        heir = registry.new_id(f"after {character.id}")
        name = character.name.removesuffix("'s successor")[: NAME - 12]
        unit.characters.append(Character(id=heir, name=f"{name}'s successor"))


def died_a_captive(registry: Registry, member: Member) -> bool:
    namesakes = (fallen for fallen in registry.fallen if fallen.name == member.epitaph)
    fates = (fallen.fate for fallen in namesakes if fallen.unit in ("", member.unit.id))
    return member.character.state == "dead" and any(f.startswith(DIED_A_CAPTIVE) for f in fates)


def settle_shares(registry: Registry) -> None:
    """A Character who is dead or captured earns no more with their squad, unless they return."""
    for unit in registry.units:
        for character in unit.characters:
            if unit.lone or character.state == "ready":
                character.left_with = None
            elif character.left_with is None:
                character.left_with = unit.share


def _scar(game: Heresy, ask: Ask, log: Log, member: Member) -> bool:
    """Roll a new Battle Scar. False when there is none left to take."""
    character, table = member.character, game.table(tables.TYPES[member.unit.type][1])
    held = one_of(character.scars)
    if len(character.scars) >= tables.MOST_SCARS or all(map(held, table.rollable)):
        return False
    scar = ask.roll(f"scar/{member.id}", table, member.name, again=held)
    if scar.known_as([tables.WEAKENED_ARMOUR]):
        facing = ask.roll(f"facing/{member.id}", tables.FACINGS, member.name)
        scar = scar.model_copy(update={"effect": f"{scar.effect} ({facing.name})"})
    character.scars.append(scar)
    log_member(log, member, f"Battle Scar: {scar.name}")
    log.news(f"🩹 {member.name}: {scar.name}")
    return True


def _captor(game: Heresy, ask: Ask, member: Member) -> Seat:
    seats = {Option(f"seat {game.battle.number_of(one)}", one.name): one for one in game.enemies}
    which = Pick(f"captor/{member.id}", "Who holds them?", [*seats], default=next(iter(seats)))
    return seats[ask.one(f"{member.name} is captured", which)]


def apply_survival_roll(game: Heresy, ask: Ask, log: Log, member: Member, roll: int) -> None:
    character, result = member.character, result_of(roll)
    if result == tables.SHAKEN:
        character.shaken = True
    if result in (tables.SCARRED, tables.CAPTURED) and not _scar(game, ask, log, member):
        log_member(log, member, "No scar is left to take: a Fatality")
        result = tables.FATALITY
    if result == tables.CAPTURED:
        captor = _captor(game, ask, member)
        character.state = "captured"
        character.captor, character.captor_name = captor.roster, captor.name
        log_member(log, member, f"⛓️ Held by {captor.name}. Liberate them before the Chapter ends")
        log.news(f"⛓️ {member.name} is captured")
    if result == tables.FATALITY:
        kill(game.roster, member, f"Slain in {game.battle.title}")
        log_member(log, member, "💀 Dead, unless interred in a Dreadnought")
        log.news(f"💀 {member.name} is dead")
