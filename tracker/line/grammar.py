"""The grammar of the line. docs/programmers/command-line.md has it too.

line   = [who] action [":" cause] | N (turns | hours)
who    = names, the starts of names, #3 or all; "and" or a comma may part them; * marks a save
action = [-]AMOUNT [flags] [cause]          a hit
       | +AMOUNT [cause] | heal AMOUNT      hit points back
       | aid [+N] | drink [+N]
       | SOURCE [stats] [AMOUNT] [wear]     magic
AMOUNT = 14 | 2d6+1 | d8

A name may hold a number or a keyword, so every place where the action could start is tried. The
line is taken only if exactly one reading stands. `statements.py` has the rest of the grammar.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddNote, Amount, ChangeRations, PassTime, Remedy, Source
from tracker.engine.model.state import Member, Stat, State
from tracker.engine.rules.magic import POWERS
from tracker.line import tokens
from tracker.line.cause import check_cause, check_stats_are_wounds
from tracker.line.names import Names
from tracker.line.rations import read_rations
from tracker.line.statements import Statement, advice_for, read_statement
from tracker.line.tokens import Word, normalised, plain_signs, quote, read_amount, words_of

_MOST_PLACES_TRIED = 12
_NOTES = {"note": False, "share": True}  # whether the players see it
_AFTER_DAMAGE = (*tokens.FLAGS, *tokens.NOISE)


class Blow(NamedTuple):
    damage: Amount
    all_saved: bool = False
    critical: bool = False
    cannot_wound: bool = False
    wear: bool = False
    stats: tuple[Stat, ...] = ()
    cause: str = ""


class Gift(NamedTuple):
    hit_points: Amount
    cause: str = ""


class Treatment(NamedTuple):
    remedy: Remedy
    bonus: int = 0


class Spell(NamedTuple):
    source: Source
    stats: tuple[Stat, ...] = ()
    wear: Amount | None = None
    rounds: int = 1


LineAction = Blow | Gift | Treatment | Spell | ChangeRations | PassTime | AddNote | Statement


class ParsedLine(NamedTuple):
    targets: dict[str, bool]  # whether each has a star, by member id; empty if nobody is named
    action: LineAction
    for_all: bool = False  # whether they were named by "all"


def read_line(line: str, state: State) -> ParsedLine:
    """Parse a line. Raises `Refused`, saying what to type, unless it has exactly one meaning."""
    limits.LINE.check(line)
    head, names = line[: len(plain_signs(line).partition(":")[0])], Names(state)
    if head != line and (shared := _NOTES.get(normalised(head.strip()))) is not None:
        return ParsedLine({}, AddNote(line[len(head) + 1 :].strip(), shared))
    if time := _time_to_pass(line):
        return ParsedLine({}, time)
    try:
        return _hit_or_cure(line, head, names, state.members)
    except Refused as refusal:
        words = _with_bonuses_joined(words_of(head), is_damage=False)
        if statement := read_statement(line, words, names):
            who, action = statement
            return ParsedLine(names.targets(who), action, names.say_all(who))
        raise advice_for(words, names) or refusal from None


def _time_to_pass(line: str) -> PassTime | None:
    match words_of(line):
        case [count, unit] if count.text.isdecimal() and unit.key in ("turn", "turns"):
            return PassTime(turns=limits.TURNS.parse(count.text))
        case [count, unit] if count.text.isdecimal() and unit.key in ("hour", "hours"):
            return PassTime(hours=limits.HOURS.parse(count.text))
    return None


def _hit_or_cure(line: str, head: str, names: Names, members: Sequence[Member]) -> ParsedLine:
    """Parse a line as a hit, a cure or a change of rations. `head` is all before any colon."""
    words = _with_bonuses_joined(_with_first_aid_as_aid(words_of(head)), is_damage=True)
    is_a_name = any(names.called([each.key for each in words[:n]]) for n in range(2, len(words)))
    if words and words[0].key in tokens.RATIONS and not is_a_name:
        return ParsedLine({}, _rations(line, words, names))
    starts = [at for at, word in enumerate(words) if word.is_amount or word.key in tokens.VERBS]
    readings, refusals = {}, []
    for start in starts[-_MOST_PLACES_TRIED:]:
        understood = 0  # words
        try:
            targets = names.targets(words[:start])
            understood = start + 1
            _check_no_name_runs_on(words, start, names)
            action = _action(line, words, start, names)
            _check_stars(targets, words[start], action)
            readings[start] = ParsedLine(targets, action, names.say_all(words[:start]))
        except Refused as refusal:
            refusals.append((understood, refusal))
    if len(readings) > 1:
        *_, last = readings[max(readings)].targets
        member = next(member for member in members if member.id == last)
        raise _may_be_a_name(words[min(readings)], member, names)
    if readings:
        return readings.popitem()[1]
    if refusals:
        raise max(refusals, key=lambda each: each[0])[1]  # from the reading that got furthest
    if words and head != line:
        raise Refused("The colon comes after the number, and before a cause: “bran 6: orc”.")
    raise _what_is_missing(words, names, members)


def _rations(line: str, words: Sequence[Word], names: Names) -> ChangeRations:
    for member in names.called([words[0].key]):
        other = next(each for each in tokens.RATIONS if each != words[0].key)
        raise Refused(f"{names.way_to(member)} For the party's food, type {quote(other)}.")
    return read_rations(line[words[1].start :] if words[1:] else "")


def _with_first_aid_as_aid(words: Sequence[Word]) -> list[Word]:
    keys = [word.key for word in words]
    return [word for at, word in enumerate(words) if keys[at : at + 2] != ["first", "aid"]]


def _with_bonuses_joined(words: Sequence[Word], *, is_damage: bool) -> list[Word]:
    """Make one word of dice and their bonus, where they were typed apart as in "2d6 + 1"."""
    joined, place = list[Word](), 0
    while place < len(words):
        length = next((n for n in (3, 2) if _is_one_roll(words[place : place + n])), 1)
        parts, place = words[place : place + length], place + length
        word = parts[-1]._replace(text="".join(p.text for p in parts), start=parts[0].start)
        after = words[place:]
        if (
            is_damage
            and parts[1:]
            and parts[-1].sign
            and after
            and after[0].key not in _AFTER_DAMAGE
        ):
            as_cause = quote(*joined, f"{parts[0].text}:", *parts[1:], *after)
            raise Refused(  # as in "1d8 +1 sword"
                f"Is {quote(parts[-1])} added to the dice? Type {quote(*joined, word, *after)} if"
                f" so, or {as_cause}."
            )
        joined.append(word)
    return joined


def _is_one_roll(words: Sequence[Word]) -> bool:
    is_unbroken = not any(word.starred or word.before_comma for word in words[:-1])
    return len(words) > 1 and is_unbroken and tokens.is_dice(" ".join(w.text for w in words))


def _what_is_missing(words: Sequence[Word], names: Names, members: Sequence[Member]) -> Refused:
    for word in words[-1:]:
        if word.text.lstrip("+-")[:1].isdecimal() and not names.matching([word.key]):
            return Refused(
                f"{quote(word)} is no whole number or roll. Type one such as 14 or 2d6+1."
            )
    targets = names.targets(words)
    named = ", ".join(member.label for member in members if member.id in targets)
    return Refused(f"{named}: now the damage." if named else "Type who is hit, and the damage.")


def _check_no_name_runs_on(words: Sequence[Word], start: int, names: Names) -> None:
    """Refuse a number or keyword that may be part of a name, as in "guard 2" or "2 crows"."""
    word, keys = words[start], [each.key for each in words]
    if word.is_amount:
        spans = [keys[at : start + 1] for at in range(start)] + [keys[start : start + 2]]
        found = [m for span in spans if len(span) > 1 for m in names.matching(span)]
        found += names.called([word.key]) if word.text[0].isalpha() and not start else []
    else:
        found = names.called([word.key]) if len(words) == 1 else []
    for member in found:
        raise _may_be_a_name(word, member, names)


def _may_be_a_name(word: Word, member: Member, names: Names) -> Refused:
    return Refused(f"{quote(word)} may be part of a name. {names.way_to(member)}")


def _check_stars(targets: dict[str, bool], first: Word, action: LineAction) -> None:
    if not isinstance(action, Blow):
        if first.starred or any(targets.values()):
            raise Refused("A * marks a save, which only a hit has.")
    elif first.starred and len(targets) > 1:
        raise Refused("Put the * on the name of whoever saves, or type “save” for all of them.")
    elif action.all_saved and len(set(targets.values())) > 1:
        raise Refused("Either mark each save with a *, or halve the hit for all, not both.")


def _action(line: str, words: Sequence[Word], start: int, names: Names) -> LineAction:
    who, first, rest = words[:start], words[start], words[start + 1 :]
    if not first.is_amount and rest and not rest[0].is_amount:
        _check_no_name_follows(first, rest, names)
    if first.key == tokens.HEAL and not (rest and rest[0].is_amount and rest[0].sign != "-"):
        raise Refused(
            f"Type {quote(*who, '+5')} to give 5 hit points back, or"
            f" {quote(*who, 'healspell')} for the Heal spell."
        )
    if first.key == tokens.HEAL or first.sign == "+":
        end = start + 1 + (first.key == tokens.HEAL)
        amount = read_amount(words[end - 1].text, limits.HEALING)
        check_cause(who, words[start:end], words[end:], names, is_hit=False)
        return Gift(amount, _cause(line, words, end))
    if first.is_amount:
        return _blow(line, words, start, names)
    if plain_signs(line).partition(":")[2].strip():
        raise Refused(f"{quote(first)} takes no cause. Leave it out, or add a note to the journal.")
    return (
        _treatment(who, first, rest) if first.key in tokens.REMEDIES else _spell(who, first, rest)
    )


def _check_no_name_follows(verb: Word, rest: Sequence[Word], names: Names) -> None:
    """Refuse a name after the verb. In "hild clw bran", Hild is only the healer."""
    if names.matching([rest[0].key]) or rest[0].text.startswith("#"):
        mended = quote(rest[0], verb, *rest[1:])
        raise Refused(f"Name only whom it is for, and name them first: {mended}.")


def _blow(line: str, words: Sequence[Word], start: int, names: Names) -> Blow:
    damage, end = read_amount(words[start].text, limits.DAMAGE), start + 1
    while end < len(words) and words[end].key in _AFTER_DAMAGE and not words[end].starred:
        end += 1
    check_cause(words[:start], words[start:end], words[end:], names, is_hit=True)
    flags = [word.key for word in words[start + 1 : end]]
    if not any(flag in tokens.CRITICAL for flag in flags):
        typed = [word for word in words[start + 1 : end] if word.key not in tokens.NOISE]
        check_stats_are_wounds([*words[: start + 1], *typed], typed, words[end:])
    return Blow(
        damage,
        all_saved=words[start].starred or any(flag in tokens.SAVED for flag in flags),
        critical=any(flag in tokens.CRITICAL for flag in flags),
        cannot_wound=any(flag in tokens.CANNOT_WOUND for flag in flags),
        wear=tokens.WEAR in flags,
        stats=tuple(Stat(flag) for flag in flags if flag in tokens.STATS),
        cause=_cause(line, words, end),
    )


def _cause(line: str, words: Sequence[Word], start: int) -> str:
    """Return the cause as it was typed, from the word at `start` or else from the colon."""
    after_colon = len(plain_signs(line).partition(":")[0]) + 1
    return " ".join(line[words[start].start if words[start:] else after_colon :].split())


def _treatment(who: Sequence[Word], verb: Word, rest: Sequence[Word]) -> Treatment:
    if not rest:
        return Treatment(tokens.REMEDIES[verb.key])
    if len(rest) > 1 or not rest[0].sign:
        plain, helped = quote(*who, verb), quote(*who, verb, "+1")
        raise Refused(f"Type {plain}, or {helped} for a bonus. The die is rolled for you.")
    return Treatment(tokens.REMEDIES[verb.key], limits.BONUS.parse(rest[0].text))


def _spell(who: Sequence[Word], verb: Word, rest: Sequence[Word]) -> Spell:
    source = tokens.SOURCES[verb.key]
    power = POWERS[source]
    stats = tuple(Stat(word.key) for word in rest if word.key in tokens.STATS)
    on_wear = any(word.key == tokens.WEAR for word in rest)
    numbers = [word for word in rest if word.is_amount and word.sign != "-"]
    if len(stats) + on_wear + len(numbers[:1]) < len(rest) or (on_wear and not numbers):
        meaning = "rounds" if power.per_round else "wear"
        raise Refused(
            f"Type {quote(*who, verb)}, {quote(*who, verb, 'dex')} for a stat, or"
            f" {quote(*who, verb, '5')} for 5 {meaning}."
        )
    if stats and not power.stats_to_name:
        raise Refused(f"{power.title} heals every stat. Type just {quote(*who, verb)}.")
    if not numbers:
        return Spell(source, stats)
    if power.per_round and not on_wear:
        if tokens.is_dice(numbers[0].text):
            raise Refused(
                f"The ring's rounds are a whole number. For wear, type"
                f" {quote(*who, verb, numbers[0], tokens.WEAR)}."
            )
        return Spell(source, stats, rounds=limits.ROUNDS.parse(numbers[0].text))
    return Spell(source, stats, wear=read_amount(numbers[0].text, limits.WEAR_HEALED))
