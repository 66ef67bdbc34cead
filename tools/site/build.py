"""Laying out a release for a host."""

import hashlib
import json
import sys
from mimetypes import MimeTypes
from pathlib import Path

from tools.environment import ROOT
from tools.site import stages

SHELL = stages.SOURCE / "site" / "files"
STATIC = stages.SOURCE / "web" / "static"
SERVICE_WORKER = "service-worker.js"
BEFORE_THE_SERVICE_WORKER = ("static/base.css", "static/icon.svg", "static/preferences.js")
"""With the shell, these are all that a first visit asks the host for by name."""
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_BUILT_IN = MimeTypes().types_map[True]


def build(folder: Path) -> int:
    """Returns the bytes that a first visit fetches, from a host that compresses nothing."""
    _check_free(folder)
    shell = {it.name: it for it in sorted(SHELL.glob("[!.]*")) if it.name != SERVICE_WORKER}
    static = {f"static/{it.relative_to(STATIC).as_posix()}": it for it in sorted(STATIC.rglob("[!.]*.*"))}
    packed = [it for stage in (stages.runtime(), stages.program()) for it in sorted(stage.glob("*.xz"))]
    python = {f"python/{it.stem}": it.with_suffix("") for it in packed}
    written, files = {}, {}
    for name, file in (shell | static | python).items():
        data = file.read_bytes()
        small = Path(f"{file}.xz").read_bytes() if name in python else stages.compressed(data)
        part = hashlib.sha256(data).hexdigest()
        type = (_BUILT_IN | _TYPES).get(file.suffix, "application/octet-stream")
        files[name] = {"part": part, "type": type, "size": len(small)}
        written[f"parts/{part}.bin"] = small
        if name in shell or name in BEFORE_THE_SERVICE_WORKER:
            written[name] = data
    for name in ("LICENSE", "NOTICE"):
        written[f"{name}.txt"] = (ROOT / name).read_bytes()
    script = stages.decompressor() + "\n" + (SHELL / SERVICE_WORKER).read_text("utf-8")
    release = {"id": hashlib.sha256(repr([files, script]).encode()).hexdigest()[:16], "files": files}
    # Last, so that a folder which is being served never names a part that it lacks.
    written[SERVICE_WORKER] = f"const RELEASE = {json.dumps(release)};\n{script}".encode()
    _write(folder, written)
    return sum(map(len, written.values()))


def _check_free(folder: Path) -> None:
    if folder.is_file():
        sys.exit(f"{folder} is a file. Name a folder.")
    is_ours = any(folder.glob(f"parts/{'[0-9a-f]' * 64}.bin"))
    if any(folder.glob("[!.]*")) and not is_ours:
        sys.exit(f"{folder} holds other files. Name a new or empty folder, or an earlier build.")


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        for old in folder.glob("parts/*.bin"):
            if f"parts/{old.name}" not in files:
                old.unlink()
    except OSError as error:
        sys.exit(f"{folder} cannot be written: {error.strerror}.")
