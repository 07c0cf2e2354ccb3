"""Gathers the notice of everything that the application bundles, and fails if one is missing."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterable
from importlib import metadata
from pathlib import Path

import PySide6
from PySide6.QtCore import qVersion

HERE = Path(__file__).parent
_IS_A_NOTICE = re.compile(r"(?i)^(licen[cs]e|copying|notice)")
_IN_OUR_OWN_NOTICE = ("wayworn", "pyside6", "pyside6-essentials", "shiboken6")


def gather(folder: Path, modules: Iterable[str], libraries: Collection[Path]) -> None:
    """`modules` are by their import names, and `libraries` where they were taken from."""
    inside_qt = HERE / "licences" / f"Qt-{qVersion().rpartition('.')[0]}-third-party.txt"
    if not inside_qt.exists():
        sys.exit(f"No notices are kept for Qt {qVersion()}. Add them as {inside_qt}.")
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder, ignore=shutil.ignore_patterns("Qt-*"))
    shutil.copyfile(inside_qt, folder / "Qt-third-party.txt")
    notice = folder / "NOTICE.txt"
    notice.write_text(notice.read_text().format(qt=qVersion(), pyside=PySide6.__version__))
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    _keep(folder / "python", [path for place in places for path in place.glob("LICENSE.txt")])
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    for name in {re.sub(r"[_.]", "-", name).lower() for name in {*names, "pyinstaller"}}:
        if name not in _IN_OUR_OWN_NOTICE:
            files = (f for f in metadata.files(name) or () if _IS_A_NOTICE.match(f.name))
            _keep(folder / name, [Path(str(file.locate())) for file in files])
    if sys.platform == "linux":
        for package in set(map(_debian_package_of, filter(_is_the_systems, libraries))):
            _keep(folder / package, [Path("/usr/share/doc", package, "copyright")])


def _keep(folder: Path, paths: Collection[Path]) -> None:
    if not paths:
        sys.exit(f"No notice was found for {folder.name}.")
    folder.mkdir(exist_ok=True)
    (folder / "LICENSE.txt").write_bytes(b"\n\n".join(path.read_bytes() for path in paths))


def _is_the_systems(library: Path) -> bool:
    """The rest came with a package, or with a Python that is not the system's."""
    return library.resolve().is_relative_to("/usr/lib") and not library.is_relative_to(sys.prefix)


def _debian_package_of(library: Path) -> str:
    pattern = f"*/{library.resolve().parent.name}/{library.resolve().name}"
    query = subprocess.run(["dpkg-query", "-S", pattern], capture_output=True, text=True)
    if query.returncode:
        sys.exit(f"No Debian package, and so no notice, was found for {library}.")
    return query.stdout.partition(":")[0]
