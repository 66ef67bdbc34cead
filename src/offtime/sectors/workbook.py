"""An .xlsx workbook, as lines of cells with tabs between them."""

import re
import warnings
from io import BytesIO
from zipfile import ZipFile

from offtime.model.errors import Refused
from offtime.model.text import one_line
from offtime.sectors.fields import Line
from offtime.sectors.splitting import MOST_COLUMNS

MOST_UNPACKED = 10 * 2**20
MOST_ROWS = 20_000
MOST_CHARACTERS = 5 * 2**20
"""A workbook stores a repeated text once, so its cells can hold far more than it unpacks to."""


def sheets_of(data: bytes) -> list[list[Line]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except Refused:
        raise
    except Exception:
        # Damage surfaces as any of a dozen errors, from the zip, the XML or openpyxl.
        raise Refused("It seems to be a workbook, but is damaged. Save it again, as .xlsx or CSV.") from None


def _sheets(data: bytes) -> list[list[Line]]:
    with ZipFile(BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise Refused(
                "It seems to be a zip archive, a word processor's document or an .ods spreadsheet."
                " Save the worlds as .xlsx or CSV, or paste them."
            )
        # No member is ever read past the size that it declares.
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise Refused("It unpacks to over 10 MB. Save the sheet of worlds by itself.")
    from openpyxl import load_workbook  # Slow to load, and seldom needed.

    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets, rows, characters = [], 0, 0
    for sheet in book.worksheets:
        where = f" of sheet {one_line(sheet.title)[:40]}" if len(book.worksheets) > 1 else ""
        lines = []
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True), start=1):
            cells = ["" if it is None else re.sub(r"[\t\r\n]+", " ", str(it)) for it in values]
            rows, characters = rows + 1, characters + sum(map(len, cells))
            if rows > MOST_ROWS or characters > MOST_CHARACTERS:
                raise Refused(
                    f"It has over {MOST_ROWS:,} rows or 5 MB of text, which is too much for one sector."
                )
            if text := "\t".join(cells).rstrip():
                lines.append(Line(f"row {number}{where}", text))
        sheets.append(lines)
    return sheets
