name: Bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # A Linux bundle runs only on systems as new as its builder, so it is built on an older one.
    container:
      image: debian:12
      # The check takes the network away from the program, in a namespace of its own.
      options: --cap-add=SYS_ADMIN --security-opt=apparmor=unconfined
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/debian-packages && apt-get -qq install -y libpython3.11
      - run: python3 .bundle/build.py
      - run: bash .bundle/check
      - run: tar -czf Namefold-Linux.tar.gz -C dist namefold
      - uses: actions/upload-artifact@v6
        with:
          name: Namefold-Linux
          path: Namefold-*
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, name: Windows }
          - { system: macos-latest, name: macOS-Apple-silicon }
          - { system: macos-15-intel, name: macOS-Intel }
    runs-on: ${{ matrix.system }}
    env:
      NAME: Namefold-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python .bundle/build.py
      - name: Use the bundled command line
        run: |
          dist/namefold/namefold-cli clean resources/sample.csv -o cleaned.xlsx --column imprint --extract imprint
          dist/namefold/namefold-cli themes resources/sample.csv -o themes.csv --column title
      - name: Pack it, keeping links and permissions
        run: |
          case "$RUNNER_OS" in
            macOS) ditto -c -k --keepParent dist/Namefold.app "$NAME.zip" ;;
            Windows) python -m zipfile -c "$NAME.zip" dist/namefold ;;
          esac
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.NAME }}
          path: Namefold-*
          if-no-files-found: error
