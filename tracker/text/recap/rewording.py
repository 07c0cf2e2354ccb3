"""What the GM is told about their own wording of a recap."""

from tracker.engine.history.recap_edits import Doubt

DOUBTS = {
    Doubt.PLAY_HAS_CHANGED: "The journal has changed since you reworded this recap.",
    Doubt.PERIOD_UNKNOWN: (
        "You reworded a recap in an earlier Wayworn, which did not keep which evening it was for."
    ),
    Doubt.FOR_ANOTHER_PERIOD: "You reworded some of this play in the recap of other days.",
}
