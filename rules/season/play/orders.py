"""Orders: claims that are sealed until an organiser reveals them all.

Nothing that an order says may reach a document, a note or another person's refusal before then.
"""

from collections.abc import Mapping

from rules.campaign.documents import Listing
from rules.campaign.game import AnyGame
from rules.campaign.system import Action, AnyAction, Scope
from rules.engine.ask import Ask, Secret
from rules.engine.log import Log
from rules.engine.questions import Option, Pick, YesNo
from rules.engine.refusal import Refusal
from rules.engine.sheets import Block, Button, Target, do
from rules.engine.text import count, dotted
from rules.season.ledger import current
from rules.season.ledger.gain_text import handover_text, log_gains
from rules.season.ledger.records import Reveal, Revealed
from rules.season.packs import asking
from rules.season.packs.models import Pack
from rules.season.packs.preview import first_few
from rules.season.play.joining import ask_alliance
from rules.season.play.purse import pay_currency
from rules.season.play.questions import worded
from rules.season.play.resolving import Intent, Resolution, on_the_map, terms

GIVE_ORDERS = Button("Orders", do("order"))
REVEAL_ORDERS = Button("Reveal orders", do("reveal-orders"))
_ANOTHER = Option("", "Give another order")
_REPLACE, _WITHDRAW = "replace ", "withdraw "
_MOST_HELD = 10
_WOULD_FAIL = "❗ Your sealed order would then fail"
_YOURS = "Only you can see this. /campaign order changes it until the reveal."


def on_offer(game: AnyGame) -> list[str]:
    """The orders that can be given now. A phase takes none after its reveal."""
    pack, phase = current.pack(game), current.season(game).phase
    names = asking.open_in(pack, phase, pack.orders) if pack else []
    return names if names and current.seals(game).revealed_in != phase else []


def yet_to_give(game: AnyGame) -> list[Listing]:
    return [army for army in game.directory.active if owes_one(game, army.id)]


def owes_one(game: AnyGame, army: int) -> bool:
    """Whether an order is awaited from an army. One from any army of its player's will do."""
    return bool(on_offer(game)) and not _sealed_by_player(game, army)


def _sealed_by_player(game: AnyGame, army: int) -> dict[str, int]:
    """By name, the roster of each order that an army's player has sealed."""
    sealed, directory = current.seals(game).rosters, game.directory
    own = {army, *(one.id for one in directory.armies_of(directory.rosters[army].owner))}
    return {name: roster for name, roster in sealed.items() if roster in own}


def _intent(secret: Secret) -> Intent:
    return Intent.model_validate_json(secret.value or "")


def _wording(pack: Pack, intent: Intent) -> str:
    return dotted(intent.name, *worded(pack, intent.answers))


def _failure(refusal: Refusal) -> str:
    return str(refusal.sentence).rsplit(", so ", 1)[0]


def _tried(
    game: AnyGame, pack: Pack, own: Mapping[str, Secret]
) -> tuple[Resolution, dict[str, str]]:
    """A player's orders as if revealed now, and by name why any of them would fail.

    Only their own are counted, of all their armies, or a failure would tell of a team-mate's.
    """
    resolution, failures = Resolution(game, pack, game.permanent.positions + 1), {}
    for name, army in _sealed_by_player(game, game.roster_id).items():
        try:
            resolution.add(army, _intent(own[name]))
        except Refusal as refusal:
            failures[name] = _failure(refusal)
    return resolution, failures


def broken_by(was: AnyGame, now: AnyGame, own: Mapping[str, Secret]) -> list[Block]:
    """Warn a player of each of their sealed orders that a change of theirs would make fail."""
    old, new = current.pack(was), current.pack(now)
    if not (old and new and (failing := _tried(now, new, own)[1])):
        return []
    already = _tried(was, old, own)[1]
    return [
        Block(_WOULD_FAIL, [_wording(new, _intent(own[name])), f"{why}."], _YOURS)
        for name, why in failing.items()
        if name not in already
    ]


def _which_goes(game: AnyGame, ask: Ask, pack: Pack, held: dict[str, Intent]) -> str:
    """What the player wants done with the orders that they hold: nothing, or one to go."""
    ways = [_ANOTHER] if on_offer(game) and len(held) < _MOST_HELD else []
    for number, name in enumerate(held, 1):
        which = f"order {number}" if len(held) > 1 else "it"
        ways += [Option(_REPLACE + name, f"Replace {which}")] if on_offer(game) else []
        ways.append(Option(_WITHDRAW + name, f"Withdraw {which}"))
    lines, (_, failures) = [], _tried(game, pack, ask.secrets)
    for number, (name, intent) in enumerate(held.items(), 1):
        lines.append(f"{number}. {_wording(pack, intent)}")
        if name in failures:
            lines.append(f"❗ As things stand, it will fail. {failures[name]}.")
    return ask.one("Your orders", Pick("way", "What now?", ways), intro=[Block(lines=lines)]).id


def give(game: AnyGame, ask: Ask, log: Log) -> None:
    if game.player.id != game.actor:
        raise Refusal(f"An order is secret, so {game.player.name} has to give it.")
    pack, seals, names = current.pack(game), current.seals(game), on_offer(game)
    held = {n: _intent(ask.secrets[n]) for n, r in seals.rosters.items() if r == game.roster_id}
    if pack is None or not (names or held):
        if seals.revealed_in == current.season(game).phase:
            raise Refusal("This phase's orders are revealed, so give yours in the next one.")
        raise Refusal("No order can be given just now, so see Rules under /campaign show.")
    way, whose = _which_goes(game, ask, pack, held), game.directory.names[game.roster_id]
    if going := way.partition(" ")[2]:
        del seals.rosters[going]
        log.private.append(Block("Withdrawn", [_wording(pack, held.pop(going))]))
    if way.startswith(_WITHDRAW):
        log.line(f"{whose} withdraws an order.")
        return
    phase = current.phase_number(game)
    name = ask.one("Order", Pick("order", "Order what?", names), intro=terms(game, pack, names))
    ask_alliance(game, ask, log)
    resolution, _ = _tried(game, pack, ask.secrets)
    intent = resolution.ask_for(ask, name)
    resolution.add(game.roster_id, intent)
    seals.made, seals.phase = seals.made + 1, phase
    secret = f"order/{seals.made}"
    seals.rosters[secret] = game.roster_id
    ask.seal(secret, "Order", intent.model_dump_json(exclude_defaults=True))
    log.line(f"{whose} replaces an order." if going else f"{whose} seals an order.")
    does = [line for block in terms(game, pack, [name]) for line in block.lines]
    log.private += [Block("🔒 Your order", [_wording(pack, intent)], _YOURS), Block(lines=does)]
    log.buttons.append(GIVE_ORDERS)


def _resolved(game: AnyGame, ask: Ask, pack: Pack, position: int) -> Reveal:
    seals, resolution, orders = current.seals(game), Resolution(game, pack, position), []
    for name, roster in seals.rosters.items():
        secret = ask.secrets[name]
        intent, proof = _intent(secret), [f"Sealed as {secret.value}", secret.proof]
        order = Revealed(roster=roster, wording=_wording(pack, intent), proof=proof)
        try:
            if game.directory.rosters[roster].retired:
                raise Refusal("Its roster has retired.")
            order.claim = resolution.add(roster, intent)
        except Refusal as refusal:
            order.failure = _failure(refusal).replace(" and you ", " and they ")
        orders.append(order)
    resolution.arrange_battles()
    seals.rosters, seals.revealed_in = {}, current.phase_number(game)
    return Reveal(orders=orders)


def _is_ready(game: AnyGame, ask: Ask) -> bool:
    """The one screen before a reveal tells only what everyone knows: who has given an order."""
    sealed = current.seals(game).rosters
    if not sealed:
        raise Refusal("No order is sealed, so there is nothing to reveal.")
    missing = first_few([game.name_of(roster) for roster in yet_to_give(game)])
    lines = [f"{count(len(sealed), 'order')} sealed.", missing and f"None yet from {missing}."]
    intro = Block(lines=lines, small="This can't be undone, and the phase takes no more orders.")
    ready = YesNo("reveal", "Post them all now?", yes="Reveal", no="Not yet")
    return ask.one("Reveal the orders", ready, intro=[intro])


def reveal(game: AnyGame, ask: Ask, log: Log) -> None:
    """A correction runs it again only to pay its currency, with the orders as they came out."""
    pack = current.pack(game)
    if pack is None:
        raise Refusal("No order is sealed, so there is nothing to reveal.")
    revealed = game.attached(Reveal) if game.replaying else None
    if revealed is None and not _is_ready(game, ask):
        log.private.append(Block(lines=["They stay sealed."]))
        return
    position = current.next_position(game)
    revealed = revealed or _resolved(game, ask, pack, position)
    current.record_deed(game, revealed, position=position)
    names, news = game.directory.names, []
    for order in revealed.orders:
        log.news(f"{names[order.roster]}: {order.wording}")
        if order.claim:
            outcome = on_the_map(pack, order.claim)
            news += outcome
        else:
            outcome = [f"❗ It fails: {order.failure}"]
            log.headlines += outcome
        for line in [order.wording, *outcome, *order.proof]:
            log.roster(game.directory.rosters[order.roster], line)
    pay_currency(game, log, [paid for claim in revealed.claims for paid in claim.paid])
    ledger = current.ledger(game)
    log_gains(game, log, ledger, [position])
    news += [handover_text(ledger, one) for one in ledger.changed_hands(position=position)]
    log.summary = f"{count(len(revealed.orders), 'order')}. Details has the proof of each."
    log.public.append(Block(lines=[*dict.fromkeys(news)]))
    if pack.places:
        log.buttons += [Button("My games", Target("campaign")), Button("Map", Target("map"))]


ORDER: AnyAction = Action(
    "order",
    "Order",
    give,
    undoable=False,
    why_final="has no undo, so give, replace or withdraw one with /campaign order until the reveal",
    while_committed=True,
)
REVEAL: AnyAction = Action(
    "reveal-orders",
    "The orders are revealed",
    reveal,
    Scope.CAMPAIGN,
    organiser=True,
    confirm=False,
    undoable=False,
    why_final="is final because all have seen them, so drop an attack with /organiser settle",
)
