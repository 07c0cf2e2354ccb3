"""What must hold after any sequence of commands."""

from contextlib import closing, suppress

from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests import strategies
from tests.helpers import corrected, entries, new_id, seeded, untimed
from tracker.campaign import files
from tracker.campaign.campaign import Campaign
from tracker.engine.dice import Ask, Die
from tracker.engine.errors import Refused
from tracker.engine.model.commands import GiveBack, Hit
from tracker.engine.model.state import Stat, State
from tracker.engine.play import play
from tracker.engine.progress import finish
from tracker.engine.step import Step


class DiceByEntry:
    """Faces that depend only on which entry asks, for whom and why: 'the same dice' by design."""

    def __init__(self, entry):
        self.entry, self.sources = entry, {}

    def roll(self, asks):
        for ask in asks:
            self.sources.setdefault(ask.key, seeded(repr((self.entry, ask.key))))
        return [self.sources[ask.key].roll([ask])[0] for ask in asks]


class MarkedDice:
    """Fresh dice that can be told from recorded ones."""

    def roll(self, asks):
        return [(Die(1, typed=True),) * ask.number for ask in asks]


def open_played(setup, commands):
    """The campaign, and each state that it passed through."""
    campaign = Campaign(files.create(new_id(), setup))
    states = [campaign.state]
    for command in commands:
        with suppress(Refused):
            if campaign.do(command, dice=DiceByEntry(campaign.journal.end)):
                states.append(campaign.state)
    return campaign, states


@given(strategies.setup, strategies.commands, st.integers(0, 99))
def test_numbers_stay_within_their_bounds(setup, commands, seed):
    step = Step(State(), seeded(seed))
    for command in [*setup, *commands]:
        with suppress(Refused):
            step.play(command)
        for member in step.state.members:
            assert member.hp <= member.max_hp
            assert min(member.wear, member.superficial) >= 0
            assert all(0 <= member.lost(stat) <= (member.base(stat) or 0) for stat in Stat)
            assert member.mending in (range(6) if member.wounds else [0])


@given(strategies.setup, strategies.commands)
def test_undo_and_redo_give_back_each_exact_state(setup, commands):
    campaign, states = open_played(setup, commands)
    with closing(campaign):
        journal = entries(campaign)
        for state in reversed(states[:-1]):
            assert campaign.undo().after == state
        assert campaign.undo() is None
        for state in states[1:]:
            assert campaign.redo().after == state
        assert entries(campaign) == journal


@given(strategies.setup, strategies.commands)
def test_what_is_saved_reads_back_equal(setup, commands):
    played = []

    def plan(step):
        for command in [*setup, *commands]:
            with suppress(Refused):
                step.play(command)
        played.extend(step.entries)
        yield 1

    with closing(Campaign(files.create(new_id()))) as campaign:
        finish(campaign.run(plan, seeded()))
    with closing(Campaign(campaign.path)) as reopened:
        assert reopened.state == played[-1].state
        assert entries(reopened) == played


@given(strategies.setup, strategies.commands, st.none() | strategies.command, st.data())
def test_a_correction_equals_entering_it_right_with_the_same_dice(setup, commands, right, data):
    campaign, states = open_played(setup, commands)
    with closing(campaign):
        assume(len(states) > 1)
        old = entries(campaign)
        position = data.draw(st.integers(len(old) - len(states) + 1, len(old) - 1))
        # Dice that were never rolled come from the same scheme, past those already used.
        expected = Step(campaign.journal.state_before(position), seeded())
        correction = campaign.correction(position, right)
        for index in range(position + (right is None), len(old)):
            command = right if index == position else old[index].command
            if index != position and isinstance(command, Hit):  # a GM would name only the living
                living = [member.id for member in expected.state.living]
                command = replace(
                    command, targets=tuple(t for t in command.targets if t.member in living)
                )
            if index != position and isinstance(command, GiveBack):
                living = [member.id for member in expected.state.living]
                command = replace(command, members=tuple(m for m in command.members if m in living))
            expected = Step(expected.state, DiceByEntry(index))
            fresh = DiceByEntry(index)
            fresh.roll([ask_for(roll) for roll in old[index].dice])
            try:
                expected.play(command)
            except Refused:
                assume(index != position)
            if not correction.done:
                correction.advance(fresh)
        changed = campaign.accept(correction)
        assert campaign.state == expected.state
        if changed:
            campaign.undo()
        assert entries(campaign) == old


def ask_for(roll):
    return Ask(0, roll.purpose, roll.member, roll.sides, len(roll.dice))


@given(strategies.setup, strategies.commands)
def test_replaying_an_untouched_journal_rolls_nothing_new(setup, commands):
    campaign, _ = open_played(setup, commands)
    with closing(campaign):
        for position, entry in campaign.journal.read(0, campaign.journal.end):
            before = campaign.journal.state_before(position)
            assert play(before, entry.command, MarkedDice(), entry.dice) == untimed(entry)


@given(strategies.setup, strategies.commands, st.data())
def test_any_run_of_corrections_undo_and_play_can_be_walked_back(setup, commands, data):
    campaign, _ = open_played(setup, commands)
    with closing(campaign):
        journals = {}  # by the step that leads to each
        for _ in range(12):
            journals[campaign.to_undo and campaign.to_undo.id] = entries(campaign)
            places = [position for position, _ in campaign.journal.read(0, campaign.journal.end)]
            command = data.draw(st.none() | strategies.command)
            with suppress(Refused):
                match data.draw(st.sampled_from(["correct", "correct", "undo", "redo", "do"])):
                    case "correct" if places:
                        place = data.draw(st.sampled_from(places))
                        campaign.accept(corrected(campaign, place, command))
                    case "undo":
                        campaign.undo()
                    case "redo":
                        campaign.redo()
                    case "do" if command:
                        campaign.do(command, dice=seeded())
            before = State()
            for entry in entries(campaign):
                assert play(before, entry.command, MarkedDice(), entry.dice) == entry
                before = entry.state
        while campaign.undo() and (step := campaign.to_undo and campaign.to_undo.id) in journals:
            assert entries(campaign) == journals[step]
        assert campaign._database.rows("PRAGMA foreign_key_check") == []
