"""Today's Hazard Number, with how it adds up."""

from PySide6.QtWidgets import QFrame

from tracker.text.previews.outlooks import HazardOutlook
from tracker.text.spans import Span, Style, joined
from tracker.ui.widgets.layout import padded, row
from tracker.ui.widgets.text import Label, SpanLabel, set_tip

_HELP = (
    "Each member rolls a d6, or several as Settings says. Each die that shows this number or less"
    " costs that many hit points. It is a range until the weather is known."
)


class HazardNotice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.figure, self.words, self._word = Label(look="figure"), SpanLabel(), Label("Hazard")
        self._layout = row(self.figure, self.words, self._word)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        set_tip(self, _HELP)
        self.set_brief(False)

    @property
    def in_words(self) -> str:
        return f"{self.figure.accessibleName()}. {self.words.plain}"

    def set_brief(self, brief: bool) -> None:
        """Show the figure with one word, for a window that gives the working elsewhere."""
        self.words.setVisible(not brief)
        self._word.setVisible(brief)
        self.words.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._layout.setSpacing(4 if brief else 10)
        padded(self._layout, *((5, 0) if brief else (10, 4)))

    def show_outlook(self, outlook: HazardOutlook) -> None:
        self.figure.setText(outlook.figure)
        self.figure.setAccessibleName(f"Hazard Number {outlook.figure}")

        facts = filter(None, (outlook.working, outlook.distance))
        working = [Span(" · ".join(facts), Style.MUTED)] if outlook.working else []
        self.words.show_spans(joined([outlook.title, working], "\n"))
