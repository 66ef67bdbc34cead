"""import-linter holds the rules to their layers, but it cannot see a step that is named by a string."""

import ast
from pathlib import Path

from offtime import rules
from offtime.rules.game import steps

QUEUEING = ("then_named", "Call")


def steps_named_in(source):
    """As what is queued, or as the step to follow. A text's key is often the same as a step's name."""
    for call in (it for it in ast.walk(ast.parse(source)) if isinstance(it, ast.Call)):
        queues = getattr(call.func, "attr", getattr(call.func, "id", "")) in QUEUEING
        given = [*call.args * queues, *(it.value for it in call.keywords if it.arg in ("then", "again"))]
        for part in (it for value in given for it in ast.walk(value)):
            if isinstance(part, ast.JoinedStr) or (isinstance(part, ast.Constant) and part.value in steps()):
                yield ast.unparse(part)


def test_the_search_finds_each_way_of_naming_one():
    source = (
        "table.then_named('week.box'); start_fight(then='law.check'); Call(f'ship.{x}'); say('law.check')"
    )
    assert len([*steps_named_in(source)]) == 3


def test_no_rule_names_a_step_by_a_string():
    """`game.py` stands above them all, and loads none until it must."""
    files = [it for it in Path(rules.__file__).parent.rglob("*.py") if it.name != "game.py"]
    assert len(files) > 100
    assert [(it.name, name) for it in files for name in steps_named_in(it.read_text("utf-8"))] == []
