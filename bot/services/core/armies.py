"""Finding the army that a command or control means, and asking where that can't be known."""

from dataclasses import replace

from bot.services.core.open_campaign import OpenCampaign, reading
from bot.services.core.request import Request
from rules.campaign.documents import Army, Roster
from rules.campaign.game import Person
from rules.campaign.system import Scope
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target, do
from rules.engine.stored import Model
from rules.season.battles import which_army
from storage import drafts, journal

WITH_ATTACHMENT = "attached"
"""The verb of an answer to a command whose file has been kept for it. Its subject says where."""


class SeveralArmies(Refusal):
    """The router shows its question, once the request's transaction has been rolled back."""

    def __init__(self, campaign: int, target: Target, armies: list[int]) -> None:
        super().__init__("More than one army could be meant, so say which.")
        self.campaign, self.target, self.armies = campaign, target, armies


class _Attachment(Model):
    """What a command brought, which its question's buttons have no room for."""

    target: Target
    payload: str
    stories: dict[str, str]


def player_of(army: Army) -> Person:
    return Person(army.player, army.player_name)


async def possible(opened: OpenCampaign, target: Target, scope: Scope = Scope.ROSTER) -> list[int]:
    """Each army that may be meant, with the one last used first."""
    held = [] if target.roster else await opened.armies(opened.request.player)
    armies = await opened.read(lambda: which_army.armies_meant(opened.game(), target, scope, held))
    return await last_used_first(opened, armies)


async def last_used_first(opened: OpenCampaign, armies: list[int]) -> list[int]:
    last = await journal.last_used(opened.sql, opened.id, armies) if len(armies) > 1 else 0
    return sorted(armies, key=lambda army: army != last)


async def meant(opened: OpenCampaign, target: Target, scope: Scope = Scope.ROSTER) -> int:
    """The id of the one army that is meant, or 0 for a player who has none."""
    armies = await possible(opened, target, scope)
    if len(armies) > 1:
        raise SeveralArmies(opened.id, target, armies)
    return armies[0] if armies else 0


async def roster_meant(opened: OpenCampaign, target: Target, scope: Scope = Scope.ROSTER) -> Roster:
    if army := await meant(opened, target, scope):
        return await opened.roster(army)
    raise has_none(opened, opened.request.player)


async def name_if_in_doubt(opened: OpenCampaign, army: int) -> str:
    """An army's name, unless it is the only one that its player has."""
    roster = await opened.roster(army)
    if opened.user == roster.owner and await opened.armies(opened.actor.person) == [army]:
        return ""
    directory = await opened.read(lambda: opened.game().directory)
    has_others = not roster.retired and len(directory.run_by(roster.player)) > 1
    return directory.name_of(roster) if roster.non_player or has_others else ""


def has_none(opened: OpenCampaign, player: Person) -> Refusal:
    word = opened.system.roster_word
    if player.id != opened.user:
        return Refusal(f"{player.name} has no {word} here, so ask them to use /roster create.")
    join = Button("Join", replace(do("create"), campaign=opened.id), "success")
    return Refusal(f"You have no {word} in {opened.row.name} yet, so join it first.", join)


async def question(request: Request, several: SeveralArmies) -> Sheet:
    """The sheet that asks which army. Whatever the command attached waits for the answer."""
    opened, target = await reading(request, several.campaign), several.target
    again = replace(target, subject=target.subject[:40])
    if request.payload:
        kept = _Attachment(target=target, payload=request.payload, stories=request.stories)
        async with request.db.write() as sql:
            row = drafts.DraftRow(0, kept.model_dump_json())
            number = await drafts.save(sql, opened.id, opened.user, WITH_ATTACHMENT, row)
        again = Target(WITH_ATTACHMENT, subject=str(number))
    sheet = await opened.read(
        lambda: which_army.question(
            opened.game(), several.armies, lambda a: replace(again, roster=a)
        )
    )
    return opened.for_campaign(sheet)


async def take_attachment(request: Request, answer: Target) -> Target:
    """Give the request what its command attached, and say where that command was going."""
    user = request.actor.person.id
    row = await drafts.by_slot(request.db.reader, answer.campaign, user, WITH_ATTACHMENT)
    if row is None or row.id != answer.number:
        raise Refusal("I no longer have that file, so send it again.")
    kept = _Attachment.model_validate_json(row.body)
    request.payload, request.stories = kept.payload, kept.stories
    return replace(kept.target, roster=answer.roster, campaign=answer.campaign)
