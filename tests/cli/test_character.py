import json
import re
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

from offtime.campaign.campaign import Campaign
from offtime.cli import characters
from offtime.cli.main import main
from offtime.rules.core.party import party
from tests.playing import new_campaign


def run(*args, **options):
    return CliRunner().invoke(main, [str(arg) for arg in args], **options)


def test_any_number_of_workers_gives_the_same_characters(monkeypatch):
    monkeypatch.setattr(characters, "BATCH", 2)
    one, two = (run("character", "--count", 14, "--seed", 3, "--json", "--workers", n).stdout for n in (1, 2))
    assert one == two
    assert [json.loads(line)["id"] for line in one.splitlines()] == [f"c{n}" for n in range(1, 15)]


def test_no_pool_is_larger_than_windows_allows(monkeypatch):
    def pool(workers, **_):
        sizes.append(workers)
        return ThreadPoolExecutor(1)

    sizes = []
    monkeypatch.setattr(characters, "BATCH", 1)
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    assert run("character", "--count", 3, "--workers", 64).exit_code == 0
    assert sizes == [61]


def test_a_switch_reaches_the_rules():
    who = json.loads(run("character", "--seed", 1, "--json", "--switch", "classic-skills").stdout)
    assert {year["skill_throw"] for year in who["careers"][0]["years"]} == {None}


def test_terms_out_of_reach_get_a_message():
    result = run("character", "--terms", 20)
    assert result.exit_code == 1 and "natural 12" in result.stderr and not result.stdout


def test_skill_levels():
    throw = json.loads(run("skill-levels", "--term", 1, "--target", 5, "--dice", "3,4", "--json").stdout)
    assert (throw["dice"], [dm["value"] for dm in throw["dms"]], throw["levels"]) == ([3, 4], [1, 2], 1.5)


def test_a_character_played_by_hand_joins_a_campaign_in_place_of_its_first_question(tmp_path):
    saved, file = tmp_path / "ada.json", new_campaign(tmp_path / "a.offtime", party=0)
    answers = "1\nWrong\n1\nu\n1\nAda Quill\n3\np\nr\n1\n"
    played = run("character", "--interactive", "--seed", 1, "--save", saved, input=answers)
    assert played.exit_code == 0 and re.search(
        "Ada Quill (grew up|was born|was raised|came from)", played.stdout
    )
    assert "has joined" in run("join", file, saved).stdout
    with Campaign.open(file) as campaign:
        (who,) = party(campaign.look())
        assert (who.name, who.pronoun, campaign.question.id) == ("Ada Quill", "they", "goal.choose")
        assert campaign.look().ledger.balance(who) == json.loads(saved.read_text(encoding="utf-8"))["cash"]
