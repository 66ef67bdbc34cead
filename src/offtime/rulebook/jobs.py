"""The schema of `data/jobs/`: ordinary work, patrons and their missions, and errands."""

from offtime.rulebook.schema import DiceTable, Schema, Sourced


class Post(Schema):
    name: str
    skills: list[str] = []
    """Any one will do; with none, anyone can."""
    needs: list[str] = []
    """Conditions that the world must meet."""
    cr: int = 0
    soc: int = 0
    """For genteel work, the least Social Standing. The wage then follows Soc."""
    weeks: list[str]
    """What a week of it was like."""


class Luck(Schema):
    percent: int
    lines: list[str] = []


class Work(Sourced):
    per_level: int
    per_soc_squared: int
    starport_percent: dict[str, int]
    choose_among: int
    comfortable_weeks: int
    """With this many weeks of upkeep in hand, a traveller's default is no longer to work."""
    luck: DiceTable[Luck]
    posts: dict[str, Post]


class Training(Sourced):
    weeks_per_half: int
    """Times the level being studied for."""
    tuition: int
    highest_level: int
    skills: list[str]


class Jobs(Schema):
    work: Work
    training: Training
