import pytest

from offtime.campaign.known_cast import is_a_bit_player
from offtime.model.calendar import read_date
from offtime.model.person import Circle, Face, Memory, Person
from offtime.model.story import Cast, Lately, Story
from tests.playing import cluster

TODAY = read_date("002-1105")
MARKUP = "<b>Ida</b> Quill"


@pytest.fixture
def url(new_campaign):
    ida = Person(id="x1", name=MARKUP, pronoun="she", role="judge", home="1910", attitudes={"c1": -2})
    ida.memories.append(Memory(TODAY, "1910", -2, "the witness had yawned"))
    job = {"kind": "errand", "person": "x1", "cast": Cast(words={"truth": "a hidden truth"})}
    job["named"] = [ida.key]
    threads = [
        Story(id="x2", text="Find the cat", hex="1910", **job),
        Story(id="x3", text="Return the cat", hex="1909", due=TODAY + 19, **job),
        Story(id="x4", text="Bury the cat", hex="1909", due=TODAY + 200, **job),
    ]
    return new_campaign(entities=[*cluster(), ida, *threads]).url


def test_pages_escape_names_and_keep_hidden_truths(client, url):
    pages = {it: client.get(url + it).text for it in ("", "cast", "person/x1", "threads", "thread/x2")}
    assert not [it for it, html in pages.items() if MARKUP in html or "a hidden truth" in html]
    assert "The witness had yawned" in pages["person/x1"]
    assert "&lt;b&gt;Ida" in pages["thread/x2"]
    assert client.get(url + "person/nobody").status_code == 404


def test_the_panel_shows_what_is_open_here_and_due_soon(client, url):
    html = client.get(url).text.partition('id="panel-threads"')[2].partition("</section>")[0]
    assert [text in html for text in ("Find the cat", "19 days left", "Bury the cat")] == [True, True, False]


@pytest.mark.parametrize(
    ("query", "listed"),
    [
        ("view=foes", True),
        ("view=friends", False),
        ("q=JUDGE+quill", True),
        ("q=zzz", False),
        ("page=x", True),
    ],
)
def test_the_cast_can_be_narrowed(client, url, query, listed):
    assert ("Ida" in client.get(f"{url}cast?{query}").text) == listed


@pytest.mark.thorough
def test_a_thread_is_dropped_from_its_page(page, url, axe):
    page.goto(url + "cast")
    axe(page)
    page.get_by_role("link", name=MARKUP).click()
    page.get_by_role("link", name="Find the cat").click()
    page.get_by_role("button", name="Edit, close or drop").click()
    page.get_by_role("button", name="Drop it").click()
    page.get_by_text("One matter was dropped").wait_for()
    page.goto(url + "threads")
    assert not page.get_by_role("link", name="Find the cat").is_visible()
    axe(page)


def test_bit_players_are_folded_away_unless_they_are_sought(client, new_campaign):
    usual = {"pronoun": "she", "role": "clerk", "home": "1910"}
    people = [Person(id=f"x{n}", name=f"Ann Met{n}", meetings=n, **usual) for n in (1, 2)]
    url = new_campaign(entities=[*cluster(), *people]).url
    shown, _, folded = client.get(url + "cast").text.partition('id="bit-players"')
    assert ("Met1" in shown, "Met2" in shown, "Met1" in folded) == (False, True, True)
    assert "bit-players" not in client.get(url + "cast?q=Met1").text


def test_a_companion_is_shown_as_travelling(client, new_campaign):
    bix = Person(id="x1", name="Bix Quux", pronoun="he", role="cook", home="1909", invented=True)
    circle = Circle(faces={"x1": Face("cook", "1910", TODAY, 0, TODAY + 300, invented=True)})
    url = new_campaign(entities=[*cluster(), bix, circle, Lately(travelling=["x1"])]).url
    assert all("Travelling with the party" in client.get(url + it).text for it in ("cast", "person/x1"))


def test_a_reconciled_enemy_is_no_bit_player():
    person = Person(id="p1", name="Altair Hardburn", pronoun="he", role="dealer", home="1910")
    assert is_a_bit_player(person, ())
    person.memories = [Memory(day=1, hex="1910", change=change, why="it was so") for change in (-2, 2)]
    assert not is_a_bit_player(person, ())
