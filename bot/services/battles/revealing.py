"""An organiser who reports for a player learns their secrets by choice, when everyone does."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign
from bot.services.dice import sealing
from bot.services.saving import outbox
from rules.battle.model import Battle
from rules.campaign.documents import Roster
from rules.engine.sheets import CANCEL, Button, Sheet, Target
from rules.engine.text import listed
from storage import secrets

REVEAL, KEEP = "reveal", "keep"
"""The verbs of the two answers. Their targets are otherwise those of `report`."""


async def question(
    opened: OpenCampaign, roster: Roster, battle: Battle | None, target: Target
) -> Sheet | None:
    """The question to ask before anything is written, if reporting would reveal a secret."""
    sealed = await sealing.still_sealed(opened, battle.number, roster.id) if battle else []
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
    buttons.append(CANCEL)
    return opened.for_campaign(Sheet(f"Reveal {what}?", lines, controls=buttons), roster=roster.id)


async def reveal(opened: OpenCampaign, roster: Roster, battle: Battle) -> None:
    if await sealing.waiting(opened, roster.id, battle):
        await secrets.attach(opened.sql, opened.id, roster.id, battle.number)
    if blocks := await sealing.reveal(opened, battle.number, roster.id):
        lines = [f"{opened.actor.person.name} is reporting for {roster.player_name}."]
        sheet = Sheet(f"Revealed for battle {battle.number}", lines, blocks)
        await outbox.post(opened, sheet, [roster.player])
        await outbox.redraw(opened, battle.number)
