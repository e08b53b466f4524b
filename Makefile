# Each target first installs what it needs and this machine lacks.

BIN ?= bin
SETUP := packaging/setup.sh
# What must also build with no C compiler and no native library.
PURE := ./clientlib/... ./cmd/...
TAGS := conformance,chromium,desktop,service

.PHONY: build run test conformance lint bench setup clean

build:
	@$(SETUP) build
	go build -o $(BIN)/ ./cmd/...

# The same daemon, for a Wayland compositor in place of an X server.
.PHONY: build-wayland
build-wayland:
	@$(SETUP) wayland
	go build -tags wayland -o $(BIN)/compositord-wayland ./cmd/compositord

run:
	@$(SETUP) run
	go build -o $(BIN)/ ./cmd/... ./examples/market
	@BIN=$(BIN) packaging/demo.sh

test: setup
	CGO_ENABLED=0 go build $(PURE)
	go test ./...

.PHONY: test-race
test-race: setup
	go test -race -timeout 30m ./...

# Follows the tutorial in a new module outside the checkout, and builds that for arm64 too.
.PHONY: test-cross
test-cross:
	@$(SETUP) build
	go test -count 1 ./internal/tutorial -cross

# Tests against the desktop's own services. Their names start with TestDesktop.
.PHONY: test-desktop
test-desktop:
	@$(SETUP) desktop
	go test -tags desktop -run '^TestDesktop' ./internal/e2e $(ARGS)

# install and uninstall take DESTDIR and PREFIX. WAYLAND=yes adds compositord-wayland.
.PHONY: install uninstall deb test-service
install: build $(if $(filter yes,$(WAYLAND)),build-wayland)
	@$(SETUP) wgpu
	@BIN=$(BIN) packaging/install.sh install

uninstall:
	@packaging/install.sh uninstall

VERSION ?= 0~git$(shell TZ=UTC git log -1 --format=%cd.%h --date=format-local:%Y%m%d%H%M%S)
deb:
	@$(SETUP) deb
	rm -rf dist
	$(MAKE) install DESTDIR=$(CURDIR)/dist/root PREFIX=/usr WAYLAND=$(or $(WAYLAND),yes)
	gzip -9n dist/root/usr/share/man/man1/*.1
	ARCH=$$(go env GOARCH) VERSION=$(VERSION) bin/nfpm package --config packaging/debian/nfpm.yaml --packager deb --target dist
	rm -r dist/root

# Boots a fresh Debian system and tests the package in it, and then go install. It takes root.
test-service: deb
	@$(SETUP) service
	go test -tags service -count 1 -v -run '^TestService' ./packaging $(ARGS)

# 200 clients at once, 10,000 that come and go, and ten minutes of churn.
.PHONY: soak
soak: setup
	go test -count 1 -v -timeout 1h -run 'ManyClients|ComeAndGo|Churn' ./internal/stress -soak

conformance:
	go test -tags conformance ./layout/...

# Lays out fresh random trees here and in Chromium. ARGS takes -trees, -seed, -reduce and -record.
.PHONY: compare-layout
compare-layout: setup-bench
	go test -tags chromium -count 1 -v -run FreshTrees ./layout $(ARGS)

lint:
	@$(SETUP) lint
	go vet -tags $(TAGS) ./...
	bin/golangci-lint run --build-tags $(TAGS) ./...
	bin/golangci-lint run --build-tags wayland ./present/window/...
	CGO_ENABLED=0 bin/golangci-lint run ./present/window/...

# Each benchmark is a bench-NAME target that depends on setup-bench, and a
# prerequisite of bench. They run one at a time, so that none disturbs another.
.NOTPARALLEL:
.PHONY: setup-bench bench-go
bench: bench-go

bench-go: setup-bench
	go test -p 1 -run '^$$' -bench . -benchmem ./...

.PHONY: bench-watchlist bench-pipeline
bench: bench-watchlist bench-pipeline

# ARGS takes -programs, -workloads, -rounds and -measure, as in ARGS='-programs cpu,qt -workloads scroll -rounds 1'.
bench-watchlist: setup-bench
	@$(SETUP) peers
	$(MAKE) -C bench/peers
	go test -C bench/onscreen -timeout 30m -run TestWatchlist -measure 2s $(ARGS)

bench-pipeline: setup-bench
	go test -C bench/pipeline -timeout 30m -rows 100,1000,10000,100000 -rounds 15 $(ARGS)

.PHONY: bench-wide
bench: bench-wide
# ARGS takes -rounds, -renderer and -run, as in ARGS='-run Table/Images'.
bench-wide: setup-bench
	go test -C bench/wide -rounds 5 $(ARGS)

.PHONY: bench-inspect
bench: bench-inspect
bench-inspect: setup-bench
	go test -C bench/inspect -measure 5s

.PHONY: bench-isolation
bench: bench-isolation
bench-isolation: setup-bench
	go test -run '^$$' -bench Isolation -benchtime 1x -timeout 1h ./internal/stress -measure 10s $(ARGS)

.PHONY: bench-accessibility
bench: bench-accessibility
bench-accessibility: setup-bench
	@$(SETUP) desktop
	go test -C bench/onscreen -tags desktop -run TestAccessibility -measure 4s $(ARGS)

.PHONY: bench-layout
bench: bench-layout
bench-layout: setup-bench bench/layout/node_modules
	go run ./bench/layout

bench/layout/node_modules: bench/layout/package-lock.json | setup-bench
	cd bench/layout && npm ci --no-audit --no-fund

setup:
	@$(SETUP) test

setup-bench:
	@$(SETUP) bench

clean:
	rm -rf bin dist out

# bench-go includes these, with more rounds.
.PHONY: bench-scripts
bench-scripts: setup-bench
	go test -run '^$$' -bench . -benchtime 1x ./bench/scripts $(ARGS)

# Fuzzes the wire decoder, commits and scene files, for FUZZTIME each.
FUZZTIME ?= 10m
.PHONY: fuzz
fuzz:
	go test ./ipc -run '^$$' -fuzz FuzzReader -fuzztime $(FUZZTIME)
	go test ./ipc -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	go test ./scene -run '^$$' -fuzz FuzzCommit -fuzztime $(FUZZTIME)
	go test ./clientlib/scenefile -run '^$$' -fuzz FuzzSceneAndUpdates -fuzztime $(FUZZTIME)
