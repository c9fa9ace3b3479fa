#!/usr/bin/env bash
# Installs the wheel, and then the committed tree from its git URL, and runs each outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset DISCORD_TOKEN WARCLERK_DATABASE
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
    venv/bin/python - <<'PY'
from pathlib import Path

from bot import printing
from rules.engine.sheets import Sheet
from storage.schema import migrate

migrate(Path("warclerk.db"))
assert printing.unit_cards(Sheet("A"), [Sheet("B")]).startswith(b"%PDF")
assert printing.race([printing.Runner("A", [0, 1])]).startswith(b"\x89PNG")
PY
    rm warclerk.db
    pip uninstall --yes warclerk
    echo "$source installs and runs"
done
