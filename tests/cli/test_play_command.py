import os
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

from click.testing import CliRunner

import offtime
from offtime.cli.main import main


def test_it_prints_its_address_and_serves_the_data_folder(tmp_path):
    env = {**os.environ, "OFFTIME_HOME": str(tmp_path), "PYTHONPATH": str(Path(offtime.__file__).parents[1])}
    command = [sys.executable, "-m", "offtime", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as app:
        try:
            address = app.stdout.readline().split("http://")[1].strip("/\n")
            assert address.startswith("127.0.0.1:")
            connection = HTTPConnection(address)
            connection.request("GET", "/")
            assert tmp_path.name in connection.getresponse().read().decode()
        finally:
            app.terminate()


def test_a_missing_or_foreign_file_or_a_port_in_use_is_explained(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear sir", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        for args, cause in [
            ([str(tmp_path / "none.offtime")], "no campaign file"),
            ([str(tmp_path / "letter.txt")], "not an Offtime campaign"),
            (["--port", str(ours.getsockname()[1])], "is in use"),
        ]:
            result = CliRunner().invoke(main, ["play", "--no-browser", *args])
            assert (result.exit_code, cause in result.output) == (1, True), result.output
