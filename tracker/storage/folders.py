"""Where Wayworn keeps things. `WAYWORN_HOME` moves them all."""

import os
import sys
from pathlib import Path
from unicodedata import normalize
from zlib import crc32

from platformdirs import PlatformDirs

SUFFIX = ".wayworn"
SYSTEM = sys.platform
_DIRS = PlatformDirs("wayworn", appauthor=False)


def chosen_home() -> str:
    return os.environ.get("WAYWORN_HOME", "")


def _home_or(usual: str) -> Path:
    """Return the folder to use in place of the system's `usual` one.

    On Windows it is neither in AppData, which the Store's Python redirects into its own package,
    nor in Documents, which OneDrive syncs. Nor is it plain "Wayworn", which a clone would be.
    """
    if not chosen_home() and SYSTEM == "win32":
        return Path.home() / "Wayworn Campaigns"
    return Path(chosen_home() or usual).absolute()


def _in_library_or(usual: str) -> Path:
    """Return the same as `_home_or`, but on a Mac ignore the XDG variables, as the Finder does."""
    in_library = Path.home() / "Library" / "Application Support" / "wayworn"
    return _home_or(str(in_library) if SYSTEM == "darwin" else usual)


def campaigns() -> Path:
    return _in_library_or(_DIRS.user_data_dir)


def backups() -> Path:
    return campaigns() / "backups"


def locks() -> Path:
    return campaigns() / "locks"


def preferences_file() -> Path:
    return _in_library_or(_DIRS.user_config_dir) / "preferences.json"


def unsaved_words_file() -> Path:
    return campaigns() / "unsaved-words.jsonl"


def log_file() -> Path:
    return _home_or(_DIRS.user_log_dir) / "wayworn.log"


def crash_file() -> Path:
    return log_file().with_name("crashes.log")


def key_for(campaign: Path) -> str:
    """Return the name of a campaign's lock and backups.

    It comes from the path alone, since a damaged file tells nothing. Every spelling that the system
    takes for the same file gives the same key.
    """
    path = campaign.resolve()
    if SYSTEM == "darwin":
        path = Path(normalize("NFC", str(path).casefold()))
    return f"{path.stem[:40]}-{crc32(os.fsencode(os.path.normcase(path))):08x}"


def are_the_same(campaign: Path, other: Path) -> bool:
    return os.path.normcase(key_for(campaign)) == os.path.normcase(key_for(other))
