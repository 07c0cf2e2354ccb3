"""Reads a member's status or death, as people write them."""

import re

from tracker.engine.model.state import Status

_MARKS = "†✝☠⚰💀🪦"
_DEATH = re.compile(
    r"(dead|deceased|r ?i ?p|k ?i ?a)( (by|in|at|on|of|from|to|since|session|day|\d+)\b.*)?"
    r"|(died|slain|killed(?! (\d|(the|an?|his|her|their)\b)))( .*)?"
)
_UNDONE = re.compile(r"raised|resurrected|revived|reincarnated", re.IGNORECASE)
_STATUSES = {status.replace("_", " "): status for status in Status} | {
    "traveling": Status.TRAVELLING
}
_ALIVE = re.compile(
    r"alive|living|active|ok|okay|fine|fit|well|healthy|normal|wounded|injured|hurt|laid out"
)
_REMARK = re.compile(r" *(?:[(\[]([^()\[\]]*)[)\]]|[,:–—] *([^,:–—]*)| -+ ([^-]*)|\b(RIP|DEAD))$")
# Only in capitals or with stops, since Rip is also a name.
_BEFORE = re.compile(
    r"(?:RIP\b|(?i:r\.i\.p\b\.?|[(\[](?:dead|deceased|rip)[)\]]|(?:dead|deceased):))[ ,:–—-]+"
)
_CLAUSE = re.compile(r"[(\[,;:!/–—]| - |\. ")


def _clauses(text: str) -> list[str]:
    """Split text into clauses, each in lower case and without punctuation."""
    clauses = (" ".join(re.findall(r"[^\W_]+", each)) for each in _CLAUSE.split(text.casefold()))
    return [clause for clause in clauses if clause]


def says_dead(text: str) -> bool:
    """Return whether the text says that someone is dead.

    Only whole words that start a clause count, and "Deadly poison", "nearly dead" and "dead drunk"
    do not.
    """
    clauses = _clauses(text[:200])
    if not clauses:
        return any(mark in text for mark in _MARKS)
    return any(map(_DEATH.fullmatch, clauses)) and not _UNDONE.search(text)


def status_in(text: str) -> Status | None:
    """Return the status that the text names, or None."""
    places = (_STATUSES.get(clause) for clause in _clauses(text))
    return (
        Status.DEAD
        if says_dead(text)
        else next((s for s in places if s and s is not Status.DEAD), None)
    )


def is_understood(text: str) -> bool:
    """Return whether the text names a status, or plainly means alive."""
    clauses = _clauses(text)
    return bool(status_in(text) or (clauses and all(map(_ALIVE.fullmatch, clauses))))


def without_death(name: str) -> tuple[str, bool]:
    """Return a name such as "Wat (dead)" or "RIP Wat" without its mark, and whether it had one."""
    bare = name.strip(f"{_MARKS}\ufe0f ")
    if mark := _BEFORE.match(bare):
        bare = bare[mark.end() :]
    start = 1
    while remark := _REMARK.search(bare, start):
        words = next(filter(None, remark.groups()), "")
        # In "Wat, Elf 2 (dead)", only the brackets are the mark.
        if says_dead(words) and says_dead(words.partition("(")[0]):
            return bare[: remark.start()], True
        start = remark.start() + 1
    return (bare, True) if bare and bare != name.strip("\ufe0f ") else (name, False)
