import ast
from pathlib import Path

import pytest

import offtime
from offtime.model.person import Person
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import fill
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


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        (["never without a flask", "grave"], "never without a flask, and grave"),
        (["wiry", "fond of a wager"], "wiry and fond of a wager"),
        (["never without a flask"], "never without a flask"),
        ([], ""),
    ],
)
def test_a_manner_is_not_read_as_part_of_a_look(tags, words):
    person = Person(id="p1", name="Lei Liu", pronoun="she", role="worker", home="1910", tags=tags)
    assert fill("{it.looks}", {"it": person}).lower() == words
