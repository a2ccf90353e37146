name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  readme:
    name: The README's commands on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            bin: .venv\Scripts\
          - os: macos-latest
            bin: .venv/bin/
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      CI: "" # as for a reader: what needs PyTorch or Chromium is skipped where they are absent
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - run: python -m venv .venv
      # One command to a step, because PowerShell reports only the last one's failure.
      - run: ${{ matrix.bin }}python -m pip install -r requirements.txt
      - run: ${{ matrix.bin }}jupyter-book build .
      - run: ${{ matrix.bin }}python -m pytest
