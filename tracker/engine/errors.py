"""The one error that the rules raise."""


class Refused(Exception):
    """The rules do not allow this. The text is written for the GM."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
