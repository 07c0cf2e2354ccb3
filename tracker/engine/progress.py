"""Long work is a generator that yields its share done, so that its caller can stay responsive."""

from collections.abc import Generator
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")

Work = Generator[float, None, T]
"""Long work that yields its share done. Closing it early must leave everything as it was."""


class Cancelled(Exception):
    """The GM stopped the work, and nothing has changed."""


def finish(work: Work[T]) -> T:
    """Run long work to its end without pausing, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def part_of(work: Work[T], start: float, end: float) -> Work[T]:
    """Run `work` as one part of a larger job, reporting shares from `start` to `end`."""
    with closing(work):
        try:
            while True:
                yield start + (end - start) * next(work)
        except StopIteration as done:
            result: T = done.value
            return result
