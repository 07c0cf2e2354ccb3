"""The header's place, miles and food. What the campaign does not keep takes no room."""

from PySide6.QtWidgets import QWidget

from tracker.engine.model.state import State
from tracker.engine.rules.rations import days_of_food
from tracker.text import journey
from tracker.ui.actions import Actions
from tracker.ui.widgets.controls import ActionButton
from tracker.ui.widgets.layout import row
from tracker.ui.widgets.text import ElidedLabel, Label, set_tip


class Whereabouts(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.place, self.miles = ElidedLabel(), Label()
        self.food = ActionButton(actions.rations, "", "fact")
        self._parts = [(Label("·", "muted"), part) for part in (self.place, self.miles, self.food)]
        self.setLayout(row(*(widget for pair in self._parts for widget in pair), spacing=5))

    def show_state(self, state: State, follows_the_day: bool) -> None:
        texts = journey.whereabouts(state)
        self.place.setText(texts[0])
        set_tip(self.place, texts[0])
        self.miles.setText(texts[1])
        total = journey.distance(state.miles, state.journey.kilometres)
        set_tip(self.miles, f"Since the last secure night. In all: {total}.")
        self.food.say(texts[2])
        if bool(self.food.property("short")) != (is_short := days_of_food(state) == 0):
            self.food.setProperty("short", is_short)
            self.food.style().polish(self.food)
        set_tip(self.food, f"{journey.food_detail(state)} Click to change them.")
        for index, ((dot, part), text) in enumerate(zip(self._parts, texts, strict=True)):
            dot.setVisible(bool(text) and (follows_the_day or any(texts[:index])))
            part.setVisible(bool(text))
        self.setVisible(any(texts))
