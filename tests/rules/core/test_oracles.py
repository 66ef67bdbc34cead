import pytest

from offtime.campaign.pack_faults import faults_in
from offtime.model.errors import Refused
from offtime.model.world import World
from offtime.rules.core.oracles import roll_table
from offtime.rules.core.places import add_place, places_on
from tests.playing import Game

WEATHER = '[tables.weather]\ntitle = "Dockside weather"\ndice = "1D"\nrows = { 1-3 = "Fog", 4-6 = "Sleet" }'


def results(pack, id, count=40, hex="1910"):
    table = Game(packs={"mine.toml": pack}).table
    return [roll_table(table, id, table.get(World, hex)) for _ in range(count)]


@pytest.mark.parametrize(
    "pack",
    [
        WEATHER,
        'tables.weather = ["Fog", "Sleet"]',
        'tables.weather.rows = ["Fog", "Sleet"]',
        'tables.weather = { dice = "1D2", rows = ["Fog", "Sleet"] }',
    ],
)
def test_a_pack_adds_a_table_with_dice_or_without(pack):
    assert faults_in({"mine.toml": pack}) == []
    assert set(results(pack, "weather")) == {"Fog", "Sleet"}


def test_a_row_calls_other_tables():
    pack = 'tables.a = ["{table.b.a}, two {table.b.s}. {table.b}!"]\ntables.b = ["egg"]'
    assert results(pack, "a", 1) == ["an egg, two eggs. Egg!"]


@pytest.mark.parametrize("rows", ["rows = [{0}, {1}]", 'dice = "1D"\nrows = {{ 1-3 = {0}, 4-6 = {1} }}'])
def test_a_row_comes_up_only_where_it_fits(rows):
    pack = "[tables.a]\n" + rows.format(
        '{ text = "Rain", needs = ["water"] }', '{ text = "Dust", unless = ["water"] }'
    )
    assert (set(results(pack, "a")), set(results(pack, "a", hex="2010"))) == ({"Rain"}, {"Dust"})


def test_a_serious_campaign_passes_over_a_light_row():
    pack = 'tables.a = ["Fog", { text = "Frogs", tone = "light" }]'
    table = Game(packs={"mine.toml": pack}, tone="serious").table
    assert {roll_table(table, "a") for _ in range(9)} == {"Fog"}
    assert set(results(pack, "a")) == {"Fog", "Frogs"}


def test_a_table_that_may_call_itself_always_ends():
    pack = '[tables.a]\ndice = "1D"\nrows = { 1 = "x", 2-6 = "{table.a}{table.a}{table.a}" }'
    assert faults_in({"mine.toml": pack}) == []
    assert set("".join(results(pack, "a"))) == {"x"}


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ('tables.a = ["{table.motiv}"]', "a.rows.1: there is no table called motiv; did you mean motive?"),
        ('tables.a = ["{table.b}"]\ntables.b = ["x {table.a}"]', "tables.a: its calls go round without end"),
        ('tables.a = ["{motive}"]', "{motive} is not a call"),
        ('tables.a = [{ text = "x", needs = ["airles"] }]', "did you mean airless?"),
        ("tables.place.remove = true", "the rules cannot do without place"),
        ("tables.a.rows = []", "tables.a.rows: "),
        (WEATHER.replace("4-6", "5-6"), "tables.weather: no row for 4 on 1D"),
        (WEATHER.replace('dice = "1D"', ""), "tables.weather.dice: this is missing"),
        ('tables.a = { dice = "1D", rows = ["x"] }', "number the rows, or leave the dice out"),
    ],
)
@pytest.mark.thorough
def test_the_check_finds_a_faulty_table(pack, fault):
    assert fault in "\n".join(faults_in({"mine.toml": pack}))


def test_an_unchecked_loop_is_refused_and_does_not_hang():
    with pytest.raises(Refused, match="at most 100 rolls"):
        results('tables.a = ["{table.a}{table.a}"]', "a")


def test_places_stay_on_their_world_and_have_names_of_their_own():
    game = Game()
    with game.arranging() as table:
        for _ in range(6):
            add_place(table, "2010")
        add_place(table, name="the Pit", description="")
    assert len({place.name for place in places_on(game.table, "2010")}) == 6
    assert all(place.description.startswith(("a ", "an ")) for place in places_on(game.table, "2010"))
    assert [(it.name, it.description) for it in places_on(game.table, "1910")] == [("the Pit", "")]


@pytest.mark.parametrize(
    ("called", "row", "reads"),
    [
        ('["Fog"]', "Lost in the {table.b}", "Lost in the fog"),
        ('["Fog"]', "{table.b} fell. {table.b} lifted.", "Fog fell. Fog lifted."),
        ('["Fog"]', "{table.b.a}", "a fog"),
        ('["{table.c} and rain"]', "In {table.b}", "In sleet and rain"),
        ('["The Brass Eel"]', "At {table.b}", "At the Brass Eel"),
        ('["Port Sorrow"]', "At {table.b}", "At Port Sorrow"),
        ('["TAS hostel"]', "At the {table.b}", "At the TAS hostel"),
        ('{ title = "Dog names", rows = ["Fog"] }', "Ask for {table.b}", "Ask for Fog"),
    ],
)
def test_a_called_row_keeps_its_capital_only_for_a_sentence_or_a_name(called, row, reads):
    pack = f'tables.a = ["{row}"]\ntables.b = {called}\ntables.c = ["Sleet"]'
    assert set(results(pack, "a")) == {reads}


def test_a_called_row_that_is_a_known_name_keeps_its_capital():
    table = Game().table
    for name in (table.world.name, table.rules.names.she[0]):
        assert set(results(f'tables.a = ["To {{table.b}}"]\ntables.b = ["{name}"]', "a")) == {f"To {name}"}
