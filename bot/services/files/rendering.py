"""Making files in child processes, one at a time, so that the memory they take is given back.

A job is a few steps, and each step is a process. Steps take turns, and so do long jobs as a whole:
a picture waits for the step in hand, and never for a queue of chronicles.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar, TypeVarTuple, cast
from weakref import WeakKeyDictionary

from bot.printing import typesetting
from bot.services.core.request import Request, Upload
from rules.engine.people import NAMES
from rules.engine.refusal import Refusal
from storage.database import Database
from storage.schema import is_disk_trouble

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_JOBS = 24
_JOBS_A_SERVER = 8
_SECONDS_A_STEP = 120
_SECONDS_A_JOB = 14 * 60
"""A job's time includes its waiting. Discord takes an answer for fifteen minutes."""


@dataclass
class _Queue:
    by_server: Counter[int] = field(default_factory=Counter)
    long_job: asyncio.Lock = field(default_factory=asyncio.Lock)
    download: asyncio.Lock = field(default_factory=asyncio.Lock)
    step: asyncio.Lock = field(default_factory=asyncio.Lock)
    child: Process | None = None
    stopped: bool = False

    def kill_child(self) -> None:
        if self.child and self.child.returncode is None:
            with suppress(ProcessLookupError):
                self.child.kill()

    def require_running(self) -> None:
        if self.stopped:
            raise Refusal("I am shutting down, so ask for that again when I am back.")


_QUEUES = WeakKeyDictionary[Database, _Queue]()
"""There is a queue for each bot in this process."""


async def _start_child() -> Process:
    # The child imports from where the bot did, and never from the host's working folder (-P).
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = (sys.executable, "-P", "-m", "bot.services.files.child")
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
    )


@dataclass
class Job:
    _queue: _Queue
    folder: Path
    """The folder holds what one step leaves to the next, and is deleted with the job."""

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Call a module's function in a process of its own. All of it must pickle."""
        queue, names = self._queue, dict(NAMES.get())
        call = pickle.dumps((2 * _SECONDS_A_STEP, names, function, arguments))
        async with queue.step, asyncio.timeout(_SECONDS_A_STEP):
            queue.require_running()
            child = queue.child = await _start_child()
            try:
                queue.require_running()
                output, errors = await child.communicate(call)
            finally:
                queue.kill_child()
                await child.wait()
        if status := child.returncode:
            queue.require_running()
            if status > 0:
                raise RuntimeError(f"A child process failed:\n{errors.decode(errors='replace')}")
            log.warning("Signal %s ended %s. Memory may be short.", -status, function.__name__)
            raise Refusal("The host's computer cut that short, so try again or tell them.")
        result = pickle.loads(output)
        if isinstance(result, Exception):
            raise result
        return cast(T, result)

    async def run_on(self, function: Callable[[Path], T], upload: Upload) -> T:
        """Call a function on an upload. Those that wait their turn stay with Discord meanwhile."""
        file = self.folder / "upload"
        async with self._queue.download:
            self._queue.require_running()
            async with asyncio.timeout(_SECONDS_A_STEP):
                file.write_bytes(await upload.download())
            return await self.run(function, file)

    async def pdf(self, parts: Sequence[Path]) -> bytes:
        """One document, from the parts that `printing` wrote in this job's folder."""
        typeset = [await self.run(typesetting.typeset, part) for part in parts]
        whole = typeset[0].file if len(typeset) == 1 else await self.run(typesetting.bind, typeset)
        return self.read(whole)

    def read(self, file: Path) -> bytes:
        """Read a file that was just written. That is quick, and a thread would keep the memory."""
        return file.read_bytes()


def _disk_is_full(error: Exception) -> Refusal:
    log.error("A file could not be written in the temporary folder: %s", error)
    return Refusal("The host's disk is full and I can't make that, so tell them and try again.")


def _temporary_folder() -> TemporaryDirectory[str]:
    try:
        return TemporaryDirectory(prefix="warclerk-", ignore_cleanup_errors=True)
    except FileNotFoundError as error:  # Python found none that it could write in.
        raise _disk_is_full(error) from None


@asynccontextmanager
async def job(request: Request, *, long: bool = False) -> AsyncIterator[Job]:
    """A place in the queue. Refuses when it is full, and when the job takes too long."""
    queue, mine = _QUEUES.setdefault(request.db, _Queue()), Counter([request.actor.server])
    if queue.by_server.total() >= _JOBS or queue.by_server[request.actor.server] >= _JOBS_A_SERVER:
        raise Refusal("I have too many files to make just now, so try again in a few minutes.")
    queue.by_server += mine
    try:
        async with asyncio.timeout(_SECONDS_A_JOB), queue.long_job if long else nullcontext():
            with _temporary_folder() as folder:
                yield Job(queue, Path(folder))
    except TimeoutError:
        log.warning("A file for server %s took too long to make.", request.actor.server)
        raise Refusal("That took too long to make, so try again later or tell the host.") from None
    except Exception as error:
        if is_disk_trouble(error):
            raise _disk_is_full(error) from None
        raise
    finally:
        queue.by_server -= mine


def stop(db: Database) -> None:
    """End the step in hand and refuse the rest, while their players can still be answered."""
    queue = _QUEUES.setdefault(db, _Queue())
    queue.stopped = True
    queue.kill_child()
