#!/usr/bin/env bash
# Installs the wheel, and then the committed tree from its git URL, and runs each outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset DISCORD_TOKEN "${!WARCLERK_@}"
cd "$work"

"${PYTHON:-python3}" -m venv venv
pip() { venv/bin/python -m pip --quiet --disable-pip-version-check "$@"; }
pip wheel --no-deps --wheel-dir . "$root"

for source in warclerk-*.whl "git+file://$root"; do
    pip install -c "$root/constraints.txt" "$source"
    printf 'Iron Hounds, 120\n' >list.txt
    venv/bin/warclerk read-list list.txt | grep '"points": 120' >/dev/null
    { venv/bin/warclerk </dev/null 2>&1 || true; } | grep 'DISCORD_TOKEN is not set' >/dev/null
    # The SQL migrations and the Typst templates are data files, which a wheel can leave out.
    # Printing also needs a child process to find the installed package.
    venv/bin/python - <<'PY'
import asyncio
from datetime import UTC, datetime
from pathlib import Path

from bot.printing import documents, items, races
from bot.services.core.request import Actor, Request
from bot.services.files import rendering
from rules.campaign.game import Person
from rules.season.standings.race import Race, Runner
from storage.database import Database


async def check():
    db = await Database.open(Path("warclerk.db"))
    actor = Actor(Person(1, "A"), 1, 1, 1, 1, datetime.now(UTC))
    try:
        async with rendering.job(Request(db, actor)) as job:
            cards = documents.Printout("cards", "A", [items.Heading("A"), items.Card("B")])
            parts = await job.run(documents.write, job.folder, cards, Path("warclerk.db"))
            assert (await job.pdf([*parts, *parts])).startswith(b"%PDF")
            race = Race("A", [Runner("A", [0, 1])])
            picture = await job.run(races.picture, job.folder, race, [])
            assert picture.startswith(b"\x89PNG")
    finally:
        await db.close()


asyncio.run(check())
PY
    rm warclerk.db
    pip uninstall --yes warclerk
    echo "$source installs and runs"
done
