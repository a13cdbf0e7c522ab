PYTHON ?= python3
SCALE ?= 1
BIN := .venv/bin
CATALOGUES := $(wildcard */locale/*/LC_MESSAGES/*.po)

# Without cached bytecode, each test process compiles the project and its tests again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install run test test-all lint format lint-scripts browser-test fault-test bench messages requirements screenshots

install: .venv/installed

.venv/dependencies: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

# Installing the project compiles its catalogues.
.venv/installed: .venv/dependencies pyproject.toml $(CATALOGUES)
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

run: install
	$(BIN)/dengji serve --demo

test: install
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/browser --ignore tests/processes -m 'not slow'

# Also the slow tests, on a migrated database and with more random examples. It prints the coverage.
test-all: install
	$(BIN)/pytest -n auto --dist worksteal --migrations --hypothesis-profile thorough -p pytest_cov --cov \
		-m 'not browser and not faults'

browser-test: install
	$(BIN)/pytest -n auto --dist worksteal -m browser

# Needs PostgreSQL, Redis and nginx.
fault-test: install
	$(BIN)/pytest -n auto --dist worksteal -m faults

# Needs PostgreSQL and Redis.
bench: install
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[bench]'
	$(BIN)/python -m tests.benchmark --scale $(SCALE)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# djLint may need a second pass.
format: install
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet || $(BIN)/djlint templates --reformat --quiet

# Needs Node.js 18 or later. It checks the scripts and stylesheets against the oldest browsers that we support.
lint-scripts: tests/scripts/node_modules/.package-lock.json
	tests/scripts/node_modules/.bin/eslint --config tests/scripts/eslint.config.mjs --max-warnings 0 \
		federation ratings titles tournaments

tests/scripts/node_modules/.package-lock.json: tests/scripts/package-lock.json
	cd tests/scripts && npm ci --ignore-scripts --no-audit --no-fund --loglevel error

# It takes the guides' pictures from the demo, in the `chromium` on your PATH.
screenshots: install
	$(BIN)/python -m tests.screenshots

# Needs GNU gettext.
messages: install
	$(BIN)/python manage.py makemessages --settings tests.settings --locale zh_Hans \
		--no-location --no-wrap --no-obsolete --ignore tests

# Needs uv.
requirements:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.txt
