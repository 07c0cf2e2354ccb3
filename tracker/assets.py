"""The files that ship with the program."""

from importlib.resources import files
from pathlib import Path

FOLDER = Path(str(files("tracker.resources")))


def rule_reference() -> str:
    return files("tracker.docs").joinpath("rules.md").read_text(encoding="utf-8")
