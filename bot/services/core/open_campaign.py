"""One campaign, opened for one request."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.services.core.request import Actor, Request
from rules.battle.model import Battle
from rules.campaign import kinds
from rules.campaign.copies import Battles, LoadedDocuments, NotLoaded, Stored, Wanted, WorkingCopies
from rules.campaign.documents import Awards, Roster
from rules.campaign.game import AnyGame, Game, Person
from rules.campaign.kinds import Loads
from rules.campaign.system import AnySystem
from rules.engine import text
from rules.engine.refusal import Refusal
from rules.engine.sheets import Button, Channel, Menu, Sheet, Span, Target
from rules.engine.text import dotted, listed
from rules.games.registry import SYSTEMS
from storage import campaigns, interactions, journal, people
from storage.database import Sql

T = TypeVar("T")

_NOWHERE = Target("")
"""The source of a sheet that can't be drawn again."""
_FEW_CAMPAIGNS = 5
_FEW_DOCUMENTS = 100
_FEW_MISSES = 8
"""A run that asks for more of one kind than this, one by one, is given them all."""
_A_BATTLE = [kind for kind in kinds.KINDS.values() if kind.loads is Loads.WITH_BATTLE]
_ALWAYS = [kind.key() for kind in kinds.KINDS.values() if kind.loads is Loads.ALWAYS]


@dataclass
class OpenCampaign:
    request: Request
    sql: Sql
    row: campaigns.CampaignRow
    loaded: LoadedDocuments = field(default_factory=lambda: LoadedDocuments(fetched={*_ALWAYS}))
    """Kinds that always load come with the campaign's row, so one that is not here is absent."""
    owners: dict[int, set[int]] = field(default_factory=dict)
    """The rosters in play that each person runs, as far as those have been looked up."""

    def __post_init__(self) -> None:
        self._copies = WorkingCopies(self.loaded, read_only=True)

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def actor(self) -> Actor:
        return self.request.actor

    @property
    def user(self) -> int:
        """The id of whoever made the request."""
        return self.request.actor.person.id

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.row.system]

    @property
    def is_organiser(self) -> bool:
        return self.game().is_organiser

    async def is_own(self) -> bool:
        """Whether the actor plays in this campaign, or is one of its named organisers."""
        organises = self.user in self.game().campaign.organisers
        return organises or bool(await self.armies(self.actor.person))

    async def is_insider(self) -> bool:
        """Manage Server makes someone an organiser of every campaign, but makes none their own."""
        return self.actor.manages_server or await self.is_own()

    def require_organiser(self, to: str) -> None:
        self.game().require_organiser(to)

    def game(self, roster: int = 0, battle: int = 0, subject: str = "") -> AnyGame:
        """The documents for reading. To change them, call `.editable()`."""
        actor, player = self.actor, self.request.player
        game = Game(self.system, self._copies, actor.now, player, roster, battle, subject)
        game.actor, game.manages_server = actor.person.id, actor.manages_server
        return game

    def game_with(self, documents: Mapping[str, Stored]) -> AnyGame:
        """The campaign as it would be with these documents in it."""
        loaded = LoadedDocuments({**self.loaded.stored, **documents}, self.loaded.fetched)
        return replace(self.game(), copies=WorkingCopies(loaded))

    def take_in(self, documents: Iterable[campaigns.DocumentRow]) -> None:
        for key, stored_format, body, owner in documents:
            self.loaded.stored[key] = Stored(stored_format, body)
            self._copies.opened.pop(key, None)
            if owner in self.owners:
                self.owners[owner].add(kinds.roster_in(key))
        self._copies.memo.clear()

    async def read(self, rules: Callable[[], T]) -> T:
        """Call into the rules, fetching whatever they turn out to need."""
        missed: Counter[str] = Counter()
        while True:
            try:
                if len(self.loaded.stored) > _FEW_DOCUMENTS:
                    return await asyncio.to_thread(rules)  # Or every other server would wait.
                return rules()
            except NotLoaded as missing:
                wanted = missing.wanted
            if isinstance(wanted, str) and "/" in wanted:
                kind = kinds.kind_of(wanted)
                missed[kind.prefix] += 1
                if missed[kind.prefix] > _FEW_MISSES and kind.loads is not Loads.FROM_JOURNAL:
                    wanted = kind.prefix
            await self.fetch(wanted)

    async def changed(self, game: AnyGame, change: Callable[[AnyGame], None]) -> dict[str, Stored]:
        """The documents that a rule changes, when it is given working copies of a game."""

        def changes() -> dict[str, Stored]:
            edited = game.editable()
            change(edited)
            return edited.copies.changes()

        return await self.read(changes)

    async def fetch(self, wanted: Wanted) -> None:
        """Load a key or a group. A battle's key brings its sides and their rosters too."""
        assert self.loaded.fetched is not None
        if wanted in self.loaded.fetched:
            return
        found = await self._stored(wanted)
        self.take_in(document for document in found if document.key not in self.loaded.stored)
        self.loaded.fetched.add(wanted)

    async def _stored(self, wanted: Wanted) -> list[campaigns.DocumentRow]:
        if isinstance(wanted, Battles):
            return await campaigns.of_battles(self.sql, self.id, kinds.BATTLE.prefix, *wanted)
        kind = kinds.kind_of(wanted)
        if wanted == kind.prefix:
            return await campaigns.by_prefix(self.sql, self.id, wanted)
        if kind.loads is Loads.FROM_JOURNAL:
            roster = kinds.roster_in(wanted)
            key = kinds.ROSTER.key(roster=roster)
            awards = await journal.awards(self.sql, self.id, roster, key)
            return [campaigns.DocumentRow(wanted, Awards.format(), f'{{"awards":{awards}}}')]
        if kind.loads is Loads.WITH_BATTLE and kind.of_battle:
            return await self._of_battle(kinds.battle_in(wanted))
        return await campaigns.by_key(self.sql, self.id, wanted)

    async def _of_battle(self, battle: int) -> list[campaigns.DocumentRow]:
        """Load a battle's documents, and note the absent ones so that no rule asks again."""
        assert self.loaded.fetched is not None
        patterns = [kind.pattern for kind in _A_BATTLE]
        found = await campaigns.of_battle(self.sql, self.id, battle, patterns)
        self.loaded.fetched |= {
            kind.key(battle=battle, roster=kinds.roster_in(row.key))
            for row in found
            if kinds.kind_of(row.key) is kinds.SIDE
            for kind in _A_BATTLE
            if kind.blank_if_absent
        }
        return found

    async def armies(self, player: Person) -> list[int]:
        """The rosters in play that a person runs. `armies.py` finds which of them is meant."""
        if player.id not in self.owners:
            self.owners[player.id] = set()
            self.take_in(await campaigns.by_owner(self.sql, self.id, player.id))
        return sorted(self.owners[player.id])

    async def roster(self, roster: int) -> Roster:
        found: Roster = await self.read(lambda: self.game(roster).roster)
        return found

    async def battle(self, battle: int) -> Battle:
        return await self.read(lambda: self.game().battle_of(battle))

    def for_campaign(
        self, sheet: Sheet, source: Target = _NOWHERE, *, roster: int = 0, battle: int = 0
    ) -> Sheet:
        """Tie a sheet and its controls to this campaign, and to any roster or battle."""
        roster, battle = roster or source.roster, battle or source.battle
        source = replace(source, campaign=self.id, roster=roster, battle=battle)
        return replace(sheet, colour=sheet.colour or self.system.colour, source=source)


async def find(request: Request, sql: Sql, campaign: int = 0) -> OpenCampaign | None:
    """The campaign with this id on the actor's server, or else the channel's."""
    actor, player = request.actor, request.player.id
    found = await campaigns.open_one(
        sql, actor.server, player, campaign=campaign, channel=actor.channel
    )
    if found is None:
        return None
    opened = OpenCampaign(request, sql, found[0], owners={player: set()})
    opened.take_in(found[1])
    return opened


async def campaign_named(request: Request, name: str) -> int:
    """The id of the campaign that an option named, or 0 for this channel's."""
    rows = await campaigns.on_server(request.db.reader, request.actor.server)
    return text.find(rows, name, "campaign").id if name else 0


async def _no_campaign_here(request: Request, sql: Sql) -> Refusal:
    rows = await campaigns.on_server(sql, request.actor.server)
    channels = [row.channel for row in rows if row.active]
    if not channels:
        return Refusal(
            "There is no campaign on this server yet, so start one with /campaign create."
        )
    links: list[Span] = [span for channel in channels for span in (" or ", Channel(channel))]
    return Refusal(("There is no campaign in this channel, so go to ", *links[1:], "."))


class SeveralCampaigns(Refusal):
    def __init__(self, elsewhere: Refusal, theirs: Sequence[OpenCampaign]) -> None:
        super().__init__(elsewhere.sentence)
        self.theirs = theirs

    async def which(self, request: Request, target: Target) -> Sheet:
        buttons = []
        for opened in self.theirs:
            # A button can't name a player, so it names their roster.
            armies = await opened.armies(request.player) if request.named else [target.roster]
            for army in armies:
                to = replace(target, campaign=opened.id, roster=army, subject=target.subject[:40])
                which = (await opened.roster(army)).marked_name if len(armies) > 1 else ""
                buttons.append(Button(dotted(opened.row.name, which), to, hint=opened.system.title))
        if not buttons:
            raise self
        few = len(buttons) <= _FEW_CAMPAIGNS
        return Sheet("Which campaign?", controls=buttons if few else [Menu("Pick one", buttons)])


async def visible(request: Request, *, even_ended: bool) -> list[OpenCampaign]:
    """The server's campaigns that the actor may look into from any channel, newest first."""
    sql, found = request.db.reader, []
    for row in await campaigns.on_server(sql, request.actor.server):
        opened = await find(request, sql, row.id) if row.active or even_ended else None
        if opened and await opened.is_insider():
            found.append(opened)
    return found


async def reading(request: Request, campaign: int = 0) -> OpenCampaign:
    """The campaign that a look-up means. Outside its channel, only its own people may look."""
    sql, actor = request.db.reader, request.actor
    opened = await find(request, sql, campaign)
    if opened is None and not campaign:
        theirs = [one for one in await visible(request, even_ended=False) if await one.is_own()]
        if len(theirs) > 1:
            raise SeveralCampaigns(await _no_campaign_here(request, sql), theirs)
        opened = next(iter(theirs), None)
    if opened and (opened.row.channel == actor.channel or await opened.is_insider()):
        return opened
    raise await _no_campaign_here(request, sql)


@asynccontextmanager
async def transaction(request: Request) -> AsyncIterator[Sql]:
    """The write transaction of one interaction. A `Refusal` inside it changes nothing."""
    if lacking := request.actor.bot_lacks:
        raise Refusal(
            f"I can't post here, so ask an admin to give me {listed(lacking)} in this channel."
        )
    async with request.db.write() as sql:
        if not await interactions.first_delivery(sql, request.actor.interaction):
            raise Refusal("That is already done, so there is nothing more to do.")
        await people.keep(request.db, sql, request.actor.server, request.met)
        yield sql


@asynccontextmanager
async def writing(
    request: Request, campaign: int = 0, *, anywhere: bool = False, even_ended: bool = False
) -> AsyncIterator[OpenCampaign]:
    """A campaign to change. It is read inside the transaction, so nothing read can be stale."""
    async with transaction(request) as sql:
        opened = await find(request, sql, campaign)
        if opened is None:
            raise await _no_campaign_here(request, sql)
        if not anywhere:
            require_channel(opened)
        if not even_ended:
            require_active(opened)
        yield opened


def require_channel(opened: OpenCampaign) -> None:
    if opened.row.channel != opened.actor.channel:
        raise Refusal(
            ("Changes are made in public, so do that in ", Channel(opened.row.channel), ".")
        )


def require_active(opened: OpenCampaign) -> None:
    if not opened.row.active:
        raise Refusal(
            f"{opened.row.name} has ended, so reopen it with /organiser end "
            "or start another with /campaign create."
        )
