# Builds Quadriga as OpenBench asks: `make -j EXE=name` leaves the binary here under that name.
# docs/matches.md describes the set-up.

EXE ?= quadriga
# `make TUNE=1`, or a file named `tune` in this folder, makes the search parameters UCI options.
TUNE ?= $(wildcard tune)

ROOT := ../..
TARGET := $(or $(CARGO_TARGET_DIR),$(ROOT)/target)
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

ifdef EVALFILE
$(error the weights are part of the source, so a test cannot name a network)
endif

.PHONY: engine
engine:
	cargo build --release --locked --manifest-path $(ROOT)/Cargo.toml --target-dir "$(TARGET)" \
		--bin quadriga $(if $(TUNE),--features tune)
	cp "$(TARGET)/release/quadriga$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
