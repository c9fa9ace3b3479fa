"""Secrets: sealed in public, kept apart, and revealed with their proof."""

from collections.abc import Iterable, Sequence

from bot.services.core.open_campaign import OpenCampaign
from bot.services.dice import fairness
from bot.services.dice.messages import DiceThread
from bot.services.dice.rolling import Roller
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
    if secret.roll:
        return f"Check it with /roll verify {secret.roll}"
    if is_erased(owner):
        return f"Seal {secret.seal} · its owner has been erased, so it can't be checked"
    return f"Seal {secret.seal} · salt {secret.key} · owner {owner}"


def _as_kept(game: AnyGame, battle: int, secret: Secret) -> secrets.SecretRow:
    """A secret of `game.roster`, with a new salt and the seal that this gives it."""
    assert secret.value is not None
    salt = fairness.new_seed().hex()[:32]
    mark = fairness.choice_seal(salt, game.roster.owner, secret.value)
    kept = (secret.name, secret.label, secret.value, mark, salt)
    return secrets.SecretRow(battle, game.roster_id, *kept, sealed_at=game.now.timestamp())


def _as_seen(held: Iterable[secrets.SecretRow], *, own: bool) -> dict[str, Secret]:
    return {s.name: Secret(s.name, s.label, s.value if own else s.public_value) for s in held}


async def visible(opened: OpenCampaign, game: AnyGame) -> dict[str, Secret]:
    """A roster's secrets. Until the reveal their values are its player's alone."""
    held = await secrets.of_battle(opened.sql, opened.id, game.battle_number, game.roster_id)
    return _as_seen(held, own=game.player.id == opened.user)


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
    thread: DiceThread, game: AnyGame, sealed: Sequence[Secret], roller: Roller | None
) -> None:
    """Keep new secrets, and post their seals. A roll is sealed by the seed that gave it."""
    opened = thread.opened
    for secret in sealed:
        row, spent = _as_kept(game, game.battle_number, secret), None
        if secret.throw:
            assert roller is not None
            spent, seed = await roller.spend([secret.throw], hidden=True), roller.seed
            row = row._replace(seal=fairness.seal(seed), key=seed.hex(), roll=spent.number)
        await secrets.add(opened.sql, opened.id, row)
        battle = f"battle {game.battle_number}" if game.battle_number else "their next battle"
        line = f"{game.player.name} has sealed it for {battle}."
        blocks = [Block(f"🔒 {secret.label}", [line], f"Seal {row.seal}")]
        if spent:
            blocks.append(Block(small=spent.small_print))
        await thread.add(blocks, seal=spent.next_seal if spent else "")
    if game.battle_number:
        await outbox.redraw(opened, game.battle_number)


async def still_sealed(opened: OpenCampaign, battle: int, roster: int) -> list[secrets.SecretRow]:
    held = await secrets.of_battle(opened.sql, opened.id, battle, roster)
    return [secret for secret in held if not secret.revealed]


async def reveal(opened: OpenCampaign, battle: int, roster: int) -> list[Block]:
    """Open a roster's secrets for this battle, and give the blocks that prove them."""
    blocks = []
    for secret in await still_sealed(opened, battle, roster):
        await secrets.reveal(opened.sql, opened.actor.server, opened.id, secret)
        proof = _proof(secret, (await opened.roster(roster)).owner)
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
    is_own = listed and listed.player == opened.user
    return await _orders(opened, game, opened.user) if is_own else {}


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
    rows = [_as_kept(game, secrets.ORDERS, secret) for secret in sealed]
    for row in rows:
        await secrets.add(opened.sql, opened.id, row)
    standing = await opened.read(lambda: current.seals(game).rosters)
    await secrets.forget_orders(opened.sql, opened.id, but=standing)
    return [Block(small=f"🔒 Seal {row.seal}") for row in rows]
