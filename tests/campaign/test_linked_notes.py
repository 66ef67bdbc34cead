import json

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.importing import import_campaign
from offtime.engine.entities import row_of
from offtime.model.errors import Refused
from offtime.model.naming import split_at
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.records import Entry, Mention
from offtime.model.ship import Ship
from offtime.model.story import Lately
from offtime.model.thread import Thread
from offtime.rules.core.circle import faces
from offtime.rules.overrides.noted import heard, make
from offtime.rules.ship.crew import applicant, sign_on
from tests.campaigns import played_campaign, tamper
from tests.playing import Game
from tests.released import entities, released


def named(campaign, text, **how):
    return [it.name for it in campaign.names.links(text, **how)]


def person(campaign, name):
    return next((it for it in campaign.look().all(Person) if it.name == name), None)


def last_note(campaign):
    return campaign.journal.search(kind="note")[-1]


def write(campaign, text, *about):
    now = campaign.look().now
    mentions = tuple(Mention(it.key, it.name) for it in about)
    campaign.history.add_records([Entry(now.day, now.hex, "event", text, mentions=mentions)])
    return campaign.journal.end()


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("Ysolde Varr", Person, "Ysolde Varr"),
        ("Ysolde Varr, a fence", Person, "Ysolde Varr"),
        ("Ysolde Varr|the fence", Person, "Ysolde Varr"),
        ("person: old zed", Person, "Old zed"),
        ("the Brass Eel, a bar", Place, "the Brass Eel"),
        ("Cinder Docks", Place, "Cinder Docks"),
        ("Bay 19", Place, "Bay 19"),
        ("Place: Ysolde Varr", Place, "Ysolde Varr"),
        ("who paid the pilot?", Thread, "Who paid the pilot?"),
        ("Find the lost manifest", Thread, "Find the lost manifest"),
        ("thread: Operation Nightjar", Thread, "Operation Nightjar"),
    ],
)
def test_brackets_make_one_thing_once_and_no_turn(campaign, typed, kind, name):
    turn, before = campaign.turn, {it.key for it in campaign.look().all(kind)}
    campaign.note(f"It began with [[{typed}]], and again [[{typed}]].")
    campaign.note(f"[[{typed}]]")
    (made,) = (it for it in campaign.look().all(kind) if it.key not in before)
    assert (getattr(made, "name", None) or made.text, campaign.turn) == (name, turn)
    assert len(campaign.journal.search(about=made.key)) == 2
    assert campaign.news() == [f"New in the story: {kind.KIND} “{name}”."]


def test_code_and_markdown_links_make_nothing(campaign):
    campaign.note(
        "`[[Ann Code]]` [[Ann Link]](https://example.org) \\[[Ann Raw]] [[1]]\n```\n[[Ann Fence]]\n```"
    )
    assert campaign.news() == []


def test_too_much_is_refused_whole(campaign):
    for text in (
        " ".join(f"[[thread: matter {n}]]" for n in range(51)),
        f"[[Ann Lee]] [[person: {'a' * 61}]]",
    ):
        with pytest.raises(Refused, match="at most"):
            campaign.note(text)
    assert not campaign.journal.search(kind="note")
    assert not person(campaign, "Ann Lee")


def test_which_words_are_a_name(campaign):
    campaign.note("[[Ysolde Varr]], [[Will O’Dare]] and [[the Brass Eel]]")
    varr = ["Ysolde Varr"]
    for text in (
        "Ysolde’s gun",
        "_Ysolde_",
        "ysolde  varr",
        "We met Captain Varr.",
        "Then Varr left",
        "YSOLDE!",
    ):
        assert named(campaign, text) == varr, text
    for text in (
        "we will go",
        "Ysolde Quux",
        "We met Tom Varr.",
        "Ysoldes",
        "`Ysolde`",
        "https://a.org/Ysolde",
    ):
        assert named(campaign, text) == [], text
    assert named(campaign, "Will O'Dare at The Brass Eel") == ["Will O’Dare", "the Brass Eel"]
    assert named(campaign, f"Back on {campaign.look().world.name}.") == [campaign.look().world.name]


def test_completion_offers_whoever_was_last_heard_of_however_many_came_later(campaign, monkeypatch):
    monkeypatch.setattr("offtime.campaign.names.MOST_WEIGHED", 2)
    campaign.note("[[Ysolde Varr]], [[Ysolde Quux]] and [[Ysolde Zorn]]")
    write(campaign, "Time passed.")
    write(campaign, "Ysolde paid.", person(campaign, "Ysolde Varr"))
    assert campaign.names.beginning("Yso")[0][1] == "Ysolde Varr"


def test_a_first_name_is_whoever_was_last_heard_of_then(campaign):
    campaign.note("[[Ysolde Varr]] and [[Ysolde Quux]]")
    write(campaign, "Time passed.")
    first = write(campaign, "Ysolde paid.", person(campaign, "Ysolde Varr"))
    second = write(campaign, "Ysolde lied.", person(campaign, "Ysolde Quux"))
    assert named(campaign, "Ysolde", place=first) == ["Ysolde Varr"]
    assert named(campaign, "Ysolde", place=second) == ["Ysolde Quux"]
    assert named(campaign, "Ysolde Varr came. Ysolde sat.", place=second) == ["Ysolde Varr"] * 2
    found = [it.entry.text for it in campaign.journal.search("ysolde varr")]
    assert found == ["[[Ysolde Varr]] and [[Ysolde Quux]]", "Ysolde paid."]
    assert [it.entry.text for it in campaign.journal.search("paid Ysolde Varr")] == ["Ysolde paid."]
    assert not campaign.journal.search("Ysolde Varr lied")


def test_undo_keeps_whom_a_note_made_and_the_note_keeps_redo(campaign):
    campaign.auto_weeks(3)
    ahead = campaign.turn
    campaign.undo()
    campaign.note("[[Ysolde Varr]] asked [[who paid the pilot]]")
    made = person(campaign, "Ysolde Varr")
    campaign.redo()
    assert campaign.turn == ahead
    for _ in range(3):
        campaign.undo()
    campaign.auto_weeks(1)
    assert person(campaign, "Ysolde Varr").id == made.id
    assert named(campaign, last_note(campaign).entry.text) == ["Ysolde Varr", "Who paid the pilot"]
    assert faces(campaign.look())[made.id].seen <= campaign.look().now.day


def test_the_game_keeps_in_mind_those_in_the_latest_notes(campaign):
    campaign.note("[[Ysolde Varr]] and [[Tam Quux]]")
    campaign.note("Ysolde again.")
    campaign.auto_weeks(1)
    assert campaign.look().get(Lately).written == [
        person(campaign, it).id for it in ("Tam Quux", "Ysolde Varr")
    ]
    campaign.delete_note(campaign.journal.search("Tam Quux", kind="note")[0].note)
    campaign.auto_weeks(1)
    assert campaign.look().get(Lately).written == [person(campaign, "Ysolde Varr").id]


def test_mending_a_slip_takes_back_what_it_made_until_play_goes_on(campaign):
    campaign.note("[[Ysolde Var]] came. Ysolde sat.")
    note = last_note(campaign).note
    campaign.edit_note(note, "[[Ysolde Varr]] came. Ysolde sat.")
    assert not person(campaign, "Ysolde Var")
    campaign.delete_note(note)
    assert not person(campaign, "Ysolde Varr")
    campaign.bring_back_note(note)
    campaign.auto_weeks(1)
    campaign.delete_note(note)
    assert person(campaign, "Ysolde Varr")


def test_a_note_keeps_its_link_through_a_renaming(campaign):
    campaign.note("[[Ysolde Varr]]")
    campaign.aside(None, "edit.person", {"id": person(campaign, "Ysolde Varr").id})
    campaign.answer(None, "save", {"name": "Zenna Quux"})
    assert campaign.journal.search(about=person(campaign, "Zenna Quux").key, kind="note")
    assert not campaign.names.beginning("Ysol")
    campaign.undo()
    assert [name for _, name in campaign.names.beginning("Ysol")] == ["Ysolde Varr"]


def test_a_line_becomes_a_thread_with_its_person(campaign):
    campaign.note("[[Ysolde Varr]] owes us an answer.")
    campaign.make_thread(None, last_note(campaign))
    campaign.answer(None, campaign.question.default)
    (thread,) = (it for it in campaign.look().all(Thread) if it.kind == "own")
    assert (thread.text, thread.person) == (
        "Ysolde Varr owes us an answer.",
        person(campaign, "Ysolde Varr").id,
    )


def test_an_import_links_and_plays_on_alike(campaign, tmp_path):
    campaign.note("[[Ysolde Varr]] came.")
    import_campaign(as_json(campaign).encode(), "a.json", tmp_path / "copy.offtime")
    with Campaign.open(tmp_path / "copy.offtime") as copy:
        for it in (campaign, copy):
            it.note("Ysolde met [[Tam Quux]].")
            it.auto_weeks(3)
        assert json.loads(as_json(copy))["journal"] == json.loads(as_json(campaign))["journal"]
        assert named(copy, "Ysolde met Tam.") == ["Ysolde Varr", "Tam Quux"]


def test_a_vault_lists_the_week_on_the_page_of_whom_a_note_names(campaign):
    campaign.note("[[person: Ysolde Varr]] came.")
    notes = as_notes(campaign)
    assert "In the journal" in notes["Cast/Ysolde Varr.md"]
    assert any("Ysolde Varr came." in it for it in notes.values())


def test_someone_whom_a_story_has_yet_to_name_is_not_given_away(campaign):
    hidden = Person(id="p999", name="Ysolde Varr", pronoun="she", role="spy", home=campaign.look().now.hex)
    campaign.history.add_changes({hidden.key: row_of(hidden)})
    assert (campaign.names.beginning("Ysol"), named(campaign, "Ysolde Varr")) == ([], [])
    write(campaign, "It was Ysolde Varr.", hidden)
    assert campaign.names.beginning("Ysol") == [(hidden.key, hidden.name)]


def test_crew_who_are_written_of_do_not_turn_up_ashore(tmp_path):
    with Campaign.open(played_campaign(tmp_path / "s.offtime", ship="scout")) as campaign:
        table = campaign.look()
        sign_on(table, table.get(Ship), hand := applicant(table, "engineer"), "engineer", 1)
        heard.rule(table, people=[hand.id])
        assert hand.id not in faces(table)


def test_the_notes_of_an_upgraded_campaign_link(tmp_path):
    old = released("staged.offtime", tmp_path)
    who = next(iter(entities(old, "person").values()))
    tamper(old, f"INSERT INTO notes VALUES (NULL, 0, 0, '', 'Long before {who['name']}.')")
    with Campaign.open(old) as campaign:
        found = campaign.journal.search(about=f"person:{who['id']}", kind="note")
        assert found[0].entry.text == f"Long before {who['name']}."


@pytest.mark.parametrize(
    ("typed", "role", "pronoun"),
    [
        ("Tam Quux, a corporal", "corporal", "they"),
        ("Tam Quux, a travelling gunsmith, very sorry", "travelling gunsmith", "they"),
        ("Tam Quux, the harbourmaster who took the bribe", "harbourmaster", "they"),
        ("Mother Quux, an abbess", "abbess", "she"),
        ("Aunt Quux, a retired pirate", "retired pirate", "she"),
        ("Sergeant Quux", "sergeant", "they"),
        ("Sergeant Quux, she/her", "sergeant", "she"),
        ("Tam Quux, a fitter, he", "fitter", "he"),
        ("Tam Quux, he, a fitter", "fitter", "he"),
        ("Mother Quux, an abbess, they", "abbess", "they"),
        ("Tam Quux, a fitter, he said", "fitter", "they"),
    ],
)
def test_a_new_person_is_what_the_note_says(campaign, typed, role, pronoun):
    campaign.note(f"[[{typed}]]")
    made = person(campaign, typed.partition(",")[0])
    assert (made.role, made.pronoun, made.alive) == (role, pronoun, True)


def test_a_note_can_name_the_dead_who_do_not_come_back(campaign):
    campaign.note("[[Tam Quux, a corporal, dead]] and [[Ysolde Varr, a dead shot]]")
    campaign.auto_weeks(1)
    tam, ysolde = person(campaign, "Tam Quux"), person(campaign, "Ysolde Varr")
    assert (tam.alive, tam.id in faces(campaign.look())) == (False, False)
    assert (ysolde.alive, ysolde.id in faces(campaign.look())) == (True, True)
    assert campaign.journal.search(about=tam.key, kind="note")


def days_in_the_story(seed, written):
    """Of each of two strangers who are alike, when those at the indexes `written` are in the notes."""
    game = Game(seed=seed, cash=50_000)
    with game.arranging() as table:
        twins = [make(table, "person", f"{it} Quux, a broker") for it in ("Ysolde", "Zenna")]
    game.run("note.heard", people=[twins[n].id for n in written]).auto_weeks(12)
    seen = {(it.key, line.day) for line in game.entries for it in line.mentions}
    return [sum(key == it.key for key, _ in seen) for it in twins]


@pytest.mark.thorough
def test_whoever_is_written_of_comes_back_more_often_than_their_twin_or_than_with_no_note():
    written, twin, control = [], [], []
    for seed in range(10):
        n = seed % 2
        days = days_in_the_story(seed, [n])
        written.append(days[n])
        twin.append(days[1 - n])
        control.append(days_in_the_story(seed, [])[n])
    assert sum(written) > 2 * max(sum(twin), sum(control))
    # A few long stories must not hide the campaigns in which nothing came of the note.
    assert written.count(0) <= 2


def test_a_line_is_split_at_whole_names_and_the_longer_wins():
    pieces = split_at("Anna met Ann Lee (C++), then Lee.", ["Ann", "Lee", "Ann Lee", "C++", ""])
    assert pieces == ["Anna met ", "Ann Lee", " (", "C++", "), then ", "Lee", "."]
