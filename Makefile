LINT_VERSION := 2.12.2
LINT := .bin/golangci-lint

.PHONY: test lint test-go test-frontend test-browser client frontend catalogues fresh modules dist check-dist bench

## test: everything. It installs the linter and the front end's packages itself.
test: lint fresh test-frontend test-go test-browser

lint: $(LINT) modules
	$(LINT) run ./...
	cd frontend && npm run --silent lint && npm run --silent typecheck

test-go:
	go test ./...
	scripts/with-postgres go test -count=1 $$(scripts/database-packages)

test-frontend: modules
	cd frontend && npm test --silent

test-browser: modules
	scripts/browser-tests

## bench: times every route, screen and command in large schools. CONTRIBUTING.md says how to run a part.
BENCH_PARTS ?= Routes|Screens|Commands
bench: modules
	$(if $(OGIVE_TEST_DATABASE_URL),,POSTGRES_FSYNC=on scripts/with-postgres) \
	go test ./api ./cmd/ogive -run '^$$' -bench '^Benchmark($(BENCH_PARTS))$$' -benchtime 1x -timeout 0

## client: the API's TypeScript types.
client: modules
	go run ./cmd/ogive openapi | (cd frontend && npm run --silent client)

## frontend: the types, and the built interface that the binary embeds.
frontend: client
	cd frontend && npm run --silent build

## catalogues: lists each text for a person in frontend/src/i18n/es, ready to be translated.
catalogues: modules
	UPDATE_CATALOGUES=1 go test -count=1 ./frontend
	cd frontend && UPDATE_CATALOGUES=1 npx vitest run catalogue -t 'lists its texts'

## fresh: fails if the generated files differ from what the source gives.
fresh: modules
	@sum() { git hash-object frontend/src/api/schema.d.ts $$(find frontend/dist -type f | sort); }; \
	before=$$(sum) && $(MAKE) --silent frontend && [ "$$before" = "$$(sum)" ] || \
	{ echo "frontend/dist or the API client was stale, or failed to build. Commit the rebuilt files."; exit 1; }

## dist: release archives for Linux, macOS and Windows. VERSION and PLATFORMS may be set.
dist:
	packaging/dist

## check-dist: the Linux archive, and go install from a clone, each run the demo.
check-dist:
	packaging/check

# conda-forge's build saves minutes of compiling.
$(LINT):
	command -v micromamba >/dev/null && micromamba create -y -q -p $(CURDIR)/.bin/conda -c conda-forge golangci-lint=$(LINT_VERSION) && \
	ln -s conda/bin/golangci-lint $@ || \
	GOBIN=$(CURDIR)/.bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)

# Compared by content, since a checkout changes the lock file's date.
modules:
	@cd frontend && cmp -s package-lock.json node_modules/.installed || \
	{ npm ci --no-audit --no-fund && cp package-lock.json node_modules/.installed; }
