from offtime.model.records import DM, Roll
from offtime.model.text import one_line, printable
from offtime.model.working import roll_in_words


def test_only_tabs_and_line_breaks_survive_of_the_controls():
    assert printable("a\0b\x1b[2J\x9b\u202ec\td\r\ne\rf") == "ab[2Jc\td\ne\nf"


def test_a_lone_surrogate_is_marked_and_other_scripts_are_untouched():
    assert printable("caf\udce9 Žofie 星 👩‍🚀") == "caf\ufffd Žofie 星 👩‍🚀"


def test_one_line():
    assert one_line(" a\n\tb\u2028c ") == "a b c"


def test_a_roll_in_words():
    haggle = Roll("Haggle", "2D", [3, 4], 7, 6, (DM("Broker", 1), DM("hurry", -2)), target=9)
    assert roll_in_words(haggle) == "Haggle: 2D (3 4) +1 Broker −2 hurry = 6, needing 9+: missed"
    task = Roll("Climb", "1D", [4], 4, 4, target=5, under=True, mark="own dice")
    assert roll_in_words(task) == "Climb: 1D (4) needing 5 or less: made (own dice)"


def test_a_terminals_colours_go_whole():
    assert printable("\x1b[1;32mFog\x1b[0m [32m") == "Fog [32m"
