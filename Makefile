PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
READY := .venv/.ready
PEERS := .tools/peers

.PHONY: fuzz help compiled run test test-crashes test-browser test-deploy docs eval root-causes anomalies bench bench-alerts bench-dashboard alert-crashes quiet-days reports retrieval bench-load bench-events check-asyncapi mcp-clients soak chaos real-model lint format wheel

help: ## List these targets
	@grep -E '^[a-z-]+:.*## ' Makefile | sed -E 's/:.*## /\t/' | expand -t 15

run: compiled ## Start Leadline with the demo; ARGS="--port 9000" passes options
	@exec $(BIN)/leadline up --demo $(ARGS)

test: compiled ## Run the tests, against real PostgreSQL, NATS and Valkey
	$(BIN)/pytest -q -n 3 --dist loadfile $(ARGS)

test-crashes: compiled ## Run the tests that start services as processes of their own, and kill them
	$(BIN)/pytest -q -n 2 --dist loadfile -m crashes $(ARGS)

test-browser: compiled ## Run the tests that drive Chromium, which must be on PATH
	$(BIN)/pytest -q -m browser $(ARGS)

test-deploy: compiled ## Check the Dockerfile, Compose and the manifests, without Docker; ARGS="-s" prints sizes
	$(BIN)/pytest -q -m deploy tests/deploy $(ARGS)

fuzz: compiled ## Send generated requests to every route with Schemathesis; ARGS are its options
	$(BIN)/python tests/fuzz_api.py $(abspath $(UV)) $(ARGS)

docs: $(READY) ## Write docs/settings.md from the code
	$(BIN)/python -P tests/support/settings_page.py

eval: $(READY) ## Score the parser on public data; DATA=folder, as docs/measurements.md describes
	$(BIN)/python -m evals --data "$(DATA)" $(ARGS)

root-causes: $(READY) ## Score the search for causes; DATA=folder; ARGS="--tables 200" adds generated tables
	$(BIN)/python -m evals.root_causes --data "$(DATA)" $(ARGS)

anomalies: $(READY) ## Score the detector on generated and public series; DATA=folder
	$(BIN)/python -m evals.anomalies --data "$(DATA)" $(ARGS)

bench: compiled $(PEERS)/.ready ## Time Leadline and its peers in one run; ARGS="--parts parsed" runs a part
	$(BIN)/python -m benchmarks $(PEERS)/bin/python $(ARGS)

bench-alerts: $(READY) ## Time one check of 1,000 alert rules on the demo
	$(BIN)/python -m evals.alert_speed $(ARGS)

bench-dashboard: compiled ## Time the demo's 12-tile dashboard over REST and in Chromium
	$(BIN)/python -m evals.dashboard_speed $(ARGS)

alert-crashes: $(READY) ## Raise alerts for five minutes while three watchers are killed at random
	$(BIN)/python -m evals.alert_crashes $(ARGS)

quiet-days: $(READY) ## Ask why about the demo's incidents, and about 200 days that have none
	$(BIN)/python -m evals.quiet_days $(ARGS)

reports: $(READY) ## Check reports on the demo and on real invoices, and time them; DATA=folder
	$(BIN)/python -m evals.reports $(if $(DATA),--data "$(DATA)") $(ARGS)

retrieval: $(READY) ## Score the search of documents on XQuAD, and time it; DATA=folder
	$(BIN)/python -m evals.retrieval --data "$(DATA)" $(ARGS)

bench-load: $(READY) ## Time `leadline load` against psql's \copy
	$(BIN)/python -m evals.load_speed $(ARGS)

bench-events: compiled ## Send 20,000 rows a second as events, and time how soon they can be queried
	$(BIN)/python tests/event_speed.py $(ARGS)

check-asyncapi: $(READY) ## Check the AsyncAPI document with the official schema and parser; needs npm
	$(BIN)/python tests/asyncapi_check.py

mcp-clients: compiled ## Check and time MCP with the official Python and TypeScript clients; needs npm
	$(BIN)/python tests/mcp_interop.py

soak: $(READY) ## Run turns for five minutes while processes are killed at random
	$(BIN)/python tests/soak.py $(ARGS)

chaos: compiled ## Send 2,000 mixed requests while services and servers are killed, then restart every service
	$(BIN)/python tests/chaos.py $(ARGS)

real-model: $(READY) ## Run 30 turns with a very small real model, which it fetches; ARGS="--url U --model M" for yours
	$(BIN)/python -m evals.real_model $(ARGS)

lint: $(READY) ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY) ## Fix what can be fixed automatically
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

wheel: | $(UV) ## Build the wheel into dist/
	$(UV) build --wheel

# Where Python is told to keep no bytecode, each process would compile the source again.
compiled: $(READY)
	@$(BIN)/python -m compileall -q libs services cli

$(READY): pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --compile-bytecode
	@touch $@

$(PEERS)/.ready: benchmarks/peers/requirements.txt | $(READY)
	$(UV) venv --quiet --clear --python $(BIN)/python $(PEERS)
	$(UV) pip install --quiet --compile-bytecode --python $(PEERS)/bin/python --requirements $<
	@touch $@

# Debian splits pip and venv into packages of their own, so either may be the one that is there.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv || \
		{ $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv; }
