"""Who the words before a line's action name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from tracker.engine.errors import Refused
from tracker.engine.model.lineup import numbered
from tracker.engine.model.state import Member, State
from tracker.line.tokens import (
    AND,
    EVERYONE,
    KEYWORDS,
    RATIONS,
    VERBS,
    Word,
    normalised,
    quote,
    word_set,
    words_of,
)

# Words of a sentence, which would otherwise be read as the start of a name: Tom in "bran to 6".
_FILLERS = word_set(
    "a an at but by damage dmg down except first for from gains get gets has heals hit hits hp in"
    " is loses minus no not now of on or plus set take takes the then to up with"
)
_MOST_LISTED = 4


class Names:
    def __init__(self, state: State) -> None:
        self._members = members = state.members
        self._numbered, self._all = numbered(state), state.everyone
        self._spellings = [(member, _spellings(member.name, member.namesake)) for member in members]
        self._longest = max(
            (len(each) for _, all_of in self._spellings for each in all_of), default=1
        )

    def matching(self, keys: Sequence[str]) -> list[Member]:
        """List the members whom these words could name.

        A whole name wins, then the start of one, then a later word. Those with the party come
        first, and then the living.
        """
        whole = self.called(keys)
        tiers = [whole] if whole else [self._starting(keys, later=later) for later in (False, True)]
        for preferred in (attrgetter("with_party"), attrgetter("alive"), attrgetter("id")):
            for tier in tiers:
                if found := list(filter(preferred, tier)):
                    return found
        return []

    def called(self, keys: Sequence[str]) -> list[Member]:
        return [member for member, spellings in self._spellings if tuple(keys) in spellings]

    def numbered(self, member: Member) -> str:
        """Return a member's roster number as it is typed, or a blank if they have none."""
        return next((f"#{n}" for n, each in self._numbered.items() if each is member), "")

    def way_to(self, member: Member) -> str:
        """Return advice on how to reach a member whose name cannot be typed."""
        if number := self.numbered(member):
            return f"For {member.label}, type {quote(number)}."
        return f"For {member.label}, pick them in the roster and type no name."

    def targets(self, words: Sequence[Word]) -> dict[str, bool]:
        """Return the ids of those whom the words name, each with whether it has a star."""
        targets: dict[str, bool] = {}
        everyone: dict[str, bool] = {}
        place, apart = 0, True  # whether a comma, an "and" or nothing comes before this word
        while place < len(words):
            word = words[place]
            if word.key == AND and place:
                place, apart = place + 1, True
                if place == len(words):
                    raise Refused(f"Type a name after {quote(word)}.")
                continue
            length = 1
            if word.key in EVERYONE and not self._longer_name_at(words[place:]):
                everyone = self._everyone(word)
            else:
                member, length = self._member_at(words[place:], apart)
                if member.id in targets:
                    raise Refused(f"{member.label} is named twice.")
                targets[member.id] = words[place + length - 1].starred
            place += length
            apart = words[place - 1].before_comma
        for member in self._members:
            if member.id in everyone and targets.get(member.id) is False:
                raise Refused(
                    f"{member.label} is one of “all”. Name them with a * only for a save."
                )
        return everyone | targets

    def say_all(self, words: Sequence[Word]) -> bool:
        """Return whether the words that name the targets include "all"."""
        starts = (words[place:] for place, word in enumerate(words) if word.key in EVERYONE)
        return any(not self._longer_name_at(rest) for rest in starts)

    def _everyone(self, word: Word) -> dict[str, bool]:
        for member in self.called([word.key]):
            other = next(each for each in EVERYONE if each != word.key)
            raise Refused(f"{self.way_to(member)} For the whole party, type {quote(other)}.")
        present = {member.id: word.starred for member in self._all}
        if not present:
            raise Refused("Nobody living is with the party.")
        return present

    def _member_at(self, words: Sequence[Word], apart: bool) -> tuple[Member, int]:
        """Return the member that the first of these words name, and how many words that takes."""
        first = words[0]
        if number := re.fullmatch(r"#(\d{1,9})", first.text):
            if int(number[1]) not in self._numbered:
                raise Refused(f"There is no number {int(number[1])} in the party.")
            return self._numbered[int(number[1])], 1
        length = self._longer_name_at(words) or 1
        typed, keys = words[:length], [word.key for word in words[:length]]
        found = self.matching(keys) if length > 1 else self._by_one_word(words, apart)
        if len(found) > 1:
            raise Refused(
                f"{quote(*typed)} could be {self._listed(found)}. Type more, or a number."
            )
        [member] = found
        if first.is_amount and not apart:
            raise Refused(f"Put a comma or “and” before {member.label}, or give each hit a line.")
        if length > 1 and not self.called(keys):
            for other in self._another_within(keys, member):
                both = self._listed([member, other])
                raise Refused(f"{quote(*typed)} could be one member or two: {both}. Use numbers.")
        return member, length

    def _longer_name_at(self, words: Sequence[Word]) -> int:
        """Count the words in the longest name of two or more that starts here, or return 0."""
        for length in range(min(len(words), self._longest), 1, -1):
            keys = [word.key for word in words[:length]]
            whole = self.called(keys)
            has_commas = any("," in member.name for member in whole)
            is_broken = any(
                word.starred or (word.before_comma and not has_commas)
                for word in words[: length - 1]
            )
            if not is_broken and (whole or (keys[-1] not in KEYWORDS and self.matching(keys))):
                return length
        return 0

    def _by_one_word(self, words: Sequence[Word], apart: bool) -> list[Member]:
        word = words[0]
        whole = self.called([word.key])
        if word.key in KEYWORDS or word.is_amount:
            if whole and apart and not word.is_amount:
                return self.matching([word.key])
            near = whole or [m for m in self._members if normalised(m.name).startswith(word.key)]
            reach = f" {self.way_to(near[0])}" if near else ""
            if word.is_amount:
                raise Refused(f"Each line has one number. A roster number starts with #.{reach}")
            if word.key in RATIONS:
                raise Refused(f"Rations are the whole party's: type “rations +20”.{reach}")
            place = "the name" if word.key in VERBS else "the damage"
            raise Refused(f"Put {quote(word)} after {place}.{reach}")
        stands_alone = apart and (len(words) == 1 or word.before_comma or words[1].key == AND)
        if word.key in _FILLERS and not whole and not stands_alone:
            raise Refused(
                f"Leave out {quote(word)}. Name or pick just those it is for, and then type 5"
                " for damage or +5 for healing."
            )
        if found := self.matching([word.key]):
            return found
        if word.text in ("+", "-"):
            raise Refused("Put the sign against its number, as in +5, and “and” between names.")
        if glued := re.fullmatch(r"([^\W\d]+)([+-]?\d+)", word.text):
            raise Refused(f"Put a space before the number: {quote(*glued.groups())}.")
        raise Refused(f"Nobody's name starts with {quote(word)}.")

    def _another_within(self, keys: Sequence[str], member: Member) -> list[Member]:
        """List whom the later words would name, if they were a name of their own."""
        rests = (keys[cut:] for cut in range(1, len(keys)) if not keys[cut].isdecimal())
        return [m for rest in rests for m in self._starting(rest, later=False) if m is not member]

    def _starting(self, keys: Sequence[str], *, later: bool) -> list[Member]:
        def starts(name: Sequence[str]) -> bool:
            return len(name) >= len(keys) and all(map(_is_start_of, keys, name))

        return [
            member
            for member, spellings in self._spellings
            if any(
                starts(name[at:])
                for name in spellings
                for at in (range(1, len(name)) if later else [0])
            )
        ]

    def _listed(self, members: Sequence[Member]) -> str:
        return ", ".join(f"{self.numbered(m)} {m.label}".lstrip() for m in members[:_MOST_LISTED])


def _is_start_of(key: str, word: str) -> bool:
    """Return whether a typed word starts this word. A number or a keyword must be all of it."""
    return word == key if key.isdecimal() or key in KEYWORDS or not key else word.startswith(key)


@lru_cache(maxsize=256)
def _spellings(name: str, namesake: int) -> tuple[tuple[str, ...], ...]:
    """List the ways to type a name, as words. A namesake's number may have brackets or not."""
    keys = tuple(word.key for word in words_of(name))
    return (keys,) if namesake == 1 else (keys, (*keys, f"({namesake})"), (*keys, str(namesake)))
