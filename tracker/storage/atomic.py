"""Writing a file so that a failure leaves the earlier one whole."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from tracker.engine.progress import Work
from tracker.storage import folders

if sys.platform != "win32":
    import fcntl

_F_FULLFSYNC = 51
PARTIAL = ".partial"
_CHUNK = 2**20  # bytes


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path, which takes the place of `path` if the block succeeds."""
    path = path.resolve()
    scratch = path.with_name(f"{_scratch_prefix(path)}{os.urandom(6).hex()}{PARTIAL}")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            flush_to_the_drive(file.fileno())
        with suppress(FileNotFoundError):
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            scratch.chmod(0o600)  # Windows deletes nothing that is read-only
        with suppress(OSError):
            scratch.unlink()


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
    with source.open("rb") as reading, scratch.open("wb") as writing:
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
        leftover.unlink()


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
