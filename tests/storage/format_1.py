"""A campaign saved in format 1, with every kind of command and event. Never save it again."""

from pathlib import Path

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1.wayworn"
RECORD = FIXTURE.with_suffix(".json")  # everything that it held when it was saved
