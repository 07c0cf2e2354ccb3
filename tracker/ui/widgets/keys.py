"""What a key press means, whatever the keyboard's layout."""

import re
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence

SYSTEM = sys.platform  # whose keys are used
CLOSE_KEYS = "Ctrl+W"  # for a window that stands beside the main one
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CONTROL, _ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
# Where a Latin keyboard has the letters that Wayworn asks for, as each system numbers its keys.
_PLACES = {"win32": (31, 32, 46, 19), "darwin": (1, 2, 8, 15)}.get(sys.platform, (39, 40, 54, 27))
_BY_PLACE = dict(zip(_PLACES, "sdcr", strict=True))
# An on-screen keyboard gives a letter but no place.
_BY_CYRILLIC = dict(zip("\u044b\u0456\u0432\u0441\u043a", "ssdcr", strict=True))


def is_mac() -> bool:
    return SYSTEM == "darwin"


def delete_keys() -> list[Qt.Key]:
    """List the keys that delete. The one that a Mac's keyboard calls delete is Backspace."""
    return [Qt.Key.Key_Backspace, Qt.Key.Key_Delete] if is_mac() else [Qt.Key.Key_Delete]


def keys_of(action: QAction) -> list[QKeySequence]:
    """List an action's keys, without the blank one that keeps them from a Mac's menu bar."""
    return [key for key in action.shortcuts() if not key.isEmpty()]


def laptop_order(with_fn: str, without: str) -> tuple[str, str]:
    """Order two keys for one action. Hints show the first, and a Mac's laptop hides F-keys."""
    return (without, with_fn) if is_mac() else (with_fn, without)


def help_keys() -> tuple[str, str]:
    return laptop_order("F1", "Ctrl+Shift+G")


def is_help_key(event: QKeyEvent) -> bool:
    return QKeySequence(event.keyCombination()) in map(QKeySequence, help_keys())


def is_close_key(event: QKeyEvent) -> bool:
    return QKeySequence(event.keyCombination()) == QKeySequence(CLOSE_KEYS)


def pastes_a_table(event: QKeyEvent) -> bool:
    """Return whether a key pastes several lines or cells, which no single field is meant for."""
    is_paste = event.matches(QKeySequence.StandardKey.Paste)
    return is_paste and bool(re.search(r"[\t\r\n]", QGuiApplication.clipboard().text().strip()))


def key_text(keys: QAction | QKeySequence | QKeySequence.StandardKey | Qt.Key) -> str:
    """Write a key as this system does."""
    sequence = QKeySequence(next(iter(keys_of(keys)), "") if isinstance(keys, QAction) else keys)
    return sequence.toString(QKeySequence.SequenceFormat.NativeText)


def typed_text(event: QKeyEvent) -> str:
    """Return the text that a key types, or a blank for a shortcut.

    AltGr arrives as Ctrl and Alt, and a Mac's Option as Alt.
    """
    held, text = event.modifiers() & (_CONTROL | _ALT), event.text()
    is_shortcut = held == _CONTROL or (held == _ALT and text.isascii() and text.isalnum())
    return text if text.isprintable() and not is_shortcut else ""


def latin_letter(event: QKeyEvent) -> str:
    """Return the letter typed or, in another alphabet, the S, D, C or R on that key."""
    text = typed_text(event).lower()
    if text.isascii():
        return text
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    return _BY_PLACE.get(place) or _BY_CYRILLIC.get(text, "")


def is_held_enter(event: QKeyEvent) -> bool:
    return event.key() in ENTER_KEYS and event.isAutoRepeat()
