"""Places on the body that a wound may be given with one click."""

from tracker.engine.bidi import without_isolates
from tracker.engine.model.state import Stat, Wound
from tracker.text.causes import as_noun

_LONGEST_CAUSE = 80  # letters; a longer one is a story, which the wound keeps anyway
PLACES = {
    Stat.STR: ("right arm", "left arm", "right shoulder", "left shoulder", "back", "thigh"),
    Stat.DEX: ("right hand", "left hand", "right knee", "left knee", "ankle", "eye"),
    Stat.CON: ("head", "throat", "chest", "ribs", "side", "belly"),
}


def described_as(place: str, wound: Wound) -> str:
    """Join a place to the wound's own cause, as in "left knee, from an ogre's club"."""
    if len(wound.cause) > _LONGEST_CAUSE:
        return place
    if noun := as_noun(wound.cause):
        return f"{place}, from {without_isolates(noun)}"
    return f"{place} ({wound.cause})" if wound.cause else place
