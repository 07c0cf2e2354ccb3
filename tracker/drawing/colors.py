"""The light and the dark colours. Paper and pictures take the light ones."""

from typing import NamedTuple

from tracker.text.spans import Style


class Colors(NamedTuple):
    window: str
    card: str
    selected: str
    notice: str
    line: str
    edge: str
    ink: str
    muted: str
    harm: str
    good: str
    primary: str
    alarm: str
    on_fill: str
    hp: str
    low_hp: str  # a bar at half or less
    warning: str  # its figure
    hatch: str
    harm_tint: str
    good_tint: str
    tile: str
    condition: str
    condition_tint: str

    def of(self, style: Style) -> str:
        match style:
            case Style.MUTED | Style.QUOTE | Style.DIE:
                return self.muted
            case Style.CONDITION | Style.SECRET:
                return self.condition
            case Style.HARM:
                return self.harm
            case Style.GOOD | Style.HEADING:
                return self.good
            case Style.ALARM | Style.HARMING_DIE:
                return self.on_fill
        return self.ink


LIGHT = Colors(
    window="#f1eee7",
    card="#ffffff",
    selected="#dfeee7",
    notice="#f7f0dd",
    line="#dcd7ca",
    edge="#b0aa9b",
    ink="#211f1a",
    muted="#5f5a50",
    harm="#a1251b",
    good="#1f6048",
    primary="#2b5f4e",
    alarm="#a1251b",
    on_fill="#ffffff",
    hp="#4b8a6d",
    low_hp="#c98a26",
    warning="#85560a",
    hatch="#b9b19d",
    harm_tint="#fbe6e3",
    good_tint="#cbe6d8",
    tile="#f1eee7",
    condition="#553596",
    condition_tint="#ece5fa",
)


DARK = Colors(
    window="#1a1b19",
    card="#262824",
    selected="#2e453b",
    notice="#383427",
    line="#3d3f39",
    edge="#65675e",
    ink="#ece9e0",
    muted="#bab5a8",
    harm="#ffa398",
    good="#8fd3b4",
    primary="#37745f",
    alarm="#b3342a",
    on_fill="#ffffff",
    hp="#5aa583",
    low_hp="#d19a3d",
    warning="#ecc06a",
    hatch="#6b6d63",
    harm_tint="#4a2a26",
    good_tint="#1d3a2f",
    tile="#1a1b19",
    condition="#cfbcff",
    condition_tint="#372d55",
)
