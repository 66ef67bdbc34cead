"""Runs inside Pyodide, and turns /source into the bundles in /target. In the browser, all is under /app."""

import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

SOURCE, TARGET, APP = Path("/source"), Path("/target"), Path("/app")
UNUSED_LIBRARY = ("_pyrepl/", "multiprocessing/", "unittest/", "xmlrpc/", "pdb.", "pydoc.", "doctest.")
UNUSED_PACKAGES = ("bin/", "pydantic/v1/", "pydantic/mypy.", "werkzeug/debug/shared/")
UNUSED_PROGRAM = ("cli/", "site/files/", "__main__.")


def compiled(name: str, data: bytes, optimize: int) -> tuple[str, bytes]:
    """A module becomes bytecode with no source beside it. Any other file stays as it is."""
    if not name.endswith(".py"):
        return name, data
    code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def files_in(folder: Path) -> dict[str, Path]:
    return {it.relative_to(folder).as_posix(): it for it in sorted(folder.rglob("*")) if it.is_file()}


def bundle(name: str, files: dict[str, bytes]) -> None:
    """As unpack.js reads it."""
    index = json.dumps([(f"{APP}/{path}", len(data)) for path, data in files.items()])
    (TARGET / name).write_bytes(b"".join([index.encode(), b"\n", *files.values()]))


def _is_needed(name: str) -> bool:
    if name.endswith(".so"):
        return "emscripten" in name
    if ".dist-info/" in name:
        # Licences must go with the code, and some packages look up their own version.
        return not name.endswith(("RECORD", ".json"))
    return not name.startswith(UNUSED_PACKAGES) and not name.endswith((".pyi", ".c"))


def runtime() -> None:
    library = next(it for it in sys.path if it.endswith(".zip"))
    with ZipFile(library) as old, ZipFile(TARGET / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            if not name.startswith(UNUSED_LIBRARY):
                # Pyodide reads its own docstrings.
                path, data = compiled(name, old.read(name), 0 if "pyodide" in name else 2)
                new.writestr(ZipInfo(path), data)
    needed = {name: it for name, it in files_in(SOURCE).items() if _is_needed(name)}
    bundle("packages.bundle", dict(compiled(name, it.read_bytes(), 2) for name, it in needed.items()))


def program() -> None:
    theirs = files_in(APP)
    for name, file in files_in(SOURCE).items():
        if not name.startswith(UNUSED_PROGRAM) and "__pycache__" not in name:
            path, data = compiled(f"offtime/{name}", file.read_bytes(), 0)
            (APP / path).parent.mkdir(parents=True, exist_ok=True)
            (APP / path).write_bytes(data)
    (APP / "templates").mkdir()
    sys.dont_write_bytecode = False
    sys.path.insert(0, str(APP))

    from offtime.rulebook.files import parse_all
    from offtime.site.bridge import Bridge

    parse_all()
    Bridge("/campaigns", "/app/templates").compile_templates()
    bundle(
        "offtime.bundle", {name: it.read_bytes() for name, it in files_in(APP).items() if name not in theirs}
    )
