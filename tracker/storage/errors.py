"""Each way that a campaign file can fail, with its own message for the GM."""

from pathlib import Path

from tracker.engine.bidi import isolated


def cause_of(error: OSError) -> str:
    """Describe a system error for the GM.

    Windows says only "Access is denied" when a file that is open is to be replaced.
    """
    if isinstance(error, PermissionError) and error.filename2:
        if Path(error.filename2).exists():
            return "it is open in another program, such as Excel, or is read-only"
        return "another program, such as a virus scanner, is holding it, or its folder is read-only"
    return error.strerror or str(error)


class StorageError(Exception):
    template = "{name} could not be used: {detail}."

    def __init__(self, path: Path, detail: object = "") -> None:
        super().__init__(self.template.format(name=f"“{isolated(str(path))}”", detail=detail))
        self.path, self.detail = path, detail


class Unusable(StorageError):
    """What is at the path is no sound campaign, so a backup is the way on."""


class Missing(Unusable):
    template = "There is no campaign at {name}. It may have been moved or deleted."


class Empty(Unusable):
    template = "{name} is empty (0 bytes). A copy or sync may not have finished."


class Foreign(Unusable):
    template = "{name} is not a Wayworn campaign. It has been left as it was."


class Damaged(Unusable):
    template = "{name} is damaged ({detail}). It has been left as it was."


class Newer(StorageError):
    template = "{name} was saved by a newer Wayworn (format {detail}). Update Wayworn to open it."


class InUse(StorageError):
    template = "{name} is already open in another Wayworn window. Use that one, or close it first."


class Replaced(StorageError):
    template = (
        "{name} was changed or replaced from outside while it was open, perhaps by a sync tool."
        " Nothing more has been written to it."
    )


class NotSaved(StorageError):
    template = "{name} could not be written: {detail}. Nothing has changed; try again once it can."


class NotUpgraded(StorageError):
    template = (
        "{name} was saved by an earlier Wayworn, and could not be brought up to date: {detail}."
        " It has been left as it was. Open it again once it and its backups can be written."
    )


class NotRescued(StorageError):
    template = "There is no sound backup of {name} to build on."


class Exists(StorageError):
    template = "There is already a campaign at {name}. Choose another name."
