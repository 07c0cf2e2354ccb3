#!/bin/sh
# Adds Wayworn, from the folder that this script is in, to this user's menu and file types.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
{
    grep -v '^Exec=' "$here/wayworn.desktop"
    printf 'Exec="%s/wayworn" %%f\n' "$here"
} > "$data/applications/wayworn.desktop"
cp "$here/wayworn.xml" "$data/mime/packages/"
cp "$here/wayworn.svg" "$data/icons/hicolor/scalable/apps/"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Wayworn is in your applications menu. Run this again if you move its folder."
