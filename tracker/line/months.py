"""A calendar's months and weekdays as the GM types or pastes them."""

import re
from collections.abc import Iterable, Sequence

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.calendar import Month, spread_seasons
from tracker.engine.model.seasons import Season
from tracker.line.tokens import normalised, quote

FESTIVAL = "festival"
_BULLET = re.compile(r"^(\|\s*)?([-*•]\s+|\d+([.)]\s|\s*[\t|])\s*)?")
# The last number is the days, so that a name can hold one.
_MONTH = re.compile(
    r"(.*?[^\s,;:|(=–—-])(?:\s*[,;:|(=]\s*|\s+[–—-]\s+|\s+)(\d+)(?:\s*days?\b)?(\D*)", re.I
)
_TWO_NUMBERS = re.compile(r".*[,;:|\t(]\s*\d+|.*\t.*")
_LONGEST_LINE = 300


def month_lines(months: Iterable[Month]) -> str:
    return "\n".join(
        f"{month.name}, {month.days}, {month.season}"
        + (f", {FESTIVAL}" if month.outside_week else "")
        for month in months
    )


def read_months(text: str, seasons: Sequence[Season]) -> tuple[Month, ...]:
    """Read one month from each line.

    A month that names no season has the one before it. If none names one, the seasons share the
    year.
    """
    lines = [line.strip() for line in text.splitlines() if any(map(str.isalnum, line))]
    if not 0 < len(lines) <= limits.MOST_MONTHS:
        raise Refused(f"A year has from 1 to {limits.MOST_MONTHS} months, each on its own line.")
    months = [_month(line, seasons) for line in lines]
    check_distinct(month.name for month in months)
    names = [month.season for month in months]
    if not any(names):
        names = spread_seasons([month.days for month in months], seasons)
    season, filled = next(filter(None, reversed(names))), []
    for month, name in zip(months, names, strict=True):
        season = name or season
        filled.append(Month(month.name, month.days, season, month.outside_week))
    return tuple(filled)


def with_season_renamed(text: str, old: str, new: str) -> str:
    """Rename a season in typed months.

    Only a name after the days is changed, since a month may bear a season's name.
    """
    season = rf"(\d(?: *days?)?\W+){re.escape(old)}(?=(\W+{FESTIVAL})?[^\w\n]*$)"
    return re.sub(season, lambda found: found[1] + new, text, flags=re.I | re.M) if old else text


def read_week(text: str) -> tuple[str, ...]:
    """Read weekdays that are parted by commas or, where there is none, by spaces."""
    names = re.split(r"[,;\t\n]" if re.search(r"[,;\t\n]", text) else r"\s", text)
    week = tuple(limits.NAME.check(name) for name in names if name.strip())
    if len(week) > limits.MOST_WEEKDAYS:
        raise Refused(f"A week has at most {limits.MOST_WEEKDAYS} days.")
    check_distinct(week)
    return week


def check_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if normalised(name) in seen:
            raise Refused(f"{quote(name)} is in the list twice.")
        seen.add(normalised(name))


def _month(line: str, seasons: Sequence[Season]) -> Month:
    if len(line) > _LONGEST_LINE:
        raise Refused(f"A month's line can have at most {_LONGEST_LINE} characters.")
    bare, is_festival = _without(FESTIVAL, _BULLET.sub("", line))
    season = ""
    for each in sorted(seasons, key=lambda each: -len(each.name)):
        bare, is_named = _without(each.name, bare)
        if is_named:
            season = each.name
            break
    if not is_festival:
        bare, is_festival = _without(FESTIVAL, bare)
    found = _MONTH.fullmatch(bare)
    if found is None or _TWO_NUMBERS.fullmatch(found[1]):
        raise Refused(f"{quote(line)} needs a name and then one number of days, as in “Thaw, 30”.")
    if rest := re.sub(r"^\W+|\W+$", "", found[3]):
        known = ", ".join(each.name for each in seasons)
        raise Refused(
            f"In {quote(line)}, {quote(rest)} is not one of {known}. Add that season first."
        )
    days = limits.MONTH_DAYS._replace(label=f"The days of {quote(found[1])}").parse(found[2])
    return Month(limits.NAME.check(found[1]), days, season, is_festival)


def _without(word: str, line: str) -> tuple[str, bool]:
    """Take this word off the end of a line, after its number, and say whether it was there."""
    found = re.fullmatch(rf"(.*\d.*?)\W+{re.escape(word)}\W*", line, re.IGNORECASE)
    return (found[1], True) if found else (line, False)
