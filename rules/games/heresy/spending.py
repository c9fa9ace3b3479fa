"""Requisition Points: gaining them, gifting them, and the window in which they are spent."""

from rules.common.forces import supply
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do
from rules.engine.text import dotted
from rules.games.heresy.models import Heresy


def window_open(game: Heresy) -> bool:
    """From founding, a new Chapter or a declared last battle, until the Chapter's first battle."""
    registry, chapter = game.roster, game.state.number
    under_way = (game.about(registry.id, battle.number).side for battle in game.unreported)
    if any(side.chapter == chapter for side in under_way):
        return False
    return registry.chapter_fought < chapter or registry.chapter_finished == chapter


def check_window(game: Heresy, what: str) -> None:
    if not window_open(game):
        raise Refusal(
            "RP are spent at the start of a Chapter and your battles in this one have begun, "
            f"so leave {what} until the last of them is played.",
            Button("My last battle is played", do("last-battle")),
        )


def last_battle(game: Heresy, ask: Ask, log: Log) -> None:
    registry, chapter = game.roster, game.state
    check_reported(game)
    if window_open(game):
        raise Refusal("Your RP window is already open, so spend with /heresy requisition.")
    registry.chapter_finished = chapter.number
    log.line(f"{registry.name} has played its last battle of Chapter {chapter.number}.")
    log.line("It may spend RP until its first battle of the next.")
    log.offers.append(Button("Requisition", do("requisition"), "primary"))


def pay(game: Heresy, log: Log, what: str, cost: int) -> None:
    registry = game.roster
    supply.spend_rp(registry, cost, what, log)
    registry.new_rp = registry.over_cap = 0


def pay_with_new_rp(game: Heresy, log: Log, what: str) -> None:
    """A Fruit of Victory costs the battle's own RP, even one that the cap kept out."""
    registry = game.roster
    if registry.over_cap:
        registry.over_cap -= 1
        log.line(f"{what}: the battle's RP, {registry.rp} left")
    else:
        supply.spend_rp(registry, 1, what, log)
    registry.new_rp, registry.fruit = max(0, registry.new_rp - 1), ""


def receive(game: Heresy, amount: int, log: Log) -> None:
    registry, cap = game.roster, game.settings.rp_cap
    registry.new_rp, registry.over_cap = amount, supply.gain_rp(registry, amount, cap)
    log.line(f"Now {registry.rp} RP")
    if registry.over_cap:
        log.line(f"{registry.over_cap} over the cap of {cap}: lost unless gifted")


def grant_rp(game: Heresy, amount: int, log: Log) -> None:
    log.line(f"+{amount} RP")
    receive(game, amount, log)


def can_gift(game: Heresy) -> bool:
    """Whether there are new RP, and a Company of the same Allegiance to take them."""
    registry = game.roster
    return bool(registry.new_rp) and any(
        other is not registry and other.allegiance == registry.allegiance for other in game.rosters
    )


def gift(game: Heresy, ask: Ask, log: Log) -> None:
    registry, cap = game.roster, game.settings.rp_cap
    most = min(registry.new_rp, registry.rp + registry.over_cap)
    if not most:
        raise Refusal("Only newly gained RP can be gifted, so offer it after your next battle.")
    others = [other for other in game.rosters if other is not registry]
    others.sort(key=lambda other: other.allegiance != registry.allegiance)
    if not others:
        raise Refusal("No other Company has joined, so keep your RP.")
    friend, amount = ask.form(
        "Gift RP",
        Pick("to", "To whom?", others, describe=lambda r: dotted(r.allegiance, f"{r.rp} RP")),
        Number("amount", "How many?", low=1, high=most, default=registry.over_cap or 1),
    )
    if friend.allegiance != registry.allegiance:
        raise Refusal(
            f"RP can be gifted only within an Allegiance and {friend.name} is "
            f"{friend.allegiance}, so pick a Company that is {registry.allegiance}."
        )
    if friend.rp + amount > cap:
        raise Refusal(f"{friend.name} has {friend.rp} RP and the cap is {cap}, so gift less.")
    spare = min(amount, registry.over_cap)
    registry.over_cap -= spare
    registry.rp -= amount - spare
    registry.new_rp -= amount
    if not registry.new_rp:
        registry.fruit = ""  # It could only be bought with the RP just given away.
    friend.rp += amount
    log.line(f"{registry.name} gives {amount} RP, and has {registry.rp}.")
    log.roster(friend, f"+{amount} RP, now {friend.rp}")
    log.pings.append(friend.player)
