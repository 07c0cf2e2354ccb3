import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.campaign.test_journey import Sixes
from tests.exports.test_summaries import text_of
from tests.helpers import always
from tests.ui.gm import rows_of
from tracker.campaign import periods
from tracker.engine.dice import Purpose
from tracker.engine.model.calendar import GREGORIAN, Date, Leap
from tracker.engine.model.commands import AddReminder, ChangeJourney, Night, SetDay
from tracker.engine.model.land import Camp
from tracker.line.months import month_lines
from tracker.storage.unsaved_words import unsaved_words


def header(gm):
    facts = gm.panels.header.facts
    parts = facts.day, facts.weather, facts.lost, facts.place, facts.miles, facts.food
    return " · ".join(part.text() for part in parts if part.isVisible())


def test_what_is_off_shows_nothing_and_an_option_shows_while_it_is_set(gm):
    assert header(gm) == "Day 1"
    with gm.options():
        assert "Distance" not in gm.words()
        gm.choose("Hazard modifier", "Hazard +2")
    assert (gm.panels.travel.notice.figure.text(), "Hazard +2" in gm.words()) == ("3–6", True)
    gm.press("Ctrl+Return")
    assert "Hazard +2" not in gm.words()
    with gm.options():
        gm.click("No sleep")
    gm.click("Clear the options")
    assert (gm.campaign.choices.broken, "No sleep" in gm.words()) == (False, False)


def test_the_header_the_miles_and_the_food_in_both_sizes(traveller):
    gm = traveller
    assert header(gm) == "Tue 14 March · 0 miles out · 14 days' food"
    gm.choose("Terrain", "Woods")
    with gm.options():
        assert gm.find("Miles").placeholderText() == "16"
        gm.fill("Miles", "1000")
    gm.press("Ctrl+Return")
    assert (gm.state.day, "0 to 999" in gm.panels.travel.problem.text()) == (1, True)
    with gm.options():
        gm.fill("Miles", "20")
    gm.fill("To", "Hex 0617")
    gm.press("Ctrl+Return", "Ctrl+Return")
    assert header(gm) == "Thu 16 March · 16 miles on from Hex 0617 · 12 days' food"
    gm.press("Ctrl+Shift+K")
    assert header(gm).startswith("Thu 16 March") and header(gm).endswith("12 days")
    with gm.answering("-80\n"):
        gm.click("12 days' food")
    assert header(gm).endswith("4 rations")
    gm.press("Ctrl+Return")
    assert "OUT OF FOOD 3 go hungry" in gm.readout


def test_turning_the_journey_on_and_a_terrains_own_speed(gm):
    def turn_on(dialog):
        gm.click("Count miles")
        gm.choose("Unit", "kilometres")
        gm.click("Count rations")
        gm.fill("Rations", "100000\n")
        assert "0 to 99,999" in gm.words()
        gm.type("16\n")

    gm.settings("Journey", turn_on)
    gm.settings("Terrain and weather", lambda dialog: gm.fill("Terrain speed", "150"))
    gm.press("Ctrl+Return")
    assert header(gm) == "Day 2 · 36 km out · 1 day's food"


def test_a_home_made_calendar_is_pasted_previewed_and_redates_everything(gm):
    gm.type("bran 17 dex\n")

    def make(dialog):
        gm.choose("Calendar", "Twelve")
        gm.find("Months").setPlainText("Deep Snow 30 winter\nMidwinter 1 festival\nThaw 30 spring")
        gm.fill("Weekdays", "Sun, Moon, Star")
        gm.fill("Season 4", "Dark")
        assert rows_of(gm.find("This year"))[1] == ["Midwinter", "1", "Dark", "–"]
        gm.fill("Day of the month", "31\n")
        assert "Deep Snow has 30 days" in gm.words()
        gm.type("30\n")

    gm.settings("Calendar", make)
    assert header(gm) == "Sun 30 Deep Snow"
    assert gm.days[0] == "Sun 30 Deep Snow 1"
    assert gm.panels.member.wounds.rows.index(0).data() == "DEX −1 · 30\xa0Deep Snow"
    assert "3 days of rest (2 Thaw)" in gm.panels.member.outlook.text()


def test_a_new_campaign_is_offered_a_calendar(newcomer):
    gm = newcomer.launch()

    def create(dialog):
        gm.type("Winter's Edge")
        gm.choose("Calendar", "Gregorian")
        gm.choose("Month", "November")
        gm.fill("Day of the month", "31\n")
        assert "November has 30 days" in gm.words()
        gm.type("28\n")

    with gm.answering(create, lambda dialog: gm.press("Escape")):
        gm.switcher.new_campaign()
    assert gm.campaign.calendar.date_of(1) == Date(1200, 11, 28)


def test_rest_until_a_date_stops_for_a_reminder_and_the_journal_finds_the_day(traveller, qtbot):
    gm = traveller

    def remind(dialog):
        gm.type("the <b>ransom\t1 march 1200\n")
        assert "begins on 14 March" in gm.words()
        gm.type("20 mar\n")

    with gm.answering(remind):
        gm.press("Ctrl+Shift+J")
    gm.choose("Camp", "Secure")
    with gm.answering("1 april\n"):
        gm.press("Ctrl+U")
    assert "REMINDER the <b>ransom" in gm.readout
    assert "the <b>ransom" in gm.panels.travel.remarks.plain
    assert "6 of 18 days of rest · 12 days to go" in gm.words()
    gm.press("Ctrl+G")
    assert header(gm).startswith("Sat 1 April")
    assert gm.panels.header.undo.accessibleName() == "Undo 20–31 March"
    gm.search("march 25")
    qtbot.waitUntil(lambda: [day[:12] for day in gm.days] == ["Sat 25 March"])


def test_an_encounter_is_fought_and_the_days_carried_on_with_real_dice(traveller):
    gm = traveller
    gm.window.bridge.do(ChangeJourney({"encounters": True}))
    gm.window.bridge.dice = Sixes(Purpose.ENCOUNTER)
    gm.choose("Path", "Road")
    gm.choose("Weather", "Fair")
    gm.fill("Days", "3")
    gm.press("Ctrl+Shift+D")
    with gm.answering("61\n"):
        gm.press("Ctrl+Return")
    assert (gm.state.day, gm.state.marched, "ENCOUNTER" in gm.readout) == (2, True, True)
    gm.press("Ctrl+Shift+D", "Ctrl+D")
    gm.type("bran 3\n")
    with gm.answering("\n"):
        gm.click("Carry on")
    assert (gm.state.day, gm.panels.travel.carry_on_button.isVisible()) == (4, False)


def test_with_no_calendar_roll_suggests_names(gm):
    gm.window.bridge.dice = always(2)
    gm.choose("Weather", "Roll it now")
    assert "Such as: rain, snow, hot and humid" in gm.panels.travel.remarks.plain


def test_a_held_shortcut_that_qt_takes_for_fresh_presses_is_not_passed_on(gm):
    def send(kind, when):
        event = QKeyEvent(kind, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
        event.setTimestamp(when)
        event.ignore()
        QApplication.sendEvent(gm.window.windowHandle(), event)
        return event.isAccepted()

    send(QEvent.Type.KeyRelease, 500)
    assert [send(QEvent.Type.ShortcutOverride, when) for when in (500, 620)] == [True, False]


def test_retyping_the_months_moves_neither_today_nor_the_leap_day(traveller):
    def retype(dialog):
        months = traveller.find("Months")
        text = months.toPlainText()
        months.setPlainText("Yule, 1, festival")
        months.setPlainText(f"Yule, 1, festival\n{text}")
        traveller.click("Save")

    traveller.settings("Calendar", retype)
    assert (header(traveller)[:12], traveller.campaign.calendar.leap_month) == ("Tue 14 March", 3)


def test_a_long_stay_in_tents_warns_of_hunger_beforehand(traveller):
    gm = traveller
    gm.fill("Days", "15")
    assert "That takes 105 rations, and the party carries 98." in gm.panels.travel.remarks.plain

    def ask(dialog):
        gm.type("+30")
        assert "That takes 210 rations" in gm.words()
        gm.choose("Camp", "Secure")
        assert "That takes" not in gm.words()
        gm.press("Escape")

    with gm.answering(ask):
        gm.press("Ctrl+U")


def test_tab_reaches_a_reminders_date_even_with_unsaved_words_on_offer(traveller):
    with traveller.answering(lambda dialog: (traveller.type("rent"), traveller.press("Escape"))):
        traveller.press("Ctrl+Shift+J")
    with traveller.answering("ransom\t+8\n"):
        traveller.press("Ctrl+Shift+J")
    assert [(each.day, each.text) for each in traveller.state.reminders] == [(9, "ransom")]


def test_months_pasted_over_the_gregorian_ones_have_no_leap_day_unless_asked(gm):
    def make(dialog):
        gm.choose("Calendar", "Gregorian")
        gm.find("Months").setPlainText("Frost 30\nFeast 1 festival")
        assert rows_of(gm.find("This year"))[1][1] == "1"
        gm.choose("Leap day", "In Gregorian")
        assert rows_of(gm.find("This year"))[1][1] == "2"
        gm.click("Save")

    gm.settings("Calendar", make)


OWN_MONTHS = "Deep Snow 31 winter\nMarch 28\nHighfeast 3 festival\nThaw 30 spring"


def set_calendar(gm, start, months=None):
    def answer(dialog):
        gm.choose("Calendar", start)
        if months:
            gm.find("Months").setPlainText(months)
            gm.fill("Day of the month", "1")
            gm.choose("Month", "Deep Snow")
        gm.click("Save")

    gm.settings("Calendar", answer)
    return gm.campaign.calendar


@pytest.mark.parametrize("start", ["This campaign's", "Gregorian"])
def test_months_pasted_over_the_gregorian_ones_have_no_leap_day(traveller, start):
    assert set_calendar(traveller, start, OWN_MONTHS).leap is Leap.NONE


def test_renaming_one_month_keeps_the_leap_day(traveller):
    months = month_lines(GREGORIAN.months).replace("February", "Deep Snow")
    calendar = set_calendar(traveller, "This campaign's", months)
    assert (calendar.leap, calendar.leap_month) == (Leap.GREGORIAN, 2)


@pytest.mark.parametrize("other", ["Gregorian", "None"])
def test_a_home_made_calendar_can_be_had_again(gm, other):
    own = set_calendar(gm, "Twelve", OWN_MONTHS)
    assert set_calendar(gm, other) != own
    gm.launch()
    assert set_calendar(gm, "Used until day 1: Deep Snow, March") == own


def test_months_that_were_typed_and_then_not_used_are_kept(gm):
    def answer(dialog):
        gm.choose("Calendar", "Gregorian")
        gm.fill("Months", "Deep Snow 30")
        gm.choose("Calendar", "None")
        gm.click("Save")

    gm.settings("Calendar", answer)
    assert "Deep Snow 30" in [each.text for each in unsaved_words().newest_first()]


def found(gm, qtbot, text):
    gm.search(text)
    qtbot.waitUntil(lambda: not gm.panels.journal._pause.isActive())
    return [heading.partition("  ")[0] for heading in gm.days]


def test_the_journal_finds_a_month_and_a_festival(gm, qtbot):
    set_calendar(gm, "Twelve", OWN_MONTHS)
    gm.window.bridge.do(SetDay(59), *[Night(Camp.SECURE)] * 5)
    assert found(gm, qtbot, "highfeast") == [f"{day} Highfeast 1" for day in (3, 2, 1)]
    assert [text[4:] for text in found(gm, qtbot, "Thaw 1")] == ["1 Thaw 1"]
    assert len(found(gm, qtbot, "tha")) == 1


def test_a_change_to_kilometres_renames_every_march(traveller, qtbot):
    gm = traveller
    gm.window.bridge.dice = always(6)
    gm.press("Ctrl+Return")
    marched = periods.whole(gm.campaign.journal)
    gm.window.bridge.do(ChangeJourney({"kilometres": True}))
    exported = text_of(gm.campaign, ".md", recap=marched, log=marched, journal=marched)
    for text in (exported, "\n".join(gm.journal)):
        assert ("24 km" in text, "miles" in text.lower()) == (True, False)
    assert len(found(gm, qtbot, "24 km")) == 1


def test_the_review_says_that_a_corrected_day_changes_the_weather(traveller, qtbot):
    gm = traveller
    gm.window.bridge.dice = always(1)
    gm.window.bridge.do(SetDay(gm.campaign.calendar.day_of(Date(1201, 1, 10))))
    gm.press("Ctrl+Shift+Return", "F8", *["Down"] * 3)  # past two headings

    def review(dialog):
        qtbot.waitUntil(dialog.ok.isEnabled)
        assert "10 July 1201: Blizzard becomes Baking heat" in gm.words()
        gm.click("Accept")

    def correct(dialog):
        with gm.answering(review):
            gm.fill("The day", "10 july 1201\n")

    with gm.answering(correct):
        gm.press("Ctrl+R")
    assert gm.state.weather.name == "Baking heat"


def test_a_copied_entry_has_only_what_the_players_may_see(gm):
    bridge, clipboard = gm.window.bridge, QApplication.clipboard()
    bridge.dice = always(1)
    bridge.do(ChangeJourney({"lost": True}), AddReminder("r", 2, "the ransom"))
    gm.press("Ctrl+Return", "F8")
    assert all(secret in "".join(gm.journal[:2]) for secret in ("LOST", "ransom"))
    for told in ("Night", "March"):
        gm.press("Ctrl+C", "Down")
        assert told in clipboard.text()
        assert not any(secret in clipboard.text() for secret in ("LOST", "ransom"))
        assert gm.readout == "The entry is copied, without its secrets."
    gm.press("Down", "Down", "Ctrl+C")  # past two headings
    assert ("ransom" in clipboard.text(), "Nothing is copied" in gm.readout) == (False, True)
