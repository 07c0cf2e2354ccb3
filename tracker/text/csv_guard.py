"""The apostrophe that keeps a spreadsheet from taking text for a formula."""

import re

# Text that already looks guarded is guarded again, so that taking one mark off is always right.
_FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text
