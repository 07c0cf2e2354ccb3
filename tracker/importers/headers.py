"""What one header, label or heading means, taken by itself."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache

from tracker.engine.model.member_sheet import Field


class Mixed(StrEnum):
    """Columns that are not simply one field."""

    CLASS_AND_LEVEL = "class_and_level"
    HIT_POINTS = "hit_points"
    DAMAGE = "damage"
    DEAD = "dead"
    ALIVE = "alive"


Role = Field | Mixed
HIT_POINTS: frozenset[Role] = frozenset({Field.HP, Field.MAX_HP, Mixed.HIT_POINTS})
SCORES: frozenset[Role] = frozenset({Field.STR, Field.DEX, Field.CON})
CLASS_OR_LEVEL: frozenset[Role] = frozenset({Field.CLASS, Field.LEVEL, Mixed.CLASS_AND_LEVEL})

_LONGEST = 60  # characters in a header


@lru_cache(maxsize=1024)
def words_of(header: str) -> tuple[str, ...]:
    """Split a header into lower-case words. Text too long for a header gives none."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    return tuple(re.findall(r"[^\W_]+", spaced.casefold())) if len(header) <= _LONGEST else ()


def key_of(header: str) -> str:
    """Return a header in lower case, without spaces or punctuation, for looking it up."""
    return "".join(words_of(header))


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _hit_points(*words: str) -> list[str]:
    """List the ways to write hit points with one of these words before or after."""
    names = ("hp", "hps", "hit points", "health")
    return [f"{a} {b}" for hp in names for word in words for a, b in ((word, hp), (hp, word))]


_COMPANION = re.compile(
    r"(?i)\b(horse|warhorse|pony|mule|donkey|mount|steed|dog|hound|pet|familiar|companion"
    r"|hireling|retainer|henchman|follower|torchbearer|porter)\b"
)
# These are read if they can be, and never decide what a table is or stop an import.
EXTRAS = frozenset({Field.AC, Field.PLAYER})
EXTRA_HEADERS = {
    Field.AC: _set("ac aac armorclass armourclass acaac"),
    Field.PLAYER: _set("player playername playedby"),
    Field.GEAR: _set("cloak hascloak"),
}
_HOW_DIED = ("cause of death", "date of death", "killed by")
_SPELLINGS: dict[Role, list[str]] = {
    Field.NAME: ["character", "character name", "char name", "pc", "pc name", "party member name"],
    Field.CLASS: ["character class", "classes"],
    Field.LEVEL: ["lvl", "lv", "levels", "character level"],
    Mixed.CLASS_AND_LEVEL: ["class level", "class and level", "class lvl", "level class"],
    Mixed.HIT_POINTS: _hit_points("", "current max", "cur max", "curr max", "current total"),
    Field.HP: _hit_points("current", "curr", "cur", "now", "left", "remaining"),
    Field.MAX_HP: _hit_points("max", "maximum", "total", "full"),
    Mixed.DAMAGE: [*_hit_points("lost"), "damage taken", "dmg taken"],
    Field.STR: ["strength", "str score", "strength score"],
    Field.PERCENTILE: ["exceptional str", "exceptional strength"],
    Field.DEX: ["dexterity", "dex score", "dexterity score"],
    Field.CON: ["constitution", "con score", "constitution score"],
    Mixed.DEAD: ["dead", "is dead", "deceased", "died", "rip", *_HOW_DIED],
    Mixed.ALIVE: ["alive", "is alive", "living"],
}
_ROLES: dict[str, Role] = {key_of(field): field for field in Field if field not in EXTRAS}
_ROLES |= {key_of(name): role for role, names in _SPELLINGS.items() for name in names}
# A sign marks a modifier or a change, as in "STR +/-" or "HP %", which is another thing.
_NOT_THE_VALUE = re.compile(r"[+±%]")

# These have a role only beside certain other headers: see `roles_of` in `columns.py`.
FALLBACK_HEADERS: dict[Role, frozenset[str]] = {
    Field.NAME: _set(
        "party member partymember hero who adventurer characters names pcs retainer henchman"
        " hireling"
    ),
    Field.DEX: _set("agility agi agl"),
    Field.CON: _set("stamina sta stam"),
    Field.STATUS: _set("state condition fate"),
}
INITIALS: dict[str, Role | None] = {"s": Field.STR, "d": Field.DEX, "c": Field.CON}
INITIALS |= {"co": Field.CON, "cn": Field.CON, "i": None, "w": None, "ch": None}
CURRENT_OR_MAX: dict[str, Role] = {
    **dict.fromkeys(("current", "curr", "cur", "now", "left", "remaining"), Field.HP),
    **dict.fromkeys(("max", "maximum"), Field.MAX_HP),
}

OTHER_SCORES = _set("int intelligence wis wisdom cha chr charisma luck personality per")
NOT_A_SCORE = _set("mod mods modifier modifiers bonus bonuses adj save saves saving sv check")
_HARMLESS = (
    OTHER_SCORES
    | NOT_A_SCORE
    | _set(
        "ab ac aac age al align alignment armor armour arrows at atk att attack attacks coins cost"
        " cp date day dice die enc encumbrance exp experience gender gold gp hd height id init"
        " initiative load loyalty melee missile ml money morale move movement mv no order pay"
        " player price qty quantity race ranged rank rations session sex share shares slots sp"
        " speed spell spells temp temporary thac0 thaco torches treasure wage weapon weight wt xp"
        " breath death doors languages paralysis petrification poison rods staves wands"
    )
)
ABOUT_DAMAGE = _set("damage dmg dam wounds wound wounded hurt injury injuries lost taken harm")
ABOUT_HIT_POINTS = ABOUT_DAMAGE | _set("hp hps hits health life vitality tp pv")
ABOUT_SCORES = _set("str strength dex dexterity con constitution stats scores abilities attributes")
_OF_ANOTHER_KIND = NOT_A_SCORE | _set(
    "attack dice die melee missile per ranged spell temp temporary weapon"
)
_IN_A_LABEL = (
    _HARMLESS | ABOUT_HIT_POINTS | FALLBACK_HEADERS[Field.DEX] | FALLBACK_HEADERS[Field.CON]
)
_IN_A_LABEL |= _set("class str dex con")

_FILLERS = _set(
    "the our in of and list character characters pc pcs members heroes party s"
    " comrades companions hall roll"
)
_OF_A_SHEET = _set(
    "ability abilities attributes basic basics combat core current defence defense details hit hp"
    " health info information overview points profile scores sheet stat statistics stats status"
    " characteristics summary vital vitals block identity record"
)
_OF_BELONGINGS = _set(
    "armor armour background backstory description equipment gear history inventory items magic"
    " modifiers notes possessions saves saving skills spells throws treasure weapons"
)
_OF_MEMBERS = _set("retainers henchmen hirelings followers animals mounts company roster player")
_OF_THE_GONE = _set(
    "casualties dead deaths deceased departed fallen former graveyard inactive memoriam memorial"
    " retired rip"
)
_OF_FOES = _set(
    "backup bestiary encounters enemies foes monster monsters npc npcs old opponents template"
    " templates villains"
)


class Topic(StrEnum):
    """What a heading says about the things listed under it."""

    SHEET = "more of the same character"
    BELONGINGS = "their things"
    MEMBERS = "members"
    GONE = "those who are gone"
    FOES = "foes, and others who are not the party"


def role_of(header: str) -> Role | None:
    """Return what a column with this header holds, or None if the header is not known."""
    role = _ROLES.get(key_of(header))
    return role if role is Mixed.CLASS_AND_LEVEL or not _NOT_THE_VALUE.search(header) else None


def is_harmless(header: str) -> bool:
    """Return whether the header is known to be about something that Wayworn does not keep."""
    words = set(words_of(header))
    if words & (ABOUT_HIT_POINTS | ABOUT_SCORES) and not any(sign in header for sign in "+±"):
        return bool(words & _OF_ANOTHER_KIND)
    is_a_sign = header.strip() == "#" or any(sign in header for sign in "+±")
    return is_a_sign or key_of(header) == "tohit" or bool(words & _HARMLESS)


def is_part_of_a_sheet(heading: str) -> bool:
    """Return whether a heading, such as "Abilities", continues the same character."""
    return topic_of(heading) is Topic.SHEET or role_of(heading) in {
        Field.NAME,
        *SCORES,
        *CLASS_OR_LEVEL,
    }


def tells_how_they_died(header: str) -> bool:
    return " ".join(words_of(header)) in _HOW_DIED


def is_label(text: str) -> bool:
    """Return whether a character sheet might have this text in front of a value."""
    key, words = key_of(text), words_of(text)
    if role_of(text) or key in INITIALS or key in CURRENT_OR_MAX:
        return True
    return bool(words) and all(word in _IN_A_LABEL for word in words)


def topic_of(heading: str) -> Topic | None:
    """Return the heading's topic, or None. Every word must fit, so "Dead Marshes" has none."""
    said = set(words_of(heading))
    topics = {
        Topic.MEMBERS: _OF_MEMBERS,
        Topic.SHEET: _OF_A_SHEET,
        Topic.BELONGINGS: _OF_BELONGINGS | _OF_A_SHEET,
        Topic.GONE: _OF_THE_GONE | _OF_MEMBERS,
        Topic.FOES: _OF_FOES,
    }
    return next((t for t, words in topics.items() if said and said <= words | _FILLERS), None)


def names_a_companion(heading: str) -> bool:
    """Return whether a subheading is about a character's beast or follower, and not about them."""
    return _COMPANION.search(heading) is not None
