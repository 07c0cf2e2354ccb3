"""What Wayworn remembers of this GM, apart from any campaign."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tracker.storage import folders
from tracker.storage.atomic import write_whole

SMALLEST_TEXT, LARGEST_TEXT, TEXT_STEP = 80, 160, 10  # per cent
Theme = Literal["system", "light", "dark"]
_Path = Annotated[str, Meta(pattern=r"^[^\x00]*$")]


class Preferences(Struct):
    last_campaign: _Path = ""
    theme: Theme = "system"
    text_percent: Annotated[int, Meta(ge=SMALLEST_TEXT, le=LARGEST_TEXT)] = 100
    export_folder: _Path = ""
    real_dice: bool = False
    compact: bool = False
    on_top: bool = False
    full_geometry: bytes = b""  # as Qt saves it
    compact_geometry: bytes = b""
    players_geometry: bytes = b""
    players_screen: str | None = None  # the name of the one that their window fills

    @classmethod
    def load(cls) -> "Preferences":
        try:
            return msgspec.json.decode(folders.preferences_file().read_bytes(), type=cls)
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            return cls()

    def save(self) -> None:
        """Save the preferences. A failure is ignored, since it is no reason to stop play."""
        with suppress(OSError):
            folders.preferences_file().parent.mkdir(parents=True, exist_ok=True)
            write_whole(folders.preferences_file(), msgspec.json.encode(self))
