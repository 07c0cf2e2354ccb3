"""Turns bytes into text, and lists the encodings that the GM is offered."""

import codecs
from contextlib import suppress

from tracker.engine.errors import Refused

USUAL = "cp1252"
ENCODINGS = {
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859_2": "Central European (ISO 8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8_r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5": "Chinese, traditional (Big5)",
    "cp949": "Korean (Windows-949)",
}
_MARKS = {
    codecs.BOM_UTF8: "utf_8_sig",
    codecs.BOM_UTF16_LE: "utf_16",
    codecs.BOM_UTF16_BE: "utf_16",
}


class NotText(Refused):
    """Raised when a file is not text in the chosen encoding. Another encoding may read it."""


def title_of(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding)


def decoded(source: str, data: bytes, encoding: str) -> tuple[str, bool]:
    """Return a file's text, and whether it was Unicode. If not, it is read in `encoding`."""
    marked = [name for mark, name in _MARKS.items() if data.startswith(mark)]
    for name in marked or ["utf_8", encoding]:
        with suppress(UnicodeError, LookupError):
            if "\0" not in (text := data.decode(name)):
                return text, name.startswith("utf")
    raise NotText(f"{source} is not text in Unicode or in {title_of(encoding)}.")
