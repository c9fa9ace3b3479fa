"""Requisition Points: gaining them, gifting them, and the window in which they are spent."""

from rules.common.forces.supply import gain_rp, spend_rp
from rules.common.steps import check_reported
from rules.engine.ask import Ask
from rules.engine.log import Log
from rules.engine.questions import Number, Pick
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, do, report
from rules.games.heresy.data.models import Heresy, listed_with, tagged


def window_open(game: Heresy) -> bool:
    """Whether RP can be spent now.

    The window opens with founding, a new Chapter or a declared last battle, and shuts with the
    report of the next battle. From its muster on, the roster's commitment stops all spending.
    """
    registry, chapter = game.roster, game.state.number
    return registry.chapter_fought < chapter or registry.chapter_finished == chapter


def may_declare(game: Heresy) -> bool:
    return not (window_open(game) or game.roster.has_declared(game.state.number))


def check_window(game: Heresy, what: str) -> None:
    if window_open(game) or game.stays_bought:
        return
    rule = "RP are spent at the start of a Chapter and your battles in this one have begun"
    if not may_declare(game):
        raise Refusal(f"{rule}, so leave {what} until the next.")
    way_on = Button("My last battle is played", do("last-battle"))
    if waiting := game.unreported:
        way_on = Button(f"Report battle {waiting[0].number}", report(waiting[0].number))
    raise Refusal(f"{rule}, so leave {what} until the last of them is played.", way_on)


def last_battle(game: Heresy, ask: Ask, log: Log) -> None:
    registry, chapter = game.roster, game.state
    if window_open(game):
        raise Refusal("Your RP window is already open, so spend with /heresy requisition.")
    if not may_declare(game):
        raise Refusal("A last battle is declared once a Chapter, so wait for the next.")
    check_reported(game)
    registry.chapter_finished = chapter.number
    log.line(f"{game.name_of(registry)} has played its last battle of Chapter {chapter.number}.")
    log.line("It may spend RP until its first battle of the next.")
    log.offers.append(Button("Requisition", do("requisition"), "primary"))


def _expire_new_rp(game: Heresy, log: Log) -> None:
    """New RP can be gifted only until the next purchase or gain."""
    registry = game.roster
    if registry.over_cap:
        log.line(f"{registry.over_cap} RP lost at the cap, and never gifted")
    registry.new_rp = registry.over_cap = 0


def pay(game: Heresy, log: Log, what: str, cost: int) -> None:
    spend_rp(game, log, what, cost)
    _expire_new_rp(game, log)


def pay_for_fruit(game: Heresy, log: Log, what: str, usual_cost: int) -> None:
    """A Fruit of Victory costs the battle's own RP, even one that the cap kept out."""
    registry, fruit = game.roster, f"{what} (Fruit of Victory)"
    if registry.over_cap:
        registry.over_cap -= 1
        log.line(f"{fruit}: the battle's RP, {registry.rp} left")
    else:
        spend_rp(game, log, fruit, 1)
    registry.new_rp, registry.fruit = max(0, registry.new_rp - 1), ""


def receive(game: Heresy, amount: int, log: Log) -> None:
    registry, cap = game.roster, game.settings.rp_cap
    _expire_new_rp(game, log)
    registry.new_rp, registry.over_cap = amount, gain_rp(registry, amount, cap)
    log.line(f"Now {registry.rp_text}")
    if registry.over_cap:
        log.line(f"{registry.over_cap} over the cap of {cap}: lost unless gifted")
        log.news(f"{registry.over_cap} RP lost at the cap, unless gifted")


def grant_rp(game: Heresy, amount: int, log: Log) -> None:
    log.line(f"+{amount} RP")
    receive(game, amount, log)


def can_gift(game: Heresy) -> bool:
    """Whether there are new RP, and another player's Company of its Allegiance to take them."""
    registry = game.roster
    allies = listed_with(game, registry.allegiance) if registry.giftable > 0 else ()
    return not all(ally.shares_player_with(registry) for ally in allies)


def gift(game: Heresy, ask: Ask, log: Log) -> None:
    registry, cap = game.roster, game.settings.rp_cap
    if registry.giftable <= 0:
        raise Refusal("Only newly gained RP can be gifted, so offer it after your next battle.")
    allies = tagged(game, registry.allegiance)
    friends = [other for other in allies if not other.shares_player_with(registry)]
    if not friends and len(allies) > 1:
        raise Refusal("RP can't pass between one player's Companies, so keep yours.")
    if not friends:
        raise Refusal(
            "RP can be gifted only within an Allegiance and no other Company is "
            f"{registry.allegiance}, so keep yours."
        )
    friend = ask.one("Gift RP", Pick("to", "To whom?", friends, describe=lambda r: r.rp_text))
    room, name = cap - friend.rp, game.name_of(friend)
    if room <= 0:
        raise Refusal(f"{name} has {friend.rp} RP and the cap is {cap}, so it can't take a gift.")
    hint = f"{name} has {friend.rp} RP, and the cap is {cap}."
    high, usual = min(registry.giftable, room), registry.over_cap or 1
    how_many = Number("amount", "How many?", low=1, high=high, default=usual, hint=hint)
    amount = ask.one("Gift RP", how_many)
    spare = min(amount, registry.over_cap)
    registry.over_cap -= spare
    registry.rp -= amount - spare
    registry.new_rp -= amount
    if not registry.new_rp:
        registry.fruit = ""  # It could only be bought with the RP just given away.
    friend.rp += amount
    log.line(f"{game.name_of(registry)} gives {amount} RP, and has {registry.rp}.")
    log.roster(friend, f"+{amount} RP, now {friend.rp}")
    log.pings.append(friend.player)
