name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - name: Run every check
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: uv run pytest
      - name: Build the application
        run: uv run --group build python packaging/build.py
      - name: Play a day in it
        if: runner.os == 'Linux'
        run: xvfb-run -a -s "-screen 0 1366x768x24" python3 packaging/smoke_test.py dist/wayworn/wayworn
      - name: Pack it, keeping links and permissions
        run: tar -czf wayworn-${{ runner.os }}.tar.gz -C dist wayworn
      - uses: actions/upload-artifact@v4
        with:
          name: wayworn-${{ runner.os }}
          path: wayworn-${{ runner.os }}.tar.gz
