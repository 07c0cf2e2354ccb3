import re
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.importers.reading import account_of, told
from tracker.engine.errors import Refused
from tracker.engine.progress import finish
from tracker.importers.batch import read_batch

ROWS = [["Name", "Max HP", "HP", "STR"], ["Ada", 9, 4, 10], ["Bo", 5, 5, 11]]
BOTH = ["Ada - - 4/9 10", "Bo - - 5/5 11"]
SPACES = " ".join(
    f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"'
    for n in ("office", "table", "text", "style")
)
STYLES = """<office:automatic-styles>
<style:style style:name="gone"><style:text-properties style:text-line-through-style="solid"/></style:style>
<style:style style:name="unseen"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles>"""  # noqa: E501


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    return book


def xlsx(book, tmp_path):
    book.save(tmp_path / "party.xlsx")
    return tmp_path / "party.xlsx"


def cell(value, more=""):
    kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
    return f"<table:table-cell office:value-type={kind} {more}><text:p>{value}</text:p></table:table-cell>"  # noqa: E501


def row(values, more=""):
    cells = (each if str(each).startswith("<table") else cell(each) for each in values)
    return f"<table:table-row {more}>{''.join(cells)}</table:table-row>"


def sheet(name, rows, more=""):
    return f'<table:table table:name="{name}" {more}>{"".join(rows)}</table:table>'


def ods(tmp_path, *sheets):
    with zipfile.ZipFile(tmp_path / "party.ods", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(
            "content.xml",
            f"<office:document-content {SPACES}>{STYLES}<office:body><office:spreadsheet>"
            f"{''.join(sheets)}</office:spreadsheet></office:body></office:document-content>",
        )
    return tmp_path / "party.ods"


def test_what_is_hidden_or_struck_in_xlsx(book, tmp_path):
    party, old = book.active, book.copy_worksheet(book.active)
    old.title, old.sheet_state, old["A2"] = "Spare", "hidden", "Ghost"
    for name in ("Cy", "Di"):
        party.append([name, 3, 3])
    party.row_dimensions[4].hidden, party["A5"].font = True, Font(strike=True)
    party["C2"] = CellRichText(TextBlock(InlineFont(strike=True), "7"), " 4")
    path = xlsx(book, tmp_path)
    assert told(path) == BOTH
    named = ("Spare is hidden", "“Cy” is left out: it is hidden", "“Di” is left out: it is struck")
    assert all(part in account_of(path) for part in named)


def test_what_is_hidden_or_struck_in_ods(tmp_path):
    hidden = row(["Cy", 3], 'table:visibility="collapse"')
    struck = row([cell("Di", 'table:style-name="gone"'), 3])
    spare = sheet("Spare", [row(ROWS[0]), row(["Ghost", 1])], 'table:style-name="unseen"')
    path = ods(tmp_path, spare, sheet("Party", [*map(row, ROWS), hidden, struck]))
    assert told(path) == BOTH
    named = ("Spare is hidden", "“Cy” is left out: it is hidden", "“Di” is left out: it is struck")
    assert all(part in account_of(path) for part in named)


def test_a_very_hidden_xlsx_sheet_is_not_read(book, tmp_path):
    secret = book.create_sheet("Secret")
    secret.sheet_state = "veryHidden"
    for values in (ROWS[0], ["Ghost", 6, 6, 9]):
        secret.append(values)
    path = xlsx(book, tmp_path)
    assert told(path) == BOTH
    assert "Secret is hidden" in account_of(path)
    assert "Ghost" not in account_of(path)


def test_an_ods_row_strikes_out_the_cells_with_no_style_of_their_own(tmp_path):
    default = 'table:default-cell-style-name="gone"'
    struck = row(["Di", 3], default)
    restyled = row([cell(value, 'table:style-name="Default"') for value in ROWS[2]], default)
    path = ods(tmp_path, sheet("Party", [*map(row, ROWS[:2]), restyled, struck]))
    assert told(path) == BOTH
    assert "“Di” is left out: it is struck" in account_of(path)


@pytest.mark.parametrize(
    ("place", "value", "code", "cause"),
    [
        ("C2", "#VALUE!", "General", "row 2: Current hp is the spreadsheet's error “#VALUE!”"),
        ("C2", "=B2-5", "General", "row 2: Current hp is a formula with no saved value"),
        ("A3", "=A1", "General", "row 3: Name is a formula with no saved value"),
        ("D2", 2, "+0;-0;0", "STR “.2” looks like a modifier"),
        ("C2", 1e300, "[h]:mm:ss", "row 2: .* is a date"),
    ],
)
def test_a_cell_with_no_usable_value_is_named(book, tmp_path, place, value, code, cause):
    book.active[place], book.active[place].number_format = value, code
    with pytest.raises(Refused, match=cause):
        told(xlsx(book, tmp_path))


def test_an_ods_formula_with_no_value_is_named(tmp_path):
    bare = row(["Ada", 9, '<table:table-cell table:formula="of:=[.B2]-5"/>'])
    with pytest.raises(Refused, match="formula with no saved value"):
        told(ods(tmp_path, sheet("Party", [row(ROWS[0]), bare])))


@pytest.mark.parametrize("place", ["XFD2000", "Z1048576", "XFD2"])
def test_a_stray_cell_in_xlsx_is_passed_over_and_named(book, tmp_path, place):
    book.active[place] = "stray"
    path = xlsx(book, tmp_path)
    assert (told(path), "“stray”" in account_of(path)) == (BOTH, True)


def test_a_stray_cell_in_ods_is_passed_over_and_named(tmp_path):
    gap = '<table:table-cell table:number-columns-repeated="25"/>'
    far = [row([gap], 'table:number-rows-repeated="1048572"'), row([gap, "stray"])]
    path = ods(tmp_path, sheet("Party", [*map(row, ROWS), *far]))
    assert (told(path), "row 1048576: “stray”" in account_of(path)) == (BOTH, True)


def test_a_long_sheet_about_something_else_costs_no_roster(book, tmp_path):
    ledger = [["Item", "Cost"], *(["Rope", n] for n in range(25_000))]
    long = book.create_sheet("Ledger", 0)
    for values in ledger:
        long.append(values)
    for path in (
        xlsx(book, tmp_path),
        ods(tmp_path, sheet("Ledger", map(row, ledger)), sheet("Party", map(row, ROWS))),
    ):
        assert (told(path), "Ledger is too long" in account_of(path)) == (BOTH, True)


def test_a_workbook_that_unpacks_without_end_is_refused(tmp_path):
    path = ods(tmp_path, sheet("Party", ["<table:table-row>", "<a/>" * 1_300_000]))
    with pytest.raises(Refused, match="too large"):
        told(path)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: data[:900], "it is cut short, damaged or another kind of file"),
        (lambda data: b"", "it is cut short, damaged or another kind of file"),
        (lambda data: data.replace(b"xl/", b"xy/"), "a part of it is missing"),
    ],
)
def test_a_damaged_workbook_is_refused(book, tmp_path, damage, why):
    path = xlsx(book, tmp_path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(Refused, match=rf"as a spreadsheet: {why}\. Open it and save it again\.$"):
        told(path)


def repacked(path, rename=str, edit=str):
    """Write the workbook again, with each part's name and XML put through a function."""
    with zipfile.ZipFile(path) as file:
        parts = {name: file.read(name).decode() for name in file.namelist()}
    with zipfile.ZipFile(path, "w") as file:
        for name, text in parts.items():
            file.writestr(rename(name), edit(text))
    return path


def replacing(old, new):
    return lambda text: re.sub(old, new, text)


@pytest.mark.parametrize(
    ("rename", "edit"),
    [
        (str.upper, str),
        (replacing("/", r"\\"), str),
        (replacing("xl/", ""), replacing("xl/", "")),
        (replacing("workbook", "my book"), replacing(r"workbook\.xml", "my%20book.xml")),
        (replacing(r"^_rels/", "spare/"), str),
        (str, replacing("<c r=", '<c s="" r=')),
        (str, replacing(r'( t="n"|fontId="0"|numFmtId="0")', lambda a: a[0][:-2] + '"')),
        (str, replacing(r'<row r="\d"', '<row r=""')),
    ],
)
def test_xlsx_as_other_programs_pack_it(book, tmp_path, rename, edit):
    assert told(repacked(xlsx(book, tmp_path), rename, edit)) == BOTH


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (replacing("<v>4</v>", "<v>four</v>"), "sheet Sheet, row 2: “four” cannot be used"),
        (replacing("</sheetData>", ""), "sheet Sheet cannot be read .*: a part of it is damaged"),
    ],
)
def test_damage_inside_a_sheet_is_placed(book, tmp_path, edit, cause):
    with pytest.raises(Refused, match=cause):
        told(repacked(xlsx(book, tmp_path), edit=edit))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ada_x0020_Ren_x00e9_e", "Ada Renée"),
        ("Ada_x000D__x000A_Lee", "Ada Lee"),
        ("Ada _xD83D__xDC09_", "Ada 🐉"),
        ("Ada_x005F_x0041_", "Ada_x0041_"),
    ],
)
def test_escapes_in_xlsx_text(book, tmp_path, written, name):
    path = repacked(xlsx(book, tmp_path), edit=replacing(">Ada<", f">{written}<"))
    assert told(path)[0] == f"{name} - - 4/9 10"


@pytest.mark.parametrize("code", ["#,##0 _D_M", "0*s", "_+0", '0" days_"', r"#,##0\ _€;[Red]-0_m"])
def test_padding_in_a_number_format_is_no_date_or_sign(book, tmp_path, code):
    book.active["C2"].number_format = book.active["D2"].number_format = code
    assert told(xlsx(book, tmp_path)) == BOTH


def test_text_hidden_under_a_merged_cell_is_not_read(book, tmp_path):
    merge = '</sheetData><mergeCells><mergeCell ref="B2:C2"/></mergeCells>'
    covered = cell(4).replace("table:table-cell", "table:covered-table-cell")
    merged = row(["Ada", cell(9, 'table:number-columns-spanned="2"'), covered, 10])
    for path in (
        repacked(xlsx(book, tmp_path), edit=replacing("</sheetData>", merge)),
        ods(tmp_path, sheet("Party", [row(ROWS[0]), merged, row(ROWS[2])])),
    ):
        assert told(path) == ["Ada - - 9/9 10", BOTH[1]]


@pytest.mark.parametrize("second", ["Bo", ""])
def test_a_cell_merged_down_over_two_members_gives_both_its_value(tmp_path, second):
    table = [["Name", "Class", "HP"], ["Ada", "Thief", 4], [second, None, 5], ["Cy", None, 6]]
    book = openpyxl.Workbook()
    for values in table:
        book.active.append(values)
    book.active.merge_cells("B2:B3")
    rows = [
        row(table[0]),
        row(["Ada", cell("Thief", 'table:number-rows-spanned="2"'), 4]),
        row([second, "<table:covered-table-cell/>", 5]),
        row(["Cy", "<table:table-cell/>", 6]),
    ]
    for path in (xlsx(book, tmp_path), ods(tmp_path, sheet("Party", rows))):
        classes = [draft.texts.get("class") for draft in finish(read_batch([path])).drafts]
        assert classes == ["Thief", "Thief" if second else None, None]


def test_a_workbook_with_a_password_says_so(saved, tmp_path):
    container = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)
    with zipfile.ZipFile(tmp_path / "locked.ods", "w") as file:
        file.writestr("content.xml", bytes(range(256)))
        file.writestr("META-INF/manifest.xml", "<m:file-entry><m:encryption-data/></m:file-entry>")
    locked = saved("locked.xlsx", container + "EncryptedPackage".encode("utf-16-le"))
    for path in (locked, tmp_path / "locked.ods"):
        with pytest.raises(Refused, match=f"^{path.name} has a password"):
            told(path)
    with pytest.raises(Refused, match=r"old \.xls format.*Save the roster as xlsx"):
        told(saved("renamed.xlsx", container + "Workbook".encode("utf-16-le")))


@pytest.mark.parametrize("suffix", [".xls", ".numbers", ".docx", ".PDF"])
def test_other_documents_get_advice(saved, suffix):
    advice = "Save the roster as xlsx, or copy it and paste it"
    with pytest.raises(Refused, match=advice):
        told(saved(f"vault/party{suffix}", b"\0"))
    assert advice in account_of(saved("vault/Ada.md", "HP: 4").parent)


def test_a_sheet_of_monsters_is_left_out_though_the_party_has_no_hit_points(book, tmp_path):
    book.active.title = "Monsters"
    party = book.create_sheet("Us")
    for values in (["Name", "Class"], ["Cy", "Elf"]):
        party.append(values)
    assert told(xlsx(book, tmp_path)) == ["Cy Elf"]
    book.remove(party)
    assert told(xlsx(book, tmp_path)) == BOTH
