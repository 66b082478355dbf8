PREFIX ?= /usr/local
FUZZTIME ?= 5s
SCENES := arena water sphere mirror snow win
GOLANGCI_VERSION := v2.16.0

NEED := sh deploy/need.sh
LDFLAGS := $(if $(VERSION),-X tankarena/shared/build.Version=$(VERSION))
GOLANGCI := $(or $(shell command -v golangci-lint),go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION))

# Tests draw on a display of their own, with Mesa held to the newest OpenGL that macOS has.
ifeq ($(shell uname -s),Linux)
HEADLESS := env MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410 xvfb-run -a -s "-screen 0 2560x1440x24"
endif

.PHONY: help play build client server test test-long lint fuzz bench bench-server bench-parts bench-frames screenshots soak proto install dist clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

play: client ## Build the game and play it
	bin/tankarena play $(ARGS)

build: client server ## Write the three programs to bin/

client:
	@$(NEED) play
	go build -ldflags "$(LDFLAGS)" -o bin/ ./client/cmd/tankarena

server: ## Write only the server and the bot, which need nothing but Go
	CGO_ENABLED=0 go build -ldflags "$(LDFLAGS)" -o bin/ ./server/cmd/tankarena-server ./client/cmd/tankarena-bot

test: ## Run the tests, with the race detector
	@$(NEED) play test
	$(HEADLESS) go test -race $(or $(ARGS),./...)

test-long: ## Run them with the slow checks too
	@$(NEED) play test long
	$(HEADLESS) go test -tags long -timeout 60m $(or $(ARGS),./...)

lint: ## Run gofmt, go vet and golangci-lint
	@$(NEED) play
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "Run gofmt -w on:" $$unformatted; exit 1; }
	go vet -tags long ./...
	$(GOLANGCI) run ./...

fuzz: ## Run each fuzz target for FUZZTIME
	@$(NEED) play test
	$(HEADLESS) sh .ci/fuzz.sh $(FUZZTIME)

bench: bench-server bench-frames bench-parts ## Take every figure in docs/performance.md

bench-server: server ## Measure the server under load
	go run ./server/cmd/loadtest bench $(ARGS)

# The first glyph can be timed only once in a process.
bench-parts: ## Time maps, ticks, replays, menus and the rest
	@$(NEED) play test
	$(HEADLESS) go test -p 1 -run '^$$' -bench . $$(go list ./... | grep -vE '/(render|ui)$$')
	go test ./client/internal/ui -run '^$$' -bench . -benchtime 1x

bench-frames: client ## Measure the renderer alone
	@$(NEED) pictures
	@for quality in low medium high reference; do for scene in $(SCENES); do \
		$(HEADLESS) bin/tankarena bench $$scene --quality $$quality --json || exit; \
	done; done
	$(HEADLESS) go test ./client/internal/render -run '^$$' -bench . -count 3

screenshots: client ## Remake the gallery in docs/images
	@$(NEED) pictures
	for scene in $(SCENES); do \
		$(HEADLESS) bin/tankarena shot $$scene --quality high --size 2560x1440 --out bin/$$scene.png && \
		convert bin/$$scene.png -resize 1280x720 -strip -sampling-factor 1x1 -quality 86 docs/images/$$scene.jpg || exit; \
	done

soak: server ## Ten minutes of bots that join, leave, stall and send rubbish
	go run ./server/cmd/loadtest soak

proto: ## Remake the Go code in proto/
	go run ./proto/generate

install: build ## Install under PREFIX, with a menu entry
	go run ./deploy/packaging/writeicon bin/tankarena.png
	sh deploy/packaging/install.sh bin "$(PREFIX)" "$(DESTDIR)"

dist: ## Write the release files to dist/
	@$(NEED) play dist
	sh deploy/packaging/dist.sh

clean: ## Remove bin/ and dist/
	rm -rf bin dist
