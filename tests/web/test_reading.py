import re

import pytest

from offtime.campaign import accounts
from offtime.campaign.campaign import Campaign
from offtime.engine.questions import Field, Option, Question
from offtime.model.records import Entry, Mention
from offtime.rulebook.book import rulebook
from offtime.rulebook.schema import DiceTable
from offtime.web import chart
from offtime.web.asking import lay_out, typed_for
from offtime.web.rows import row_label


@pytest.fixture
def written(new_campaign):
    """A campaign with 200 more lines, of which every tenth is about one person."""
    made = new_campaign()
    entries = [
        Entry(
            n,
            "1909",
            "event",
            f"Line {n} of Émile’s 100% [tale]",
            (),
            (Mention("person:x", "Émile"),) * (n % 10 == 0),
        )
        for n in range(200)
    ]
    with Campaign.open(made.path) as campaign:
        campaign.db.execute("BEGIN")
        campaign.history.add("{}", campaign.progress, {}, entries)
        campaign.db.execute("COMMIT")
        yield made, campaign


@pytest.mark.parametrize(
    ("words", "filters", "count"),
    [
        ("ÉMILE'S 100% [tale]", {}, 200),
        ("émile 199", {}, 1),
        ("ém*le", {}, 0),
        ("ém?le", {}, 0),
        ("", {"about": "person:x"}, 20),
        ("", {"about": "world:1909", "kind": "event"}, 200),
        ("tale", {"kind": "note"}, 0),
    ],
)
def test_search(written, words, filters, count):
    assert len(written[1].journal.search(words, last=500, **filters)) == count


def test_search_leaves_out_what_was_undone_but_never_a_note(written):
    _, campaign = written
    campaign.note("My own tale]")
    campaign.undo()
    assert [line.entry.text for line in campaign.journal.search("tale]")] == ["My own tale]"]


@pytest.mark.parametrize(
    ("start", "link"),
    [("journal", "Earlier pages"), ("journal?at=0", "Later pages"), ("journal?q=tale", "Earlier matches")],
)
def test_turning_the_pages_misses_no_line(client, written, start, link):
    url, seen = written[0].url + start, set()
    while url:
        page = client.get(url.replace("&amp;", "&")).text
        seen.update(map(int, re.findall("Line ([0-9]+) of", page)))
        url = next(iter(re.findall(f'href="([^"#]*)[^"]*">{link}', page)), "")
    assert seen == set(range(200))


def test_the_statement_and_the_chart_end_at_the_balance(new_campaign):
    with Campaign.open(new_campaign(party=2, weeks=3).path) as campaign:
        campaign.undo()
        held = campaign.look().now.balances
        for account, balance in {"": sum(held.values()), **held}.items():
            lines = accounts.statement(campaign.db, account, balance, last=1000, before=10**9)
            assert (
                lines[0].balance
                == [*accounts.balances(campaign.db, account, balance).values()][-1]
                == balance
            )
            assert lines[-1].balance == lines[-1].movement.amount
            assert sum(accounts.totals(campaign.db, account).values()) == balance


def test_the_chart_draws_every_exit_and_a_house_rules_boxes():
    exits = {number: tuple(box.leads_to) for number, box in rulebook().week.boxes.items()}
    exits |= {15: (17, 16), 17: (17, 16, 2)}
    drawn = chart.draw(tuple(exits.items()))
    assert set(drawn.arrows) == {(box, to) for box in exits for to in exits[box]} - {(16, 1)}
    assert len(set(drawn.places.values())) == 17


def test_every_row_of_every_table_has_words():
    rules = rulebook()
    tables = [it for it in rules.sourced().values() if isinstance(it, DiceTable)]
    labels = [row_label(rules, table, row) for table in tables for row in table.rows.values()]
    assert {"Box 5, Healing", "Cr5 × Soc²", "Hostile", "The police", "Broker-2", "No patron"} <= set(labels)
    assert {"Scout courier (a pirate)", "120% of the base price", "Filter, in a group of 1D"} <= set(labels)
    assert [label for label in labels if not label[:1].strip(", ") or "{" in label] == []


def test_two_options_fields_with_one_id_are_kept_apart():
    options = tuple(Option(id=id, label=id, fields=(Field(id="n", label="N"),)) for id in ("a", "a.b"))
    (run,) = lay_out(Question(id="q", step="", prompt="", options=options, default="a")).runs
    form = {f"{choice.prefix}n": choice.option.id for choice in run.choices} | {"field.who": "c1"}
    assert typed_for("a", form) == {"n": "a", "who": "c1"}


def test_a_search_works_in_a_browser_without_highlights(page, new_campaign):
    page.add_init_script("delete window.Highlight; delete CSS.highlights")
    page.goto(new_campaign(weeks=1).url + "journal?q=week")
    assert page.evaluate("[window.Highlight, CSS.highlights]") == [None, None]
    assert page.locator("#found").is_visible()
