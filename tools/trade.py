"""How traders fare under autoplay: `.venv/bin/python -m tools.trade --help`. Games are played in memory."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from statistics import median

import click

from offtime.engine.entities import MemoryStore
from offtime.engine.questions import Answer, Question
from offtime.engine.steps import Call, Progress
from offtime.engine.turn import Turn, autoplay
from offtime.model.calendar import YEAR
from offtime.model.money import cr
from offtime.model.now import Now, Week
from offtime.model.records import FinishedWeek, Movement
from offtime.model.settings import Settings
from offtime.model.ship import SHIP_ACCOUNT, Ship
from offtime.model.world import World
from offtime.rulebook.book import rulebook
from offtime.rules import game
from offtime.rules.ship.hold import cargo, goods_in
from offtime.rules.ship.outlook import Outlook
from offtime.rules.ship.prices import base_value
from offtime.sectors.load import LoadedSector, load_sector

SPECULATOR = "speculator"
REGINA = "1910"
STAKE = 400_000
EARLY_DAYS = 210


@dataclass
class Career:
    """How one game ended."""

    held: int = 0
    """Every purse, the ship's account, and goods at cost."""
    short: bool = False
    """A pay day left the ship overdrawn."""
    early: list[int] = field(default_factory=list)
    """What each wage left in the account, in the time that 15 jumps take."""
    kept: bool = False
    flows: Counter[str] = field(default_factory=Counter)


def _to_box_one(question: Question, turn: Turn) -> Answer | None:
    over = question.id == game.BOX_ONE and any(isinstance(it, FinishedWeek) for it in turn.records)
    return None if over else _speculating(question, turn)


def _speculating(question: Question, turn: Turn) -> Answer:
    """Never takes a ship, and sails for the best market for whatever has been bought."""
    if question.id == "ship.claim":
        return question.read("later")
    table = turn.table()
    if question.id == "passage.choose" and (lots := cargo(table)):
        sailings = turn.progress.agenda[0].args["sailings"]

        def takings(n: int) -> float:
            to = table.get(World, sailings[n]["to"])
            return sum(Outlook(table, goods_in(table, it), to).likely(base_value(table, it)) for it in lots)

        best = f"ship{max(range(len(sailings)), key=takings) + 1}"
        if (
            best in [it.id for it in question.options]
            and table.ledger.balance(table.now.party[0]) > STAKE / 10
        ):
            return question.read(best)
    return autoplay(question, turn)


@cache
def _sector(file: Path | None, start: str, seed: int) -> LoadedSector:
    return load_sector(file.read_bytes() if file else None, file.name if file else "", None, seed, start)


def play(design: str, years: int, sector: Path | None, start: str, settings: Settings, seed: int) -> Career:
    """As `offtime new` and `offtime auto` would. A speculator has a stake, and looks at each week's goods."""
    first, loaded = rulebook(settings).week.first_day, _sector(sector, start, 0 if sector else seed)
    store = MemoryStore([Now(day=first, hex=loaded.start), Week(), *loaded.entities])
    opening = game.opening(party=1, ship="" if design == SPECULATOR else design)
    turn, career, books = (
        Turn(store, Progress(opening), seed=seed, settings=settings),
        Career(),
        Counter[str](),
    )
    game.play(turn, "setup")
    books[turn.table().now.party[0]] = stake = STAKE * (design == SPECULATOR)
    with_stake = turn.table().now
    with_stake.balances[with_stake.party[0]] += stake
    while (table := turn.table()).now.day < first + years * YEAR or turn.records:
        for it in (it for it in turn.records if isinstance(it, Movement)):
            books[it.account] += it.amount
            career.flows[it.kind] += it.amount
            if (it.account, it.kind) == (SHIP_ACCOUNT, "wages"):
                career.short |= books[SHIP_ACCOUNT] < 0
                career.early += [books[SHIP_ACCOUNT]] * (table.now.day <= first + EARLY_DAYS)
        store.apply(turn.changes)
        turn.next()
        if table.now.day >= first + years * YEAR:
            break
        if design == SPECULATOR:
            turn.interrupt(Call("trade.look"))
            turn.play(_to_box_one)
        else:
            game.play_week(turn)
        if turn.fault:
            raise turn.fault
    if any(books[account] != balance for account, balance in table.now.balances.items()):
        raise click.ClickException(f"The books of seed {seed} do not sum.")
    goods = sum(lot.value for lot in cargo(table) if lot.kind == "goods")
    career.held = goods + sum(books[it] for it in (*table.now.party, SHIP_ACCOUNT))
    career.kept = bool(table.all(Ship)) and not career.flows["written_off"] + career.flows["ship"]
    return career


def report(
    designs: Iterable[str],
    seeds: range,
    years: int,
    sector: Path | None = None,
    start: str = "",
    *,
    book: bool = False,
    flows: bool = False,
) -> None:
    settings = Settings(switches={"ship.lean_trade": not book})

    for design in designs:
        with ProcessPoolExecutor() as pool:
            games = list(pool.map(partial(play, design, years, sector, start, settings), seeds))
        held = sorted(it.held for it in games)
        print(
            f"{design}, {len(games)} games of {years} years: median {cr(round(median(held)))},"
            f" nine in ten at most {cr(held[-(-9 * len(held) // 10) - 1])}, most {cr(held[-1])};"
            f" {sum(it.short for it in games)} short at a pay day,"
            f" {sum(it.kept for it in games)} kept the ship",
            flush=True,
        )
        if least := [min(it.early) for it in games if it.early]:
            print(f"  In {EARLY_DAYS} days, the closest pay day left a median of {cr(round(median(least)))}.")
        if flows:
            kinds = {
                kind: sum(it.flows[kind] for it in games) // len(games) for it in games for kind in it.flows
            }
            print(
                "  " + ", ".join(f"{kind} {n:,}" for kind, n in sorted(kinds.items(), key=lambda it: -it[1]))
            )


def every_kind(first: int, sector: Path | None) -> None:
    """From Regina, if `sector` is the Spinward Marches. The last games are in generated sectors."""
    start = REGINA if sector else ""
    others = ("far-trader", "scout", "subsidized-merchant", "subsidized-liner", "yacht", SPECULATOR)
    report(["free-trader"], range(first, first + 100), 2, sector, start)
    report(["free-trader"], range(first, first + 10), 5, sector, start)
    report(others, range(first, first + 6), 2, sector, start)
    report(["free-trader"], range(first, first + 20), 2)


@click.command()
@click.argument("designs", nargs=-1)
@click.option("--seeds", type=(int, int), default=(101, 200), help="The first and the last.")
@click.option("--years", default=2)
@click.option(
    "--sector", type=click.Path(exists=True, path_type=Path), help="By default each seed makes one."
)
@click.option("--start", default="", help="A hex.")
@click.option("--book", is_flag=True, help="With lean trade off.")
@click.option("--flows", is_flag=True, help="Also the mean of each kind of ledger entry.")
def main(
    designs: tuple[str, ...],
    seeds: tuple[int, int],
    years: int,
    sector: Path | None,
    start: str,
    book: bool,
    flows: bool,
) -> None:
    """DESIGNS are standard ships, such as free-trader, or `speculator` for a party with none."""
    first, last = seeds
    report(designs or ["free-trader"], range(first, last + 1), years, sector, start, book=book, flows=flows)


if __name__ == "__main__":
    main()
