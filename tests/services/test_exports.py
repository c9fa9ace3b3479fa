"""Exports and pictures, which child processes make one at a time."""

import asyncio
import io
import json
import os
import random
import re
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import psutil
import pytest
from pypdf import PdfReader

from bot.printing import documents
from bot.printing.items import Article, Chapter
from bot.services.core.request import Actor, Request
from bot.services.files import rendering
from bot.services.routes import ROUTES
from bot.services.views import export_files, exports
from rules.campaign.game import Person
from rules.engine.refusal import Refusal
from rules.engine.sheets import Target
from storage import snapshots
from storage.database import Database
from tests.support.wire import until

RELEASED = Path(__file__).parents[1] / "fixtures/format-1.db"


@pytest.fixture
async def asking(tmp_path):
    """A request in the channel of a campaign of the released database."""
    path = Path(shutil.copy(RELEASED, tmp_path))
    db = await Database.open(path)

    def request(campaign=1, **changes):
        with closing(sqlite3.connect(path)) as sql:
            query = "SELECT server, channel FROM campaigns WHERE id = ?"
            server, channel = sql.execute(query, (campaign,)).fetchone()
        actor = Actor(Person(1, "reader"), server, channel, channel, 1, datetime.now(UTC))
        return Request(db, replace(actor, **changes))

    yield request
    await db.close()


def children():
    """This process may have others, such as the test runner's."""
    return [child for child in psutil.Process().children() if child not in BEFORE]


BEFORE = psutil.Process().children()


def rounded(value):
    """Each (number, the text beside it) that JavaScript cannot hold."""
    if isinstance(value, dict):
        for key, held in value.items():
            for number in held if isinstance(held, list) else [held]:
                if isinstance(number, int) and number > 2**53:
                    yield number, value.get(f"{key}_text", "")
                yield from rounded(number)


@pytest.mark.parametrize("campaign", range(1, 6))
async def test_every_id_that_javascript_would_round_is_also_given_as_text(asking, campaign):
    whole = await exports.campaign(asking(campaign), "")
    roster = await ROUTES["export"](asking(campaign), Target("export", roster=1))
    for reply in (whole, roster):
        ids = list(rounded(json.loads(reply.files[0].data)))
        assert ids
        assert [number for number, text in ids if str(number) not in text] == []


async def test_a_long_document_is_set_in_parts_and_arrives_as_one(asking, monkeypatch):
    monkeypatch.setattr(documents, "_LINES_A_PART", 200)
    told = [Article(f"Battle {n}", [f"#line {n}.{m}" for m in range(6)]) for n in range(50)]
    book = documents.Printout("book", "Winter League", [Chapter("The battles"), *told])
    async with rendering.job(asking()) as job:
        database = await snapshots.path_of(asking().db.reader)
        parts = await asyncio.to_thread(documents.write, job.folder, book, database)
        pdf = PdfReader(io.BytesIO(await job.pdf(parts)))
    assert (len(parts), job.folder.exists(), pdf.metadata.title) == (3, False, "Winter League")
    text = "\n".join(page.extract_text() for page in pdf.pages)
    assert re.findall(r"#line \d+\.\d", text) == [line for one in told for line in one.lines]


def test_json_too_large_for_discord_is_zipped(tmp_path):
    too_large = b"1" * (10 * 2**20 + 1)
    packed = export_files.saved(tmp_path / "league.json", too_large)
    with zipfile.ZipFile(packed) as archive:
        assert (packed.name, archive.read("league.json")) == ("league.json.zip", too_large)


async def test_a_file_too_large_even_when_zipped_is_refused_by_the_child(asking):
    noise = random.Random(1).randbytes(10 * 2**20 + 1)
    async with rendering.job(asking()) as job:
        with pytest.raises(Refusal, match="too large for Discord"):
            await job.run(export_files.saved, job.folder / "league.json", noise)


async def test_one_child_runs_at_a_time_and_a_short_job_passes_the_long_ones(asking):
    done, most = [], 0

    async def work(name, steps):
        async with rendering.job(asking(), long=steps > 1) as job:
            for _ in range(steps):
                assert await job.run(os.getpid) != os.getpid()
        done.append(name)

    jobs = asyncio.gather(work("first", 3), work("second", 3), work("chart", 1))
    while not jobs.done():
        most = max(most, len(children()))
        await asyncio.sleep(0.005)
    await jobs
    assert (done, most, children()) == (["chart", "first", "second"], 1, [])


async def test_one_server_cannot_fill_the_queue_and_standings_do_without_a_chart(
    asking, monkeypatch
):
    monkeypatch.setattr(rendering, "_JOBS_A_SERVER", 1)
    monkeypatch.setattr(rendering, "_JOBS", 2)
    async with rendering.job(asking()):
        with pytest.raises(Refusal, match="try again"):
            await exports.campaign(asking(), "")
        shown = await ROUTES["standings"](asking(), Target("standings"))
        assert (shown.sheet.title, shown.files) == ("Standings", [])
        async with rendering.job(asking(server=2)):
            with pytest.raises(Refusal, match="try again"):
                async with rendering.job(asking(server=3)):
                    pass
    assert (await ROUTES["standings"](asking(), Target("standings"))).files


async def test_a_job_that_overruns_is_ended_and_the_next_one_runs(asking, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="too long"):
        patch.setattr(rendering, "_SECONDS_A_STEP", 0.2)
        async with rendering.job(asking(), long=True) as job:
            await job.run(time.sleep, 600)
    assert not children()
    async with rendering.job(asking(), long=True) as job:
        assert await job.run(len, "four") == 4


async def test_stopping_answers_every_job_and_leaves_no_child(asking):
    async def work():
        async with rendering.job(asking(), long=True) as job:
            await job.run(time.sleep, 600)

    jobs = asyncio.gather(work(), work(), return_exceptions=True)
    await until(children)
    rendering.stop(asking().db)
    assert ["shutting down" in refusal.sentence for refusal in await jobs] == [True, True]
    assert not children()


async def test_a_fault_in_the_child_reaches_the_log_with_its_traceback(asking):
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        async with rendering.job(asking()) as job:
            await job.run(divmod, 1, 0)
