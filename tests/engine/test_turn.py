"""The engine, on small made-up rules."""

from collections import Counter

import pytest

from offtime.engine import turn as turns
from offtime.engine.entities import MemoryStore
from offtime.engine.play_table import OWN_DICE, derived
from offtime.engine.questions import Answer, Field, Option, Question
from offtime.engine.steps import STEPS, Call, Overrule, Progress, Step
from offtime.engine.turn import FAULT, Turn
from offtime.model.errors import Refused
from offtime.model.now import Now
from offtime.model.records import DM, Entry
from offtime.model.settings import Settings
from offtime.model.thread import Thread


def ask(table, *ids, pace="notable"):
    options = tuple(Option(id=id, label=id) for id in ids or ("yes", "no"))
    question = Question(id="trial", step="", prompt="?", options=options, default=options[0].id, pace=pace)
    return table._answer(question).option


def say(table, text):
    table.write("trial", "{text}", text=text)


def texts(turn):
    return [record.text for record in turn.records if isinstance(record, Entry)]


@pytest.fixture
def start(monkeypatch):
    """A Turn whose agenda is the first rule given. The others can be queued by their names."""

    def start(*rules, seed=1, entities=(), **settings):
        for rule in rules:
            monkeypatch.setitem(STEPS, rule.__name__, Step(rule.__name__, rule))
        store = MemoryStore([Now(hex="1910"), *entities])
        return Turn(store, Progress([Call(rules[0].__name__)]), seed=seed, settings=Settings(**settings))

    return start


def played(turn, *answers):
    turn.play()
    for answer in answers:
        turn.answer(answer if isinstance(answer, Answer) else Answer(answer))
        turn.play()
    return turn


def test_asking_drops_a_steps_changes_until_it_is_answered(start):
    def pay(table):
        table.ledger.debit("c1", 5, kind="trial", memo="")
        say(table, "Paid")
        ask(table)

    turn = played(start(pay))
    assert (turn.changes, turn.records) == ({}, [])
    assert [line.text for line in turn.progress.lines] == ["Paid"]
    turn.answer(Answer("yes"))
    turn.play()
    assert turn.table().ledger.balance("c1") == -5
    assert texts(turn) == ["Paid"]


def test_follow_ups_run_in_order_before_anything_queued_earlier(start):
    def tree(table, path="a"):
        say(table, path)
        if len(path) < 3:
            table.then_named("tree", path=path + "1")
            table.then_named("tree", path=path + "2")

    assert texts(played(start(tree))) == ["A", "A1", "A11", "A12", "A2", "A21", "A22"]


def test_a_quiet_question_takes_its_default(start):
    def quiet(table):
        say(table, ask(table, pace="quiet"))

    assert texts(played(start(quiet))) == ["Yes"]


def test_a_step_run_again_has_the_same_dice_and_another_seed_does_not(start):
    seen = []

    def throw(table):
        seen.append((table.dice("x", "10D").faces, table.dice("x", "10D").faces))
        ask(table)

    played(start(throw), "yes")
    played(start(throw, seed=2))
    assert seen[0] == seen[1] != seen[2]
    assert seen[0][0] != seen[0][1]


def test_derived_dice_are_fair_and_never_change():
    pairs = Counter(tuple(derived(f"1:{n}", [6, 6])) for n in range(7200))
    chi_squared = sum((count - 200) ** 2 / 200 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 66.6  # The 99.9th percentile, with 35 degrees of freedom.
    assert derived("1:1:upkeep:1", [6] * 6) == [3, 5, 2, 2, 5, 6]


def test_an_answer_is_not_reused_for_a_question_that_has_changed(start):
    options = ["yes", "no"]

    def twice(table):
        ask(table, *options)
        ask(table, "on")

    turn = played(start(twice), "no")
    options[:] = ["no", "yes", "maybe"]
    turn.answer(Answer("on"))
    turn.play()
    assert [option.id for option in turn.progress.question.options] == options
    assert "asking again" in turn.progress.question.help


def test_own_dice_are_asked_for_but_secret_ones_are_not(start):
    def throw(table):
        table.roll("hidden", secret=True)
        say(table, str(table.roll("open", "2D", [DM("luck", 1), DM("nothing", 0)])))

    turn = played(start(throw, own_dice=["tables"]))
    assert turn.progress.question.id == OWN_DICE
    turn.answer(turn.progress.question.read("typed", {"faces": "6,5"}))
    turn.play()
    (entry,) = turn.records
    assert entry.text == "12"
    assert [(it.name, it.faces, it.dms, it.mark) for it in entry.rolls] == [
        ("open", [6, 5], (DM("luck", 1),), "own dice")
    ]


def test_an_overruled_throw_takes_the_players_faces_and_says_so(start):
    def throw(table):
        say(table, str(table.roll("open", "2D")))

    turn = start(throw)
    turn.progress.overrules["0/throw/1:open:1"] = Overrule("typed in", [1, 1], 1)
    assert texts(played(turn)) == ["The dice for “open” were typed in.", "2"]


def test_an_aside_waits_for_a_step_that_is_under_way(start):
    def twice(table):
        ask(table)
        ask(table)
        say(table, "Step")

    def aside(table):
        say(table, "Aside")

    for answers, order in (([], ["Aside", "Step"]), (["yes"], ["Step", "Aside"])):
        turn = played(start(twice, aside), *answers)
        turn.interrupt(Call("aside"))
        assert texts(played(turn, *["yes"] * (2 - len(answers)))) == order


def test_a_rule_that_raises_changes_nothing_and_can_be_skipped(start):
    def first(table):
        table.then_named("faulty")
        table.then_named("last")

    def faulty(table):
        table.now.day = 99
        raise ZeroDivisionError("oops")

    def last(table):
        say(table, "On")

    turn = played(start(first, faulty, last), "retry")
    assert turn.progress.question.id == FAULT
    assert "ZeroDivisionError: oops" in turn.progress.question.help
    turn.answer(Answer("skip"))
    turn.play()
    assert (texts(turn), turn.table().now.day) == (["On"], 0)


def test_a_rule_can_refuse_the_answer_just_given(start):
    def picky(table):
        if ask(table) == "no":
            raise Refused("Not that.")

    with pytest.raises(Refused, match="Not that"):
        played(start(picky), "no")


def test_a_loop_in_the_rules_is_stopped(start, monkeypatch):
    def again(table):
        table.then_named("again")

    monkeypatch.setattr(turns, "MOST_STEPS", 50)
    assert "no question" in played(start(again)).progress.question.help


def test_shelves_follow_changes_within_a_turn(start):
    seen = []

    def close(table):
        table.get(Thread, "t9").status = "done"
        table.remove(table.get(Thread, "t2"))
        table.add(Thread(id="t11", kind="job", text=""))
        look(table)
        table.then_named("look")

    def look(table):
        seen.append([[it.id for it in table.all(Thread, shelf)] for shelf in ("open", "done", None)])

    threads = [Thread(id=id, kind="job", text="") for id in ("t10", "t2", "t9")]
    turn = played(start(close, look, entities=threads))
    assert seen == [[["t10", "t11"], ["t9"], ["t9", "t10", "t11"]]] * 2
    assert set(turn.changes) == {"thread:t2", "thread:t9", "thread:t11"}


def test_a_later_step_that_refuses_is_put_on_hold_and_does_not_bar_the_answer(start):
    def first(table):
        ask(table)
        table.then_named("second")

    def second(table):
        raise Refused("Never.")

    assert played(start(first, second), "yes").progress.question.id == FAULT


def test_skipping_a_fault_is_not_barred_by_a_refusal_that_follows(start):
    def first(table):
        table.then_named("faulty")
        table.then_named("refusing")

    def faulty(table):
        raise KeyError

    def refusing(table):
        raise Refused("Never.")

    assert played(start(first, faulty, refusing), "skip").progress.question.step == "refusing"


def test_an_answer_is_not_reused_once_its_question_has_gained_a_field(start):
    fields = []

    def twice(table):
        table.ask("week.assemble", [Option(id="go", label="")], fields=fields, world="", party="")
        ask(table)

    turn = played(start(twice), "go")
    fields.append(Field(id="days", label="", kind="number"))
    assert played(turn).progress.question.fields == tuple(fields)


def test_autoplay_answers_a_question_that_has_changed(start):
    options = ["yes", "no"]

    def twice(table):
        say(table, ask(table, *options))
        ask(table)

    turn = played(start(twice), "no")
    options[:] = ["maybe"]
    turn.play(turns.autoplay)
    assert texts(turn) == ["Maybe"]


def test_own_dice_typed_for_one_throw_are_not_used_for_another_after_an_overrule(start):
    def throws(table):
        table.roll("second", "1D" if table.roll("first") == 1 else "2D")
        ask(table)

    turn = played(start(throws, own_dice=["tables"]), *(Answer("typed", {"faces": it}) for it in "15"))
    turn.progress.overrules["0/throws/1:first:1"] = Overrule("typed in", [6], 1)
    assert played(turn).progress.question.options[0].fields[0].dice == "2D"


@pytest.mark.parametrize(
    "endless", [lambda table: table.roll("again"), lambda table: ask(table, pace="quiet")]
)
def test_a_loop_inside_one_rule_is_stopped(start, monkeypatch, endless):
    def loop(table):
        while endless(table):
            pass

    monkeypatch.setattr("offtime.engine.play_table.MOST_REPEATS", 50)
    assert "without end" in played(start(loop)).progress.question.help


def test_dice_from_a_step_that_writes_nothing_are_shown_by_its_follow_up(start):
    def first(table):
        table.roll("Enlistment", "2D")
        table.then_named("second")

    def second(table):
        ask(table)
        say(table, "Joined")

    def aside(table):
        say(table, "Meanwhile")

    turn = played(start(first, second, aside))
    assert [roll.name for line in turn.progress.lines for roll in line.rolls] == ["Enlistment"]
    turn.interrupt(Call("aside"))
    played(turn, "yes")
    assert [(it.text, len(it.rolls)) for it in turn.records] == [("Meanwhile", 0), ("Joined", 1)]


def test_changing_what_was_peeked_at_before_leaves_the_shared_copy_alone(start):
    def rename(table):
        seen = table.peek(Thread, "t1")
        (thread,) = table.all(Thread, "open")
        thread.text = "new"
        assert (seen.text, table.peek(Thread, "t1").text) == ("old", "new")

    for _ in range(2):
        turn = played(start(rename, entities=[Thread(id="t1", text="old")]))
        assert not turn.fault
        assert '"new"' in turn.changes["thread:t1"].json
