"""Each kind of entry that a sheet may hold, alone and under a heading line."""

import pytest

from offtime.model.errors import Refused
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import first_name
from tests.sheets import HEAD, has, kit, levels, read, reading

both_ways = pytest.mark.parametrize("head", ["", HEAD], ids=["alone", "on a sheet"])


def remark_on(text, typed):
    (remark,) = (it for it in reading(text).remarks if it.startswith(f"“{typed}”"))
    return remark


def choices(text):
    return {it.typed: [way.label for way in it.ways] for it in reading(text).doubts.values()}


def test_one_line_is_a_whole_traveller_and_needs_no_remark():
    text = "Army Major Ode Varrin 7A8695 Age 38 5 terms Cr12,000 / Rifle-2, Tactics-1"
    assert has(read(text), name="Ode Varrin", upp="7A8695", age=38, cash=12_000, notes="")
    assert has(read(text), careers=[("army", "Major", 5)], skills={"Rifle": 2, "Tactics": 1})
    assert reading(text).remarks == []


@both_ways
@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Pilot-2 Rifle-1 Admin-1", {"Pilot": 2, "Rifle": 1, "Administration": 1}),
        ("Skills: Pilot-2, Rifle-1", {"Pilot": 2, "Rifle": 1}),
        (
            "Jack-o-T-2, Fwd Obsvr-1, Engnrng-1, JoT-1, Vacc-1, Commo-1",
            {
                "Jack of all Trades": 2,
                "Forward Observer": 1,
                "Engineering": 1,
                "Vac Suit": 1,
                "Communications": 1,
            },
        ),
        (
            "Electronic-1, Medic-1, Gunner-1, AirRaft-1",
            {"Electronics": 1, "Medical": 1, "Gunnery": 1, "Grav Craft": 1},
        ),
        ("Pilot (spacecraft) 2, Gun Combat (Auto Pistol)-2", {"Pilot": 2, "Pistol": 2}),
        ("Rifle-2, Carbine-1, Laser Rifle-1", {"Rifle": 2}),
        ("Pilot-1, Navigation-2", {"Pilot": 1, "Astrogation": 2}),
        ("Navigation-2, Astrogation-1", {"Navigation": 2, "Astrogation": 1}),
        ("Navigation 2, Deception 1", {"Navigation": 2, "Fast Talk": 1}),
        ("Navigation-2, Grav Craft-1", {"Navigation": 2, "Grav Craft": 1}),
        (
            "Tactics-(1), Pilot (2), Law 1.5, Recon-½, Gambling-0",
            {"Tactics": 1.5, "Pilot": 2, "Law": 1.5, "Recon": 0.5, "Gambling": 0},
        ),
        ("Ship’s Boat – 1; vacc suit: 2; PILOT=3", {"Ship's Boat": 1, "Vac Suit": 2, "Pilot": 3}),
        ("Gun Combat (Pistol-2, Rifle-1), Melee (unarmed) 1", {"Pistol": 2, "Rifle": 1, "Brawling": 1}),
        (
            "Gun Combat-2 (Revolver), Blade Combat: Foil-1, Vehicle/ATV-1",
            {"Pistol": 2, "Fencing": 1, "Ground Craft": 1},
        ),
        (
            "Engineer (electronics) 1, Electronics (comms) 2, Science (biology) 1",
            {"Engineering": 1, "Communications": 2, "Biology": 1},
        ),
        ("Pilot-1, Vacc\nSuit-2, Zero-G Cbt-1", {"Pilot": 1, "Vac Suit": 2, "Environment Combat": 1}),
        ("Skills: 2 Pilot, 0 Admin", {"Pilot": 2, "Administration": 0}),
        ("Level 0: Admin, Medic\nLevel 1: Pilot", {"Administration": 0, "Medical": 0, "Pilot": 1}),
        ("Pilot +2, Rifle +0, Stealth -3", {"Pilot": 2, "Rifle": 0}),
        ("Pilot -2, Stealth -3", {"Pilot": 2, "Stealth": 3}),
        ("Skills\nAdvocate ___   Medic ___ 1\nPilot\n2", {"Law": 0, "Medical": 1, "Pilot": 2}),
        ("skills:\n  - name: Pilot\n    level: 2", {"Pilot": 2}),
        ("Rifel-2, Basket Weaving-1", {"Rifle": 2, "Basket Weaving": 1}),
    ],
)
def test_skills(head, typed, skills):
    assert has(read(head + typed), skills=skills, kit={}, notes="")


@both_ways
@pytest.mark.parametrize(
    ("typed", "items"),
    [
        (
            "High Passage x2, Low Psg (x3), Mid Passage",
            {"high_passage": 2, "low_passage": 3, "middle_passage": 1},
        ),
        (
            "SMG, Auto Pistol, cloth armor, med kit, 1,000 rounds",
            {
                "submachinegun": 1,
                "automatic_pistol": 1,
                "cloth": 1,
                "medical_kit": 1,
                "submachinegun_load": 34,
            },
        ),
        (
            "2x HighPsg, two daggers, 3 × rifle, Low Passage-2, Sword (2)",
            {"high_passage": 2, "dagger": 2, "rifle": 3, "low_passage": 2, "sword": 2},
        ),
        ("Low Passage, Low Passage, LowPsg (1) Cutlass", {"low_passage": 3, "cutlass": 1}),
        (
            "Rifle with 40 rounds, SMG (3 clips), revolver and 12 bullets",
            {
                "rifle": 1,
                "rifle_load": 2,
                "submachinegun": 1,
                "submachinegun_load": 3,
                "revolver": 1,
                "revolver_load": 2,
            },
        ),
        (
            "Equipment: Autopistol (3D-3), Cloth (+8), Vacc Suit (TL12), Rifle (Cr200)",
            {"automatic_pistol": 1, "cloth": 1, "vacc_suit": 1, "rifle": 1},
        ),
        (
            "Kit: Gun (Shotgun), Air/Raft, 50 metres of rope, revolvr",
            {"shotgun": 1, "air_raft": 1, "rope": 1, "revolver": 1},
        ),
        ("Possessions: Laser Pistol-13, Cloth-9", {"automatic_pistol": 1, "cloth": 1}),
        (
            "Kit: snub pistol, grandfather’s cutlass, 3 silver spoons",
            {"revolver": 1, "cutlass": 1, "silver spoon": 3},
        ),
    ],
)
def test_kit(head, typed, items):
    assert has(read(head + typed), kit=items, skills={}, notes="", cash=12_000 * bool(head))


@both_ways
@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("Type S Scout ship", {"ship": "scout"}),
        ("Benefits: Scout", {"ship": "scout"}),
        ("Benefits: Free Trader, Free Trader", {"ship": "free_trader", "ship_years_paid": 10}),
        ("Ship: Type A Free Trader (10 years to pay)", {"ship": "free_trader", "ship_years_paid": 30}),
        ("Ship: the yacht Larkspur, paid off", {"ship": "yacht", "ship_years_paid": 40}),
        ("Ship: Corsair", {"ship": "", "notes": "Corsair"}),
        ("6,000 a year pension", {"pension": 6000}),
        ("Benefits: 6,000/yr Retirement Pay", {"pension": 6000}),
        ("Pension: Cr500 per month", {"pension": 6000}),
        ("Travellers'", {"tas": True}),
        ("TAS: no", {"tas": False}),
    ],
)
def test_ships_pensions_and_membership(head, typed, facts):
    text = f"{head}Rifle-1\n{typed}"
    assert has(read(text), **facts, kit={}, cash=12_000 * bool(head))


@pytest.mark.parametrize(
    "typed",
    [
        "7A8695",
        "7a8695",
        "7A8695-7",
        "UPP 7A8 695",
        "7 10 8 6 9 5",
        "7,A,8,6,9,5",
        "UPP: 7-A-8-6-9-5",
        "STR 7 DEX 10 END 8 INT 6 EDU 9 SOC 5",
        "Soc: 5, Edu: 9, Int: 6, End: 8, Dex: A (+1), Str: 7",
        "Strength 7\nDexterity 10\nEndurance 8\nIntellect 6\nEducation 9\nSocial Standing 5",
        "STR 7/+0 DEX 10/+1 END 8/0 INT 6/0 EDU 9/1 SOC 5/-1",
        "STR +0 (7) DEX +1 (10) END +0 (8) INT +0 (6) EDU +1 (9) SOC -1 (5)",
        "STR 7 +0 DEX 10 +1 END 8 +0 INT 6 +0 EDU 9 +1 SOC 5 -1",
        "7 STR 10 DEX 8 END 6 INT 9 EDU 5 SOC",
        "STR\n7\n+0\nDEX\n10\n+1\nEND\n8\n0\nINT\n6\nEDU\n9\nSOC\n5",
        "STR\nDEX\nEND\nINT\nEDU\nSOC\n7\n10\n8\n6\n9\n5",
        "Stat|Value|DM\nStrength (STR)|7|0\nDex|10|1\nEnd|8|0\nInt|6|0\nEdu|9|+1\nsocial_status|5|-1",
        "Career Path     Str Dex End Int Edu Soc\nNavy 3 terms Rank 2   7 10 8 6 9 5",
        "Initial UPP: 666666\nFinal UPP: 7A8695",
        "STR DEX END INT EDU SOC\n7 (+0) 10 (+1) 8 (+0) 6 (+0) 9 (+1) 5 (-1)",
    ],
)
def test_characteristics(typed):
    assert read(typed).upp == read(f"Ode Varrin\n{typed}\nRifle-1").upp == "7A8695"
    assert "upp" not in reading(typed).lacks


@pytest.mark.parametrize("typed", ["77777", "7777777", "7 7 7 7 7", "77777Z"])
def test_a_bad_upp_is_named(typed):
    assert f"“{typed}” is not a UPP" in reading(f"Name: Jo\nUPP: {typed}").lacks["upp"]


@pytest.mark.parametrize(
    "typed",
    [
        "Cr12,000",
        "Cr 12000",
        "12,000 Cr",
        "12000 credits",
        "Cr12 000",
        "Cr12.000",
        "Cr. 12,000",
        "KCr12",
        "Cr12k",
        "MCr0.012",
        "Cash: 12,000.00",
        "Credits: 12000",
        "Benefits: Cr2,000, Cr10,000",
    ],
)
def test_cash(typed):
    assert has(read(f"Jo Marsh 777777 Age 38 {typed}"), cash=12_000, age=38, upp="777777", notes="")


@pytest.mark.parametrize(
    ("typed", "called", "facts"),
    [
        ("Sir Reginald Hault", "Reginald", {"name": "Reginald Hault", "title": "Sir", "pronoun": "he"}),
        ("Capt. Ana Voss", "Ana", {"name": "Ana Voss", "careers": [("other", "Captain", 0)]}),
        ("Ensign Dame Ana Voss", "Ana", {"title": "Dame", "careers": [("navy", "Ensign", 0)]}),
        ("Retired Marine Lt.Col. Hal Brandt", "Hal", {"careers": [("marines", "Lieutenant Colonel", 0)]}),
        ("Dr. An Li, Jr.", "An", {"name": "An Li, Jr.", "title": "Dr."}),
        ("Lance Corporal Lance Voss", "Lance", {"name": "Lance Voss"}),
    ],
)
def test_a_title_or_rank_is_no_first_name(typed, called, facts):
    assert has(read(typed), **facts)
    assert first_name(read(typed)) == first_name(typed) == called


def test_no_rank_of_ours_is_a_first_name_and_no_name_of_ours_is_a_rank():
    rules = rulebook()
    ranks = [rank for it in rules.careers.services.values() for rank in (*it.enlisted, *it.officers)]
    ranks += [rank for it in rules.careers.merchants.branches.values() for rank in it.ranks]
    assert [rank for rank in ranks if first_name(f"{rank} Ana Voss") != "Ana"] == []
    assert [name for name in rules.names.she + rules.names.he if first_name(f"{name} Voss") != name] == []


def test_whatever_was_changed_or_guessed_has_a_remark():
    text = HEAD.replace("7A8695", "7A8695-7")
    text += "Rifle-2, Carbine-1, Navigation-2, Admin-1, Knitting-1\nKit: teapot"
    assert "only the best level counts: Rifle-2" in remark_on(text, "Carbine-1")
    assert "→ Astrogation-2" in remark_on(text, "Navigation-2")
    assert "→ Administration-1" in remark_on(text, "Admin-1")
    assert "psi" in remark_on(text, "-7")
    assert "not on our list" in remark_on(text, "Knitting-1")
    assert "not on the price list" in remark_on(text, "teapot")
    assert len(reading(text).remarks) == 6


def test_what_a_sheet_leaves_out_has_a_remark():
    remarks = " ".join(reading("Rifle-1").remarks)
    assert all(f"gives no {it}" in remarks for it in ("name", "UPP", "age", "cash"))
    assert "worked out from the age" in " ".join(reading("Scout Jo Marsh 777777 Age 30").remarks)


def test_a_cascade_is_asked_about():
    asked = choices("Gun Combat-1, Vehicle-1")
    assert asked["Gun Combat-1"] == ["Rifle-1", "Pistol-1", "Shotgun-1", "Submachinegun-1"]
    assert asked["Vehicle-1"][:3] == ["Grav Craft-1", "Ground Craft-1", "Watercraft-1"]
    assert "Pistol" in remark_on("Gun Combat-1", "Gun Combat-1")


def test_a_cascade_defaults_to_what_fits_the_rest_of_the_sheet():
    assert levels(read("Gun Combat-2\nShotgun")) == {"Shotgun": 2}
    assert kit(read("Laser Carbine-1\nBenefits: Gun")) == {"laser_carbine": 1}


@pytest.mark.parametrize(
    ("typed", "first_two"),
    [
        ("Jo 777777 Str 8 Dex 7 End 7 Int 7 Edu 7 Soc 7", ["UPP 777777", "UPP 877777"]),
        ("Jo 777777 Cr500 Cr700", ["Cash: Cr500", "Cash: Cr700"]),
        ("Jo 777777 Cr500\nDebt: Cr700", ["Keep in the notes", "Take Cr700 from the purse"]),
        ("Our Party\nJo Marsh\n777777", ["Name: Our Party", "Name: Jo Marsh"]),
        ("Jo 777777 Navy 5 terms\nCr900 a month", ["Keep in the notes", "Pension: Cr10,800 a year"]),
        ("Jo 777777 Navy 5 terms\nCr900 a year", ["Pension: Cr900 a year", "Keep in the notes"]),
        ("Jo 777777\nSkills: Tactics", ["Tactics-1", "Tactics-0"]),
    ],
)
def test_where_a_sheet_can_be_read_two_ways_both_are_offered(typed, first_two):
    assert [ways[:2] for ways in choices(typed).values()] == [first_two]


def test_a_characteristic_beyond_our_range_is_brought_within_it_with_a_remark():
    text = "STR 17 DEX 0 END 8 INT 6 EDU 9 SOC 5"
    assert read(text).upp == "F18695"
    assert "from 1 to 15" in remark_on(text, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "does not read as a character"),
        ("milk, eggs, bread", "does not read as a character"),
        ("Name,UPP,Age,Skills", "does not read as a character"),
        (HEAD + "Rifle-1\nAna Voss 777777 Age 22", "more than one character"),
        (HEAD + "Service History:\nEnlisted.\n\nAna Voss 777777 Age 22", "more than one character"),
        ("Name,UPP\nOde,7A8695\nAna,777777", "more than one character"),
        ('{"party": [], "state": ""}', "a whole campaign"),
        (HEAD + "x" * 70_000, "too long"),
        (HEAD + "Rifle-1, " * 700, "too many entries"),
        (HEAD + "Notes: " + "word " * 5000, "into the notes"),
    ],
    ids=lambda it: it[-24:],
)
def test_what_is_not_one_character_is_told_so(text, message):
    with pytest.raises(Refused, match=message):
        read(text)


def test_a_pack_can_add_aliases():
    pack = '[sheets.skills.aliases]\nPilot = { extend = ["Stick Jockey"] }\n'
    pack += '[sheets.kit.aliases]\nrifle = ["Long Tom"]'
    who = reading("Stick Jockey-2\nLong Tom", packs={"house": pack}).character()
    assert has(who, skills={"Pilot": 2}, kit={"rifle": 1})


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "Knight PO2 Marl Underby Male Age: 34 867A9B Navy: 4\nGunCbt-1 Leader-1\n"
            "Cash: 30000 HighPsg (1) TAS (1)",
            {
                "name": "Marl Underby",
                "pronoun": "he",
                "careers": [("navy", "Petty Officer Second Class", 4)],
                "cash": 30_000,
                "tas": True,
            },
        ),
        (
            "Santor, Verna\nFemale, age 30\nUPP: 939aa7 [8.0]\n"
            "Career Path: Marines (Star Marines) [Rank 1], Warden (Enforcer) [Rank 2]",
            {
                "name": "Verna Santor",
                "upp": "939AA7",
                "careers": [("marines", "Rank 1", 0), ("warden", "Rank 2", 0)],
            },
        ),
        (
            "FourthOffc Sir Rardo Aoto, Jr. (M), 30 yrs. old, merchant, 5A696B\nShipsBoat-1\n"
            "LowPsg, LowPsg, 60000 CR",
            {
                "name": "Rardo Aoto, Jr.",
                "careers": [("merchants", "Fourth Officer", 3)],
                "kit": {"low_passage": 2},
                "cash": 60_000,
            },
        ),
        (
            "TRAVELLER SPECIES GENDER AGE\nKara Venn Human Female 34\nSTR 7 INT 9 SKILLS Admin 1, Melee\n"
            "DEX 8 EDU 7 (unarmed) 1, Pilot (small\nEND 6 SOC 5 craft) 1\n"
            "EQUIPMENT Autopistol (3D-3, Magazine 15), Cloth (5)",
            {
                "name": "Kara Venn",
                "upp": "786975",
                "age": 34,
                "skills": {"Administration": 1, "Brawling": 1, "Ship's Boat": 1},
                "kit": {"automatic_pistol": 1, "cloth": 1},
                "notes": "SPECIES: Human",
            },
        ),
        (
            "2. Name Alex Jessop\n3. UPP 779C99\n4. Noble Title\n9. Service Merchants\n12. Terms Served 5\n"
            "13. Final Rank Captain\n14b. Retirement Pay Cr4,000\n18a. Primary Skill Pilot-2\n"
            "22. Travellers' Member? No",
            {
                "title": "",
                "careers": [("merchants", "Captain", 5)],
                "pension": 4000,
                "skills": {"Pilot": 2},
                "notes": "",
            },
        ),
        (
            "| Skill | Speciality | Level |\n|-|-|-|\n| Gun Combat | Pistol | 2 |\n\n"
            "| Item | Qty | Cost |\n| Rifle | 2 | Cr200 |",
            {"skills": {"Pistol": 2}, "kit": {"rifle": 2}, "cash": 0},
        ),
        (
            'Name,UPP,Skills,Age\nJo Marsh,777777,"Pilot-1\nRifle-2",30',
            {"skills": {"Pilot": 1, "Rifle": 2}, "age": 30},
        ),
        ("Name: Jo Marsh   Player Name: Bob\nUPP: 777777", {"name": "Jo Marsh", "notes": "Player Name: Bob"}),
        ("Jo Marsh 777777 Pilot-2 High Passage x2", {"skills": {"Pilot": 2}, "kit": {"high_passage": 2}}),
        ("Jo Marsh 777777\nPilot-2 5 terms Navy", {"careers": [("navy", "", 5)], "kit": {}}),
        (
            "Jo Marsh 777777 Rifle-1 5 terms Navy Pilot-2 Cutlass Admin-1",
            {
                "careers": [("navy", "", 5)],
                "skills": {"Rifle": 1, "Pilot": 2, "Administration": 1},
                "kit": {"cutlass": 1},
            },
        ),
        ("Jo 777777\nBenefits: High Passage\nRifle-2", {"skills": {"Rifle": 2}}),
        ("Jo 777777\nKit: High 2, Middle 0, no weapons", {"kit": {"high_passage": 2}, "skills": {}}),
        (
            "Jo 777777\nArmy (Infantry) 3 / Scholar (Physician) 1",
            {"careers": [("army", "", 3), ("scholar", "", 1)]},
        ),
        ("Surname: Marsh\nFirst name: Jo\nSpecies: Human   Age: 38", {"name": "Jo Marsh", "age": 38}),
        ("Jo 777777\nAge 34; Cr4,500; owes Cr20,000 to a loan shark", {"age": 34, "cash": 4500}),
        (
            "Jo 777777\nTerm 1:\n  Skills: Admin-1\nTerm 2:\nSkills: Pilot-1\nTerm 3:\nSkills: Pilot-2",
            {"skills": {"Pilot": 2}},
        ),
        (
            '{"name": "Jo", "benefits": {"cash": 5000, "items": ["Low Psg"]}}',
            {"cash": 5000, "kit": {"low_passage": 1}},
        ),
        ("Name,UPP,Terms,Cash\nJo,787786.0,3.0,500.0", {"upp": "787786", "cash": 500, "notes": ""}),
        ('{"name": "Jo", "upp": "777777", "age": "30", "skills": {"Pilot": "1"}}', {"skills": {"Pilot": 1}}),
        ("Jo Marsh, 777777, 26, Army, 5000, Rifle-2", {"age": 26, "cash": 5000}),
        (
            "Jo Marsh is a former Navy lieutenant (3 terms), 777777. She has Pilot-2, and carries a rifle.",
            {
                "name": "Jo Marsh",
                "careers": [("navy", "Lieutenant", 3)],
                "skills": {"Pilot": 2},
                "kit": {"rifle": 1},
            },
        ),
        (HEAD + "She owes Cr5,000 to a man who is 70 years old.", {"cash": 12_000, "age": 38}),
        ("\x1b[1mZoe\u0308 Marsh\x1b[0m ７７７７７７ Age 30", {"name": "Zoë Marsh", "age": 30, "notes": ""}),
        (
            '```json\n{"name": "Jo", "upp": "777777", "age": 30, "skills": {"Pilot": 1}}\n```',
            {"skills": {"Pilot": 1}, "notes": ""},
        ),
    ],
    ids=lambda it: it[:24] if isinstance(it, str) else "",
)
def test_other_shapes(text, facts):
    assert has(read(text), **facts)
