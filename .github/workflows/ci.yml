name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        debian: [12, 13]
        # Each night, and when started by hand, the long ones run too.
        command: ${{ fromJSON((github.event_name == 'push' || github.event_name == 'pull_request') && '[".ci/run"]'
          || '[".ci/run", "./test --long", "./test --fuzz", "./test --portability"]') }}
    container: debian:${{ matrix.debian }}
    timeout-minutes: 240
    steps:
      # Without Git the checkout has no history, and .ci/run asks Git for the list of sources.
      - name: Install Git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      # For what Debian lacks, such as EnTT.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.command }}
