"""Who becomes a Seneschal after a battle: one at most, by the first route that applies."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from rules.common.choices import choosing
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Option, Pick
from rules.games.knights.data.models import Commander, Knights
from rules.games.knights.data.tables import GREEN, MOST_SENESCHALS, TESTED, Level
from rules.games.knights.data.units import Banner
from rules.games.knights.report.account import Account
from rules.games.knights.roster import commanders

_NOBODY = Option("nobody", "Nobody")
_NONE_LIVED = Option("none", "No High Scion survived")


@dataclass(frozen=True, slots=True)
class Heir:
    banner: Banner
    level: Level
    why: str


def succeed(game: Knights, ask: Ask, log: Log, account: Account) -> None:
    """Appoint any heir, after the dead have left."""
    if not (heir := _find_heir(game, ask, account)):
        return
    if ask.first_throw("quality") or ask.entered("commander"):
        # Formats 1 and 2 kept an heir's name and dice with the report, where they have to stay.
        name, table = commanders.ask_name_and_table(game, ask, "quality")
        quality = commanders.roll_quality(ask, "quality", table, name)
        commander = Commander(id=game.roster.new_id(), name=name, quality=quality)
    else:
        commander = _new_seneschal(game, ask, heir.banner)
    commander.xp = heir.level.xp
    commanders.appoint(game.roster, log, commander, heir.banner)
    log.award(commander, game.occasion, commander.xp, [heir.why])
    log.unit(commander, heir.why)
    log.news(f"👑 {commander.name} rises to Seneschal")


def _next_heir(game: Knights, banner: Banner) -> str:
    """The key of a Banner's next heir."""
    keys = (f"heir/{banner.id}/{number}" for number in count())
    return next(key for key in keys if key not in game.roster.heirs)


def _new_seneschal(game: Knights, ask: Ask, banner: Banner) -> Commander:
    """A report keeps the heir that it had. One that had none takes the Banner's next."""
    key = ask.on_the_day("heir", _next_heir(game, banner))
    if key in game.roster.heirs:  # A correction has had them rise in an earlier battle.
        key = _next_heir(game, banner)
    game.roster.heirs.append(key)
    with choosing(game, ask, key):
        here = str(game.battle_number)
        first_rose_in = ask.on_the_day(f"{key}/battle", here)
        # The dice go by the battle, or picking another Banner would be a way to roll again.
        dice = f"quality/{first_rose_in}"
        name, table = commanders.ask_name_and_table(game, ask, dice, f"{key}/name")
        quality = commanders.roll_quality(ask, dice, table, name, keep="roster")
        id = ask.on_the_day(f"{key}/id", game.roster.new_id(key) if first_rose_in == here else "")
        ask.chosen[key] = name
    return Commander(id=id, name=name, quality=quality)


def _with_an_heir_waiting(game: Knights, ask: Ask, banners: Iterable[Banner]) -> Banner | None:
    """In a correction, the Banner of this report's own heir, or else of one with no report."""
    waiting = [b for b in banners if ask.earlier(f"{_next_heir(game, b)}/id")]
    own = [b for b in waiting if _next_heir(game, b) == ask.earlier("heir")]
    return next(iter(own or waiting), None)


def _find_heir(game: Knights, ask: Ask, account: Account) -> Heir | None:
    roster = game.roster
    if len(roster.seneschals) >= MOST_SENESCHALS:
        return None
    survivors = [b for b in account.banners if not b.freeblade and not account.destroyed(b)]
    scions = _high_scions(account, survivors)
    # Only the force that fought counts here, so a Seneschal at home or in reserve does not.
    seneschal_left = any(commander in roster.seneschals for commander in account.commanders)

    commanding = account.force.commander
    if not commanding and not account.led and scions:
        commanding = _ask_stand_in(game, ask, account).id
    if commanded := next((banner for banner in scions if banner.id == commanding), None):
        return Heir(commanded, TESTED, "Commanded and survived")

    if scions:
        chosen = _ask_who_ascends(game, ask, account, scions, seneschal_left=seneschal_left)
        for banner in scions:
            if banner.id == chosen.id:
                return Heir(banner, TESTED, "Ascended from High Scion")
        if chosen is _NOBODY:
            return None

    free = [banner for banner in survivors if not roster.commander_of(banner)]
    if free and not seneschal_left:
        label = "Which Banner provides a Seneschal?"
        hint = "The force that fought has no Seneschal or High Scion left."
        # A High King who has just escaped will probably go back to their own.
        escaped = any(commander in roster.commanders for commander in account.commanders)
        likely = min(free, key=lambda banner: escaped and banner.id in account.led)
        usual = _with_an_heir_waiting(game, ask, free) or likely
        question = Pick("provides", label, free, default=usual, hint=hint)
        return Heir(ask.one("Succession", question), GREEN, "No Seneschal or High Scion was left")
    return None


def _high_scions(account: Account, survivors: list[Banner]) -> list[Banner]:
    """The Banners whose High Scion survived."""
    # Without a muster the Lances are unknown, so any Banner's leader may have been a High Scion.
    known = {lance.high_scion for lance in account.force.lances}
    return [
        banner
        for banner in survivors
        if banner.id not in account.led
        and not account.lost_leader(banner)
        and (banner.id in known or not known)
    ]


def _ask_who_ascends(
    game: Knights, ask: Ask, account: Account, scions: list[Banner], *, seneschal_left: bool
) -> Option:
    options = [*(Option(banner.id, game.name_of(banner)) for banner in scions), _NOBODY]
    if not account.force.lances and not seneschal_left:
        options.append(_NONE_LIVED)
    label = "Does a surviving High Scion ascend?"
    hint = "Pick their Banner. They become a Tested Seneschal."
    waiting = _with_an_heir_waiting(game, ask, scions)
    usual = options[scions.index(waiting)] if waiting else _NOBODY
    return ask.one("Succession", Pick("ascends", label, options, default=usual, hint=hint))


def _ask_stand_in(game: Knights, ask: Ask, account: Account) -> Banner:
    last = min(account.banners, key=lambda b: b.id != game.roster.last_force.commander)
    usual = _with_an_heir_waiting(game, ask, account.banners) or last
    label, hint = "Whose High Scion commanded?", "If they survived, they become a Seneschal."
    return ask.one("Succession", Pick("stand-in", label, account.banners, default=usual, hint=hint))
