import json
from xml.etree.ElementTree import fromstring

from click.testing import CliRunner

from offtime.cli.main import main
from offtime.sectors.read import read_sector
from tests.playing import cluster, new_campaign


def sector(*args):
    return CliRunner().invoke(main, ["sector", *map(str, args)])


def test_show_goes_on_after_an_unusable_file(tmp_path):
    good = tmp_path / "good.sec"
    good.write_bytes(b"Harrow 0101 A788899-C\nA-2 0102 B555555-5\nBroken 0103 A78-C\n")
    result = sector("show", tmp_path / "missing.tab", tmp_path, good, "--json")
    shown = json.loads(result.stdout)
    assert (result.exit_code, shown["file"]) == (1, str(good))
    assert [(it["hex"], it["name"], it["uwp"]) for it in shown["worlds"]] == [
        ("0101", "Harrow", "A788899-C"),
        ("0102", "", "B555555-5"),
    ]
    assert result.stderr.count("Error:") == 2
    assert "Line 3 was left out" in result.stderr


def test_show_tells_scripts_of_bases_and_giants_and_takes_corrections(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_bytes(b"Hex,Name,UWP,Base,Fuel\n0000,Pell,C552366-7,Post,1\n0101,Ombrel,A788877-9,A,0\n")

    def shown(*options):
        it = json.loads(sector("show", file, "--json", *options).stdout)
        facts = [(w["hex"], w["naval_base"], w["scout_base"], w["gas_giant"]) for w in it["worlds"]]
        return facts, len(it["problems"])

    assert shown() == ([("0101", True, True, None)], 3)
    assert shown("--shift", "--column", "Fuel=giants", "--mark", "Post=scout") == (
        [("0101", False, True, True), ("0202", True, True, False)],
        0,
    )
    assert "needs an equals sign" in sector("show", file, "--column", "Fuel").stderr


def test_a_campaign_is_not_made_from_a_grid_that_may_count_from_0(tmp_path):
    file, path = tmp_path / "zero.txt", tmp_path / "c.offtime"
    file.write_bytes(b"Pell 0000 C552366-7\nOmbrel 0101 A788877-9\n")
    new = ["new", str(path), "--sector", str(file)]
    assert ("Add --shift" in CliRunner().invoke(main, new).stderr, path.exists()) == (True, False)
    assert "Pell (0101)" in CliRunner().invoke(main, [*new, "--shift", "--start", "Pell"]).stdout


def test_names_stay_text_in_the_terminal(tmp_path):
    file = tmp_path / "marked.tab"
    file.write_bytes(b"Hex\tName\tUWP\n0101\t[/bold]\x1b]0;x\x07\tA788899-C\n")
    result = sector("show", file)
    assert result.exit_code == 0
    assert "0101  [/bold]]0;x  A788899-C" in result.stdout


def test_a_campaigns_sector_is_exported(tmp_path):
    path = new_campaign(tmp_path / "c.offtime")
    worlds = sorted(cluster()[1:], key=lambda world: world.hex)
    assert read_sector(sector("export", path, "--format", "tab").stdout_bytes, "c.tab").worlds == worlds
    svg = fromstring(sector("export", path, "--format", "svg").stdout_bytes)
    assert [it.get("data-hex") for it in svg if it.get("class") == "world"] == [world.hex for world in worlds]
