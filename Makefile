PYTHON ?= python3
SCALE ?= 1
BIN := .venv/bin
CATALOGUES := $(wildcard */locale/*/LC_MESSAGES/*.po)

.PHONY: install run test lint browser-test fault-test bench messages requirements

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
	$(BIN)/pytest -n auto

browser-test: install
	$(BIN)/pytest -n auto -m browser

# Needs PostgreSQL, Redis and nginx.
fault-test: install
	$(BIN)/pytest -n auto -m faults

# Needs PostgreSQL and Redis.
bench: install
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[bench]'
	$(BIN)/python -m tests.benchmark --scale $(SCALE)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Needs GNU gettext.
messages: install
	$(BIN)/python manage.py makemessages --settings tests.settings --locale zh_Hans \
		--no-location --no-wrap --no-obsolete --ignore tests

# Needs uv.
requirements:
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		pyproject.toml --output-file requirements.txt
