"""Calls to Discord that are never cancelled, and are over as soon as their answer arrives.

discord.py sleeps inside a call: after the one that uses up a rate limit, and after a 429.
Cancelling the first stalls the channel, and cancelling a global 429 stops every request until a
restart. So a call runs in a task of its own, and aiohttp's trace says how far it has got.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from types import SimpleNamespace

import aiohttp
import discord

LetNextGo = Callable[[], None]
"""What a job calls once its last message is on its way, so that the next job may start."""
Job = Callable[[LetNextGo], Awaitable[None]]

_HEAD_START = 0.03
"""Seconds between messages that do not wait for each other, so that they arrive in order."""


def ignore(*_: object) -> None:
    """The default for a callback."""


@dataclass(frozen=True)
class _Caller:
    let_next_go: LetNextGo
    read_headers: Callable[[Mapping[str, str]], None]
    message: asyncio.Future[int]


_caller: ContextVar[_Caller | None] = ContextVar("caller", default=None)
_running: set[asyncio.Task[int]] = set()


async def _on_sent(_session: object, _request: SimpleNamespace, _sent: object) -> None:
    if caller := _caller.get():
        asyncio.get_running_loop().call_later(_HEAD_START, caller.let_next_go)


async def _on_headers(
    _session: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
) -> None:
    request.succeeded = end.response.status == 200
    if request.succeeded and (caller := _caller.get()):
        caller.read_headers(end.response.headers)


async def _on_body(
    _session: object, request: SimpleNamespace, body: aiohttp.TraceResponseChunkReceivedParams
) -> None:
    if (caller := _caller.get()) and request.succeeded:
        caller.message.set_result(int(json.loads(body.chunk)["id"]))


def trace() -> aiohttp.TraceConfig:
    """Make the client's `http_trace`."""
    config = aiohttp.TraceConfig()
    config.on_request_headers_sent.append(_on_sent)
    config.on_request_end.append(_on_headers)
    config.on_response_chunk_received.append(_on_body)
    return config


async def call(
    request: Callable[[], Awaitable[discord.Message]],
    *,
    let_next_go: LetNextGo = ignore,
    read_headers: Callable[[Mapping[str, str]], None] = ignore,
) -> int:
    """Post or edit a message, and give its id."""
    caller = _Caller(let_next_go, read_headers, asyncio.get_running_loop().create_future())

    async def run() -> int:
        _caller.set(caller)
        return (await request()).id

    task = asyncio.create_task(run())
    _running.add(task)
    task.add_done_callback(_running.discard)
    await asyncio.wait([caller.message, task], return_when=asyncio.FIRST_COMPLETED)
    return (caller.message if caller.message.done() else task).result()


async def overlapping(
    jobs: Iterable[tuple[Hashable, Job]], then: LetNextGo = ignore
) -> list[Exception | None]:
    """Start each job once the one before lets it go, and those with its own key have finished.

    No more are started after a failure. Gives the error, or None, of each that was started.
    `then` is called once all are on their way.
    """
    started: list[asyncio.Task[Exception | None]] = []
    latest: dict[Hashable, asyncio.Task[Exception | None]] = {}
    failed = False

    async def run(job: Job, next_may_go: asyncio.Event) -> Exception | None:
        nonlocal failed
        try:
            await job(next_may_go.set)
        except Exception as error:
            failed = True
            return error
        finally:
            next_may_go.set()
        return None

    async with asyncio.TaskGroup() as group:
        for key, job in jobs:
            if key in latest:
                await latest[key]
            if failed:
                break
            next_may_go = asyncio.Event()
            latest[key] = group.create_task(run(job, next_may_go))
            started.append(latest[key])
            await next_may_go.wait()
        if not failed:
            then()
    return [task.result() for task in started]
