PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
TOOLS := $(CURDIR)/.tools
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal
export PATH := $(BIN):$(PATH):$(TOOLS)/bin

.PHONY: install demo test quick lint bench constraints

install: $(BIN)/.installed

$(BIN)/.installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q generator
	touch $@

demo: install
	$(BIN)/trainium-lookup serve --sample $(ARGS)

test: install
	$(PYTEST) $(ARGS)

quick: install
	$(PYTEST) -m 'not browser and not slow' $(ARGS)

node_modules: package.json
	npm install --silent
	touch $@

lint: install node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc --checkJs

bench: install
	command -v hugo >/dev/null || tools/conda-install hugo
	$(BIN)/python -m compileall -q generator
	$(BIN)/python -m benchmarks $(ARGS) \
		$(if $(DATASET),--dataset '$(DATASET)') \
		$(if $(FEW_RUNS),--few-runs '$(FEW_RUNS)') \
		$(if $(MANY_STACKS),--many-stacks '$(MANY_STACKS)') \
		$(if $(LARGE),--large '$(LARGE)')

# Pin the newest versions that pyproject.toml allows. Run it with the oldest supported Python.
constraints:
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt
