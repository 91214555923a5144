PYTHON ?= python3
BIN := .venv/bin
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist worksteal
SUPPORTED := svmviz needs Python 3.11 or later: try make PYTHON=python3.13

.PHONY: run room test test-slow lint types site bench pictures

run: .venv/.app
	$(BIN)/python -m svmviz

room: .venv/.app
	$(BIN)/python -m svmviz --room

test: .venv/.browser
	$(PYTEST) -m "not slow"

test-slow: .venv/.browser
	$(PYTEST) -m "slow and not alone"
	$(PYTEST) -m alone --numprocesses 0 --dist no tests/browser

lint: .venv/.tools node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc
	node --test tests/javascript/*.test.js

types: .venv/.tools
	$(BIN)/python -m scripts.typedefs

site: .venv/.app
	$(BIN)/python -m svmviz site _site $(foreach kind,md qmd Rmd,$(if $(wildcard decks/*.$(kind)),--deck decks/*.$(kind)))

bench: .venv/.browser
	$(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/.browser
	$(BIN)/python -m scripts.pictures

.venv/.app: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "$(SUPPORTED)")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.tools: .venv/.app pyproject.toml
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# Without a Chromium the browser tests are skipped, and say so.
.venv/.browser: .venv/.tools
	test -n "$$CHROMIUM" || command -v chromium || command -v chromium-browser || $(BIN)/playwright install chromium || true
	touch $@

# Only `make lint` needs Node.js.
node_modules/.installed: package-lock.json
	npm ci --silent
	touch $@
