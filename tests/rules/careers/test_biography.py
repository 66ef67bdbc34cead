import re

from offtime.campaign.upgrades.format_2 import FORMAT_2
from offtime.campaign.upgrades.packs import upgraded_packs
from offtime.engine.bulk import BulkTable
from offtime.model.career import Gain, Move, Rival, Service, Year
from offtime.model.character import Youth
from offtime.model.settings import Settings
from offtime.rulebook.book import rulebook
from offtime.rules.careers.biography import biography
from offtime.rules.careers.generate import roll_character
from offtime.rules.careers.sheet import years_of
from tests.playing import traveller

TABLE = BulkTable(0, Settings())


def first_wordings(table, path="text.biography"):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from first_wordings(value, f'{path}."{key}"')
        elif isinstance(value, list):
            yield f'{path}."{key}" = "{value[0]}"'


FIRST_WORDINGS = BulkTable(
    0, Settings(packs={"plain": "\n".join(first_wordings(rulebook().data("text.biography")))})
)


def test_a_life_is_told_in_order_with_its_causes():
    events = {
        18: {"assignment": "Initial Training", "gains": [Gain("Rifle", 2)]},
        21: {"promoted": "Corporal"},
        22: {"assignment": "Raid", "combat": True, "wounded": True, "verdict": "reprimanded"},
        23: {"assignment": "Officer Candidate School", "duty": "Officer Candidate School"}
        | {"commissioned": True, "promoted": "Second Lieutenant"},
        25: {"passed_over": "First Lieutenant", "rival": Rival("Dara Voss", "she")},
    }
    years = [
        Year(**{"term": 1, "age": age, "assignment": "Garrison", **events.get(age, {})})
        for age in range(18, 26)
    ]
    service = Service(career="marines", force="Marines", rank="Second Lieutenant", ended="left", years=years)
    service.drafted, service.refused_by, service.moves = (
        True,
        "Imperial Navy",
        [Move(18, "Marines", "Support")],
    )
    who = traveller(name="Ada Quill", pronoun="they", homeworld="Cinder (B100577-B)", careers=[service])
    who.youth, who.skills = Youth(18, {"Soc": 3}, [Gain("Mechanics", 4)]), {"Mechanics": 4, "Rifle": 2}
    youth, career = biography(FIRST_WORDINGS, who)
    assert youth.startswith("Ada Quill ") and "Cinder" in youth
    assert youth.endswith(
        "Their family had no standing there, and they had to learn early to mend a machine."
    )
    assert career == (
        "The Imperial Navy turned Ada down, which left the draft, and at 18 that sent them to the Marines."
        " They went into a support unit, and learned to shoot a rifle."
        " After three years of garrison duty, they were wounded on a raid."
        " Before the year was out a court martial reprimanded them for their part in it."
        " A year later they were picked for Officer Candidate School, and came out a Second Lieutenant."
        " Two years later they were in line for First Lieutenant, and the post went to Dara Voss."
        " Ada served out the term, and left at 26."
    )


def life_of(career, moves, events, **details):
    """From 18 to 29, in the first of each set of wordings."""
    usual = {"army": "Garrison", "scouts": "Routine", "merchants": "Route"}[career]
    years = [
        Year(**{"term": 1, "age": age, "assignment": usual, **events.get(age, {})}) for age in range(18, 30)
    ]
    service = Service(career=career, years=years, moves=[Move(*it) for it in moves], **details)
    return biography(FIRST_WORDINGS, traveller(careers=[service]))[-1]


def test_the_best_medal_stands_for_all_and_a_transfer_has_its_cause():
    school = {"assignment": "Commando School", "duty": "Commando School"}
    raid = {"assignment": "Raid", "combat": True}
    events = {19: raid | {"medal": "MCUF"}, 20: school, 24: raid | {"medal": "MCG", "promoted": "Corporal"}}
    moves = [(18, "Army", "Infantry"), (22, "Army", "Commando")]
    told = life_of("army", moves, events, rank="Corporal", ended="refused")
    assert "went over to the commandos, on the strength of Commando School." in told
    assert "Gallantry, the highest of his two decorations. Promotion to Corporal followed." in told
    assert told.count("Corporal") == told.count("Commando School") == 1


def test_several_changes_of_line_are_told_as_one():
    lines = ("Megacorporation", "Sector-wide Line", "Subsector-wide Line")
    told = life_of("merchants", [(18 + 4 * n, it, "Deck") for n, it in enumerate(lines)], {})
    assert "By 26 he had changed lines twice, and come down to a subsector-wide line." in told


def test_a_scout_who_did_not_rise_is_told_why_he_went():
    moves = [(18, "Scout Service", "Survey"), (20, "Scout Service", "Operations")]
    events = {age: {"grade": 1} for age in range(20, 30)}
    told = life_of("scouts", moves, events, rank="Recruit", grade=1, terms=3, ended="refused")
    assert "brought in from the Field" in told
    assert "keeps only those who go on rising" in told


def test_a_life_reads_the_same_anywhere_and_after_play():
    who = roll_character(25, Settings(), ["marines"])
    before = biography(TABLE, who)
    who.skills, who.age, who.scores["Str"] = {"Dance": 12}, 60, 1
    assert biography(BulkTable(7, Settings(tone="serious")), who) == before


def test_lives_do_not_all_begin_alike():
    lives = [biography(TABLE, roll_character(seed, Settings(), ["army"]))[1] for seed in range(20)]
    assert all(any(words in it for it in lives) for words in ("joined the", "signed on with", "Army took"))


def test_no_trial_rival_or_casualty_is_left_out():
    harsh = Settings(switches={"careers.literal_court_martial": True, "careers.rolled_duties": True})
    seen = set()
    for seed in range(300):
        who = roll_character(seed, harsh)
        told, years = " ".join(biography(TABLE, who)), years_of(who)
        assert told.count("court martial") == sum(bool(year.verdict) for year in years)
        assert len(re.findall("badly hurt|nearly killed", told)) == sum(year.injured for year in years)
        assert all(year.rival.name in told for year in years if year.rival)
        assert not re.search(r"[{}]|None|  | [.,]|\. [a-z]|\ba [AEIO]|\b(\w+) \1\b", told)
        sentences = told.split(". ")
        assert len(set(sentences)) == len(sentences)
        seen |= {year.verdict for year in years}
    assert len(seen) >= 6


def test_every_assignment_and_every_skill_has_words():
    rules, words = rulebook().careers, rulebook().data("text.biography")
    corps = rules.corps.values()
    assignments = {name for it in corps for branch in it.branches.values() for name in branch.assignments}
    assert assignments <= words["where"].keys() & words["work"].keys()
    assert rules.skill_stats.keys() <= words["skill"].keys()
    assert words["home"].keys() - rulebook().worlds.words.keys() == {"other"}


def test_a_typed_in_career_gets_what_is_known_of_it():
    who = traveller(careers=[Service(career="army", terms=3, rank="Major"), Service(career="rogue", terms=1)])
    assert biography(TABLE, who) == [
        "Judson served three terms in the Army. He left as a Major.",
        "Judson served one term (Rogue).",
    ]


def test_a_record_from_elsewhere_may_name_things_that_the_rulebook_lacks():
    years = [Year(term=1, age=18, assignment="Siege of Efate", medal="VC", wounded=True, verdict="jailed")]
    years.append(Year(term=1, age=19, assignment="Patrol", medal="MCG"))
    who = traveller(homeworld="Mora (lovely)", careers=[Service(career="navy", years=years, ended="left")])
    assert "in an accident at Siege of Efate" in biography(TABLE, who)[1]
    years[0].age = 0
    assert biography(TABLE, who)[1] == "Judson served one term in the Navy."


def test_a_stored_packs_wording_follows_the_biography_to_its_new_keys():
    old = '[text.record.life]\nborn = "{who} hails from {home}."\nended.left = "{who.first} quit at {age}."'
    table = BulkTable(0, Settings(packs=upgraded_packs({"ours": old}, 1, FORMAT_2)))
    service = Service(career="army", ended="left", years=[Year(term=1, assignment="Garrison", age=18)])
    youth, career = biography(table, traveller(homeworld="Mora", careers=[service]))
    assert (youth, career.endswith("Judson quit at 19.")) == ("Judson Deathdancer hails from Mora.", True)
