"""What a campaign keeps of the journey beside the two house rules. All of it starts off."""

from msgspec import Struct

USUAL_PACE = 24


class Journey(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pace: int | None = None  # miles a day; None: miles are not counted
    kilometres: bool = False  # only what the unit is called
    hex_miles: int = 6
    rations: int | None = None  # carried; None: they are not counted
    encounters: bool = False
    lost: bool = False


class Reminder(Struct, frozen=True, omit_defaults=True):
    id: str
    day: int
    text: str
    every: int = 0  # days; 0 if it comes only once


class TurnReminder(Struct, frozen=True, omit_defaults=True):
    id: str
    turn: int  # on which it is due
    text: str
    every: int = 0  # turns; 0 if it comes only once
