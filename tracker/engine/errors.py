"""The one error that the rules raise."""

from collections.abc import Callable


class Refused(Exception):
    """The rules do not allow this. The text is written for the GM."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def why_refused(attempt: Callable[[], object]) -> str:
    """Try something, and return why it is refused, or a blank if it is not."""
    try:
        attempt()
    except Refused as refusal:
        return str(refusal)
    return ""
