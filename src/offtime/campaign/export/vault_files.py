"""Putting the linked notes in a folder or a zip file."""

import io
import zipfile
from hashlib import sha256
from pathlib import Path

from offtime.campaign.writing import PART, writing


def write_vault(notes: dict[str, str], folder: Path) -> list[str]:
    """Refreshes only notes that an export wrote and nobody has changed. Returns the others' paths."""
    left = []
    with writing(folder):
        folder.mkdir(exist_ok=True)
        root = folder.resolve()
        for name, text in notes.items():
            path, data = root / name, _sealed(text.encode())
            # A link in the folder could lead anywhere.
            if path.resolve() != path or (path.exists() and not _is_untouched(path)):
                left.append(name)
            elif not path.exists() or path.read_bytes() != data:
                path.parent.mkdir(exist_ok=True)
                _refresh(path, data, root / PART)
    return left


def _refresh(path: Path, data: bytes, part: Path) -> None:
    """A note that was cut short would pass for one that the player had changed, and stay so."""
    try:
        part.unlink(missing_ok=True)
        part.write_bytes(data)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def zipped(notes: dict[str, str], folder: str) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in notes.items():
            archive.writestr(f"{folder}/{name}", _sealed(text.encode()))
    return out.getvalue()


def _sealed(body: bytes) -> bytes:
    """Its front matter holds a checksum of the rest, which any edit breaks."""
    return f'---\nofftime: "{sha256(body).hexdigest()[:16]}"\n---\n'.encode() + body


def _is_untouched(path: Path) -> bool:
    if not path.is_file():
        return False
    # Git and some editors change line ends without being asked.
    data = path.read_bytes().replace(b"\r\n", b"\n")
    return data == _sealed(data.split(b"\n", 3)[-1])
