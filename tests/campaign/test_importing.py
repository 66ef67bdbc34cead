import json
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offtime.campaign.campaign import Campaign
from offtime.campaign.export.formats import FORMATS
from offtime.campaign.export.whole_json import as_json
from offtime.campaign.importing import LARGEST_EXPORT, import_campaign
from offtime.engine.steps import THROW_KINDS
from offtime.model.errors import Refused
from tests.campaigns import answer_sensibly, exported, offtime, played_campaign
from tests.fuzzing import quickly


@cache
def sample():
    with tempfile.TemporaryDirectory() as folder:
        return exported(played_campaign(Path(folder, "m")))


def converted(whole, convert):
    """The parts of the state that are JSON inside text."""
    state = whole["state"]
    for holder, key in [
        (state, "settings"),
        (state, "progress"),
        *((it, "fields") for it in state["entities"]),
    ]:
        holder[key] = convert(holder[key])
    return whole


def unpacked():
    return converted(json.loads(sample()), json.loads)


def changed(where, value):
    whole = unpacked()
    reduce(getitem, where[:-1], whole)[where[-1]] = value
    # The change may have left no state to pack up.
    with suppress(TypeError, KeyError):
        converted(whole, json.dumps)
    return json.dumps(whole).encode()


def entity(kind):
    keys = [it["key"] for it in json.loads(sample())["state"]["entities"]]
    return "state", "entities", next(index for index, key in enumerate(keys) if key.startswith(f"{kind}:"))


@pytest.mark.parametrize("mid_step", [False, True])
def test_a_copy_plays_on_exactly_as_the_original(campaign, tmp_path, mid_step):
    campaign.note("Žofie’s 星\n\n- a list")
    campaign.undo()
    campaign.note("After an undo")
    if mid_step:
        campaign.configure(replace(campaign.settings, own_dice=[*THROW_KINDS]))
        while not campaign.progress.agenda[0].answers:
            answer_sensibly(campaign)
    import_campaign(as_json(campaign).encode(), "m.json", tmp_path / "copy")
    with Campaign.open(tmp_path / "copy") as copy:
        with pytest.raises(Refused, match="nothing to undo"):
            copy.undo()
        for _ in range(4):
            assert as_json(copy) == as_json(campaign)
            copy.auto_weeks(1)
            campaign.auto_weeks(1)
        assert FORMATS["html"].make(copy, True) == FORMATS["html"].make(campaign, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_an_export_as_windows_or_another_program_saves_it(tmp_path, encoding):
    text = json.dumps(json.loads(sample()), indent=2, ensure_ascii=False, sort_keys=True).replace(
        "\n", "\r\n"
    )
    import_campaign(text.encode(encoding), "m.json", tmp_path / "copy")
    assert exported(tmp_path / "copy") == sample()


FAULTS = {
    "empty": (lambda: b"", "not JSON"),
    "other JSON": (lambda: b'{"a": 1}', "not Offtime's JSON export"),
    "cut short": (lambda: sample().encode()[:-100], "it ends too soon"),
    "deep": (lambda: b"[" * 100_000, "over 32 deep"),
    "lost quote": (lambda: sample().replace('"hex": "', '"hex": ', 1).encode(), "not JSON.*on line 4"),
    "lost comma": (lambda: sample().replace(', "boxes', ' "boxes', 1).encode(), "expected `,`.*on line 9"),
    "two exports": (lambda: 2 * sample().encode(), "not JSON"),
    "no ledger": (lambda: sample().replace('"ledger"', '"books"', 1).encode(), "there is no “ledger”"),
    "no list": (lambda: changed(("weeks",), {}), "“weeks” is not a list"),
    "not text": (lambda: b"\x89PNG\r\n\x1a\n", "UTF-8"),
    "a campaign": (lambda: b"SQLite format 3\0", "campaign file already"),
    "huge": (lambda: bytes(LARGEST_EXPORT + 1), "limit of 100 MB"),
    "newer": (lambda: changed(("state",), {"version": 99}), "newer Offtime"),
    "surrogate": (lambda: changed(("name",), "\ud800"), "escape"),
    "bad date": (lambda: changed(("journal", 0, "date"), "soon"), "not a date"),
    "bad amount": (lambda: changed(("ledger", 0, "amount"), "lots"), "ledger.0.amount"),
    "vast amount": (lambda: changed(("ledger", 0, "amount"), 10**30), "too big"),
    "cooked books": (lambda: changed(("ledger", 0, "amount"), 1), "does not add up"),
    "unknown kind": (lambda: changed((*entity("world"), "key"), "spell:1"), "does not know"),
    "wrong key": (lambda: changed((*entity("world"), "key"), "world:0101"), "makes no sense"),
    "bad UWP": (lambda: changed((*entity("world"), "fields", "uwp"), "A"), "makes no sense"),
    "no scores": (lambda: changed((*entity("character"), "fields", "scores"), {}), "makes no sense"),
    "nowhere": (lambda: changed((*entity("now"), "fields", "hex"), "0101"), "no record of “world 0101”"),
    "unknown step": (lambda: changed(("state", "progress", "agenda", 0, "step"), "os.system"), "os.system"),
    "no question": (lambda: changed(("state", "progress", "question"), None), "no question"),
    "bad pack": (lambda: changed(("state", "settings"), {"packs": {"house": "["}}), "house"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_export_is_refused_with_its_cause_and_leaves_no_file(tmp_path, fault):
    make, cause = FAULTS[fault]
    with pytest.raises(Refused, match=rf"(?s)^m\.json cannot be imported\..*{cause}"):
        import_campaign(make(), "m.json", tmp_path / "copy")
    assert not [*tmp_path.iterdir()]


def test_an_import_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(Refused, match="already exists"):
        import_campaign(sample().encode(), "m.json", path)
    assert path.read_bytes() == before


@cache
def places():
    def inside(where, value):
        yield where
        parts = (
            value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        )
        for key, part in parts:
            yield from inside((*where, key), part)

    whole = unpacked()
    firsts = [place for key in ("journal", "ledger", "weeks") for place in inside((key, 0), whole[key][0])]
    return [("name",), *firsts, *inside(("state",), whole["state"])]


ODD = [None, "", "x", "\0", -1, 0, 99, 10**30, 1.5, float("nan"), True, [], [[]], ["x"], {}, {"x": 1}]


@quickly(25)
@given(st.randoms(use_true_random=False))
def test_any_one_change_is_refused_or_gives_a_campaign_that_never_crashes(random):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy")
        try:
            import_campaign(changed(random.choice(places()), random.choice(ODD)), "m.json", path)
        except Refused:
            assert not path.exists()
            return
        for format in ("json", "html", "csv"):
            assert offtime("export", path, "--format", format, "--dice").exit_code == 0
        assert offtime("terminal", path, typed="p\nt\n\n").exit_code == 0
