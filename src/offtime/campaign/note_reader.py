"""Reading a note's Markdown with an effort that is in step with its length.

A short text can ask for a great deal: a long link used many times, a table of empty cells, brackets within
brackets. Such a note is shown as it was typed.
"""

from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

STEPS_A_CHARACTER = 6
MOST_STEPS = 40_000
"""The longest note, in ordinary prose, takes about 9,000."""
LINK_CHARACTERS_A_STEP = 5


class _Tangled(Exception):
    pass


class _Blocks(list[Token]):
    """The parser's output, which also counts its steps. One table can make 200,000 tokens in one go."""

    def __init__(self, text: str) -> None:
        self._steps_left = min(MOST_STEPS, STEPS_A_CHARACTER * (len(text) + 10))

    def spend(self, steps: int = 1) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise _Tangled

    def append(self, token: Token) -> None:
        self.spend()
        super().append(token)


class NoteReader(MarkdownIt):
    """CommonMark, with tables and strike-through. Raw HTML stays text and a picture is only a link."""

    def __init__(self, *, typographer: bool = False) -> None:
        super().__init__("js-default", {"breaks": True, "typographer": typographer})
        self.disable(["image", "replacements"])
        self.core.ruler.before("block", "meter", _start_counting)
        self.core.ruler.after("inline", "meter links", _count_links)
        on_every_line = ["paragraph", "reference", "blockquote", "list"]
        self.block.ruler.before("table", "meter", _count_line, {"alt": on_every_line})
        self.inline.ruler.before("text", "meter", _count_mark)

    def tokens(self, text: str) -> list[Token] | None:
        """None if it is too tangled to read."""
        try:
            return self.parse(text)
        except _Tangled:
            return None

    def html(self, text: str, linked: Callable[[str], Markup] | None = None) -> Markup:
        """`linked` draws each run of words that is not already a link or code."""
        tokens = self.tokens(text)
        if tokens is None:
            return Markup("<p>{}</p>").format(text).replace("\n", Markup("<br>\n"))
        for block in tokens if linked else ():
            in_link = False
            for it in block.children or ():
                in_link = it.type == "link_open" or (in_link and it.type != "link_close")
                if linked and it.type == "text" and not in_link:
                    it.type, it.content = "html_inline", str(linked(it.content))
        return Markup(self.renderer.render(tokens, self.options, {}))


def _start_counting(state: StateCore) -> None:
    state.tokens = state.env["blocks"] = _Blocks(state.src)


def _count_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    # Any deeper, and the parser would drop the words.
    if state.level + 2 >= state.md.options.maxNesting:
        raise _Tangled
    state.env["blocks"].spend()
    return False


def _count_mark(state: StateInline, silent: bool) -> bool:
    # Looking ahead for the end of a link goes back over all that the outer brackets hold.
    state.env["blocks"].spend(1 + (state.level if silent else 0))
    return False


def _count_links(state: StateCore) -> None:
    """A reference's address and title are written out again at every use."""
    values = (value for block in state.tokens for it in block.children or () for value in it.attrs.values())
    state.env["blocks"].spend(sum(len(str(value)) for value in values) // LINK_CHARACTERS_A_STEP)
