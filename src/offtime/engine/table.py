"""The Table: all that a rule can touch. It rolls, asks, writes, loads entities and queues steps."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, NoReturn, ParamSpec, Self, TypeVar

from offtime.engine.entities import Entities
from offtime.engine.ledger import Ledger
from offtime.engine.questions import Answer, Field, FieldKind, Option, Pace, Question, Row
from offtime.engine.steps import Call, Step, ThrowKind
from offtime.model.deck import LIGHT, SERIOUS_BETWEEN_JOKES, Deck
from offtime.model.entity import Entity
from offtime.model.errors import Refused
from offtime.model.now import Now
from offtime.model.records import DM, Record, Roll
from offtime.model.settings import Settings
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rulebook.prose import fill, fill_phrase

if TYPE_CHECKING:
    from offtime.rulebook.schema import DiceTable
    from offtime.rulebook.schemas.careers import Careers

E = TypeVar("E", bound=Entity)
P = ParamSpec("P")
T = TypeVar("T")


class Name(str):
    """What a throw is called. Its dice go by its key, so that rewording it changes nothing.

    A plain string, written in a rule, is its own key.
    """

    key: str
    kind: ThrowKind | None

    def __new__(cls, words: str, key: str = "", kind: ThrowKind | None = None) -> Self:
        name = super().__new__(cls, words)
        name.key, name.kind = key, kind
        return name


@lru_cache(maxsize=4096)
def _as_cards(wordings: tuple[str, ...]) -> tuple[Mapping[str, str], frozenset[str]]:
    """By id, with the ids of the light ones."""
    cards = {str(n): it for n, it in enumerate(wordings)}
    return cards, frozenset(n for n, it in cards.items() if it.startswith(LIGHT))


class Table(ABC):
    """`PlayTable` serves a campaign and `BulkTable` bulk work. A rule gives the same result on either."""

    in_bulk = False
    """Lines are thrown away and questions take their defaults, so a rule need not word them."""
    unseen = False
    """Autoplay will answer, so a question needs only ids, defaults and limits. Lines are still written."""

    def __init__(self, entities: Entities, settings: Settings) -> None:
        self.rules = rulebook(settings)
        self.settings = settings
        self.queued: list[Call] = []
        self._entities = entities
        self.unattended = False
        """Nobody is there to answer, or to tell the story."""
        self._step = ""

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self)

    @cached_property
    def careers(self) -> Careers:
        """As `rules.careers`, but quicker to read."""
        return self.rules.plain_careers

    @property
    def player_tells(self) -> bool:
        return self.settings.teller == "player" and not self.unattended

    def switch(self, id: str) -> bool:
        return self.settings.switches.get(id, self.rules.switches[id].default)

    # Dice. Those shown to the player go into the journal with the step's next line.

    @abstractmethod
    def dice(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        """Roll, and keep the faces. A secret roll is never shown or asked for. DMs of 0 are left out."""

    @abstractmethod
    def number(self, name: str, least: int, most: int) -> int:
        """A spark rather than a throw: every number is as likely, and no dice are shown."""

    def name(self, key: str, thrown_as: ThrowKind | None = None, /, **slots: object) -> Name:
        """A throw's name, from the rulebook's text."""
        return Name(self.say(key, **slots), key, thrown_as)

    def leave_dice_out(self) -> None:  # noqa: B027
        """Keep the dice thrown so far out of the journal, because they are shown somewhere else."""

    def roll(self, name: str, notation: str = "1D", dms: Iterable[DM] = (), *, secret: bool = False) -> int:
        return self.dice(name, notation, dms, secret=secret).total

    def throw(
        self,
        name: str,
        target: int,
        dms: Iterable[DM] = (),
        *,
        dice: str = "2D",
        under: bool = False,
        secret: bool = False,
    ) -> Roll:
        """True if the total reaches the target, or with `under` does not pass it."""
        roll = self.dice(name, dice, dms, secret=secret)
        roll.target, roll.under = target, under
        return roll

    def roll_on(self, table: DiceTable[Any], dms: Iterable[DM] = (), *, secret: bool = False) -> Roll:
        roll = self.dice(Name(table.title, table.id), table.dice, dms, secret=secret)
        roll.table = table.id
        return roll

    def look_up(self, table: DiceTable[T], dms: Iterable[DM] = (), *, secret: bool = False) -> T:
        return table[self.roll_on(table, dms, secret=secret).total]

    def pick(self, name: str, among: Sequence[T]) -> T:
        return among[self.number(name, 0, len(among) - 1)]

    def chance(self, name: str, percent: int) -> bool:
        return self.number(name, 1, 100) <= percent

    def shuffled(self, name: str, among: Iterable[T]) -> list[T]:
        return sorted(among, key=lambda _: self.number(name, 0, 2**30))

    # Variety. Every wording, spark and story is drawn here.

    def draw(
        self,
        deck: str,
        cards: Sequence[str],
        *,
        light: Collection[str] = (),
        weights: Mapping[str, int] | None = None,
        again: bool = True,
    ) -> str:
        """One of these ids that has never been drawn from this deck or, failing that, not for a long time.

        The `light` ones are comic, and come as often as the campaign's tone allows. Without `again`, there is
        an empty answer once all that suit have been drawn.
        """
        used = (self.find(Deck, deck) or self.add(Deck(id=deck))).used
        tone, drawn = self.settings.tone, dict(zip(used, count(), strict=False))
        if tone == "serious" or (
            tone == "mixed" and any(it in light for it in used[-SERIOUS_BETWEEN_JOKES:])
        ):
            cards = [it for it in cards if it not in light] or (cards if again else [])
        if light:
            # A stock joke is funny once.
            cards = [it for it in cards if it not in light or it not in drawn] or cards
        fresh = [it for it in cards if it not in drawn]
        if not fresh and not again:
            return ""
        # The stalest quarter, or a long campaign would go round in a fixed order.
        fresh = fresh or sorted(cards, key=drawn.__getitem__)[: -(-len(cards) // 4)]
        card = self.pick(deck, [it for it in fresh for _ in range(weights[it])] if weights else fresh)
        if card in drawn:
            del used[drawn[card]]
        used.append(card)
        return card

    def one_of(self, deck: str, wordings: Sequence[str], *, again: bool = True) -> str:
        """A template, by `draw`."""
        if len(wordings) == 1 and again:
            return wordings[0].removeprefix(LIGHT)
        cards, light = _as_cards(tuple(wordings))
        return cards.get(self.draw(deck, [*cards], light=light, again=again), "").removeprefix(LIGHT)

    # Words. A key such as `shop.bought` is `bought` in the rulebook's `text/shop.toml`.

    def say(self, key: str, /, **slots: object) -> str:
        return fill(self._template(key), slots)

    def phrase(self, key: str, /, **slots: object) -> str:
        """As `say`, for words that will stand in mid-sentence: an opening slot gets no capital."""
        return fill_phrase(self._template(key), slots)

    def log(self, key: str, /, *, kind: str = "", **slots: object) -> None:
        """Write a journal line, by default of the kind that begins its key. Entities in slots are linked."""
        self.write(kind or key.partition(".")[0], self._template(key), **slots)

    @abstractmethod
    def write(self, kind: str, template: str, /, **slots: object) -> None:
        """As `log`, with a template from one of the rulebook's tables. Never pass a player's text as one."""

    def new_line(self) -> None:  # noqa: B027
        """The marks that follow belong to a line that is still to be written."""

    def mark(self, key: str, /, *, replacing: str = "", **slots: object) -> None:  # noqa: B027
        """Note what has changed beside the step's latest line, or its first if that is still to come.

        It takes the place of any earlier mark there that begins with `replacing`.
        """

    @abstractmethod
    def record(self, record: Record) -> None: ...

    def refuse(self, key: str, /, **slots: object) -> NoReturn:
        """Turn down the answer just given. Nothing changes, and the question stands."""
        raise Refused(self.say(key, **slots))

    def _template(self, key: str) -> str:
        ways = self.rules.text(key)
        if not ways:
            raise KeyError(f"the rulebook has no text for {key}")
        return self.one_of(key, ways)

    def _shown(self, key: str, slots: dict[str, object], *, if_written: bool = False) -> str:
        """Words for a question."""
        if self.unseen or (if_written and not self.rules.text(key)):
            return ""
        return fill(self._template(key), slots)

    # Questions. The words for one are `<id>.prompt` and, if written, `<id>.help`.

    @abstractmethod
    def _answer(self, question: Question) -> Answer: ...

    def ask(
        self,
        id: str,
        options: Iterable[Option],
        /,
        *,
        default: str = "",
        auto: str = "",
        fields: Iterable[Field] = (),
        rows: Iterable[Row] = (),
        pace: Pace = "notable",
        scene: bool = False,
        to_write: bool = False,
        more_help: Iterable[str] = (),
        **slots: object,
    ) -> Answer:
        """The default is the first option unless named. It must be valid with its fields' own defaults."""
        offered = tuple(options)
        question = Question(
            id=id,
            step=self._step,
            prompt=self._shown(f"{id}.prompt", slots),
            help=" ".join(filter(None, [self._shown(f"{id}.help", slots, if_written=True), *more_help])),
            options=offered,
            fields=tuple(fields),
            rows=tuple(rows),
            default=default or offered[0].id,
            auto=auto,
            pace=pace,
            scene=scene,
            to_write=to_write,
        )
        return self._answer(question)

    def choose(
        self,
        id: str,
        among: Sequence[T],
        option: Callable[[T], Option],
        /,
        *,
        default: T,
        pace: Pace = "notable",
        **slots: Any,
    ) -> T:
        """One of `among`, each shown as `option` says. A choice of one is not asked."""
        if len(among) == 1:
            return among[0]
        options = [option(value) for value in among]
        answer = self.ask(id, options, default=options[among.index(default)].id, pace=pace, **slots)
        return among[[offered.id for offered in options].index(answer.option)]

    def confirm(self, id: str, /, *, default: bool, auto: bool | None = None, **slots: Any) -> bool:
        """The two labels are `<id>.yes` and `<id>.no`."""
        options = [self.option(f"{id}.{word}", **slots) for word in ("yes", "no")]
        words = {True: "yes", False: "no", None: ""}
        return self.ask(id, options, default=words[default], auto=words[auto], **slots).option == "yes"

    def option(
        self, key: str, /, *, id: str = "", group: str = "", fields: Iterable[Field] = (), **slots: object
    ) -> Option:
        """Its label is `key` and its hint, if written, `<key>_hint`. By default its id ends the key."""
        return Option(
            id=id or key.rpartition(".")[2],
            label=self._shown(key, slots),
            hint=self._shown(f"{key}_hint", slots, if_written=True),
            group=group,
            fields=tuple(fields),
        )

    def field(self, key: str, kind: FieldKind = "text", default: object = "", **limits: Any) -> Field:
        """Worded as an option is. A select's default is its first choice unless named."""
        return Field(
            id=key.rpartition(".")[2],
            label=self._shown(key, {}),
            hint=self._shown(f"{key}_hint", {}, if_written=True),
            kind=kind,
            default=str(default) or next(iter(limits.get("choices", ())), ""),
            **limits,
        )

    # Entities. Change them in place.

    @cached_property
    def now(self) -> Now:
        return self.get(Now, "now")

    @property
    def world(self) -> World:
        """Where the party is."""
        return self.get(World, self.now.hex)

    def find(self, kind: type[E], id: str = "") -> E | None:
        """With no id, the campaign's only one."""
        return self._entities.find(kind, id or kind.KIND)

    def get(self, kind: type[E], id: str = "") -> E:
        entity = self._entities.find(kind, id or kind.KIND)
        if entity is None:
            raise KeyError(f"no {kind.KIND} {id}")
        return entity

    def all(
        self, kind: type[E], shelf: str | None = None, where: Callable[[E], object] | None = None
    ) -> list[E]:
        """Oldest first. Name a shelf for any kind that grows with play.

        Whatever is returned is checked for changes when the step ends, so `where` is quicker than filtering.
        """
        return self._entities.all(kind, shelf, where)

    def peek(self, kind: type[E], id: str = "") -> E | None:
        """As `find`, but quicker. Never change it, since other turns may share it."""
        return self._entities.peek(kind, id or kind.KIND)

    def peek_all(self, kind: type[E], *shelves: str) -> list[E]:
        """As `peek`, and in no order."""
        return self._entities.peek_all(kind, shelves)

    def copy_ahead(self) -> None:
        """For an idle moment: get what this table has loaded ready for the next turn to change."""
        self._entities.copy_ahead()

    def add(self, entity: E) -> E:
        self._entities.put(entity.KIND, entity.id, entity)
        return entity

    def remove(self, entity: Entity) -> None:
        self._entities.put(entity.KIND, entity.id, None)

    def new_id(self, prefix: str) -> str:
        counters = self.now.counters
        counters[prefix] = counters.get(prefix, 0) + 1
        return f"{prefix}{counters[prefix]}"

    # The agenda. A step's follow-ups run in the order queued, before anything queued earlier.

    def then(self, step: Step[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        if args:
            raise TypeError("a step's arguments are saved by name, so pass them as keywords")
        self.queued.append(Call(step.name, kwargs))

    def then_named(self, *steps: str, **args: object) -> None:
        """As `then`, for steps whose names were saved or come from the rulebook."""
        self.queued += [Call(step, args) for step in steps]
