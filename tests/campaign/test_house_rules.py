import tomllib
from itertools import product
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from offtime.campaign.campaign import Campaign
from offtime.campaign.house_rules import as_toml, with_packs
from offtime.campaign.pack_faults import faults_in
from offtime.model.errors import Refused
from offtime.model.now import Week
from offtime.model.settings import Settings
from offtime.rulebook.book import Rulebook, rulebook
from tests.campaigns import exported, offtime, played_campaign
from tests.playing import Game, new_campaign

EXAMPLE = Path(__file__).parents[2] / "examples" / "frontier.toml"
WIDOW, FIRE = "jobs.missions.errands.missions.escort_widow", "rumours.stock.frames.fire"
DOSES = "action.healing.drugs.doses"
WARM = "stories.mine"


def test_the_example_pack_is_sound_and_its_event_comes_up_in_play():
    packs = with_packs(Settings(), [(EXAMPLE.name, EXAMPLE.read_bytes())]).packs
    game = Game(packs=packs).run("event.roll", dice=[4, 4, 3])
    assert "Salvage rights" in game.journal
    assert game.question.scene
    assert game.answer().cash == 10_300
    assert "buy:climbing_rope" in game.run("shop.buy", who_id="c1").options
    assert game.answer("buy:tent").cash == 10_300 - 150


def test_a_changed_table_no_longer_claims_its_published_source():
    book = Rulebook({"mine": "week.upkeep.per_soc_squared = 5\nweek.shopping.curio_buyer = 9"})
    assert book.week.upkeep.source.startswith("house: the pack mine")
    assert book.week.shopping.source == book.week.source == "article"


def test_a_pack_can_replace_extend_and_remove():
    pack = """
        names.she.extend = ["Zenobia"]
        names.he = ["Bob"]
        week.expenses.rows = { replace = true, 1-6 = { cr = 1 } }
        gear.counters.devices.wares.torch.remove = true
    """
    book, plain = Rulebook({"p": pack}), rulebook()
    assert (book.names.she, book.names.he) == ([*plain.names.she, "Zenobia"], ["Bob"])
    assert list(book.week.expenses.rows) == ["1-6"]
    assert plain.gear.wares.keys() - book.gear.wares.keys() == {"torch"}


@pytest.mark.thorough
def test_the_exported_rulebook_is_a_sound_pack_that_changes_nothing():
    text = as_toml(rulebook())
    assert faults_in({"all": text}) == []
    assert as_toml(Rulebook({"all": text})) == text


def test_one_table_can_be_exported():
    assert tomllib.loads(as_toml(rulebook(), ["week.upkeep"])) == {
        "week": {"upkeep": {"source": "article", "per_soc_squared": 10}}
    }
    with pytest.raises(Refused, match="no table"):
        as_toml(rulebook(), ["week.nothing"])


FAULTS = [
    ("week.expenses.rows.3-5.remove = true", "week.expenses", "no row for 3, 4, 5"),
    ("week.expenses.rows.2 = { cr = 5 }", "week.expenses", "rows overlap at 2"),
    ("events.chart.rows.66.remove = true", "events.chart", "no row for 66"),
    ("week.expenses.remove = true", "week.expenses", "missing"),
    ("week.expenses.dice = '99D'", "week.expenses", "at most 12 dice"),
    ("week.expenses.dice = '2Dx800'", "week.expenses", "at most 10,000 results"),
    ("week.boxes.15.exits = 17", "week.boxes", "missing box: 17"),
    ("week.boxes.15.exits = 15", "week.boxes", "a loop"),
    ("week.boxes.16.does = []", "week.boxes.16.does", "week.close"),
    ("week.boxes.3.does = ['os.system']", "week.boxes.3.does", "no step called os.system"),
    ("week.boxes.3.does = ['week.box']", "week.boxes.3.does", "cannot be run from a table"),
    ("week.first_date = 'soon'", "week.first_date", "not a date"),
    (
        "stories.a = { text = 'It rained.', does.sayz = 'So.' }",
        "stories.a.does.sayz",
        "did you mean says?",
    ),
    ("week.upkeep.per_soc = 1", "week.upkeep.per_soc", "no rule reads"),
    ("week.ships_in_port.by_starport.A = '2D6:9+'", "week.ships_in_port.by_starport.A", "not a dice"),
    ("gear.counters.armour.wares.cloth.remove = true", "week.wants.armour", "no ware called cloth"),
    (
        "events.chart.rows.11.scenes = ['{whom} fell']",
        "events.chart.rows.11.scenes",
        "unknown slot {whom}",
    ),
    ("text.week.heading = '{number.they}'", "text.week.heading", "cannot take the form"),
    ("text.week.heading = '{world.__class__}'", "text.week.heading", "is not a slot"),
    ("text.week.headng = 'x'", "text.week.headng", "did you mean heading"),
    ("text.week.heading = 3", "text.week.heading", "must be text"),
    ("text.week.remove = true", "text.week", "need every text"),
    ("evnts.x = 1", "evnts", "did you mean events"),
    ("week = 3", "week", "must be a table"),
    ("switches.week.monthly_upkeep.remove = true", "switches.week.monthly_upkeep", "need every switch"),
    ("gear.counters.survival.wares.tnet.remove = true", "gear.counters.survival.wares.tnet", "mean tent"),
    ("gear.counters.survival.wares.tent.cr = -5", "gear.counters.survival.wares.tent.cr", "equal to 0"),
    ("ship.designs.scout.jump = 1000000000", "ship.designs.scout.jump", "at most 10,000"),
    ("events.prices.papers_wait = '1Dx99999999'", "events.prices.papers_wait", "at most"),
    ("ship.trade.goods.rows.11.buy.Xx = 1", "ship.trade.goods.rows.11.buy", "no trade code called Xx"),
    ("week.ships_in_port.by_starport.a = '1D'", "week.ships_in_port.by_starport", "no starport"),
    ("jobs.terms.haggle.by.extend = ['Brokr']", "jobs.terms.haggle.by", "did you mean Broker"),
    (f"{WIDOW}.patrons = ['nobels']", f"{WIDOW}.patrons", "did you mean noble"),
    (f"{WIDOW}.needs = ['inhabited|twons']", f"{WIDOW}.needs", "no kind of world called twons"),
    (f"{FIRE}.ware = 'tnet'", f"{FIRE}.ware", "no ware"),
    (f"{FIRE}.true = '{{near}} knew.'", f"{FIRE}.needs", "needs neighbour"),
    ("events.chart.rows.77 = { title = 'x', scenes = ['x'] }", "events.chart.rows.77", "never roll"),
    ("events.chart.rows.17 = { title = 'x', scenes = ['x'] }", "events.chart.rows.17", "never roll"),
    ("week.expenses.rows.7 = { cr = 5 }", "week.expenses", "1D can never roll the row 7"),
    ("week.boxes.2.exits.rows.0 = 9", "week.boxes.2.exits", "1D can never roll the row 0"),
    ("week.sailings.ships.dice = '1D+1'", "week.sailings.ships", "never roll the row 10-12"),
    ("week.boxes.17 = { title = 'x', does = [], exits = 16 }", "week.boxes.17", "no other box leads"),
    ("week.encounter.rows.3 = 'law.chek'", "week.encounter.rows.3", "did you mean law.check"),
    ("week.on_arrival.extend = ['']", "week.on_arrival", "no step called"),
    ("ship.trade.goods.rows.12.id = 'textiles'", "ship.trade.goods", "two goods have the id textiles"),
    ("gear.counters.guns.wares.tent = { name = 'x', cr = 1 }", "gear.counters", "have the id tent"),
    ("action.wildlife.kg_per_credit = 0", "action.wildlife.kg_per_credit", "1 or more"),
    (f"{DOSES}.slow_drug.stay_divided_by = 0", f"{DOSES}.slow_drug.stay_divided_by", "1 or more"),
    (f"{DOSES}.tea = {{ name = 'tea', tl = 1, find = 2, cr = 1 }}", DOSES, "text.healing.effect.tea"),
    ("week.fares.berths.low.remove = true", "week.fares.berths", "cannot do without low"),
    ("ship.designs.scout.posts.extend = ['cook']", "ship.designs.scout.posts", "no post called cook"),
    ("ship.designs.scout.remove = true", "careers.muster.ships.Scout Ship", "no ship design"),
    ("action.weapons.matrix.rifle.armour = [1]", "action.weapons.matrix.rifle.armour", "7 columns"),
    ("action.animals.armour.rows.4 = ['fur', 0]", "action.animals.armour.rows.4", "called fur"),
    ("action.wildlife.events = [{ text = '{world}' }]", "action.wildlife.events.0.text", "unknown slot"),
    ("careers.services.army.first_branches = []", "careers.services.army.first_branches", "an arm"),
    (f"{WARM} = {{ on = 'meet.warm', text = 'x', does.then = 'y' }}", f"{WARM}.does.then", "no step"),
    ("switches.week = 3", "switches.week", "dictionary"),
]
SLOW = ("action", "careers", "gear", "jobs", "ship.designs", "stories")
"""A change to one of these has every story proved again."""


@pytest.mark.parametrize(
    ("pack", "key", "cause"),
    [pytest.param(*it, marks=[pytest.mark.thorough] * it[0].startswith(SLOW)) for it in FAULTS],
)
def test_a_fault_is_reported_with_its_file_key_and_cause(pack, key, cause):
    assert [it for it in faults_in({"p.toml": pack}) if it.startswith(f"p.toml: {key}: ") and cause in it]


def test_what_does_no_harm_is_no_fault():
    pack = f"""
        worlds.trade.codes.Ni.remove = true
        gear.counters.ammunition.wares.silencer.remove = true
        ship.trade.value.rows.16 = 500
        {DOSES}.tea = {{ name = "tea", tl = 1, find = 2, cr = 1 }}
        text.healing.effect.tea = "soothes"
        text.healing.taken.tea = "{{who.first}} had a cup of tea."
    """
    assert faults_in({"p": pack}) == []


def test_every_fault_is_reported_at_once():
    pack = """
        evnts.x = 1
        week.expenses.rows.2 = { cr = 5 }
        week.seek_patron.rows.5-6.remove = true
        events.chart.rows.11.does = "nothing"
        text.week.heading = "{nobody}"
    """
    assert len(faults_in({"p": pack})) == 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"week = [", "not TOML"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b"a" + b".a" * 100_000 + b" = 1", "nested"),
        (b"#" * 5_000_001, "at most 5 MB"),
        (b"a = " + b"9" * 5000, "not TOML"),
        ("\na = “b”".encode(), "straight quotation marks"),
        ("a =\xa01".encode(), "no-break space"),
        (b"```toml\na = 1\n```", "Markdown"),
    ],
    ids=["syntax", "arrays", "keys", "size", "digits", "quotes", "space", "fence"],
)
def test_a_file_that_cannot_be_a_pack_is_refused(data, cause):
    with pytest.raises(Refused, match=cause):
        with_packs(Settings(), [("p.toml", data)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_reads_the_same_however_it_was_saved(encoding):
    data = '# Règles\r\ntext.week.heading = "Semaine n° {number}, l’été"\r\n'.encode(encoding)
    book = rulebook(with_packs(Settings(), [("p.toml", data)]))
    assert book.text("week.heading") == ["Semaine n° {number}, l’été"]


def test_utf_8_that_mixes_scripts_is_not_taken_for_windows_text():
    text = EXAMPLE.read_text("utf-8").replace("Salvage rights", "款孩歌高款孩歌高款孩歌高款孩")
    assert with_packs(Settings(), [("p", text.encode())]).packs == {"p": text}


KEYS = st.sampled_from(
    ["rows", "dice", "boxes", "exits", "chart", "source", "replace", "extend", "remove", "1", "2-5", "week"]
)
VALUES = st.recursive(
    st.booleans() | st.integers(-20, 20) | st.floats() | st.sampled_from(["", "2D", "{x}", "{"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.thorough
@settings(max_examples=25)
@given(st.dictionaries(st.sampled_from(["week", "events", "text", "switches", "gear"]), VALUES, min_size=1))
def test_any_fault_in_any_toml_is_reported_under_one_of_its_own_parts(pack):
    faults = faults_in({"p": tomli_w.dumps({**pack, "evnts": {}})})
    assert {it.split(": ")[1].partition(".")[0] for it in faults} - {*pack} == {"evnts"}


@pytest.mark.thorough
def test_a_number_at_its_extremes_is_either_reported_or_playable():
    """Both must come up, or a check that refused everything, or nothing, would pass."""
    keys = ["week.upkeep.per_soc_squared", "events.prices.rent_days", "gear.counters.survival.wares.tent.cr"]
    played = []
    for key, n in product(keys, (-1, 0, 9999)):
        packs = {"p": f"{key} = {n}"}
        if faults := faults_in(packs):
            assert [it.split(": ")[1] for it in faults] == [key]
        else:
            assert Game(packs=packs).auto_weeks(2).table.get(Week).number == 3
            played.append(n)
    assert played.count(9999) == len(keys) < len(played) < 3 * len(keys)


def test_the_commands_check_store_and_remove_a_pack(tmp_path):
    def rules(*words):
        return offtime("rules", *words)

    file, bad = new_campaign(tmp_path / "c.offtime"), tmp_path / "bad.toml"
    bad.write_text("week.expenses.rows.2 = { cr = 5 }", encoding="utf-8")
    before = file.read_bytes()
    for refused in (rules("check", bad), rules("add", file, bad)):
        assert (refused.exit_code, "bad.toml: week.expenses: rows overlap at 2" in refused.output) == (
            1,
            True,
        )
    assert file.read_bytes() == before
    assert (
        rules("add", file, EXAMPLE).exit_code
        == rules("switch", file, "week.monthly_upkeep", "on").exit_code
        == 0
    )
    assert "my own copy" in rules("list", "--campaign", file).output
    assert rules("remove", file, "frontier.toml").exit_code == 0
    with Campaign.open(file) as campaign:
        assert (campaign.settings.packs, campaign.settings.switches) == ({}, {"week.monthly_upkeep": True})


def test_a_story_of_ones_own_may_use_every_slot_that_it_will_be_given():
    pack = f"""
        {WIDOW}.errand = "Take {{patron.first}} and {{who.their}} {{thing}} to {{mark.first}} on {{world}}"
        {FIRE}.false = "{{who.first}} found no {{goods}} on the {{ship}}."
    """
    assert faults_in({"p": pack}) == []


def test_the_check_plays_a_trial_game(tmp_path):
    pack = tmp_path / "p.toml"
    pack.write_text("week.boxes.2.does = ['crew.pay_day']", encoding="utf-8")
    assert faults_in({"p": pack.read_text("utf-8")}) == []
    assert "p.toml: in a trial game: The rule " in offtime("rules", "check", pack).output


@pytest.mark.parametrize(
    ("pack", "cause"),
    [("week.upkeep = 3", "p: week.upkeep: "), ("week.upkeep.per_soc_squared = 99999999999", "at most")],
)
def test_a_strangers_unchecked_pack_is_named_and_can_be_taken_out(tmp_path, pack, cause):
    file, json = played_campaign(tmp_path / "c.offtime"), tmp_path / "c.json"
    with Campaign.open(file) as campaign:
        campaign.configure(Settings(packs={"p": pack}))
    json.write_text(exported(file), encoding="utf-8")
    for words in (("auto", file, "--weeks", 1), ("import", json, tmp_path / "copy.offtime")):
        output = offtime(*words).output
        assert (cause in output, "rules remove" in output, "damaged" in output) == (True, True, False)
    assert offtime("odds", "week", "--campaign", file).exit_code == 1
    offtime("rules", "remove", file, "p")
    assert offtime("auto", file, "--weeks", 1).exit_code == 0


def test_a_career_that_never_ends_is_blamed_on_its_pack(monkeypatch):
    monkeypatch.setattr("offtime.engine.bulk.MOST_STEPS", 3)
    output = offtime("odds", "careers", "--rules", EXAMPLE, "--workers", 1).output
    assert "under the house rules in frontier.toml" in output
    assert "without end" in output
