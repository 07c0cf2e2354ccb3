#!/usr/bin/env bash
# Runs tests on Windows Python under Wine: tests/wine.sh FOLDER [PYTEST ARGUMENTS]
# For Debian 12 on Arm, with uv, micromamba, qemu-user-static and fonts-dejavu-core.
# It installs nothing outside FOLDER, which takes 2 GB and is used again by later runs.
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
shift
cd "$(dirname "$0")/.."
root=$folder/root
wine=$root/usr/lib/wine
python=$folder/python

unpack_wine() {
    mkdir -p "$folder"/apt/{lists,archives}/partial "$root"
    touch "$folder/apt/status"
    local options=(
        -qq -o APT::Architecture=amd64 -o APT::Architectures=amd64 -o "Dir::Cache=$folder/apt"
        -o "Dir::State=$folder/apt" -o "Dir::State::status=$folder/apt/status"
    )
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends wine64 libfreetype6
    for package in "$folder"/apt/archives/*.deb; do dpkg-deb -x "$package" "$root"; done
    ln -sf ../lib/x86_64-linux-gnu/ld-linux-x86-64.so.2 "$root/lib64/"
    # As the package's own install script does, mark this library as one of Wine's.
    local zlib=$root/usr/x86_64-w64-mingw32/lib/zlib1.dll
    { head -c 64 "$zlib"; printf 'Wine builtin DLL'; head -c 16 /dev/zero; tail -c +97 "$zlib"; } \
        > "$root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"
    # Wine starts its processes through these two, so they bring the emulator with them.
    local emulate="exec qemu-x86_64-static -L '$root'"
    printf '#!/bin/sh\n%s "$@"\n' "$emulate" > "$wine/wine64-preloader"
    printf '#!/bin/sh\n%s "${0}64" "$@"\n' "$emulate" > "$wine/wineserver"
    chmod +x "$wine/wine64-preloader"
}

unpack_python() {
    # Later versions of Python and PySide6 need parts of Windows that this Wine lacks.
    micromamba create -y -q -p "$python" --platform win-64 -c conda-forge python=3.11
    uv pip install -q --target "$python/Lib/site-packages" --python-platform windows \
        --python-version 3.11 -r pyproject.toml --group dev PySide6-Essentials==6.8.3 --no-config
}

[ -d "$root" ] || unpack_wine
[ -d "$python" ] || unpack_python
# The tests run on the installed program, from a copy of all but its source.
uv pip install -q --target "$python/Lib/site-packages" --no-deps --reinstall .
rm -rf "$folder/checkout" && mkdir "$folder/checkout"
git ls-files -z -- . ':!tracker' | xargs -0 cp --parents -t "$folder/checkout"
cd "$folder/checkout"
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winedbg.exe="
export WINEPATH='P:\python\Library\bin' WINEQT_QPA_FONTDIR='F:\'  # Wine drops a bare QT_
run() { "$wine/wine64-preloader" "$wine/wine64" "$@" < /dev/null 2>&1 | cat; }  # Python needs a pipe
[ -d "$WINEPREFIX" ] || run wineboot --init
# The emulator hides the real root, so Z: is of no use.
ln -sfn "$folder" "$WINEPREFIX/dosdevices/p:"
ln -sfn "$PWD" "$WINEPREFIX/dosdevices/w:"
ln -sfn /usr/share/fonts/truetype/dejavu "$WINEPREFIX/dosdevices/f:"
# One test needs Qt's own Windows platform, which this Wine cannot start. The rest run offscreen.
native='tests/cli/test_cli.py::test_export_takes_the_last_campaign_even_while_it_is_open[out.pdf'
run 'P:\python\python.exe' -m pytest -n 0 -p no:cacheprovider --deselect "$native" "$@"
