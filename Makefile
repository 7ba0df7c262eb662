PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test benchmark

demo: .venv/base.installed
	@$(BIN)/issuetree demo

test: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest -q

# make benchmark SHARED=path/to/data-and-baseline
benchmark: .venv/dev.installed .venv/peers.installed
	$(BIN)/python benchmarks/run.py $(SHARED)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	@$(BIN)/python -m compileall -q src
	@touch $@ .venv/base.installed
