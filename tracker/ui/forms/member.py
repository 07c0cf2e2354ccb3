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
from tracker.engine.state import Member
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
_FOLLOWERS = (Field.HP, Field.WEAR, Field.PERCENTILE, Field.MENDING, *LOST_FIELD.values())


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


def add_form(context: Context, add: AddMember) -> Build:
    fields = SheetFields(context.form, add.sheet, quick=True)

    def build() -> AddMember:
        read = fields.read(fields.widgets)
        given = {f: v for f, v in read.items() if f in add.sheet or v or type(v) is int}
        return AddMember(add.member, {**add.sheet, **given})

    return build


class _EditForm(QObject):
    """Gives only the fields that the GM changed, so that a correction can replay it."""

    def __init__(self, context: Context, edit: EditMember) -> None:
        super().__init__(context.form)
        self._state, self._edit = context.state, edit
        self._before = sheet_of(context.state.member(edit.member))
        self._fields = SheetFields(context.form, sheet_of(self._after(edit)), quick=False)
        context.form.edited.connect(self._follow)

    def command(self) -> EditMember:
        typed = [field for field in _FOLLOWERS if self._typed(field)]
        leading = self._fields.read(f for f in self._fields.widgets if f not in _FOLLOWERS)
        changes = {
            field: value
            for field, value in leading.items()
            if value != self._before[field] or value == self._edit.changes.get(field, ...)
        }
        return replace(self._edit, changes=changes | self._fields.read(typed))

    def _typed(self, field: Field) -> bool:
        widget = self._fields.widgets[field]
        return field in self._edit.changes or (
            isinstance(widget, TextField) and widget.isModified()
        )

    def _after(self, edit: EditMember) -> Member:
        return preview(self._state, edit).state.member(edit.member)

    @Slot()
    def _follow(self) -> None:
        with suppress(Refused):  # half-typed; it is judged when the GM is done
            sheet = sheet_of(self._after(self.command()))
            self._fields.show(sheet, [field for field in _FOLLOWERS if not self._typed(field)])


def edit_form(context: Context, edit: EditMember) -> Build:
    return _EditForm(context, edit).command


def move_form(context: Context, move: MoveMember) -> Build:
    who = context.who(move.member)
    places = limits.Range("The place", 1, max(len(context.state.members), move.index + 1))
    place = context.form.add("Moves to", NumberField(places, move.index + 1))
    return lambda: MoveMember(who.value, place.value - 1)


def remove_form(context: Context, remove: RemoveMember) -> Build:
    who = context.who(remove.member)
    return lambda: RemoveMember(who.value)
