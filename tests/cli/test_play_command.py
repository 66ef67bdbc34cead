import socket
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from click.testing import CliRunner

from offtime.cli.main import main
from tests.serving import playing


def test_a_client_that_keeps_cookies_gets_from_the_printed_address_to_the_play_screen(path, tmp_path):
    client = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with playing(tmp_path, path, "--port", 0, "--no-browser") as address:
        assert address.startswith("http://127.0.0.1:")
        with client.open(address) as page:
            assert b'id="question"' in page.read()
        with client.open(address.partition("?")[0] + "campaigns") as page:
            assert tmp_path.name in page.read().decode()


def test_a_missing_or_foreign_file_or_a_port_in_use_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / "letter.txt").write_text("Dear sir", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        for args, cause in [
            ([str(tmp_path / "none.offtime")], "no campaign file"),
            ([str(tmp_path / "letter.txt")], "not an Offtime campaign"),
            (["--port", str(ours.getsockname()[1])], "is in use"),
        ]:
            result = CliRunner().invoke(main, ["play", "--no-browser", *args])
            assert (result.exit_code, cause in result.output) == (1, True), result.output
