name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  UV_PYTHON_PREFERENCE: only-managed # a runner's own Python may need that runner's macOS

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            pack: tar -czf wayworn-linux.tar.gz -C dist wayworn
          - os: windows-latest
            pack: cd dist && 7z a ../wayworn-windows.zip wayworn
          - os: macos-latest
            pack: ditto -c -k --keepParent dist/Wayworn.app wayworn-macos.zip
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.12"
      - name: Check that a tag is this version's
        if: github.ref_type == 'tag'
        run: test "$(uv run wayworn --version | tr -d '\r')" = "wayworn ${GITHUB_REF_NAME#v}"
      - name: Run every check, with the newest PySide6
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the tests, with the newest PySide6
        if: runner.os != 'Linux'
        run: uv run pytest
      - name: Change to the versions that a release is built from
        run: uv run python packaging/exact_versions.py
      - name: Run the tests with those
        run: uv run --no-sync pytest
      - name: Build the application
        run: uv run --no-sync python packaging/build.py
      - name: Play a day in it
        if: runner.os == 'Linux'
        run: xvfb-run -a -s "-screen 0 1366x768x24" python3 packaging/smoke_test.py dist/wayworn/wayworn
      - name: Pack it, keeping links and permissions
        run: ${{ matrix.pack }}
      - uses: actions/upload-artifact@v7
        with:
          name: wayworn-${{ runner.os }}
          path: wayworn-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: builds
          merge-multiple: true
      - name: Attach the three builds to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PAGES: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}
        run: >-
          gh release create "$GITHUB_REF_NAME" builds/* --verify-tag
          --title "Wayworn ${GITHUB_REF_NAME#v}"
          --notes "The builds are not signed: see [how to open them]($PAGES/docs/install.md).
          The [changelog]($PAGES/CHANGELOG.md) has what is new, and how to upgrade."
