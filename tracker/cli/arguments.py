"""The arguments, and which command they mean."""

import argparse
import codecs
import re
import sys
from pathlib import Path

from tracker import __version__

_CAMPAIGN_HELP = "a campaign's name, or the path of its .wayworn file"


def parse(words: list[str]) -> argparse.Namespace:
    match words:
        case ["export", *rest]:
            return _export_parser().parse_args(rest)
        case ["import", *rest]:
            return _import_parser().parse_args(rest)
        case [] | [_] if not "".join(words).startswith("-"):
            # A double click, which need not wait for a parser to be built.
            return argparse.Namespace(run=_open_window, campaign="".join(words), sample=False)
    return _window_parser().parse_args(words)


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wayworn",
        description="A party tracker for old-school D&D: damage from travel, and wounds that last.",
        epilog="With no window: 'wayworn export' writes a party summary, and 'wayworn import'"
        " reads rosters. Each has its own --help.",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("campaign", nargs="?", metavar="CAMPAIGN", help=_CAMPAIGN_HELP)
    which.add_argument("--sample", action="store_true", help="open a fresh sample campaign")
    parser.add_argument("--version", action="version", version=f"wayworn {__version__}")
    parser.set_defaults(run=_open_window)
    return parser


def _export_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wayworn export", description="Write a party summary, a recap or a travel log."
    )
    parser.add_argument(
        "campaign", nargs="?", metavar="CAMPAIGN", help=f"{_CAMPAIGN_HELP} (default: last opened)"
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="OUT",
        help="ends in .pdf, .png, .html, .md, .txt, .csv or .json",
    )
    parser.add_argument(
        "--recap",
        type=_period,
        metavar="WHEN",
        help="the story, as PDF, PNG, HTML, Markdown or text: last (evening), all, 7 or 3-7",
    )
    parser.add_argument(
        "--log",
        action="store_true",
        help="the travel log, as PDF, HTML, Markdown or CSV: of the recap's days, or else of all",
    )
    parser.add_argument(
        "--journal",
        type=_period,
        nargs="?",
        const="last",
        metavar="WHEN",
        help="add the journal to PDF, HTML or Markdown: last (the default), all, 7 or 3-7",
    )
    parser.add_argument(
        "--member",
        action="append",
        default=[],
        metavar="NAME",
        help="only this member; give it again for more (default: everyone)",
    )
    parser.add_argument("--gm-notes", action="store_true", help="include the GM's notes")
    parser.set_defaults(run=_export)
    return parser


def _import_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wayworn import", description="Read rosters.")
    parser.add_argument("files", nargs="+", metavar="FILE", help="a roster, a note or a folder")
    parser.add_argument("--into", metavar="CAMPAIGN", help=f"{_CAMPAIGN_HELP}, created if need be")
    parser.add_argument("--dry-run", action="store_true", help="print what was read, as JSON")
    parser.add_argument(
        "--ignore-column",
        action="append",
        default=[],
        metavar="HEADER",
        help="leave out a column or label that you know to be harmless; give it again for more",
    )
    parser.add_argument(
        "--encoding",
        type=_encoding,
        help="of text that is not Unicode, such as cp1250, cp1251 or mac_roman (default: cp1252)",
    )
    parser.set_defaults(run=_import)
    return parser


def _period(text: str) -> str | tuple[int, int]:
    if text.lower() in ("last", "all"):
        return text.lower()
    if match := re.fullmatch(r"(\d{1,9})(?: *[-–] *(\d{1,9}))?", text):
        return int(match[1]), int(match[2] or match[1])
    raise argparse.ArgumentTypeError("give last, all, a day, or a range such as 3-7")


def _encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name.replace("-", "_")
    except LookupError:
        raise argparse.ArgumentTypeError(f"“{name}” is not an encoding's name") from None


# Each command imports what it alone needs, so that none waits for another's libraries.


def _open_window(arguments: argparse.Namespace) -> int:
    from tracker.ui.launch import prepare

    prepare()
    from tracker.ui.app import run

    return run(arguments.campaign, arguments.sample)


def _export(arguments: argparse.Namespace) -> None:
    from tracker.cli.exporting import run

    arguments.campaign = _after_moving_files(arguments.campaign)
    run(arguments)


def _import(arguments: argparse.Namespace) -> None:
    from tracker.cli.importing import run

    arguments.into = _after_moving_files(arguments.into)
    run(arguments)


def _after_moving_files(campaign: str | None) -> str | None:
    from tracker.storage.upgrades.old_folders import move_old_files

    report = move_old_files()
    for remark in report.remarks:
        print(f"wayworn: {remark}", file=sys.stderr)
    return report.where_now(campaign)
