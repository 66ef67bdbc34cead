import re

import pytest
from click.testing import CliRunner

from offtime.cli.main import main
from tests.playing import new_campaign


def prep(*args):
    return CliRunner().invoke(main, ["prep", *map(str, args)])


def test_a_campaign_s_weeks_show_their_truths_and_leave_its_file_alone(tmp_path):
    file = new_campaign(tmp_path / "a.offtime")
    before = file.read_bytes()
    result = prep(file, "--weeks", 12, "--hex", "harrow", "--seed", 1)
    assert result.stdout.startswith("Harrow (1909) C566643-8")
    assert result.stdout.count("\nWEEK ") == 12
    assert "| Scene 2: " in result.stdout
    assert "| The truth: True (" in result.stdout
    assert file.read_bytes() == before
    assert prep(file, "--weeks", 12, "--hex", "1909", "--seed", 1).stdout == result.stdout


def test_the_sheet_has_local_powers_figures_for_beasts_and_no_bare_title():
    sheet = prep("--uwp", "B867865-9", "--weeks", 52, "--seed", 2).stdout
    assert sheet.partition("LOCAL POWERS")[2].partition("WEEK 1")[0].count("Face: ") >= 3
    happenings = [" ".join(it.split()) for it in sheet.split("\n\n")]
    beasts = [it for it in happenings if "he breed " in it]
    assert beasts
    assert all(" kg; hits " in it for it in beasts)
    assert not [it for it in happenings if re.fullmatch(r"\[Event\] Event \d+: [^.]*\.", it)]
    assert "one traveller" in " ".join(happenings)


def test_a_uwp_needs_no_campaign():
    assert " E200000-0. " in prep("--uwp", "e200000-0", "--weeks", 8, "--seed", 2).stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--uwp", "A78"], "is not a UWP"),
        (["--weeks", 53], "1<=x<=52"),
        (["a.offtime", "--uwp", "A788899-C"], "only one"),
        (["--sector", "missing.tab"], "cannot be read"),
    ],
)
def test_bad_input_names_its_cause(args, cause):
    result = prep(*args)
    assert result.exit_code
    assert cause in result.stderr
