"""Cutting a line into cells."""

import csv
import re
from collections.abc import Sequence

from offtime.sectors.codes import uwp_in

SEPARATORS = {"\t": "tab", "|": "Markdown", ",": "CSV", ";": "CSV"}
MOST_COLUMNS = 60
_WRAPPED = re.compile(r' *"((?:[^"]++|"")*+)" *')
_MARKDOWN = re.compile(r"\*\*|`|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]+)\]\([^()]*[/.#][^()]*\)")


def plain(text: str) -> str:
    """Without Markdown's bold, code and links."""
    return _MARKDOWN.sub(lambda it: it[1] or it[2] or "", text)


def split(line: str, separator: str) -> list[str]:
    if separator == "|":
        cells = re.split(r"(?<!\\)\|", plain(line).strip().removeprefix("|").removesuffix("|"))
        return [cell.replace("\\|", "|").strip() for cell in cells]
    if separator != "\t":
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    # The format has no quoting, but a spreadsheet wraps whole cells in quotation marks all the same.
    cells = line.split("\t")
    if '"' not in line:
        return cells
    return [it[1].replace('""', '"') if (it := _WRAPPED.fullmatch(cell)) else cell for cell in cells]


def separator_of(lines: Sequence[str]) -> str:
    """For lines with no header: a tab in most of them, or whatever leaves a UWP in a cell by itself."""
    sample = lines[:50]
    for separator in SEPARATORS:
        holding = [line for line in sample if separator in line]
        if separator != "\t":
            holding = [line for line in holding if any(uwp_in(it.strip()) for it in split(line, separator))]
        if 2 * len(holding) > len(sample):
            return separator
    return ""
