"""Builds the self-contained application in dist/, from the versions in versions.txt."""

import shutil
import subprocess
import sys
from pathlib import Path

import exact_versions

HERE = Path(__file__).parent
DIST, WORK = HERE.parent / "dist", HERE.parent / "build"
LARGEST_ON_LINUX = 180  # MB


def strip_python(application: Path) -> None:
    """Some Pythons carry 25 MB of debug symbols. Only these: stripping breaks numpy.libs."""
    inside = application / "_internal"
    own = [*inside.glob("libpython*.so*"), *inside.glob("python3*/lib-dynload/*.so")]
    if own:
        subprocess.run(["strip", "--strip-debug", *own], check=True)


def main() -> None:
    exact_versions.check()
    import PyInstaller.__main__  # which is among them

    places = ["--distpath", str(DIST), "--workpath", str(WORK)]
    PyInstaller.__main__.run([str(HERE / "wayworn.spec"), "--noconfirm", "--clean", *places])
    application = DIST / "wayworn"
    if sys.platform == "darwin":
        shutil.rmtree(application)  # the bundle holds the same
        application = DIST / "Wayworn.app"
    else:
        shutil.move(application / "_internal" / "licences", application)
    if sys.platform == "linux":
        strip_python(application)
        shutil.copytree(HERE / "linux", application, dirs_exist_ok=True)
    size = sum(path.lstat().st_size for path in application.rglob("*")) / 1e6
    print(f"Built {application}: {size:.0f} MB")
    if sys.platform == "linux" and size > LARGEST_ON_LINUX:
        sys.exit(f"That is over the limit of {LARGEST_ON_LINUX} MB.")


if __name__ == "__main__":
    main()
