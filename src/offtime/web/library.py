"""The campaigns that the app can open: those in the data folder, and one named on the command line."""

import os
import re
import shutil
import sys
import unicodedata
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path

from offtime.campaign.backups import folder_of
from offtime.campaign.file import Spare, companions, open_file
from offtime.campaign.writing import writing
from offtime.model.errors import Refused

SUFFIX = ".offtime"


class Missing(Refused):
    """The campaign that was asked for is not at this slug."""


class Library:
    """A campaign's slug is its file's stem, unless the file is outside the folder."""

    def __init__(self, folder: Path, opened: Path | None = None) -> None:
        self.folder = folder
        self.opened = opened
        self.opened_slug = self._slug_of(opened.resolve()) if opened else ""
        self.spare: Spare | None = None

    def stay_open(self) -> None:
        """Between requests, except on Windows, where the player could then not move or delete the file."""
        self.spare = None if sys.platform == "win32" else Spare()

    def let_go(self) -> None:
        if self.spare:
            self.spare.close()

    def _slug_of(self, path: Path) -> str:
        for slug, kept in self._kept().items():
            if kept.resolve() == path:
                return slug
        # Its whole path counts, so that a tab or bookmark can never reach another file.
        return f"~{_plain(path.stem)}-{sha256(bytes(path)).hexdigest()[:10]}"

    def _kept(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}") if path.is_file()}

    def paths(self) -> dict[str, Path]:
        found = self._kept()
        if self.opened and self.opened.is_file():
            found.setdefault(self.opened_slug, self.opened)
        return found

    def is_outside(self, slug: str) -> bool:
        return slug == self.opened_slug and slug not in self._kept()

    def path(self, slug: str) -> Path:
        # Looked up before it is joined, so that no address can name a file elsewhere.
        with suppress(OSError):
            if (name := slug + SUFFIX) in os.listdir(self.folder) and (self.folder / name).is_file():  # noqa: PTH208
                return self.folder / name
        if self.opened and slug == self.opened_slug and self.opened.is_file():
            return self.opened
        raise Missing(
            "That campaign is not here. It may have been deleted or moved, or not opened this time."
        )

    @property
    def deleted(self) -> "Library":
        """Deleted campaigns wait here, until the player brings them back or is sure."""
        return Library(self.folder / "deleted")

    def take(self, path: Path) -> None:
        """Move a campaign here, with its backups."""
        to = self.free_path(path.stem)
        # Opening it takes back any change that a kill cut short, which needs the journal beside it.
        with suppress(Refused), open_file(path):
            pass
        with writing(to):
            for old, new in zip(companions(path), companions(to), strict=True):
                new.unlink(missing_ok=True)
                with suppress(FileNotFoundError):
                    old.rename(new)
            path.rename(to)
            if folder_of(path).exists():
                folder_of(path).rename(folder_of(to))

    def erase(self, path: Path) -> None:
        with writing(path):
            if folder_of(path).exists():
                shutil.rmtree(folder_of(path))
            for file in (path, *companions(path)):
                file.unlink(missing_ok=True)

    def free_path(self, name: str) -> Path:
        """Where a new campaign of this name can be saved."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise Refused(f"Campaigns cannot be saved in {self.folder}: {error.strerror}.") from None
        stem = _plain(name)
        # Windows keeps these names for devices.
        if re.fullmatch("con|prn|aux|nul|(com|lpt)[0-9]", stem):
            stem += "-campaign"
        paths = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
        with writing(self.folder):
            return next(path for path in paths if not path.exists() and not folder_of(path).exists())


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters.replace("'", "")))[:48] or "campaign"
