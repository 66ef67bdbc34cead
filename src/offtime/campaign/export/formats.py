"""Every export by name, for the command line and the app alike."""

from collections.abc import Callable
from typing import NamedTuple

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.file_names import safe_stem
from offtime.campaign.export.ledger_csv import as_csv
from offtime.campaign.export.markdown import as_markdown
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.vault_files import zipped
from offtime.campaign.export.whole_json import as_json


class Format(NamedTuple):
    label: str
    suffix: str
    media_type: str
    make: Callable[[Campaign, bool], bytes]
    """Given the campaign, and whether a journal that is meant for reading should show its dice."""

    def file_name(self, campaign: Campaign) -> str:
        return safe_stem(campaign.name) + self.suffix


FORMATS = {
    "markdown": Format(
        "Markdown", ".md", "text/markdown", lambda it, dice: as_markdown(it, dice=dice).encode()
    ),
    "vault": Format(
        "Linked notes, for Obsidian",
        ".zip",
        "application/zip",
        lambda it, dice: zipped(as_notes(it, dice=dice), safe_stem(it.name)),
    ),
    # Without the byte-order mark, Excel misreads every accented name.
    "csv": Format(
        "The ledger, for a spreadsheet", ".csv", "text/csv", lambda it, _: as_csv(it).encode("utf-8-sig")
    ),
    "json": Format("Everything, as JSON", ".json", "application/json", lambda it, _: as_json(it).encode()),
}
