"""Journal lines give their cause, introduce a person once, and keep to what concerns the party."""

from dataclasses import replace

import pytest

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.markdown import as_markdown
from offtime.model.naming import without_brackets
from offtime.model.person import Person
from offtime.model.ship import Hand, Ship
from offtime.model.story import Story
from offtime.model.thread import Favour, Thread, Trouble
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import family_name, first_name
from offtime.rules.core import fates
from offtime.rules.core.cast import appear
from offtime.rules.core.factions import factions_near
from offtime.rules.core.strangers import stranger
from offtime.rules.core.threads import open_thread
from offtime.rules.stories.powers import UNHEARD
from offtime.rules.week.options.contacts import favours_to_spend
from tests.campaigns import arrange, played_campaign
from tests.playing import Game, traveller


def test_every_stock_cost_gives_its_cause():
    for cost in rulebook().story.costs.any:
        assert cost.says if cost.wound else all(it.note for it in cost.any or [cost])


@pytest.mark.parametrize(
    "note, read",
    [
        ("He ran. [[who paid him?]]", "He ran. Who paid him?"),
        ("[[who paid him?]]", "Who paid him?"),
        ("She asked [[who paid him?]]", "She asked who paid him?"),
    ],
)
def test_a_question_that_opens_a_sentence_has_its_capital(note, read):
    assert without_brackets(note) == read


def test_nobody_new_shares_a_name_with_the_crew_or_with_anyone_in_mind():
    game = Game(traveller())
    with game.arranging() as table:
        hands = [stranger(table, "") for _ in range(8)]
        crew = [Hand(post="steward", who=it.id) for it in hands]
        table.add(Ship(name="Odds", tons=200, jump=1, fuel_tons=30, hold_tons=80, staterooms=9, crew=crew))
        others = [stranger(table, "") for _ in range(200)]
    assert len({first_name(it) for it in (*hands, *others[:80])}) == 88
    for name in (first_name, family_name):
        assert {*map(name, hands)}.isdisjoint(map(name, others))


def test_someone_whom_the_next_line_names_in_full_is_not_greeted_first():
    game = Game(traveller())
    with game.arranging() as table:
        dealer = stranger(table, "curio dealer")
        appear(table, dealer, "was met")
        table.now.day += 60
    game.run("event.exotic_item", policy=lambda *_: None).answer(dealer.id)
    (line,) = (it for it in game.entries if dealer.name in it.text)
    assert "last met" in " ".join(line.changes)


def test_a_fresh_favour_is_kept_unless_money_is_short():
    for cash, spent in ((50_000, 0), (100, 1)):
        game = Game(traveller(), cash=cash)
        with game.arranging() as table:
            owed = [open_thread(table, Favour(text="A favour"))]
            assert len(favours_to_spend(table, game.who, owed)) == spent


@pytest.mark.parametrize("has_business", [False, True])
def test_a_week_has_one_move_at_most_and_none_on_a_world_of_no_concern(has_business):
    game = Game(traveller())
    for _ in range(3):
        game.run("prep.powers", hex="1910")
    far = set()
    for week in range(12):
        with game.arranging() as table:
            table.now.day += 7
            for faction in factions_near(table):
                table.get(Story, faction.aim).counts[UNHEARD] = 1 + (faction.hex != "1910")
                if has_business and not week:
                    open_thread(table, Thread(text="Call there", hex=faction.hex))
            before = len(table.all(Trouble))
        game.run("prep.powers", hex="1910")
        while game.question:
            game.answer()
        troubles = game.table.all(Trouble)
        assert len(troubles) <= before + 1
        far |= {it.hex for it in troubles} - {"1910"}
    assert bool(far) == has_business


def test_the_cast_says_what_the_ruined_had_been_and_marks_a_foe(tmp_path):
    with Campaign.open(played_campaign(tmp_path / "a.offtime", weeks=1)) as campaign:
        table = campaign.look()
        goal = next(it for it in table.all(Story) if it.kind == "goal" and it.foe_was)
        foe = table.get(Person, goal.cast.id_of("foe", Person))
        fates.falls(table, foe)
        fates.jailed(table, foe)
        assert foe.fell_from == goal.foe_was
        arrange(campaign, replace(foe))
        cast = as_markdown(campaign).partition("## Cast")[2]
    (line,) = (it for it in cast.splitlines() if it.startswith(f"- **{foe.name}"))
    assert f"{goal.foe_was}, now an inmate" in line
    assert f"The foe in “{goal.text}”" in line
