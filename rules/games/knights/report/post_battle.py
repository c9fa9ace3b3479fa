"""After a battle: commanders, Veterans, succession, losses, salvage and income."""

from collections.abc import Sequence

from rules.campaign.documents import Fallen
from rules.common import latecomers
from rules.common.experience import Earned
from rules.engine.ask import Ask
from rules.engine.dice import D6
from rules.engine.log import Log
from rules.engine.questions import Maybe, Number
from rules.engine.sheets import Button, do
from rules.engine.text import count, dotted, listed, shortened, signed
from rules.games.knights.data.models import Commander, Household, Knights, Pilot
from rules.games.knights.data.tables import SURVIVAL_XP, Blow
from rules.games.knights.data.units import Banner, Knight, Unit
from rules.games.knights.report import salvage
from rules.games.knights.report.account import CREW_XP, DAMAGE, Account, ask_account
from rules.games.knights.report.succession import succeed
from rules.games.knights.roster import armoury
from rules.games.knights.roster.buying import damage_question

_VETERAN = "Now Veteran: 1 re-roll"
_MOST_NAMED = 3


def post_battle(game: Knights, ask: Ask, log: Log) -> None:
    roster, funds = game.roster, game.roster.armoury
    income = armoury.agreed(game.settings.income)
    account = ask_account(game, ask)
    latecomers.flag_latecomers(game, log, account.fielded)
    _update_titans(game, ask, log, account)
    wrecks = salvage.ask_wrecks(game, ask, account)
    if account.led and not account.force.commander and not account.commanders:
        log.line("A Seneschal was available and had to lead, but did not fight.")
        log.news("❗ No Seneschal led, though one could")

    escaped = _update_commanders(game, ask, log, account)
    _promote_veterans(log, account)

    # A new Seneschal is appointed after XP is earned, so has none for this battle.
    succeed(game, ask, log, account)

    _take_losses(game, log, account)
    for commander, banner in escaped:
        _rejoin(roster, ask, log, commander, banner)

    salvage.collect(game, log, account, wrecks)
    armoury.credit(roster, log, f"Income, battle {game.battle_number}", income)
    repairs = f"Repairs, battle {game.battle_number}"
    armoury.pay(game, log, repairs, account.repairs, question="repairs")
    armoury.log_balance(roster, log)
    log.summary = _summary(account, roster.armoury - funds)

    roster.battles += 1
    mustered = account.force.level is not None
    last = roster.last_force.model_copy(update={"units": account.force.units})
    roster.last_force = account.force if mustered else last
    if any(banner.losses for banner in roster.banners):
        log.offers.append(Button("Refill a Banner", do("refill")))
    log.offers.append(Button("Buy", do("add")))


def _summary(account: Account, points: int) -> str:
    knights = sum(isinstance(casualty.model, Knight) for casualty in account.lost)
    losses = f"{count(knights, 'Knight')} lost" if knights else ""
    return dotted(losses, f"Armoury {signed(points)}")


def _promote_veterans(log: Log, account: Account) -> None:
    survivors = [banner for banner in account.banners if not account.destroyed(banner)]
    risen = [banner for banner in survivors if not banner.veteran and banner.id not in account.led]
    for banner in risen:
        banner.veteran = True
        log.unit(banner, _VETERAN, plain=_VETERAN)
    if risen:
        few = len(risen) <= _MOST_NAMED
        names = listed(map(log.name_of, risen)) if few else count(len(risen), "Banner")
        log.news(f"⭐ Now Veteran: {names}")


def _update_commanders(
    game: Knights, ask: Ask, log: Log, account: Account
) -> list[tuple[Commander, Banner]]:
    """Roll escapes and award XP. Return each commander who escaped, with their old Banner."""
    roster, escaped = game.roster, []
    for banner in account.banners:
        if commander := roster.commander_of(banner):
            blow = account.blows.get(commander.id)
            if blow and not _escapes(ask, log, commander, blow):
                _add_to_fallen(game, commander, f"killed, with {commander.xp} XP,")
                continue
            _award_xp(game, log, commander, account.kills.get(commander.id, []))
            if blow:
                escaped.append((commander, banner))
                commander.unit = None
    return escaped


def _escapes(ask: Ask, log: Log, commander: Commander, blow: Blow) -> bool:
    def read(faces: Sequence[int]) -> str:
        return "Escapes" if faces[0] >= blow.escape else "Killed"

    name = log.name_of(commander)
    (face,) = ask.dice(
        f"escape/{commander.id}", D6, f"{name} · Escape on {blow.escape}+", read=read
    )
    lives = face >= blow.escape
    log.unit(commander, f"{blow.name}: rolled {face}, needing {blow.escape}+")
    log.unit(commander, "Escapes" if lives else f"Killed, and {commander.xp} XP with them")
    log.news(f"🪂 {name} escapes" if lives else f"💀 {name} is killed")
    return lives


def _award_xp(game: Knights, log: Log, commander: Commander, kills: Earned) -> None:
    earned, before = [(SURVIVAL_XP, "survived"), *kills], commander.level
    reasons = [f"+{xp} XP {why}" for xp, why in earned]
    total = sum(xp for xp, _ in earned)
    commander.xp += total
    level = before.name if commander.level is before else f"rises to {commander.level.name}"
    log.award(commander, game.occasion, total, reasons)
    for line in (*reasons, f"Now {commander.xp} XP, {level}"):
        log.unit(commander, line)
    if commander.level is not before:
        log.news(f"⭐ {game.name_of(commander)} is {commander.level.name}")


def _add_to_fallen(game: Knights, gone: Unit | Pilot, fate: str) -> None:
    game.roster.strike(gone)
    fate = f"{fate} in battle {game.battle_number}"
    game.roster.fallen.append(Fallen(name=gone.name, fate=fate, unit=gone.id))


def _update_titans(game: Knights, ask: Ask, log: Log, account: Account) -> None:
    """Crew XP and lasting damage follow the Titan campaign rules, so the player enters them."""
    crews = [
        (t, crew, Number(f"xp/{t.id}", f"Crew XP: {game.name_of(t)}", high=99, default=0))
        for t in [*account.standing_titans, *account.crews_alive]
        if CREW_XP in account.extras and (crew := game.roster.crew_of(t))
    ]
    damaged = [
        (titan, damage_question(f"damage/{titan.id}", f"Damage: {game.name_of(titan)}", titan))
        for titan in account.standing_titans
        if DAMAGE in account.extras
    ]
    ask.form("Titans", *(xp for _, _, xp in crews), *(damage for _, damage in damaged))
    for titan, crew, xp in crews:
        if ask[xp]:
            crew.xp += ask[xp]
            log.award(crew, game.occasion, ask[xp])
            log.unit(titan, f"Crew +{ask[xp]} XP, now {crew.xp}")
    for titan, damage in damaged:
        if ask[damage] != titan.damage:
            titan.damage = ask[damage]
            log.unit(titan, f"Lasting damage: {titan.damage or 'none'}")
            if titan.damage:
                log.news(f"🩹 {game.name_of(titan)}: {shortened(titan.damage, 40)}")


def _take_losses(game: Knights, log: Log, account: Account) -> None:
    roster = game.roster
    for unit in account.fielded:
        knights = [c.model for c in account.lost if c.unit is unit and isinstance(c.model, Knight)]
        if account.destroyed(unit):
            crew = roster.crew_of(unit)
            log.unit(unit, "Destroyed", plain="Destroyed")
            crewed = ", with its crew" if crew and unit not in account.crews_alive else ""
            log.news(f"💀 {game.name_of(unit)} is destroyed{crewed}")
            _add_to_fallen(game, unit, "destroyed")
            roster.keep_wreck(unit)
            if crew and unit in account.crews_alive:
                log.unit(unit, "Its crew lives, in reserve")
            elif crew:
                log.unit(unit, f"Its crew dies, with {crew.xp} XP")
                roster.strike(crew)
        elif knights:
            log.unit(unit, f"Lost {listed(knight.name for knight in knights)}")
            for knight in knights:
                knight.lost = True


def _rejoin(roster: Household, ask: Ask, log: Log, commander: Commander, own: Banner) -> None:
    key, label = f"joins/{commander.id}", f"Where does {log.name_of(commander)} go?"
    hint = "From reserve they can join a Banner later."
    question = Maybe(key, label, roster.leaderless, none="Reserve", default=own, hint=hint)
    banner = ask.one("Escaped", question)
    commander.unit = banner.id if banner else None
    log.unit(commander, f"Joins {log.name_of(banner)}" if banner else "Waits in reserve")
