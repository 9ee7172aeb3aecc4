# Every target sets up what it needs in .venv.
SUPPORTED = import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(SUPPORTED)' 2>/dev/null && echo $$p && break; done)
BIN = .venv/bin
BIOME = @biomejs/biome@2.6.12

.PHONY: draw test lint wheel-check docs pictures gallery bench

draw: .venv/installed
	$(BIN)/gearart draw gallery/nested-lace.toml -o lace.svg -o lace.png

test: .venv/installed-dev
	@# Many tests start a process, and each would compile the package where Python keeps no bytecode.
	$(BIN)/python -m compileall -q gearart plugins
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd gearart/studio/static && npx --yes $(BIOME) ci --error-on-warnings --config-path=../../../.ci *.js *.css

wheel-check: .venv/installed-dev
	bash .ci/wheel-check $(BIN)/python

docs: .venv/installed
	$(BIN)/python docs/options.py > docs/options.md.new && mv docs/options.md.new docs/options.md

pictures: .venv/installed-dev
	$(BIN)/python -m docs.pictures
	$(BIN)/python docs/diagrams.py
	$(BIN)/python -m docs.screenshot

gallery: .venv/installed
	$(BIN)/gearart gallery gallery --output build/gallery --pixels 600
	for d in gallery/*.toml; do cp build/$${d%.toml}.png gallery/ || exit; done

bench: .venv/installed-dev
	$(BIN)/python -m pip install --quiet spyrograph
	$(BIN)/python -m compileall -q gearart plugins
	for part in speed moves engraving pages gcode recipes release accuracy identify photographs studio; do $(BIN)/python -m benchmarks.$$part || exit; done

$(BIN)/python:
	@test -n "$(PYTHON)" || { echo "gearart needs Python 3.11 to 3.13: set PYTHON=" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@# Without its viewer, which the cookbook's test does not open and which needs all of Qt.
	$(BIN)/python -m pip install --quiet --no-deps vsketch
	touch .venv/installed $@
