import ast
from pathlib import Path

import offtime
from offtime.rulebook.book import rulebook
from offtime.rules import game

SUFFIXES = {
    **dict.fromkeys(("say", "phrase", "log", "refuse", "option", "field"), ("",)),
    **dict.fromkeys(("ask", "choose"), (".prompt",)),
    "confirm": (".prompt", ".yes", ".no"),
}


def keys_in_the_source():
    for path in Path(offtime.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Attribute(ast.Name("table"), verb), [ast.Constant(str(key)), *_]):
                    yield from (key + suffix for suffix in SUFFIXES.get(verb, ()))


def test_every_text_that_a_rule_names_is_written():
    keys = {*keys_in_the_source(), *(f"{step.name}.aside" for step in game.steps().values() if step.aside)}
    assert "week.heading" in keys
    assert [key for key in sorted(keys) if not rulebook().text(key)] == []
