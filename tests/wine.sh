#!/usr/bin/env bash
# Runs tests on Windows Python under Wine: tests/wine.sh FOLDER [PYTEST ARGUMENTS]
# For Debian 12 or later, on Arm too, with uv, micromamba, xvfb and xauth.
# It installs nothing outside FOLDER, which takes 3 GB and is used again by later runs.
# It leaves FOLDER/wine, which starts any Windows program, and to which FOLDER is the drive P:.
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
shift
cd "$(dirname "$0")/.."
root=$folder/root
python=$folder/python

# From Debian 13, whatever this system is: an older Wine cannot start Qt's own Windows platform.
unpack_packages() {
    local architecture=$1 target=$2 apt=$folder/apt-$1
    shift 2
    mkdir -p "$apt"/{lists,archives}/partial "$target"
    touch "$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
        "http://deb.debian.org/debian trixie main" > "$apt/sources.list"
    local options=(
        -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
        -o "Dir::Cache=$apt" -o "Dir::State=$apt" -o "Dir::State::status=$apt/status"
        -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
    )
    apt-get "${options[@]}" update
    apt-get "${options[@]}" install -y --download-only --no-install-recommends "$@"
    for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$target"; done
    rm -r "$apt"
}

unpack_wine() {
    unpack_packages "$(dpkg --print-architecture)" "$folder/qemu" qemu-user
    unpack_packages amd64 "$root" wine64 libc-bin fonts-liberation fonts-wine \
        libx{composite1,cursor1,fixes3,i6,randr2,render1}
    ln -sfn usr/lib "$root/lib"
    ln -sfn usr/lib64 "$root/lib64"
    # As the package's own install script does, mark this library as one of Wine's.
    local zlib=$root/usr/x86_64-w64-mingw32/lib/zlib1.dll
    { head -c 64 "$zlib"; printf 'Wine builtin DLL'; head -c 16 /dev/zero; tail -c +97 "$zlib"; } \
        > "$root/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"
    # Wine starts its processes through these two, so they bring the emulator with them.
    local emulate="exec '$folder/qemu/usr/bin/qemu-x86_64' -L '$root'"
    local programs=$root/usr/lib/wine
    printf '#!/bin/sh\n%s "$@"\n' "$emulate" > "$programs/wine64-preloader"
    printf '#!/bin/sh\n%s "${0}64" "$@"\n' "$emulate" > "$programs/wineserver"
    chmod +x "$programs/wine64-preloader"
}

write_launcher() {
    cat > "$folder/wine" << 'END'
#!/usr/bin/env bash
set -euo pipefail
folder=$(dirname "$(realpath "$0")")
export WINEPREFIX=${WINEPREFIX:-$folder/prefix} WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.utf8
# Wine's own C library lacks functions that numpy calls.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe="
# Python needs a pipe to write to.
run() { "$folder"/root/usr/lib/wine/wine64{-preloader,} "$@" < /dev/null 2>&1 | cat; }
if [ ! -d "$WINEPREFIX" ]; then
    run wineboot --init
    # The emulator hides the real root, so Z: is of no use.
    ln -sfn "$folder" "$WINEPREFIX/dosdevices/p:"
    rm "$WINEPREFIX/dosdevices/z:"
    cp "$folder/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    cp "$folder"/root/usr/share/fonts/truetype/liberation/*.ttf "$WINEPREFIX/drive_c/windows/Fonts"
fi
run "$@"
END
    chmod +x "$folder/wine"
}

unpack_python() {
    micromamba create -y -q -p "$python" --platform win-64 -c conda-forge python=3.12
    uv pip install -q --target "$python/Lib/site-packages" --python-platform windows --no-config \
        --python-version 3.12 -r pyproject.toml --group dev -r packaging/versions.txt
}

[ -d "$root" ] || unpack_wine
[ -d "$python" ] || unpack_python
write_launcher
rm -rf "$folder/checkout" && mkdir "$folder/checkout"
git ls-files -z | xargs -0 cp --parents -t "$folder/checkout"
cd "$folder/checkout"
uv pip install -q --target "$python/Lib/site-packages" --no-deps --reinstall --editable .
sed -i "s|$folder|P:|g" "$python"/Lib/site-packages/__editable__*wayworn*finder.py
export WINEPATH='P:\python\Library\bin' WINEQT_QPA_FONTDIR='C:\windows\Fonts'  # Wine drops a bare QT_
xvfb-run -a "$folder/wine" 'P:\python\python.exe' -m pytest -n 0 -p no:cacheprovider \
    -o faulthandler_timeout=1200 "$@"  # the emulator is some twenty times slower
