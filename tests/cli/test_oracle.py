import json

import pytest

from offtime.campaign.campaign import Campaign
from tests.campaigns import exported, offtime

WEATHER = '[tables.weather]\ntitle = "Dockside weather"\ndice = "1D"\nrows = { 1-3 = "Fog", 4-6 = "Sleet" }'


def lines(*words):
    result = offtime("oracle", *words, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_packs_table_is_listed_and_rolled(tmp_path):
    (pack := tmp_path / "own.toml").write_text(WEATHER)
    assert {it["name"]: it["rows"] for it in lines("--rules", pack)}["weather"] == 2
    results = [it["result"] for it in lines("weather", "--rules", pack, "--count", 200, "--seed", 1)]
    assert {*results} == {"Fog", "Sleet"}
    assert 80 < results.count("Fog") < 120


def test_a_seed_repeats_its_results_and_a_title_names_a_table():
    first = lines("person", "--count", 3, "--seed", 5)
    assert (
        first == lines("a stranger", "--count", 3, "--seed", 5) != lines("person", "--count", 3, "--seed", 6)
    )


@pytest.mark.parametrize(
    ("words", "cause"), [(["motiv"], "did you mean motive?"), (["x", "--count", 0], "0")]
)
def test_a_bad_request_is_told_why(words, cause):
    result = offtime("oracle", *words)
    assert (result.exit_code > 0, result.stdout, cause in result.stderr) == (True, "", True)


def test_a_list_is_kept_rolled_in_the_terminal_and_removed(path):
    assert "1-3: Fog" in offtime("rules", "table", path, "Sky", typed="1-3 Fog\n4-6 Sleet").stdout
    assert offtime("rules", "table", path, "sky", typed="- Hail\n").exit_code == 0
    assert lines("sky", "--campaign", path) == [{"name": "sky", "result": "Hail"}]
    with Campaign.open(path) as campaign:
        campaign.aside(None, "oracle.roll")
    assert "Hail" in offtime("terminal", path, typed="1\n\nq\n").stdout
    assert "Sky: Hail." in [line["text"] for line in json.loads(exported(path))["journal"]]
    assert "House rules: none" in offtime("rules", "table", path, "Sky", "--remove").stdout


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_an_export_lists_a_worlds_places(path, format):
    with Campaign.open(path) as campaign:
        campaign.aside(None, "place.edit")
        if campaign.question.id == "place.which":
            campaign.answer(None, "go", {"id": "new"})
        campaign.answer(None, "save", {"name": "the Pit", "description": "a bar", "notes": "Cash only."})
    assert "The Pit, a bar. Cash only." in offtime("export", path, "--format", format).stdout
