"""Builds the wheel, installs it in a scratch environment, and plays from outside the checkout."""

import html
import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.environment import BIN, ROOT

MOST_PAGES = 80
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def install(scratch: Path) -> Path:
    """Returns the installed `offtime`."""
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    (wheel,) = scratch.glob("*.whl")
    home = scratch / "environment"
    venv.create(home, symlinks=os.name != "nt")
    subprocess.run([*PIP, "--python", home, "install", "--no-deps", "--ignore-installed", wheel], check=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
    # Borrow the dependencies. Python reads no .pth file in that folder, so the checkout stays out of sight.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    if missing := _files(ROOT / "src" / "offtime") - _files(packages / "offtime"):
        sys.exit(f"The wheel lacks {', '.join(sorted(missing))}.")
    return home / BIN.name / "offtime"


def _files(folder: Path) -> set[str]:
    found = (path for path in folder.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix() for path in found}


def play(offtime: Path) -> None:
    def run(words: str) -> bytes:
        return subprocess.check_output([offtime, *words.split()], stdin=subprocess.DEVNULL)

    run("new m.offtime --seed 1")
    run("auto m.offtime --weeks 4")
    if len(json.loads(run("export m.offtime --format json"))["weeks"]) != 4:
        sys.exit("The installed program did not play four weeks.")
    if b"<svg" not in run("export m.offtime --format html"):
        sys.exit("The installed program made a book without its map.")


def serve(offtime: Path) -> int:
    """Follows the app's own links from the play screen. Returns how many pages and files it served."""
    command = [offtime, "play", "m.offtime", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://(127\.0\.0\.1:[0-9]+)/\?key=(\w+)", server.stdout.readline())
            if not address:
                sys.exit("The installed program did not start its server.")
            pages = ["/"]
            for page in pages:
                new = [link for link in dict.fromkeys(_links(*address.groups(), page)) if link not in pages]
                pages += new[: MOST_PAGES - len(pages)]
        finally:
            server.terminate()
    if not any(".css" in page for page in pages):
        sys.exit("The installed app served no style sheet.")
    return len(pages)


def _links(host: str, key: str, page: str) -> list[str]:
    connection = HTTPConnection(host, timeout=60)
    connection.request("GET", page, headers={"Cookie": f"offtime-key={key}"})
    response = connection.getresponse()
    text = response.read().decode(errors="replace")
    connection.close()
    if response.status >= 400:
        sys.exit(f"The installed app answered {response.status} for {page}.")
    if location := response.getheader("Location"):
        text = f'href="{location}"'
    return [html.unescape(link) for link in re.findall(r'(?:href|src)="(/[^"#]*)', text)]


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with TemporaryDirectory() as scratch:
        os.environ["OFFTIME_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        os.chdir(scratch)
        try:
            offtime = install(Path(scratch))
            play(offtime)
            print(f"The installed wheel played four weeks and served {serve(offtime)} pages and files.")
        finally:
            os.chdir(ROOT)


if __name__ == "__main__":
    main()
