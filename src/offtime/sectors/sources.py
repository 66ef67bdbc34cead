"""A sector file as rows of cells. Its kind is told from its content, never from its name."""

import re
from dataclasses import dataclass, field
from itertools import islice

from offtime.model.decoding import decoded
from offtime.model.errors import Refused
from offtime.sectors.codes import find_uwp
from offtime.sectors.fields import Line, Row
from offtime.sectors.lists import list_rows
from offtime.sectors.records import is_json, json_rows, labelled_rows
from offtime.sectors.tables import Columns, Table, is_rule, strays, table_headed, table_rows
from offtime.sectors.workbook import sheets_of

MOST_LINES = 20_000
MOST_WORLDS = 4000
LONGEST_LINE = 2000
MOST_LINES_A_CELL = 6
_OPEN_CELL = re.compile(r'(?:^|[\t,;])"[^"\t]*+$')
_CLOSES_A_CELL = re.compile(r'[^"\t]*+"(?:[\t,;]|$)')
# #7 Station is a name.
_COMMENT = re.compile(r'[ "]*(?:#(?![0-9]{1,3}\b)|//)|[$@]')
# A terminal's colours, an export's padding, and the fences of Markdown and of forums.
_NOISE = re.compile(r"\x1b\[[0-9;]*m|\x00|^```\w*|(?i:\[/?code\])", re.MULTILINE)
_NOT_TEXT = {
    b"%PDF": "a PDF. Copy the list of worlds from it, and paste that",
    b"\xd0\xcf\x11\xe0": "an old .xls or .doc file, or one with a password. Save it as .xlsx or CSV",
    b"SQLite": "a campaign or another database, and not a list of worlds",
    b"{\\rtf": "rich text. Save it as plain text, or paste the worlds",
    b"\x89PNG": "a picture. Offtime needs the list of worlds as text",
    b"\xff\xd8\xff": "a picture. Offtime needs the list of worlds as text",
}
MSEC = re.compile(r"(?im)^sector [^\n]*\n(?:[^\n]*\n){0,50}?(?:[a-p]|route|border|ally|label) ")
_MARKUP = {
    r"<(?:\w+:)?Sector\b(?![\s\S]*<UWP)": "metadata XML, which goes with a file of worlds",
    r"(?i)<(?:html|table|tr)\b": "a web page. Open it, copy the table of worlds, and paste that",
    r"<\?xml|^<\w+[^<>]*>\s*<": "XML. Save the worlds as text or CSV instead",
}


@dataclass
class Source:
    format: str = "legacy"
    rows: list[Row] = field(default_factory=list)
    others: list[Line] = field(default_factory=list)
    """The lines that are in no row and no header."""
    order: dict[Line, int] = field(default_factory=dict)


def source_of(data: bytes) -> Source:
    source, columns = Source(), Columns()
    if not data:
        raise Refused("It is empty.")
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refused(f"It seems to be {what}.")
    if data.startswith(b"PK\x03\x04"):
        _read(sheets_of(data), columns, source)
        source.format = "workbook"
    elif is_json(text := _NOISE.sub("", decoded(data, "It"))):
        source.format, source.rows = "JSON", list(islice(json_rows(text, columns), MOST_WORLDS + 1))
        _check_count(len(source.rows))
    else:
        _refuse_markup(text)
        _read([_lines(text)], columns, source)
    return source


def is_comment(line: Line) -> bool:
    return bool(_COMMENT.match(line.text))


def _refuse_markup(text: str) -> None:
    start = text[:5000].lstrip()
    is_tagged = start.startswith("<") and not start.startswith("<pre")
    for pattern, what in _MARKUP.items():
        if is_tagged and re.search(pattern, start):
            raise Refused(f"It seems to be {what}.")
    if re.search(r"(?m)^\{\|", text):
        raise Refused(
            "It seems to be a wiki's markup. Copy the table from the finished page, and paste that."
        )
    if MSEC.search(start) and not find_uwp(text[:100_000]):
        raise Refused(
            "It seems to be MSEC metadata, which holds no worlds. Give the sector's file of worlds."
        )


def _lines(text: str) -> list[Line]:
    """With the blank ones left out. A spreadsheet's cell may run over several lines, in quotes."""
    texts = re.split("\r\n|\r|\n", re.sub("[│┃║]", "|", text), maxsplit=MOST_LINES)
    if len(texts) > MOST_LINES:
        raise Refused(f"It has over {MOST_LINES:,} lines, which is far too many for one sector.")
    lines, n = [], 0
    while n < len(texts):
        row, ahead, more = texts[n], texts[n + 1 : n + MOST_LINES_A_CELL], 0
        if row.count('"') % 2 and _OPEN_CELL.search(row[-LONGEST_LINE:]):
            closing = next((at for at, line in enumerate(ahead) if '"' in line or "\t" in line), None)
            if closing is not None and _CLOSES_A_CELL.match(ahead[closing]):
                more = closing + 1
        if row.strip(" \t,;\xa0\x1a"):
            lines.append(Line(f"line {n + 1}", " ".join([row, *ahead[:more]])))
        n += 1 + more
    return lines


def _read(sheets: list[list[Line]], columns: Columns, source: Source) -> None:
    source.order = {line: n for n, line in enumerate(line for lines in sheets for line in lines)}
    loose: list[Line] = []
    for lines in sheets:
        for line in lines:
            if len(line.text.rstrip()) > LONGEST_LINE:
                source.rows.append(Row(line, {}, f"It is over {LONGEST_LINE:,} characters long."))
        short = [Line(it.place, it.text[:LONGEST_LINE]) for it in lines if not it.text[LONGEST_LINE:].strip()]
        if labelled := labelled_rows(short, columns):
            source.format = "labelled"
            source.rows += labelled[0]
            source.others += labelled[1]
            continue
        tables = _tables(short, loose)
        _check_count(sum(len(table.lines) for table in tables))
        for table in tables:
            loose += strays(table)
            if table.lines:
                source.format = table.format
                source.rows += table_rows(table, columns)
    like = [line for line in loose if find_uwp(line.text, bare=True)]
    # Markdown's headings look like comments.
    listed = [line for line in like if not is_comment(line)] or ([] if source.rows else like)
    _check_count(len(source.rows) + len(listed))
    source.rows += list_rows(listed)
    taken = set(listed)
    source.others += [line for line in loose if line not in taken and not is_rule(line.text)]
    source.rows.sort(key=lambda row: source.order.get(row.line, 0))


def _tables(lines: list[Line], loose: list[Line]) -> list[Table]:
    """Whatever is under no header is added to `loose`."""
    tables: list[Table] = []
    for line, following in zip(lines, [*lines[1:], Line("", "")], strict=False):
        if table := table_headed(line.text, following.text):
            tables.append(table)
        elif is_rule(line.text):
            continue
        elif tables and not (is_comment(line) and _may_be_comment(line, tables[-1])):
            tables[-1].lines.append(line)
        else:
            loose.append(line)
    return tables


def _may_be_comment(line: Line, table: Table) -> bool:
    """A spreadsheet has no comments, but may have a name that starts like one."""
    named_first = table.headings[0].strip().lower().endswith("name")
    return not (named_first and find_uwp(line.text) and line.text[:2] != "# " and table.format != "tab")


def _check_count(rows: int) -> None:
    if rows > MOST_WORLDS:
        raise Refused(f"It has over {MOST_WORLDS:,} rows, and a sector has only 1,280 hexes.")
