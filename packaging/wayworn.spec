# PyInstaller's recipe. Run it through build.py, which adds the desktop files.
import re
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files

ROOT = Path(SPECPATH).parent
sys.path[:0] = [SPECPATH, str(ROOT)]

import notices
from exact_versions import OLDEST_MACOS
from tracker import __version__

ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "icon.png")
UNUSED = re.compile(
    r"translations/|opengl32sw"
    r"|libcups\.so"  # a machine that can print has its own, and this one brings 12 MB more
    r"|plugins/(egldeviceintegrations|generic|iconengines|imageformats|networkinformation|tls)/"
    r"|plugins/(xcbglintegrations|wayland-graphics-integration-client)/"
    r"|plugins/.*(eglfs|gtk3|linuxfb|minimal|virtualkeyboard|vkkhr|vnc|wayland-egl)"
)

analysis = Analysis(
    [str(ROOT / "tracker" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources" / "*.*"), "tracker/resources"),
        (str(ROOT / "docs" / "__init__.py"), "tracker/docs"),
        (str(ROOT / "docs" / "*.md"), "tracker/docs"),
        (str(ROOT / "docs" / "images"), "tracker/docs/images"),
        (str(ROOT / "docs" / "programmers"), "tracker/docs/programmers"),
        *collect_data_files("lucide"),
    ],
    hiddenimports=["lucide"],  # its icons are read, but it is never imported by name
    excludes=["_hashlib", "PIL", "PySide6.QtNetwork", "pygments", "readline", "setuptools", "ssl", "tkinter"],
)


def is_used(entry):
    return not UNUSED.search(Path(entry[0]).as_posix())


def without_orphans(binaries):
    """Drops the libraries that only the unused plugins had brought in."""
    by_name = {Path(name).name: source for name, source, kind in binaries if kind != "SYMLINK"}
    roots = [
        Path(name).name
        for name, _, kind in binaries
        if kind == "EXTENSION" or "/plugins/" in name or name.startswith(("libpython", "numpy.libs"))
    ]
    needed = set()
    while roots:
        if (name := roots.pop()) in by_name and name not in needed:
            needed.add(name)
            if "cups" not in name:
                roots += [Path(linked).name for linked, _ in get_imports(by_name[name])]
    return [entry for entry in binaries if Path(entry[0]).name in needed]


binaries = list(filter(is_used, analysis.binaries))
datas = list(filter(is_used, analysis.datas))
if sys.platform == "linux":
    binaries = without_orphans(binaries)
    kept = {Path(name).name for name, _, _ in binaries}
    datas = [entry for entry in datas if entry[2] != "SYMLINK" or Path(entry[0]).name in kept]

# Gathered here, since a Mac's bundle takes no more files once it is signed.
licences = Path(workpath) / "licences"
extensions = [Path(name).parts[0] for name, _, kind in binaries if kind == "EXTENSION"]
modules = [*(name for name, _, _ in analysis.pure), *extensions]
notices.gather(licences, modules, [Path(source) for _, source, kind in binaries if kind != "SYMLINK"])
datas += Tree(str(licences), prefix="licences")

# A Windows program has either a console or none, so the command line gets its own there.
consoles = {"wayworn": False, "wayworn-cli": True} if sys.platform == "win32" else {"wayworn": False}
programs = [
    EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="wayworn", strip=False, upx=False)
if sys.platform == "darwin":
    CAMPAIGN = "org.wayworn.campaign"
    BUNDLE(
        folder,
        name="Wayworn.app",
        icon=ICON,
        bundle_identifier="org.wayworn.Wayworn",
        version=__version__,
        info_plist={
            "CFBundleVersion": __version__,
            "LSMinimumSystemVersion": f"{OLDEST_MACOS}.0",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Wayworn campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [CAMPAIGN],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": CAMPAIGN,
                    "UTTypeDescription": "Wayworn campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["wayworn"]},
                }
            ],
        },
    )
