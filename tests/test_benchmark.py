import pytest

from offtime.web.app import create_app
from tools.benchmark import inside
from tools.benchmark.addresses import pages_of
from tools.benchmark.commands import check_covered


def test_it_can_time_every_page(tmp_path, capsys):
    inside.routes()
    pages = [*pages_of(capsys.readouterr().out.splitlines())]
    assert len(pages) >= len(create_app(tmp_path).config["ENDPOINTS"])
    with pytest.raises(SystemExit, match="needs an example"):
        [*pages_of(["/c/<campaign>/tides/<moon>"])]


def test_it_can_time_every_command(capsys):
    inside.commands()
    names = capsys.readouterr().out.splitlines()
    assert "rules switch" in names
    check_covered(names)
    with pytest.raises(SystemExit, match="needs an example"):
        check_covered(["rules burn"])
