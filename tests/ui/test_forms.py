"""What every form must hold to, since each also corrects its command."""

from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from tests import strategies as some
from tests.helpers import FAIR, PARTY, PLAINS, SWAMP, adding, edit, fields, hit, played
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.calendar import GREGORIAN
from tracker.engine.model.land import Camp, Land
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Stat, Status
from tracker.engine.step import preview
from tracker.text import vocabulary
from tracker.ui.dialogs.form_context import Context
from tracker.ui.dialogs.unsaved_text import typed_into
from tracker.ui.journal.form_catalogue import fill_form
from tracker.ui.travel.options import TravelOptions
from tracker.ui.widgets.form import Form

LAND = Land((PLAINS, SWAMP), (FAIR,))
IN_A_FIGHT = played(
    *adding(*PARTY[:2], {**PARTY[0], "name": "Cato"}),
    *adding({**PARTY[1], "name": "Dov", "hp": 5, "status": "away"}),
    do.ChangeJourney({"pace": 24, "rations": 9}),
    *(do.AddReminder(name, 9, name) for name in ("rent", "ransom")),
    do.ChangeRules({"travel_dice": "by_days"}),
    edit("Ada", hp=30, wear=6, days_out=5, dex_lost=2, mending=2),
    hit("Bram", 10, "con"),
    do.GiveCondition(("Ada", "Bram", "Cato"), "cursed"),
    hit("Cato", 14, "str"),
)
words = st.sampled_from(["a pike", "<b>D&D</b>", "שרה"])
maybe_words = st.just("") | words
amounts = st.integers(1, 9) | st.just(do.Throw(1, 6, 1))
ada = st.just("Ada")
sheet = {
    Field.CLASS: maybe_words,
    Field.LEVEL: st.none() | st.integers(0, 9),
    Field.HP: st.sampled_from([-2, 9, 12, 30]),
    Field.WEAR: st.integers(0, 3),
    Field.STR: st.sampled_from([None, 16, 18]),
    Field.DEX_LOST: st.integers(0, 2),
    Field.GEAR: some.flag,
    Field.HEALS_FIRST: st.sampled_from(Stat),
    Field.DAYS_OUT: st.sampled_from([0, 5]),
    Field.MENDING: st.sampled_from([0, 2]),
    Field.EATS: some.flag,
    Field.AWAY_REASON: maybe_words,
    Field.STATUS: st.sampled_from(Status),
}
required = {Field.NAME: words, Field.MAX_HP: st.sampled_from([12, 30, 40])}


def some_of(values):
    chosen = st.lists(st.sampled_from(list(values)), max_size=3, unique=True)
    return chosen.flatmap(lambda keys: st.fixed_dictionaries({key: values[key] for key in keys}))


new_sheet = st.builds(dict.__or__, st.fixed_dictionaries(required), some_of(sheet))
typed_shifts = some.shifts.filter(lambda shifts: not {Field.HP, Field.MAX_HP} <= shifts.keys())
aids = st.lists(some.aid, max_size=3, unique_by=lambda aid: (aid.member, aid.remedy))
COMMANDS = {
    do.RollWeather: st.builds(do.RollWeather),
    do.March: st.builds(
        lambda march, at, miles: replace(march, where=at, miles=miles),
        *(some.marches, maybe_words, st.none() | st.integers(0, 40)),
    ),
    do.Night: st.builds(lambda night, at: replace(night, where=at), some.nights, maybe_words),
    do.Hit: st.builds(lambda blow, by: replace(blow, id="h", cause=by), some.hits, maybe_words),
    do.GiveBack: st.builds(lambda gift, by: replace(gift, cause=by), some.gifts, maybe_words),
    do.Aid: some.aid,
    do.EndFight: st.builds(
        lambda aids, bonus: do.EndFight(tuple(replace(aid, bonus=bonus) for aid in aids)),
        aids,
        st.integers(0, 2),
    ),
    do.PassTime: st.builds(do.PassTime, st.integers(1, 24))
    | st.builds(do.PassTime, turns=st.integers(1, 144), cut_short_by=st.integers(0, 2)),
    do.Sleep: st.builds(do.Sleep),
    do.Magic: st.one_of(
        st.builds(do.Magic, some.who, st.sampled_from(do.Source), some.stats),
        st.builds(do.Magic, ada, st.sampled_from(do.Source), wear=amounts),
        st.builds(do.Magic, ada, st.just(do.Source.RING_OF_REGENERATION), rounds=st.integers(1, 9)),
    ),
    do.AddMember: st.builds(do.AddMember, st.just("new"), new_sheet),
    do.EditMember: st.builds(do.EditMember, st.just("e"), ada, some_of(sheet | required))
    | st.builds(do.EditMember, st.just("e"), ada, st.just({}), typed_shifts),
    do.ChangeLevel: st.builds(do.ChangeLevel, some.who, amounts, st.integers(1, 3), some.flag),
    do.GiveUpDestination: st.just(do.GiveUpDestination()),
    do.MoveMember: st.builds(do.MoveMember, some.who, st.integers(0, 2)),
    do.RemoveMember: st.builds(do.RemoveMember, some.who),
    do.ChangeRules: st.builds(do.ChangeRules, some.settings),
    do.SortParty: st.builds(do.SortParty, st.sampled_from(do.SortKey)),
    do.Meanwhile: some.meanwhiles.map(lambda day: replace(day, members=("Dov",))),
    do.ChangeJourney: st.builds(do.ChangeJourney, some.journeys),
    do.ChangeRations: st.builds(lambda r, why: replace(r, cause=why), some.rations, maybe_words),
    do.AddReminder: st.builds(do.AddReminder, st.just("r"), st.integers(5, 500), words),
    do.AddTurnReminder: st.builds(
        do.AddTurnReminder, st.just("r"), st.integers(1, 144), words, st.booleans()
    ),
    do.DropReminder: st.builds(do.DropReminder, st.sampled_from(["rent", "ransom"])),
    do.GiveCondition: some.giving,
    do.EndCondition: st.builds(do.EndCondition, st.tuples(some.who), st.just("cursed")),
    do.Arrive: st.builds(do.Arrive, st.sampled_from(["Ford", "the Caves"])),
    do.SetDay: st.builds(do.SetDay, st.integers(1, 99)),
    do.AddNote: st.builds(do.AddNote, words, st.booleans()),
    do.BeginEvening: st.just(do.BeginEvening()),
    do.DescribeWound: st.builds(do.DescribeWound, ada, st.just("w"), maybe_words, some.flag),
    do.WriteEpitaph: st.builds(do.WriteEpitaph, ada, maybe_words),
    do.WritePrivateNote: st.builds(do.WritePrivateNote, ada, maybe_words | st.just("a\nb")),
}
each_kind = pytest.mark.parametrize("kind", do.Command.__args__, ids=lambda kind: kind.__name__)


class Opened:
    def __init__(self, state, command):
        self.form = Form()
        self.build = fill_form(Context(self.form, state, LAND, GREGORIAN), command)
        for button in self.form.findChildren(QPushButton):
            if button.text().startswith("Show wear"):
                button.click()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.form.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def controls(self):
        kinds = QCheckBox | QComboBox | QLineEdit | QPlainTextEdit
        found = (w for w in self.form.findChildren(QWidget) if isinstance(w, kinds))
        return {w.accessibleName(): w for w in found if w.isVisibleTo(self.form) and w.isEnabled()}

    @property
    def shown(self):
        shown = {name: value_of(control) for name, control in self.controls.items()}
        return shown | {name: action.isChecked() for name, action in self.menu_items.items()}

    @property
    def menu_items(self):
        """Of the menu of who is up."""
        inputs = self.form.findChild(TravelOptions)
        if inputs is None or not inputs.up.isVisibleTo(self.form):
            return {}
        inputs.up_menu.aboutToShow.emit()
        return {action.text(): action for action in inputs.up_menu.actions()}

    def enter(self, name, value):
        if (action := self.menu_items.get(name)) and action.isChecked() != value:
            action.trigger()
        control = self.controls.get(name)
        if control is None or value_of(control) == value:
            return
        if isinstance(control, QCheckBox):
            control.click()
        elif not isinstance(control, QComboBox):
            control.type_over(value)
        elif (index := control.findText(value)) >= 0:
            control.setCurrentIndex(index)
            control.activated.emit(index)


def value_of(control):
    if isinstance(control, QCheckBox):
        return control.isChecked()
    if isinstance(control, QComboBox):
        return control.currentText()
    return control.text() if isinstance(control, QLineEdit) else control.toPlainText()


def outcome(state, command):
    with suppress(Refused):
        entry = preview(state, command)
        return entry.state, sorted(map(repr, entry.events))
    return None


def allowed(kind, state):
    return COMMANDS[kind].filter(lambda command: outcome(state, command))


@each_kind
@settings(max_examples=30)
@given(st.data())
def test_untouched_it_gives_back_the_same_command(qapp, kind, data):
    later = [(), (do.March(SWAMP), hit("Ada", 1)), (do.RemoveMember("Cato"),)]
    state = played(*data.draw(st.sampled_from(later)), state=IN_A_FIGHT)
    command = data.draw(allowed(kind, state))
    with Opened(state, command) as opened:
        assert opened.build() == command


@each_kind
@settings(max_examples=30)
@given(st.data())
def test_it_carries_nothing_that_it_does_not_show(qapp, kind, data):
    """Made to look like another command's form, it must do what that command does."""
    wrong, right = (data.draw(allowed(kind, IN_A_FIGHT)) for _ in range(2))
    with Opened(IN_A_FIGHT, wrong) as opened, Opened(IN_A_FIGHT, right) as model:
        for name, value in [*model.shown.items()] * 2:
            opened.enter(name, value)
        assume(opened.shown == model.shown)
        assert outcome(IN_A_FIGHT, opened.build()) == outcome(IN_A_FIGHT, right)


@pytest.mark.parametrize(
    ("pasted", "typed", "hit_points"),
    [((12, 12), 21, (21, 21)), ((21, 21), 12, (12, 12)), ((9, 12), 21, (9, 21))],
)
def test_a_pasted_members_hit_points_can_be_corrected(qapp, pasted, typed, hit_points):
    add = do.AddMember("Zed", fields({"name": "Zed", "hp": pasted[0], "max_hp": pasted[1]}))
    with Opened(IN_A_FIGHT, add) as opened:
        opened.enter("Max hp", str(typed))
        zed = played(opened.build(), state=IN_A_FIGHT).member("Zed")
        assert (opened.shown["Current hp"], zed.hp, zed.max_hp) == (str(zed.hp), *hit_points)


def test_a_death_corrected_to_in_camp_keeps_the_days_out(qapp):
    with Opened(IN_A_FIGHT, edit("Ada", status="dead")) as opened:
        opened.enter("Status", "In camp")
        assert (opened.build().changes, opened.shown["Days out"]) == ({"status": "in_camp"}, "5")


def test_a_corrected_night_keeps_its_safe_day(qapp):
    with Opened(IN_A_FIGHT, do.Night(Camp.SHELTERED, safe_day=True)) as opened:
        opened.enter("No sleep", True)
        assert opened.build() == do.Night(Camp.SHELTERED, safe_day=True, broken=True)


def test_every_house_rule_and_member_field_is_in_its_form(qapp):
    with Opened(IN_A_FIGHT, do.ChangeRules({})) as rules, Opened(IN_A_FIGHT, edit("Ada")) as sheet:
        assert set(rules.controls) == set(vocabulary.SETTINGS.values())
        assert set(sheet.form.fields) == set(Field)


def test_a_tick_that_no_longer_applies_stays_to_be_ticked_again(qapp):
    night = do.Night(Camp.SECURE, rest=True, physician=True)
    with Opened(IN_A_FIGHT, night) as opened:
        for name in ("Rest day", "Physician"):
            opened.enter(name, False)
        assert opened.shown["Physician"] is False


def test_a_saved_place_is_not_taken_for_unsaved_words(qapp):
    with Opened(IN_A_FIGHT, do.March(PLAINS, where="Ford")) as opened:
        opened.controls["To"].type_over("Ford")
        assert typed_into(opened.form) == []
