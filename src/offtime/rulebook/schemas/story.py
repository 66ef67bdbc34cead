"""The schema of `data/story/`: people, reactions and the open-ended events."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from offtime.model.character import Pronoun
from offtime.rulebook.packs import Fault
from offtime.rulebook.references import (
    FILLED,
    Difficulty,
    Known,
    Skill,
    WareId,
    having,
    hint,
    slots,
    world_word,
)
from offtime.rulebook.schema import DiceTable, Notation, Schema, Sourced
from offtime.rulebook.schemas.plots import Kind, Outcome
from offtime.rulebook.schemas.sparks import TextSpark, WorldSpark, read_term

Words = Annotated[list[str], Field(min_length=1)]


class Calling(WorldSpark):
    """A line of work."""

    needs: list[Annotated[str, world_word("alien")]] = []
    """No world is `alien`, so only their own events bring those."""
    ladder: Words
    """Its roles, lowest first."""
    also: list[str] = []
    """Other roles at the foot of the ladder."""
    known_by: list[str] = []
    """Words that mark a role of the player's own as one of these."""
    roves: bool = False
    """The work takes them from world to world."""
    career: str = ""
    """Which career gives them skills; with none, any."""


class Returns(Schema):
    circle: int
    days_per_weight: int
    most_offered: int
    days_per_parsec: PositiveInt
    farthest: int
    settled_days: int
    percent: int
    percent_per_weight: int
    percent_if_lately: int
    most_memories: int
    news_percent: int


class Years(Schema):
    age: Notation
    years_per_rung: int
    promoted: int
    promoted_per_weight: int
    moves: int
    rover_moves: int
    fallen: str
    jailed: str
    parsecs: int
    dies: dict[int, int]


class People(Sourced):
    most_terms: PositiveInt
    returns: Returns
    years: Years
    callings: dict[str, Calling]

    @cached_property
    def _by_role(self) -> dict[str, Calling]:
        return {role.lower(): it for it in self.callings.values() for role in (*it.ladder, *it.also)}

    def calling(self, role: str) -> Calling:
        """A role that is on no ladder is a calling by itself."""
        return self._by_role.get(role.lower()) or Calling(ladder=[role])

    def calling_like(self, role: str) -> str:
        """Its id. A role that the player has typed, such as marine major, is known by one of its words."""
        for words in (role.lower(), *role.lower().split()):
            for id, it in self.callings.items():
                if it is self._by_role.get(words) or words in it.known_by:
                    return id
        return ""

    def above(self, role: str) -> list[str]:
        """The promotions open to someone in this role, in order."""
        ladder = self.calling(role).ladder
        lowered = [rung.lower() for rung in ladder]
        return ladder[lowered.index(role.lower()) + 1 if role.lower() in lowered else 1 :]


class Traits(Sourced):
    looks: Words
    manners: Words
    wants: Words


class Mood(Schema):
    word: str
    attacks: int | None = None
    """The throw on which they attack; 0 for at once."""


class Reactions(Sourced):
    table: DiceTable[Mood]
    veteran_terms: int
    veteran_careers: list[str]
    crowded_population: int
    business_skills: list[Skill]
    standing_for_a_dm: PositiveInt
    likes_from: int
    dislikes_from: int


class Threads(Sourced):
    lapse_quietly: list[str]
    unsaid_on_arrival: list[str]
    threats: list[str]
    urgent_days: int
    soon_days: int
    in_the_background: list[str]
    """Kinds of thread that are the world's business, and not the party's."""
    news: list[str]
    only_lines: list[str]
    """Kinds of journal line that are no kind of thread."""
    usual_world: list[Annotated[str, world_word()]]
    """Where a story goes if it names no kind of world, and one like this is in reach."""
    kept_roles: list[str]
    """Whoever has one of these in an open thread takes no other part by chance."""
    sought_roles: list[str]
    """Nor can whoever has one of these be called on, though the party knows where they used to live."""
    places_on_a_world: PositiveInt
    sequel_weeks: int
    """How long a sequel will look for a world that suits it."""


class Kin(Schema):
    tie: str
    pronoun: Pronoun
    older: Notation
    """Than the traveller, in years."""
    same_name: bool = True
    close: bool = True
    """A traveller has at most one of each close relative."""


class Reason(TextSpark):
    text: Annotated[str, slots("{who.they} {person.they}")]


class Joining(TextSpark):
    text: Annotated[str, slots("{who.they} {person.they} {want}")]


class Bond(Schema):
    tie: str
    feeling: int
    why: list[Reason]


class Lives(Sourced):
    relatives: Notation
    parsecs: int
    terms_per_comrade: PositiveInt
    kin: list[Kin]
    comrade: Bond
    rival: Bond
    mourning_days: int
    youngest: int
    newcomer: str
    offers_to_join: list[Joining]
    tas_days: PositiveInt
    tas_ticket: WareId


class Contacts(Sourced):
    favour_days: int
    favour_money: Notation
    favour_kept_days: int
    favour_percent: int
    visit_days: int
    amends_per_point: int
    amends_accepted: int
    work_from: int
    news_from: int
    short_of_money: int
    spare_share: int
    recruits_purse: int
    fight_appeal_percent: int
    killing_appeal_percent: int
    ordinary: int
    points_a_level: PositiveInt


class Band(WorldSpark):
    """A row of the random persons table."""

    one: str
    """One of them, as it reads after "a"."""
    number: Notation
    codes: str = ""
    leader: str
    kind: Literal["civil", "official", "rough"]
    deadly: bool = False
    doing: Annotated[list[Annotated[str, slots("{world}")]], Field(min_length=1)]


class Avoiding(Sourced):
    talk: list[Skill]
    talk_difficulty: Difficulty
    run_difficulty: Difficulty
    toll_each: int
    most_foes_each: int


class Persons(Schema):
    table: DiceTable[str]
    """A band's id; empty where the book's row is blank."""
    bands: dict[str, Band]
    stand_ins: Words
    visitors_percent: int
    avoiding: Avoiding


class Species(WorldSpark):
    roles: Words
    pronouns: list[Pronoun] = ["she", "he"]
    given: Words
    family: Words
    looks: Words


class Shipmates(Sourced):
    scene_percent: int
    weights: Annotated[
        dict[str, PositiveInt],
        having("jump", "jump.crew", "jump.tie", "jump.secret", "jump.want", "jump.party", "jump.invented"),
    ]
    wants: Annotated[dict[str, Words], FILLED]
    secret_percent: int
    secrets: Words
    ties: Words
    disloyal: int
    acts_percent: int
    won_by_pay: int
    steady_percent: int
    days_between_inquests: int


class Growth(Sourced):
    hard_percent: int
    hard: int
    failure: int
    goal: int
    a_half_level: PositiveInt
    more_a_level: int
    offered: PositiveInt
    reputation: dict[str, int]
    most_reputation: int
    fee_percent_a_point: int
    weeks_between_asking: int


class Pace(Sourced):
    """How often stories come by themselves."""

    words_of_a_shape: dict[str, list[str]]
    goals_offered: int
    weeks_between_goals: int
    serious_grudge: int
    scheme_percent: int
    meanwhile_percent: int
    most_schemes: int
    days_between_schemes: int
    open_business_percent: int
    subject_weights: Annotated[dict[str, int], having("ended", "trouble", "written", "friend", "own")]
    subjects_tried: int
    days_of_rest: int
    recent_weeks: int
    most_recent: PositiveInt
    comic_weight: PositiveInt
    most_written_of: PositiveInt
    days_written_of: PositiveInt
    written_weight: PositiveInt
    days_between_raisings: int
    days_until_overdue: PositiveInt
    sequel_percent: int
    sequel_after: Notation


class FactionKind(WorldSpark):
    """Its `needs` are those of its seat."""

    about: str
    names: Annotated[list[Annotated[str, slots("{world} {family} {name}")]], Field(min_length=1)]
    faces: Words


class Factions(Sourced):
    parsecs: int
    least: Annotated[int, Field(le=6)]
    most: int
    kinds: dict[str, FactionKind]


class Occasion(Schema):
    """A moment at which a plot is drawn."""

    roles: dict[str, Kind] = {}
    """Those that come with it."""
    cues: list[str] = []
    """Words that it may add, for conditions."""
    kind: str = "event"
    """Of journal line."""
    instead: dict[str, list[str]] = {}
    """Other occasions with the same roles, each drawn in its place when any of its conditions holds."""
    in_person: bool = False
    """For a sequel: its person comes to the party."""
    standing: bool = False
    """It lends nobody who has been ruined, except to a story that asks whether they have."""
    rests: bool = False
    """It can do without a story, so one that has been played is not drawn again for years."""
    days_of_rest: int = 0
    unasked: bool = False
    """The rule that began it puts the one question, and only then lets a track move its story on."""


class Notice(Schema):
    cr: int
    officials: int = 100
    patrons: int = 100
    seen_as: str = ""


class Estate(Schema):
    name: str
    cr: PositiveInt
    rent: int
    population: PositiveInt
    deepens: int = 0


class Backing(Sourced):
    least: PositiveInt
    most: PositiveInt
    days: PositiveInt
    ventures: Words
    a_standing: PositiveInt
    returns: DiceTable[int]


class Means(Sourced):
    notice: list[Notice]
    above_wages: int
    estates: dict[str, Estate]
    backing: Backing


class Story(Schema):
    people: People
    traits: Traits
    reactions: Reactions
    threads: Threads
    lives: Lives
    contacts: Contacts
    persons: Persons
    aliens: dict[str, Species]
    pace: Pace
    shipmates: Shipmates
    growth: Growth
    factions: Factions
    means: Means
    occasions: dict[str, Occasion]
    costs: Outcome
    """For a narrow miss, where a way names no cost of its own."""

    def occasion(self, name: str) -> Occasion | None:
        """`event.44` is an `event`, and `goal.revenge` a `goal`."""
        return self.occasions.get(name) or self.occasions.get(name.partition(".")[0])

    def faults(self, known: Known) -> Iterator[Fault]:
        for name, occasion in self.occasions.items():
            for other, needs in occasion.instead.items():
                at = f"occasions.{name}.instead.{other}"
                if not (stand_in := self.occasions.get(other)):
                    yield Fault(at, f"there is no occasion called {other}{hint(other, self.occasions)}")
                elif lacking := [it for it in stand_in.roles if it not in occasion.roles]:
                    yield Fault(at, f"{other} needs the role {lacking[0]}, which {name} does not have")
                yield from (Fault(at, f"“{it}” is not a condition") for it in needs if not read_term(it))
