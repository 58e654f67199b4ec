name: Bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, because a Linux bundle runs only on systems as new as its builder.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: bash .ci/debian-packages
      - run: python .bundle/build.py
      - if: runner.os == 'Linux'
        run: bash .bundle/check
      - name: Use the bundled command line
        run: |
          dist/namefold/namefold-cli clean resources/sample.csv -o cleaned.xlsx --column printer
          dist/namefold/namefold-cli themes resources/sample.csv -o themes.csv --column title
      - name: Pack it, keeping links and permissions
        run: |
          case "$RUNNER_OS" in
            Linux) tar -czf Namefold-Linux.tar.gz -C dist namefold ;;
            macOS) ditto -c -k --keepParent dist/Namefold.app Namefold-macOS.zip ;;
            Windows) python -m zipfile -c Namefold-Windows.zip dist/namefold ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: Namefold-${{ runner.os }}
          path: Namefold-*
          if-no-files-found: error
