"""Sending the summary to a printer."""

from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from tracker.engine.errors import Refused
from tracker.exporting import write_summary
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
    if not accepted:
        return
    try:
        if name := printer.outputFileName():
            write_summary(Path(name), pdf.pdf(summary, printer.pageLayout()))
        elif not pdf.paint(summary, printer):
            raise Refused("The printer did not take the job.")
    except Refused as refusal:
        Message(parent, "Not printed", str(refusal)).run()
