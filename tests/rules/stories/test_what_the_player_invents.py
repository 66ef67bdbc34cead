"""The people and threads that a player makes come back, and stay the player's to explain."""

import re

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.hearing import HEARD, listen
from offtime.engine.turn import Turn
from offtime.model.errors import Refused
from offtime.model.naming import without_brackets
from offtime.model.person import Person
from offtime.model.place import Place
from offtime.model.story import TRAVELLING
from offtime.model.thread import Thread
from offtime.rulebook.book import rulebook
from offtime.rules.core.cast import remember
from offtime.rules.core.circle import fellow_passengers, keep_in_mind
from offtime.rules.core.strangers import stranger
from offtime.rules.overrides.noted import make
from offtime.rules.stories import beginning
from offtime.rules.week.options.contacts import a_visit_is_due, anyone_to_visit
from tests.campaigns import answer_sensibly
from tests.playing import Game, new_campaign
from tests.plotting import play_plot

PLOTS = rulebook().stories.by_id


def plots_on(occasions):
    return {id: it for id, it in PLOTS.items() if any(on.startswith(occasions) for on in it.on)}


def with_ysolde(**settings):
    game = Game(cash=50_000, **settings)
    with game.arranging() as table:
        ysolde = make(table, "", "Ysolde Quux, a broker, she")
    return game.run("note.heard", people=[ysolde.id]), ysolde


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_notes_thread_comes_up_and_stays_open(seed):
    game = Game(seed=seed, cash=50_000)
    with game.arranging() as table:
        thread = make(table, "", "who altered the order?")
    lines = [it for it in game.auto_weeks(6).entries if "“Who altered the order?”" in it.text]
    assert lines
    assert all(thread.key in {it.key for it in line.mentions} for line in lines)
    assert game.table.get(Thread, thread.id).status == "open"


@pytest.mark.parametrize("feeling", [0, pytest.param(3, marks=pytest.mark.thorough), -3])
def test_a_notes_person_comes_back_for_a_year_with_no_stock_past(feeling, monkeypatch):
    game, ysolde = with_ysolde(seed=4 + feeling)
    with game.arranging() as table:
        remember(table, table.get(Person, ysolde.id), feeling, "of what the notes say")
    parts, cast_roles = [], beginning.cast_roles

    def watching(table, story, *roles):
        cast_roles(table, story, *roles)
        parts.extend([story.plot] * (ysolde.key in story.cast.keys.values()))

    monkeypatch.setattr(beginning, "cast_roles", watching)
    after = game.auto_weeks(54).table.get(Person, ysolde.id)
    assert len({*parts}) >= 8
    assert {*parts} <= {*plots_on("about.invented")}
    assert (after.role, after.at, after.tags, after.want, after.milestones) == ("broker", "1910", [], "", [])


def test_their_scenes_suppose_nothing_and_a_threads_scenes_quote_it():
    for id, plot in plots_on("about.invented").items():
        words = plot.model_dump_json(exclude_defaults=True)
        assert not re.search(r'\.(want|looks|role|intro)\}|"(fate|move|feel|meet)":', words), id
    for id, plot in plots_on("about.own").items():
        (scene,) = plot.scenes.values()
        assert scene.ask, id
        assert all(re.search(r"“\{matter\}”[^.]", it) for it in scene.text), id


def test_a_threads_scenes_read_well_when_it_is_a_question():
    """Not “the beginning of “Who took it?”, and...”."""
    reads_well = re.compile(r"(matter of|such as|matters as|(bore|bearing) on) “\{matter\}” \w")
    texts = {id: plot.scenes[plot.first].text for id, plot in plots_on("about.own").items()}
    assert [id for id, it in texts.items() if not all(map(reads_well.search, it))] == []


def test_a_thread_that_is_a_question_gets_no_second_stop():
    game = Game()
    with game.arranging() as table:
        thread = make(table, "", "who took the spurtle?")
    question = game.run("oracle.answer", about=thread.key, question="obstacle").question
    assert "spurtle? What might" in f"{question.prompt} {question.help} {game.journal}"


@pytest.mark.parametrize("act", ["confront", "follow", "recruit"])
def test_acting_on_them_tells_no_stock_want_or_secret(act):
    game, ysolde = with_ysolde()
    game.run("person.act", person_id=ysolde.id).answer(act)
    assert [it.plot for it in game.table.all(Thread)] == [f"act_{act}_invented"]


def test_they_are_where_they_were_last_written_of(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "a.offtime")) as campaign:

        def where_after(note):
            campaign.note(note)
            campaign.auto_weeks(1)
            return next(it.at for it in campaign.look().all(Person) if it.invented)

        assert where_after("[[Mungo Quux]] has gone to Far Anchor. I prefer Harrow.") == "2111"
        assert where_after("Nothing much.") == "2111"
        assert where_after("I miss Mungo.") == "2111"
        here = campaign.look().now.hex
        assert where_after("Far Anchor is dull. Mungo is here, pouring the tea.") == here != "2111"


def placed_by(campaign, note):
    campaign.note(note)
    turn = Turn(campaign.history, campaign.progress, seed=campaign.seed, settings=campaign.settings)
    listen(campaign.db, turn)
    campaign.delete_note(campaign.db.execute("SELECT max(id) FROM notes").fetchone()[0])
    return [at for it in turn.progress.agenda if it.step == HEARD for at in it.args["placed"].values()]


def test_only_a_sentence_that_says_where_they_are_moves_them(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "a.offtime")) as campaign:
        campaign.note("[[Ysolde Varr, my sister]] and [[Mungo Quux]].")
        here = campaign.look().now.hex
        expected = {
            "I miss Ysolde.": [],
            "On Far Anchor I thought of Ysolde.": [],
            "I missed Ysolde on Far Anchor.": [],
            "Ysolde would hate Far Anchor.": [],
            "I told Ysolde about Far Anchor.": [],
            "Ysolde has never been to Far Anchor.": [],
            "Ysolde is not here.": [],
            "I need Ysolde here.": [],
            "I wish Ysolde was here.": [],
            "Ysolde is here?": [],
            "Ysolde was on Far Anchor ten years ago.": [],
            "A letter from Ysolde arrived.": [],
            "Ysolde’s letter arrived.": [],
            "Ysolde is in trouble.": [],
            "We can’t take Ysolde with us.": [],
            "We are not taking Ysolde with us.": [],
            "I don't think Ysolde is here.": [],
            "Neither Ysolde nor Mungo is here.": [],
            "I miss Ysolde, here on Far Anchor.": [],
            "I wrote to Ysolde, and it rained on Far Anchor.": [],
            "Ysolde, who has never been on Far Anchor, wrote.": [],
            "I never write to Ysolde, who lives on Far Anchor.": ["2111"],
            "I didn’t expect it, but Ysolde is here.": [here],
            "Ysolde, unlike Mungo, is on Far Anchor.": ["2111"],
            "I miss Ysolde, and Mungo is here.": [here],
            "Ysolde, Mungo, and [[Odo Quill]] are here.": [here] * 3,
            "Ysolde joined us for dinner.": [here],
            "Ysolde is coming with us to Far Anchor.": [TRAVELLING],
            "[[ysolde]] is on [[harrow]].": ["1909"],
            "Ysolde is still on Far Anchor.": ["2111"],
            "Ysolde, who hates ships, went back to Far Anchor.": ["2111"],
            "I wrote to Ysolde, my sister on Far Anchor.": ["2111"],
            "We left Ysolde on Far Anchor.": ["2111"],
            "Ysolde arrived on Far Anchor.": ["2111"],
            "[[Ysolde Varr|She]] lives on [[Far Anchor]].": ["2111"],
            "I miss [[Pia Quill, an aunt on Far Anchor, she]] badly.": ["2111"],
            "Ysolde and Mungo are on Far Anchor.": ["2111", "2111"],
            "Mungo is here, and Ysolde is on Far Anchor.": [here, "2111"],
            "Ysolde’s here!": [here],
            "Ysolde turned up at breakfast.": [here],
            "Ysolde is coming with us.": [TRAVELLING],
            "We took Ysolde with us.": [TRAVELLING],
        }
        assert {note: placed_by(campaign, note) for note in expected} == expected


def test_someone_absent_who_is_written_of_in_jump_does_not_land(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "a.offtime", seed=3)) as campaign:
        campaign.note("[[Ysolde Varr]] is on Far Anchor.")
        while campaign.look().now.away != "jump":
            answer_sensibly(campaign)
        assert placed_by(campaign, "I miss [[Ysolde Varr]].") in ([], ["2111"])


def test_a_companion_goes_everywhere_until_they_are_put_somewhere():
    game, ysolde = with_ysolde()
    game.run("note.heard", people=[ysolde.id], placed={ysolde.id: TRAVELLING})
    for hex in ("1909", "2111"):
        assert game.run("travel.arrive", hex=hex).table.get(Person, ysolde.id).at == hex
    game.run("note.heard", people=[ysolde.id], placed={ysolde.id: "2111"}).run("travel.arrive", hex="1909")
    assert game.table.get(Person, ysolde.id).at == "2111"


def test_someone_written_of_in_jump_lands_with_the_party():
    game, ysolde = with_ysolde()
    with game.arranging() as table:
        table.now.away = "jump"
    game.run("note.heard", people=[ysolde.id], placed={ysolde.id: ""}).run("travel.arrive", hex="1909")
    assert game.table.get(Person, ysolde.id).at == "1909"


def test_a_plan_offers_someone_lately_written_of_wherever_they_are():
    game, ysolde = with_ysolde()
    game.run("note.heard", people=[ysolde.id], placed={ysolde.id: "2111"}).run("plan.make")
    game.answer("apply", what="Buy her a hat", danger="safe", person=f"for:{ysolde.id}").answer()
    after = game.table.get(Person, ysolde.id)
    assert (bool(after.memories), after.at) == (True, "2111")


@pytest.mark.parametrize("goes_on", [True, False])
def test_brackets_in_a_plan_make_what_is_new(goes_on):
    plan = "Give [[Mungo Quux, a solicitor]] tea from [[Harrow]] at [[the Blue Spout, a tearoom]]"
    game = Game().run("plan.make").answer("apply", what=plan, danger="safe")
    assert [it.label for it in game.question.options][1:] == ["Against Mungo Quux", "For Mungo Quux"]
    game.answer("for:0").answer(None if goes_on else "cancel")
    made = [it.name for it in (*game.table.all(Person), *game.table.all(Place))]
    assert made == ["Mungo Quux", "the Blue Spout"] * goes_on
    assert (any(it.memories for it in game.table.all(Person)), "[[" in game.journal) == (goes_on, False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Scatter [[Aunt Pia, a soprano, dead]] at sea", "Scatter Aunt Pia, a soprano, at sea"),
        ("[[Tam Reike, long dead, he/him]] knew.", "Tam Reike knew."),
        ("Ask [[Ysolde Varr, a dead shot]].", "Ask Ysolde Varr, a dead shot."),
        ("It was empty. [[who drank it?]]", "It was empty. Who drank it?"),
        ("I wonder [[who drank it?]]", "I wonder who drank it?"),
    ],
)
def test_a_bracket_reads_as_part_of_its_sentence(typed, shown):
    assert without_brackets(typed) == shown


@pytest.mark.parametrize("seed", range(6))
def test_a_police_stop_ends_with_a_question(seed):
    game = Game(seed=seed, teller="player").run("law.stop")
    while not game.question.to_write:
        game.answer()
    assert game.question.step == "scene.play"


def test_a_name_too_long_for_a_plan_is_refused_where_it_is_typed():
    with pytest.raises(Refused, match="at most 60"):
        Game().run("plan.make").answer("apply", what=f"Bribe [[person: {'Long ' * 13}Name]]")


def test_someone_written_of_at_the_gate_stays_behind_and_a_fellow_passenger_does_not(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "a.offtime", seed=3)) as campaign:
        port = campaign.look().now.hex
        while campaign.look().now.away != "jump":
            answer_sensibly(campaign)
        campaign.undo()
        campaign.note("[[Mungo Quux]] saw us off.")
        answer_sensibly(campaign)
        campaign.note("[[Ysolde Varr]] has the next cabin.")
        while campaign.look().now.hex == port or any(it.step == HEARD for it in campaign.progress.agenda):
            answer_sensibly(campaign)
        table = campaign.look()
        found = {it.name: it.at for it in table.all(Person) if it.invented}
        assert found == {"Mungo Quux": port, "Ysolde Varr": table.now.hex}


@pytest.mark.parametrize(
    "notes", [["[[Mungo Quux]] is a bore."], ["[[Mungo Quux]] is on Far Anchor.", "Mungo is here."]]
)
@pytest.mark.parametrize("aside", ["call.make", "person.act"])
def test_they_can_be_visited_or_acted_on_as_soon_as_they_are_written_in(tmp_path, aside, notes):
    with Campaign.open(new_campaign(tmp_path / "a.offtime")) as campaign:
        campaign.auto_weeks(1)
        for note in notes[:-1]:
            campaign.note(note)
            campaign.auto_weeks(1)
        while campaign.look().now.away:
            answer_sensibly(campaign)
        campaign.note(notes[-1])
        campaign.aside(None, aside)
        while campaign.question.step != aside:
            answer_sensibly(campaign)
        if aside == "call.make":
            campaign.answer(None, "visit")
        question = campaign.question
        assert "Mungo" in " ".join([question.prompt, *(it.label for it in question.options)])


def test_a_visit_to_them_is_offered_every_week_but_is_not_the_default():
    game, _ = with_ysolde()
    assert (anyone_to_visit(game.table), a_visit_is_due(game.table)) == (True, False)


def test_the_default_visit_is_to_someone_who_is_due_one():
    game, ysolde = with_ysolde()
    with game.arranging() as table:
        remember(table, table.get(Person, ysolde.id), 3, "of what the notes say")
        for letter in "ABCDEFGH":
            keep_in_mind(table, make(table, "", f"{letter}na Quux{letter}"))
        remember(table, clerk := stranger(table, "clerk"), 1, "of a good turn")
        clerk.seen -= 60
        keep_in_mind(table, clerk)
    assert a_visit_is_due(game.table)
    assert game.run("contact.visit").question.default == clerk.id
    assert ysolde.id in game.options


def test_a_note_and_a_plan_make_the_same_things_of_the_same_brackets(tmp_path):
    words = "Take [[Mungo Quux, a solicitor]] to [[place: Quux]], and ask [[Mungo]] about [[Harrow]]"
    game = Game().run("plan.make").answer("apply", what=words, danger="safe").answer("none").answer()
    with Campaign.open(new_campaign(tmp_path / "a.offtime")) as campaign:
        campaign.note(words)
        for table in (game.table, campaign.look()):
            assert [it.name for it in table.all(Person) if it.invented] == ["Mungo Quux"]
            assert "Quux" in [it.name for it in table.all(Place)]


@pytest.mark.parametrize(
    ("plot", "what"),
    [
        ("invented_overheard", "was spoken of"),
        ("invented_one_line", "was heard from"),
        ("invented_list", "was named in a record"),
        ("invented_phrase", "was brought to mind"),
        ("heard_noted_questioned", "was spoken of"),
        ("invented_one_table", "came into “<the matter>”"),
    ],
)
def test_a_page_tells_a_mention_from_a_meeting(plot, what):
    table = play_plot(plot).table
    (person,) = table.all(Person, where=lambda it: it.tie == "cousin")
    assert (person.seen_for, bool(person.seen_at)) == (what, plot == "invented_one_table")


def test_each_of_their_scenes_has_them_either_present_or_offstage():
    for id, plot in plots_on("about.invented").items():
        assert ("present.person" in plot.needs) != ("person" in plot.scenes[plot.first].offstage), id


def test_a_companion_who_is_left_behind_at_the_gangway_is_not_in_the_jump(tmp_path):
    with Campaign.open(new_campaign(tmp_path / "a.offtime", seed=3)) as campaign:
        campaign.note("[[Ysolde Varr]] is coming with us.")
        while campaign.look().now.away != "jump":
            answer_sensibly(campaign)
        campaign.undo()
        assert fellow_passengers(campaign.look())
        campaign.note("Ysolde stayed behind.")
        answer_sensibly(campaign)
        assert (campaign.look().now.away, fellow_passengers(campaign.look())) == ("jump", {})
