"""The widgets for a member's fields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.engine.limits import Range
from tracker.engine.model.house_rules import Rules
from tracker.engine.model.member_sheet import (
    BASE_FIELD,
    LENGTHS,
    LOST_FIELD,
    MAY_BE_BLANK,
    RANGES,
    Field,
    Value,
)
from tracker.engine.rule_numbers import SIXTHS_IN_BED, SIXTHS_PER_POINT, SIXTHS_WITH_PHYSICIAN
from tracker.line.tokens import plain_signs
from tracker.text.vocabulary import CLOAK_HELP, FIELDS
from tracker.ui import dropdown_options
from tracker.ui.widgets.controls import BadEntry, Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.layout import keep_size_when_hidden
from tracker.ui.widgets.text import Label, set_tip

_QUICK = (
    ("Name", Field.NAME),
    ("Class", Field.CLASS, Field.LEVEL),
    ("Hit points", Field.MAX_HP),
    ("STR", *BASE_FIELD.values()),
    ("", Field.GEAR),
    ("AC", Field.AC, Field.PLAYER),
)
_WHOLE = (
    *_QUICK[:2],
    (FIELDS[Field.MAX_HP], Field.MAX_HP, Field.HP),
    ("STR", *BASE_FIELD.values()),
    ("AC", Field.AC, Field.PLAYER),
    ("STR lost", *LOST_FIELD.values()),
    ("STR 18/", Field.PERCENTILE, Field.HEALS_FIRST),
    ("Status", Field.STATUS),
    (FIELDS[Field.AWAY_REASON], Field.AWAY_REASON),
    ("", Field.GEAR),
    ("", Field.EATS),
    ("Wear", Field.WEAR, Field.DAYS_OUT, Field.MENDING),
)
_SPANS = {  # how many of the whole form's three columns a field takes
    **dict.fromkeys((Field.NAME, Field.STATUS, Field.AWAY_REASON), 3),
    **dict.fromkeys((Field.CLASS, Field.PLAYER, Field.HEALS_FIRST), 2),
    Field.AC: 1,
}
RARE_FIELDS = Field.WEAR, Field.DAYS_OUT, Field.MENDING  # hidden until asked for
QUICK_FIELDS = {Field(field) for _, *fields in _QUICK for field in fields}
_OPTIONS: dict[Field, Sequence[tuple[str, str]]] = {
    Field.STATUS: dropdown_options.STATUSES,
    Field.HEALS_FIRST: dropdown_options.STATS,
}
_MENDING_HELP = (
    f"A day of bed rest adds {SIXTHS_IN_BED}, or {SIXTHS_WITH_PHYSICIAN} with a physician."
    f" At {SIXTHS_PER_POINT}, a wound point heals."
)


class Shift(NamedTuple):
    by: int


Entered = Value | Shift


class _SheetNumber(NumberField):
    """A field in which a signed number is a change, and one after `=` is a total."""

    def __init__(self, field: Field) -> None:
        super().__init__(RANGES[field], name=FIELDS[field])
        self._field = field

    def entered(self, is_new_member: bool) -> int | Shift | None:
        text, limit = plain_signs(self.text()).strip(), RANGES[self._field]
        if not text and self._field in MAY_BE_BLANK:
            return None
        if not text.startswith(("+", "-")):
            return self.parsed(limit, text.removeprefix("="))
        if is_new_member:
            how = f"“={text}”" if limit.low < 0 else "it without a sign"
            raise BadEntry(f"A sign makes a change, and a new member has none. Type {how}.", self)
        span = limit.high - limit.low + 1
        return Shift(self.parsed(Range("A change", -span, span), text))

    def show_entered(self, value: Entered) -> None:
        if isinstance(value, Shift):
            self.setText(f"{value.by:+}")
        else:
            self.setText("" if value is None else f"={value}" if int(value) < 0 else str(value))


class SheetFields:
    def __init__(self, form: Form, *, quick: bool, new_member: bool) -> None:
        self.widgets: dict[Field, QWidget] = {}
        self._captions: dict[Field, QWidget] = {}
        self._form, self._new_member = form, new_member
        for caption, *names in _QUICK if quick else _WHOLE:
            parts: list[QWidget] = []
            for field in map(Field, names):
                self.widgets[field] = form.fields[field] = _widget(field)
                if parts:
                    self._captions[field] = _caption(field, quick)
                    parts.append(self._captions[field])
                if field in _SPANS and not quick:
                    self.widgets[field].setFixedWidth(_width_of(_SPANS[field]))
                parts.append(self.widgets[field])
            form.add(caption, *parts)

    def show_row(self, first: Field, shown: bool) -> None:
        widget = self.widgets.get(first)
        if widget is not None and widget.isVisibleTo(self._form) != shown:
            self._form.show_row(widget, shown)
            self._form.grew.emit()

    def hide_what_is_off(self, rules: Rules, values: Mapping[Field, Entered]) -> None:
        """Hide the fields of a house rule that is not played, unless they hold something."""
        if not (rules.wounds or any(values.get(field) for field in LOST_FIELD.values())):
            self.show_row(Field.STR_LOST, False)
        if not (rules.travel_damage or values.get(Field.GEAR)):
            self.show_row(Field.GEAR, False)

    def hide(self, field: Field) -> None:
        self._captions[field].hide()
        keep_size_when_hidden(self.widgets[field])  # so that its row does not spread out
        self.widgets[field].hide()

    def show(self, values: Mapping[Field, Entered], fields: Iterable[Field]) -> None:
        for field in fields:
            widget, value = self.widgets[field], values.get(field)
            if isinstance(widget, _SheetNumber):
                widget.show_entered(value)
            elif isinstance(widget, TextField):
                widget.give(str(value or ""))
            elif isinstance(widget, Dropdown):
                widget.select(value)
            elif isinstance(widget, Tick):
                widget.setChecked(bool(value))

    def read(self, fields: Iterable[Field]) -> dict[Field, Entered]:
        return {field: self._value(field) for field in fields}

    def _value(self, field: Field) -> Entered:
        widget = self.widgets[field]
        if isinstance(widget, _SheetNumber):
            return widget.entered(self._new_member)
        if isinstance(widget, TextField):
            return widget.checked(LENGTHS[field])
        if isinstance(widget, Dropdown):
            return str(widget.value)
        return isinstance(widget, Tick) and widget.isChecked()


def totals(values: Mapping[Field, Entered]) -> dict[Field, Value]:
    return {field: value for field, value in values.items() if not isinstance(value, Shift)}


def shifts(values: Mapping[Field, Entered]) -> dict[Field, int]:
    return {field: value.by for field, value in values.items() if isinstance(value, Shift)}


def _caption(field: Field, quick: bool) -> Label:
    """Make a field's label. In the whole form they share a width, so that the fields line up."""
    label = Label(FIELDS[field])
    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    widest = FIELDS[field if quick else Field.HEALS_FIRST]
    label.setFixedWidth(label.fontMetrics().horizontalAdvance(widest) + 14)
    return label


def _width_of(columns: int) -> int:
    """Return the width of a field that ends where a column of scores does."""
    one, gaps = _widget(Field.STR).sizeHint().width(), 12
    return one + (columns - 1) * (one + _caption(Field.DEX, quick=False).minimumWidth() + gaps)


def _widget(field: Field) -> QWidget:
    if field in RANGES:
        number = _SheetNumber(field)
        number.digits = len("5 [14]")  # as wide as an AC
        set_tip(number, _MENDING_HELP if field is Field.MENDING else "")
        return number
    if field in LENGTHS:
        return TextField(FIELDS[field])
    if field is Field.GEAR:
        return Tick(
            "Cloak against the weather",
            name=FIELDS[field],
            tip=CLOAK_HELP,
        )
    if field is Field.EATS:
        return Tick(
            "Eats the party's rations",
            name=FIELDS[field],
            tip="Untick it for an animal that feeds itself.",
        )
    return Dropdown(FIELDS[field], _OPTIONS[field])
