"""The Liberation mission: opening it, the captive's fate, and the Apothecarium."""

from collections.abc import Sequence

from rules.common.reports import confirmed
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.games.heresy.battle.muster import check_may_fight
from rules.games.heresy.data import tables
from rules.games.heresy.data.models import Heresy, HeresySide, Member, Unit
from rules.games.heresy.roster import casualties
from rules.season.battles import seating

FREED = Option("freed", "Freed, and survived")
FREED_THEN_SLAIN = Option("slain", "Freed, then slain")
_BURIED = Option("buried", "Slain in the building")
_HELD = Option("held", "Never freed")
_ENDS = (FREED, FREED_THEN_SLAIN, _BURIED, _HELD)

BRIEFING = (
    "The Attacker frees the captive by claiming the building that holds them, and wins if they "
    f"then survive, or fall and roll under {tables.CAPTIVE_LOST_ON} for Casualty Survival. "
    "Anything else is the Defender's win. There is no draw."
)
SET_UP = (
    "Encircled deployment, Reserves and Night Fighting. The Attacker goes first. If the captive "
    "is still held, play turn 5 on a 3+ and turn 6 on a 5+."
)


def attacker(game: Heresy) -> HeresySide | None:
    """The side that came for a captive, if this battle is a Liberation."""
    return next((side for side in map(game.side_of, game.battle.rosters) if side.captive), None)


def being_liberated(game: Heresy) -> set[str]:
    return {game.about(game.roster_id, battle.number).side.captive for battle in game.unreported}


def liberate(game: Heresy, ask: Ask, log: Log) -> None:
    captives = casualties.members_meant(game, "captured")
    if not captives:
        raise Refusal("None of your Characters is captured, so there is no one to liberate.")
    captive = ask.one("Liberation", Pick("captive", "Which captive?", captives))
    check_may_fight(game)
    holder = captive.character.captor
    captor = game.roster_of(holder) if holder else None
    if captor and captor.retired:
        captor = None
    battle = seating.open_battle(game, [game.roster, captor or captive.character.captor_name])
    battle.mission = "Liberation"
    game.side.captive, game.side.captive_name = captive.id, captive.name
    log.title = f"{battle.title}: Liberation"
    log.line(
        f"{game.seat.name} attacks {battle.enemy_name(game.seat.team)} to free {captive.name}."
    )
    if captor:
        log.pings.append(captor.player)
    log.offers.append(Button("Muster", do("muster"), "primary"))


def _captive(game: Heresy) -> Member | None:
    captives = game.roster.members("captured", game.name_of)
    return next((member for member in captives if member.id == game.side.captive), None)


def _ask_ending(game: Heresy, ask: Ask, log: Log, captive: Member) -> tuple[int | None, bool]:
    """The captive's Casualty Survival roll, if they were slain, and whether the Attacker won."""
    side = game.side
    likely = FREED if game.result == "won" else None
    if game.result == "lost":
        slain = any(report.side.slew_captive for report in confirmed(game, game.enemies))
        likely = FREED_THEN_SLAIN if slain else _HELD
    known = next((end for end in _ENDS if end.id == side.captive_end), likely)
    question = Pick("captive", f"What became of {captive.name}?", _ENDS, default=known)
    end = ask.one("Liberation", question)
    # Not keyed by battle, or Didn't happen and a second Liberation would give a second roll.
    key = f"liberation/{captive.id}/{captive.character.liberations}"
    # The card and the report share one roll, so a change between them is flagged in public.
    seen = any(thrown.startswith(f"{key}:") for thrown in ask.thrown)
    before = side.captive_end, side.captive_demise
    side.captive_end = end.id
    casualties.log_member(log, captive, end.name)
    if end in (FREED, _HELD):
        if seen:
            casualties.log_member(log, captive, "❗ A Casualty roll was made, and is set aside")
            log.news(f"❗ {captive.name}'s Casualty roll is set aside")
        return None, end is FREED
    how = casualties.demise_question(captive, side.captive_demise)
    (side.captive_demise,) = ask.form("Casualty Survival", how, inline=True)
    if before[0] not in ("", FREED.id, _HELD.id) and before != (end.id, side.captive_demise):
        casualties.log_member(log, captive, "❗ How they fell was changed after the roll was seen")
        log.news(f"❗ How {captive.name} fell was changed after the roll")
    roll = casualties.roll_survival(ask, log, key, captive, side.captive_demise, keep="roster")
    return roll, end is FREED_THEN_SLAIN and roll < tables.CAPTIVE_LOST_ON


def captive_fate(game: Heresy, ask: Ask, log: Log) -> None:
    """Roll for the captive before the result is given, since the roll can decide it."""
    captive = _captive(game)
    if captive is None:
        raise Refusal("Only the captive's own player settles their fate, so leave it to them.")
    _, won = _ask_ending(game, ask, log, captive)
    winner = game.team.name if won else game.battle.enemy_name(game.seat.team)
    log.line(f"Victory goes to {winner}. Report it with /postbattle.")


def resolve(game: Heresy, ask: Ask, log: Log) -> Member | None:
    """Apply the mission's ending. Gives the captive if they were freed and survived."""
    change = Button("Change result", do("result", battle=game.battle_number))
    if attacker(game) and game.result == "draw":
        raise Refusal(
            "A Liberation can't be drawn, so change the result to a win or a loss.", change
        )
    captive = _captive(game)
    if captive is None:
        return None
    roll, won = _ask_ending(game, ask, log, captive)
    if won != (game.result == "won"):
        raise Refusal(
            f"By Liberation's victory conditions that is a {'win' if won else 'loss'} for you, "
            "so change your answer or the result.",
            change,
            question="captive",
        )
    character = captive.character
    character.liberations += 1
    if won or roll is not None:
        character.state, character.captor, character.captor_name = "ready", None, ""
    if won:
        log.news(f"🔓 {captive.name} is liberated")
    if roll is not None:
        casualties.apply_survival_roll(game, ask, log, captive, roll)
    return captive if won and roll is None else None


def recuperate(game: Heresy, ask: Ask, log: Log, army: Sequence[Unit]) -> None:
    """In the Apothecarium, a Character heals a scar for each battle that they sit out."""
    for member in game.roster.members("ready", game.name_of):
        character, scars = member.character, member.character.scars
        if character.recovering and scars and member.unit not in army:
            which = Pick(f"heal/{member.id}", "Heal which scar?", scars, default=scars[0])
            if not which.needed:  # It stays the one healed, if a correction gives them another.
                ask.on_the_day(which.key, scars[0].id)
            scar = ask.one(member.name, which)
            character.scars.remove(scar)
            casualties.log_member(log, member, f"Heals {scar.name} in the Apothecarium")
        character.recovering &= bool(character.scars) and member.unit not in army


def briefing(game: Heresy) -> list[Block]:
    for roster in game.battle.rosters:
        if (side := game.side_of(roster)).captive:
            fate = Button("Captive's fate", do("captive", roster=roster))
            return [Block(f"Free {side.captive_name}", [BRIEFING], SET_UP, fate)]
    return []
