"""Each way that a campaign file goes wrong, and the words that must tell of it."""

import sqlite3
from contextlib import closing


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def other_database(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name);")


def overwrite_table(path):
    """Damage that opening the campaign does not come across."""
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'shelf'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


BREAKS = {
    "missing": (lambda path: path.unlink(), "no campaign at"),
    "empty": (lambda path: path.write_bytes(b""), "is empty"),
    "text": (lambda path: path.write_text("Dear diary"), "not a Wayworn campaign"),
    "other database": (other_database, "not a Wayworn campaign"),
    "newer": (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Wayworn (format 99)"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
    "bad entry": (lambda path: run_sql(path, "UPDATE entries SET body = x'00'"), "is damaged"),
    "bad table": (overwrite_table, "is damaged"),
}


def snapshot(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.wayworn*")}
