PYTHON ?= python3
BIN := .venv/bin
# uv, since pip cannot leave out a dependency: see pyproject.toml.
INSTALL := $(BIN)/uv pip install --quiet --python .venv
# In order of their names: the default leaves the files with few, long tests for last.
PYTEST := $(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder
# In one process: each worker would start a dbt of its own, and wait for the first one's lock on the warehouse.
SQLFLUFF := $(BIN)/sqlfluff lint --disable-progress-bar

.PHONY: sample test test-slow test-spark lint lint-sql

sample: .venv/installed  ## Install everything and build the bundled sample
	$(BIN)/dbt build --target sample

test: lint  ## Run the Python linters and every test but the slow ones and Spark's
	$(PYTEST)

test-slow: .venv/installed  ## Run the tests that install, kill or need large inputs
	$(INSTALL) --target .venv/duckdb-1.4 'duckdb-cli>=1.4,<1.5'
	$(PYTEST) -m 'slow and not spark'

test-spark: .venv/installed  ## Run the fleet models on Spark; needs Java 17
	$(INSTALL) --editable '.[dev,spark]'
	$(BIN)/pytest -m spark

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Macros and generic tests are not SQL until they are called, so sqlfluff sees them in their callers.
lint-sql: .venv/installed  ## Run sqlfluff, which takes minutes
	SESSIONMART_FLEET=fleet $(SQLFLUFF) analyses models tests/data
	$(SQLFLUFF) --templater raw cli loaders
	$(SQLFLUFF) --templater jinja tests/python

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(INSTALL) --editable '.[dev]'
	touch $@
