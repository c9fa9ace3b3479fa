"""What a story or photo is of, and who may change it."""

from dataclasses import dataclass, replace

from bot.services.core import armies
from bot.services.core.open_campaign import OpenCampaign, require_channel
from bot.services.core.request import Attachment
from rules.battle.model import Battle
from rules.campaign.documents import Roster
from rules.campaign.game import AnyGame
from rules.engine.questions import Option
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target, unit_card
from rules.engine.text import dotted, find, fold, tidy
from storage import lore
from storage.database import Database
from storage.lore import Lore, Subject

OF_ROSTER, OF_BATTLE, OF_CAMPAIGN = ("lore", "story", "premise")
"""Each kind of subject has its own verb, since a control is lent every id that its sheet has."""
WRITE = "write"
_UNTOLD = Lore()


def target_of(subject: Subject, operation: str = "") -> Target:
    verb = OF_BATTLE if subject.battle else OF_ROSTER if subject.roster else OF_CAMPAIGN
    return Target(verb, operation, subject.unit, subject.roster, subject.battle)


def fallen_units(game: AnyGame, roster: Roster) -> list[Option]:
    """The fallen whose cards have gone. Their stories and photos last."""
    in_play = {str(unit.id) for unit in game.system.units(roster)}
    names = {gone.unit: gone.name for gone in roster.fallen if gone.unit}
    return [Option(id, name) for id, name in names.items() if id not in in_play]


def units_with_lore(game: AnyGame, roster: Roster) -> list[str]:
    return [str(unit.id) for unit in (*game.system.units(roster), *fallen_units(game, roster))]


async def photo_of(db: Database, sheet: Sheet) -> Attachment | None:
    jpeg = await lore.jpeg(db.reader, sheet.photo) if sheet.photo else None
    return Attachment(f"photo-{sheet.photo}.jpg", jpeg) if jpeg else None


@dataclass(frozen=True, slots=True)
class Topic:
    """Something that can have a story and a photo, as one reader sees it."""

    subject: Subject
    title: str
    about: str
    back: Button
    """The button that leads back to the subject's card."""
    is_own: bool
    """The story is the reader's to tell, and not merely theirs to moderate."""
    whose: str
    """The refusal for anyone else."""
    battle: Battle | None = None
    told: Lore = _UNTOLD
    has_card: bool = True

    def open_to(self, opened: OpenCampaign) -> bool:
        return self.is_own or opened.is_organiser

    def require_open(self, opened: OpenCampaign) -> None:
        if not self.open_to(opened):
            raise Refusal(self.whose)
        require_channel(opened)


def _of_campaign(game: AnyGame) -> Topic:
    back = Button("Campaign", Target("campaign"))
    whose = game.only_an_organiser("write the premise")
    return Topic(Subject(), game.campaign.name, "The premise", back, game.is_organiser, whose)


def _of_battle(game: AnyGame) -> Topic:
    battle = game.battle
    return Topic(
        Subject(battle=battle.number),
        dotted(battle.title, battle.mission),
        battle.summary,
        Button("Details", Target("details")),
        any(seat.player == game.actor for seat in battle.seats),
        f"You are not in {battle.title}, so leave its story to those who were.",
        battle,
    )


def _fallen_unit_meant(game: AnyGame) -> Option | None:
    """The subject is its id, or else a typed name that no unit in play has."""
    typed, in_play = fold(tidy(game.subject)), game.system.units(game.roster)
    for gone in fallen_units(game, game.roster):
        is_named = typed == fold(gone.name) and all(typed not in fold(u.name) for u in in_play)
        if is_named or gone.id == game.subject:
            return gone
    return None


def _of_roster(game: AnyGame) -> Topic:
    roster = game.roster
    topic = Topic(
        Subject(roster.id),
        roster.marked_name,
        roster.player_name,
        Button("Roster", Target("roster")),
        roster.player == game.actor or (roster.non_player and game.is_organiser),
        f"That story is {roster.player_name}'s to tell, so write your own with /roster lore.",
    )
    if not game.subject:
        return topic
    topic = replace(topic, about=dotted(roster.marked_name, roster.player_name))
    if gone := _fallen_unit_meant(game):
        return replace(topic, subject=Subject(roster.id, gone.id), title=gone.name, has_card=False)
    unit = find(game.system.units(roster), game.subject)
    subject, back = Subject(roster.id, str(unit.id)), Button("Its card", unit_card(str(unit.id)))
    return replace(topic, subject=subject, title=game.name_of(unit), back=back)


async def in_focus(opened: OpenCampaign, game: AnyGame) -> Topic:
    """The topic of a game's battle, or else of its roster or unit, or else of the campaign."""
    of = _of_battle if game.battle_number else _of_roster if game.roster_id else _of_campaign
    topic = await opened.read(lambda: of(game))
    if not opened.row.has_lore:
        return topic
    return replace(topic, told=await lore.of(opened.sql, opened.id, topic.subject))


async def topic_of(opened: OpenCampaign, target: Target) -> Topic:
    game = opened.game()
    if target.verb == OF_BATTLE:
        game = opened.game(0, (await opened.battle(target.battle)).number)
    elif target.verb == OF_ROSTER:
        game = opened.game((await armies.roster_meant(opened, target)).id, subject=target.subject)
    return await in_focus(opened, game)
