"""The campaigns that the app can open: those in the data folder, and one named on the command line."""

import re
import shutil
import unicodedata
from itertools import count
from pathlib import Path

from offtime.campaign.backups import folder_of
from offtime.campaign.writing import writing
from offtime.model.errors import Refused

SUFFIX = ".offtime"
OPENED = "~"
"""The slug of the file named on the command line. Any other campaign's slug is its file's stem."""


class Missing(Refused):
    """No campaign has this slug."""


class Library:
    def __init__(self, folder: Path, opened: Path | None = None) -> None:
        self.folder = folder
        self.opened = opened

    def paths(self) -> dict[str, Path]:
        found = {path.stem: path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()}
        if self.opened and self.opened.is_file():
            found = {slug: path for slug, path in found.items() if path.resolve() != self.opened.resolve()}
            found[OPENED] = self.opened
        return found

    def path(self, slug: str) -> Path:
        # Looked up, never joined, so that no address can name a file elsewhere.
        if path := self.paths().get(slug):
            return path
        raise Missing("That campaign is not here. It may have been deleted, or its file moved.")

    @property
    def deleted(self) -> "Library":
        """Deleted campaigns wait here, until the player brings them back or is sure."""
        return Library(self.folder / "deleted")

    def take(self, path: Path) -> None:
        """Move a campaign here, with its backups."""
        to = self.free_path(path.stem)
        with writing(to):
            path.rename(to)
            if folder_of(path).exists():
                folder_of(path).rename(folder_of(to))

    def erase(self, slug: str) -> None:
        path = self.path(slug)
        with writing(path):
            if folder_of(path).exists():
                shutil.rmtree(folder_of(path))
            path.unlink()

    def free_path(self, name: str) -> Path:
        """Where a new campaign of this name can be saved."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refused(f"Campaigns cannot be saved in {self.folder}: {error.strerror}.") from None
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:48] or "campaign"
        # Windows keeps these names for devices.
        if re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", stem):
            stem += "-campaign"
        paths = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        return next(path for path in paths if not path.exists() and not folder_of(path).exists())
