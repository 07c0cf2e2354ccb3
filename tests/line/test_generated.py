"""Lines made from a known meaning, for awkward parties. Each must mean that, or be refused."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import fields, played
from tracker.engine.errors import Refused
from tracker.engine.model.commands import AddMember, Remedy, Source, Throw
from tracker.engine.model.state import Stat, State
from tracker.line import tokens
from tracker.line.completion import complete
from tracker.line.grammar import Blow, Gift, Spell, Treatment, read_line

AWKWARD = (
    *("Bran", "Brannoc", "Bran Maelstrom", "Maelis", "Andrei", "Conan", "Allan", "Halfdan"),
    *("Aidan", "Ringo", "Dexter", "Healy", "Savage", "Con", "All", "Half Tom", "Lord of the Ring"),
    *("Guard", "Guard 1", "Guard 2", "Guard 12", "2 Crows", "3rd Spearman", "7", "D8"),
    *("Tam and Wren", "Reed, the Younger", "Sir: Odo", "שרה", "*s*"),
)
ACTIONS = {
    "2": Blow(2),
    "12": Blow(12),
    "-7": Blow(7),
    "d8": Blow(Throw(1, 8)),
    "2d6+1 ogre": Blow(Throw(2, 6, 1), cause="ogre"),
    "2 half": Blow(2, all_saved=True),
    "9 crit con": Blow(9, critical=True, stats=(Stat.CON,)),
    "2 wear hunger": Blow(2, wear=True, cause="hunger"),
    "1: Bran's half 2": Blow(1, cause="Bran's half 2"),
    "+2": Gift(2),
    "heal 7": Gift(7),
    "aid": Treatment(Remedy.FIRST_AID),
    "drink +1": Treatment(Remedy.DRINK, 1),
    "clw dex": Spell(Source.CURE_LIGHT_WOUNDS, (Stat.DEX,)),
    "ring 2": Spell(Source.RING_OF_REGENERATION, rounds=2),
}
parties = st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=9).map(
    lambda names: (
        played(
            *(
                AddMember(str(n), fields({"name": name, "max_hp": 9}))
                for n, name in enumerate(names)
            )
        ).members
    )
)
actions = st.sampled_from(list(ACTIONS))
many = settings(max_examples=400)


def some_of(party):
    return st.lists(st.sampled_from(party), min_size=1, max_size=3, unique=True)


def means(line, party, members, action):
    targets, found, _ = read_line(line, State(members=party))
    return (list(targets), type(found), found) == ([m.id for m in members], type(action), action)


@many
@given(parties, actions, st.sampled_from([" ", ", ", " and "]), st.data())
def test_roster_numbers_always_work(party, action, between, data):
    members = data.draw(some_of(party))
    who = between.join(f"#{party.index(member) + 1}" for member in members)
    assert means(f"{who} {action}", party, members, ACTIONS[action])


@many
@given(parties, actions, st.sampled_from([", ", " and "]), st.data())
def test_whole_names_mean_their_members_or_nothing(party, action, between, data):
    members = data.draw(some_of(party))
    line = f"{between.join(member.label.lower() for member in members)} {action}"
    with suppress(Refused):
        assert means(line, party, members, ACTIONS[action])


@many
@given(parties, st.sampled_from(sorted(tokens.KEYWORDS - set(tokens.EVERYONE))), actions)
def test_a_keyword_is_never_the_start_of_a_name(party, keyword, action):
    with suppress(Refused):
        targets = read_line(f"#1 {keyword} {action}", State(members=party)).targets
        assert list(targets) == [party[0].id]


@many
@given(parties, st.sampled_from(["", "pike ", "a long "]), st.data())
def test_no_name_number_or_keyword_hides_in_a_cause(party, before, data):
    meaningful = [m.label for m in party] + [
        "3",
        "+1",
        "x2",
        "/2",
        "d6",
        "#1",
        "aid",
        "heal",
        "all",
    ]
    line = f"#1 5 {before}{data.draw(st.sampled_from(meaningful))}"
    with suppress(Refused):
        assert not read_line(line, State(members=party)).action.cause


@many
@given(parties, st.data())
def test_a_completed_name_is_the_member_that_its_start_named(party, data):
    member = data.draw(st.sampled_from(party))
    start = member.name[: data.draw(st.integers(1, 5))]
    with suppress(Refused):
        if completion := complete(start, State(members=party)):
            named = read_line(f"{start} 99", State(members=party)).targets
            assert read_line(f"{completion.line}99", State(members=party)).targets == named


@many
@given(parties, st.text("abd 129#*+-:,/ד\uff14", max_size=14))
def test_any_text_is_read_or_refused(party, line):
    complete(line, State(members=party))
    with suppress(Refused):
        assert read_line(line, State(members=party)).targets.keys() <= {
            member.id for member in party
        }
