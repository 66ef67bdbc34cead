import pytest

from offtime.sectors.load import load_sector
from offtime.sectors.read import read_sector
from offtime.sectors.write import tab_file
from tests.playing import SHARED

FOLDER = SHARED / "sectors"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the real sector files are not ours to publish")

FILES = {
    "Spinward Marches.tab": (
        "tab",
        439,
        "1910|Regina|A788899-C|NS||703|ImDd",
        "3235|Trin|A894A96-F|NS||101|ImDd",
    ),
    "Reft.tab": ("tab", 130, "0102|Cauldron|D988222-4|||403|ImDd", "0134|Hope Freeport|???????-?|||???|"),
    "Calidan.tab": ("tab", 17, "1916|Tinath|C586773-6|||101|NaHu", "2320|Rushesal|E5689BD-7|||101|NaXX"),
    "1120_Spin.sec": (
        "column",
        439,
        "0103|Errere|B563664-B|KM||910|ZhIN",
        "1910|Regina|A788899-C|NS||703|ImDd",
    ),
    "Kruse.txt": (
        "column",
        333,
        "0204|Adams 0204|X758???-?|||001|Na",
        "0707|Hoydell’s Gate|D8BA367-D|||722|So",
    ),
    "yiklerzdanzh.sec": (
        "legacy",
        434,
        "0226|Broken Promise|X330000-0||R|001|TL",
        "2836|Shining Face|D5657DI-A||A|359|Na",
    ),
    "Gateway.sec": ("legacy", 284, "0127|Tanis|EA89655-7|||520|Na", "0239|Hadley Station|CABA241-8|||713|Na"),
    "chetlias.sec": ("legacy", 641, "0404|Exhuel|C695634-3|S|B|303|Dr", "1036|1036|E9689DI-3||A|503|Na"),
    "1248_Olde.sec": ("legacy", 464, "0108|Croesus|D230224-8|||504|Na", "3131|Kide|B684741-A|||620|Lm"),
}
PROBLEMS = {"1248_Olde.sec": 9, "yiklerzdanzh.sec": 3}
"""Hexes given twice, and base letters that the file's own key gives another meaning."""


@pytest.mark.parametrize("name", FILES)
def test_a_real_file_is_read_and_written_back(name):
    format, count, *samples = FILES[name]
    data = (FOLDER / name).read_bytes()
    file = read_sector(data, name)
    rows = {"|".join((w.hex, w.name, w.uwp, w.bases, w.zone, w.pbg, w.allegiance)) for w in file.worlds}
    assert (file.format, len(rows)) == (format, count)
    assert rows >= set(samples)
    assert len(file.problems) == PROBLEMS.get(name, 0)
    loaded = load_sector(data, name, None, 1, "")
    again = load_sector(tab_file(loaded.entities[0], loaded.entities[1:]), "other.tab", None, 1, "")
    assert again.entities == loaded.entities


def test_the_spinward_marches_with_their_metadata():
    data, xml = ((FOLDER / f"Spinward Marches.{ending}").read_bytes() for ending in ("tab", "xml"))
    sector, *worlds = load_sector(data, "spin.tab", xml, 1, "1910").entities
    assert (sector.name, sector.subsectors["C"], len(sector.routes)) == ("Spinward Marches", "Regina", 127)
    assert (sum(it.amber for it in worlds), sum(it.red for it in worlds)) == (88, 19)
