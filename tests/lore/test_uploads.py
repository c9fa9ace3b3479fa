"""Photos on their way in: from an iPhone, and several at once."""

import asyncio
import io
from datetime import UTC, datetime

import pillow_heif
from PIL import Image

from bot.services.core.request import Upload, bots_own_request
from bot.services.files import rendering
from bot.services.lore import keeping
from rules.engine.refusal import Refusal
from tests.lore.scenes import photo, shown


async def test_an_iphones_photo_is_kept(league, alice):
    heic = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (90, 60), "red")).save(heic)
    await alice.slash("roster lore", picture=("IMG_1.HEIC", heic.getvalue()))
    assert shown(league, alice.message) == (90, 60)


async def test_a_photo_is_fetched_only_when_its_turn_comes(league, monkeypatch):
    steps, run = [], rendering.Job.run

    async def watched(job, *arguments):
        try:
            return await run(job, *arguments)
        finally:
            steps.append("read")

    def upload(data):
        async def download():
            steps.append("fetched")
            return data

        return Upload(len(data), download)

    monkeypatch.setattr(rendering.Job, "run", watched)
    request = bots_own_request(league.env.bot.router.db, 1, 1, datetime.now(UTC))
    sent = [keeping.prepared(request, upload(data)) for data in (photo()[1], b"?", photo()[1])]
    kept = await asyncio.gather(*sent, return_exceptions=True)
    assert [type(one) for one in kept] == [bytes, Refusal, bytes]
    assert steps == ["fetched", "read"] * 3
