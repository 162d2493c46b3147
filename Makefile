PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal
SPEC := pyproject.toml requirements.lock

.PHONY: play test test-all lint lint-page bench bench-odds bench-rating bench-review bench-strength bench-teaching playbook bench-faults docs train lock

play: .venv/has-game
	@$(BIN)/spades play $(ARGS) || test $$? -eq 130

test: .venv/has-test
	$(PYTEST) -m "not slow" $(ARGS)

test-all: test .venv/has-browsers
	SPADES_TEST_INSTALLS=1 $(PYTEST) -m slow $(ARGS)

lint: .venv/has-lint .venv/has-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page:
	npx --yes @biomejs/biome@2.2.4 lint --error-on-warnings spades_cli/frontends/web/static/*.js

bench: .venv/has-test
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

bench-odds bench-rating bench-review bench-strength bench-teaching: bench-%: .venv/has-test
	$(BIN)/python -m tests.benchmarks.$* $(ARGS)

playbook: .venv/has-test
	$(BIN)/python -m tests.benchmarks.playbook
	$(BIN)/python -m tests.benchmarks.puzzles
	$(BIN)/python -m tests.benchmarks.whole_hands
	$(BIN)/pytest tests/learn/test_lessons.py

bench-faults: .venv/has-test
	SPADES_KILLS=200 $(BIN)/pytest tests/cli/test_faults.py

docs: .venv/has-test
	$(BIN)/python -m tests.docs.reference
	$(BIN)/python -m tests.docs.picture
	$(BIN)/python -m tests.docs.phone

train: .venv/has-train
	$(BIN)/python -m spades_cli.engine.training $(ARGS)

lock: .venv/has-game
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate --upgrade pyproject.toml --output-file requirements.lock

.venv/has-game: $(SPEC)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "spades needs Python 3.11 or newer: make PYTHON=python3.11")'
	@echo "Setting up in .venv (once)..."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --editable .
	@touch $@

.venv/has-test: .venv/has-game
	$(INSTALL) --editable '.[test]'
	@$(INSTALL) --only-binary :all: open_spiel || echo "No OpenSpiel wheel here; its test will be skipped."
	@touch $@

.venv/has-lint .venv/has-train .venv/has-browsers: .venv/has-%: .venv/has-game
	$(INSTALL) --editable '.[$*]'
	@touch $@
