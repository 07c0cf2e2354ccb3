"""Class and level written together, and after a name."""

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
_AFTER_A_NAME = re.compile(r" -+ | ?[–—] ?|[,:] | ?\(")
_MOST_WORDS = 4  # in a class
_IN_A_NAME = ("the", "of", "de", "du", "la", "le", "van", "von", "ap", "ibn", "son", "mule", "dog")


def class_and_level(text: str) -> tuple[str, str]:
    """Several levels stay together, as "3/4"."""
    levels = [first or second for first, second in _LEVEL.findall(text)]
    if not levels:
        return text, ""
    rest = " ".join(re.sub(r"\(\W*\)", "", _LEVEL.sub("", text)).split())
    return re.sub(" ?/ ?", "/", rest).strip(" ,/:-–—"), "/".join(levels)


def is_a_calling(text: str) -> bool:
    """Whether a line or a heading says a class and its level, and nothing else."""
    calling, level = class_and_level(without_race(text))
    return bool(level and _CLASSES.fullmatch(calling.partition("/")[0]))


def split_title(title: str) -> tuple[str, str]:
    """The name in "Odo — Human Fighter, 3rd level", and the class and level without the race."""
    for gap in _AFTER_A_NAME.finditer(title):
        rest = title[gap.end() :]
        rest = rest.removesuffix(")") if "(" in gap[0] else rest
        whole, level = class_and_level(without_race(rest))
        calling = _AFTER_A_NAME.split(whole)[0]  # without any remark that follows
        is_known = _CLASSES.search(calling) if level else _CLASSES.fullmatch(calling)
        says_level = level and calling == whole and re.search(r"(?i)le?ve?l", rest)
        if gap.start() and 0 < len(calling.split()) <= _MOST_WORDS and (is_known or says_level):
            return title[: gap.start()].strip(), f"{calling} {level}".strip()
    return title, ""


def without_race(text: str) -> str:
    """An elf with no other class keeps it."""
    calling, level = class_and_level(text)
    return f"{_RACE.sub('', calling)} {level}".strip()


def is_name_like(title: str) -> bool:
    """Whether it can be a name, with or without its class, and not the start of a sentence."""
    words = split_title(title)[0].partition(" (")[0].split()
    is_whole = title.count("(") == title.count(")") and 0 < len(words) <= _MOST_WORDS + 2
    others = (word for word in words[1:] if word not in _IN_A_NAME)
    return is_whole and not any(word.islower() for word in others)
