"""An organiser who reports for a player learns their secrets by choice, when everyone does."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.dice import sealing
from bot.services.saving import outbox
from rules.battle.model import Battle
from rules.campaign.documents import Roster
from rules.campaign.game import Person
from rules.engine.sheets import Button, Sheet, Target
from rules.engine.text import listed
from storage import secrets

REVEAL, KEEP = "reveal", "keep"
"""The verbs of the two answers. Their targets are otherwise those of `report`."""


async def question(
    opened: OpenCampaign, roster: Roster, battle: Battle | None, target: Target
) -> Sheet | None:
    """The question to ask before anything is written, if reporting would reveal a secret."""
    held = (
        await secrets.of_battle(opened.sql, opened.id, battle.number, roster.id) if battle else []
    )
    sealed = [secret for secret in held if not secret.revealed]
    waiting = await sealing.waiting(opened, roster.id, battle)
    if not (sealed or waiting) or target.verb == REVEAL or (target.verb == KEEP and not sealed):
        return None
    what = listed(secret.label for secret in [*sealed, *waiting])
    buttons = [Button("Reveal and report", replace(target, verb=REVEAL), "danger")]
    if not sealed:
        buttons.append(Button("It is for a later game", replace(target, verb=KEEP)))
    lines = [
        f"Reporting for {roster.player_name} shows their {what} to everyone, now.",
        "Is the game over?",
    ]
    sheet = Sheet(
        f"Reveal {what}?", lines, controls=[*buttons, Button("Cancel", Target("dismiss"))]
    )
    return opened.for_campaign(sheet, Target("", roster=roster.id))


async def reveal(opened: OpenCampaign, roster: Roster, battle: Battle) -> None:
    if await sealing.waiting(opened, roster.id, battle):
        await secrets.attach(opened.sql, opened.id, roster.id, battle.number)
    player = Person(roster.player, roster.player_name)
    if blocks := await sealing.reveal(
        opened, replace(opened.game(roster.id, battle.number), player=player)
    ):
        lines = [f"{opened.actor.person.name} is reporting for {player.name}."]
        sheet = Sheet(f"Revealed for battle {battle.number}", lines, blocks)
        await outbox.post(opened, opened.for_campaign(sheet, Target("")), [player.id])
        await outbox.redraw(opened, battle.number)
