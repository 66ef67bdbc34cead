"""A note's Markdown, on a page and in an export."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from offtime.campaign.export.markdown_note import note_in_markdown
from offtime.campaign.note_reader import NoteReader
from offtime.campaign.notes import LONGEST_NOTE
from tests.fuzzing import quickly

READERS = [MarkdownIt("commonmark").enable("table"), MarkdownIt("commonmark")]
for reader in READERS:
    reader.validateLink = lambda url: True

TANGLES = {
    "a long link, many times": f"[a]: https://a.test/{'a' * 50_000}\n\n" + "[a] " * 12_000,
    "a long title, many times": f"[a]: b '{'a' * 5000}'\n\n" + "[a] " * 100,
    "brackets": "[" * 99_999,
    "empty cells": "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 200,
    "quotes too deep to keep their words": ">" * 101 + " words",
}


@pytest.mark.parametrize("tangle", TANGLES)
def test_a_tangled_note_is_shown_as_it_was_typed(tangle):
    text = TANGLES[tangle]
    typed = text.replace(">", "&gt;").replace("'", "&#39;").replace("\n", "<br>\n")
    assert NoteReader().html(f"{text}\n<i>") == f"<p>{typed}<br>\n&lt;i&gt;</p>"
    assert len(note_in_markdown(text)) < 2 * len(text)


def test_the_longest_of_ordinary_notes_keeps_its_markdown():
    page = (
        "## Port\n\nShe said, 'It's *not* mine - ask [Jo][jo].' We paid Cr1,200, and left before the dawn"
        " patrol came round again with its dogs and its lamps.\n\n- rope\n- **two** lamps\n\n"
    )
    pages = LONGEST_NOTE // len(page) - 1
    html = NoteReader().html(page * pages + "[jo]: https://a.test/people/jo\n\n|a|b|\n|-|-|\n|1|2|")
    assert [html.count(tag) for tag in ("<em>", "<a ", "<strong>", "<td>")] == [pages, pages, pages, 2]


@pytest.mark.parametrize(
    "text",
    [
        "`a<b` but <b>",
        "``x[0](1) ` y[1]: ![z]`` and `<i>`",
        "```html\n<b>![a](b)</b>\n```\n<b>",
        "Code:\n\n\tif a<b:\n\t\tx[0](y)",
        "- a list\n\n      <b>",
        "|a|b|\n|-|-|\n|`a<b`|<b>|",
        r"\<b> \\<b> `\<b>` \![a]",
        "<https://a.test/b?c=1> and [d](https://a.test/)",
    ],
)
def test_an_exported_note_reads_as_it_does_in_the_app(text):
    def words(html):
        return html.replace("<br>", "").expandtabs(4).split()

    exported = READERS[0].render(note_in_markdown(text))
    assert words(exported) == ["<blockquote>", *words(str(NoteReader().html(text))), "</blockquote>"]


MARKS = [*"\\`*[]()<>|!:a \n\t", "<b>", "<div", "](x)", "]: x", "```", "\n-|-\n", "    ", "<https://a"]


@quickly(200)
@given(st.lists(st.sampled_from(MARKS), max_size=10).map("".join))
@example("`a\n<div>`")
@example("[`a]: x`")
@example("`a|b\n-|-\n`<b>`")
@example("`a|<b>`\n-|-")
def test_a_note_makes_no_html_picture_or_local_link(text):
    for reader in READERS:
        found = {}
        blocks = reader.parse(note_in_markdown(text), found)
        tokens = [it for block in blocks for it in block.children or [block]]
        assert not {"html_block", "html_inline", "image"} & {it.type for it in tokens}
        assert all(it.attrs.get("href", "https://").startswith("https://") for it in tokens)
        assert not found
