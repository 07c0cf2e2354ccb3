"""Sending the summary to a printer."""

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from tracker.reports import pdf
from tracker.reports.summary import Summary
from tracker.ui.dialogs.message import Message


def print_summary(parent: QWidget, summary: Summary) -> None:
    printer = QPrinter()
    printer.setPageLayout(pdf.page_layout())
    printer.setDocName(f"{summary.campaign}, day {summary.day}")
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.setParent(None)  # so that it goes when the printer does
    if accepted and not pdf.paint(summary, printer):
        Message(
            parent, "Not printed", "The printer, or the file chosen, did not take the job."
        ).run()
