name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  every-check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest, macos-15-intel]
        python: ["3.11", "3.13"]
        exclude:
          - { system: ubuntu-24.04, python: "3.11" }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: bash .ci/debian-packages
      - run: python -m pip install -c requirements.lock -e ".[test]"
      - run: python -m pytest
