name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # The runner has no conda client, and .ci/run takes some programs from conda-forge.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Run make lint, actionlint and make test
        run: .ci/run
