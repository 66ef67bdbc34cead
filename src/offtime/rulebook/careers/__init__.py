"""The schema of `data/careers/`."""

from offtime.model.character import Stat
from offtime.rulebook.careers.skills import Skills
from offtime.rulebook.schema import Schema


class Careers(Schema):
    skills: Skills

    @property
    def skill_stats(self) -> dict[str, Stat]:
        """Every T4 skill in alphabetical order, with its usual characteristic."""
        return self.skills.stats
