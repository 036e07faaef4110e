# List the recipes
default:
    @just --list

# Build bin/runner
build:
    go build -o bin/runner ./cmd/runner

# Export the built-in policy and rebuild the module, after a change to cue/, stages/ or the guest
wasm:
    go run ./runtime/internal/pipeline/policy/export
    go run ./wasm/internal/schema
    bash .ci/wasm wasm/runner.wasm

# Run every test
test:
    go test ./...

# Run the agent CLIs against a mock model, and the example hosts on wasmtime and in Chromium
external:
    bash .ci/external

# Lint and type-check the Go and the CUE
lint:
    bash .ci/lint

# Measure whole processes against the targets in docs/performance.md
bench vue *fixes:
    bash .ci/bench {{vue}}
    bash .ci/bench-proof {{fixes}}

# Run the Go benchmarks, for profiles
microbench:
    go test -run '^$' -bench . -benchmem ./...
