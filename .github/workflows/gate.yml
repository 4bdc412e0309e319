# Fails a pull request that makes a strategy or a parser execute more instructions.
# Both sides run in one job, so that the compiler and the vector level are the same.
# A pull request that changes or removes a workload on purpose needs the label `accept-inputs`.
name: Gate

on:
  pull_request:
    # Adding or removing the `accept-inputs` label changes the result.
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    # Named, the shell has pipefail.
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable
  # PROBLEM/WORKLOAD/NAME: everything but the sweeps, which have no counts.
  BENCHMARKS: ^[^/]+/[^/]+/[^/]+$

jobs:
  instructions:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      # This checks out the pull request merged into its base, so the first parent is the base.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - name: Install Rust and valgrind
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          sudo apt-get update -q
          sudo apt-get install -qy valgrind
      # The base may be an earlier release, so this step uses only flags and paths that every release has.
      - name: Measure the base
        run: |
          git switch --detach "$GITHUB_SHA^1"
          cargo bench --locked -- --noplot "$BENCHMARKS"
          cp reports/latest/results.json target/base.json
      - name: Measure the pull request
        run: |
          git switch --detach "$GITHUB_SHA"
          cargo bench --locked -- --noplot "$BENCHMARKS"
          cp reports/latest/results.json target/head.json
      - name: Compare the counts
        env:
          ACCEPT_INPUTS: ${{ contains(github.event.pull_request.labels.*.name, 'accept-inputs') }}
        run: |
          flags=()
          if [[ $ACCEPT_INPUTS == true ]]; then flags=(--accept-inputs .); fi
          cargo build --locked --release
          target/release/triathlon compare target/base.json target/head.json "${flags[@]}" --markdown | tee -a "$GITHUB_STEP_SUMMARY"
      # A shared runner is too noisy to gate on times, and the base may predate `versus`.
      - name: Time the two against each other
        if: ${{ !cancelled() }}
        continue-on-error: true
        run: cargo run --locked --release -- versus "$GITHUB_SHA^1" "$GITHUB_SHA" --markdown | tee -a "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: records
          path: |
            target/base.json
            target/head.json
