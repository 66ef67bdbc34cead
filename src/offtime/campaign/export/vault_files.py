"""Putting the linked notes in a folder or a zip file."""

import io
import zipfile
from hashlib import sha256
from pathlib import Path

from offtime.campaign.writing import write_new, writing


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
                path.unlink(missing_ok=True)
                write_new(path, data)
    return left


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
