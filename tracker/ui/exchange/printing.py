"""Sending the summary to a printer."""

from contextlib import closing
from functools import partial
from pathlib import Path

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from tracker.campaign.export import export
from tracker.engine.errors import Refused
from tracker.engine.progress import Work
from tracker.exports import pdf
from tracker.exports.summary import Summary
from tracker.storage import folders
from tracker.ui.dialogs.files import ask_where_to_save
from tracker.ui.dialogs.message import Message
from tracker.ui.dialogs.progress import run_work

_ASK_FOR_A_NAME = "FILE:"  # what Windows gives for "Print to file"


def print_summary(parent: QWidget, summary: Summary) -> None:
    """Ask for a printer, and print. Raises `Cancelled` if the GM stops it midway."""
    printer = QPrinter()
    printer.setPageLayout(pdf.page_layout())
    printer.setDocName(summary.title)
    if not _has_a_dialog(printer):
        why = "No printer is set up on this computer."
        if not Message(parent, "Print", why, "Save as PDF…").run():
            return
        printer.setOutputFileName(_ASK_FOR_A_NAME)
    elif not _set_up(printer, parent):
        return
    if name := printer.outputFileName():
        path: Path | None = Path(name)
        if name == _ASK_FOR_A_NAME:
            path = ask_where_to_save(parent, "Print to file", "PDF", "Wayworn.pdf")
        if path is None:
            return
        work = export(summary, path, partial(pdf.pdf, layout=printer.pageLayout()))
    else:
        work = _printing(summary, printer)
    try:
        run_work(parent, "Printing", work)
    except Refused as refusal:
        Message(parent, "Not printed", str(refusal)).run()


def _has_a_dialog(printer: QPrinter) -> bool:
    """Return whether the print dialog would open. On Windows and a Mac it needs a printer."""
    return folders.SYSTEM == "linux" or printer.outputFormat() is QPrinter.OutputFormat.NativeFormat


def _set_up(printer: QPrinter, parent: QWidget) -> bool:
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    accepted = dialog.exec()
    dialog.setParent(None)  # so that it goes when the printer does
    return bool(accepted)


def _printing(summary: Summary, printer: QPrinter) -> Work[None]:
    with closing(pdf.painting(summary, printer)) as painting:
        try:
            for share in painting:  # noqa: UP028 (the job must be aborted before its painter ends)
                yield share
        except GeneratorExit:
            printer.abort()
            raise
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refused("The printer did not take the job.")
