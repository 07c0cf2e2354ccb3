"""The command line."""

import sys
from collections.abc import Sequence

from tracker.cli.arguments import parse
from tracker.engine.errors import Refused
from tracker.storage.errors import StorageError


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(list(sys.argv[1:] if argv is None else argv))
    try:
        return int(arguments.run(arguments) or 0)
    except (Refused, StorageError) as error:
        print(f"wayworn: {error}", file=sys.stderr)
        return 1
