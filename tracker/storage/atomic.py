"""Writing a file so that a failure leaves the earlier one whole."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from tracker.engine.progress import Work
from tracker.storage import folders

if sys.platform != "win32":
    import fcntl

_F_FULLFSYNC = 51
PARTIAL = ".partial"
_CHUNK = 2**20  # bytes
_PAUSES = 0.01, 0.02, 0.04, 0.04, 0.08, 0.16, 0.32  # seconds

T = TypeVar("T")


def patiently(change: Callable[[], T]) -> T:
    """Change a file, and on Windows try again for a moment if that is denied.

    There a virus scanner opens each fresh file, which until then cannot be renamed or deleted.
    """
    for pause in _PAUSES if folders.SYSTEM == "win32" else ():
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


def rename(path: Path, target: Path) -> None:
    patiently(lambda: path.rename(target))


def delete(path: Path) -> None:
    """Delete a file, if it is there."""
    patiently(lambda: path.unlink(missing_ok=True))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block succeeds."""
    path = path.resolve()
    scratch = path.with_name(f"{_scratch_prefix(path)}{os.urandom(6).hex()}{PARTIAL}")
    try:
        yield scratch
        with patiently(lambda: scratch.open("rb+")) as file:
            flush_to_the_drive(file.fileno())
        with suppress(FileNotFoundError):
            scratch.chmod(path.stat().st_mode)
        patiently(lambda: scratch.replace(path))
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            scratch.chmod(0o600)  # Windows deletes nothing that is read-only
        with suppress(OSError):
            delete(scratch)


def flush_to_the_drive(descriptor: int) -> None:
    """Make a file outlast a power cut. A Mac's `fsync` leaves it in the drive's own cache."""
    if sys.platform != "win32" and folders.SYSTEM == "darwin":
        with suppress(OSError):  # a network drive may not offer it
            fcntl.fcntl(descriptor, _F_FULLFSYNC)
            return
    os.fsync(descriptor)


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def copy_bytes(source: Path, scratch: Path) -> Work[None]:
    """Copy a file in chunks. Each goes to the disk at once, so no long wait is left for the end."""
    with source.open("rb") as reading, patiently(lambda: scratch.open("wb")) as writing:
        size = os.fstat(reading.fileno()).st_size
        while chunk := reading.read(_CHUNK):
            writing.write(chunk)
            writing.flush()
            flush_to_the_drive(writing.fileno())
            yield min(1, writing.tell() / (size + 1))


def discard_leftovers(path: Path) -> None:
    """Delete the scratch files of a process that was killed while replacing `path`."""
    path = path.resolve()
    for leftover in path.parent.glob(f"{_scratch_prefix(path)}*{PARTIAL}"):
        delete(leftover)


def _scratch_prefix(path: Path) -> str:
    return f".{crc32(os.fsencode(path.name)):08x}-"


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that a new name in it outlasts a power cut. Windows cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush_to_the_drive(descriptor)
        finally:
            os.close(descriptor)
