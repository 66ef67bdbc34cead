"""`character --read`, `join` and the terminal, on a player's own sheet."""

import json

import pytest
from click.testing import CliRunner

from offtime.cli.main import main
from tests.playing import new_campaign
from tests.sheets import MARINE


def run(*args, **options):
    return CliRunner().invoke(main, [str(arg) for arg in args], **options)


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "ana.txt"
    path.write_text(MARINE, encoding="utf-16")
    return path


@pytest.fixture
def file(tmp_path):
    return new_campaign(tmp_path / "a.offtime", party=0)


def party_of(file):
    return json.loads(run("export", file, "--format", "json").stdout)["party"]


def test_read_gives_one_character_with_remarks(sheet):
    who = json.loads(run("character", "--read", sheet, "--json").stdout)
    assert (who["name"], who["upp"], who["cash"], who["careers"][0]["rank"]) == (
        "Ana Voss",
        "9A9877",
        20_000,
        "Captain",
    )
    assert [(it["what"], it["quantity"]) for it in who["kit"]] == [
        ("automatic_pistol", 1),
        ("high_passage", 2),
        ("", 1),
    ]
    assert "“Auto Pistol-2” → Pistol-2." in who["remarks"]
    assert "- “Auto Pistol-2” → Pistol-2." in run("character", "--read", "-", input=MARINE).stdout


@pytest.mark.parametrize("form", [["--json"], []])
def test_what_read_prints_reads_back_the_same(sheet, form):
    def without_remarks(result):
        return json.loads(result.stdout) | {"remarks": [], "notes": ""}

    printed = run("character", "--read", sheet, *form).stdout
    again = run("character", "--read", "-", "--json", input=printed)
    assert without_remarks(again) == without_remarks(run("character", "--read", sheet, "--json"))


def test_join_takes_the_same_file_and_says_what_it_chose(file, sheet):
    said = run("join", file, sheet).stdout
    assert "Ana Voss has joined" in said and "“Vehicle-1” → Grav Craft-1. It could be any one of" in said
    assert (
        party_of(file)[0]["skills"]
        == json.loads(run("character", "--read", sheet, "--json").stdout)["skills"]
    )


def test_join_can_ask_about_every_doubt(file, sheet):
    assert run("join", file, sheet, "--ask", input="3\n\n\n\n\n").exit_code == 1
    assert not party_of(file)
    run("join", file, sheet, "--ask", input="1\n1\nWatercraft-1\n2\n\n")
    (who,) = party_of(file)
    assert (who["pronoun"], who["skills"]["Watercraft"], "Basket Weaving" in who["skills"]) == (
        "she",
        1,
        False,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Jo Marsh\nRifle-1", "no UPP"),
        ("Jo Marsh\nUPP: 7A86", "“7A86” is not a UPP"),
        ("† Jo 777777", "is dead"),
    ],
)
def test_join_refuses_what_it_would_have_to_make_up(file, text, cause):
    before, result = file.read_bytes(), run("join", file, "-", input=text)
    assert (result.exit_code, result.stdout, file.read_bytes()) == (1, "", before)
    assert cause in result.stderr


def test_a_stat_block_can_be_pasted_at_the_terminal(file):
    block = MARINE.replace("\n\n", "\n")
    shown = run("terminal", file, input=f"2\n{block}\n1\n\n\n\n\nq\n").stdout
    assert "On the sheet" in shown and "It is not on the price list." in shown
    assert [it["what"] for it in party_of(file)[0]["kit"]] == ["automatic_pistol", "high_passage", ""]
