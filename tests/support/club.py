"""A club on an offline Discord, playing through the real bot. The one place that knows simcord.

It also checks what simcord lets pass: an interaction left unanswered, an ERROR in the log, and
everything in `clients.py`. The audit is run after every step.
"""

import logging
import re
from collections import deque
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.enums import InteractionType, OverwriteType
from simcord.results import ResponseMessage

from bot.app import create_bot
from bot.services.dice.fairness import SeededDice
from bot.ui.ids import Ids
from rules.engine.people import OPENS
from tests.support.auditor import Auditor
from tests.support.clients import RealClients
from tests.support.player import Player
from tests.support.screens import Screen


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


class Club:
    def __init__(self, env, database, errors, name="The Club"):
        self.env = env
        self.database = database
        self.errors = errors
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("campaign")
        self.players = {}
        self.restart_between_steps = False
        self._staff = self.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_channels=True)
        )
        self._requests_checked = len(env.http_requests)
        self.clients = RealClients()

    def player(self, name, *, staff=False, admin=False, user=None):
        """The member of this name, who joins the server if need be."""
        if name not in self.players:
            roles = [self._staff] * staff
            if admin:
                rights = discord.Permissions(manage_guild=True)
                roles.append(self.guild.create_role("Admin", permissions=rights))
            member = self.guild.add_member(user or self.env.create_user(name), roles=roles)
            self.players[name] = Player(self, member)
        return self.players[name]

    @property
    def organiser(self):
        return self.player("olive", staff=True)

    def another_server(self, name="Rivals"):
        return Club(self.env, self.database, self.errors, name)

    def user(self, player):
        """A player's Discord account, to join another server with."""
        return player.member.user

    async def thread(self, private_with=None):
        kind = (
            discord.ChannelType.private_thread
            if private_with
            else discord.ChannelType.public_thread
        )
        made = await self.env.bot.get_channel(self.channel.id).create_thread(
            name="table", type=kind
        )
        if private_with:
            await made.add_user(discord.Object(private_with.id))
        await self.env.settle()
        return self.channel.threads[-1]

    async def forum_post(self):
        forum = self.guild.create_forum_channel("campaigns")
        await self.env.settle()
        await self.env.bot.get_channel(forum.id).create_thread(name="Winter", content="Sign up")
        await self.env.settle()
        return forum.threads[-1]

    def deny_bot(self, permissions):
        bot = self.env.backend.bot_user.id
        denial = Overwrite(
            target_id=bot, type=OverwriteType.MEMBER, allow=0, deny=permissions.value
        )
        self.env.backend.get_channel(self.channel.id).overwrites = [denial]

    async def start(self, system, name="Winter League", answers=None):
        await self.organiser.slash("campaign create", name=name, system=system)
        await self.organiser.finish(answers)

    def expect_faults(self):
        """Stop the audit, for a test that damages the database on purpose."""
        self.env.auditor.is_on = False

    def load_dice(self, *faces):
        """The next faces that the bot rolls. After them the dice are fair again."""
        self.env.dice.loaded.extend(faces)

    def seed_dice(self, rng):
        """Make the fair dice repeat from one run of a test to the next."""
        self.env.dice.rng = rng

    async def restart(self):
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.database))
        await old.close()

    async def wait(self, seconds):
        """Move the clock on, and let the bot's background work notice."""
        self.env.backend.advance_clock(max(0, seconds - 10))
        await self.env.advance_time(min(seconds, 10) + 0.001)

    # What is in the channel

    def messages(self, channel=None):
        history = self.env.backend.messages.get((channel or self.channel).id, {})
        return [message for message in history.values() if not message.is_ephemeral]

    def sent(self):
        """How many messages the bot has posted in public, including any that it took down."""
        return sum(
            r.method == "POST" and r.path.endswith("/messages") for r in self.env.http_requests
        )

    def clear_private_messages(self):
        history = self.env.backend.messages[self.channel.id]
        for message in [message for message in history.values() if message.is_ephemeral]:
            del history[message.id]

    def posts(self, containing="", channel=None):
        """The text of the public messages, oldest first."""
        texts = (Screen(m.components, m.content).text for m in self.messages(channel))
        return [text for text in texts if containing in text]

    def post(self, containing, offering=None):
        """The newest public message with this text and, if given, this control."""
        for message in reversed(self.messages()):
            screen = Screen(message.components, message.content)
            if containing in screen.text and (not offering or offering in screen.labels):
                return message
        raise AssertionError(f"no post has {containing!r}:\n" + "\n---\n".join(self.posts()))

    def cards(self):
        """Each battle's public card, by its number."""
        titles = (
            (re.match(r"## Battle (\d+)( · |\n)", self.read(m).markdown), m)
            for m in self.messages()
        )
        return {int(title[1]): message for title, message in titles if title}

    def card(self, battle):
        return self.cards()[battle]

    def read(self, message):
        return Screen(message.components, message.content)

    def pinged(self):
        """The user ids that each message so far was allowed to ping."""
        bodies = (
            request.json or {} for request in self.env.http_requests if request.method == "POST"
        )
        allowed = (body.get("allowed_mentions", {}) for body in bodies if isinstance(body, dict))
        return [[int(user) for user in rule["users"]] for rule in allowed if rule.get("users")]

    def file(self, message, suffix):
        attachment = next(a for a in message.attachments if a["filename"].endswith(suffix))
        return self.env.backend.cdn.get(attachment["url"])

    # For Player

    async def answered(self, result):
        """simcord has already waited for the bot."""

    def play_a_game(self):
        """Let two hours pass at the table."""
        self.env.backend.advance_clock(2 * 3600)

    def tick(self):
        """Let enough time pass to stay under the limit of commands a minute."""
        self.env.backend.advance_clock(1.1)

    def stored(self, result):
        """The message that answered an interaction, if one did."""
        shown = result.followups[-1] if result.followups else result.response
        return shown and self.env.backend.get_message(shown.channel_id, shown.id)

    def still_there(self, message):
        return self.env.backend.messages[message.channel_id].get(message.id)

    def check_pick(self, menu, result, message):
        self.clients.check_pick(menu, result, self.still_there(message))

    def foot(self, player):
        """The id of the newest public message."""
        history = reversed(self.env.backend.messages.get(player.channel.id, {}).values())
        return next((message.id for message in history if not message.is_ephemeral), None)

    def newest(self, player):
        """The message at the foot of this player's screen."""
        history = reversed(self.env.backend.messages[player.channel.id].values())
        return next(message for message in history if message.visible_to(player.id))

    def handle(self, message):
        return ResponseMessage(self.env, message)

    async def forge(self, member, channel, target):
        """Send a click for a control that no message has."""
        custom_id = target if isinstance(target, str) else Ids(None).of(target)
        data = {"custom_id": custom_id, "component_type": 2}
        return await member._dispatch_interaction(InteractionType.MESSAGE_COMPONENT, channel, data)

    async def redeliver(self):
        """Have Discord deliver the last interaction again."""
        events = reversed(self.env.backend.transcript)
        payload = next(body for _, name, body in events if name == "INTERACTION_CREATE")
        self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()

    def check(self, result):
        logged, self.errors.records = self.errors.records, []
        assert not logged, "\n".join(logged)
        assert result.acknowledged, "the interaction was never answered"
        for request in self.env.http_requests[self._requests_checked :]:
            self.clients.check_request(request)
            assert ascii(OPENS)[1:-1] not in ascii(request.json), "a person was left unnamed"
        self._requests_checked = len(self.env.http_requests)
        self.env.auditor.check()


class _Dice:
    def __init__(self):
        self.loaded = deque()
        self.rng = None
        self._dealt = {}
        self._fair = SeededDice.face

    def face(self, seeded, sides):
        """A run that has to load more starts its seeded again, and must be dealt the same faces."""
        position = (seeded.interaction, seeded.counter)
        face = self._fair(seeded, sides)
        if position not in self._dealt:
            if self.loaded:
                face = self.loaded.popleft()
            elif self.rng:
                face = self.rng.randint(1, sides)
            assert face <= sides, f"a D{sides} was loaded with {face}"
            self._dealt[position] = face
        return self._dealt[position]


@asynccontextmanager
async def open_club(database):
    errors = _Errors()
    logging.getLogger().addHandler(errors)
    env = simcord.Env(create_bot(database), settle_timeout=60)
    env.dice = _Dice()
    env.auditor = Auditor(database)
    env.backend.bot_user.name = "Warclerk"
    # simcord idles 50 ms after each action unless told otherwise.
    env._settle_internal = partial(env._settle_internal, idle=0.001)
    try:
        with patch.object(SeededDice, "face", lambda seeded, sides: env.dice.face(seeded, sides)):
            await env.start()
            syncs = [request.json for request in env.http_requests if request.method == "PUT"]
            RealClients.check_commands(syncs[0])
            yield Club(env, database, errors)
        env.raise_errors()
    finally:
        logging.getLogger().removeHandler(errors)
        await env.shutdown()
        await env.bot.close()
