"""Where Wayworn keeps things. `WAYWORN_HOME` moves them all."""

import os
from pathlib import Path
from zlib import crc32

from platformdirs import PlatformDirs

SUFFIX = ".wayworn"
_DIRS = PlatformDirs("wayworn", appauthor=False)


def _home_or(default: str) -> Path:
    return Path(os.environ.get("WAYWORN_HOME") or default).absolute()


def campaigns() -> Path:
    return _home_or(_DIRS.user_data_dir)


def backups() -> Path:
    return campaigns() / "backups"


def locks() -> Path:
    return campaigns() / "locks"


def preferences_file() -> Path:
    return _home_or(_DIRS.user_config_dir) / "preferences.json"


def log_file() -> Path:
    return _home_or(_DIRS.user_log_dir) / "wayworn.log"


def crash_file() -> Path:
    return log_file().with_name("crashes.log")


def key_for(campaign: Path) -> str:
    """Names a campaign's lock and backups, from the path alone: a damaged file tells nothing."""
    path = campaign.resolve()
    return f"{path.stem[:40]}-{crc32(os.fsencode(os.path.normcase(path))):08x}"
