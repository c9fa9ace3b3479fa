"""Spending the Armoury: new Banners and Titans, replacement Knights and repairs."""

from rules.campaign import commitment
from rules.common.steps import check_changed, log_change, pick_unit
from rules.engine import limits
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Many, Maybe, Number, Option, Pick, Text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, do
from rules.engine.text import count, dotted, fold, tidy
from rules.games.knights.data import catalogue
from rules.games.knights.data.catalogue import BATTLE_STANDARD, BannerType, TitanClass
from rules.games.knights.data.descriptions import by_weapons, itemised, summary
from rules.games.knights.data.models import Crew, Household, Knights
from rules.games.knights.data.tables import BANNERS_A_TITAN
from rules.games.knights.data.units import Banner, Titan
from rules.games.knights.roster import armoury, outfitting
from rules.games.knights.roster.commanders import may_nominate
from rules.games.knights.roster.outfitting import OVERWRITE, REARM

_FREEBLADES = Option("freeblade", "Freeblades", "No Seneschal, and no place in a Lance")
_MIXED = Option(REARM.id, "Arm each Knight separately")
_DIFFERENT = Option(REARM.id, "Different weapons")
_STANDARD = Option("standard", BATTLE_STANDARD.name, f"+{BATTLE_STANDARD.cost} pts")


def too_many_titans(roster: Household, adding: int = 0) -> bool:
    allowed = len(roster.banners) // BANNERS_A_TITAN
    return roster.founding and not roster.legion and len(roster.titans) + adding > allowed


def add(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    on_sale = catalogue.TITAN_CLASSES if roster.legion else catalogue.CATALOGUE
    which = Pick("type", "Buy what?", on_sale, describe=catalogue.describe)
    kind = ask.one("Buy", which, intro=[Block(lines=[armoury.balance_text(roster)])])
    name = Text("name", "Name", default=roster.unused_name(kind.name, roster.units))
    unit: Banner | Titan
    if isinstance(kind, BannerType):
        unit = _new_banner(roster, ask, kind, name)
        roster.banners.append(unit)
    else:
        unit = _new_titan(game, ask, kind, name)
        roster.titans.append(unit)
    for line in (summary(unit), *itemised(unit)):
        log.unit(unit, line)
    _flag_overwritten_cost(log, unit, unit.cost, outfitting.catalogue_cost(unit))
    armoury.pay(game, log, unit.name, unit.cost, [f"Bought: {summary(unit)}"])
    # Whoever is in reserve stays there until the battle is reported.
    committed = bool(commitment.holding(game))
    if isinstance(unit, Titan):
        choose_crew(roster, ask, log, unit, from_reserve=not committed)
    armoury.log_balance(roster, log)
    log.summary = f"{unit.name}: {summary(unit)}"
    log.offers.append(Button("Buy another", do("add"), "primary"))
    if unit in roster.leaderless and not committed:
        waiting = [commander for commander in roster.commanders if not commander.unit]
        log.offers += [Button(f"Assign {game.name_of(c)}", do("assign", c.id)) for c in waiting]
        if may_nominate(roster):
            log.offers.append(Button("Give it a Seneschal", do("nominate", unit.id)))


def _flag_overwritten_cost(log: Log, unit: Banner | Titan, paid: int, listed: int) -> None:
    if paid != listed:
        log.unit(unit, f"Cost overwritten: the catalogue has {listed:,}")
        log.news(f"❗ Cost overwritten: the catalogue has {listed:,}")


def _new_banner(roster: Household, ask: Ask, kind: BannerType, name: Text) -> Banner:
    mixed = [_MIXED] if kind.options or len(kind.arms) > 1 else []
    called, size, arms, options, extras = ask.form(
        f"{kind.name} Banner",
        name,
        Number("size", "How many Knights?", low=kind.fewest, high=kind.most, default=kind.fewest),
        outfitting.arms_question("arms", "Weapons, for each Knight", kind),
        outfitting.options_question("options", "Options, for each Knight", kind.options),
        Many("extras", "Anything else?", [_FREEBLADES, _STANDARD, *mixed, OVERWRITE]),
    )
    leaders = [*options, BATTLE_STANDARD] if _STANDARD in extras else options
    banner = Banner(
        id=roster.new_id(),
        name=called,
        type=kind.name,
        scale=kind.scale,
        freeblade=_FREEBLADES in extras,
        knights=[
            outfitting.new_knight(kind, number, arms, leaders if number == 1 else options)
            for number in range(1, size + 1)
        ],
    )
    outfitting.customise(ask, banner, extras)
    return banner


def allied_legions(game: Knights) -> list[str]:
    allies = [r for r in game.rosters if r.legion and r.allegiance == game.roster.allegiance]
    return sorted({ally.house for ally in allies})


def _new_titan(game: Knights, ask: Ask, kind: TitanClass, name: Text) -> Titan:
    roster = game.roster
    if too_many_titans(roster, adding=1) and not game.stays_bought:
        short = BANNERS_A_TITAN * (len(roster.titans) + 1) - len(roster.banners)
        raise Refusal(
            f"A Household starts with one Titan for every {BANNERS_A_TITAN} Banners, "
            f"so buy {count(short, 'more Banner')} first."
        )
    mounts = outfitting.mount_questions(kind)
    legions = [roster.house] if roster.legion else allied_legions(game) or [""]
    legion = Pick("legion", "From which ally's Legion?", legions, default=legions[0])
    extras = Many("extras", "Anything else?", [OVERWRITE])
    ask.form(kind.name, name, *mounts, legion, extras)
    titan = Titan(
        id=roster.new_id(),
        name=ask[name],
        type=kind.name,
        scale=kind.scale,
        hull=kind.hull,
        weapons=outfitting.mounted(ask, mounts),
        legion=ask[legion],
    )
    outfitting.customise(ask, titan, ask[extras])
    return titan


def choose_crew(
    roster: Household, ask: Ask, log: Log, titan: Titan, *, from_reserve: bool = True
) -> None:
    reserve = [crew for crew in roster.crews if not crew.unit]
    who = Maybe(
        "crew",
        "Who crews it?",
        reserve,
        none="A new crew",
        describe=lambda crew: f"{crew.xp} XP",
        when=from_reserve,
    )
    if crew := ask.one(titan.name, who):
        log.unit(titan, f"Crew: {log.name_of(crew)}, {crew.xp} XP")
    else:
        crew = Crew(id=roster.new_id(), name=f"Crew of {titan.name}"[: limits.NAME])
        roster.crews.append(crew)
    if reserve and not from_reserve:
        log.unit(titan, "A new crew. One from reserve can be assigned after your report.")
    crew.unit = titan.id
    if titan.legion and not roster.legion:
        log.unit(titan, f"From {titan.legion}")


def _check_not_wiped_out(game: Knights) -> None:
    def named(units: list[Banner]) -> list[Banner]:
        typed = fold(tidy(game.subject))
        return [u for u in units if typed and (u.id == typed or typed in fold(u.name))]

    wrecked = named([unit for unit in game.roster.wrecked if isinstance(unit, Banner)])
    if wrecked and not named(game.roster.banners):
        raise Refusal(
            f"{wrecked[0].name} was wiped out, and only a Banner with a Knight left can be "
            "refilled, so buy a new one.",
            Button("Buy", do("add")),
        )


def refill(game: Knights, ask: Ask, log: Log) -> None:
    roster = game.roster
    _check_not_wiped_out(game)
    banners = [banner for banner in roster.banners if banner.losses or game.subject]
    none = "Only a Banner with losses and a Knight left can be refilled, so use /roster add."
    banner = pick_unit(game, ask, "Refill", banners, describe=summary, none=none)
    name = game.name_of(banner)
    if not banner.losses:
        raise Refusal(f"Refilling replaces losses, and {name} has none, so pick another.")
    which = Many(
        "knights",
        "Replace which Knights?",
        banner.losses,
        default=banner.losses,
        least=1,
        hint=armoury.balance_text(roster),
        describe=lambda knight: dotted(f"{knight.cost} pts", knight.gear),
    )
    changes = Many("extras", "Anything else?", [_DIFFERENT, OVERWRITE])
    knights, extras = ask.form(f"Refill {name}", which, changes)
    outfitting.customise(ask, banner, extras, knights)
    for knight in knights:
        knight.lost = False
    bought = [f"Refilled: {count(len(knights), 'Knight')}"]
    for line in [*bought, *by_weapons(knights)]:
        log.unit(banner, line)
    if banner.veteran:
        log.unit(banner, "Still Veteran")
    cost = sum(knight.cost for knight in knights)
    _flag_overwritten_cost(log, banner, cost, outfitting.catalogue_cost(banner, knights))
    armoury.pay(game, log, name, cost, bought)
    log.summary = f"{name}: {count(len(knights), 'Knight')} · {cost:,} pts"
    armoury.log_balance(roster, log)


def damage_question(key: str, label: str, titan: Titan) -> Text:
    hint = "Leave it blank if there is none."
    return Text(key, label, default=titan.damage, optional=True, hint=hint, limit=200)


def repair(game: Knights, ask: Ask, log: Log) -> None:
    """The Titan campaign rules are in another book, so the player gives the cost."""
    roster = game.roster
    none = "There is no Titan here to repair, so buy one with /roster add."
    titan = pick_unit(game, ask, "Repair", roster.titans, describe=lambda t: t.damage, none=none)
    price = Number("cost", "Cost of repairs", default=0, hint=armoury.balance_text(roster))
    remains = damage_question("damage", "Lasting damage that remains", titan)
    cost, damage = ask.form(game.name_of(titan), price, remains)
    log_change(log, titan, "Lasting damage", titan.damage, damage)
    titan.damage = damage
    armoury.pay(game, log, game.name_of(titan), cost, ["Repairs"])
    check_changed(log)
    armoury.log_balance(roster, log)
