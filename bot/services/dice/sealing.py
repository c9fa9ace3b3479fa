"""Secrets: sealed in public, kept apart, and revealed with their proof."""

from collections.abc import Iterable, Sequence

from bot.services.core.open_campaign import OpenCampaign
from bot.services.dice import fairness, rolling
from bot.services.dice.messages import DiceThread
from bot.services.saving import outbox
from rules.battle.model import Battle
from rules.battle.secrets import may_be_for
from rules.campaign.game import AnyGame, is_erased
from rules.campaign.system import AnyAction
from rules.engine.ask import Secret
from rules.engine.sheets import Block
from rules.season.ledger import current
from rules.season.play import orders
from storage import secrets


def _proof(secret: secrets.SecretRow, owner: int) -> str:
    if is_erased(owner):
        return f"Seal {secret.seal} · its owner has been erased, so it can't be checked"
    return f"Seal {secret.seal} · salt {secret.key} · owner {owner}"


def _sealed_choice(game: AnyGame, value: str) -> tuple[str, str]:
    """A new salt, and the seal that it gives the player's choice."""
    salt = fairness.new_seed().hex()[:32]
    return salt, fairness.choice_seal(salt, game.roster.owner, value)


def _as_seen(held: Iterable[secrets.SecretRow], *, own: bool) -> dict[str, Secret]:
    return {s.name: Secret(s.name, s.label, s.value if own else s.public_value) for s in held}


async def visible(opened: OpenCampaign, game: AnyGame) -> dict[str, Secret]:
    """A roster's secrets. Until the reveal their values are its player's alone."""
    held = await secrets.of_battle(opened.sql, opened.id, game.battle_number, game.roster_id)
    return _as_seen(held, own=game.player.id == opened.actor.person.id)


async def revealed(opened: OpenCampaign, battle: int, roster: int) -> dict[str, Secret]:
    return _as_seen(await secrets.of_battle(opened.sql, opened.id, battle, roster), own=False)


async def rolls_of(opened: OpenCampaign, roster: int) -> list[secrets.SecretRow]:
    """A roster's secrets, in a game in which one can be rolled before its battle is opened."""
    if not opened.system.has_secret_rolls:
        return []
    return await secrets.of_roster(opened.sql, opened.id, roster)


async def waiting(
    opened: OpenCampaign, roster: int, battle: Battle | None
) -> list[secrets.SecretRow]:
    return may_be_for(battle, await rolls_of(opened, roster))


def kept_for_later(label: str) -> str:
    return f"🔒 {label}: kept for a later game"


async def on_offer(opened: OpenCampaign, game: AnyGame) -> dict[str, Secret]:
    """The waiting secrets that a player may say were for this battle."""
    return _as_seen(await waiting(opened, game.roster_id, game.battle), own=True)


async def seal(
    opened: OpenCampaign, game: AnyGame, thread: DiceThread, sealed: Sequence[Secret], seed: bytes
) -> None:
    for secret in sealed:
        assert secret.value is not None
        if secret.throw:
            spent = await rolling.spend(
                opened.request, opened.sql, opened.id, seed, [secret.throw], hidden=True
            )
            key, mark = seed.hex(), fairness.seal(seed)
        else:
            spent, (key, mark) = None, _sealed_choice(game, secret.value)
        place = (game.battle_number, game.roster_id, secret.name)
        roll, now = spent and spent.number, game.now.timestamp()
        row = secrets.SecretRow(*place, secret.label, secret.value, mark, key, roll, sealed_at=now)
        await secrets.add(opened.sql, opened.id, row)
        battle = f"battle {game.battle_number}" if game.battle_number else "their next battle"
        line = f"{game.player.name} has sealed it for {battle}."
        blocks = [Block(f"🔒 {secret.label}", [line], f"Seal {mark}")]
        if spent:
            blocks.append(Block(small=spent.small_print))
        await thread.add(blocks, seal=spent.next_seal if spent else "")
    if sealed and game.battle_number:
        await outbox.redraw(opened, game.battle_number)


async def reveal(opened: OpenCampaign, game: AnyGame) -> list[Block]:
    """Open a roster's secrets for this battle, and give the blocks that prove them."""
    blocks = []
    held = await secrets.of_battle(opened.sql, opened.id, game.battle_number, game.roster_id)
    for secret in held:
        if not secret.revealed:
            await secrets.reveal(opened.sql, opened.actor.server, opened.id, secret)
            proof = (
                f"Check it with /roll verify {secret.roll}"
                if secret.roll
                else _proof(secret, (await opened.roster(game.roster_id)).owner)
            )
            blocks.append(Block(f"🔓 {secret.label}", [secret.value], proof))
    return blocks


async def orders_for(opened: OpenCampaign, action: AnyAction, game: AnyGame) -> dict[str, Secret]:
    """The sealed orders that an action reads: all for the reveal, and a player's own for theirs."""
    if action is orders.REVEAL:
        return await _orders(opened, game, 0)
    return await _own_orders(opened, game) if action is orders.ORDER else {}


async def orders_broken_by(opened: OpenCampaign, game: AnyGame) -> list[Block]:
    """Private warnings, if what a run has changed would make its player's own orders fail."""
    pack = current.pack(game)
    own = await _own_orders(opened, game) if pack and pack.orders else {}

    def warnings() -> list[Block]:
        was, now = opened.game(), opened.game_with(game.copies.changes())
        return orders.broken_by(was.about(game.roster_id), now.about(game.roster_id), own)

    return await opened.read(warnings) if own else []


async def _own_orders(opened: OpenCampaign, game: AnyGame) -> dict[str, Secret]:
    """Someone who acts for a player sees none of theirs."""
    listed = await opened.read(lambda: game.directory.rosters.get(game.roster_id))
    is_own = listed and listed.player == opened.actor.person.id
    return await _orders(opened, game, opened.actor.person.id) if is_own else {}


async def _orders(opened: OpenCampaign, game: AnyGame, player: int) -> dict[str, Secret]:
    """The sealed orders of the armies that one person runs or, with 0, everyone's."""
    held = await secrets.of_battle(opened.sql, opened.id, secrets.ORDERS)
    listed = await opened.read(lambda: game.directory.rosters)
    return {
        s.name: Secret(s.name, s.label, s.value, proof=_proof(s, listed[s.roster].owner))
        for s in held
        if player in (0, listed[s.roster].player)
    }


async def settle_orders(
    opened: OpenCampaign, game: AnyGame, sealed: Sequence[Secret]
) -> list[Block]:
    """Keep just the orders that a run has left sealed, and give the seals of the new ones."""
    blocks = []
    for secret in sealed:
        assert secret.value is not None
        salt, mark = _sealed_choice(game, secret.value)
        place = (secrets.ORDERS, game.roster_id, secret.name)
        row = secrets.SecretRow(*place, secret.label, secret.value, mark, salt)
        await secrets.add(opened.sql, opened.id, row._replace(sealed_at=game.now.timestamp()))
        blocks.append(Block(small=f"🔒 Seal {mark}"))
    still_sealed = await opened.read(lambda: current.seals(game).rosters)
    await secrets.forget_orders(opened.sql, opened.id, but=still_sealed)
    return blocks
