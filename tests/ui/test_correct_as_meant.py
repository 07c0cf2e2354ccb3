"""A run of lines and forms, corrected, ends as the same run does when it is entered right."""

from contextlib import closing, suppress
from itertools import count

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from PySide6.QtWidgets import QWidget

from tests.helpers import PARTY, WOODS, adding, always, corrected, new_id
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.errors import Refused
from tracker.engine.model import commands as do
from tracker.engine.model.land import Camp
from tracker.engine.model.member_sheet import Field
from tracker.engine.model.state import Status
from tracker.engine.rules.conditions import as_it_stands
from tracker.line.applying import Ticks, line_to_apply
from tracker.ui.dialogs.form_context import Context
from tracker.ui.journal.form_catalogue import fill_form
from tracker.ui.widgets.form import Form

ILL = "{ill}"  # the condition whose name may have been misspelt
who = st.sampled_from(["Ada", "Bram"])
anyone = who | st.just("all")
ailment = st.sampled_from(["rot", "charmed"])
time = st.sampled_from(["", " 2 turns", " 3 days", " d4 days"])
small = st.integers(1, 3)


def lines(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


def filled(campaign, start, **typed):
    """The command that the real form gives, opened on `start` and with these fields typed in."""
    form = Form()
    build = fill_form(Context(form, campaign.state, campaign.land, None), start)
    for name, value in typed.items():
        field = next(w for w in form.findChildren(QWidget) if w.accessibleName() == name)
        field.setChecked(value) if isinstance(value, bool) else field.type_over(value)
    try:
        return build()
    finally:
        form.deleteLater()


def commands_for(campaign, gesture, index, ill):
    state = campaign.state
    match gesture:
        case str():
            ids = (f"{index}.{n}" for n in count())
            return line_to_apply(
                gesture.replace(ILL, ill), state, [], Ticks(), ids.__next__
            ).commands
        case "change", member, name, typed:
            if not (had := state.member(member).condition(name.replace(ILL, ill))):
                raise Refused("There is none to click on.")
            return [filled(campaign, as_it_stands(member, had), **typed)]
        case "form", start, typed:
            return [filled(campaign, start, **typed)]
    return [gesture]


def changes(names):
    fields = [{"Lasts": "9"}, {"STR drained": "4"}, {"No healing": True}, {"Condition": "fever"}]
    return st.tuples(st.just("change"), who, names, st.sampled_from(fields))


gestures = st.one_of(
    lines("{} {}: {}", anyone, st.sampled_from([2, 14, 45]), st.sampled_from(["rat", "wolf"])),
    lines("{} +{}", anyone, small),
    lines("{} level -{} hp -{}: wight", who, small, small),
    lines("{} level +1 hp +d8", who),
    lines("{} is {}{}{}", anyone, ailment, time, st.sampled_from(["", " secret", " no healing"])),
    lines("{} is not {}", anyone, ailment),
    lines("{} drain {} {}{}", who, st.sampled_from(["str", "con"]), small, time),
    lines("{} is dead", who),
    lines("{} {}", who, st.sampled_from(["clw", "aid", "is not drained"])),
    lines("rations +{}", small),
    changes(ailment | st.just("STR drain")),
    st.tuples(st.just("form"), who.map(lambda m: do.ChangeLevel(m, 3)), st.just({"Cause": "xp"})),
    st.tuples(st.just("form"), st.just(do.SetDay(1)), st.just({"The day": "+2"})),
    st.tuples(st.just("form"), st.just(do.AddReminder("r", 0, "rent")), st.just({"On": "+3"})),
    st.builds(
        do.EditMember,
        st.just("e"),
        who,
        st.sampled_from([{Field.STATUS: Status.IN_TOWN}, {Field.STATUS: Status.IN_CAMP}]),
    ),
    st.sampled_from([do.March(WOODS), do.Night(Camp.SHELTERED), do.EndFight(), do.Sleep()]),
    st.just("1 turn"),  # more would stop early, and what has been played stays played
)
naming_it = lines("{} is not {{ill}}", anyone) | changes(st.just(ILL))
runs = st.lists(gestures, max_size=6)


def enter(campaign, gesture, index, ill):
    """Whether the gesture went through."""
    with suppress(Refused):
        return bool(campaign.do(*commands_for(campaign, gesture, index, ill), dice=always(2)))
    return False


def check(before, wrong, right, after):
    """Where a condition's name is at stake, the wrong run misspells it wherever it names it."""
    with (
        closing(Campaign(files.create(new_id(), adding(*PARTY)))) as mistaken,
        closing(Campaign(files.create(new_id(), adding(*PARTY)))) as faultless,
    ):
        for index, gesture in enumerate(before):
            enter(mistaken, gesture, index, "")
            enter(faultless, gesture, index, "")
        position = mistaken.journal.end
        assume(enter(mistaken, wrong, "x", "posioned"))
        assume(right is None or enter(faultless, right, "x", "poisoned"))
        mended = right and faultless.latest.command
        for index, gesture in enumerate(after, len(before)):
            if enter(mistaken, gesture, index, "posioned"):
                enter(faultless, gesture, index, "poisoned")
        mistaken.accept(corrected(mistaken, position, mended, always(2)))
        assert mistaken.state == faultless.state
        for member in faultless.state.members:
            told = [each.journal.chronicle(member.id).timeline for each in (mistaken, faultless)]
            assert told[0] == told[1]


@settings(max_examples=150)
@given(runs, gestures, st.none() | gestures, runs)
@example([], "Ada level -1 hp -6: wight", None, ["Ada level -1 hp -6: wight"])
@example(
    [],
    "Ada is charmed 3 days",
    "Ada is charmed 3 days secret",
    [("change", "Ada", "charmed", {"Lasts": "9"})],
)
@example([], "Ada drain str 2", "Ada drain str 3", [("change", "Ada", "STR drain", {"Lasts": "9"})])
@example([], "Bram 14: rat", "Bram 14: wolf", ["Bram is dead"])
@example([], "Bram is dead", None, ["all 2: hunger", "all is rot"])
@example([], "Ada is rot no healing", None, ["Ada is rot 3 days"])
@example(
    [], do.Night(Camp.SHELTERED), None, [("form", do.AddReminder("r", 0, "rent"), {"On": "+3"})]
)
def test_any_mistake(qapp, before, wrong, right, after):
    check(before, wrong, right, after)


@given(runs, lines("{} is {{ill}}{}", anyone, time), st.lists(gestures | naming_it, max_size=6))
@example([], "Ada is {ill}", ["Ada is not {ill}"])
@example([], "all is {ill}", [("change", "Ada", ILL, {"Lasts": "9"}), "all is not {ill}"])
def test_a_misspelt_condition(qapp, before, giving, after):
    check(before, giving, giving, after)


def test_one_line_ends_it_for_all_when_only_one_spelling_is_mended(campaign):
    for index, line in enumerate(["Ada is posioned", "Bram is posioned", "all are not posioned"]):
        enter(campaign, line, index, "")
    position = campaign.journal.end - 3
    campaign.accept(corrected(campaign, position, do.GiveCondition(("Ada",), "poisoned")))
    assert [event.condition.name for event in campaign.latest.events] == ["poisoned", "posioned"]


def test_a_second_dose_that_was_another_condition_leaves_the_ending_to_the_first(campaign):
    for index, line in enumerate(["Ada is poisoned", "Ada is poisoned", "Ada is not poisoned"]):
        enter(campaign, line, index, "")
    position = campaign.journal.end - 2
    campaign.accept(corrected(campaign, position, do.GiveCondition(("Ada",), "cursed")))
    assert [each.name for each in campaign.state.member("Ada").conditions] == ["cursed"]
