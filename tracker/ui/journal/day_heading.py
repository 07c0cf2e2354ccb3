"""A day's heading in the journal: its date, and its terrain, weather and camp with their icons."""

from collections.abc import Iterator, Sequence

from tracker.engine.model.calendar import Calendar
from tracker.engine.model.commands import March, Night
from tracker.engine.model.events import WeatherRolled
from tracker.engine.model.land import TerrainOrWeather
from tracker.engine.play import EntrySummary
from tracker.storage.journal import Journal
from tracker.text.dates import day_title
from tracker.text.spans import Line, Span, Style
from tracker.text.vocabulary import CAMPS
from tracker.ui.land_icons import CAMP_ICONS, terrain_icon, weather_icon


def day_heading(journal: Journal, day: int, calendar: Calendar | None) -> Line:
    spans = [Span(day_title(day, calendar), Style.STRONG)]
    for icon, name in _setting(journal, journal.travel_on(day)):
        spans += [Span("   "), Span(icon, Style.ICON), Span(name, Style.MUTED)]
    return Line(spans)


def _setting(journal: Journal, travel: Sequence[EntrySummary]) -> Iterator[tuple[str, str]]:
    for summary in travel[-2:]:
        match summary.command:
            case March(terrain=terrain, weather=chosen):
                yield terrain_icon(terrain), terrain.label
                if weather := chosen or _rolled_weather(journal, summary):
                    yield weather_icon(weather), weather.label
            case Night(camp=camp):
                yield CAMP_ICONS[camp], CAMPS[camp]


def _rolled_weather(journal: Journal, march: EntrySummary) -> TerrainOrWeather | None:
    """Return the weather that was rolled for a march, in it or ahead of it."""
    rolled = (event.weather for event in march.events if isinstance(event, WeatherRolled))
    return next(rolled, None) or journal.state_before(march.position).weather
