import csv
import io
import json
import re
import zipfile
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from offtime.campaign.export.book import as_book
from offtime.campaign.export.file_names import Stems, safe_stem
from offtime.campaign.export.formats import FORMATS
from offtime.campaign.export.ledger_csv import as_csv
from offtime.campaign.export.markdown import as_markdown
from offtime.campaign.export.markdown_text import escaped
from offtime.campaign.export.vault import as_notes
from offtime.campaign.export.vault_files import write_vault
from offtime.campaign.export.whole_json import as_json
from offtime.engine.steps import Call
from offtime.model.character import Character
from offtime.model.person import Person
from offtime.model.records import Appearance, Entry, Mention, Movement
from offtime.model.ship import Lot, Ship
from offtime.model.story import Cast, Story
from offtime.model.world import Sector
from tests.campaigns import arrange
from tests.fuzzing import quickly

NASTY = '../<script>x</script>"><img src=x onerror=y> [a](javascript:z) ![b](p.png) ]] {{7*7}}'
PERMISSIVE = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PERMISSIVE.validateLink = lambda url: True


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return {value for key, value in self.attributes if key == name}


@pytest.fixture
def nasty(campaign):
    """Everything that can be named is named to break out, and there is a secret to keep."""
    table = campaign.look()
    now, progress = table.now, deepcopy(campaign.progress)
    person = Person(id="p900", name=NASTY, pronoun="she", role=NASTY, home=now.hex, notes=NASTY)
    progress.agenda.append(Call("scene.play", {"prompt": "Quorn did it"}))
    arrange(
        campaign,
        person,
        replace(table.world, name=NASTY),
        replace(table.get(Sector), name=NASTY),
        replace(table.get(Character, now.party[0]), name=NASTY),
        Story(id="t900", kind=NASTY, text=NASTY, person="p900", cast=Cast(words={"truth": "Quorn did it"})),
        Ship(name=NASTY, tons=1, jump=1, fuel_tons=1, hold_tons=9, cargo=[Lot(id="l1", name=NASTY, tons=4)]),
        records=[
            Entry(now.day, now.hex, NASTY, f"They met {NASTY} again.", (), (Mention(person.key, NASTY),)),
            Appearance(now.day, now.hex, "p900", NASTY),
        ],
        progress=progress,
    )
    campaign.rename(NASTY)
    campaign.note(f"A **bold** plan.\n\n{NASTY}\n\n```\nnever closed")
    return campaign


def test_json_has_the_promised_keys_and_the_ledger_sums_to_each_balance(nasty):
    whole = json.loads(as_json(nasty))
    assert re.fullmatch(r"\d{3}-1105", whole["date"])
    assert [who["name"] for who in whole["party"]] == [NASTY]
    assert [(week["boxes"][0], week["boxes"][-1]) for week in whole["weeks"]] == [(1, 16)] * 6
    assert whole["cast"][-1]["appearances"] == [whole["date"]]
    assert whole["threads"][-1]["status"] == "open"
    assert (whole["ship"]["hold_tons"], whole["ship"]["cargo"][0]["tons"]) == (9, 4)
    assert whole["journal"][-1]["kind"] == "note"
    sums = Counter()
    for movement in whole["ledger"]:
        sums[movement["account"]] += movement["amount"]
    assert sums == Counter(whole["accounts"])


def test_hidden_truths_are_only_in_the_state(nasty):
    whole = json.loads(as_json(nasty))
    assert json.dumps(whole.pop("state")).count("Quorn did it") == 2
    readable = [as_book(nasty, dice=True), as_markdown(nasty, dice=True), as_csv(nasty), as_notes(nasty)]
    assert "Quorn did it" not in str([whole, readable])


def test_the_book_is_self_contained_and_names_stay_text(nasty):
    page = Page(as_book(nasty))
    assert not {"script", "img", "link", "iframe"} & {*page.tags}
    assert not [key for key, _ in page.attributes if key.startswith("on") or key == "src"]
    assert {href.removeprefix("#") for href in page.values("href")} <= page.values("id")
    assert "#person:p900" in page.values("href")
    assert {"svg", "strong"} <= {*page.tags}
    assert f"They met {NASTY} again." in page.text


def test_markdown_names_stay_text_and_a_note_cannot_swallow_what_follows(nasty):
    page = Page(PERMISSIVE.render(as_markdown(nasty)))
    assert not {"script", "img", "a"} & {*page.tags}
    assert f"They met {NASTY} again." in page.text
    assert "h2" in page.tags[page.tags.index("pre") :]
    assert "A **bold** plan." in as_markdown(nasty)


def test_every_line_is_in_each_readable_export_and_dice_only_if_asked_for(campaign):
    entries = [line.entry for line in campaign.journal.lines()]
    throw = next(roll.name for entry in entries for roll in entry.rolls) + ": "
    for render in (as_book, lambda it, dice: PERMISSIVE.render(as_markdown(it, dice=dice))):
        text = Page(render(campaign, dice=False)).text
        with_dice = Page(render(campaign, dice=True)).text
        left_out = [entry.text for entry in entries if entry.text not in text]
        assert [it for it in left_out if not it.startswith(("Event ", "Business here"))] == []
        assert [it for it in left_out if it not in with_dice] == []
        assert (throw in text, throw in with_dice) == (False, True)


MARKS = st.lists(
    st.sampled_from([*"\\`*_[]()<>|~#!&-+=.:1a \n", "&amp;", "<b>", "1. ", "](x)", "```"]), max_size=8
)


@quickly(300)
@given(MARKS.map("".join))
@example(" 1. ")
@example(" - ")
def test_escaped_text_reads_back_as_itself(text):
    page = Page(PERMISSIVE.render(escaped(text)))
    assert {*page.tags} <= {"p"}
    assert page.text.split() == text.split()


def test_a_sum_gained_needs_no_backslash():
    assert escaped("+Cr270") == "+Cr270"


@pytest.mark.parametrize(
    ("memo", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("-2+3", "'-2+3"),
        ("tea;=1+1", "tea;'=1+1"),
        ('a "fine", old\nrum', 'a "fine", old rum'),
    ],
)
def test_text_in_the_ledger_stays_text_and_amounts_stay_numbers(campaign, memo, cell):
    arrange(campaign, records=[Movement(0, "c1", -5, "gift", memo)])
    rows = list(csv.DictReader(io.StringIO(as_csv(campaign))))
    assert (rows[-1]["memo"], rows[-1]["amount"]) == (cell, "-5")
    assert int(rows[-1]["balance"]) == campaign.look().ledger.balance("c1") - 5


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../etc/passwd", "etc passwd"),
        ("C:\\Windows", "C Windows"),
        ("con", "con-"),
        ("Aux .txt", "Aux- .txt"),
        ("Conrad Jr.", "Conrad Jr"),
        ("..", "Unnamed"),
        ("a#b^c[d]|e\0", "a b c d e"),
        ("星" * 300, "星" * 50),
    ],
    ids=ascii,
)
def test_file_names_are_safe_everywhere(name, stem):
    assert safe_stem(name) == stem


def test_names_that_differ_only_in_case_get_different_files():
    assert [*map(Stems().new, ["Ada", "ada (2)", "ADA", "Ada?"])] == ["Ada", "ada (2)", "ADA (3)", "Ada (4)"]


def test_every_link_in_the_vault_leads_to_a_note(nasty):
    notes = as_notes(nasty)
    links = {f"{path}.md" for text in notes.values() for path in re.findall(r"\[\[([^|]+)\|", text)}
    assert links <= {*notes}
    assert {link.partition("/")[0] for link in links} >= {
        "Journal",
        "Cast",
        "Worlds",
        "Threads",
        "Travellers",
    }
    for path, text in notes.items():
        assert re.fullmatch(r'(\w+/)?[^<>:"/\\|?*.][^<>:"/\\|?*]*\.md', path)
        assert not {"script", "img", "a"} & {*Page(PERMISSIVE.render(text)).tags}
    archive = zipfile.ZipFile(io.BytesIO(FORMATS["vault"].make(nasty, False)))
    assert [name.partition("/")[2] for name in archive.namelist()] == [*notes]


def test_a_second_export_refreshes_our_notes_and_leaves_the_players(tmp_path):
    (tmp_path / "Mine.md").write_bytes(b"mine")
    names = ["Mine.md", "Cast/Edited.md", "Cast/Untouched.md"]
    assert write_vault(dict.fromkeys(names, "old"), tmp_path) == names[:1]
    with (tmp_path / names[1]).open("ab") as edited:
        edited.write(b" and my words")
    assert write_vault(dict.fromkeys(names, "new"), tmp_path) == names[:2]
    last_lines = [(tmp_path / name).read_bytes().splitlines()[-1] for name in names]
    assert last_lines == [b"mine", b"old and my words", b"new"]


def test_nothing_is_written_through_a_link(tmp_path):
    vault, outside = tmp_path / "vault", tmp_path / "outside"
    vault.mkdir()
    outside.mkdir()
    (vault / "Cast").symlink_to(outside)
    (vault / "Home.md").symlink_to(outside / "Home.md")
    assert write_vault({"Cast/Ada.md": "x", "Home.md": "x"}, vault) == ["Cast/Ada.md", "Home.md"]
    assert not [*outside.iterdir()]


def test_the_cast_says_what_each_person_is_to_a_traveller(campaign):
    sister = Person(id="p99", name="Ilse Orr", pronoun="she", role="clerk", home="1910")
    sister.tie, sister.tied_to = "sister", "c1"
    now = campaign.look().now
    line = Entry(now.day, now.hex, "event", "Ilse wrote.", (), (Mention(sister.key, sister.name),))
    arrange(campaign, sister, records=[line])
    name = campaign.look().get(Character, "c1").name
    assert f"**Ilse Orr.** {name}’s sister; clerk, of Neu Regari." in as_markdown(campaign)


def test_a_career_breaks_into_paragraphs_only_where_a_year_begins(campaign):
    now, long = campaign.look().now, "The patrol was long. " * 20 + "It ended."
    told = [("quiet", "Before."), ("year", long), ("career", "She was promoted."), ("year", "Shore duty.")]
    arrange(campaign, records=[Entry(now.day, now.hex, kind, text) for kind, text in told])
    assert f"\n\n{long} She was promoted.\n\nShore duty.\n" in as_markdown(campaign)


def test_a_journal_read_in_pages_is_the_whole_journal(campaign, monkeypatch):
    monkeypatch.setattr("offtime.campaign.journal._PAGE", 3)
    for line in campaign.journal.lines()[:8]:
        campaign.note("Between", line.place)
    campaign.note("First", 0)
    campaign.note("Undone")
    campaign.undo()
    assert [*campaign.journal.every_line()] == campaign.journal.lines()
