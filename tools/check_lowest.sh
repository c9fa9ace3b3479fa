#!/usr/bin/env bash
# Installs the lowest version that pyproject.toml allows of each dependency, and runs tests that
# reach them all. Those versions have wheels for the lowest Python that it allows.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${PYTHON:-python3}" -m venv "$work/venv"
python=$work/venv/bin/python
"$python" - >"$work/lowest.txt" <<'PY'
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["heic"]]:
    print(requirement.replace(">=", "=="))
PY
grep -E '^(psutil|pypdf|pytest(-asyncio|-socket)?|simcord)==' constraints.txt >>"$work/lowest.txt"
"$python" -m pip install --quiet --disable-pip-version-check --no-compile -r "$work/lowest.txt"
"$python" -m pytest -q -p no:cacheprovider \
    tests/printing/test_photos.py tests/lore/test_keeping.py tests/lore/test_map.py \
    tests/lists/test_fixtures.py tests/season/test_pairing.py tests/season/packs/test_packs.py \
    tests/storage/test_damaged_files.py tests/process/test_hosting.py::test_sigterm_finishes_the_write_in_hand
