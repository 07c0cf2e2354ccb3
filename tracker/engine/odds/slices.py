"""Long work is a generator that yields its share done, so that its caller can stay responsive."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")


def finish(work: Generator[float, None, T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


def part_of(work: Generator[float, None, T], start: float, end: float) -> Generator[float, None, T]:
    """`work`, as the stretch of a larger job from `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as done:
        result: T = done.value
        return result
