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
    youth, career = biography(TABLE, who)
    assert youth.startswith("Ada Quill grew up on Cinder, which has no air")
    assert youth.endswith(
        "Their family had no standing there, and early on they had to learn to mend a machine."
    )
    assert career == (
        "The Imperial Navy turned Ada down. At 18 they were drafted into the Marines, in a support unit."
        " Most of their first four years went to garrison duty."
        " They learned to shoot a rifle, and rose to Corporal."
        " At 22 a raid went wrong, and they were wounded."
        " That same year a court martial reprimanded them for their conduct on a raid."
        " A year later they were picked for Officer Candidate School, and came out a Second Lieutenant."
        " At 25 they were in line for First Lieutenant, and the post went to Dara Voss."
        " Ada left at 26, a Second Lieutenant, after eight years."
    )


def test_no_trial_rival_or_casualty_is_left_out():
    harsh = Settings(switches={"careers.literal_court_martial": True, "careers.rolled_duties": True})
    seen = set()
    for seed in range(300):
        who = roll_character(seed, harsh)
        told, years = " ".join(biography(TABLE, who)), years_of(who)
        assert told.count("court martial") == sum(bool(year.verdict) for year in years)
        assert told.count("hurt too badly") == sum(year.injured for year in years)
        assert all(year.rival.name in told for year in years if year.rival)
        assert not re.search(r"[{}]|None|  | [.,]|\. [a-z]|\ba [AEIO]|\b(\w+) \1\b", told)
        seen |= {year.verdict for year in years}
    assert len(seen) >= 6


def test_every_assignment_and_every_skill_has_words():
    rules, words = rulebook().careers, rulebook().data("text.biography")
    corps = rules.corps.values()
    assignments = {name for it in corps for branch in it.branches.values() for name in branch.assignments}
    assert assignments <= words["where"].keys() & words["stretch"]["work"].keys()
    assert rules.skill_stats.keys() <= words["skill"].keys()
    assert words["home"].keys() - rulebook().worlds.words.keys() == {"other"}


def test_a_typed_in_career_gets_what_is_known_of_it():
    who = traveller(careers=[Service(career="army", terms=3, rank="Major"), Service(career="rogue", terms=1)])
    assert biography(TABLE, who) == [
        "Judson served three terms in the Army. He left as a Major.",
        "Judson served one term (Rogue).",
    ]


def test_a_record_from_elsewhere_may_name_things_that_the_rulebook_lacks():
    years = [Year(term=1, assignment="Siege of Efate", medal="VC", wounded=True, verdict="jailed")]
    years.append(Year(term=1, assignment="Patrol", medal="MCG"))
    who = traveller(homeworld="Mora (lovely)", careers=[Service(career="navy", years=years, ended="left")])
    assert "there was an accident at Siege of Efate" in biography(TABLE, who)[1]


def test_a_stored_packs_wording_follows_the_biography_to_its_new_keys():
    old = '[text.record.life]\nborn = "{who} hails from {home}."\nended.left = "{who.first} quit at {age}."'
    table = BulkTable(0, Settings(packs=upgraded_packs({"ours": old}, 1, FORMAT_2)))
    service = Service(career="army", ended="left", years=[Year(term=1, assignment="Garrison", age=18)])
    youth, career = biography(table, traveller(homeworld="Mora", careers=[service]))
    assert (youth, career.endswith("Judson quit at 19.")) == ("Judson Deathdancer hails from Mora.", True)
