# Every target does its own set-up, and repeats nothing that is already done.

PYTHON ?= python3
# `make install` puts the program in $(PREFIX)/bin.
PREFIX ?= $(HOME)/.local
# `make fuzz` runs these targets, or all, for this long each. With REPLAY it runs that one input.
FUZZ ?=
FUZZ_SECONDS ?= 600
REPLAY ?=

VENV := .venv
PIP := $(VENV)/bin/python -m pip
ROWAN := $(CURDIR)/.build/release/rowan
REPORT := $(CURDIR)/.build/demo/tour.html
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)
# Prefer the kernel in .venv to one that the user has installed.
export JUPYTER_PREFER_ENV_PATH := 1
export DENO_NO_UPDATE_CHECK := 1
export PIP_DISABLE_PIP_VERSION_CHECK := 1

BUILD_PACKAGES := libzmq3-dev libsodium-dev libsqlite3-dev libxml2-dev zlib1g-dev pkg-config
# The program opens these when it needs them, and the wheel carries them.
RUNTIME_PACKAGES := libzstd1 libsnappy1v5 liblz4-1 libbrotli1 liblzma5 libbz2-1.0 libpq5
TEST_PACKAGES := chromium firefox-esr fish fonts-noto-cjk fonts-noto-color-emoji \
  libreoffice-calc-nogui openssl pandoc poppler-utils postgresql shellcheck zsh
NEED := Packaging/system-packages.sh

sources = $(shell find $(wildcard $(1)) -name '$(2)')
JAVASCRIPT = $(call sources,Sources,*.js)

.PHONY: help build demo lab install wheel test lint test-swift test-integration pins clean \
  test-cluster test-quarto test-endurance test-threads fuzz bench build-packages test-packages kernel
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-18s%s\n", $$1, $$2 }' Makefile

build: build-packages ## Build .build/release/rowan, with the Swift runtime linked in
	swift build -c release --static-swift-stdlib --product rowan

demo: $(VENV)/.demo kernel ## Run the tour through Jupyter, and print a table
	jupyter nbconvert --execute --to html --log-level WARN --output-dir "$(dir $(REPORT))" \
	  notebooks/tour.ipynb
	@"$(ROWAN)" -e 'load "notebooks/data/penguins.csv", nulls: "NA" | group species, island' \
	  -e '| total body_mass_g = mean(body_mass_g) | expand 1 | select species, island, body_mass_g'
	@echo "The tour, as an HTML report: $(REPORT)"

lab: $(VENV)/.lab kernel ## Open JupyterLab on notebooks/
	jupyter lab --allow-root --ServerApp.root_dir=notebooks

install: $(VENV)/.duckdb build ## Install the program and DuckDB, and register it with your Jupyter
	install -D $(VENV)/lib/python*/site-packages/duckdb_cli/duckdb "$(PREFIX)/lib/rowan/duckdb"
	install -D -s "$(ROWAN)" "$(PREFIX)/bin/rowan"
	"$(PREFIX)/bin/rowan" install --user

wheel: $(VENV)/.wheel build ## Build a wheel in dist/ that needs no Swift
	ROWAN_PREBUILT="$(ROWAN)" python -m build --wheel --no-isolation

test: lint test-swift test-integration ## Run every check and test

lint: $(VENV)/.test test-packages ## Run the formatters' checks, the linters and the type checkers
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	ruff format --check .
	ruff check .
	mypy $(call sources,Packaging Benchmarks Tests/Fuzz,*.py)
	shellcheck .ci/run $(call sources,Packaging Benchmarks Tests,*.sh)
ifneq ($(JAVASCRIPT),)
	deno fmt --check --config .deno.json $(JAVASCRIPT)
	deno lint --config .deno.json $(JAVASCRIPT)
	deno check --config .deno.json --no-remote --no-npm $(JAVASCRIPT)
endif

test-swift: $(VENV)/.test build-packages ## Run the Swift tests
	swift test

test-integration: $(VENV)/.test test-packages build ## Run the tests with real clients
	ROWAN="$(ROWAN)" pytest --numprocesses 2 --dist loadfile

test-cluster: $(VENV)/.test build ## Run the tests on a Trino cluster, which it installs and starts
	ROWAN="$(ROWAN)" pytest --override-ini addopts= Tests/Integration/cluster

test-quarto: $(VENV)/.test test-packages build ## Render Word and Typst with Quarto, which it installs
	ROWAN="$(ROWAN)" pytest --override-ini addopts= Tests/Integration/quarto

test-endurance: $(VENV)/.test build ## Send 100,000 generated cells to one kernel, and print its memory
	ROWAN="$(ROWAN)" ROWAN_CELLS=100000 pytest --capture=no Tests/Integration/test_damaged_cells.py

test-threads: $(VENV)/.test build-packages ## Run the threaded code under ThreadSanitizer
	Tests/Threads/run.sh

# Given two `--sanitize` options, the compiler instruments for only one, which SwiftPM picks at random.
fuzz: build-packages ## Fuzz the parsers under AddressSanitizer, ten minutes each
	ROWAN_BUILD_FUZZER=1 swift build --scratch-path .build/fuzz --product fuzzer \
	  --sanitize=fuzzer -Xswiftc -sanitize=fuzzer,address -Xswiftc -parse-as-library
	$(PYTHON) Tests/Fuzz/Runner/fuzz.py --fuzzer .build/fuzz/debug/fuzzer --folder .build/fuzzing \
	  --seconds $(FUZZ_SECONDS) $(if $(REPLAY),--replay "$(REPLAY)") $(FUZZ)

bench: $(VENV)/.bench test-packages build ## Time Rowan beside pandas, Polars and DuckDB
	python Benchmarks/run.py --rowan "$(ROWAN)" $(BENCH)

pins: ## Move Packaging/constraints.txt to the newest versions
	rm -rf "$(VENV)"
	$(PYTHON) -m venv "$(VENV)"
	$(PIP) install --quiet --upgrade pip
	$(PIP) install --quiet --group test
	$(PIP) freeze --all --exclude setuptools > Packaging/constraints.txt

clean: ## Remove everything that was built
	rm -rf .build "$(VENV)" dist

build-packages:
	@$(NEED) $(BUILD_PACKAGES) $(RUNTIME_PACKAGES)

test-packages:
	@$(NEED) $(TEST_PACKAGES)

kernel: build
	"$(ROWAN)" install --prefix "$(VENV)"

$(VENV)/.created:
	@$(PYTHON) -c 'import ensurepip' 2> /dev/null || $(NEED) python3-venv
	$(PYTHON) -m venv "$(VENV)"
	$(PIP) install --quiet --constraint Packaging/constraints.txt --upgrade pip
	@touch "$@"

$(addprefix $(VENV)/.,demo lab duckdb wheel bench test): $(VENV)/.%: $(VENV)/.created pyproject.toml \
  Packaging/constraints.txt
	$(PIP) install --quiet --constraint Packaging/constraints.txt --group $*
	@touch "$@"
