"""Reads a class and level that are written together, or after a name."""

import re

_NUMBERS = r"(\d{1,3}(?: ?/ ?\d{1,3})*)"
_LEVEL = re.compile(
    rf"\b(?:level|lvl|lv|l)[.:]? ?{_NUMBERS}\b"
    rf"|{_NUMBERS}(?:st|nd|rd|th)?(?:[ -](?:level|lvl)\b)?(?!\w)",
    re.IGNORECASE,
)
_CLASSES = re.compile(
    r"\b(fighter|fighting[ -]man|cleric|magic[ -]user|thief|elf|dwarf|halfling|ranger|paladin|druid"
    r"|illusionist|assassin|monk|bard|wizard|warrior|priest|barbarian|rogue|mage|knight|acrobat"
    r"|sorcerer|porter|torchbearer|man[ -]at[ -]arms|mule)\b",
    re.IGNORECASE,
)
_RACE = re.compile(
    r"^((fe)?male )?"
    r"(human|(half[ -])?(elf|elven|orc)|dwarf|dwarven|halfling|gnome|hobbit),? +(?=\w)",
    re.IGNORECASE,
)
# The words around the class in "the Lawful Level 3 Dwarf of Karsk".
_EPITHETS = re.compile(
    r"^(?i:the|an?) (?:(?:[A-Z][\w'’-]* )+?(?=(?i:level|lvl) ?\d|\d+[a-z]{2}\b))?"
    r"|(?i:\b(?:lawful|neutral|chaotic)(?: good| evil)? )| of (?:the )?[A-Z][^\d,(]*$"
)
_SAYS_LEVEL = re.compile(r"(?i)\b(?:level|lvl)\W{0,3}\d|\d(?:st|nd|rd|th)[ -](?:level|lvl)\b")
_STRUCK = re.compile(r"~~.*?~~ ?")
_AFTER_A_NAME = re.compile(r" -+ | ?[–—] ?|[,:] | ?\(")
_MOST_WORDS = 4  # in a class
_IN_A_NAME = ("the", "of", "de", "du", "la", "le", "van", "von", "ap", "ibn", "son", "mule", "dog")


def class_and_level(text: str) -> tuple[str, str]:
    """Split text into its class and its level. Several levels stay together, as "3/4"."""
    levels = [first or second for first, second in _LEVEL.findall(text)]
    if not levels:
        return text, ""
    rest = " ".join(re.sub(r"\(\W*\)", "", _LEVEL.sub("", text)).split())
    return re.sub(" ?/ ?", "/", rest).strip(" ,/:-–—"), "/".join(levels)


def is_class_and_level(text: str) -> bool:
    """Return whether a line or a heading gives a class and its level, and nothing else."""
    class_name, level = class_and_level(without_race(text))
    return bool(level and _CLASSES.fullmatch(class_name.partition("/")[0]))


def names_class_or_level(text: str) -> bool:
    """Return whether the text mentions a level or a known class, even in a sentence."""
    return bool(_SAYS_LEVEL.search(text) or _CLASSES.search(text))


def split_title(title: str) -> tuple[str, str]:
    """Split "Odo — Human Fighter, 3rd level" into the name and "Fighter 3", dropping the race."""
    for gap in _AFTER_A_NAME.finditer(title):
        rest = title[gap.end() :]
        rest = rest.removesuffix(")") if "(" in gap[0] else rest
        rest = _EPITHETS.sub("", rest) if _SAYS_LEVEL.search(rest) else rest
        whole, level = class_and_level(without_race(rest))
        class_name = _AFTER_A_NAME.split(whole)[0]  # without any remark that follows
        is_known = _CLASSES.search(class_name) if level else _CLASSES.fullmatch(class_name)
        says_level = level and class_name == whole and re.search(r"(?i)le?ve?l", rest)
        if re.search(r" (?:to|of|for) (?:an?|the) ", class_name):  # "Squire to a Paladin 9"
            continue
        if gap.start() and 0 < len(class_name.split()) <= _MOST_WORDS and (is_known or says_level):
            return title[: gap.start()].strip(), f"{class_name} {level}".strip()
    return title, ""


def without_race(text: str) -> str:
    """Remove the race from before a class, and what is struck out. A plain elf stays an elf."""
    class_name, level = class_and_level(_STRUCK.sub("", text))
    return f"{_RACE.sub('', class_name)} {level}".strip()


def is_name_like(title: str) -> bool:
    """Return whether this could be a name, perhaps with a class, rather than part of a sentence."""
    words = split_title(title)[0].partition(" (")[0].split()
    is_whole = title.count("(") == title.count(")") and 0 < len(words) <= _MOST_WORDS + 2
    others = (word for word in words[1:] if word not in _IN_A_NAME and not _CLASSES.fullmatch(word))
    return is_whole and not any(word.islower() for word in others)
