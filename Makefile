PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: book test lab bench browser

book: $(READY)
	$(BIN)/ermbook build --out _build/html

test: browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n 2 --dist loadfile

lab: $(READY)
	$(BIN)/ermbook notebooks notebooks
	$(BIN)/jupyter lab --allow-root notebooks

bench: browser
	$(BIN)/python benchmarks/building.py
	$(BIN)/python benchmarks/pages.py
	$(BIN)/python benchmarks/steps.py
	$(BIN)/python benchmarks/notebook.py
	$(BIN)/python benchmarks/grading.py

browser: $(READY)
	@test -n "$$ERMBOOK_BROWSER" || command -v chromium || $(BIN)/playwright install chromium

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("ermbook needs Python 3.11 or later, but $(PYTHON) is %d.%d. Name another, as in: make book PYTHON=python3.13" % sys.version_info[:2])'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --requirement requirements.txt
	$(BIN)/python -m pip install --no-deps --editable .
	touch $@
