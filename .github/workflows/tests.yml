name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  every-check:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
        exclude:
          - { system: ubuntu-22.04, python: "3.11" }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: bash .ci/debian-packages
      - run: python -m pip install -c requirements.lock -e ".[test]"
      - run: python -m pytest
