"""What one command comes to, while its rule is working it out."""

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.model.events import Event
from tracker.engine.model.state import Member, State


class Outcome:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[Event] = []

    def update(self, **changes: object) -> None:
        """Change these fields of the state."""
        self.state = replace(self.state, **changes)

    def put(self, member: Member) -> Member:
        """Put a member's new version into the state, and return it."""
        members = self.state.members
        self.update(members=tuple(member if old.id == member.id else old for old in members))
        return member

    def emit(self, event: Event) -> None:
        self.events.append(event)
