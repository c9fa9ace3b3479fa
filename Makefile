# Each target makes the virtual environment that it needs. Only Python 3.11 or later is required.
PYTHON ?= python3
KILLS ?= 200
SOAK ?= 400

.PHONY: run demo test faults bench docs screenshots

run: .venv-run/ready
	.venv-run/bin/warclerk

demo: .venv-demo/ready
	.venv-demo/bin/python -m tools.demo $(SYSTEM)

test: .venv-dev/ready
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports
	.venv-dev/bin/python -m compileall -q bot rules storage
	.venv-dev/bin/pytest -q -n auto --dist worksteal \
		-o faulthandler_timeout=120 -o faulthandler_exit_on_timeout=true

faults: .venv-dev/ready
	WARCLERK_KILLS=$(KILLS) .venv-dev/bin/pytest -q -s tests/process/test_faults.py -k sigkill
	WARCLERK_THOROUGH=1 WARCLERK_SOAK=$(SOAK) .venv-dev/bin/pytest -q -n auto --dist worksteal \
		tests/corrections/test_any_season.py tests/corrections/test_soak.py

bench: .venv-dev/ready
	.venv-dev/bin/python -m tools.bench

docs: .venv-dev/ready
	.venv-dev/bin/python -m tools.command_reference

screenshots: .venv-screenshots/ready
	.venv-screenshots/bin/python -m tools.screenshots

.venv-%/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/python -m pip install --quiet --disable-pip-version-check 'pip>=25.1'
	.venv-$*/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt \
		-e '.[heic]' $(if $(filter run,$*),,--group $*)
	touch $@
