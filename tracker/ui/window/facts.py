"""The header's facts: the campaign, the date, the turn, the weather, the place, miles and food."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from tracker.campaign.campaign import Campaign
from tracker.engine.bidi import isolated
from tracker.engine.rules.rations import days_of_food
from tracker.text import journey
from tracker.text.dates import day_title
from tracker.text.places import dateline_facts, place_in_brief
from tracker.text.turns import next_reminders, time_taken, turn_name
from tracker.ui.actions import Actions
from tracker.ui.land_icons import weather_icon
from tracker.ui.widgets.buttons import ActionButton
from tracker.ui.widgets.layout import row
from tracker.ui.widgets.measures import em
from tracker.ui.widgets.text import ElidedLabel, IconLabel, Label, set_tip, shortened

_LONGEST_NAME = 30  # letters
_PLACE_LETTERS = 40, 30, 24, 20, 16  # from the most to the fewest that still say something


class Facts(QWidget):
    """A row of facts that leaves out the least needed when it is short of room."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.name, self.day = ElidedLabel(look="brand"), ElidedLabel(look="heading")
        self.weather, self.place = IconLabel("sun"), IconLabel("map-pin")
        self.miles, self.food = IconLabel("footprints"), ActionButton(actions.rations, "", "quiet")
        self.turn, self.lost = IconLabel("hourglass"), Label(look="alarm")
        set_tip(self.lost, "Only you see this. It lasts until a march finds its way.")
        self._ways_to_say_the_place = [""]  # the longest first
        self._by_need = (
            *(self.day, self.turn, self.lost, self.food),
            *(self.place, self.weather, self.name, self.miles),
        )
        self._layout = row(
            *(self.name, self.day, self.turn, self.weather),
            *(self.lost, self.place, self.miles, self.food),
        )
        self._layout.addStretch(1)
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._layout)

    def show_campaign(self, campaign: Campaign, *, briefly: bool) -> None:
        state, calendar = campaign.state, campaign.calendar
        place, miles, food = dateline_facts(state)
        self.name.setText(shortened(isolated(campaign.name), _LONGEST_NAME))
        today = day_title(state.day, calendar, year=False)
        self.day.setText(f"{today}, dusk" if state.marched else today)
        season = campaign.season.name if campaign.season else ""
        in_full = f"{day_title(state.day, calendar)}, day {state.day} of the campaign"
        set_tip(self.day, " · ".join(filter(None, (in_full, isolated(season), place, miles))))
        self.turn.setText(turn_name(state.turn))
        set_tip(
            self.turn, " · ".join(filter(None, (time_taken(state.turn), next_reminders(state))))
        )
        weather = campaign.choices.known_weather(state)
        self.weather.setText(shortened(weather.label) if weather else "")
        self.weather.icon_name = weather_icon(weather)
        self.lost.setText("Lost" if state.lost else "")
        brief = place_in_brief(state.whereabouts)
        self._ways_to_say_the_place = [place, *(shortened(brief, n) for n in _PLACE_LETTERS)]
        set_tip(self.place, place)
        self.miles.setText(miles)
        total = journey.distance(state.miles, state.journey.kilometres)
        set_tip(self.miles, f"Since the last secure night. In all: {total}.")
        self.food.say(journey.food(state, briefly=briefly), food)
        self.food.restyle("harm" if days_of_food(state) == 0 else "quiet", "wheat")
        set_tip(self.food, f"{journey.food_detail(state)} Click to change them.")
        self.fit()

    def fit(self) -> None:
        self._layout.setSpacing(gap := em(self))
        room = self.width() + gap
        for fact in self._by_need:
            if fact is self.place:
                self._shorten_place(room - gap)
            needed = fact.sizeHint().width() + gap
            is_shown = fact is self.day or (bool(fact.text()) and needed <= room)
            fact.setVisible(is_shown)
            room -= needed if is_shown else 0

    def _shorten_place(self, room: int) -> None:
        for text in self._ways_to_say_the_place:
            self.place.setText(text)
            if self.place.sizeHint().width() <= room:
                return

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.food.sizeHint().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        super().resizeEvent(event)
