"""Secrets: sealed in public, kept apart, and revealed with their proof."""

import math
from collections.abc import Iterable, Sequence
from datetime import timedelta

from bot.services import outbox
from bot.services.dice import fairness, rolling
from bot.services.dice.messages import Thread
from bot.services.open_campaign import OpenCampaign
from rules.campaign.documents import Battle
from rules.campaign.game import AnyGame
from rules.engine.ask import Secret
from rules.engine.sheets import Block
from storage import secrets

_SHORTEST_GAME = timedelta(minutes=15)


def _as_seen(held: Iterable[secrets.SecretRow], *, own: bool) -> dict[str, Secret]:
    return {s.name: Secret(s.name, s.label, s.value if own or s.revealed else None) for s in held}


async def visible(opened: OpenCampaign, game: AnyGame) -> dict[str, Secret]:
    """A roster's secrets. Until the reveal their values are its player's alone."""
    held = await secrets.of_battle(opened.sql, opened.id, game.battle_number, game.roster_id)
    return _as_seen(held, own=game.player.id == opened.actor.person.id)


async def revealed(opened: OpenCampaign, battle: int, roster: int) -> dict[str, Secret]:
    return _as_seen(await secrets.of_battle(opened.sql, opened.id, battle, roster), own=False)


async def waiting(
    opened: OpenCampaign, roster: int, battle: Battle | None
) -> list[secrets.SecretRow]:
    """Secrets with no battle yet. One sealed after a game had its result was not for that game."""
    if not opened.system.has_secret_rolls:
        return []
    held = await secrets.of_battle(opened.sql, opened.id, 0, roster)
    if battle is None or not held:
        return held
    has = {s.name for s in await secrets.of_battle(opened.sql, opened.id, battle.number, roster)}
    ended = battle.decided.timestamp() if battle.decided else math.inf
    return [secret for secret in held if secret.name not in has and secret.sealed_at <= ended]


async def beyond_doubt(opened: OpenCampaign, roster: int, battle: Battle) -> list[str]:
    """For a player with no other game in hand: the waiting secrets with a game's time behind them.

    One that was sealed a moment ago is more likely for the game about to start.
    """
    latest = (opened.actor.now - _SHORTEST_GAME).timestamp()
    return [s.name for s in await waiting(opened, roster, battle) if s.sealed_at <= latest]


def kept_for_later(label: str) -> str:
    return f"🔒 {label}: kept for a later game"


async def on_offer(opened: OpenCampaign, game: AnyGame) -> dict[str, Secret]:
    """What a player's own report, or their amendment of it, may claim."""
    return _as_seen(await waiting(opened, game.roster_id, game.battle), own=True)


async def seal(
    opened: OpenCampaign, game: AnyGame, thread: Thread, sealed: Sequence[Secret], seed: bytes
) -> None:
    for secret in sealed:
        assert secret.value is not None
        if secret.throw:
            spent = await rolling.spend(
                opened.request, opened.sql, opened.id, seed, [secret.throw], hidden=True
            )
            key, mark = seed.hex(), fairness.seal(seed)
        else:
            spent, key = None, fairness.new_seed().hex()[:32]
            mark = fairness.choice_seal(key, game.player.id, secret.value)
        place = (game.battle_number, game.roster_id, secret.name)
        row = secrets.SecretRow(
            *place,
            secret.label,
            secret.value,
            mark,
            key,
            spent and spent.number,
            sealed_at=game.now.timestamp(),
        )
        await secrets.add(opened.sql, opened.id, row)
        battle = f"battle {game.battle_number}" if game.battle_number else "their next battle"
        blocks = [
            Block(
                f"🔒 {secret.label}",
                [f"{game.player.name} has sealed it for {battle}."],
                f"Seal {mark}",
            )
        ]
        if spent:
            blocks.append(Block(small=spent.small_print))
        await thread.add(blocks, seal=spent.next_seal if spent else "")
    if sealed and game.battle_number:
        await outbox.redraw(opened, game.battle_number)


async def reveal(opened: OpenCampaign, game: AnyGame) -> list[Block]:
    """Open a roster's secrets for this battle, and give the blocks that prove them."""
    blocks = []
    for secret in await secrets.of_battle(
        opened.sql, opened.id, game.battle_number, game.roster_id
    ):
        if not secret.revealed:
            await secrets.reveal(opened.sql, opened.actor.server, opened.id, secret)
            proof = (
                f"Check it with /roll verify {secret.roll}"
                if secret.roll
                else f"Seal {secret.seal} · salt {secret.key} · owner {game.player.id}"
            )
            blocks.append(Block(f"🔓 {secret.label}", [secret.value], proof))
    return blocks
