"""Forms for adding, editing, moving and removing a member."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import QObject, Slot

from tracker.engine import limits
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddMember, EditMember, MoveMember, RemoveMember, SortParty
from tracker.engine.model.member_sheet import (
    LOST_FIELD,
    Field,
    Sheet,
    sheet_of,
)
from tracker.engine.model.state import Status
from tracker.engine.rules.wounds import tied_to_heal
from tracker.engine.step import preview
from tracker.text.vocabulary import FIELDS, SORT_KEYS, field_value, number
from tracker.ui.dialogs.death import cause_in
from tracker.ui.dialogs.form_context import Build, Context
from tracker.ui.roster.sheet_fields import (
    QUICK_FIELDS,
    RARE_FIELDS,
    Entered,
    SheetFields,
    Shift,
    shifts,
    totals,
)
from tracker.ui.widgets.buttons import Button
from tracker.ui.widgets.controls import BadEntry, Dropdown, NumberField, TextField
from tracker.ui.widgets.text import Label

# Fields that another's edit can move, and that follow it until the GM types in them.
_FOLLOWERS = (
    Field.HP,
    Field.WEAR,
    Field.PERCENTILE,
    Field.DAYS_OUT,
    Field.MENDING,
    *LOST_FIELD.values(),
)


class _SheetForm(QObject):
    """A member's form, whose command holds only the fields it had and those the GM changed."""

    def __init__(self, context: Context, command: AddMember | EditMember) -> None:
        super().__init__(context.form)
        self._form, self._state, self._command = context.form, context.state, command
        self._given: dict[Field, Entered]
        self._before: Sheet = {}
        self._cause = TextField("Cause")
        if isinstance(command, AddMember):
            self._given = dict(command.sheet)
        else:
            self._given = {**command.changes, **{f: Shift(n) for f, n in command.shifts.items()}}
            member = context.state.member(command.member)
            self._before = sheet_of(member)
            self._cause.give(member.laid_out_by if command.cause is None else command.cause)
        result = self._result(self._given)
        self._opened = {**result, **{field: self._given[field] for field in shifts(self._given)}}
        # A follower that the command gave to no effect, like the 12 of 12/12, still follows.
        self._idle = [
            field
            for field in totals(self._given)
            if field in _FOLLOWERS
            and self._result({f: v for f, v in self._given.items() if f != field}) == result
        ]
        quick = not self._before and self._given.keys() <= QUICK_FIELDS
        self._fields = SheetFields(context.form, quick=quick, new_member=not self._before)
        self._fields.show(self._opened, self._fields.widgets)
        self._fields.show_row(
            Field.EATS, context.state.journey.rations is not None or Field.EATS in self._given
        )
        self._fields.hide_what_is_off(context.state.rules, self._opened)
        self._more = Button("Show wear, days out and mending", self._show_rare_fields, "link")
        if not quick and self._given.keys().isdisjoint(RARE_FIELDS):
            self._fields.show_row(RARE_FIELDS[0], False)
            context.form.add("", self._more)
        self._outcome = Label(look="muted", wrap=True)
        if self._before:
            context.form.add("", self._outcome)
            if not tied_to_heal(member) and Field.HEALS_FIRST not in self._given:
                self._fields.hide(Field.HEALS_FIRST)
            context.form.add("Cause of death", self._cause)
        context.form.edited.connect(self._follow)
        self._follow()

    def command(self) -> AddMember | EditMember:
        return self._with(self._values())

    @Slot()
    def _show_rare_fields(self) -> None:
        self._form.show_row(self._more, False)
        self._fields.show_row(RARE_FIELDS[0], True)
        self._fields.widgets[RARE_FIELDS[0]].setFocus()

    def _values(self) -> dict[Field, Entered]:
        values: dict[Field, Entered] = {}
        shown = self._fields.read(f for f in self._fields.widgets if not self._follows(f))
        for field, value in shown.items():
            if value == self._opened[field] and field in self._given:
                values[field] = self._given[field]
            elif field in _FOLLOWERS or value != (self._before or self._opened)[field]:
                values[field] = self._unless_unclear(field, value)
        for field in filter(self._follows, self._idle):
            with_it = values | {field: self._given[field]}
            if self._result(with_it) == self._result(values) != {}:
                values = with_it
        return values

    def _unless_unclear(self, field: Field, value: Entered) -> Entered:
        hp, maximum = self._before.get(Field.HP), self._fields.read([Field.MAX_HP])[Field.MAX_HP]
        if field is Field.HP and isinstance(value, Shift) and maximum != self._before[Field.MAX_HP]:
            raise BadEntry(
                "A new maximum already moves current hit points with it. Type their total.",
                self._fields.widgets[field],
            )
        if (
            field is Field.HP
            and isinstance(value, Shift)
            and isinstance(hp, int)
            and hp <= 0 > value.by
        ):
            raise BadEntry(
                f"At {number(hp)} hp, “{value.by}” could be a loss or a total. Type"
                f" “={hp + value.by}” to lose {-value.by} more, or “={value.by}” for that total.",
                self._fields.widgets[field],
            )
        return value

    def _follows(self, field: Field) -> bool:
        widget = self._fields.widgets[field]
        typed = isinstance(widget, TextField) and widget.isModified()
        pinned = field in self._given and field not in self._idle
        return field in _FOLLOWERS and not typed and not pinned

    def _with(self, values: dict[Field, Entered]) -> AddMember | EditMember:
        if isinstance(self._command, AddMember):
            return replace(self._command, sheet=totals(values))
        cause = self._cause_of_death(self._command) if self._is_a_death(values) else ""
        return replace(self._command, changes=totals(values), shifts=shifts(values), cause=cause)

    def _cause_of_death(self, edit: EditMember) -> str | None:
        is_as_given = self._cause.text() == edit.cause
        return edit.cause if is_as_given else cause_in(self._cause, self._state.member(edit.member))

    def _is_a_death(self, values: Mapping[Field, Entered]) -> bool:
        return (
            values.get(Field.STATUS) == Status.DEAD != self._before.get(Field.STATUS, Status.DEAD)
        )

    def _result(self, values: dict[Field, Entered]) -> Sheet:
        """Return the member's sheet with these values, or an empty one if they are refused."""
        try:
            after = preview(self._state, self._with(values)).state
        except Refused:
            return {}
        return sheet_of(after.member(self._command.member))

    @Slot()
    def _follow(self) -> None:
        self._outcome.answer("Type +5 or -5 to change a number. For a total below 0, type =-5.")
        status = self._fields.read(self._fields.widgets.keys() & {Field.STATUS})
        self._fields.show_row(Field.AWAY_REASON, status.get(Field.STATUS) == Status.AWAY)
        if self._before and self._cause.isVisibleTo(self._form) != self._is_a_death(status):
            self._form.show_row(self._cause, self._is_a_death(status))
            self._form.grew.emit()
        with suppress(Refused):  # half-typed; it is judged when the GM is done
            if result := self._result(values := self._values()):
                self._fields.show(result, filter(self._follows, self._fields.widgets))
                if changes := [self._told(field, result) for field in shifts(values)]:
                    self._outcome.answer(" · ".join(changes))

    def _told(self, field: Field, result: Sheet) -> str:
        before, after = (field_value(field, sheet[field]) for sheet in (self._before, result))
        return f"{FIELDS[field]} {before} → {after}"


def sheet_form(context: Context, command: AddMember | EditMember) -> Build:
    return _SheetForm(context, command).command


def move_form(context: Context, move: MoveMember) -> Build:
    who = context.who(move.member)
    places = limits.Range("The place", 1, max(len(context.state.members), move.index + 1))
    place = context.form.add("Moves to", NumberField(places, move.index + 1))
    return lambda: MoveMember(who.value, place.value - 1)


def sort_form(context: Context, sort: SortParty) -> Build:
    key = context.form.add("Sort by", Dropdown("Sort by", SORT_KEYS.items()).select(sort.by))
    return lambda: SortParty(key.value)


def remove_form(context: Context, remove: RemoveMember) -> Build:
    who = context.who(remove.member)
    return lambda: RemoveMember(who.value)
