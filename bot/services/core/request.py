"""What a service is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel

from bot.services.core.throttle import Throttle, Use
from rules.campaign.game import Person
from rules.engine.people import unmarked
from rules.engine.questions import Form, Raw
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Sheet, Target
from storage.database import Database
from storage.posts import Post


@dataclass(frozen=True, slots=True)
class Actor:
    person: Person
    server: int
    channel: int
    """The channel or, for a thread, its parent."""
    place: int
    """The channel or thread itself."""
    interaction: int
    now: datetime
    manages_server: bool = False
    manages_channel: bool = False
    bot_lacks: Sequence[str] = ()
    """The permissions that the bot needs to post here and does not have."""
    bot_attaches: bool = True
    in_private_thread: bool = False
    """The rest of the campaign cannot read a private thread."""

    def require_manager(self, doing: str) -> None:
        if not (self.manages_channel or self.manages_server):
            raise Refusal(f"{doing} needs Manage Channels here, so ask someone who has it.")


@dataclass(frozen=True, slots=True)
class Field:
    """What came back for one question of a form: typed text, or positions among its options."""

    question: int
    values: Sequence[str]
    offered: range | None = None
    """The positions that the menu showed, when it could not hold them all."""


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that came with a command or a form. Its size is known before it is fetched."""

    size: int
    download: Callable[[], Awaitable[bytes]]


async def _show_nothing(sheet: Sheet) -> None:
    """Nobody is waiting on a request that the bot makes of itself."""


@dataclass
class Request:
    db: Database
    actor: Actor
    named: Person | None = None
    """The player that a command's `player` option named."""
    met: dict[int, str] = field(default_factory=dict)
    """The present names of the actor and of anyone whom the command named, by id."""
    payload: str = ""
    stories: dict[str, str] = field(default_factory=dict)
    """The stories of a roster that the action founds, by a unit's id or "" for its own."""
    fields: Sequence[Field] = ()
    upload: Upload | None = None
    posted_in: set[int] = field(default_factory=set)
    """The channels that are owed a post once this request has committed."""
    meanwhile: Callable[[Sheet], Awaitable[None]] = _show_nothing
    """Shows a private screen during slow work. The reply takes its place."""
    throttle: Throttle | None = None

    def attach(self, payload: BaseModel) -> None:
        """Hand something to the action that this request starts, for `Game.attached`."""
        self.payload = unmarked(payload.model_dump_json())

    def count(self, use: Use) -> None:
        """Refuse if this person has done too much of it."""
        if self.throttle:
            self.throttle.check(self.actor.person.id, self.actor.now, use)

    @property
    def player(self) -> Person:
        return self.named or self.actor.person


@dataclass(frozen=True, slots=True)
class Asking:
    """A form that waits for answers."""

    sheet: Sheet
    """The form's title and introduction, and Back and Cancel."""
    form: Form
    filled: Mapping[str, Raw | None]
    answered: Collection[str]
    step: Callable[[str, str], Target]
    """The target for an operation of `clicks.click` and its argument."""
    may_pop_up: bool
    """False when the player should read the message first."""
    asked_for: bool = False
    """The player tapped a button in order to fill this form in."""
    due: str = ""
    """The dice that come next if the answers stay as filled in. The way on then rolls them."""
    confirm: Button | None = None
    """The way on, if the sheet already previews what the answers come to as filled in."""
    table_dice: bool = False
    about: str = ""
    """Which army and battle the form is for. A modal shows this, since it has none of the sheet."""
    submit: str = "answer"
    window: int = 0
    """The first option shown of a list too long for one screen."""
    taking_back: bool = False
    """The next tap on a count takes one off."""


@dataclass(frozen=True, slots=True)
class Quiet:
    """A reply whose result a public card shows. The sheet is for someone not looking at one."""

    sheet: Sheet
    stay: bool = False
    """Leave even a private screen as it is."""
    posts: bool = True
    """False for a tap that only redraws cards, whose screen need not wait for the channel."""


@dataclass(frozen=True, slots=True)
class Public:
    """A post that may go out as the answer to the command itself."""

    post: Post


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class WithFiles:
    sheet: Sheet
    files: Sequence[Attachment]


Reply = Sheet | Asking | Quiet | Public | WithFiles
Service = Callable[[Request, Target], Awaitable[Reply]]


def bots_own_request(db: Database, server: int, channel: int, now: datetime) -> Request:
    return Request(db, Actor(Person(0, "Warclerk"), server, channel, channel, 0, now))
