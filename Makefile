# Each target creates .venv if need be, and rebuilds the kernels when cext/ has changed.
# Tests on real corpora, and the benchmarks, take their folder from TSG_CORPORA.

PYTHON ?= python3
# The release that the tests are run with. The extras accept older and newer ones.
TORCH ?= torch==2.13.0
PYTEST_ARGS ?=
BERKELEY ?=
WHEELS ?= build/wheels

BIN := .venv/bin
BUILT := .venv/.built
EXTRAS := .venv/.extras
# cython-lint calls pycodestyle by name.
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test test-all extras extra-wheels lint bench bench-morphology lists grammars

demo: $(BUILT)
	@mkdir -p build
	$(BIN)/tsg train docs/examples/demo.mrg -o build/demo.tsg
	@printf '\nThe shipped French model finds these expressions:\n'
	$(BIN)/tsg parse docs/examples/demo.txt
	@printf '\nSome of the fragments that it has learned:\n'
	$(BIN)/tsg fragments --root MWN --word de --limit 8

test: $(BUILT)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal $(PYTEST_ARGS)

test-all: $(EXTRAS) test

extras: $(EXTRAS)

# .ci/run downloads the extras ahead. This has its own environment, so it can run beside any target.
extra-wheels:
	$(PYTHON) -m venv $(WHEELS)/venv
	$(PYTHON) .ci/requirements.py dev > $(WHEELS)/requirements.txt
	$(WHEELS)/venv/bin/pip wheel --quiet -w $(WHEELS) '$(TORCH)' -r $(WHEELS)/requirements.txt

lint: $(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint cext/*.pyx cext/*.pxd cext/*.pxi cext/tsg/*.pxd
	$(BIN)/mypy

bench: $(BUILT)
	$(BIN)/python benchmarks/speed.py $(if $(BERKELEY),--berkeley "$(BERKELEY)")

bench-morphology: $(EXTRAS)
	$(BIN)/python benchmarks/morphology.py "$${TSG_CORPORA:?name the folder of corpora}"

lists: $(BUILT)
	$(BIN)/python benchmarks/lists.py

grammars: $(BUILT)
	$(BIN)/python benchmarks/grammars.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(BUILT): pyproject.toml setup.py $(wildcard cext/*.p* cext/tsg/*) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test]'
	@touch $@

# Asking pip for '.[dev]' would compile the kernels again.
$(EXTRAS): pyproject.toml | $(BUILT)
	$(BIN)/python .ci/requirements.py dev > .venv/requirements.txt
	$(BIN)/pip install --quiet '$(TORCH)' -r .venv/requirements.txt
	@touch $@
