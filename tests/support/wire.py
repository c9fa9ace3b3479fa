"""A Discord on loopback, for the bot as a real process: real retries, overlap, signals and time.

simcord's backend keeps the world. This adds the sockets, and the faults.
"""

import asyncio
import io
import json
import os
import re
import sqlite3
import sys
import time
from collections import deque
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import discord
import simcord
from aiohttp import web
from simcord.backend import cdn, serializers
from simcord.backend.errors import BackendError
from simcord.enums import InteractionType
from simcord.http import router

from tests.support.club import Club

TOKEN = "a-token.that-must.never-be-logged"
ROOT = Path(__file__).parents[2]
_IDENTIFY, _RESUME, _HEARTBEAT = 2, 6, 1
_OLD = timedelta(hours=1)
_MESSAGES = re.compile(r"/channels/(\d+)/messages(?:/(\d+))?")
_IN_CHANNEL = {"POST": "post", "PATCH": "edit", "DELETE": "delete"}
_RESPONSES = {4: "screen", 5: "defer", 6: "defer", 7: "screen", 9: "screen"}
_AFTER_RESPONSE = {"POST": "screen", "PATCH": "screen", "DELETE": "dismiss"}
_NO_LIMIT = (1_000_000, 0.001)


class Unanswered(Exception):
    """The bot died, or missed Discord's deadline."""


async def until(condition, seconds=30, every=0.001):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(every)


@dataclass
class Call:
    """One request of the bot's, and when it arrived and was answered."""

    method: str
    path: str
    body: object
    arrived: float
    answered: float | None = None

    @property
    def kind(self):
        """In a channel: post, edit or delete. For an interaction: defer, screen or dismiss."""
        if self.path.endswith("/callback"):
            return _RESPONSES.get(self.body["type"])
        if self.path.startswith("/webhooks/"):
            return _AFTER_RESPONSE.get(self.method)
        return _IN_CHANNEL.get(self.method) if _MESSAGES.fullmatch(self.path) else None


def _json(data, status=200):
    # discord.py wants exactly this content type, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


class Wire:
    """The REST API and the gateway that one bot process sees."""

    def __init__(self, backend):
        self.backend = backend
        self.faults = []
        """(method, part of the path, status, error code), each used once."""
        self.global_429s = []
        """(kind of call, seconds to wait), each used once."""
        self.resets = []
        """(kind of call, whether it takes effect before its connection breaks), each used once."""
        self.latency = 0
        """Seconds that every call takes before it has any effect."""
        self.calls = deque(maxlen=200)
        self.gateway_refusals = 0
        self.application = {}
        """Where the app's settings differ from a new public app's."""
        self.without_bot = set()
        """The servers that have only the app's commands."""
        self._held = {}
        self.sent, self.answered = {}, {}
        """When each interaction was pushed, and when its first response arrived."""
        self.operations = []
        self.shard = [0, 1]
        """The shard that the process logged in as, and their total."""
        self.socket = self.process = None
        self.output = ""
        self._events, self._queue, self._nonces = [], asyncio.Queue(), {}
        self._waiting = {}
        self.limited = False
        """Whether Discord's limits on posts and edits are in force."""
        self.buckets = {"post": (5, 5), "edit": (5, 5)}
        """How many calls a channel then takes, and in how many seconds."""
        self.refused = 0
        self._filled = deque(maxlen=1_000)
        self._windows = {}

    async def listen(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        app.router.add_get("/cdn/{path:.*}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    def environment(self, database, **more):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "WARCLERK"))}
        ours = {"DISCORD_TOKEN": TOKEN, "WARCLERK_DATABASE": str(database), "PYTHONPATH": str(ROOT)}
        return kept | ours | {"LOOPBACK_DISCORD": self.address} | more

    async def launch(
        self, database, *arguments, module="tests.support.wired_bot", stdin=None, **more
    ):
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *arguments),
            cwd=database.parent,
            env=self.environment(database, **more),
            stdin=asyncio.subprocess.DEVNULL if stdin is None else stdin,
            start_new_session=True,  # Or a prompt would go to the developer's own terminal.
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def start_bot(self, database, **options):
        logins = self.operations.count(_IDENTIFY)
        self.process = await self.launch(database, **options)
        self._reading = asyncio.create_task(self._read(self.process))
        await until(lambda: self.operations.count(_IDENTIFY) > logins or not self.alive)
        assert self.alive, self.output

    async def _read(self, process):
        while chunk := await process.stdout.read(2**16):
            self.output += chunk.decode(errors="replace")

    @property
    def alive(self):
        return self.process is not None and self.process.returncode is None

    async def kill(self):
        if self.alive:
            self.process.kill()
        if self.process:
            await self.process.wait()
            await self._reading

    async def close(self):
        await self.kill()
        await self._runner.cleanup()

    def hears(self, server):
        return (int(server) >> 22) % self.shard[1] == self.shard[0]

    def relay(self, name, payload):
        if name == "INTERACTION_CREATE" and self.hears(payload.get("guild_id", 0)):
            self.push(name, payload)

    @asynccontextmanager
    async def another(self):
        """The same Discord, as a second process of the same bot sees it."""
        other = await Wire(self.backend).listen()
        other._nonces = self._nonces
        self.backend.subscribers.append(other.relay)
        try:
            yield other
        finally:
            await other.close()

    def push(self, name, payload):
        self._events.append(
            json.dumps({"op": 0, "t": name, "s": len(self._events) + 1, "d": payload})
        )
        self._queue.put_nowait(self._events[-1])
        if name == "INTERACTION_CREATE":
            self.sent[payload["id"]] = time.perf_counter()

    async def response_to(self, interaction):
        """Seconds from the push of an interaction to the arrival of its first response."""
        if interaction not in self.answered:
            await self._waiting.setdefault(interaction, asyncio.Event()).wait()
        return self.answered[interaction] - self.sent[interaction]

    def has_filled(self, token):
        """Whether a screen has followed this interaction's deferral."""
        return token in self._filled

    def kinds(self):
        return [call.kind for call in self.calls]

    @contextmanager
    def holding(self, *kinds):
        """Calls of these kinds arrive, but have no effect and no answer until the block ends."""
        released = asyncio.Event()
        self._held |= dict.fromkeys(kinds, released)
        try:
            yield
        finally:
            released.set()

    async def _gateway(self, request):
        if self.gateway_refusals:
            self.gateway_refusals -= 1
            return web.Response(status=503)
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        pump = None

        async def send(queue):
            while True:
                await socket.send_str(await queue.get())

        async for message in socket:
            frame = json.loads(message.data)
            if frame["op"] == _HEARTBEAT:
                await socket.send_json({"op": 11})
            elif frame["op"] in (_IDENTIFY, _RESUME):
                self._queue = asyncio.Queue()
                self._greet(frame)
                pump = asyncio.create_task(send(self._queue))
            self.operations.append(frame["op"])
        if pump:
            pump.cancel()
        return socket

    def _greet(self, frame):
        backend = self.backend
        if frame["op"] == _RESUME:
            for missed in self._events[frame["d"]["seq"] :]:
                self._queue.put_nowait(missed)
            self.push("RESUMED", {})
            return
        self._events, self.shard = [], frame["d"].get("shard", [0, 1])
        guilds = [guild for guild in backend.guilds.values() if self.hears(guild.id)]
        guilds = [guild for guild in guilds if guild.id not in self.without_bot]
        ready = {
            "v": 10,
            "shard": self.shard,
            "session_id": "session",
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        self.push("READY", ready)
        for guild in guilds:
            self.push("GUILD_CREATE", serializers.guild_create_payload(backend, guild))

    def _spend(self, bucket, most, seconds):
        """Take one call from a window. Gives how many are left, and the seconds until the next."""
        now = time.monotonic()
        left, ends = self._windows.get(bucket, (0, 0))
        if ends <= now:
            left, ends = most, now + seconds
        self._windows[bucket] = (left - 1, ends)
        return left - 1, ends - now

    def _too_many(self, wait, code=0):
        self.refused += 1
        return _json({"message": "rate limited", "code": code, "retry_after": wait}, 429)

    def _limits(self, call):
        """Give a refusal or None, and the headers that tell of the channel's limit.

        No header tells of the further limit on messages over an hour old: 3 edits in 6 s.
        """
        found = _MESSAGES.fullmatch(call.path)
        if not found:
            return None, {}
        most, seconds = self.buckets.get(call.kind, _NO_LIMIT) if self.limited else _NO_LIMIT
        if self.limited and call.kind == "edit":
            age = self.backend.clock.now() - discord.utils.snowflake_time(int(found[2]))
            left, wait = self._spend(("old", found[1]), 3, 6) if age >= _OLD else (0, 0)
            if left < 0:
                return self._too_many(wait, 30046), {}
        left, wait = self._spend((call.kind, found[1], most), most, seconds)
        headers = {
            "X-RateLimit-Bucket": call.method,
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(0, left)),
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
        }
        return (self._too_many(wait) if left < 0 else None), headers

    def _answer_of_its_own(self, request, call):
        """Faults, and the routes that simcord's backend has not got."""
        path = call.path
        for fault in self.faults:
            if request.method == fault[0] and fault[1] in path:
                self.faults.remove(fault)
                return _json({"message": "fault", "code": fault[3], "retry_after": 0.2}, fault[2])
        if self.global_429s and self.global_429s[0][0] == call.kind:
            wait = self.global_429s.pop(0)[1]
            return _json({"message": "rate limited", "global": True, "retry_after": wait}, 429)
        if path.endswith("/applications/@me"):
            self.application |= call.body or {}
            new = router.dispatch(self.backend, "GET", "/oauth2/applications/@me")
            return _json(new | self.application)
        if path == "/users/@me":
            if request.headers["Authorization"] != f"Bot {TOKEN}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            return _json(serializers.user_payload(self.backend.bot_user))
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return _json(
                {"url": f"ws://{self.address}/gateway", "shards": 1, "session_start_limit": limit}
            )
        return None

    async def _rest(self, request):
        arrived, path = time.perf_counter(), "/" + request.match_info["path"]
        try:
            body, uploads = await _body(request)
        except ConnectionError:  # The bot was killed in mid-request.
            return web.Response(status=400)
        call = Call(request.method, path, body, arrived)
        self.calls.append(call)
        if self.latency:
            await asyncio.sleep(self.latency)
        if call.kind in self._held:
            await self._held[call.kind].wait()
        if self.resets and self.resets[0][0] == call.kind:
            if self.resets.pop(0)[1]:
                self._carry_out(request, call, uploads)
            request.transport.abort()
            answer = web.Response()
        elif (answer := self._answer_of_its_own(request, call)) is None:
            refusal, headers = self._limits(call)
            answer = self._carry_out(request, call, uploads) if refusal is None else refusal
            answer.headers.update(headers)
        call.answered = time.perf_counter()
        return answer

    def _carry_out(self, request, call, uploads):
        path, body = call.path, call.body
        nonce = body.get("enforce_nonce") and body["nonce"] if isinstance(body, dict) else None
        if nonce in self._nonces:
            return _json(self._nonces[nonce])
        try:
            result = router.dispatch(
                self.backend,
                request.method,
                path,
                json=body,
                params=dict(request.query),
                files=uploads,
            )
        except BackendError as error:
            return _json(error.to_json(), error.status)
        if path.startswith("/webhooks/"):
            self._filled.append(path.split("/")[3])
        if nonce:
            self._nonces[nonce] = result
        if path.endswith("/callback"):
            interaction = path.split("/")[2]
            self.answered[interaction] = call.arrived
            self._waiting.pop(interaction, asyncio.Event()).set()
        return web.Response(status=204) if result is None else _json(result)

    async def _download(self, request):
        return web.Response(body=self.backend.cdn.get(str(request.url)))


async def _body(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), []
    form = await request.post()
    uploads = [
        SimpleNamespace(fp=io.BytesIO(part.file.read()), filename=part.filename, description=None)
        for name, part in form.items()
        if name != "payload_json"
    ]
    return json.loads(form["payload_json"]), uploads


class WiredClub(Club):
    """The same players and taps, with `wire` deciding which process hears them."""

    wire = None
    patient = True
    """Whether a player waits for each answer before going on."""

    async def answered(self, result):
        def filled():
            if result.deferred and self._was_private(result):
                return self.wire.has_filled(result._interaction.token)
            thinking = result.response and result.response.content == "…"
            return result.acknowledged and not (result._interaction.loading or thinking)

        if self.patient:
            try:
                await until(lambda: filled() or not self.wire.alive, 5)
            except TimeoutError:
                raise Unanswered from None
            if not filled():
                raise Unanswered

    def _was_private(self, result):
        return result._interaction.source_message_id in self._private

    def handle(self, message):
        if message.is_ephemeral:
            self._private.add(message.id)
        return super().handle(message)

    @cached_property
    def _private(self):
        return set()

    def foot(self, player):
        """A robot taps before the last step's posts have arrived, so their order says nothing."""

    def check_pick(self, menu, result, message):
        """The edit that frees the menu may still be on its way."""

    def check(self, result):
        assert TOKEN not in self.wire.output

    def tick(self):
        """This club's clock is the real one."""

    def load_dice(self, *faces):
        """The real process rolls fair dice, whatever a sample campaign asks for."""

    def query(self, sql):
        """The first column of a query on the bot's database."""
        with closing(sqlite3.connect(self.database)) as connection:
            return [row[0] for row in connection.execute(sql)]

    async def all_posted(self):
        await until(lambda: not self.query("SELECT id FROM posts LIMIT 1"), 120, every=0.02)

    async def command(self, member, name):
        """A slash command that was never synced."""
        data = {"id": "1", "name": name, "type": 1}
        await member._dispatch_interaction(InteractionType.APPLICATION_COMMAND, self.channel, data)

    @contextmanager
    def all_at_once(self):
        """Hold back the block's interactions, then push them together. Gives their ids."""
        held, ids = [], []
        with patch.object(self.wire, "push", lambda *event: held.append(event)):
            yield ids
        for name, payload in held:
            self.wire.push(name, payload)
            ids.append(payload["id"])

    def forget_traffic(self, keep):
        """Keep a long run from filling this process with simcord's records."""
        backend = self.env.backend
        backend.http_requests.clear()
        backend.transcript.clear()
        self.clear_private_messages()
        backend.messages[keep.channel_id][keep.id] = keep

    async def restart(self):
        await self.wire.kill()
        await self.wire.start_bot(self.database)


@asynccontextmanager
async def wired_club(database):
    """A club whose bot has not been started yet."""
    env = simcord.Env(discord.Client(intents=discord.Intents.none()))
    await env.start()
    env.backend.clock.now = lambda: datetime.now(UTC)

    async def no_waiting(**options):
        """There is no bot in this process to wait for."""

    club = WiredClub(env, database, None)
    first = club.wire = await Wire(env.backend).listen()

    def relay(name, payload):
        """To whichever bot the club has turned to. Another shard listens for itself."""
        is_a_shard = club.wire.relay in env.backend.subscribers
        (first if is_a_shard else club.wire).relay(name, payload)

    env._settle_internal = no_waiting
    env.backend.subscribers[:] = [relay]
    public_cdn, cdn.CDN_BASE = cdn.CDN_BASE, f"http://{club.wire.address}/cdn"
    try:
        yield club
    finally:
        cdn.CDN_BASE = public_cdn
        await club.wire.close()
        await first.close()
        await env.shutdown()
