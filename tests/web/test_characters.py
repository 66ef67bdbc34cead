import json
import re
from io import BytesIO

import pytest

from offtime.model.settings import Settings
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.json_shape import character_json


def saved(careers=("army",), terms=0, **changes):
    who = roll_character(1, Settings(), careers, terms=terms, living=True)
    return json.dumps(character_json(who) | changes).encode()


def upload(client, url, data):
    form = {"character": (BytesIO(data), "who.json")}
    return client.post(url + "characters", data=form, headers={"Origin": "http://localhost"})


def test_a_character_goes_in_and_comes_out_the_same(client, new_campaign):
    url, data = new_campaign(party=0).url, saved(name="<b>Ada</b>")
    assert upload(client, url, data).status_code == 303
    assert "&lt;b&gt;Ada" in client.get(url + "character/c1").text
    back = client.get(url + "character/c1/download.json").json
    assert {key: back[key] for key in ("careers", "skills", "cash")}.items() <= json.loads(data).items()
    assert "<b>Ada</b>" in client.get(url + "character/c1/download.txt").text


def test_year_by_year_runs_from_home_to_ageing_with_each_total(client, new_campaign):
    url = new_campaign(party=0).url
    upload(client, url, saved(terms=4))
    years = client.get(url + "character/c1").text.partition("Year by year")[2]
    assert years.index("Came of age") < years.index("Initial Training") < years.index("Ageing")
    assert len(re.findall(r'class="total">= [−0-9]+<', years)) == years.count('class="dice"') > 10


def test_the_dead_cannot_join(client, new_campaign):
    assert "is dead" in upload(client, new_campaign().url, saved(alive=False)).text


def test_the_calculator(client, new_campaign):
    url = new_campaign().url + "skill-levels"
    assert "<h2>1½ levels</h2>" in client.get(url + "?term=1&target=5&dice=3+4").text
    assert "not a school" in client.get(url + "?term=1&school=9").text


def test_the_calculator_needs_no_campaign(client):
    assert 'href="/skill-levels"' in client.get("/").text
    assert "<h2>1½ levels</h2>" in client.get("/skill-levels?term=1&target=5&dice=3+4").text


@pytest.mark.thorough
def test_the_timeline_grows_while_a_career_is_played(page, new_campaign, axe):
    page.goto(new_campaign(party=0).url)
    years = page.locator("#panel-service-record .posting")
    for _ in range(60):
        if years.count() >= 2:
            break
        turn = page.locator("#question").get_attribute("data-turn")
        page.locator("#question button[name=option]").first.click()
        page.wait_for_selector(f'#question:not([data-turn="{turn}"])')
    assert years.count() >= 2
    axe(page)


def test_a_long_career_prints_on_one_page(page, client, new_campaign, axe):
    url = new_campaign(party=0).url
    upload(client, url, saved(["marines", "army"], terms=4))
    page.goto(url + "character/c1")
    axe(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
