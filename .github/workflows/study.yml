# Runs the study on x86-64 and on Arm, sets the two side by side, adds them to the history, and deploys that to GitHub Pages.
name: Study

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: study

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  measure:
    strategy:
      matrix:
        include:
          - { run: run-1, runner: ubuntu-24.04 }
          - { run: run-2, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust and valgrind
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          sudo apt-get update -q
          sudo apt-get install -qy valgrind
      - name: Measure
        run: cargo bench --locked
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.run }}
          path: |
            reports/latest/results.json
            reports/latest/criterion
          if-no-files-found: error

  merge:
    needs: measure
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update
      # Each run lands in the folder where its pages will go, so that they link to criterion's.
      - uses: actions/download-artifact@v7
        with:
          pattern: run-*
          path: target/site
      - id: site
        uses: actions/configure-pages@v6
      # Only a first deployment has none. To go on after any other failure would lose the history.
      - name: Fetch the last deployment's history
        env:
          SITE: ${{ steps.site.outputs.base_url }}
        run: |
          mkdir -p target/history
          # The query gets past a cached copy.
          status=$(curl --silent --show-error --location --retry 5 --write-out '%{http_code}' \
            --output target/history/history.json "$SITE/history.json?$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT")
          case $status in
            200) ;;
            404) rm -f target/history/history.json ;;
            *) echo "$SITE/history.json: HTTP $status" >&2; exit 1 ;;
          esac
      - name: Set the runs side by side
        run: cargo run --locked -- report target/site/run-*/results.json --history target/history --out target/site
      - name: Check the pages in a browser
        run: CHROMIUM=google-chrome .ci/browser target/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site

  deploy:
    needs: merge
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
