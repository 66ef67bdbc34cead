"""A serious campaign has none of the comic missions, and must not run short of work."""

import pytest

from offtime.rulebook.book import rulebook

BOOK = rulebook()
JOBS = [it for it in BOOK.plots.on("patron").values() if it.tone != "light"]


@pytest.mark.parametrize("circle", BOOK.jobs.patrons.circles)
def test_every_kind_of_patron_has_several_jobs_for_any_world_with_towns_and_a_port(circle):
    anywhere = [it for it in JOBS if it.fits({"inhabited", "towns", "port"}.__contains__) and not it.away]
    assert sum(circle in it.patrons for it in anywhere) >= 5


def test_every_job_can_lend_a_general_sequel_its_roles():
    assert [it.aim for it in JOBS if not {"patron", "mark", "thing"} <= it.cast.keys()] == []
