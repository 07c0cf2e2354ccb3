"""Places on the body that a wound may be given with one click."""

from tracker.engine.model.state import Stat, Wound

_LONGEST_CAUSE = 80  # letters; a longer one is a story, which the wound keeps anyway
PLACES = {
    Stat.STR: ("right arm", "left arm", "right shoulder", "left shoulder", "back", "thigh"),
    Stat.DEX: ("right hand", "left hand", "right knee", "left knee", "ankle", "eye"),
    Stat.CON: ("head", "throat", "chest", "ribs", "side", "belly"),
}


def described_as(place: str, wound: Wound) -> str:
    """Join a place to the wound's own cause, as in "left knee (ogre's club)"."""
    if len(wound.cause) > _LONGEST_CAUSE:
        return place

    return f"{place} ({wound.cause})" if wound.cause else place
