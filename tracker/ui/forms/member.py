"""Forms for adding, editing, moving and removing a member."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtWidgets import QWidget

from tracker.engine import limits
from tracker.engine.commands import AddMember, EditMember, MoveMember, RemoveMember
from tracker.engine.errors import Refused
from tracker.engine.sheet import (
    BASE_FIELD,
    LENGTHS,
    LOST_FIELD,
    MAY_BE_BLANK,
    RANGES,
    Field,
    Sheet,
    Value,
    sheet_of,
)
from tracker.engine.step import preview
from tracker.reports.words import FIELDS
from tracker.ui import options
from tracker.ui.forms.context import Build, Context
from tracker.ui.widgets.controls import Dropdown, NumberField, TextField, Tick
from tracker.ui.widgets.form import Form
from tracker.ui.widgets.text import Label

_QUICK = (
    ("Name", Field.NAME),
    ("Class", Field.CLASS, Field.LEVEL),
    ("Hit points", Field.MAX_HP),
    ("STR", *BASE_FIELD.values()),
    ("", Field.GEAR),
)
_WHOLE = (
    *_QUICK[:2],
    (FIELDS[Field.MAX_HP], Field.MAX_HP, Field.HP, Field.WEAR),
    ("STR", *BASE_FIELD.values()),
    ("STR lost", *LOST_FIELD.values()),
    ("STR 18/", Field.PERCENTILE, Field.HEALS_FIRST),
    ("Days out", Field.DAYS_OUT, Field.MENDING),
    ("Status", Field.STATUS, Field.GEAR),
)
# Fields that another's edit can move, and that follow it until the GM types in them.
_FOLLOWERS = (
    Field.HP,
    Field.WEAR,
    Field.PERCENTILE,
    Field.DAYS_OUT,
    Field.MENDING,
    *LOST_FIELD.values(),
)


class SheetFields:
    """The widgets for a member's fields."""

    def __init__(self, form: Form, sheet: Sheet, *, quick: bool) -> None:
        self.widgets: dict[Field, QWidget] = {}
        for caption, *names in _QUICK if quick else _WHOLE:
            parts: list[QWidget] = []
            for field in map(Field, names):
                self.widgets[field] = form.fields[field] = _widget(field)
                labelled = bool(parts) and field is not Field.GEAR
                parts += [_caption(field, quick)] if labelled else []
                parts.append(self.widgets[field])
            form.add(caption, *parts)
        self.show(sheet, self.widgets)

    def show(self, sheet: Sheet, fields: Iterable[Field]) -> None:
        for field in fields:
            widget, value = self.widgets[field], sheet.get(field)
            if isinstance(widget, TextField):
                widget.setText("" if value is None else str(value))
            elif isinstance(widget, Dropdown):
                widget.select(value)
            elif isinstance(widget, Tick):
                widget.setChecked(bool(value))

    def read(self, fields: Iterable[Field]) -> dict[Field, Value]:
        return {field: self._value(field) for field in fields}

    def _value(self, field: Field) -> Value:
        widget = self.widgets[field]
        if isinstance(widget, NumberField):
            return widget.value_or_none if field in MAY_BE_BLANK else widget.value
        if isinstance(widget, TextField):
            return widget.checked(LENGTHS[field])
        if isinstance(widget, Dropdown):
            return str(widget.value)
        return isinstance(widget, Tick) and widget.isChecked()


def _caption(field: Field, quick: bool) -> Label:
    """In the whole form they share a width, so that the fields line up in columns."""
    label = Label(FIELDS[field])
    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    widest = FIELDS[field if quick else Field.MENDING]
    label.setFixedWidth(label.fontMetrics().horizontalAdvance(widest) + 8)
    return label


def _widget(field: Field) -> QWidget:
    if field in RANGES:
        return NumberField(RANGES[field], name=FIELDS[field])
    if field in LENGTHS:
        return TextField(FIELDS[field])
    if field is Field.GEAR:
        return Tick("Protective gear", tip="Makes the weather one category better.")
    if field is Field.STATUS:
        return Dropdown(FIELDS[field], options.STATUSES)
    return Dropdown(FIELDS[field], options.STATS)


class _SheetForm(QObject):
    """Gives the fields that the command had and those that the GM changed, and no others."""

    def __init__(self, context: Context, command: AddMember | EditMember) -> None:
        super().__init__(context.form)
        self._state, self._command = context.state, command
        adding = isinstance(command, AddMember)
        self._given = command.sheet if isinstance(command, AddMember) else command.changes
        self._before = {} if adding else sheet_of(context.state.member(command.member))
        self._opened = self._result(self._given)
        # A follower that the command gave to no effect, like the 12 of 12/12, still follows.
        self._idle = [
            field
            for field in _FOLLOWERS
            if field in self._given
            and self._result({f: v for f, v in self._given.items() if f != field}) == self._opened
        ]
        quick = adding and all(any(field in line for line in _QUICK) for field in self._given)
        self._fields = SheetFields(context.form, self._opened, quick=quick)
        context.form.edited.connect(self._follow)

    def command(self) -> AddMember | EditMember:
        values: dict[Field, Value] = {}
        shown = self._fields.read(f for f in self._fields.widgets if not self._follows(f))
        for field, value in shown.items():
            if value == self._opened[field] and field in self._given:
                values[field] = self._given[field]
            elif field in _FOLLOWERS or value != (self._before or self._opened)[field]:
                values[field] = value
        for field in filter(self._follows, self._idle):
            with_it = values | {field: self._given[field]}
            if self._result(with_it) == self._result(values) != {}:
                values = with_it
        return self._with(values)

    def _follows(self, field: Field) -> bool:
        widget = self._fields.widgets[field]
        typed = isinstance(widget, TextField) and widget.isModified()
        pinned = field in self._given and field not in self._idle
        return field in _FOLLOWERS and not typed and not pinned

    def _with(self, values: dict[Field, Value]) -> AddMember | EditMember:
        if isinstance(self._command, AddMember):
            return replace(self._command, sheet=values)
        return replace(self._command, changes=values)

    def _result(self, values: dict[Field, Value]) -> Sheet:
        """Empty if they are refused."""
        try:
            after = preview(self._state, self._with(values)).state
        except Refused:
            return {}
        return sheet_of(after.member(self._command.member))

    @Slot()
    def _follow(self) -> None:
        with suppress(Refused):  # half-typed; it is judged when the GM is done
            after = preview(self._state, self.command()).state.member(self._command.member)
            self._fields.show(sheet_of(after), filter(self._follows, self._fields.widgets))


def sheet_form(context: Context, command: AddMember | EditMember) -> Build:
    return _SheetForm(context, command).command


def move_form(context: Context, move: MoveMember) -> Build:
    who = context.who(move.member)
    places = limits.Range("The place", 1, max(len(context.state.members), move.index + 1))
    place = context.form.add("Moves to", NumberField(places, move.index + 1))
    return lambda: MoveMember(who.value, place.value - 1)


def remove_form(context: Context, remove: RemoveMember) -> Build:
    who = context.who(remove.member)
    return lambda: RemoveMember(who.value)
