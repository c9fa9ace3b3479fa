"""Before and during a battle: the Engagement Force, sealed Agendas and the underdog's re-rolls."""

from collections.abc import Sequence

from rules.common.figures import team_totals
from rules.common.forces import armies
from rules.common.forces.supply import NO_UNITS
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.tables import Row
from rules.engine.text import count, dotted, tidy
from rules.games.heresy import conscripts
from rules.games.heresy.honours import owing
from rules.games.heresy.models import Heresy, HeresySide, Member, Unit
from rules.games.heresy.tables import AGENDAS, REROLL_USES

SEAL = "agendas"
_BETWEEN = "; "


def open_side(game: Heresy) -> HeresySide:
    registry, side = game.roster, HeresySide(chapter=game.state.number)
    armies.freeze(side, registry, registry.usual_army, Unit.figures)
    # The enemy picks its kills from these figures, and can't have fought the dead.
    side.figures = {unit.id: side.figures[unit.id] for unit in registry.living}
    return side


def check_may_fight(game: Heresy) -> None:
    check_reported(game)
    if owed := sum(unit.honours_owed for unit in owing(game, game.roster.units)):
        raise Refusal(
            f"Battle Honours are rolled before the next battle and you are owed {owed}, "
            "so roll first.",
            Button("Roll honours", do("honours"), "primary"),
        )


def check_ready(game: Heresy) -> None:
    check_may_fight(game)
    if game.roster.chapter_finished == game.state.number:
        raise Refusal(
            "You declared your last battle of this Chapter played, "
            "so wait for the next or ask an organiser to use /organiser adjust."
        )


def army_question(game: Heresy) -> Many[Unit]:
    def describe(unit: Unit) -> str:
        return dotted("Captured" if unit.state == "captured" else "", unit.brief)

    question = armies.army_question(game, game.roster.usual_army, describe)
    question.items = game.roster.living
    return question


def check_fieldable(army: Sequence[Unit]) -> None:
    for unit in army:
        if unit.state == "captured":
            raise Refusal(
                f"{unit.name} is captured and can't be fielded until a Liberation is fought, "
                "so leave them out."
            )


def sealed_agendas(ask: Ask) -> list[str]:
    return [name for name in (ask.secret(SEAL) or "").split(_BETWEEN) if name]


def _warlords(game: Heresy) -> dict[Option, Member]:
    """Each Character with each trait that it could use, since one is active in a battle."""
    return {
        Option(f"{member.id}/{at}", f"{member.name}: {trait.name}", trait.effect): member
        for member in game.roster.members("ready")
        for at, trait in enumerate(member.character.warlord_traits)
    }


def _agenda_questions(game: Heresy, ask: Ask) -> tuple[Many[Row], Text]:
    secret, rows = "Sealed until you report, and final.", game.table(AGENDAS).rows
    may_seal = SEAL not in ask.secrets and game.battle.status == "live"
    picked = Many(
        "agendas", "Agendas", rows, hint=secret, describe=lambda r: r.effect, when=may_seal, most=5
    )
    typed = Text(
        "typed",
        "Other Agendas" if rows else "Agendas",
        hint=f"From the mission, with ; between. {secret}",
        optional=True,
        limit=200,
        when=may_seal,
    )
    return picked, typed


def _seal_agendas(ask: Ask, log: Log, picked: Sequence[Row], typed: str) -> None:
    names = [
        *(row.name.replace(";", ",") for row in picked),
        *filter(None, map(tidy, typed.split(";"))),
    ]
    if names:
        ask.seal(SEAL, "Agendas", _BETWEEN.join(dict.fromkeys(names)))
    if names := names or sealed_agendas(ask):
        log.private.append(Block("🔒 Your Agendas", names, "Only you can see them."))


def _log_army(log: Log, side: HeresySide, army: Sequence[Unit]) -> None:
    for line in [armies.army_line(side), *conscripts.describe(side.conscripts, army)]:
        log.line(line)
    for unit in army:
        for character in unit.characters:
            if character.state == "captured":
                log.unit(unit, f"Fights without {character.name}, who is captured")
            elif character.shaken:
                log.unit(unit, f"{character.name} is Shaken: Ld −1")


def muster(game: Heresy, ask: Ask, log: Log) -> None:
    side, warlords = game.side, _warlords(game)
    check_may_fight(game)
    if not game.roster.living:
        raise Refusal(NO_UNITS)
    which = army_question(game)
    which.label = "Which units fight?"
    only_trait = next(iter(warlords)) if len(warlords) == 1 else None
    army, called_up, warlord, picked, typed = ask.form(
        "Muster",
        which,
        conscripts.question(game),
        Maybe("warlord", "Warlord Trait", [*warlords], default=only_trait),
        *_agenda_questions(game, ask),
    )
    check_fieldable(army)
    if warlord and warlords[warlord].unit not in army:
        raise Refusal(
            f"{warlords[warlord].name} is not in this army, so pick another Warlord Trait."
        )
    side.conscripts, side.cp_stated = conscripts.read(game, called_up), []
    side.warlord = warlord.name if warlord else ""
    armies.field(game, army, Unit.figures)
    _log_army(log, side, army)
    _seal_agendas(ask, log, picked, typed)
    if left := rerolls_left(game):
        log.private.append(Block(f"Underdog: {count(left, 're-roll')}", small=REROLL_USES))
    log.private.append(Block(small="The battle card is in the channel."))


def rerolls_left(game: Heresy) -> int | None:
    """Half the gap, rounded up and dealt evenly among allies. None until both sides are known."""
    gap, seats = armies.FIELDED_CP.behind(game), game.battle.seats
    if gap is None:
        return None
    team = [at for at, seat in enumerate(seats) if seat.team == game.seat.team and seat.roster]
    own = seats.index(game.seat)
    each, odd = divmod((gap + 1) // 2, len(team))
    dealt = each + 1 if team.index(own) < odd else each
    received = sum(game.side_of(roster).rerolls_given.count(own) for roster in game.battle.rosters)
    used = game.side.rerolls_spent + len(game.side.rerolls_given)
    return max(0, dealt + received - used)


def _take_reroll(game: Heresy, ask: Ask) -> int:
    if game.battle.status != "live":
        raise Refusal("Re-rolls lapse when the battle ends, so go on to /postbattle.")
    armies.FIELDED_CP.ask(game, ask)
    left = rerolls_left(game)
    if not left:
        raise Refusal("You have no underdog re-roll left, so keep the dice as they fell.")
    return left - 1


def compare(game: Heresy, ask: Ask, log: Log) -> None:
    """Level the field against a guest, or a player who has not mustered."""
    ours, theirs = team_totals(game, armies.FIELDED_CP.ask(game, ask))
    log.line(f"{ours} CP against {theirs}: {count(rerolls_left(game) or 0, 're-roll')}.")


def spend_reroll(game: Heresy, ask: Ask, log: Log) -> None:
    log.line(f"Spends a re-roll. {_take_reroll(game, ask)} left.")
    game.side.rerolls_spent += 1


def give_reroll(game: Heresy, ask: Ask, log: Log) -> None:
    seats, left = game.battle.seats, _take_reroll(game, ask)
    if not game.allies:
        raise Refusal("Re-rolls go only to an ally in this battle, so spend them yourself.")
    allies = [Option(str(seats.index(ally)), ally.name) for ally in game.allies]
    ally = ask.one("Give a re-roll", Pick("ally", "To whom?", allies))
    game.side.rerolls_given.append(int(ally.id))
    log.line(f"Gives a re-roll to {ally.name}, as their turn starts. {left} left.")
