"""The files that ship with the program. Qt wants them as real paths."""

from importlib import import_module
from pathlib import Path


def _folder(package: str) -> Path:
    return Path(import_module(package).__path__[0])


FOLDER = _folder("tracker.resources")


def manual_folder() -> Path:
    return _folder("tracker.docs")
