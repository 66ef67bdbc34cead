"""Every export by name, for the command line and the app alike."""

from collections.abc import Callable
from io import BytesIO
from typing import BinaryIO, NamedTuple

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.book import as_book
from offtime.campaign.export.file_names import safe_stem
from offtime.campaign.export.ledger_csv import as_csv
from offtime.campaign.export.markdown import as_markdown
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.vault_files import zipped
from offtime.campaign.export.whole_json import write_json


class Format(NamedTuple):
    label: str
    suffix: str
    media_type: str
    write: Callable[[Campaign, bool, BinaryIO], object]
    """Given the campaign, whether a journal that is meant for reading should show its dice, and a file."""

    def make(self, campaign: Campaign, dice: bool) -> bytes:
        out = BytesIO()
        self.write(campaign, dice, out)
        return out.getvalue()

    def file_name(self, campaign: Campaign) -> str:
        return safe_stem(campaign.name) + self.suffix


def _book(campaign: Campaign, dice: bool, out: BinaryIO) -> None:
    out.write(as_book(campaign, dice=dice).encode())


def _markdown(campaign: Campaign, dice: bool, out: BinaryIO) -> None:
    out.write(as_markdown(campaign, dice=dice).encode())


def _vault(campaign: Campaign, dice: bool, out: BinaryIO) -> None:
    out.write(zipped(as_notes(campaign, dice=dice), safe_stem(campaign.name)))


def _csv(campaign: Campaign, dice: bool, out: BinaryIO) -> None:
    """Without the byte-order mark, Excel misreads every accented name."""
    out.write(as_csv(campaign).encode("utf-8-sig"))


def _json(campaign: Campaign, dice: bool, out: BinaryIO) -> None:
    write_json(campaign, out)


FORMATS = {
    "html": Format("A book to read or print", ".html", "text/html", _book),
    "markdown": Format("Markdown", ".md", "text/markdown", _markdown),
    "vault": Format("Linked notes, for Obsidian", ".zip", "application/zip", _vault),
    "csv": Format("The ledger, for a spreadsheet", ".csv", "text/csv", _csv),
    "json": Format("Everything, as JSON", ".json", "application/json", _json),
}
