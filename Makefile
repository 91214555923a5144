PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench pictures

run: .venv/.app
	$(BIN)/python -m streamlit run app.py

test: .venv/.browser
	$(BIN)/python -m pytest

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.browser
	$(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/.browser
	$(BIN)/python -m scripts.pictures

.venv/.app: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "svmviz needs Python 3.11 or later: try make PYTHON=python3.12")'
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
