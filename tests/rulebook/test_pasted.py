import pytest

from offtime.model.errors import Refused
from offtime.rulebook.pasted import as_list, read_list

PLAIN = {"rows": ["Fog", "Sleet", "Hard rain"]}
RANGED = {"dice": "1D", "rows": {"1-3": "Fog", "4-5": "Sleet", "6": "Hard rain"}}
D66 = [f"{tens}{units}" for tens in "123456" for units in "123456"]


@pytest.mark.parametrize(
    "text",
    [
        "Fog\nSleet\nHard rain",
        "\ufeff  Fog \r\n\r\nSleet\r\nHard\xa0rain\r\n",
        "• Fog\n•\n• Sleet\n• Hard rain\n•",
        "- Fog\n- Sleet\n* Hard rain",
        "•\tFog\n•\tSleet\n\uf0b7\tHard rain",
        "Kinds of weather\n• Fog\n• Sleet\n• Hard rain",
        "## Skies\nFog\nSleet\nHard rain",
        "Weather\nFog\nSleet\nHard rain",
        "Roll for the sky:\nFog\nSleet\nHard rain",
        "1. Fog\n2. Sleet\n3. Hard rain",
        "1. Fog\n1. Sleet\n1. Hard rain",
        "1) Fog\n2) Sleet\n4) Hard\nrain",
        "(1) Fog\n(2) Sleet\n(3) Hard rain",
        "1 Fog\n2 Sleet\n3 Hard rain",
        "1 - Fog\n2 – Sleet\n3—Hard rain",
        "1.\tFog\n2.\tSleet\n3.\tHard rain",
        'No.\tWeather\n1\tFog\t\n2\tSleet\t\n\t\t\n3\t"Hard\nrain"\t',
        "Fog, Sleet, Hard rain",
        "1. Fog 2. Sleet 3. Hard rain",
        "• Fog • Sleet • Hard rain",
    ],
)
def test_a_plain_list(text):
    assert read_list(text, "Weather") == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Fog\n4-5 Sleet\n6 Hard rain",
        "Weather (1d6)\n1–3: Fog\n4–5: Sleet\n6: Hard rain",
        "1 - 3 Fog\n4 to 5 Sleet\n6. Hard rain",
        "d6\tWeather\n1-3\tFog\n4-5\tSleet\n6\tHard rain",
        "Roll,Weather\n1-3,Fog\n4-5,Sleet\n6,Hard rain",
        '"1-3";"Fog"\n"4-5";"Sleet"\n"6";"Hard rain"',
        "| d6 | Weather |\n|---|---|\n| 1-3 | Fog |\n| 4-5 | Sleet |\n| 6 | Hard rain |",
        "Weather,Roll\nFog,1-3\nSleet,4-5\nHard rain,6",
        "Fog\t1-3\nSleet\t4-5\nHard rain\t6",
        '1-3, "Fog"\n4-5, "Sleet"\n6, "Hard rain"',
        "1-3 | Fog\n4-5 | Sleet\n6 | Hard rain",
        "1-3\nFog\n4-5\nSleet\n6\nHard rain",
        "1-3\tFog\t6\tHard rain\n4-5\tSleet",
        "1\t3\tFog\n4\t5\tSleet\n6\t6\tHard rain",
        "- **1-3** Fog\n- **4-5** Sleet\n- **6** Hard rain",
        "1-3 Fog, 4-5 Sleet, 6 Hard rain",
    ],
)
def test_a_list_with_ranges_keeps_its_odds(text):
    assert read_list(text) == RANGED


@pytest.mark.parametrize(
    ("numbers", "dice"),
    [
        (range(1, 7), "1D"),
        (range(1, 21), "1D20"),
        (range(2, 13), "2D"),
        (range(3, 19), "3D"),
        (D66, "D66"),
        (["11-26", "31-46", "51-66"], "D66"),
        (["01-50", "51-99", "00"], "1D100"),
        (["01-50", "51-00"], "1D100"),
        (["00-49", "50-99"], "1D100-1"),
        (["2D6\n4-", "5-9", "10+"], "2D"),
        (["1d12+1\n2-6", "7-13"], "1D12+1"),
        (["d6+d8\n2-6", "7-14"], "1D+D8"),
        (range(1, 67), None),
        (range(1, 301), None),
    ],
)
def test_the_dice_are_told_from_the_numbers(numbers, dice):
    table = read_list("\n".join(f"{number}\tResult" for number in numbers))
    assert (table.get("dice"), len(table["rows"])) == (dice, len(numbers))
    assert read_list(as_list(table)) == table


@pytest.mark.parametrize(
    "rows",
    [
        ["3 pirates", "12 pilgrims", "A customs cutter"],
        ["10,000 credits", "2.5 tons of ore", "1,200 settlers"],
        ["100-ton scout", "200-ton trader", "1st Fleet"],
        ["1D6 thugs", "2D guards"],
        ["1-2 guards", "A dog", "A locked door", "3-4 clerks", "Nobody"],
        ['"Halt," she said.', '"Who goes there?"'],
        ["A long, cold night."],
        ["Port | starboard", "Fore | aft"],
        ["1138", "2187"],
    ],
)
def test_a_number_that_belongs_to_a_result_stays_in_it(rows):
    assert read_list("\n".join(rows)) == {"rows": rows}


@pytest.mark.parametrize("rows", [["1 pirate", "2 nuns"], ["Fog, thick"], ["Note:", "x"], ["1. a", "2-3 b"]])
def test_editing_a_table_changes_no_row_by_itself(rows):
    assert read_list(as_list({"rows": rows})) == {"rows": rows}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "That list is empty"),
        ("1-2 Fog\n4-6 Sleet", "No row takes a roll of 3"),
        ("1-3 Fog\n3-6 Sleet", "“1-3 Fog” and “3-6 Sleet” both take a roll of 3"),
        ("1. Fog\n2.\n3. Sleet", "“2.” has a number and no result"),
        ("1-3,\n4-6,", "“1-3” has a number and no result"),
        ("3-Jan\tFog\n6-Apr\tSleet", "a spreadsheet took for a date"),
        ("1-500 Fog\n501-1000 Sleet", "can go up to 100"),
        ("4- Fog\n5-9 Sleet\n10+ Hail", "Name the dice"),
        ("x\n" * 2001, "at most 2,000 rows"),
        ("x" * 200_001, "at most 200,000 characters"),
    ],
    ids=lambda it: it[:20],
)
def test_a_list_that_cannot_be_read_is_told_why(text, cause):
    with pytest.raises(Refused, match=cause):
        read_list(text)


@pytest.mark.parametrize(
    "text",
    [
        '1-3, Fog\n4-5, "Sleet, then hail"\n6, Rain',
        'Roll, Weather\r\n1-3, Fog\r\n4-5, "Sleet, then hail"\r\n6, Rain\r\n',
        '1-3; Fog\n4-5; "Sleet, then hail"\n6; Rain',
        'Fog, 1-3\n"Sleet, then hail", 4-5\nRain, 6',
    ],
)
def test_one_quoted_cell_loses_its_marks_when_a_space_follows_each_comma(text):
    assert read_list(text) == {"dice": "1D", "rows": {"1-3": "Fog", "4-5": "Sleet, then hail", "6": "Rain"}}
