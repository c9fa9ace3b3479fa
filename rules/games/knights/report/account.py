"""Asking what happened in a battle. `post_battle` applies the rules to the answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.common.experience import Earned
from rules.common.reports import confirmed
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.questions import Many, Number, Option, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.games.knights.battle.muster import usual_force
from rules.games.knights.data.models import Commander, FieldHeld, Force, Knights
from rules.games.knights.data.tables import BLOWS, Blow
from rules.games.knights.data.units import Banner, Titan, Unit
from rules.games.knights.report import casualties
from rules.games.knights.report.casualties import Casualty, Combatant, LossQuestions
from rules.games.knights.report.kills import ask_kills, made_a_kill

_FIELD: dict[FieldHeld, Option] = {
    "both": Option("both", "Both sides", "You salvage your own wrecks"),
    "ours": Option("ours", "Only my side", "You salvage theirs too"),
    "lost": Option("lost", "None of mine", "No salvage"),
}
_LOSSES_OR_NEW_FORCE = Option("lists", "I had losses, or a different force")
CREW_XP = Option("crews", "A Titan's crew earned XP")
DAMAGE = Option("damage", "A Titan has lasting damage")


@dataclass
class Account:
    """One player's account of a battle."""

    force: Force
    """The force has Lances only if it was mustered."""
    fielded: list[Unit]
    led: set[str]
    """The ids of the roster's Banners that began with a commander, fielded or not."""
    commanders: list[Commander]
    """The commanders who were fielded."""
    lost: list[Casualty]
    held: FieldHeld | None
    """Who held the field. It is None for a Legion, which enters its own salvage."""
    extras: list[Option]
    salvage: int
    repairs: int
    blows: dict[str, Blow] = field(default_factory=dict)
    """What destroyed each felled commander's Knight, by the commander's id."""
    kills: dict[str, Earned] = field(default_factory=dict)
    """By commander: the XP for each thing that their Banner destroyed."""
    crews_alive: list[Unit] = field(default_factory=list)

    @property
    def banners(self) -> list[Banner]:
        return [unit for unit in self.fielded if isinstance(unit, Banner)]

    @property
    def standing_titans(self) -> list[Titan]:
        return [u for u in self.fielded if isinstance(u, Titan) and not self.destroyed(u)]

    @property
    def may_salvage(self) -> bool:
        return self.held in ("both", "ours")

    def destroyed(self, unit: Unit) -> bool:
        models = len(unit.standing) if isinstance(unit, Banner) else 1
        return sum(casualty.unit is unit for casualty in self.lost) == models

    def lost_leader(self, banner: Banner) -> bool:
        return any(casualty.model is banner.standing[0] for casualty in self.lost)


def _field_question(game: Knights) -> Pick[Option]:
    reports = [report.side.field for report in confirmed(game, game.enemies)]
    alone = reports == ["lost"] and len(game.enemies) == 1
    default = _FIELD["ours" if alone else "both"]
    if "ours" in reports:
        default = _FIELD["lost"]
    label = "Who had active units at the end?"
    return Pick("field", label, [*_FIELD.values()], default=default, when=not game.roster.legion)


def _force_question(game: Knights, ours: Sequence[Combatant]) -> Many[Combatant]:
    mustered = game.side.force
    usual = mustered.units if mustered else [unit.id for unit in usual_force(game)]
    ticked = [c for c in ours if c.unit.id in usual]
    return Many("force", "Who fought?", ours, default=ticked, describe=Combatant.describe)


def _extras_question(game: Knights, *, short: bool) -> Many[Option]:
    roster = game.roster
    offered = [made_a_kill(game, commander) for commander in roster.commanders if commander.unit]
    if roster.titans:
        offered += [CREW_XP, DAMAGE]
    if not short:
        offered.append(_LOSSES_OR_NEW_FORCE)
    return Many("extras", "Tick any that happened", offered)


def ask_account(game: Knights, ask: Ask) -> Account:
    roster = game.roster
    ours = casualties.own_units(game)
    short = len(ours) <= limits.SHORT_LIST
    force = _force_question(game, ours)
    losses = LossQuestions("lost", "Your", ours, casualties.reported_lost(game))
    held, extras = _field_question(game), _extras_question(game, short=short)
    salvage = Number("salvage", "Salvage, in Armoury points", default=0, when=roster.legion)
    repairs = Number("repairs", "Cost of repairs", default=0, when=roster.legion)
    # The force comes last: it rarely changes, and its list would push the rest off the screen.
    lists: list[Many[Combatant]] = [losses.destroyed, losses.mauled, force]
    if short:
        ask.form("The battle", held, extras, salvage, repairs, *lists)
    else:
        ask.form("The battle", held, extras, salvage, repairs)
        # A correction can lengthen a roster whose report was given these lists without a tick.
        was_asked = ask.earlier(force.key) is not None
        for question in lists:
            question.when = was_asked or _LOSSES_OR_NEW_FORCE in ask[extras]
        ask.form("The battle", *lists)

    riders = {
        c.models[0].id: game.name_of(who) for c in ours if (who := roster.commander_of(c.unit))
    }
    lost = losses.casualties(ask, riders)
    killers = [c for c in roster.commanders if made_a_kill(game, c) in ask[extras]]
    # A unit that took a loss or made a kill fought, ticked or not.
    fought = {c.unit.id for c in ask[force]} | {c.unit.id for c in lost} | {c.unit for c in killers}
    fielded = [unit for unit in roster.units if unit.id in fought]
    # The muster's Lances and commander stand only if the same units fought.
    mustered, ids = game.side.force, [unit.id for unit in fielded]
    account = Account(
        force=mustered if mustered and mustered.units == ids else Force(units=ids),
        fielded=fielded,
        led={commander.unit for commander in roster.commanders if commander.unit},
        commanders=[commander for commander in roster.commanders if commander.unit in ids],
        lost=lost,
        held=None if roster.legion else next(k for k, o in _FIELD.items() if o is ask[held]),
        extras=ask[extras],
        salvage=ask[salvage],
        repairs=ask[repairs],
    )
    if account.held and all(map(account.destroyed, fielded)):
        account.held = "lost"
    game.side.field, game.side.lost = account.held, [casualty.id for casualty in lost]
    _ask_about_the_fallen(game, ask, account)
    if not ask.is_recalled:
        _check_titans(account)
    for commander in killers:
        account.kills[commander.id] = ask_kills(game, ask, commander)
    return account


def _check_titans(account: Account) -> None:
    """Refuse a tick that fits no Titan, which would otherwise be lost."""
    standing = account.standing_titans
    for extra, titans in ((CREW_XP, [*standing, *account.crews_alive]), (DAMAGE, standing)):
        if extra in account.extras and not titans:
            raise Refusal(
                f"No Titan fits “{extra.name}”, so untick that, or tick one under “Who fought?”.",
                question="extras",
            )


def disabled_questions(lost: Sequence[Casualty]) -> dict[str, Many[Option]]:
    """Ask which weapons were disabled on each friendly Titan's wreck, by the wreck's id."""
    return {
        casualty.id: Many(
            f"disabled/{casualty.id}",
            f"Disabled on {casualty.name}",
            [Option(w.id, w.name, w.mount) for w in casualty.model.weapons if w.cost],
            none="None was disabled",
            hint="Weapons that were disabled when it fell.",
        )
        for casualty in lost
        if isinstance(casualty.model, Titan)
    }


def _ask_about_the_fallen(game: Knights, ask: Ask, account: Account) -> None:
    blows = {
        commander.id: Pick(
            f"blow/{commander.id}",
            f"What felled {game.name_of(commander)}?",
            BLOWS,
            default=BLOWS[0],
            hint="They escape on 3+, or on 5+ from a Critical hit.",
        )
        for banner in account.banners
        if account.lost_leader(banner) and (commander := game.roster.commander_of(banner))
    }
    wrecks = [u for u in account.fielded if account.destroyed(u) and game.roster.crew_of(u)]
    crews = [
        YesNo(f"crew/{t.id}", f"Did the crew of {game.name_of(t)} live?", default=True)
        for t in wrecks
    ]
    # Asked here to save a screen. `salvage` reads the answers.
    weapons = disabled_questions(account.lost if account.may_salvage else [])
    ask.form("The fallen", *blows.values(), *crews, *weapons.values())
    account.blows = {id: ask[question] for id, question in blows.items()}
    account.crews_alive = [titan for titan, lived in zip(wrecks, crews, strict=True) if ask[lived]]
