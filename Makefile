PYTHON ?= python3
BIN := .venv/bin

.PHONY: sample test test-spark lint

sample: .venv/installed  ## Install everything and build the bundled sample
	$(BIN)/dbt build --target sample

test: lint  ## Run the linters and every test but Spark's
	$(BIN)/pytest --numprocesses auto --dist loadfile

test-spark: .venv/installed  ## Run the fleet models on Spark; needs Java 17
	$(BIN)/pip install --quiet --editable '.[dev,spark]'
	$(BIN)/pytest -m spark

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 0 --disable-progress-bar .

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
